//! Tests how marks by hand, penalties and missing work make a score, in every output.

use serde_json::{Value, json};

use crate::classroom::{HALF, RIGHT, SPEC, classroom, grade, table};
use crate::support::{Desk, needs};

const STYLE: &str = "[[rubric]]\nname = \"Style\"\npoints = 4\n";
const LATE: &str = "[late]\ndue = 2026-10-01T23:59:00\npercent_per_day = 10\ngrace_minutes = 15\n";

fn marked(files: &[(&str, &str)], tables: &str) -> Desk {
    let desk = classroom(files);
    desk.exercise("double", &format!("{tables}{SPEC}"));
    desk
}

#[test]
fn the_score_is_cases_plus_rubric_less_lateness_plus_adjust() {
    needs!("c");
    let desk = marked(
        &[
            ("HW_ada_attempt_2026-10-02-00-14-00_solution.c", RIGHT),
            ("HW_bo_attempt_2026-10-02-00-14-01_solution.c", RIGHT),
            ("HW_cy_attempt_2026-10-04-09-00-00_solution.c", HALF),
            ("HW_di_attempt_2026-10-20-09-00-00_solution.c", RIGHT),
            ("HW_ed_attempt_2026-10-01-09-00-00_solution.c", RIGHT),
        ],
        &format!("{STYLE}{LATE}"),
    );
    desk.write("book.csv", "Username,HW [Total Pts: 10 Score] |1\nada,\nbo,\ned,\n");
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &["5 of 5 unmarked", "0 grades in"]);
    let headings = "student,id,Style,adjust,days_late,extension,score,reason\r\n";
    assert!(
        desk.read("out/overrides.csv").starts_with(&format!("\u{feff}{headings}ada,ada,,,,,,\r\n"))
    );

    let marks = format!(
        "{headings}ada,,4\nbo,,2,+1,,,,Name your variables.\ncy,,2,,,1\ndi,,4,-1\ned,,,,,,,Later.\n"
    );
    desk.write("out/overrides.csv", &marks);
    grade(&desk, &["--gradebook", "book.csv"])
        .expect(0, &["Graded 0;", "3 late", "1 of 5 unmarked", "harness mark out"]);
    assert_eq!(
        table(&desk, &["score", "max_score", "late", "Style", "days_late"]),
        ["10|10||4|0", "8.2|10|yes|2|1", "4|10|yes|2|2", "0|10|yes|4|19", "|10|||0"]
    );
    assert_eq!(table(&desk, &["attention"])[4], "no score yet: not marked for Style");
    assert!(desk.read("out/gradebook.csv").ends_with("ada,10\nbo,8.2\n"));
    assert_eq!(desk.read("out/overrides.csv"), marks);
    let account = "cases 6 of 6, Style 2 of 4, 1 day late (10%) -0.8, adjusted +1";
    assert_eq!(table(&desk, &["breakdown"])[1], account);
    let feedback =
        desk.read("out/feedback/bo.txt").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        feedback.contains(&account.replace(',', "")) && feedback.contains("Name your variables."),
        "{feedback}"
    );
    assert!(desk.read("out/report.html").contains("1 day late"));
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let breakdown = &results["submissions"][1]["breakdown"];
    assert_eq!([&breakdown["automatic"], &breakdown["late_penalty"]], [&json!(6), &json!(0.8)]);

    desk.exercise("double", &format!("{STYLE}{}{SPEC}", LATE.replace("= 10", "= 25")));
    grade(&desk, &[]).expect(0, &["Graded 0;"]);
    assert_eq!(table(&desk, &["score"])[1], "7");

    for (line, advice) in [
        ("ada,,5", "Style is out of 4"),
        ("ada,,good", "`good` is not a number"),
        ("ada,,1,,,-1", "below 0"),
    ] {
        desk.write("out/overrides.csv", format!("{headings}{line}"));
        grade(&desk, &[]).expect(2, &["line 2", advice]);
        assert_eq!(table(&desk, &["score"])[1], "7");
    }
}

#[test]
fn the_terms_that_are_shown_add_up_to_the_score_in_every_output() {
    needs!("c");
    let desk = marked(
        &[
            ("HW_ada_attempt_2026-10-02-09-00-00_solution.c", HALF),
            ("HW_bo_attempt_2026-10-01-09-00-00_solution.c", HALF),
        ],
        &format!("{STYLE}{}", LATE.replace("= 10", "= 12.5")),
    );
    desk.write("book.csv", "Username,HW [Total Pts: 10 Score] |1\nada,\n")
        .write("out/overrides.csv", "student,style,adjust\nada,1.005,0.334\nbo,0,-5\n");
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
    assert_eq!(
        table(&desk, &["score", "breakdown"]),
        [
            "3.84|cases 3 of 6, Style 1.01 of 4, 1 day late (12.5%) -0.5, adjusted +0.33",
            "0|cases 3 of 6, Style 0 of 4, adjusted -5, raised to 0 +2"
        ]
    );
    for (output, score) in [
        ("gradebook.csv", "ada,3.84\n"),
        ("feedback/ada.txt", "Score: 3.84 of"),
        ("report.html", "<b>3.84</b>"),
        ("results.json", "\"score\":3.84,"),
    ] {
        assert!(desk.read(&format!("out/{output}")).contains(score), "{output}");
    }
}

#[test]
fn work_that_we_could_not_judge_has_no_score_whatever_else_is_marked() {
    needs!("c", "python");
    let desk = classroom(&[("ada_101_901_solution.c", RIGHT), ("bo_102_902_solution.c", HALF)]);
    // The checker fails on Bo's answer to the hidden case, after he has passed the other two.
    let checker = "import sys\nif int(sys.stdin.read()) > 9999:\n    raise ValueError('too big')\nsys.exit(42)\n";
    desk.exercise(
        "double",
        &format!("[checker]\nkind = \"program\"\nprogram = \"check.py\"\n{STYLE}{SPEC}"),
    )
    .write("exercises/double/check.py", checker)
    .write("book.csv", "Student,ID,HW (1)\nAda,101,\nBo,102,\n")
    .write("out/overrides.csv", "student,style,adjust\nAda,4,\nBo,4,+1\n");
    grade(&desk, &["--gradebook", "book.csv", "--missing-zero"])
        .expect(2, &["Bo (102): could not be graded: secret:", "1 submission could not be graded"]);
    assert_eq!(table(&desk, &["score", "verdict"]), ["10|pass", "|error"]);
    assert!(table(&desk, &["attention"])[1].contains("checker"));
    assert_eq!(desk.read("out/gradebook.csv"), "Student,ID,HW (1)\nAda,101,10\n");
    assert!(desk.read("out/feedback/bo.txt").contains("No score yet"));
}

#[test]
fn a_handout_is_refused() {
    needs!("c");
    let desk = classroom(&[("ada.c", HALF)]);
    desk.run(&["pack", "double", "--out", "handout"]).expect(0, &[]);
    desk.run(&["grade", "handout/exercises/double", "class", "--out", "out"])
        .expect(2, &["is a handout", "your own copy"]);
    assert!(!desk.path("out").exists());
}

#[test]
fn one_who_handed_in_nothing_can_be_overridden_or_given_zero() {
    needs!("c");
    let desk = marked(&[("aaann_101_901_solution.c", RIGHT)], STYLE);
    let export = "Student,ID,HW (1)\nPoints Possible,,10\nAa Ann,101,\nBo,102,\nCy,103,\nDi,104,EX\nEd,105,7\nFay,106,\n";
    desk.write("book.csv", export)
        .write("out/overrides.csv", "student,score,style,extension\n101,,3\nBo,8\nFay,,,7\n");
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
    let upload = "Student,ID,HW (1)\nPoints Possible,,10\nAa Ann,101,9\nBo,102,8\n";
    assert_eq!(desk.read("out/gradebook.csv"), upload);
    grade(&desk, &["--gradebook", "book.csv", "--missing-zero"])
        .expect(0, &["Cy (103): scores 0: nothing was handed in"]);
    assert_eq!(desk.read("out/gradebook.csv"), format!("{upload}Cy,103,0\n"));
    assert_eq!(
        table(&desk, &["id", "score", "verdict"]),
        ["101|9|pass", "102|8|missing", "103|0|missing", "106||missing"]
    );
    grade(&desk, &["--missing-zero"]).expect(0, &["only --gradebook says who is missing"]);

    // Work under a group's name, or under no name, may belong to a student who seems to be missing.
    for name in ["group1_101_901_solution.c", "emailed.c"] {
        let desk = classroom(&[(name, RIGHT)]);
        desk.write("book.csv", export);
        grade(&desk, &["--gradebook", "book.csv", "--missing-zero"]).expect(0, &["gave no zeros"]);
        assert!(!desk.read("out/gradebook.csv").contains("Cy,103"));
    }
}

#[test]
fn a_bad_rubric_or_late_table_names_its_line() {
    for (tables, line, advice) in [
        (LATE.replace("2026-10-01T23:59:00", "\"next Friday\""), 5, "cannot read this date"),
        (LATE.replace("2026-10-01T", ""), 5, "cannot read this date"),
        (LATE.replace("10-01", "02-30"), 5, ""),
        (LATE.replace("= 10", "= 110"), 6, "from 0 to 100"),
        (format!("{LATE}zone = \"Eastern\"\n"), 8, "no such time zone"),
        (format!("{}zone = \"Europe/Berlin\"\n", LATE.replace(":00\n", ":00Z\n")), 8, "UTC+02"),
        (STYLE.replace("Style", "score"), 5, "already a column"),
        (STYLE.repeat(2), 8, "already a column"),
        (STYLE.replace('4', "-4"), 6, "from 0 up"),
    ] {
        marked(&[], &tables)
            .run(&["show", "double"])
            .expect(2, &[&format!("exercise.toml:{line}:"), advice]);
    }
    marked(&[], &format!("{STYLE}{LATE}zone = \"Europe/Berlin\"\n"))
        .run(&["show", "double"])
        .expect(0, &["Style (4 points)", "Due Thursday 1 October 2026 at 23:59", "Europe/Berlin"]);
}
