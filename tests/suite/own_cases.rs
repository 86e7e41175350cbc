//! The cases that a student saves with `--save`.

use crate::homework::{TOTAL, total};
use crate::support::{Desk, TWICE, TWICE_SOLVED, assert_verdict, needs};

const FILE: &str = "twice.cases.toml";
/// It is wrong only for 7, which no case of the exercise tries.
const WRONG_AT_SEVEN: &str = "def twice(n):\n    return 0 if n == 7 else 2 * n\n";

fn twice() -> Desk {
    let desk = Desk::new();
    let bounded = TWICE.replace("min = 0", "min = 0, max = 9");
    let rule = "[[rule]]\nname = 'no eval'\nforbid = ['eval']\n";
    desk.exercise(
        "twice",
        &format!("{bounded}[[case]]\nname = 'one'\nargs = [1]\nexpect = 2\n{rule}"),
    );
    desk.write("reference/twice/solution.py", TWICE_SOLVED).write("solution.py", WRONG_AT_SEVEN);
    desk
}

#[test]
fn a_saved_case_runs_from_then_on_for_no_points() {
    needs!("python");
    let desk = twice();
    let save = ["test", "twice", "--input", "7", "--save", "lucky 7"];
    desk.run(&save).expect(1, &["Saved the case `lucky 7` in twice.cases.toml"]);
    let stored = desk.read(FILE);
    assert!(stored.contains("format = 1\n") && stored.contains("twice(7) -> 14"), "{stored}");

    let result = desk.test(&["twice"]);
    assert_verdict(&result, "wrong-answer", &["lucky 7"]);
    assert_eq!([&result["score"], &result["max_score"]], [2, 2]);
    desk.run(&["test", "twice"]).expect(1, &["`lucky 7` is your own case, from twice.cases.toml"]);
    desk.run(&["run", "twice", "--case", "lucky 7"]).expect(0, &["twice(7)"]);
    desk.write("solution.py", TWICE_SOLVED);
    desk.run(&["test", "twice"]).expect(0, &["PASS lucky 7", "3 of 3 passed"]);

    desk.run(&save).expect(0, &[]);
    for (name, phrase) in [("lucky 7", "another case"), ("one", "already has"), (" ", "one line")] {
        desk.run(&["test", "twice", "--input", "8", "--save", name]).expect(2, &[phrase]);
    }
    desk.run(&["test", "twice", "--input", "10", "--save", "big"]).expect(2, &["not valid"]);
    desk.run(&["test", "twice", "--save", "x"]).expect(2, &["--input"]);
    assert_eq!(desk.read(FILE), stored);
}

#[test]
fn a_saved_case_reaches_no_grade() {
    needs!("python");
    let desk = twice();
    desk.run(&["test", "twice", "--input", "7", "--save", "seven"]).expect(1, &[]);
    for (student, cases) in [("ada", desk.read(FILE)), ("bo", "damaged".to_owned())] {
        desk.write(&format!("class/{student}/solution.py"), WRONG_AT_SEVEN);
        desk.write(&format!("class/{student}/{FILE}"), cases);
        for format in ["gradescope", "junit"] {
            let autograder = ["test", "twice", &format!("class/{student}"), "--format", format];
            assert!(!desk.run(&autograder).expect(0, &[]).stdout.contains("seven"));
        }
    }
    desk.run(&["grade", "twice", "class", "--out", "results"]).expect(0, &[]);
    let grades = desk.read("results/grades.csv");
    assert_eq!(grades.matches(",pass").count(), 2, "{grades}");
    assert!(!desk.read("results/results.json").contains("seven"));
}

#[test]
fn a_failure_that_stress_finds_can_be_saved() {
    needs!("python");
    let desk = twice();
    desk.run(&["stress", "twice"]).expect(1, &["--input 7", "add --save NAME"]);
    desk.run(&["stress", "twice", "--save", "found"])
        .expect(1, &["harness test twice --case found"]);
    desk.run(&["test", "twice", "--case", "found"]).expect(1, &["twice(7)"]);
}

#[test]
fn without_a_reference_the_student_gives_the_answer() {
    needs!("python");
    let desk = Desk::new();
    desk.write("total.py", TOTAL).write("reference/of_other_work.py", "print(0)");
    let own =
        |more: &[&str]| desk.run(&[&["test", "total.py", "--input", "2\n-1 -2"], more].concat());
    own(&["--save", "minus"]).expect(2, &["--expect TEXT"]);
    own(&["--expect", "4"]).expect(1, &["expected `4`, got `-3`"]);
    assert!(!desk.path("total.cases.toml").exists());
    own(&["--expect", "-3", "--save", "minus"]).expect(0, &[]);
    desk.run(&["test", "total.py"]).expect(0, &["PASS minus", "1 of 1 passed."]);

    let desk = total();
    desk.write("total.py", "import sys\nprint(*sys.argv[1:] or [6])\n");
    let words = ["--argv", "'a \"b\"' c", "--expect", "a \"b\" c", "--save", "\"words\""];
    desk.run(&[&["test", "total.py"], &words[..]].concat()).expect(0, &[]);
    desk.run(&["test", "total.py"]).expect(0, &["2 of 2 passed: 1 of 1 points"]);
}

#[test]
fn an_answer_that_the_reference_contradicts_is_not_saved() {
    needs!("python");
    let desk = twice();
    let save =
        |expect| desk.run(&["test", "twice", "--input", "4", "--expect", expect, "--save", "x"]);
    save("9").expect(2, &["disagrees with the reference, which gives `8`"]);
    save("eight").expect(2, &["--expect is not valid"]);
    assert!(!desk.path(FILE).exists());
    save("8").expect(0, &[]);
}

#[test]
fn calls_on_an_object_are_saved_with_or_without_a_reference() {
    needs!("python");
    let desk = Desk::new();
    let class = "[class]\nname = 'Box'\n[[class.method]]\nname = 'put'\n\
        params = [{ name = 'word', type = 'string' }]\n[[class.method]]\nname = 'take'\n\
        returns = 'string'\n[[case]]\ncalls = 'Box(); take() raises'\n";
    let code = "class Box:\n    def __init__(self): self.all = []\n    \
        def put(self, word): self.all.append(word)\n    def take(self):\n        \
        if not self.all: raise ValueError('empty')\n        return self.all.pop()\n";
    desk.exercise("box", class).write("solution.py", code);
    let save = |calls, name| desk.run(&["test", "box", "--input", calls, "--save", name]);
    save(r#"Box(); put("a"); take()"#, "open").expect(2, &["after each call"]);
    save(r##"Box(); put("#;'\n"); take() -> "#;'\n""##, "stated").expect(0, &[]);
    desk.write("reference/box/solution.py", code);
    save(r#"Box(); put("a"); take(); take()"#, "answered").expect(0, &[]);
    assert!(desk.read("box.cases.toml").contains("take() -> \"a\"\ntake() raises\n"));
    desk.run(&["test", "box"]).expect(0, &["3 of 3 passed"]);
}

#[test]
fn a_damaged_file_is_reported_and_kept() {
    needs!("python");
    let desk = twice();
    let save = |name| desk.run(&["test", "twice", "--input", "3", "--save", name]);
    save("three").expect(0, &[]);
    let sound = desk.read(FILE);
    let table = &sound[sound.find("[[case]]").unwrap()..];
    for (text, phrase) in [
        (sound.replace("\"three\"", "\"three"), "twice.cases.toml:6"),
        (sound.replace("twice(3)", "twice(-3)"), "from 0 to 9"),
        (sound.replace("calls", "stdin"), "only `name` and `calls`"),
        (format!("{sound}points = 5\n"), "points"),
        (format!("{sound}{table}"), "two cases are named `three`"),
        (String::new(), "format"),
        (sound.replace("format = 1", "format = 2\nnew = 1"), "install a newer harness"),
    ] {
        desk.write(FILE, &text);
        desk.run(&["test", "twice"]).expect(2, &[FILE, phrase]);
        save("other").expect(2, &[phrase]);
        assert_eq!(desk.read(FILE), text);
    }
    let edited = format!("\u{feff}{}# my remark", sound.replace('\n', "\r\n"));
    desk.write(FILE, edited);
    save("other").expect(0, &[]);
    assert!(desk.read(FILE).starts_with(&format!("{sound}# my remark\n")));
}

#[test]
fn cases_that_are_saved_at_once_are_all_kept() {
    needs!("python");
    let desk = twice();
    std::thread::scope(|scope| {
        for number in ["2", "3", "4", "5"] {
            let (desk, save) = (&desk, ["test", "twice", "--input", number, "--save", number]);
            scope.spawn(move || _ = desk.run(&save).expect(0, &[]));
        }
    });
    assert_eq!(desk.read(FILE).matches("[[case]]").count(), 4);
}
