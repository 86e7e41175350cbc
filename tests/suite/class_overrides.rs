//! Tests that each line of overrides.csv reaches the right student, or that `grade` says why not.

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
fn an_override_that_outlives_the_work_is_listed_until_it_is_edited() {
    needs!("c");
    let desk = classroom(&[("ada.c", HALF), ("bo.c", HALF)]);
    grade(&desk, &[]).expect(0, &[]);
    desk.write("out/overrides.csv", "ada,4,close\nbo,4,close")
        .write("class/ada.c", format!("// Again.\n{HALF}"));
    for _ in 0..2 {
        grade(&desk, &[]).expect(0, &["ada: the submission changed, and the override"]);
    }
    desk.write("out/overrides.csv", "ada,4,still close\nbo,4,close");
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["score", "attention"]), ["4|", "4|"]);
    desk.exercise("double", &SPEC.replace("points = 3", "points = 7"));
    grade(&desk, &[]).expect(0, &["ada: no score yet: the maximum changed from 6 to 10"]);
    assert_eq!(table(&desk, &["score"]), ["", ""]);
}

#[test]
fn a_mended_test_holds_an_older_score_or_adjust_until_it_is_confirmed() {
    needs!("c");
    let desk = classroom(&[
        ("ada.c", RIGHT),
        ("bo.c", RIGHT),
        ("cy.c", RIGHT),
        ("di.c", HALF),
        ("ed.c", RIGHT),
    ]);
    desk.exercise("double", &SPEC.replace("8642", "8641"));
    grade(&desk, &[]).expect(0, &[]);
    let write = |lines: &str| {
        let others = "di,,+1,neat,\n";
        let headings = "student,score,adjust,reason,confirmed\n";
        desk.write("out/overrides.csv", format!("{headings}{lines}{others}"));
    };
    // These lines are added just before the run that first has the corrected test.
    write("ada,,+3,wrong test,\nbo,0,,copied,\ncy,,-1,style,\n");
    desk.exercise("double", SPEC);
    grade(&desk, &[]).expect(
        0,
        &[
            "ada: no score yet: the automatic score changed from 3 to 6, and the `adjust` on line 2",
            "ada: from 3 to no score",
            "ed: from 3 to 6",
        ],
    );
    assert_eq!(table(&desk, &["score"]), ["", "", "", "4", "6"]);
    assert!(desk.read("out/changes.csv").ends_with("di,di,3,4\r\ned,ed,3,6\r\n"));
    assert!(!desk.read("out/feedback/ada.txt").contains("+3"));

    // Neither another line for the same student nor `--fresh` confirms a line.
    write("ada,,+3,wrong test,\nada,,-1,late,\nbo,0,,copied,6\ncy,,-1,poor style,\n");
    grade(&desk, &["--fresh"]).expect(0, &[]);
    assert_eq!(table(&desk, &["score"]), ["", "0", "5", "4", "6"]);
    write("ada,,-1,late,\nbo,0,,copied,6\ncy,,-1,poor style,\n");
    grade(&desk, &[]).expect(0, &["ada: from 3 to 5"]);
    assert!(!grade(&desk, &[]).expect(0, &[]).stdout.contains("Changed since"));
    assert_eq!(table(&desk, &["score", "attention"]), ["5|", "0|", "5|", "4|", "6|"]);
    assert!(!desk.path("out/changes.csv").exists());
}

#[test]
fn a_name_in_the_other_order_never_silently_hits_another_student() {
    needs!("c");
    let desk = classroom(&[
        ("kimlee_101_901_solution.c", RIGHT),
        ("leekim_102_902_solution.c", RIGHT),
        ("ngcyann_103_903_solution.c", RIGHT),
    ]);
    let book = "Student,ID,HW (1)\n\"Kim, Lee\",101,\n\"Lee, Kim\",102,\n\"Ng, Cy Ann\",103,\n";
    desk.write("book.csv", book).write("out/overrides.csv", "Kim Lee,0,\nCy\u{a0}Ann Ng,2,\n");
    for options in [&[][..], &["--gradebook", "book.csv"]] {
        grade(&desk, options).expect(0, &["`Kim Lee` is ambiguous", "use an id: 101; 102"]);
        assert_eq!(table(&desk, &["score"]), ["6", "6", "2"]);
    }
    desk.write("out/overrides.csv", "\"Lee, Kim\",0,\nngcyann,2,\n");
    grade(&desk, &["--gradebook", "book.csv"])
        .expect(0, &["applied to Lee, Kim (102), and not to Kim, Lee (101)"]);
    assert_eq!(table(&desk, &["student", "score"]), ["Kim, Lee|6", "Lee, Kim|0", "Ng, Cy Ann|2"]);
    for output in ["feedback/ngcyann.txt", "report.html", "results.json", "changes.csv"] {
        let name = if output == "changes.csv" { "Lee, Kim" } else { "Ng, Cy Ann" };
        assert!(desk.read(&format!("out/{output}")).contains(name), "{output}");
    }
}

#[test]
fn a_decimal_comma_is_never_two_marks() {
    needs!("c");
    let desk = classroom(&[("ada.c", RIGHT)]);
    desk.exercise("double", &format!("[[rubric]]\nname = \"style\"\npoints = 9\n{SPEC}"));
    for lines in [
        "student,style,adjust,score,reason\nada,7,5,,,",
        "student,style,adjust,score,reason\nada,7,5",
        "student,style,adjust,score,reason\nada,7,-1,25",
        "student,score,reason\nada,7,5",
    ] {
        desk.write("out/overrides.csv", lines);
        grade(&desk, &[]).expect(2, &["line 2", "could be one number or two cells"]);
    }
    for (lines, score) in [
        ("student,style,adjust,score,reason\nada,7,5,,", "18"),
        ("student,style,adjust,score,reason\nada,7,+5", "18"),
        ("student,style,adjust,score,reason\nada,\"7,5\",,,,,", "13.5"),
        ("student;style;adjust\nada;7,5;−0,25", "13.25"),
    ] {
        desk.write("out/overrides.csv", lines);
        grade(&desk, &[]).expect(0, &[]);
        assert_eq!(table(&desk, &["score"]), [score], "{lines}");
    }
}

#[test]
fn several_lines_and_several_markers_sheets_add_up() {
    needs!("c");
    let desk = classroom(&[("ada.c", RIGHT), ("bo.c", RIGHT), ("cy.c", RIGHT)]);
    let first = "\u{feff}student,adjust,score,reason\r\nada,-1,,'n' is a poor name\r\nbo,-1,,no header\r\ncy,,4,\r\n";
    let second = "\u{feff}\"reason\",student,score,adjust\r\n\"Try these:\r\n1,2,3,4\",ada,,-2\r\nno header,bo,,-1\r\n,cy,5,\r\n";
    desk.write("out/overrides.csv", format!("{first}{second}"));
    grade(&desk, &[]).expect(
        0,
        &[
            "line 8: it repeats the `adjust` of line 3",
            "cy: no score yet: the marks for `score` disagree:",
        ],
    );
    assert_eq!(table(&desk, &["score"]), ["3", "5", ""]);
    let feedback = desk.read("out/feedback/ada.txt");
    assert!(feedback.contains(": 'n' is a poor name\nTry these:\n1,2,3,4\n"), "{feedback}");

    desk.write("out/overrides.csv", format!("{first}student;score\nbo;3\n"));
    grade(&desk, &[]).expect(2, &["line 6", "not separated as in the lines above"]);
}
