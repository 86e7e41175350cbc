//! Tests `harness verify`, and the answers that it saves.

use serde_json::Value;

use crate::support::{Desk, LANGUAGES, Ran, TWICE, TWICE_SOLVED, needs, project};

const CASES: &str = "[[case]]\nname = 'one'\nargs = [1]\n[[case]]\nname = 'five'\nargs = [5]\n";
const ANSWERS: &str = "exercises/twice/answers.json";

fn twice(more: &str) -> Desk {
    let desk = Desk::new();
    desk.exercise("twice", &format!("{TWICE}{CASES}{more}"));
    desk.write("reference/twice/good.py", TWICE_SOLVED);
    desk
}

#[test]
fn the_queens_are_sound_and_match_the_published_counts() {
    needs!("c", "cpp", "java", "python", "go", "rust", "javascript");
    let ran = Desk::new().run(&["verify", "eight-queens", "n-queens-count"]);
    ran.expect(0, &[]);
    let count = |phrase| ran.stdout.matches(phrase).count();
    assert_eq!(count(" is sound.\n"), 2, "{}", ran.stdout);
    assert_eq!(count("OK  answers.json: current"), 2);
    assert_eq!(count("OK  starter/"), 2 * LANGUAGES.len());
    assert_eq!(count(": pass\n"), 2 * LANGUAGES.len());

    let published = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724];
    for (id, sizes) in [("n-queens-count", 10), ("n-queens", 9), ("n-queens-sorted", 8)] {
        let text = std::fs::read(project(&format!("exercises/{id}/answers.json"))).unwrap();
        let frozen: Value = serde_json::from_slice(&text).unwrap();
        let counts = frozen["answers"].as_object().unwrap().values().map(|entry| {
            let answer = &entry["answer"];
            answer.as_u64().unwrap_or_else(|| answer.as_array().unwrap().len() as u64)
        });
        assert_eq!(counts.collect::<Vec<_>>(), published[..sizes], "{id}");
    }
}

#[test]
fn frozen_answers_serve_without_a_reference() {
    needs!("python");
    let desk = twice("");
    desk.run(&["verify", "twice"]).expect(0, &["WARN answers.json: not written yet"]);
    desk.run(&["verify", "--update"]).expect(0, &["answers.json: updated"]);
    assert!(desk.read(ANSWERS).contains("{\"case\":\"five\",\"answer\":10},\n"));
    desk.run(&["verify", "twice"]).expect(0, &["answers.json: current", "twice is sound."]);

    std::fs::remove_dir_all(desk.path("reference")).unwrap();
    desk.write("solution.py", TWICE_SOLVED).run(&["test", "twice"]).expect(0, &["2 of 2"]);
    desk.run(&["verify", "twice"]).expect(1, &["put a solution in reference/twice/"]);
}

#[test]
fn a_changed_answer_or_case_is_stale() {
    needs!("python");
    let desk = twice("");
    desk.run(&["verify", "twice", "--update"]).expect(0, &[]);
    let current = desk.read(ANSWERS);
    desk.write(ANSWERS, current.replace(":10}", ":11}"));
    desk.run(&["verify", "twice"]).expect(1, &["no current answer for five", "--update"]);
    desk.run(&["verify", "twice", "--update"]).expect(0, &[]);
    assert_eq!(desk.read(ANSWERS), current);

    desk.exercise("twice", &format!("{TWICE}{}", CASES.replace("[1]", "[7]")));
    desk.run(&["verify", "twice"]).expect(1, &["no current answer for one"]);
    desk.write("solution.py", TWICE_SOLVED).run(&["test", "twice"]).expect(0, &["2 of 2"]);
}

#[test]
fn references_that_disagree_or_fail_freeze_nothing() {
    needs!("python");
    for (name, code, phrase) in [
        (
            "other.py",
            "def twice(n):\n    return n + 1\n",
            "other.py: must pass, but got wrong-answer",
        ),
        ("first.py", "def twice(n):\n    return n // 0\n", "the reference first.py failed"),
    ] {
        let desk = twice("");
        desk.write(&format!("reference/twice/{name}"), code);
        desk.run(&["verify", "twice", "--update"]).expect(1, &[phrase]);
        assert!(!desk.path(ANSWERS).exists());
    }
}

#[test]
fn a_written_answer_is_checked_against_the_references() {
    needs!("python");
    let desk = twice("[[case]]\nname = 'typo'\nargs = [3]\nexpect = 7\n");
    desk.run(&["verify", "twice"]).expect(1, &["good.py: must pass", "typo"]);
}

#[test]
fn a_wrong_solution_must_get_its_declared_verdict() {
    needs!("python");
    let desk = twice("");
    let wrong = |code: &str| {
        desk.write("reference/twice/wrong/bad.py", code).run(&["verify", "twice", "--update"])
    };
    let squares = "# advice: n is squared\ndef twice(n):\n    return n * n\n";
    wrong(TWICE_SOLVED).expect(1, &["wrong/bad.py: must build and then fail, but got pass"]);
    wrong(&format!("# verdict: time-limit\n{squares}")).expect(1, &["must get time-limit"]);
    wrong(&format!("# verdict: slow\n{squares}")).expect(2, &["`slow`", "time-limit"]);
    wrong(&format!("# verdict: wrong-answer\n{squares}")).expect(0, &["bad.py: wrong-answer"]);

    desk.write("solution.py", "def twice(n):\n    return n ** 2\n");
    desk.run(&["test", "twice"]).expect(1, &["This looks like: n is squared"]);
}

#[test]
fn a_starter_must_build_and_fail() {
    needs!("python");
    let desk = twice("");
    for (starter, verdict) in [(TWICE_SOLVED, "pass"), ("def twice(n)\n", "compile-error")] {
        desk.write("exercises/twice/starter/solution.py", starter);
        let phrase = format!("starter/solution.py: must build and then fail, but got {verdict}");
        desk.run(&["verify", "twice"]).expect(1, &[&phrase]);
    }
}

#[test]
fn a_repeated_case_and_a_constant_answer_are_warnings() {
    needs!("python");
    let desk = twice("[[case]]\nname = 'again'\nargs = [5]\n");
    let ran = desk.run(&["verify", "twice"]);
    assert!(!ran.expect(0, &["`again` repeats the input of `five`"]).stdout.contains("constant"));
    desk.write("reference/twice/good.py", "def twice(n):\n    return 4\n");
    desk.run(&["verify", "twice"]).expect(0, &["WARN cases: the constant answer `4` passes"]);
}

#[test]
fn a_reference_needs_room_under_the_limit() {
    needs!("python");
    let desk = twice("[limits]\ncpu_seconds = 0.8\nlanguage_factors = false\n");
    let slow = "import time\ndef twice(n):\n    while n > 1 and time.process_time() < 0.45:\n        pass\n    return 2 * n\n";
    desk.write("reference/twice/slow.py", slow);
    desk.run(&["verify", "twice"]).expect(1, &["FAIL time limit: slow.py", "raise cpu_seconds"]);
    desk.write("reference/twice/slow.py", slow.replace("0.45", "0.9"));
    desk.run(&["verify", "twice"]).expect(1, &["WARN time limit: slow.py runs out of it"]);
}

#[test]
fn a_language_that_is_not_installed_is_skipped_by_name() {
    needs!("python");
    let desk = twice("");
    desk.write("reference/twice/good.go", "package main\nfunc twice(n int) int { return 2 * n }\n");
    let verify = || Ran::of(desk.command(&["verify", "twice"]).env("GO", "no-such-go"));
    verify().expect(0, &["SKIP good.go: Go is not installed"]);
    std::fs::remove_file(desk.path("reference/twice/good.py")).unwrap();
    verify().expect(2, &["no reference is in a language that is installed"]);
}

#[test]
fn any_answer_that_the_checker_accepts_is_current() {
    needs!("python");
    let desk = twice("[checker]\ntolerance = 0.01\n");
    let spec = desk.read("exercises/twice/exercise.toml");
    desk.write("exercises/twice/exercise.toml", spec.replace("s = \"int\"", "s = \"double\""));
    desk.run(&["verify", "twice", "--update"]).expect(0, &[]);
    desk.write("reference/twice/good.py", "def twice(n):\n    return 2.001 * n\n");
    desk.run(&["verify", "twice"]).expect(0, &["answers.json: current"]);
}

#[test]
fn a_generator_must_follow_its_seed() {
    needs!("python");
    let desk = twice(
        "[generator]\nprogram = 'make.py'\n[[case]]\nname = 'made'\ngenerate = []\ncount = 2\n",
    );
    desk.write("exercises/twice/make.py", "import random\nprint([random.randrange(10**9)])\n");
    desk.run(&["verify", "twice"]).expect(1, &["a new input each time"]);
}

#[test]
fn one_broken_exercise_does_not_stop_the_others() {
    needs!("python");
    let desk = twice("");
    desk.exercise("broken", "tittle = 1\n");
    desk.run(&["verify", "broken", "twice"]).expect(2, &["`tittle`", "twice is sound"]);
    desk.run(&["verify", "n-queens", "--update"]).expect(2, &["built in"]);
}
