//! `framework = "doctest"` runs the course's examples on the student's code.

use crate::support::{Desk, assert_cases, assert_no_score, assert_verdict, needs, tested};

const SOLVED: &str = r#""""Shapes.

>>> SIDES
4
"""
SIDES = 4


def area(side):
    """
    >>> area(3)
    9
    >>> area(-1)
    Traceback (most recent call last):
    ValueError: negative
    """
    if side < 0:
        raise ValueError("negative")
    return side * side  # the secret formula


class Box:
    @staticmethod
    def draw():
        """
        >>> Box.draw()
        XX
        XX
        """
        print("XX\nXX")
"#;

fn desk_with(file: &str, text: &str) -> Desk {
    let desk = Desk::new();
    let table = format!("[[tests]]\nfile = \"{file}\"\nframework = \"doctest\"\n");
    desk.exercise("e", &format!("hand_in = [\"area.py\"]\n{table}"));
    desk.write(&format!("exercises/e/{file}"), text).write("reference/e/area.py", SOLVED);
    desk
}

#[test]
fn editing_a_docstring_earns_nothing() {
    needs!("python");
    let desk = desk_with("area.py", SOLVED);
    desk.write("mine/area.py", SOLVED);
    assert_verdict(&desk.test(&["e", "mine"]), "pass", &[]);
    let edited = SOLVED.replace("side * side", "side + side").replace("    9\n", "    6\n");
    desk.write("mine/area.py", edited.replace(">>> Box.draw()", "").replace("XX\\nXX", "XX\\nX"));
    let result = desk.test(&["e", "mine"]);
    let due = [
        ("pass", ""),
        ("wrong-answer", "area.examples.py:11: expected 9, got 6"),
        ("wrong-answer", ">>> Box.draw()"),
    ];
    assert_cases(&result, &due);
    desk.run(&["test", "e", "mine"]).expect(1, &[">>> area(3)", "expected 9", "got 6"]);
}

#[test]
fn an_exception_shows_the_example_and_no_path() {
    needs!("python");
    let desk = desk_with("area.py", SOLVED);
    desk.write("mine/area.py", SOLVED.replace("side * side", "side / 0"));
    desk.run(&["test", "e", "mine"]).expect(1, &["area.py:19: division by zero", ">>> area(3)"]);
    desk.write("mine/area.py", SOLVED.replace("raise ValueError", "raise KeyError"));
    let ran = desk.run(&["test", "e", "mine"]);
    ran.expect(1, &[">>> area(-1)", "ValueError: negative", "KeyError: 'negative'"]);
    assert!(!ran.stdout.contains("File \"") && !ran.stdout.contains("doctest.py"), "{ran:#?}");
    desk.write("mine/area.py", "SIDES = 4\n");
    let result = desk.test(&["e", "mine"]);
    assert_cases(
        &result,
        &[
            ("pass", ""),
            ("runtime-error", "'area' is not defined: your code must define it"),
            ("runtime-error", "'Box'"),
        ],
    );
}

#[test]
fn the_code_of_the_courses_copy_reaches_no_student() {
    needs!("python");
    let desk = desk_with("area.py", SOLVED);
    let prying =
        "import glob\nSIDES = ['side * ' + 'side' in open(f).read() for f in glob.glob('*.py')]\n";
    desk.write("mine/area.py", prying);
    assert_verdict(&desk.test(&["e", "mine"]), "wrong-answer", &["got [False, False]"]);
    desk.run(&["pack", "e", "--out", "handout"]).expect(0, &[]);
    let copy = desk.read("handout/exercises/e/area.py");
    assert!(copy.contains(">>> area(3)") && !copy.contains("side *"), "{copy}");
    desk.write("handout/area.py", SOLVED);
    desk.run_in("handout", &["test", "e"]).expect(0, &["3 of 3 passed"]);
}

#[test]
fn a_text_file_is_one_case() {
    needs!("python");
    let desk = desk_with(
        "notes.md",
        "# Areas\n\n    >>> from area import area\n    >>> area(4)\n    16\n",
    );
    desk.run(&["verify", "e", "--update"]).expect(0, &["1 test"]);
    desk.write("mine/area.py", "def area(side):\n    return 8\n");
    assert_verdict(&desk.test(&["e", "mine"]), "wrong-answer", &["notes.md:4: expected 16, got 8"]);
}

#[test]
fn faulty_examples_cost_the_student_nothing() {
    needs!("python");
    let files = [
        ("area.py", "def area(side):\n    pass\n", "no docstring in this file has an example"),
        ("area.py", "def area(:\n", "not valid Python"),
        ("notes.txt", ">>>1\n", "lacks blank after >>>"),
        ("notes.txt", "Only words.\n", "doctest finds none to run"),
    ];
    for (file, text, said) in files {
        let desk = desk_with(file, text);
        assert_no_score(&tested(desk.write("mine/area.py", SOLVED), &["e", "mine"]), &[said]);
    }
    let desk = desk_with("area.py", &SOLVED.replace("    9\n", "    10\n"));
    let result = desk.write("mine/area.py", SOLVED).test(&["e", "mine"]);
    assert_verdict(&result, "error", &["the reference area.py fails this too"]);
}

#[test]
fn the_starter_has_each_heading_with_its_parameters_and_examples() {
    needs!("python");
    let heading = "def area(side: int,  # Long.\n  unit='cm', *more, power=SIDES - 2) -> int:";
    let desk = desk_with("area.py", &SOLVED.replace("def area(side):", heading));
    let ran = desk.run(&["verify", "e", "--update"]);
    ran.expect(0, &["starter"]);
    assert!(!ran.stdout.contains("compile"), "{ran:#?}");
    desk.run(&["pack", "e", "--out", "handout"]).expect(0, &[]);
    desk.run_in("handout", &["setup", "e"]).expect(0, &[]);
    let starter = desk.read("handout/area.py");
    let due = ["def area(side, unit='cm', *more, power=None):", ">>> area(3)", "@staticmethod"];
    assert!(due.iter().all(|it| starter.contains(it)) && !starter.contains("secret"), "{starter}");
    desk.run_in("handout", &["test", "e"]).expect(1, &["0 of 3 passed"]);
}

#[test]
fn hidden_examples_stay_out_of_the_starter() {
    needs!("python");
    let desk = desk_with("area.py", SOLVED);
    let spec = desk.read("exercises/e/exercise.toml");
    desk.write("exercises/e/exercise.toml", spec + "test.area = { hidden = true }\n");
    desk.run(&["setup", "e"]).expect(0, &[]);
    assert!(!desk.read("area.py").contains(">>>"));
}
