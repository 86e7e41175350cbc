//! Tests work that is handed in again, or by another route. No time, mark or file of one submission
//! may be taken for another's.

use std::fs;

use crate::classroom::{HALF, RIGHT, SPEC, ZERO, classroom, grade, table, zip};
use crate::support::{Desk, Ran, needs};

const ADA: &str = "Ada Lee_11_assignsubmission_file/solution.c";
const ON_TIME: &str = "Submitted,,6,Yes,2026-10-01 09:00";
const LATE: &str = "Submitted - 2 days late,,6,Yes,2026-10-03 09:00";

fn late_class(files: &[(&str, &str)]) -> Desk {
    let desk = classroom(files);
    desk.exercise("double", &format!("[late]\npercent_per_day = 10\ndue = 2026-10-01\n{SPEC}"));
    desk
}

/// Grades with a worksheet in which Ada's row has these cells, and Xi has handed in nothing.
fn with_worksheet(desk: &Desk, ada: &str) -> Ran {
    let headings = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission)";
    let xi = "Participant 12,Xi Wu,No submission,,6,Yes,-";
    desk.write("book.csv", format!("{headings}\nParticipant 11,Ada Lee,{ada}\n{xi}\n"));
    grade(desk, &["--gradebook", "book.csv"])
}

fn scores(desk: &Desk) -> Vec<String> {
    table(desk, &["score"])
}

#[test]
fn a_worksheet_and_a_download_of_different_ages_give_no_score() {
    needs!("c");
    let desk = late_class(&[(ADA, HALF)]);
    with_worksheet(&desk, ON_TIME).expect(0, &[]);
    for _ in 0..2 {
        with_worksheet(&desk, LATE).expect(0, &["download the submissions again"]);
        assert_eq!(scores(&desk), [""]);
    }
    desk.write(&format!("class/{ADA}"), RIGHT);
    with_worksheet(&desk, ON_TIME).expect(0, &["download the worksheet again"]);
    assert_eq!(scores(&desk), [""]);
    with_worksheet(&desk, LATE).expect(0, &[]);
    assert_eq!(scores(&desk), ["4.8"]);

    // The student hands the same files in once more.
    let later = LATE.replace("10-03", "10-04");
    with_worksheet(&desk, &later).expect(0, &["download the submissions again"]);
    desk.write("out/overrides.csv", "student,days_late\nAda Lee,1\n");
    with_worksheet(&desk, &later).expect(0, &[]);
    assert_eq!(scores(&desk), ["5.4"]);
}

#[test]
fn days_late_from_before_a_resubmission_must_be_confirmed() {
    needs!("c");
    let moodle = late_class(&[(ADA, RIGHT)]);
    with_worksheet(&moodle, ON_TIME).expect(0, &[]);
    moodle.write("out/overrides.csv", "student,days_late\nAda Lee,0\n");
    with_worksheet(&moodle, LATE).expect(0, &["the `days_late` on line 2"]);
    assert_eq!(scores(&moodle), [""]);

    let desk = late_class(&[("ada_LATE_101_901_solution.c", HALF)]);
    desk.write("out/overrides.csv", "student,days_late\nada,1\n");
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(scores(&desk), ["2.7"]);
    desk.write("class/ada_LATE_101_950_solution-1.c", RIGHT);
    grade(&desk, &[]).expect(0, &["the `days_late` on line 2", "may be from before that"]);
    assert_eq!(scores(&desk), [""]);
    for (line, score) in [("ada,1,6", "5.4"), ("ada,3,", "4.2")] {
        desk.write("out/overrides.csv", format!("student,days_late,confirmed\n{line}\n"));
        grade(&desk, &[]).expect(0, &[]);
        assert_eq!(scores(&desk), [score]);
    }
}

#[test]
fn on_canvas_an_older_upload_is_not_graded_in_place_of_a_later_one() {
    needs!("c");
    let desk = classroom(&[
        ("ada_101_901_solution.c", ZERO),
        ("ada_101_902_solution (1).c", RIGHT),
        ("bo_102_903_solution.c", ZERO),
        ("cy_103_906_solution.c", RIGHT),
        ("di_104_907_solution.c", ZERO),
        ("di_104_908_solution_fixed.c", RIGHT),
        ("ed_105_909_solution.c", ZERO),
        ("ed_105_910_solution.c.txt", RIGHT),
        ("fay_106_911_solution_old.c", ZERO),
        ("fay_106_912_solution.c", RIGHT),
        ("gus_107_913_solution.c", RIGHT),
        ("gus_107_914_solution (1).c", "// Write your code here.\n"),
    ]);
    desk.write("class/bo_102_904_hw.zip", zip(&[("solution.c", RIGHT)]));
    desk.write("class/cy_103_905_hw.zip", zip(&[("solution.c", ZERO)]));
    grade(&desk, &[])
        .expect(0, &["solution_fixed.c came after solution.c", "hw.zip/solution.c was graded"]);
    assert_eq!(scores(&desk), ["6", "6", "6", "", "", "6", "6"]);
}

#[test]
fn numbered_names_of_two_parts_are_not_versions_of_one_file() {
    needs!("c");
    let desk = classroom(&[("ada_101_901_hw-1.c", RIGHT), ("ada_101_902_hw-2.c", HALF)]);
    for (ids, files) in [(["hw-1", "hw-2"], ["a", "b"]), (["one", "two"], ["hw1", "hw2"])] {
        for (id, file) in ids.iter().zip(files) {
            let spec = format!("format = 1\ntitle = 'T'\nfile = '{file}'\n{SPEC}");
            desk.write(&format!("exercises/{id}/exercise.toml"), spec);
        }
        let [first, second] = ids;
        desk.write("exercises/week/exercise.toml", format!("format = 1\ntitle = 'W'\npart = [{{ exercise = '{first}' }}, {{ exercise = '{second}' }}]"),
        );
        desk.run(&["grade", "week", "class", "--out", "out"]).expect(0, &[]);
        assert_eq!(table(&desk, &ids), ["6|3"]);
    }
}

#[test]
fn work_that_is_added_under_a_name_or_login_reaches_the_gradebook() {
    needs!("c");
    let desk = classroom(&[
        ("leeada_101_901_solution.c", HALF),
        ("libo_102_902_solution.c", HALF),
        ("ngcy_103_903_solution.c", HALF),
        ("ozdi_104_904_solution.c", HALF),
        ("Xi Wu/solution.c", RIGHT),
        ("u6.c", ZERO),
        ("Di Oz/solution.c", RIGHT),
    ]);
    let headings = "Student,ID,SIS Login ID,HW (1)\n";
    let rows = "Ada Lee,101,u1,\nBo Li,102,u2,\nCy Ng,103,u3,\nDi Oz,104,u4,\n\"Wu, Xi\",105,u5,\nYu Ma,106,u6,\n";
    desk.write("book.csv", format!("{headings}{rows}"));
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &["keep one of the submissions"]);
    let upload = desk.read("out/gradebook.csv");
    assert!(upload.ends_with("103,u3,3\n\"Wu, Xi\",105,u5,6\nYu Ma,106,u6,1\n"), "{upload}");

    let moodle = late_class(&[(ADA, HALF), ("Xi Wu/solution.c", RIGHT)]);
    with_worksheet(&moodle, ON_TIME).expect(0, &["no score yet: no time of handing in"]);
    moodle.write("out/overrides.csv", "id,days_late\n12,1\n");
    with_worksheet(&moodle, ON_TIME).expect(0, &[]);
    assert!(moodle.read("out/gradebook.csv").contains("Xi Wu,No submission,5.4,"));
}

#[test]
fn a_draft_that_was_saved_in_time_raises_no_doubt_about_due() {
    needs!("c");
    let desk = late_class(&[(ADA, RIGHT)]);
    let draft = ON_TIME.replace("Submitted", "Draft (not submitted) - Overdue by: 5 days");
    with_worksheet(&desk, &draft).expect(0, &[]);
    let listed = "Moodle has this as a draft that was never submitted; it was graded all the same";
    assert_eq!(table(&desk, &["score", "attention"]), [format!("6|{listed}")]);
}

#[test]
fn our_zero_from_before_an_extension_is_listed() {
    needs!("c");
    let desk = late_class(&[("ada_101_901_solution.c", RIGHT)]);
    let options = ["--gradebook", "book.csv", "--missing-zero"];
    desk.write("book.csv", "Student,ID,HW (1)\nAda,101,\nXi,102,\n");
    grade(&desk, &options).expect(0, &[]);
    fs::copy(desk.path("out/gradebook.csv"), desk.path("book.csv")).unwrap();
    desk.write("out/overrides.csv", "student,extension\nXi,7\n");
    grade(&desk, &options).expect(0, &["clear it by hand (1): Xi (102), 0"]);
}

#[test]
fn moodles_download_needs_its_worksheet_or_the_days() {
    needs!("c");
    let desk = late_class(&[(ADA, RIGHT)]);
    grade(&desk, &[]).expect(2, &["grading worksheet", "--gradebook", "days_late"]);
    assert!(!desk.path("out/grades.csv").exists());
    desk.write("out/overrides.csv", "student,days_late\nAda Lee,2\n");
    grade(&desk, &[]).expect(0, &["Graded 0;"]);
    assert_eq!(scores(&desk), ["4.8"]);
}
