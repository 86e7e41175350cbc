//! Tests grading by a course's own unit tests, each run by its real framework.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, Ran, assert_verdict, needs, project, skip};

const PYTHON_RIGHT: &str =
    "def add(a, b): return a + b\ndef divide(a, b): return a // b\ndef spin(): return 1\n";
const PYTHON_WRONG: &str = "def add(a, b): return a * b\ndef divide(a, b): return a // 0\ndef spin():\n    while True: pass\n";
const JAVA_RIGHT: &str = "class Calc {\n static int add(int a, int b) { return a + b; }\n static int divide(int a, int b) { return a / b; }\n static int spin() { return 1; }\n}";
const JAVA_WRONG: &str = "class Calc {\n static int add(int a, int b) { return a * b; }\n static int divide(int a, int b) { return a / (b - b); }\n static int spin() { System.exit(0); return 1; }\n}";
const CPP_HEADER: &str = "int add(int, int);\nint divide(int, int);\nint spin();\n";
const CPP_RIGHT: &str = "int add(int a, int b) { return a + b; }\nint divide(int a, int b) { return a / b; }\nint spin() { return 1; }\nint main() {}\n";
const CPP_WRONG: &str = "#include <cstdlib>\n#include <stdexcept>\nint add(int a, int b) { return a * b; }\nint divide(int, int) { throw std::runtime_error(\"not yet\"); }\nint spin() { std::exit(0); }\n";

const PASS: &str = "pass";
const WRONG: &str = "wrong-answer";
const CRASH: &str = "runtime-error";

/// Makes the exercise `calc` with one of the sample test files, and a reference. `more` has further
/// keys for `[[tests]]`.
fn calc(tests: &str, (file, reference): (&str, &str), support: &str, more: &str) -> Desk {
    let desk = Desk::new();
    let spec = format!(
        "hand_in = [\"{file}\"]\nsupport = [{support}]\n[limits]\ncpu_seconds = 0.5\n[[tests]]\nfile = \"{tests}\"\n{more}"
    );
    desk.exercise("calc", &spec).write(&format!("reference/calc/{file}"), reference);
    for name in [tests].into_iter().chain(support.contains("conftest").then_some("conftest.py")) {
        let text = fs::read(project(&format!("tests/frameworks/{name}"))).unwrap();
        desk.write(&format!("exercises/calc/{name}"), text);
    }
    desk
}

fn pytest(more: &str) -> Desk {
    calc("test_calc.py", ("calc.py", PYTHON_RIGHT), "\"conftest.py\"", more)
}

fn unittest(more: &str) -> Desk {
    calc("calc_test.py", ("calc.py", PYTHON_RIGHT), "", more)
}

/// Tests `code`. If the framework is not installed, it skips the test and returns `None`.
fn judge(desk: &Desk, file: &str, code: &str) -> Option<Value> {
    let path = format!("student/{file}");
    let ran = desk.write(&path, code).run(&["test", "calc", &path, "--format", "json"]);
    if ran.code == 2 && ran.stderr.contains("which is not installed") {
        skip(ran.stderr.trim());
        return None;
    }
    Some(ran.json())
}

fn rows(result: &Value) -> Vec<(&str, &str)> {
    let cases = result["cases"].as_array().unwrap().iter();
    cases.map(|case| (case["name"].as_str().unwrap(), case["verdict"].as_str().unwrap())).collect()
}

/// Checks that the right code passes exactly the tests in `due`, and that the wrong code gets their
/// verdicts.
fn check(desk: &Desk, file: &str, [right, wrong]: [&str; 2], due: &[(&str, &str)], first: &str) {
    let Some(result) = judge(desk, file, right) else { return };
    assert_eq!(
        rows(&result),
        Vec::from_iter(due.iter().map(|(name, _)| (*name, PASS))),
        "{result:#}"
    );
    let result = judge(desk, file, wrong).unwrap();
    assert_eq!(rows(&result), due, "{result:#}");
    assert_verdict(&result, WRONG, &[first, "expected 5, got 6"]);
}

#[test]
fn pytest_gives_each_test_a_verdict() {
    needs!("python");
    let due = [
        ("test_add", WRONG),
        ("test_table[0-0-0]", PASS),
        ("test_table[1-2-3]", WRONG),
        ("test_divide", CRASH),
        ("test_spin", "time-limit"),
    ];
    check(&pytest(""), "calc.py", [PYTHON_RIGHT, PYTHON_WRONG], &due, "test_calc.py:7");
}

#[test]
fn unittest_gives_each_test_a_verdict() {
    needs!("python");
    let due = [
        ("test_add", WRONG),
        ("test_table", WRONG),
        ("test_divide", CRASH),
        ("test_spin", "time-limit"),
    ];
    let desk = unittest("");
    check(&desk, "calc.py", [PYTHON_RIGHT, PYTHON_WRONG], &due, "calc_test.py:8");
    let one = |case| desk.run(&["test", "calc", "student/calc.py", "--case", case]);
    one("test_add").expect(1, &["line 8 self.assertEqual(5, add(2, 3))", "expected 5", "got 6"]);
    one("test_divide").expect(1, &["calc.py:2", "ZeroDivisionError"]);
}

#[test]
fn junit_5_gives_each_test_a_verdict() {
    needs!("java");
    let desk = calc("Calc5Test.java", ("Calc.java", JAVA_RIGHT), "", "run_disabled = true");
    let due = [
        ("add", WRONG),
        ("table[0, 0, 0]", PASS),
        ("table[1, 2, 3]", WRONG),
        ("divide", CRASH),
        ("spin", CRASH),
        ("later", WRONG),
    ];
    check(&desk, "Calc.java", [JAVA_RIGHT, JAVA_WRONG], &due, "Calc5Test.java:10");
}

#[test]
fn junit_4_gives_each_test_a_verdict() {
    needs!("java");
    let desk = calc("Calc4Test.java", ("Calc.java", JAVA_RIGHT), "", "");
    let due = [
        ("add", WRONG),
        ("divide", CRASH),
        ("spin", CRASH),
        ("table[0]", PASS),
        ("table[1]", WRONG),
    ];
    check(&desk, "Calc.java", [JAVA_RIGHT, JAVA_WRONG], &due, "Calc4Test.java:13");
}

fn in_cpp(tests: &str) -> Desk {
    let desk = calc(tests, ("calc.cpp", CPP_RIGHT), "\"calc.h\"", "");
    desk.write("exercises/calc/calc.h", CPP_HEADER);
    desk
}

#[test]
fn catch2_gives_each_test_a_verdict() {
    needs!("cpp");
    let due = [
        ("add", WRONG),
        ("table - int", PASS),
        ("table - long", PASS),
        ("divide, [exactly]", CRASH),
        ("spin", CRASH),
    ];
    check(&in_cpp("calc_catch.cpp"), "calc.cpp", [CPP_RIGHT, CPP_WRONG], &due, "calc_catch.cpp:6");
}

#[test]
fn googletest_gives_each_test_a_verdict_through_the_files_own_main() {
    needs!("cpp");
    let due = [
        ("Calc.Add", WRONG),
        ("Calc.Divide", CRASH),
        ("Calc.Spin", CRASH),
        ("Small/Table.Doubles[0]", PASS),
        ("Small/Table.Doubles[1]", WRONG),
    ];
    check(&in_cpp("calc_gtest.cpp"), "calc.cpp", [CPP_RIGHT, CPP_WRONG], &due, "calc_gtest.cpp:7");
}

#[test]
fn the_easy_ways_round_a_test_fail_and_leave_a_row_for_each() {
    needs!("python");
    let desk = pytest("");
    let report = "\\0".repeat(9);
    let forged = format!(
        "import os\nprint('5 passed')\nos.write(4, b'\\0passed\\0.test_add#1\\0{report}')\nos._exit(0)\n"
    );
    let skips = "import pytest\ndef add(*_): pytest.skip()\ndivide = spin = add\n";
    for code in ["import sys\nsys.exit(0)\n", &forged, "import no_such_module\n", skips] {
        let Some(result) = judge(&desk, "calc.py", code) else { return };
        assert_eq!(
            Vec::from_iter(rows(&result).into_iter().map(|row| row.1)),
            [CRASH; 5],
            "{result:#}"
        );
    }
    // The course has no conftest.py here, so the student's own is not overwritten, and must be
    // ignored.
    let desk = calc("calc_test.py", ("calc.py", PYTHON_RIGHT), "", "framework = \"pytest\"");
    desk.write("student/conftest.py", "def pytest_collection_modifyitems(items):\n    for item in items: item.runtest = lambda: None\n");
    let code = "def unused(): import conftest\ndef add(*_): return -1\ndivide = spin = add\n";
    let result = judge(&desk, "calc.py", code).unwrap();
    assert_eq!(
        Vec::from_iter(rows(&result).into_iter().map(|row| row.1)),
        [WRONG; 4],
        "{result:#}"
    );
}

#[test]
fn hidden_tests_stay_out_of_the_handout_and_the_feedback() {
    needs!("python");
    let desk = unittest("points = 2\n[[tests]]\nfile = \"more.py\"\nhidden = true\n");
    let more = "import unittest, calc\nclass More(unittest.TestCase):\n    def test_more(self): self.assertEqual(calc.add(4000, 321), 4321)\n";
    desk.write("exercises/calc/more.py", more);
    desk.run(&["verify", "calc", "--update"])
        .expect(0, &["answers.json: updated", "calc_test.py: 4 tests; 1 skipped"]);
    desk.write("student/calc.py", PYTHON_RIGHT.replace("a + b", "(a + b) % 100"));
    let ran = desk.run(&["test", "calc", "student/calc.py"]);
    assert!(!ran.expect(1, &["test_more"]).stdout.contains("4321"), "{ran:#?}");
    let result = desk.test(&["calc", "student/calc.py"]);
    assert_eq!((result["score"].as_f64(), result["max_score"].as_f64()), (Some(8.0), Some(9.0)));

    desk.run(&["pack", "calc", "--out", "handout"]).expect(0, &["4 cases, leaving out 1 hidden"]);
    for entry in fs::read_dir(desk.path("handout/exercises/calc")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap_or_default();
        assert!(!text.contains("more"), "{path:?}: {text}");
    }
    let in_handout = |args: &[&str]| Ran::of(desk.command(args).current_dir(desk.path("handout")));
    in_handout(&["test", "calc", "../student/calc.py"]).expect(0, &["test_spin"]);

    desk.write("exercises/calc/more.py", more.replace("test_more", "test_other"));
    desk.run(&["verify", "calc"]).expect(1, &["answers.json", "--update"]);
}

#[test]
fn a_hidden_file_that_does_not_compile_with_a_submission_fails_alone_and_is_not_quoted() {
    needs!("java");
    let reference = JAVA_RIGHT.replacen('{', "{ static int secret() { return 4321; }", 1);
    let desk = calc(
        "Calc4Test.java",
        ("Calc.java", &reference),
        "",
        "[[tests]]\nfile = \"More.java\"\nhidden = true\n",
    );
    let more = "public class More { @org.junit.Test public void more() { assert Calc.secret() == 4321; } }";
    desk.write("exercises/calc/More.java", more);
    let Some(result) = judge(&desk, "Calc.java", JAVA_RIGHT) else { return };
    assert_eq!(rows(&result)[4..], [("table[1]", PASS), ("more", "compile-error")], "{result:#}");
    let alone = desk.run(&["test", "calc", "student/Calc.java", "--case", "more"]);
    alone.expect(1, &["hidden tests"]);
    for shown in [result.to_string(), alone.stdout] {
        assert!(!shown.contains("secret") && !shown.contains("4321"), "{shown}");
    }
}

#[test]
fn a_missing_framework_is_no_verdict_and_says_what_to_install() {
    needs!("python");
    let desk = pytest("");
    let made = Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(desk.path("bare"))
        .status();
    assert!(made.unwrap().success());
    desk.write("calc.py", PYTHON_RIGHT);
    Ran::of(
        desk.command(&["test", "calc", "calc.py"]).env("PYTHON", desk.path("bare/bin/python3")),
    )
    .expect(2, &["need pytest", "apt install python3-pytest"]);
}

#[test]
fn a_jar_in_support_serves_a_plain_program() {
    needs!("java");
    let desk = Desk::new();
    desk.write(
        "Greeting.java",
        "package course; public class Greeting { public static String TEXT = \"hello\"; }",
    );
    desk.exercise(
        "greet",
        "support = [\"course.jar\"]\n[[case]]\nstdin = \"\"\nexpect = \"hello\"\n",
    );
    for words in [
        &["javac", "-d", ".", "Greeting.java"][..],
        &["jar", "cf", "exercises/greet/course.jar", "course"],
    ] {
        assert!(
            Command::new(words[0])
                .args(&words[1..])
                .current_dir(desk.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
    let code = "public class Solution { public static void main(String[] a) { System.out.println(course.Greeting.TEXT); } }";
    desk.write("student/Solution.java", code);
    assert_verdict(&desk.test(&["greet", "student/Solution.java"]), PASS, &[]);
}
