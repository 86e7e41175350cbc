//! Tests who is to be marked, by which marker, and whom a mark then counts for.

use std::fs;

use serde_json::json;

use super::served::Served;
use super::{ADA, RIGHT, RUBRIC, graded_class, group_class, regrade};
use crate::classroom::{SPEC, classroom, grade, table};
use crate::support::{Desk, needs};

/// Returns the ids of the students in a marker's share.
fn listed(desk: &Desk, share: &str) -> Vec<String> {
    let served = Served::start(desk, &["out", "--as", "ann", "--share", share]);
    let page = served.get(&served.path).text();
    let mut ids = Vec::new();
    for row in page.split("<tr data-filters=\"").skip(1) {
        let before_quote = |text: &str| text.split('"').next().unwrap().to_owned();
        if before_quote(row).split(' ').any(|name| name == "share") {
            ids.push(before_quote(row.split_once("#student=").unwrap().1));
        }
    }
    ids
}

#[test]
fn everyone_who_handed_in_a_file_and_has_no_score_waits_for_a_marker() {
    needs!("python");
    let desk = graded_class(&[
        ("wudi_104_904_report.pdf", "%PDF"),
        ("xued_105_905_a.py", RIGHT),
        ("xued_105_906_b.py", "print(int(input()))\n"),
    ]);
    assert_eq!(table(&desk, &["id", "score", "style"])[3], "104||");
    assert!(table(&desk, &["attention"])[3].starts_with("scores 0 on the cases: no source file"));

    let served = Served::start(&desk, &["out", "--as", "ann"]);
    let expect_waiting = |ids: &str| _ = served.post("progress", &json!(null)).expect(200, ids);
    expect_waiting(r#"["101","102","103","104","105"]"#);
    for id in ["104", "105"] {
        served.save(id, json!({ "rubric": "style" }), json!({ "points": 7 })).expect(200, "");
    }
    // Somebody must still say which of the last student's files counts.
    expect_waiting(r#"["101","102","103","105"]"#);
    regrade(&desk).expect(0, &[]);
    assert!(desk.read("out/gradebook.csv").ends_with("Di Wu,104,7\n"));
}

#[test]
fn an_untouched_starter_can_earn_marks_and_its_feedback_allows_for_that() {
    needs!("python");
    let starter = "print(0)\n";
    let desk = graded_class(&[("wudi_104_904_solution.py", starter)]);
    desk.write("exercises/double/starter/solution.py", starter);
    regrade(&desk).expect(0, &[]);
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    served.save("104", json!({ "rubric": "style" }), json!({ "points": 7 })).expect(200, "");
    regrade(&desk).expect(0, &["untouched, so it scores 0 on the cases"]);
    assert!(desk.read("out/gradebook.csv").ends_with("Di Wu,104,7\n"));
    assert!(desk.read("out/feedback/wudi.txt").contains("so it scores 0 on the cases."));
}

#[test]
fn shares_are_equal_and_stay_when_the_class_changes() {
    needs!("python");
    let desk = graded_class(&[]);
    let shares = || ["1/2", "2/2"].map(|share| listed(&desk, share).join(" "));
    assert_eq!(shares(), ["101 103", "102"]);
    desk.write("class/abel_105_905_solution.py", RIGHT);
    regrade(&desk).expect(0, &[]);
    assert_eq!(shares(), ["101 103", "105 102"]);
    fs::remove_file(desk.path(ADA)).unwrap();
    grade(&desk, &["--fresh"]).expect(0, &[]);
    assert_eq!(shares(), ["103", "105 102"]);

    assert_eq!(listed(&group_class(), "1/2"), ["1", "2"]);
}

#[test]
fn a_mark_from_before_handing_in_follows_the_row_of_the_gradebook() {
    needs!("python");
    // These folders have names where the gradebook has numbers.
    let desk = classroom(&[("Ada Lee/solution.py", RIGHT)]);
    desk.exercise("double", &format!("[late]\ndue = 2026-10-01\npercent_per_day = 50\n{SPEC}"))
        .write("book.csv", "Student,ID,HW (1)\nAda Lee,101,\nDi Wu,104,\n");
    regrade(&desk).expect(0, &[]);
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    served.save("104", json!("extension"), json!({ "days": 2 })).expect(200, "");

    desk.write("class/Di Wu/solution.py", RIGHT)
        .write("out/overrides.csv", "student,days_late\nDi Wu,2\n");
    regrade(&desk).expect(0, &[]);
    assert_eq!(table(&desk, &["student", "score"]), ["Ada Lee|6", "Di Wu|6"]);
}

#[test]
fn credit_lapses_when_the_part_passes_and_a_change_through_no_score_is_listed() {
    needs!("python");
    let desk = graded_class(&[]);
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    let changes = json!([
        { "student": "102", "on": { "credit": "double" }, "value": { "points": 1, "text": "Squared." },
          "basis": { "automatic": "3" }, "replaces": [] },
        { "student": "102", "on": { "rubric": "style" }, "value": { "points": 5 }, "basis": {}, "replaces": [] },
    ]);
    served.post("save", &changes).expect(200, "");
    regrade(&desk).expect(0, &[]);
    desk.write("out/overrides.csv", "student,style\nBo Li,6\n");
    regrade(&desk).expect(0, &["Bo Li (102): from 9 to no score"]);
    regrade(&desk).expect(0, &[]);
    assert!(!desk.path("out/changes.csv").exists());

    desk.write("out/overrides.csv", "").write("class/libo_102_902_solution.py", RIGHT);
    regrade(&desk).expect(0, &["Bo Li (102): from 9 to 11"]);
    assert!(!desk.read("out/feedback/libo.txt").contains("Squared."));
}

#[test]
fn canvas_names_may_lose_their_accents_and_the_title_chooses_the_column() {
    needs!("python");
    let files = ["díazjosé_1", "mullerjurgen_2", "nguyntho_3", "ostergardlukasz_4"]
        .map(|student| format!("{student}_9_solution.py"));
    let desk = classroom(&files.each_ref().map(|name| (name.as_str(), RIGHT)));
    let rows = "\"Díaz, José\",1\n\"Müller, Jürgen\",2\n\"Nguyễn, Thảo\",3\n\"Østergård, Łukasz\",4\nAl,5\n";
    desk.write("book.csv", format!("Student,ID,Double 2 (7),Double (8)\n{rows}"));
    grade(&desk, &["--gradebook", "book.csv", "--missing-zero"])
        .expect(0, &["5 grades in", "(8)`"]);
    assert_eq!(table(&desk, &["student"])[1], "Müller, Jürgen");
}

#[test]
fn a_file_named_after_its_exercise_gets_no_warning() {
    needs!("python");
    let desk = classroom(&[("ada_1_9_Double.py", RIGHT), ("bo_2_9_twice.py", RIGHT)]);
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["attention"]), ["", "the file is named twice.py, not solution.py"]);
    assert!(!desk.read("out/feedback/ada.txt").contains("asks for"));
}

#[test]
fn credit_on_a_part_that_is_gone_is_listed() {
    needs!("python");
    let desk = graded_class(&[]);
    let mark = json!({
        "student": { "name": "libo", "id": "102" }, "on": { "credit": "old-part" },
        "value": { "points": 2 }, "at": "2026-10-05T09:00:00Z", "id": "a1",
    });
    let file = json!({ "format": 1, "exercise": "double", "marker": "ann", "marks": [mark] });
    desk.write("out/marks/ann.json", file.to_string());
    regrade(&desk).expect(0, &["no longer has, so it does not count: old-part"]);
}

#[test]
fn the_page_tells_a_marker_which_key_to_press() {
    needs!("python");
    let desk =
        graded_class(&[("wudi_LATE_104_904_solution.py", RIGHT), ("xu_105_905_`&lt;`.pdf", "")]);
    desk.exercise(
        "double",
        &format!("{RUBRIC}[late]\ndue = 2026-10-01\npercent_per_day = 10\n{SPEC}"),
    );
    regrade(&desk).expect(0, &[]);
    let report = desk.read("out/report.html");
    assert!(report.contains("give <code>days_late</code> in <code>harness mark</code>"));
    assert!(report.contains("only <code>&amp;lt;</code>.pdf"));

    let served = Served::start(&desk, &["out", "--as", "ann"]);
    for reply in [served.get(&served.path), served.post("student", &json!("104"))] {
        let text = reply.expect(200, "press <code>l</code> to give the days late").text();
        let shown = text.split("<script").next().unwrap().rsplit("</style>").next().unwrap();
        assert!(
            ["`l`", "harness mark", "overrides.csv"].iter().all(|word| !shown.contains(word)),
            "{shown}"
        );
    }
}
