//! The instructor's own spreadsheets: gradebooks to fill in, and overrides.

use std::fs;

use crate::classroom::{HALF, RIGHT, ZERO, classroom, grade, table};
use crate::support::{Desk, needs};

fn canvas_class() -> Desk {
    classroom(&[
        ("leeada_101_901_solution.c", RIGHT),
        ("libo_102_902_solution.c", ZERO),
        ("libo_103_903_a.c", RIGHT),
        ("libo_103_904_b.c", HALF),
        ("ngcy_104_905_solution.c", HALF),
        ("extra_199_906_solution.c", HALF),
    ])
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_canvas_export_changes_only_in_its_grade_cells() {
    needs!("c");
    let export = |[ada, bo]: [&str; 2]| {
        format!(
            "\u{feff}Student,ID,SIS Login ID,Section,Quiz (7),\"Double, it (8)\",Current Score\r\n\
             ,,,,,Manual Posting,\r\n    Points Possible,,,,5.00,10.00,(read only)\r\n\
             \"Lee, \"\"Ada\"\"\",101,ada,\"A\nB\",4.00,{ada},80\r\n\r\n\
             \"Li, Bo\",102,bo,A,,{bo},\r\n\"Li, Bo\",103,bo2,A,,7.00,\r\n\
             \"Ng, Cy\",104,cy,A,,EX,\r\n\"Zo, Al\",105,al,A,,,"
        )
    };
    let desk = canvas_class();
    desk.write("book.csv", export(["", "9.00"]));
    grade(&desk, &["--gradebook", "book.csv"]).expect(2, &["--column: Quiz (7); Double, it (8)"]);
    grade(&desk, &["--gradebook", "book.csv", "--column", "essay"])
        .expect(2, &["no column `essay`"]);
    grade(&desk, &["--gradebook", "book.csv", "--column", "double, it"]).expect(
        0,
        &[
            "2 grades in `Double, it (8)`, out of 10",
            "not in the gradebook (1): extra (199)",
            "so left alone (1): Zo, Al (105)",
            "left alone in the gradebook (1): libo (103)",
            "such as EX, so left alone (1): ngcy (104)",
            "was replaced (1): libo (102)",
        ],
    );
    assert_eq!(desk.read("out/gradebook.csv"), export(["10", "1.67"]));
    assert_eq!(desk.read("book.csv"), export(["", "9.00"]));
}

#[test]
fn a_localised_moodle_worksheet_keeps_its_encoding_and_commas() {
    needs!("c");
    let desk = classroom(&[
        ("Jürgen Öz_11_assignsubmission_file/solution.c", HALF),
        ("Bo Li_12_assignsubmission_file/solution.c", RIGHT),
    ]);
    let worksheet = |s: char, [first, second]: [&str; 2]| {
        format!(
            "ID{s}Vollständiger Name{s}Status{s}Bewertung{s}Bestwertung{s}Zuletzt geändert (Bewertung)\n\
             Teilnehmer/in11{s}Jürgen Öz{s}Abgegeben{s}{first}{s}\"15,00\"{s}-\n\
             Teilnehmer/in12{s}Bo Li{s}Abgegeben{s}{second}{s}\"15,00\"{s}-\n"
        )
    };
    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let encodings = [|text: &str| text.as_bytes().to_vec(), utf16, latin1];
    for (encode, (separator, half)) in
        encodings.iter().zip([(',', "\"7,5\""), ('\t', "7,5"), (';', "7,5")])
    {
        desk.write("book.csv", encode(&worksheet(separator, ["", ""])));
        grade(&desk, &["--gradebook", "book.csv"])
            .expect(0, &["2 grades in `Bewertung`, out of 15"]);
        let filled = fs::read(desk.path("out/gradebook.csv")).unwrap();
        assert_eq!(filled, encode(&worksheet(separator, [half, "15"])));
    }
}

#[test]
fn plain_folders_are_found_by_login_or_name_but_never_among_namesakes() {
    needs!("c");
    let desk = classroom(&[("alee.c", RIGHT), ("Bo Li.c", RIGHT), ("cy_ng.c", HALF)]);
    let export = |[ada, cy]: [&str; 2]| {
        format!(
            "Student,ID,SIS Login ID,HW\n\"Lee, Ada\",1,alee@example.edu{ada}\n\"Li, Bo\",2,b1,\n\"Li, Bo\",3,b2,\n\"Ng, Cy\",4,c,{cy}\n"
        )
    };
    desk.write("book.csv", export(["", ""]));
    grade(&desk, &["--gradebook", "book.csv"])
        .expect(0, &["unscaled", "none was filled (1): Bo Li"]);
    assert_eq!(desk.read("out/gradebook.csv"), export([",6", "3"]));

    desk.write("book.csv", "name,mark\nada,1\n");
    grade(&desk, &["--gradebook", "book.csv"]).expect(2, &["neither a Canvas gradebook export"]);
}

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
