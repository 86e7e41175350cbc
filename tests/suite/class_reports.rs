//! Tests that what `grade` writes is safe to open and to hand back, and that its page works.

mod page;

use std::fs;

use serde_json::{Value, json};

use crate::classroom::{HALF, RIGHT, classroom, grade, table};
use crate::support::{needs, project};

#[test]
fn results_hold_the_object_of_test_and_feedback_nothing_hidden() {
    needs!("c");
    let echo = HALF.replace("printf(", "fprintf(stderr, \"read %d\", n); printf(");
    let desk = classroom(&[("ada_LATE_101_901_solution.c", &echo)]);
    grade(&desk, &[]).expect(0, &[]);
    assert!(desk.read("out/grades.csv").starts_with("\u{feff}student,id,score,max_score,verdict,"));

    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let result = &results["submissions"][0];
    assert_eq!(
        [&results["schema"], &result["student"], &result["id"], &result["late"]],
        [&json!(1), &json!("ada"), &json!("101"), &json!(true)]
    );
    let alone = desk.test(&["double", "out/submissions/ada"]);
    for (field, value) in alone.as_object().unwrap().iter().filter(|(field, _)| *field != "cases") {
        assert_eq!(&result[field], value, "{field}");
    }

    let feedback = desk.read("out/feedback/ada.txt");
    assert!(feedback.contains("Score: 3 of 6") && feedback.contains("hidden"), "{feedback}");
    assert!(!feedback.contains("4321") && !feedback.contains("8642"), "{feedback}");
    assert!(desk.read("out/report.html").contains("8642"));
}

#[test]
fn students_text_stays_text() {
    needs!("c");
    let noisy = "#include <stdio.h>\nint main(void) { puts(\"<script>\\033[2J\"); } // </pre><script>\x07\n";
    let desk = classroom(&[
        ("=1+1/solution.c", RIGHT),
        ("<script>\x1b[31m/<script>.c", noisy),
        ("a;@b/solution.c", RIGHT),
    ]);
    let ran = grade(&desk, &[]);
    assert_eq!(table(&desk, &["student"]), ["'=1+1", "<script>\\x1b[31m", "a;'@b"]);
    let page = desk.read("out/report.html");
    assert_eq!(page.matches("<script").count(), 1);
    for text in [
        ran.stdout,
        page,
        desk.read("out/feedback/_script__[31m.txt"),
        desk.read("out/results.json"),
    ] {
        assert!(!text.contains(['\x1b', '\x07']), "{text}");
    }
}

#[test]
fn a_known_mistake_is_named_and_its_board_drawn() {
    needs!("python");
    let source =
        fs::read_to_string(project("reference/eight-queens/wrong/rising-diagonal-unchecked.py"))
            .unwrap();
    let advice = source.lines().find_map(|line| line.strip_prefix("# advice: ")).unwrap();
    let desk = classroom(&[("ada/queens.py", &source), ("bo/queens.py", &source)]);
    desk.run(&["grade", "eight-queens", "class", "--out", "out"])
        .expect(0, &[&format!("2 students: {advice}")]);
    let page = desk.read("out/report.html");
    // The page has one board for the common failure, and one for each of the two students.
    assert_eq!(page.matches("<use href=\"#queen\"").count(), 3 * 8);
    assert!(!page.contains("+--+"));
}
