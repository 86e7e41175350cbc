//! `test --growth`. These tests check which inputs are run and what is drawn, and never a time.
//! The reading of times has unit tests of its own.

use crate::homework::total;
use crate::support::{Desk, Ran, needs};

const LARGEST: &str = r#"languages = ["python"]
complexity = "O(1)"
[function]
name = "largest"
params = [{ name = "values", type = "list<int>", min_len = 1 }]
returns = "int"
[limits]
cpu_seconds = 0.3
[[case]]
name = "rising"
template = '[{{ range(16) | list }}]'
[[case]]
name = "secret"
template = '[{{ range(777) | list }}]'
hidden = true
"#;
/// It crashes unless its input is the start of a case.
const SOLVED: &str = "def largest(values):\n    assert values == list(range(len(values)))\n";

fn growth(body: &str, reference_body: &str) -> Ran {
    let desk = Desk::new();
    let code = |body: &str| format!("{SOLVED}    {body}\n    return values[-1]\n");
    desk.exercise("largest", LARGEST).write("solution.py", code(body));
    desk.write("reference/largest/solution.py", code(reference_body));
    desk.run(&["test", "largest", "--growth"])
}

/// Returns the size of each row of the chart, and how many times the row shows.
fn rows(ran: &Ran) -> Vec<(usize, usize)> {
    let row = |line: &str| {
        Some((line.split_whitespace().next()?.parse().ok()?, line.matches(" ms").count()))
    };
    ran.stdout.lines().filter(|line| line.starts_with("  ")).filter_map(row).collect()
}

#[test]
fn both_solutions_are_timed_on_a_visible_case_cut_to_doubling_sizes() {
    needs!("python");
    let ran = growth("pass", "pass");
    ran.expect(0, &["`rising`", "length of values yours reference (Python)", "aims for O(1)"]);
    assert_eq!(rows(&ran), [(1, 2), (2, 2), (4, 2), (8, 2), (16, 2)]);
}

#[test]
fn a_size_that_cannot_be_timed_is_shown_as_such() {
    needs!("python");
    let ran = growth("while len(values) >= 8: pass", "assert len(values) != 2");
    ran.expect(1, &["8 over the limit", "At 8 it ran out of time."]);
    assert_eq!(rows(&ran), [(1, 2), (4, 2), (8, 1), (16, 1)]);
    growth("assert len(values) != 4", "pass").expect(0, &["4 failed"]);
}

#[test]
fn wrong_code_and_too_few_sizes_get_no_chart() {
    needs!("python");
    growth("return 0", "pass").expect(1, &["Growth was not measured"]);
    let desk = total();
    desk.run(&["test", "total.py", "--growth"]).expect(0, &["not measured", "four cases"]);
    desk.run(&["test", "total.py", "--growth", "--format", "json"]).expect(2, &["--format"]);

    for count in [20, 40, 80] {
        desk.write(&format!("{count}.in"), format!("{count}\n{}\n", "1 ".repeat(count)));
        desk.write(&format!("{count}.out"), count.to_string());
    }
    let ran = desk.run(&["test", "total.py", "--growth"]);
    assert_eq!(rows(ran.expect(0, &["bytes of input"])), [(8, 1), (44, 1), (84, 1), (164, 1)]);
}
