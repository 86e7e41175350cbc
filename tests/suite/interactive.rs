//! Tests programs that talk with an interactor. It uses tests/programs/guess, as an exercise and as a
//! package.

use serde_json::Value;

use crate::support::{Desk, assert_verdict, extension, for_each_language, needs, project};

fn sample(name: &str) -> String {
    std::fs::read_to_string(project("tests/programs/guess").join(name)).unwrap()
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("exercises/guess/exercise.toml", sample("exercise.toml"));
    desk.write("exercises/guess/judge.py", sample("judge.py"));
    desk
}

fn judged(desk: &Desk, name: &str, code: &str) -> Value {
    desk.write(name, code).test(&["guess", name, "--jobs", "3"])
}

for_each_language!(a_right_program_passes);
fn a_right_program_passes(language: &str) {
    needs!("python");
    let name = format!("guess.{}", extension(language));
    assert_verdict(&judged(&desk(), &name, &sample(&format!("reference/{name}"))), "pass", &[]);
}

#[test]
fn the_first_fault_decides() {
    needs!("python");
    let (desk, right) = (desk(), sample("reference/guess.py"));
    let rows = [
        ("print('what?', flush=True)\nwhile True: pass", "wrong-answer", "must be a number"),
        ("print('what?', flush=True)\n1 / 0", "wrong-answer", "must be a number"),
        ("print(50)", "wrong-answer", "it stopped guessing"),
        ("print(50, flush=True)\n1 / 0", "runtime-error", "ZeroDivisionError"),
        (&format!("{right}1 / 0"), "runtime-error", "ZeroDivisionError"),
        (&format!("{right}while True: pass"), "time-limit", "CPU time"),
        ("input(); input()", "time-limit", "waited for each other"),
        ("input(); print(50, end=''); input()", "time-limit", "no newline"),
    ];
    for (code, verdict, phrase) in rows {
        let result = desk.write("guess.py", code).test(&["guess", "--case", "low"]);
        assert_verdict(&result, verdict, &[phrase]);
    }
}

#[test]
fn a_known_mistake_is_recognised_whatever_follows_a_long_conversation() {
    needs!("python");
    let desk = desk();
    let interactor = "import sys
for turn in range(30):
    print(turn, flush=True)
    if sys.stdin.readline().strip() != str(turn): sys.exit(43)
print(open(sys.argv[1]).read().strip(), flush=True)
sys.exit(42 if sys.stdin.readline() == 'bye\\n' else 43)";
    let echo = "for turn in range(30): print(input(), flush=True)\ninput()\n";
    let mistake = format!("# verdict: wrong-answer\n# advice: say goodbye\n{echo}");
    desk.write("exercises/guess/judge.py", interactor)
        .write("reference/guess/guess.py", format!("{echo}print('bye')"))
        .write("reference/guess/wrong/silent.py", mistake);
    desk.run(&["verify", "guess", "--update"]).expect(0, &[]);
    for ending in ["", "print('later')"] {
        desk.write("guess.py", format!("{echo}{ending}"));
        desk.run(&["test", "guess", "guess.py"]).expect(1, &["say goodbye"]);
    }
}

#[test]
fn an_unflushed_answer_is_called_that() {
    needs!("python", "c");
    let code = sample("reference/guess.c").replace("fflush(stdout);", "");
    let desk = desk();
    desk.write("guess.c", code)
        .run(&["test", "guess", "--case", "low"])
        .expect(1, &["`50` was never flushed", "fflush(stdout)", "100⏎"]);
}

#[test]
fn a_failure_shows_the_exchange_unless_it_is_hidden() {
    needs!("python");
    let desk = desk();
    let result = judged(
        &desk,
        "guess.py",
        "input()\nfor n in range(1, 9):\n    print(n)\n    if input() == 'correct': break",
    );
    let [low, high, secret] = result["cases"].as_array().unwrap().as_slice() else { panic!() };
    assert_eq!([&low["verdict"], &secret["verdict"]], ["pass", "wrong-answer"]);
    assert!(
        high["details"].as_str().unwrap().contains("| 100⏎\n| 1\n| higher⏎\n| 2\n"),
        "{high:#}"
    );
    assert!(high["message"].as_str().unwrap().contains("find 99"), "{high:#}");
    assert!(!secret.to_string().contains("higher") && !secret.to_string().contains("find"));
}

#[test]
fn the_interactors_fault_is_not_the_students() {
    needs!("python");
    let desk = desk();
    for interactor in ["print(100, flush=True)\ninput()\n1 / 0", "pass"] {
        desk.write("exercises/guess/judge.py", interactor);
        assert_verdict(&judged(&desk, "guess.py", &sample("reference/guess.py")), "error", &["42"]);
    }
}

#[test]
fn a_flood_that_wears_the_interactor_out_is_the_students() {
    needs!("python");
    let desk = desk();
    // This interactor never reads all its input. It fails by the limit on files, which is the quickest
    // to reach.
    let interactor =
        "import time\ntime.sleep(6)\nfor name in 'ab': open(name, 'w').truncate(40 << 20)";
    desk.write("exercises/guess/judge.py", interactor)
        .write("guess.py", "for _ in range(640): print('1' * 65535)");
    assert_verdict(&desk.test(&["guess", "--case", "low"]), "output-limit", &[]);
}

#[test]
fn it_is_verified_shown_packed_and_graded() {
    needs!("python");
    let (desk, right) = (desk(), sample("reference/guess.py"));
    let wrong = right.replace("guess + 1", "guess");
    let wrong = wrong.replace("// 2", "// 2 if high > 60 else low");
    let labels = "# verdict: wrong-answer\n# advice: halve the range every time\n";
    desk.write("reference/guess/guess.py", &right);
    desk.write("reference/guess/wrong/creeps.py", format!("{labels}{wrong}"));
    desk.run(&["verify", "guess", "--update"]).expect(0, &["answers.json: updated"]);
    desk.write("guess.py", &wrong).run(&["test", "guess"]).expect(1, &["halve the range"]);
    desk.run(&["show", "guess"]).expect(0, &["flush", "The interactor is given"]);
    desk.write("guess.py", &right);
    assert_verdict(&desk.test(&["guess", "--input", "41"]), "pass", &[]);
    desk.run(&["check", "guess", "guess.py", "--case", "low"]).expect(2, &["has to be run"]);
    desk.run(&["pack", "guess", "--out", "handout"]).expect(0, &[]);
    let packed = desk.test(&["handout/exercises/guess", "guess.py"]);
    assert_verdict(&packed, "pass", &[]);
    assert_eq!(packed["cases"].as_array().unwrap().len(), 2);
    desk.write("class/ann/guess.py", &right).write("class/bob/guess.py", "input(); input()");
    desk.run(&["grade", "guess", "class", "--out", "marks"]).expect(0, &[]);
    let grades = desk.read("marks/grades.csv");
    assert!(grades.contains(",pass") && grades.contains(",time-limit"), "{grades}");
}

#[test]
fn what_a_interactor_cannot_see_is_a_spec_error() {
    let head = "[checker]\nkind = \"interactive\"\nprogram = \"judge.py\"\n";
    let rows = [
        ("[[case]]\nexit = 1", "`exit`"),
        ("[[case]]\ndialogue = [{ type = \"1\" }]", "`dialogue`"),
        ("[program]\nprompts = \"ignore\"\n[[case]]", "`prompts`"),
        ("[function]\nname = \"f\"\nparams = []\nreturns = \"int\"\n[[case]]", "not a function"),
    ];
    for (rest, phrase) in rows {
        let desk = desk();
        desk.exercise("guess", &format!("{head}{rest}"));
        desk.run(&["show", "guess"]).expect(2, &["exercise.toml", phrase]);
    }
}

#[test]
fn a_package_is_taken_as_it_stands() {
    needs!("python");
    let versions = [
        ("validation: custom interactive", "output_validators"),
        ("problem_format_version: 2025-09\ntype: interactive", "output_validator"),
    ];
    for (metadata, validators) in versions {
        let desk = Desk::new();
        desk.write("guess/problem.yaml", metadata);
        desk.write("guess/data/secret/1.in", "77\n");
        desk.write("guess/data/sample/1.interaction", "<100\n>50\n<correct\n");
        desk.run(&["show", "guess"]).expect(2, &["holds no program"]);
        desk.write(&format!("guess/{validators}/judge.py"), sample("judge.py"));
        desk.write("guess/submissions/accepted/right.py", sample("reference/guess.py"));
        desk.write("guess/submissions/wrong_answer/once.py", "print(50)");
        desk.write("guess/submissions/time_limit_exceeded/mute.py", "input(); input()");
        desk.run(&["verify", "guess"]).expect(0, &["right.py: pass", "mute.py: time-limit"]);
        desk.run(&["show", "guess"]).expect(0, &["100⏎ 50 correct⏎"]);
    }
}
