//! A Jupyter notebook is a Python submission, and every message names its cell and line.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{
    Desk, Ran, TWICE, TWICE_SOLVED, assert_cases, assert_no_score, assert_verdict, course_python,
    needs, skip, tested,
};

const TWICE_CASE: &str = "[[case]]\nargs = [4]\nexpect = 8\n";
const PRINTS_EIGHT: &str = "languages = [\"python\"]\n[[case]]\nstdin = \"4\"\nexpect = \"8\"\n";
const UNIT_TEST: &str = "import unittest, hw\nclass T(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(hw.twice(4), 8)\n";

/// Returns a notebook whose first cell is text, so the first of `cells` is cell 2. Each code cell
/// claims to have printed 8.
fn document(cells: &[&str]) -> Value {
    let code = cells.iter().map(|source| {
        json!({
            "cell_type": "code", "execution_count": 1, "metadata": {},
            "source": source.split_inclusive('\n').collect::<Vec<_>>(),
            "outputs": [{ "output_type": "stream", "name": "stdout", "text": ["8\n"] }],
        })
    });
    let text = json!({ "cell_type": "markdown", "metadata": {}, "source": "print(1)" });
    json!({
        "nbformat": 4, "nbformat_minor": 4,
        "metadata": { "kernelspec": { "name": "python3", "language": "python" } },
        "cells": std::iter::once(text).chain(code).collect::<Vec<_>>(),
    })
}

pub fn notebook(cells: &[&str]) -> String {
    format!("{:#}", document(cells))
}

/// Returns a notebook that is several times larger than a source file may be.
fn with_picture(cells: &[&str]) -> String {
    let mut document = document(cells);
    let picture = json!({ "image/png": "iVBO".repeat(700_000) });
    document["cells"][1]["outputs"] = json!([{ "output_type": "display_data", "data": picture }]);
    document.to_string()
}

fn function_desk() -> Desk {
    let desk = Desk::new();
    desk.exercise("e", &format!("{TWICE}{TWICE_CASE}"));
    desk
}

fn program_desk() -> Desk {
    let desk = Desk::new();
    desk.exercise("e", PRINTS_EIGHT);
    desk
}

#[test]
fn cells_run_in_order_and_stored_output_counts_for_nothing() {
    needs!("python");
    let desk = program_desk();
    desk.write("solution.ipynb", with_picture(&["n = int(input())", "n *= 2", "display(n)"]));
    assert_verdict(&desk.test(&["e"]), "pass", &[]);
    desk.run(&["run", "e", "--input", "21"]).expect(0, &["42"]);
    desk.write("solution.ipynb", notebook(&["n = int(input())", "print(n)"]));
    assert_verdict(&desk.test(&["e"]), "wrong-answer", &[]);
}

#[test]
fn magics_are_skipped_and_said_to_be() {
    needs!("python");
    let desk = program_desk();
    let cells = [
        "%matplotlib inline\n!echo 'it is \\\n  (open\nimport math",
        "from __future__ import annotations\ndef f(x: Unknown): return x",
        "%%bash\necho 1\nexit 3",
        "# Timed.\n%%time\nn = int(input())",
        "files = !ls\nmath.sqrt?\n?math\nif n:\n    !ls",
        "%time a = n + 10\nb = %time a + 100\n%timeit n = 0",
        "pip install numpy",
        "ls = [n]",
        "c = (b\n% 106)",
        "  d = c \\\n  % 100\n  same = (d\n  != 8)",
        "text = \"\"\"\n%s\n!x?\n\"\"\"  # Why?\nassert text == '\\n%s\\n!x?\\n' and ls == [4]",
        ">>> print(d + same)",
    ];
    desk.write("solution.ipynb", notebook(&cells));
    let said = [
        "1 of 1 passed",
        "cell 2, line 1: `%matplotlib inline",
        "cell 2, line 2: `!echo",
        "cell 4, line 1: `%%bash (with the rest of the cell)",
        "cell 5, line 2: `%%time (the rest of the cell is run)",
        "cell 6, line 1: `files = !ls",
        "cell 6, line 2: `math.sqrt?",
        "cell 6, line 5: `!ls",
        "cell 7, line 3: `%timeit n = 0",
        "cell 8, line 1: `pip install numpy",
    ];
    desk.run(&["test", "e"]).expect(0, &said);
    desk.run(&["run", "e"]).expect(0, &said[1..]);
}

#[test]
fn a_crash_a_syntax_error_and_a_broken_rule_name_the_cell() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("e", &format!("{TWICE}{TWICE_CASE}[[rule]]\nforbid = [\"sum\"]\n"));
    let cells =
        ["%pip install x", "\ndef twice(n):\n    return sum([n, n]) // 0", "print(twice(1))"];
    desk.write("solution.ipynb", notebook(&cells));
    let result = desk.test(&["e"]);
    assert_verdict(&result, "runtime-error", &["solution.ipynb, cell 3, line 3: "]);
    let rule = result["cases"][1]["message"].as_str().unwrap();
    assert!(rule.starts_with("solution.ipynb, cell 3, line 3: "), "{rule}");
    desk.run(&["test", "e"]).expect(1, &["cell 3, line 3 return sum", "from cell 4, line 1"]);
    desk.run(&["test", "e", "--format", "editor"])
        .expect(1, &["solution.ipynb:1:1: error: cell 3, line 3: "]);

    desk.write("solution.ipynb", notebook(&["x = 1\ny = 2", "def twice(n):\n    return 2 *"]));
    let said = ["solution.ipynb, cell 3, line 2: ", "File \"solution.ipynb\", cell 3, line 2"];
    desk.run(&["test", "e"]).expect(1, &said);
}

#[test]
fn unit_tests_import_a_notebook_whichever_name_the_spec_gives() {
    needs!("python");
    for asked in ["hw.py", "hw.ipynb"] {
        let desk = Desk::new();
        desk.exercise("e", &format!("hand_in = [\"{asked}\"]\n[[tests]]\nfile = \"test_hw.py\"\n"));
        desk.write("exercises/e/test_hw.py", UNIT_TEST);
        desk.write("reference/e/hw.ipynb", notebook(&[TWICE_SOLVED, "display(twice(1))"]));
        desk.write("mine/hw.ipynb", notebook(&["!ls", TWICE_SOLVED, "display(twice(1))"]));
        assert_verdict(&desk.test(&["e", "mine"]), "pass", &[]);
        desk.write("mine/hw.ipynb", notebook(&["!ls", "def twice(n):\n    return n / 0"]));
        assert_verdict(
            &desk.test(&["e", "mine/hw.ipynb"]),
            "runtime-error",
            &["hw.ipynb, cell 3, line 2"],
        );
    }
}

#[test]
fn a_starter_stays_a_notebook_and_a_copy_of_the_reference_is_not_handed_out() {
    needs!("python");
    let desk = function_desk();
    let (starter, solved) = (notebook(&["def twice(n):\n    return 0"]), notebook(&[TWICE_SOLVED]));
    desk.write("exercises/e/starter/solution.ipynb", &starter);
    desk.write("reference/e/answer.ipynb", &solved);
    desk.run(&["verify", "e"]).expect(0, &["answer.ipynb"]);
    desk.run(&["pack", "e", "--out", "handout"]).expect(0, &[]);
    desk.run_in("handout", &["setup", "e"]).expect(0, &["solution.ipynb"]);
    assert_eq!(desk.read("handout/solution.ipynb"), starter);
    desk.write("exercises/e/starter/solution.ipynb", solved);
    desk.run(&["pack", "e", "--out", "again"]).expect(2, &["which is a reference"]);
}

#[test]
fn a_script_with_work_in_it_wins_over_a_notebook() {
    needs!("python");
    let desk = function_desk();
    desk.setup("e", "python");
    desk.write("solution.ipynb", notebook(&[TWICE_SOLVED]));
    assert_eq!(desk.test(&["e"])["file"], "solution.ipynb");
    desk.write("solution.py", TWICE_SOLVED);
    assert_eq!(desk.test(&["e"])["file"], "solution.py");
    desk.write("other/mine.py", TWICE_SOLVED).write("other/notes.ipynb", notebook(&[TWICE_SOLVED]));
    assert_eq!(desk.test(&["e", "other"])["file"], "mine.py");
}

#[test]
fn what_is_no_python_notebook_gets_no_score() {
    needs!("python");
    let desk = function_desk();
    let mut for_r = document(&["x <- 1"]);
    for_r["metadata"]["kernelspec"] = json!({ "name": "ir", "language": "R" });
    let whole = notebook(&[TWICE_SOLVED]);
    let files = [
        (for_r.to_string(), "is a notebook for R"),
        (TWICE_SOLVED.to_owned(), "rename it to end in .py"),
        (String::new(), "is empty"),
        ("<!DOCTYPE html>".to_owned(), "is a web page"),
        ("{}".to_owned(), "has no cells"),
        (r#"{"cells": [{"cell_type": "code", "source": 1}]}"#.to_owned(), "is damaged"),
        (whole[..whole.len() / 2].to_owned(), "is cut short"),
        (whole.replacen('\n', "\n<<<<<<< HEAD\n", 1), "merge conflict"),
    ];
    for (text, said) in files {
        desk.write("solution.ipynb", text);
        assert_no_score(&tested(&desk, &["e"]), &["solution.ipynb", said]);
    }
}

#[test]
fn older_and_differently_saved_notebooks_are_read() {
    needs!("python");
    let desk = function_desk();
    let cell = json!({ "cell_type": "code", "language": "python", "input": [TWICE_SOLVED] });
    let version_3 = json!({ "nbformat": 3, "metadata": {}, "worksheets": [{ "cells": [cell] }] });
    let from_windows = notebook(&["def twice(n):\r\n    return 2 * n\r\n"]).replace('\n', "\r\n");
    let mut tagged = document(&[TWICE_SOLVED, "def twice(n): return 0"]);
    tagged["cells"][2]["metadata"]["tags"] = json!(["skip-execution"]);
    for text in [version_3.to_string(), format!("\u{feff}{from_windows}"), tagged.to_string()] {
        desk.write("solution.ipynb", text);
        assert_verdict(&desk.test(&["e"]), "pass", &[]);
    }
}

#[test]
fn a_class_is_graded_and_compared_by_its_cells() {
    needs!("python");
    let desk = function_desk();
    let long = "def twice(n):\n    total = 0\n    for step in range(n):\n        if step % 2 == 0:\n            total += 3\n        else:\n            total += 1\n    while total > 2 * n:\n        total -= 1\n    parts = [total, 0, len(str(n)) * 0]\n    return max(parts)\n";
    desk.write("class/ada_11_101_solution.ipynb", notebook(&["def twice(n): return 0"]));
    desk.write("class/ada_11_102_solution-1.ipynb", with_picture(&["%pip install x", long]));
    desk.write("class/bo_12_103_Copy of solution.ipynb", notebook(&[long]));
    desk.write("class/cy_13_104_solution.ipynb", "{\"cells\": [");
    let relies = ["%run helper.py", "def twice(n):\n    return helper(n)"];
    desk.write("class/di_14_105_solution.ipynb", notebook(&relies));
    let ran = desk.run(&["grade", "e", "class", "--out", "out"]);
    let said = ["is cut short", "may rely on what was skipped: cell 2, line 1: `%run helper.py"];
    assert!(said.iter().all(|it| desk.read("out/grades.csv").contains(it)), "{ran:#?}");
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let students = results["submissions"].as_array().unwrap().iter();
    let scores: Vec<_> = students.map(|student| student["score"].as_f64()).collect();
    assert_eq!(scores, [Some(1.0), Some(1.0), None, Some(0.0)], "{results:#}");
    let report = desk.read("out/report.html");
    assert!(report.contains("# %% cell 3") && !report.contains("iVBOiVBO"));
    assert!(desk.read("out/feedback/di.txt").contains("solution.ipynb, cell 3, line 2"));
    assert!(desk.read("out/submissions/ada/solution.py").contains(long));
    desk.run(&["similar", "class"]).expect(0, &["ada", "bo", "solution.ipynb (cell 3, line 1 to"]);
}

#[test]
fn a_checkpoint_is_not_graded() {
    needs!("python");
    let desk = function_desk();
    desk.write("class/ada/work.ipynb", notebook(&[TWICE_SOLVED]));
    desk.write(
        "class/ada/.ipynb_checkpoints/solution.ipynb",
        notebook(&["def twice(n): return 0"]),
    );
    desk.write("class/bo/solution.py", TWICE_SOLVED);
    desk.run(&["grade", "e", "class", "--out", "out"]).expect(0, &[]);
    assert!(desk.read("out/feedback/ada.txt").contains("1 of 1 passed"));
}

#[test]
fn numpy_pandas_and_matplotlib_work_within_the_usual_limits() {
    let Some(python) = course_python() else { return };
    let tried = Command::new(&python).args(["-c", "import numpy, pandas, matplotlib"]).output();
    if !tried.unwrap().status.success() {
        return skip("run `python3 -m pip install numpy pandas matplotlib`");
    }
    let desk = program_desk();
    let cells = [
        "%matplotlib inline\nimport numpy as np, pandas as pd\nimport matplotlib.pyplot as plt",
        "n = int(input())\nproduct = np.ones((300, 2)) @ np.full((2, 300), n)",
        "frame = pd.DataFrame(product)\nplt.plot(frame[0])\nplt.show()",
        "print(int(frame[0].mean()))",
    ];
    desk.write("solution.ipynb", notebook(&cells));
    Ran::of(desk.command(&["test", "e"]).env("PYTHON", python)).expect(0, &["1 of 1 passed"]);
}

const TWO_TESTS: &str = "import unittest, hw\nclass T(unittest.TestCase):\n    def test_a(self):\n        self.assertEqual(hw.twice(4), 8)\n    def test_b(self):\n        self.assertEqual(hw.total, 7)\n";

fn tests_desk(file: &str, framework: &str, text: &str) -> Desk {
    let desk = Desk::new();
    let table = format!("[[tests]]\nfile = \"{file}\"\nframework = \"{framework}\"\n");
    desk.exercise("e", &format!("hand_in = [\"hw.ipynb\"]\n{table}"));
    desk.write(&format!("exercises/e/{file}"), text);
    desk.write("reference/e/hw.ipynb", notebook(&[TWICE_SOLVED, "total = 7"]));
    desk
}

#[test]
fn an_error_stops_only_its_own_cell() {
    needs!("python");
    let examples = "def a():\n    '''\n    >>> twice(4)\n    8\n    '''\ndef b():\n    '''\n    >>> total\n    7\n    '''\n";
    let mut courses = vec![("test_hw.py", "unittest", TWO_TESTS), ("hw.py", "doctest", examples)];
    let python = course_python();
    if python.is_some() {
        courses.push(("test_hw.py", "pytest", TWO_TESTS));
    }
    for (file, framework, text) in courses {
        let desk = tests_desk(file, framework, text);
        let test = || {
            let mut command = desk.command(&["test", "e", "mine"]);
            Ran::of(command.envs(python.iter().map(|python| ("PYTHON", python))))
        };
        let cells = [
            "x = '''open",
            TWICE_SOLVED,
            "total = 7\nassert total == 8\ntotal = 0",
            "input()",
            "exit()",
            "return 1",
            "global total\ntwice(None)",
        ];
        desk.write("mine/hw.ipynb", notebook(&cells));
        let said = ["2 of 2 passed", "cell 2, line 1", "cell 4, line 2", "cell 5, line 1"];
        let ran = test();
        ran.expect(0, &said);
        ran.expect(0, &["cell 6, line 1", "cell 7, line 1", "cell 8, line 2"]);
        for broken in ["x = 1\ntotal = sevn", "x = 1\ntotal = = 7"] {
            desk.write("mine/hw.ipynb", notebook(&[broken, TWICE_SOLVED]));
            test().expect(1, &["1 of 2 passed", "This may be the cause: hw.ipynb, cell 2, line 2"]);
        }
    }
}

#[test]
fn a_function_survives_a_broken_cell_and_a_program_does_not() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("e", &format!("{TWICE}{TWICE_CASE}[[rule]]\nforbid = [\"sum\"]\n"));
    let cells = ["x = '''", "def twice(n): return sum([n, n])", "y = '''", "twice(1) // 0"];
    desk.write("solution.ipynb", notebook(&cells));
    assert_cases(&desk.test(&["e"]), &[("pass", ""), ("broken-rule", "cell 3, line 1")]);
    desk.run(&["run", "e"]).expect(0, &["An error stopped solution.ipynb, cell 4, line 1"]);
    desk.write("solution.ipynb", notebook(&["two = 2 // 0\ndef twice(n): return two * n"]));
    desk.run(&["test", "e"]).expect(1, &["This may be the cause: solution.ipynb, cell 2, line 1"]);

    let desk = program_desk();
    for (cell, verdict) in [("1 / 0", "runtime-error"), ("1 +", "compile-error")] {
        desk.write("solution.ipynb", notebook(&[cell, "print(8)"]));
        assert_verdict(&desk.test(&["e"]), verdict, &["cell 2, line 1"]);
    }
}

#[test]
fn a_cell_that_only_this_machine_stops_never_lowers_a_score() {
    needs!("python");
    let desk = tests_desk("test_hw.py", "unittest", TWO_TESTS);
    let colab = "from google.colab import drive";
    let refused = "raise PermissionError(13, 'Permission denied')";
    desk.write("class/ada/hw (1).ipynb", notebook(&[colab, TWICE_SOLVED, "total = 7", refused]));
    desk.write("class/bo/hw.ipynb", notebook(&[TWICE_SOLVED, &format!("{colab}\ntotal = 7")]));
    desk.write("class/cy/hw.ipynb", notebook(&[TWICE_SOLVED, &format!("{refused}\ntotal = 7")]));
    desk.write("class/di/hw.ipynb", notebook(&[TWICE_SOLVED, "total = sevn"]));
    let ran = desk.run(&["grade", "e", "class", "--out", "out"]);
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let students = results["submissions"].as_array().unwrap().iter();
    let scores: Vec<_> = students.map(|student| student["score"].as_f64()).collect();
    assert_eq!(scores, [Some(2.0), None, None, Some(1.0)], "{ran:#?}");
    let grades = desk.read("out/grades.csv");
    assert!(
        grades.contains("only Colab has") && grades.contains("may work in Jupyter"),
        "{grades}"
    );
    assert!(!grades.contains("was graded, and not"), "{grades}");
}
