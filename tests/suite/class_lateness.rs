//! Tests days late: each system's times, the course's time zone, and Moodle's worksheet.

use crate::classroom::{HALF, RIGHT, SPEC, classroom, grade, table};
use crate::support::{Desk, Ran, needs};

const DUE: &str = "due = 2026-10-01T23:59:00\ngrace_minutes = 15";
const HEADINGS: &str = "Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments";
const GERMAN: &str = "ID,Name,Status,Abgabebeginn,Fällig,Letzte Abgabe,Bewertung,Bestwertung,Bewertung kann geändert werden,Geändert (Abgabe),Geändert (Bewertung),Feedback";

/// Gives the exercise a late policy of 10% a day, with these other keys.
fn set_policy(desk: &Desk, keys: &str) {
    desk.exercise("double", &format!("[late]\npercent_per_day = 10\n{keys}\n{SPEC}"));
}

fn late_class(files: &[(&str, &str)]) -> Desk {
    let desk = classroom(files);
    set_policy(&desk, DUE);
    desk
}

/// Makes a Moodle class in which Ada has handed in a right solution.
fn moodle_class() -> Desk {
    late_class(&[("Ada_11_assignsubmission_file/solution.c", RIGHT)])
}

/// Returns a worksheet's row that has no grade yet.
fn row(id: u32, name: &str, status: &str, due_date: &str, submitted: &str) -> String {
    format!("Participant {id},{name},\"{status}\",,\"{due_date}\",,,6,Yes,\"{submitted}\",-,\n")
}

/// Grades with a worksheet. The record of the last one is removed first, so the times may change
/// freely.
fn with_worksheet(desk: &Desk, headings: &str, rows: &str, more: &[&str]) -> Ran {
    let _ = std::fs::remove_file(desk.path("out/.harness/worksheet.json"));
    desk.write("book.csv", format!("{headings}\n{rows}"));
    grade(desk, &[&["--gradebook", "book.csv"], more].concat())
}

/// Returns the grade and the comment in the first row of the worksheet to upload.
fn uploaded(desk: &Desk) -> (String, String) {
    let reader = csv::Reader::from_path(desk.path("out/gradebook.csv")).unwrap();
    let first = reader.into_records().next().unwrap().unwrap();
    (first[6].to_owned(), first[11].to_owned())
}

#[test]
fn brightspace_is_late_by_the_upload_that_was_graded_and_each_penalty_is_listed() {
    needs!("c");
    let desk = late_class(&[
        ("11-5 - Ada - Oct 1, 2026 1159 PM/solution.c", RIGHT),
        ("11-5 - Ada - Oct 5, 2026 900 AM/essay.pdf", "%PDF"),
        ("12-5 - Bo - Oct 1, 2026 900 AM/solution.c", HALF),
        ("12-5 - Bo - Oct 2, 2026 1230 AM/solution.c", RIGHT),
    ]);
    grade(&desk, &[])
        .expect(0, &["1 late", "Bo (12): penalised as late, but the download shows no"]);
    assert_eq!(table(&desk, &["score", "days_late"]), ["6|0", "5.4|1"]);
}

#[test]
fn exact_times_count_in_calendar_days_of_the_courses_zone() {
    needs!("c");
    let desk = classroom(&[("submission_7/solution.c", RIGHT)]);
    let new_york = "zone = \"America/New_York\"";
    // New York's clocks go back on 1 November 2026, and forward on 8 March. `None` means that the
    // run must stop and ask for the zone.
    for (due, zone, handed_in, days) in [
        ("2026-10-31T20:00:00", new_york, "2026-11-01 19:30:00 -05:00", Some("1")),
        ("2026-10-31T20:00:00", new_york, "2026-11-01 20:00:01 -05:00", Some("2")),
        ("2026-03-07T20:00:00-05:00", new_york, "2026-03-08 20:30:00 -04:00", Some("2")),
        ("2026-11-01T01:30:00", new_york, "2026-11-01 01:45:00 -04:00", Some("0")),
        ("2026-10-31T20:00:00-04:00", "", "2026-11-01 19:30:00 -05:00", None),
        ("2026-10-31T20:00:00-04:00", "", "2026-11-01 12:00:00 -05:00", Some("1")),
        ("2026-10-01T20:00:00-04:00", "", "2026-10-02 19:30:00 -04:00", Some("1")),
        ("2026-10-01T23:59:00", "", "2026-10-01 20:00:00 -07:00", None),
        ("2026-10-01T23:59:00", "", "2026-09-29 20:00:00 -07:00", Some("0")),
    ] {
        set_policy(&desk, &format!("due = {due}\n{zone}"));
        let metadata =
            format!("submission_7:\n  :submitters:\n  - :name: Ada\n  :created_at: {handed_in}\n");
        desk.write("class/submission_metadata.yml", metadata);
        for machines_zone in ["UTC0", "NZST-12"] {
            let mut command = desk.command(&["grade", "double", "class", "--out", "out"]);
            let ran = Ran::of(command.env("TZ", machines_zone));
            let Some(days) = days else {
                ran.expect(2, &["Ada", "depends on the course's time zone"]);
                continue;
            };
            ran.expect(0, &[]);
            assert_eq!(table(&desk, &["days_late"]), [days], "{due} {handed_in}");
        }
    }
}

#[test]
fn canvas_gives_no_time_so_late_work_has_no_score_until_the_days_are_written() {
    needs!("c");
    let desk = late_class(&[
        ("ada_LATE_101_901_solution.c", RIGHT),
        ("bo_102_902_solution.c", RIGHT),
        ("cy_LATE_103_903_essay.pdf", "%PDF"),
    ]);
    desk.write("book.csv", "Student,ID,HW (1)\nAda,101,\nBo,102,\n");
    grade(&desk, &["--gradebook", "book.csv"])
        .expect(0, &["Ada (101): no score yet: marked late", "Canvas takes its own late penalty"]);
    assert_eq!(table(&desk, &["score", "late", "days_late"]), ["|yes|", "6||", "0|yes|"]);
    assert_eq!(desk.read("out/gradebook.csv"), "Student,ID,HW (1)\nBo,102,6\n");
    assert!(desk.read("out/overrides.csv").contains("days_late"));
    for (line, expected) in [("ada,2,", "4.8|2"), ("ada,0,", "6|0"), ("ada,,-1", "|")] {
        desk.write("out/overrides.csv", format!("student,days_late,adjust\n{line}"));
        grade(&desk, &[]).expect(0, &[]);
        assert_eq!(table(&desk, &["score", "days_late"])[0], expected, "{line}");
    }
}

#[test]
fn a_plain_download_has_no_times_and_the_summary_says_so() {
    needs!("c");
    let desk = late_class(&[("ada.c", RIGHT)]);
    let said = grade(&desk, &[]).expect(0, &["no late penalty was taken"]).stdout.clone();
    assert!(!said.contains("0 late") && !said.contains("nobody late"), "{said}");
}

#[test]
fn moodles_times_come_from_its_worksheet_in_any_spelling() {
    needs!("c");
    let desk = moodle_class();
    let with_times = |ada: &str, bo: &str| {
        let rows = row(11, "Ada", "", "", ada) + &row(12, "Bo", "", "", bo);
        with_worksheet(&desk, GERMAN, &rows, &[])
    };
    for (ada, bo, days) in [
        ("Friday, 2 October 2026, 12:05 AM", "-", "0"),
        ("Friday, October 2, 2026, 12:05 PM", "-", "1"),
        ("Samstag, 3. Oktober 2026, 08:00", "-", "2"),
        ("martes, 6 de octubre de 2026, 23:00", "-", "5"),
        ("2026年 10月 2日(金曜日) 09:00", "-", "1"),
        // The remaining dates are in the forms that spreadsheets write.
        ("10/3/2026 9:00", "9/30/2026 14:00", "2"),
        ("03/10/2026 09:00", "30/09/2026 14:00", "2"),
        ("10/3/26 9:00 PM", "-", "2"),
        ("03.10.2026 09:00", "-", "2"),
        ("3-Oct-26 09:00", "-", "2"),
        ("2026/10/03 09:00:00", "-", "2"),
        ("46298.375", "-", "2"),
    ] {
        with_times(ada, bo).expect(0, &[]);
        assert_eq!(table(&desk, &["days_late"]), [days], "{ada}");
    }
    with_times("03/10/2026 09:00", "-").expect(0, &["was read as 3 October 2026"]);
    for (ada, bo, advice) in [
        ("09/10/2026 09:00", "-", "could have its day or its month first"),
        ("30/09/2026 09:00", "9/30/2026 09:00", "could have its day or its month first"),
        ("03/10/2026", "-", "cannot read the date"),
        ("46298", "-", "cannot read the date"),
        ("26/10/03 09:00", "-", "cannot read the date"),
    ] {
        with_times(ada, bo).expect(2, &["book.csv", "line 2", advice]);
    }
}

#[test]
fn moodles_extensions_and_due_dates_move_the_deadline() {
    needs!("c");
    let desk = moodle_class();
    let (fifth, sixth) = ("Monday, 5 October 2026, 9:00 AM", "Tuesday, 6 October 2026, 11:59 PM");
    let third = "Saturday, 3 October 2026, 11:59 PM";
    let extended = |until: &str| format!("Extension granted until: {until} - ");
    for (headings, status, due_date, expected) in [
        (HEADINGS, "Submitted for grading - 3 days 9 hours late".to_owned(), "", "3.6|4|"),
        (HEADINGS, format!("Submitted for grading - {}", extended(sixth)), third, "6|0|"),
        (HEADINGS, format!("Submitted - 1 day 9 hours late - {}", extended(third)), "", "4.8|2|"),
        (HEADINGS, format!("Submitted for grading – {}", extended(sixth)), "", "6|0|"),
        (HEADINGS, "Submitted for grading".to_owned(), sixth, "6|0|"),
        (GERMAN, "Abgegeben".to_owned(), "Dienstag, 6. Oktober 2026, 23:59", "6|0|"),
        (
            GERMAN,
            "Abgegeben - Verlängert bis: Dienstag, 6. Oktober 2026, 23:59".to_owned(),
            "",
            "6|0|",
        ),
    ] {
        with_worksheet(&desk, headings, &row(11, "Ada", &status, due_date, fifth), &[])
            .expect(0, &[]);
        assert_eq!(table(&desk, &["score", "days_late", "attention"]), [expected], "{status}");
    }

    let with_markers = HEADINGS.replace("Due date", "Marker 1");
    let marked_by_zo = row(11, "Ada", "Submitted - 3 days late", "Al Zo", fifth);
    with_worksheet(&desk, &with_markers, &marked_by_zo, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["days_late"]), ["4"]);

    // An extension that is in both Moodle and overrides.csv counts once.
    let status = format!("Submitted - 1 day 9 hours late - {}", extended(third));
    for (extension, expected) in [(2, "4.8|2"), (3, "5.4|1")] {
        desk.write("out/overrides.csv", format!("student,extension\nAda,{extension}"));
        with_worksheet(&desk, HEADINGS, &row(11, "Ada", &status, "", fifth), &[]).expect(0, &[]);
        assert_eq!(table(&desk, &["score", "days_late"]), [expected]);
    }
    let unreadable =
        row(11, "Ada", &format!("Submitted - {}", extended("6 Oxtober 2026")), "", fifth);
    with_worksheet(&desk, HEADINGS, &unreadable, &[]).expect(2, &["line 2: cannot read the date"]);
}

#[test]
fn a_penalty_that_moodle_does_not_support_waits_for_the_instructor() {
    needs!("c");
    let desk = moodle_class();
    let late_only_there = row(11, "Ada", "Submitted - 2 hours late", "", "2026-10-01 20:00");
    with_worksheet(&desk, HEADINGS, &late_only_there, &[]).expect(0, &["Moodle calls this late"]);
    assert_eq!(uploaded(&desk).0, "6");

    let late_only_here = row(11, "Ada", "Submitted for grading", "", "2026-10-02 05:30");
    with_worksheet(&desk, HEADINGS, &late_only_here, &[])
        .expect(0, &["Ada (11): no score yet", "Moodle does not call it late"]);
    assert_eq!(uploaded(&desk).0, "");
    desk.write("out/overrides.csv", "Student,Days Late\nAda,1");
    with_worksheet(&desk, HEADINGS, &late_only_here, &[]).expect(0, &[]);
    assert_eq!(uploaded(&desk).0, "5.4");
}

#[test]
fn nobody_gets_a_zero_while_their_own_deadline_may_lie_ahead() {
    needs!("c");
    let desk = moodle_class();
    let (usual, later) = ("2026-10-01 23:59", "2026-10-09 23:59");
    let extended = format!("Extension granted until: {later}");
    let rows = [
        row(11, "Ada", "Submitted for grading", usual, "2026-10-01 09:00"),
        row(12, "Bo", &format!("No submission - {extended}"), usual, "-"),
        row(13, "Cy", "No submission", later, "-"),
        row(14, "Di", &format!("No submission - Overdue by: 2 days - {extended}"), usual, "-"),
        row(15, "Ed", "No submission", usual, "-"),
    ];
    for has_policy in [true, false] {
        if !has_policy {
            desk.exercise("double", SPEC);
        }
        with_worksheet(&desk, HEADINGS, &rows.concat(), &["--missing-zero"])
            .expect(0, &["an extension or a later due date (2): Bo (12); Cy (13)"]);
        assert_eq!(table(&desk, &["student", "score"]), ["Ada|6", "Di|0", "Ed|0"]);
    }
}

#[test]
fn drafts_and_locked_grades_are_listed() {
    needs!("c");
    let desk = moodle_class();
    for (headings, draft, no) in [
        (HEADINGS, "Draft (not submitted)", ",No,"),
        (GERMAN, "Entwurf (nicht abgegeben)", ",Nein,"),
    ] {
        let draft = row(11, "Ada", draft, "", "2026-10-01 09:00");
        with_worksheet(&desk, headings, &draft, &[])
            .expect(0, &["Ada (11): Moodle has this as a draft"]);
        assert_eq!(uploaded(&desk).0, "6");
        with_worksheet(&desk, headings, &draft.replace(",Yes,", no), &[])
            .expect(0, &["is locked", "(1): Ada (11)"]);
        assert_eq!(uploaded(&desk), (String::new(), String::new()));
    }
}

#[test]
fn our_own_old_comment_is_replaced_and_a_persons_never() {
    needs!("c");
    let desk = classroom(&[("Ada_11_assignsubmission_file/solution.c", HALF)]);
    let regrade = |grade: &str, comment: &str| {
        let quoted = comment.replace('"', "\"\"");
        let line = format!("Participant 11,Ada,Graded,,,,{grade},6,Yes,-,-,\"{quoted}\"\n");
        // With the results folder gone, only the comment itself can show who wrote it.
        let _ = std::fs::remove_dir_all(desk.path("out"));
        with_worksheet(&desk, HEADINGS, &line, &[]).expect(0, &[]);
        uploaded(&desk)
    };
    let (_, ours) = regrade("", "");
    desk.write("class/Ada_11_assignsubmission_file/solution.c", RIGHT);
    let without_markup = ours.replace("<pre>", "").replace("</pre>", "").replace('\n', "   ");
    for old in [&ours, &ours.replace('\n', "\r\n"), &without_markup] {
        let (grade, comment) = regrade("3.00", old);
        assert!(grade == "6" && comment.contains("Score: 6 of 6"), "{grade} {comment}");
    }
    for edited in [
        ours.replace("Score:", "See me. Score:"),
        ours.replace("</pre>", " See me.</pre>"),
        format!("{ours}<p>See me.</p>"),
    ] {
        assert_eq!(regrade("", &edited), ("6".to_owned(), edited));
    }
    // A person changed the grade, so a new comment would contradict it.
    assert_eq!(regrade("4.00", &ours), ("4.00".to_owned(), ours));
}
