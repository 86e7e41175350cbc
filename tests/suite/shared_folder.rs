//! Tests several exercises in one folder that is not a workspace.

use crate::support::{Desk, TWICE, TWICE_SOLVED, needs};

fn desk() -> Desk {
    let desk = Desk::new();
    for word in ["yes", "no"] {
        desk.exercise(word, &format!("hints = ['Say {word}']\n[[case]]\nexpect = '{word}'"));
    }
    desk.exercise("twice", &format!("{TWICE}[[case]]\nargs = [1]\nexpect = 2"));
    desk
}

fn add(desk: &Desk, file: &str, code: &str) {
    let head: String = desk.read(file).split_inclusive('\n').take(3).collect();
    desk.write(file, head + code);
}

#[test]
fn a_second_starter_neither_collides_nor_is_graded_for_the_first() {
    needs!("python");
    let desk = desk();
    assert_eq!(desk.setup("yes", "python"), "solution.py");
    add(&desk, "solution.py", "print('yes')");
    desk.run(&["test", "no"]).expect(2, &["set up for yes", "harness test no solution.py"]);
    desk.run(&["test", "no", "solution.py"]).expect(1, &["got `yes`"]);

    assert_eq!(desk.setup("no", "python"), "no/solution.py");
    add(&desk, "no/solution.py", "print('no')");
    desk.run(&["setup", "no", "--lang", "python"]).expect(2, &["no/solution.py already exists"]);
    desk.run(&["test", "twice"]).expect(2, &["set up for yes", "harness setup twice"]);
    for id in ["yes", "no"] {
        desk.run(&["test", id]).expect(0, &[]);
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);
    assert_eq!(std::fs::read_dir(desk.path("no")).unwrap().count(), 1);
}

#[test]
fn beside_one_starter_the_exercise_may_be_left_out() {
    needs!("python");
    let desk = desk();
    desk.run(&["test"]).expect(2, &["which exercise?"]);
    desk.setup("yes", "python");
    add(&desk, "solution.py", "print('yes')");
    desk.run(&["test"]).expect(0, &["yes solution.py"]);
    desk.run(&["hint"]).expect(0, &["Say yes"]);
    desk.run(&["solution"]).expect(2, &["no reference"]);

    assert_eq!(desk.setup("no", "c"), "solution.c");
    desk.run(&["test"]).expect(2, &["could be for no or yes"]);
    desk.run(&["test", "yes"]).expect(0, &["solution.py"]);
    desk.run(&["test", "solution.py"]).expect(0, &["yes solution.py"]);
}

#[test]
fn a_file_without_the_starters_comment_is_known_by_its_function() {
    needs!("python");
    let desk = desk();
    desk.write("solution.py", TWICE_SOLVED);
    desk.run(&["test"]).expect(0, &["taking this for twice"]);
    assert_eq!(desk.setup("yes", "python"), "yes/solution.py");
    desk.run(&["test", "yes"]).expect(1, &["nothing was printed"]);
    assert_eq!(desk.read("solution.py"), TWICE_SOLVED);
}

#[test]
fn a_borrowed_comment_does_not_hide_the_work() {
    needs!("python");
    let desk = desk();
    desk.setup("yes", "python");
    add(&desk, "solution.py", TWICE_SOLVED);
    desk.run(&["test", "twice"]).expect(0, &[]);

    let copied = "# Then run: harness test yes\n";
    desk.write("exercises/no/starter/solution.py", copied);
    desk.write("solution.py", format!("{copied}print('no')"));
    desk.run(&["test", "no"]).expect(0, &[]);
}

#[test]
fn a_solution_is_shown_only_on_request() {
    let desk = Desk::new();
    desk.run(&["solution", "n-queens"]).expect(2, &["harness solution n-queens --spoil"]);
    let shown = desk.run(&["solution", "n-queens", "--spoil", "--lang", "go"]);
    assert!(shown.expect(0, &["func "]).stdout.contains("\n\t"));
}
