//! overrides.csv: each line is applied to the right student, or the instructor hears why not.

use std::fs;

use crate::classroom::{HALF, RIGHT, SPEC, canvas_class, classroom, grade, table, utf16};
use crate::support::needs;

#[test]
fn overrides_feed_every_output() {
    needs!("c");
    let desk = canvas_class();
    let overrides = utf16(
        "sep=;\r\nStudent;Score;Reason\r\n103;4,5;b.c, by hand\r\n;;\r\nlibo;1;\r\nnobody;2;\r\nNg, Cy;0;copied\r\n",
    );
    desk.write("out/overrides.csv", &overrides).write("book.csv", "Student,ID,HW (1)\nBo,103,\n");
    grade(&desk, &["--gradebook", "book.csv"]).expect(
        0,
        &[
            "line 5: `libo` is ambiguous, so it was not applied; use an id: 102; 103",
            "no student is called `nobody`",
        ],
    );
    assert_eq!(
        table(&desk, &["id", "score", "override"]),
        ["199|3|", "101|6|", "102|1|", "103|4.5|b.c, by hand", "104|0|copied"]
    );
    let results: serde_json::Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    assert_eq!(results["submissions"][3]["score"], 4.5);
    assert!(desk.read("out/gradebook.csv").ends_with("Bo,103,4.5\n"));
    for output in ["out/feedback/libo_103.txt", "out/report.html"] {
        assert!(desk.read(output).contains("b.c, by hand"), "{output}");
    }
    assert_eq!(fs::read(desk.path("out/overrides.csv")).unwrap(), overrides);
    desk.run(&["grade", "eight-queens", "class", "--out", "out"])
        .expect(2, &["written for double"]);

    for (line, advice) in
        [("101,full,why", "line 1: the score `full`"), ("101,4,5,why", "too many cells")]
    {
        desk.write("out/overrides.csv", line);
        grade(&desk, &[]).expect(2, &[advice]);
    }
}

#[test]
fn a_line_that_cannot_be_read_is_named_and_nothing_is_written() {
    needs!("c");
    let desk = classroom(&[("ada.c", RIGHT), ("bo.c", HALF)]);
    for (lines, advice) in [
        ("ada,1,\"see me\nbo,2,medical\n", "a quote is opened and not closed"),
        ("ada,1,\"see me\nbo,2,\"medical\"\n", "a quote is opened and not closed"),
        ("ada,1,\"see me\nbo,2,medical\"\n", "takes in the next student's line"),
        ("ada,+5,bonus\n", "has a sign"),
        ("ada,\"1,000\",\n", "could be 1000 or 1"),
    ] {
        desk.write("out/overrides.csv", format!("student,score,reason\n{lines}"));
        grade(&desk, &[]).expect(2, &["line 2", advice]);
    }
    assert!(!desk.path("out/grades.csv").exists());
    desk.write(
        "out/overrides.csv",
        "student,score,reason\nada,1,\"See \"\"main\"\":\nlines 3, 4, 5\"\n",
    );
    grade(&desk, &[]).expect(0, &[]);
    assert!(desk.read("out/feedback/ada.txt").contains("lines 3, 4, 5"));
}

#[test]
fn what_is_not_applied_is_listed() {
    needs!("c");
    let desk = canvas_class();
    desk.write(
        "out/Overrides.CSV",
        "student,id,score,comment\nAda Lee,101.0,2e0,hm\nngcy,102,2,\nAl Zo,104,2,\nlibo,103,2,\n",
    )
    .write("out/override.csv", "199,0,")
    .write("out/overrides.xlsx", "");
    grade(&desk, &[]).expect(
        0,
        &[
            "line 3: the name `ngcy` and the id of libo (102) disagree",
            "line 4: the name `Al Zo` and the id of ngcy (104) disagree",
            "these columns were not read: `comment`",
            "Not read: out/override.csv; out/overrides.xlsx",
        ],
    );
    assert_eq!(table(&desk, &["id", "score"]), ["199|3", "101|2", "102|1", "103|2", "104|3"]);
}

#[test]
fn an_override_that_outlives_the_work_or_the_maximum_is_listed_until_it_is_edited() {
    needs!("c");
    let desk = classroom(&[("ada.c", HALF), ("bo.c", HALF)]);
    grade(&desk, &[]).expect(0, &[]);
    desk.write("out/overrides.csv", "ada,4,close\nbo,4,close").write("class/ada.c", RIGHT);
    for _ in 0..2 {
        grade(&desk, &[]).expect(0, &["ada: the submission changed after the override"]);
    }
    desk.write("out/overrides.csv", "ada,4,still late\nbo,4,close");
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["score", "attention"]), ["4|", "4|"]);
    desk.exercise("double", &SPEC.replace("points = 3", "points = 7"));
    grade(&desk, &[]).expect(0, &["ada; bo: the maximum changed from 6 to 10"]);
}
