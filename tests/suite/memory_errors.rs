//! Tests `check_memory`, and where a report shows what memory checks find.

use crate::support::{Desk, assert_verdict, needs};

const LAST: &str = r#"
[function]
name = "last"
params = [{ name = "values", type = "list<int>" }]
returns = "int"
[[case]]
name = "several"
args = [[1, 2, 3]]
expect = 3
[[case]]
name = "one"
args = [[4]]
expect = 4
"#;

/// It answers rightly, but reads past the end of a list of one value.
const PEEKS: &str = "int last(int *values, int size) {
    volatile int second = values[1];
    return values[size - 1];
}
";

#[test]
fn an_error_fails_its_case_after_the_results_are_shown() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("task", &format!("check_memory = true\n{LAST}")).write("solution.c", PEEKS);
    let ran = desk.run(&["test", "task"]);
    ran.expect(1, &["last([4])", "volatile int second"]);
    let places = ["PASS  one", "FAIL  one", "solution.c:2", "1 of 2 passed"]
        .map(|phrase| ran.stdout.find(phrase).unwrap_or_else(|| panic!("{ran:#?}")));
    assert!(places.is_sorted(), "{ran:#?}");
    assert_verdict(&desk.test(&["task"]), "runtime-error", &["solution.c:2"]);

    desk.write("solution.c", "int last(int *values, int size) { return values[size - 1]; }");
    let ran = desk.run(&["test", "task"]);
    assert!(!ran.expect(0, &["2 of 2 passed"]).stdout.contains("emory"), "{ran:#?}");
}

#[test]
fn only_an_exercise_that_asks_for_it_is_checked() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("task", LAST).write("solution.c", PEEKS);
    assert_verdict(&desk.test(&["task"]), "pass", &[]);
}

#[test]
fn a_hidden_case_fails_and_shows_nothing() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("task", &format!("check_memory = true\n{LAST}hidden = true"));
    let ran = desk.write("solution.c", PEEKS).run(&["test", "task"]);
    ran.expect(1, &["1 of 2 passed"]);
    assert!(!ran.stdout.contains("[4]") && !ran.stdout.contains("solution.c:2"), "{ran:#?}");
}

#[test]
fn a_program_passes_with_a_note() {
    needs!("c");
    let code = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\
        char *volatile text = malloc(2);\nvolatile char past = text[2];\nputs(\"ok\");\n}\n";
    let desk = Desk::new();
    desk.exercise("task", "check_memory = true\n[[case]]\nexpect = 'ok'").write("solution.c", code);
    desk.run(&["test", "task"]).expect(0, &["Note: Memory checks found: solution.c:5"]);
}

#[test]
fn the_finding_about_a_wrong_answer_stands_in_that_failure() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("task", LAST)
        .write("solution.c", PEEKS.replace("[1]", "[size]").replace("- 1]", "- 1] + 1"));
    let ran = desk.run(&["test", "task"]);
    let places = ["FAIL  several", "with memory checks found", "FAIL  one"]
        .map(|phrase| ran.stdout.find(phrase).unwrap_or_else(|| panic!("{ran:#?}")));
    assert!(places.is_sorted(), "{ran:#?}");
}
