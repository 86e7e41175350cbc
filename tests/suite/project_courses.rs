//! Tests a project from its author's `verify` to its students' `test`, and as a part of an
//! assignment.

use crate::support::{Desk, TWICE, TWICE_SOLVED, assert_verdict, needs};

const DOUBLE: &str = "read n; echo $((2 * n))";
const TESTS: &str =
    r#"[ "$(echo 1 | sh src/main.sh)" = 2 ] || printf 'not '; echo 'ok 1 - doubles one'"#;
const SECRET_TESTS: &str =
    r#"[ "$(echo 73 | sh src/main.sh)" = 146 ] || printf 'not '; echo 'ok 1 - a large number'"#;

fn course() -> Desk {
    let desk = Desk::new();
    let spec = r#"hand_in = ["src/*.sh"]
        support = ["tests"]
        hidden_support = ["tests/more.sh"]
        [project]
        tools = ["cat"]
        build = "sh -n src/main.sh"
        run = ["sh", "src/main.sh"]
        [program]
        params = [{ name = "n", type = "int", min = 0, max = 9 }]
        [[case]]
        stdin = "2"
        [[case]]
        stdin = "3"
        run = "cat | sh src/main.sh"
        seconds = 30
        [[tests]]
        command = "./tests/run.sh"
        report = "tap"
        [[tests]]
        command = "./tests/more.sh"
        report = "tap"
        hidden = true"#;
    desk.exercise("p", spec).write("exercises/p/starter/src/main.sh", "echo 0\n");
    desk.write("exercises/p/tests/run.sh", TESTS).write("exercises/p/tests/more.sh", SECRET_TESTS);
    desk.write("reference/p/src/main.sh", DOUBLE);
    desk
}

#[test]
fn verify_judges_the_reference_the_mistakes_and_the_starter() {
    let desk = course();
    desk.write("reference/p/wrong/square.sh", "# verdict: wrong-answer\nread n; echo $((n * n))");
    desk.write("reference/p/wrong/unparsable/src/main.sh", "# verdict: compile-error\nif");
    let found = [
        "reference: pass",
        "wrong/square.sh: wrong-answer",
        "wrong/unparsable: compile-error",
        "starter: wrong-answer",
        "./tests/run.sh: 1 test",
        "p is sound.",
    ];
    desk.run(&["verify", "p", "--update"]).expect(0, &found);
    desk.run(&["verify", "p"]).expect(0, &["answers.json: current"]);
    desk.run(&["verify", "p", "--mutate"]).expect(2, &["cannot be mutated"]);

    desk.write("exercises/p/tests/run.sh", format!("{TESTS}; echo ok 2 - another"));
    desk.run(&["verify", "p"]).expect(1, &["no current list of the tests"]);
    desk.write("reference/p/wrong/same.sh", DOUBLE);
    desk.run(&["verify", "p"]).expect(1, &["wrong/same.sh: must build and then fail"]);
}

#[test]
fn verify_says_what_it_cannot_check_without_a_reference() {
    let desk = Desk::new();
    desk.shell_project("", "[[tests]]\ncommand = 'sh main.sh'");
    desk.write("exercises/p/starter/main.sh", "false");
    desk.run(&["verify", "p"])
        .expect(0, &["nothing shows that the cases can be passed", "starter: wrong"]);
}

#[test]
fn a_student_works_from_the_handout() {
    let desk = course();
    desk.run(&["pack", "p", "--out", "handout"]).expect(0, &["3 cases, leaving out 1 hidden"]);
    assert!(!desk.path("handout/exercises/p/tests/more.sh").exists());
    assert!(!desk.read("handout/exercises/p/answers.json").contains("large"));
    // Git may give a handout other line ends. The list of tests must still be found.
    desk.write("handout/exercises/p/tests/run.sh", format!("{TESTS}\r"));

    let student = |args: &[&str]| desk.run_in("handout", args);
    student(&["show", "p"])
        .expect(0, &["src/*.sh", "sh -n src/main.sh", "cat | sh src/main.sh", "3 cases"]);
    student(&["test", "p"]).expect(2, &["matches src/*.sh", "harness setup p"]);
    student(&["setup", "p"]).expect(0, &["src/main.sh, tests/run.sh", "harness test p"]);
    student(&["test", "p"]).expect(1, &["0 of 3 passed"]);
    desk.write("handout/src/main.sh", DOUBLE);
    student(&["test", "p"]).expect(0, &["3 of 3 passed"]);
    student(&["run", "p", "--input", "9"]).expect(0, &["18"]);
    student(&["test", "p", "--input", "5", "--expect", "10", "--save", "mine"]).expect(0, &[]);
    student(&["test", "p"]).expect(0, &["mine"]);
    student(&["debug", "p"]).expect(2, &["is a project"]);
    student(&["setup", "p", "--fresh"]).expect(0, &["main.sh.old-1"]);
    assert_eq!(desk.read("handout/src/main.sh.old-1"), DOUBLE);
}

#[test]
fn pack_refuses_to_give_away_a_hidden_test_or_the_reference() {
    let desk = course();
    let spec = desk.read("exercises/p/exercise.toml");
    desk.write("exercises/p/exercise.toml", spec.replace("hidden_support", "#"));
    let pack = || desk.run(&["pack", "p", "--out", "handout"]);
    pack().expect(2, &["tests/more.sh, which seems to hold the hidden test"]);
    desk.write("exercises/p/exercise.toml", spec).write("exercises/p/starter/src/main.sh", DOUBLE);
    pack().expect(2, &["starter/src/main.sh, which is the reference"]);
}

#[test]
fn stress_and_solution_use_the_reference() {
    let desk = course();
    desk.write("work/src/main.sh", "read n; [ $n = 7 ] && n=0; echo $((2 * n))");
    desk.run(&["stress", "p", "work"]).expect(1, &["--input 7"]);
    desk.run(&["solution", "p", "--spoil"]).expect(0, &[DOUBLE]);
}

#[test]
fn a_project_may_be_one_part_of_an_assignment() {
    needs!("python");
    let desk = course();
    desk.exercise("twice", &format!("{TWICE}[[case]]\nargs = [2]\nexpect = 4"));
    let parts = "[[part]]\nexercise = 'p'\npoints = 8\n[[part]]\nexercise = 'twice'\npoints = 2";
    desk.write("exercises/both/exercise.toml", format!("format = 1\ntitle = 'Both'\n{parts}"));
    desk.run(&["show", "both"]).expect(0, &["p/src/*.sh"]);
    desk.run(&["setup", "both", "--dir", "class/ada"]).expect(0, &["class/ada/p/src/main.sh"]);
    desk.write("class/ada/p/src/main.sh", DOUBLE)
        .write("class/ada/twice/solution.py", TWICE_SOLVED);
    desk.write("class/ada/p/helper.py", "def twice(n): pass");
    assert_verdict(&desk.test(&["both", "class/ada"]), "pass", &[]);
    desk.run_in("class/ada", &["test", "both"]).expect(0, &[]);
    desk.write("class/bo/src/main.sh", DOUBLE).write("class/cy/solution.py", TWICE_SOLVED);
    desk.run(&["grade", "both", "class", "--out", "out"]).expect(0, &[]);
    let results: serde_json::Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let submissions = results["submissions"].as_array().unwrap();
    let scores: Vec<_> = submissions.iter().map(|result| result["score"].as_f64()).collect();
    assert_eq!(scores, [Some(10.0), Some(8.0), Some(2.0)], "{results:#}");
}
