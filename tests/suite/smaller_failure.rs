//! Tests the smaller input that `test` shows after a wrong answer.

use crate::support::{Desk, Ran, needs};

const TITLE: &str = "The smallest input that was found to fail";
const LARGEST: &str = "def f(x): return max(x)";
const LAST: &str = "def f(x): return x[-1]";

fn spec(rest: &str) -> String {
    let param = "{ name = 'x', type = 'list<int>', min = 0, max = 99, min_len = 1, max_len = 9 }";
    format!("[function]\nname = 'f'\nparams = [{param}]\nreturns = 'int'\n{rest}")
}

/// The search has all the time that it needs, so its result is the same on every machine.
fn tested(spec: &str, reference: &str, solution: &str) -> Ran {
    let desk = Desk::new();
    desk.exercise("it", spec).write("reference/it/solution.py", reference);
    desk.write("solution.py", solution);
    Ran::of(desk.command(&["test", "it"]).env("HARNESS_SHRINK_SECONDS", "600"))
}

#[test]
fn a_wrong_answer_is_shrunk_and_can_be_repeated() {
    needs!("python");
    let spec = spec("[[case]]\nargs = [[0, 31, 80, 31, 7]]\nexpect = 80\n");
    tested(&spec, LARGEST, LAST)
        .expect(1, &[TITLE, "f([1, 0]) expected 1 got 0", "harness test it --input '[1, 0]'"]);
}

#[test]
fn a_shrunk_input_keeps_what_all_the_cases_have_in_common() {
    needs!("python");
    let sorted_without_repeats = spec("[[case]]\nargs = [[10, 20, 30, 40, 50]]\nexpect = 50\n");
    tested(&sorted_without_repeats, LARGEST, "def f(x): return x[0]").expect(1, &["f([1, 2])"]);
}

#[test]
fn an_exercise_with_a_generator_gets_only_its_inputs() {
    needs!("python");
    let rest = "[generator]\ntemplate = '[[{{ number(50, 59) }}, 7]]'\n\
        [[case]]\nargs = [[0, 31, 80, 31, 7]]\nexpect = 80\n";
    tested(&spec(rest), LARGEST, LAST).expect(1, &["f([50, 7])"]);
}

#[test]
fn a_hidden_input_is_never_shown() {
    needs!("python");
    let spec = "[function]\nname = 'f'\nparams = [{ name = 'n', type = 'int', min = 70, max = 79 }]\n\
        returns = 'int'\n[[case]]\nargs = [70]\nexpect = 0\n\
        [[case]]\nargs = [77]\nexpect = 0\nhidden = true\n";
    let only_hidden = tested(spec, "def f(n): return 0", "def f(n): return int(n == 77)");
    assert!(
        !only_hidden.expect(1, &["harness stress it"]).stdout.contains(TITLE),
        "{only_hidden:?}"
    );
    tested(spec, "def f(n): return 0", "def f(n): return int(n >= 77)").expect(1, &["f(78)"]);
}

#[test]
fn nothing_is_shown_if_the_failure_is_as_small_as_any() {
    needs!("python");
    let ran = tested(&spec("[[case]]\nargs = [[5]]\nexpect = 5\n"), LARGEST, "def f(x): return 0");
    assert!(!ran.expect(1, &[]).stdout.contains(TITLE), "{ran:?}");
}
