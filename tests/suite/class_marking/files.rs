//! Tests how `grade` and `merge` read the markers' files.

use std::fs;

use serde_json::json;

use super::served::Served;
use super::{ADA, RIGHT, RUBRIC, graded_class, regrade};
use crate::classroom::{SPEC, table};
use crate::support::{Desk, needs};

/// This is format 1, with a mark of every kind. Instructors keep such files, so it must always open.
/// Its first mark replaces the cell `7` of overrides.csv, and its hash of Ada's code is of `RIGHT`.
const FORMAT_1: &str = r#"{"format": 1, "exercise": "double", "marker": "ann", "marks": [
{"student":{"name":"leeada","id":"101"},"on":{"rubric":"style"},"value":{"deductions":["magic numbers","no tests"]},"at":"2026-10-05T09:00:00Z","basis":{"code":"df076b8cbb09","files":"d4e2902da73a","out_of":10.0},"id":"a1","replaces":["overrides.csv: a94abbf66b0f"]},
{"on":{"deduction":{"item":"style","name":"no tests"}},"value":{"points":2.5},"at":"2026-10-05T09:00:00Z","added":"2026-10-05T09:00:00.5Z","basis":{},"id":"a2"},
{"student":{"name":"leeada","id":"101"},"on":{"comment":"a3"},"value":{"text":"Name the 2.","lines":{"file":"solution.py","first":2,"last":2,"code":"print(2 * n)"}},"at":"2026-10-05T09:00:00Z","basis":{},"id":"a3"},
{"student":{"name":"libo","id":"102"},"on":{"rubric":"style"},"value":{"points":8.0},"at":"2026-10-05T09:00:00Z","basis":{},"id":"a4"},
{"student":{"name":"libo","id":"102"},"on":{"credit":"double"},"value":{"points":9.0,"text":"Twice is not squared."},"at":"2026-10-05T09:00:00Z","basis":{"automatic":"3","out_of":6.0},"id":"a5"},
{"student":{"name":"libo","id":"102"},"on":"adjust","value":{"points":-1.0,"text":"No header."},"at":"2026-10-05T09:00:00Z","basis":{"automatic":"3"},"id":"a6"},
{"student":{"name":"libo","id":"102"},"on":"days_late","value":{"days":2.0},"at":"2026-10-05T09:00:00Z","basis":{"time":"8be7421a761b"},"id":"a7"},
{"student":{"name":"libo","id":"102"},"on":"extension","value":{"days":1.0},"at":"2026-10-05T09:00:00Z","basis":{},"id":"a8"},
{"student":{"name":"ngcy","id":"103"},"on":{"rubric":"style"},"value":null,"at":"2026-10-05T09:00:00Z","basis":{},"id":"a9","replaces":["b1"]},
{"student":{"name":"Di Wu","id":"104"},"on":"score","value":{"points":12.0,"text":"Shown in person."},"at":"2026-10-05T09:00:00Z","basis":{},"id":"a10"}
]}
"#;
const LATE: &str = "[late]\ndue = 2026-10-01\npercent_per_day = 10\n";

fn with_format_1() -> Desk {
    let desk = graded_class(&[]);
    desk.exercise("double", &format!("{RUBRIC}{LATE}{SPEC}"))
        .write("out/marks/ann.json", FORMAT_1)
        .write("out/overrides.csv", "student,style\nAda Lee,7\n");
    desk
}

#[test]
fn format_1_gives_its_scores_and_feedback_through_grade_and_merge() {
    needs!("python");
    let desk = with_format_1();
    regrade(&desk).expect(0, &["1 of 4 unmarked"]);
    let scores = ["12.5|6.5", "11.6|8", "|", "12|0"];
    assert_eq!(table(&desk, &["score", "style"]), scores);
    assert_eq!(
        table(&desk, &["breakdown"])[1],
        "cases 3 of 6, style 8 of 10, partial credit +3, 1 day late beyond a 1-day extension (10%) -1.4, adjusted -1"
    );
    let [ada, bo] = ["leeada", "libo"].map(|slug| desk.read(&format!("out/feedback/{slug}.txt")));
    assert!(ada.contains("Taken off style:\n  -1    magic numbers\n  -2.5  no tests\n"), "{ada}");
    assert!(ada.contains("solution.py, line 2:\n   2 | print(2 * n)\n  => Name the 2.\n"), "{ada}");
    assert!(bo.contains("Twice is not squared.") && bo.contains("No header."), "{bo}");
    assert!(!bo.contains("4321") && !bo.contains("8642") && !bo.contains("ann"), "{bo}");
    assert_eq!(desk.read("out/marks/ann.json"), FORMAT_1);

    for shard in ["1", "2"] {
        let share = format!("{shard}/2");
        desk.run(&["grade", "double", "class", "--shard", &share, "--out", shard]).expect(0, &[]);
    }
    desk.run(&["mark", "1", "--as", "ann"]).expect(2, &["one shard", "harness merge"]);
    fs::remove_dir_all(desk.path("out/.harness")).unwrap();
    fs::remove_file(desk.path("out/grades.csv")).unwrap();
    desk.run(&["merge", "1", "2", "--gradebook", "book.csv", "--out", "out"]).expect(0, &[]);
    assert_eq!(table(&desk, &["score", "style"]), scores);
}

#[test]
fn a_mark_waits_when_what_it_rests_on_changes() {
    needs!("python");
    let desk = with_format_1();
    let spec =
        |rubric: &str, cases: &str| _ = desk.exercise("double", &format!("{rubric}{LATE}{cases}"));
    spec(&RUBRIC.replace("points = 1 }", "points = 2 }"), &SPEC.replace("8642", "18671041"));
    regrade(&desk)
        .expect(0, &["Bo Li (102): no score yet: the automatic score changed from 3 to 6"]);
    assert_eq!(table(&desk, &["score"])[..2], ["8.5", ""]);

    spec(&RUBRIC.replace("magic numbers", "constants"), SPEC);
    regrade(&desk).expect(0, &["the deduction `magic numbers` no longer exists"]);
    spec(&RUBRIC.replace("points = 10", "points = 7"), SPEC);
    regrade(&desk).expect(0, &["the maximum changed from 10 to 7", "out of 7, so 8 is too much"]);

    spec(RUBRIC, SPEC);
    desk.write("out/overrides.csv", "student,style\nAda Lee,6\nBo Li,8\n");
    regrade(&desk)
        .expect(0, &["disagree: 6 (overrides.csv, line 2) or magic numbers + no tests (ann)"]);
    assert_eq!(table(&desk, &["score"])[..2], ["", "11.6"]);

    desk.write("out/overrides.csv", "").write("class/leeada_101_905_notes.md", "Late notes.");
    regrade(&desk).expect(0, &["Ada Lee (101): no score yet: the submission changed"]);
    fs::remove_file(desk.path("class/leeada_101_905_notes.md")).unwrap();
    desk.write(ADA, format!("{RIGHT}# Again.\n"));
    regrade(&desk).expect(0, &["Ada Lee (101): no score yet: the submission changed"]);
}

#[test]
fn a_damaged_file_stops_every_command_and_is_never_overwritten() {
    needs!("python");
    let desk = graded_class(&[]);
    let running = Served::start(&desk, &["out", "--as", "ann"]);
    let conflicted = FORMAT_1.replacen("\n", "\n<<<<<<< HEAD\n", 1);
    for (content, advice) in [
        (conflicted.as_str(), "line 2 starts a conflict that git left"),
        (&FORMAT_1[..300], "it is damaged"),
        ("", "it is damaged"),
        (&FORMAT_1.replace("\"format\": 1", "\"format\": 2"), "it has format 2"),
        (&FORMAT_1.replace("\"double\"", "\"triple\""), "has marks for triple, not double"),
        (&FORMAT_1.replace("8.0", "-8.0"), "the id a4: -8 is below 0"),
        (&FORMAT_1.replace("\"days\"", "\"day\""), "unknown field `day`"),
    ] {
        desk.write("out/marks/ann.json", content);
        regrade(&desk).expect(2, &["ann.json", advice]);
        desk.run(&["mark", "out", "--as", "bob"]).expect(2, &["ann.json", advice]);
        running.save("101", json!("adjust"), json!({ "points": 1 })).expect(409, advice);
        assert_eq!(desk.read("out/marks/ann.json"), content);
    }
    // An editor on Windows may save the file with a byte-order mark and CRLF.
    desk.write("out/marks/ann.json", format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")));
    running.save("103", json!("adjust"), json!({ "points": 1 })).expect(200, "");
    assert_eq!(desk.read("out/marks/ann.json").matches("\"at\"").count(), 11);
}

#[test]
fn two_processes_with_one_name_lose_no_mark() {
    needs!("python");
    let desk = graded_class(&[]);
    std::thread::scope(|scope| {
        for name in ["ann", "Ann"] {
            let served = Served::start(&desk, &["out", "--as", name]);
            scope.spawn(move || {
                for number in 0..15 {
                    let comment = json!({ "text": format!("Remark {number} by {name}.") });
                    served.save("101", json!({ "comment": "" }), comment).expect(200, "");
                }
            });
        }
    });
    regrade(&desk).expect(0, &[]);
    assert_eq!(desk.read("out/feedback/leeada.txt").matches("Remark").count(), 30);
}

#[test]
fn bad_deductions_name_their_line() {
    let desk = Desk::new();
    for (old, new, advice) in
        [("one long main", "magic numbers", "a name of its own"), ("3 }", "-3 }", "from 0 up")]
    {
        desk.exercise("double", &format!("{}{SPEC}", RUBRIC.replace(old, new)));
        desk.run(&["show", "double"]).expect(2, &["exercise.toml:8:", advice]);
    }
}
