//! Lateness, marks by hand and missing work: how a score is made, in every output.

use serde_json::{Value, json};

use crate::classroom::{HALF, RIGHT, SPEC, classroom, grade, table};
use crate::support::{Desk, Ran, needs};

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
    grade(&desk, &["--gradebook", "book.csv"]).expect(
        0,
        &["Graded 0;", "3 late", "1 of 5 unmarked", "ed: no score yet: not marked for Style"],
    );
    assert_eq!(
        table(&desk, &["score", "max_score", "late", "Style", "days_late"]),
        ["10|10||4|0", "8.2|10|yes|2|1", "4|10|yes|2|2", "0|10|yes|4|19", "|10|||0"]
    );
    assert!(desk.read("out/gradebook.csv").ends_with("ada,10\nbo,8.2\ned,\n"));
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
fn brightspace_is_late_by_the_upload_that_was_graded() {
    needs!("c");
    let desk = marked(
        &[
            ("11-5 - Ada - Oct 1, 2026 1159 PM/solution.c", RIGHT),
            ("11-5 - Ada - Oct 5, 2026 900 AM/essay.pdf", "%PDF"),
            ("12-5 - Bo - Oct 1, 2026 900 AM/solution.c", HALF),
            ("12-5 - Bo - Oct 2, 2026 1230 AM/solution.c", RIGHT),
        ],
        LATE,
    );
    grade(&desk, &[]).expect(0, &["1 late"]);
    assert_eq!(table(&desk, &["score", "days_late"]), ["6|0", "5.4|1"]);
}

#[test]
fn gradescopes_times_are_put_on_the_clock_of_the_deadline() {
    needs!("c");
    let metadata = "submission_7:\n  :submitters:\n  - :name: Ada\n  :created_at: 2026-10-01 20:00:00.000000000 -07:00\n";
    let desk =
        marked(&[("submission_7/solution.c", RIGHT), ("submission_metadata.yml", metadata)], LATE);
    let days_in = |zone: &str, said: &[&str]| {
        let mut command = desk.command(&["grade", "double", "class", "--out", "out"]);
        Ran::of(command.env("TZ", zone)).expect(0, said);
        table(&desk, &["days_late"]).concat()
    };
    assert_eq!(days_in("EST4", &["this machine's time zone"]), "0");
    assert_eq!(days_in("UTC0", &["this machine's time zone"]), "1");
    desk.exercise("double", &format!("{}{SPEC}", LATE.replace(":00\n", ":00-04:00\n")));
    assert_eq!(days_in("UTC0", &["nobody late"]), "0");
}

#[test]
fn moodles_times_come_from_its_worksheet_in_any_spelling() {
    needs!("c");
    let desk = marked(&[("Ada_11_assignsubmission_file/solution.c", RIGHT)], LATE);
    let said =
        grade(&desk, &[]).expect(0, &["no late penalty was taken", "--gradebook"]).stdout.clone();
    assert!(!said.contains("0 late") && !said.contains("nobody late"), "{said}");
    let with_time = |time: &str| {
        desk.write("book.csv", format!("ID,Name,Note,Max,Geändert (Abgabe),Geändert (Note)\nTeilnehmer 11,Ada,,6,\"{time}\",-\n"));
        grade(&desk, &["--gradebook", "book.csv"])
    };
    for (time, days) in [
        ("Friday, 2 October 2026, 12:05 AM", "0"),
        ("Friday, October 2, 2026, 12:05 PM", "1"),
        ("Samstag, 3. Oktober 2026, 08:00", "2"),
        ("martes, 6 de octubre de 2026, 23:00", "5"),
        ("2026年 10月 2日(金曜日) 09:00", "1"),
    ] {
        with_time(time).expect(0, &[]);
        assert_eq!(table(&desk, &["days_late"]), [days], "{time}");
    }
    with_time("02/10/2026 09:00").expect(2, &["book.csv, line 2: cannot read the date"]);
}

#[test]
fn canvas_gives_no_time_so_no_penalty_until_the_days_are_written() {
    needs!("c");
    let desk =
        marked(&[("ada_LATE_101_901_solution.c", RIGHT), ("bo_102_902_solution.c", RIGHT)], LATE);
    grade(&desk, &[])
        .expect(0, &["1 marked late", "ada (101): marked late, but Canvas gives no time"]);
    assert_eq!(table(&desk, &["score", "late", "days_late"]), ["6|yes|", "6||"]);
    desk.write("out/overrides.csv", "student,days_late\nada,2");
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["score", "days_late", "attention"]), ["4.8|2|", "6||"]);
}

#[test]
fn one_who_handed_in_nothing_can_be_overridden_or_given_zero() {
    needs!("c");
    let desk = marked(&[("aaann_101_901_solution.c", RIGHT)], STYLE);
    let export = |[ann, bo, cy]: [&str; 3]| {
        format!(
            "Student,ID,HW (1)\nPoints Possible,,10\nAa Ann,101,{ann}\nBo,102,{bo}\nCy,103,{cy}\nDi,104,EX\nEd,105,7\nFay,106,\n"
        )
    };
    desk.write("book.csv", export([""; 3]))
        .write("out/overrides.csv", "student,score,style,extension\n101,,3\nBo,8\nFay,,,7\n");
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
    assert_eq!(desk.read("out/gradebook.csv"), export(["9", "8", ""]));
    grade(&desk, &["--gradebook", "book.csv", "--missing-zero"])
        .expect(0, &["Cy (103): scores 0: nothing was handed in"]);
    assert_eq!(desk.read("out/gradebook.csv"), export(["9", "8", "0"]));
    assert_eq!(
        table(&desk, &["id", "score", "verdict"]),
        ["101|9|pass", "102|8|missing", "103|0|missing", "106||missing"]
    );
    grade(&desk, &["--missing-zero"]).expect(0, &["only --gradebook says who is missing"]);

    // Work that is found under no name, or under a group's, may be theirs who seem missing.
    for name in ["group1_101_901_solution.c", "emailed.c"] {
        let desk = classroom(&[(name, RIGHT)]);
        desk.write("book.csv", export([""; 3]));
        grade(&desk, &["--gradebook", "book.csv", "--missing-zero"]).expect(0, &["gave no zeros"]);
        assert!(desk.read("out/gradebook.csv").contains("Cy,103,\n"));
    }
}

#[test]
fn a_bad_rubric_or_late_table_names_its_line() {
    for (tables, line, advice) in [
        (LATE.replace("2026-10-01T23:59:00", "\"next Friday\""), 5, "cannot read this date"),
        (LATE.replace("2026-10-01T", ""), 5, "cannot read this date"),
        (LATE.replace("10-01", "02-30"), 5, ""),
        (LATE.replace("= 10", "= 110"), 6, "from 0 to 100"),
        (STYLE.replace("Style", "score"), 5, "already a column"),
        (STYLE.repeat(2), 8, "already a column"),
        (STYLE.replace('4', "-4"), 6, "from 0 up"),
    ] {
        marked(&[], &tables)
            .run(&["show", "double"])
            .expect(2, &[&format!("exercise.toml:{line}:"), advice]);
    }
    marked(&[], &format!("{STYLE}{LATE}"))
        .run(&["show", "double"])
        .expect(0, &["Style (4 points)", "Due Thursday 1 October 2026 at 23:59"]);
}
