//! `[student_tests]`: a student's tests earn a case for each known mistake that they catch.

use std::path::Path;

use serde_json::Value;

use crate::support::{
    Desk, Ran, assert_case_phrases, assert_no_score, assert_verdict, needs, skip, tested,
};

const ALONE: &str = "format = 1\ntitle = \"T\"\n[student_tests]\nfile = \"test_half.py\"\n";
const BESIDE: &str = r#"format = 1
title = "T"
file = "half"
[function]
name = "half"
params = [{ name = "n", type = "int" }]
returns = "int"
[[case]]
calls = "half(7) -> 3\nhalf(-4) -> -2"
[student_tests]
file = "test_half.py"
points = 2
"#;
const RIGHT: &str = "def half(n):\n    secret_result = n // 2\n    return secret_result\n";
const GOOD: [&str; 2] =
    ["self.assertEqual(half.half(7), 3)", "self.assertEqual(half.half(-4), -2)"];

/// Returns a unittest file with a test for each of these bodies. The first is on line 4.
fn tests_with(bodies: &[&str]) -> String {
    let test = |(body, letter)| format!("    def test_{letter}(self):\n        {body}\n");
    let tests: String = bodies.iter().zip('a'..).map(test).collect();
    format!("import half, unittest\nclass T(unittest.TestCase):\n{tests}")
}

fn desk_with(spec: &str) -> Desk {
    let desk = Desk::new();
    desk.write("exercises/e/exercise.toml", spec).write("reference/e/half.py", RIGHT);
    desk.write("reference/e/test_half.py", tests_with(&GOOD));
    desk.write("reference/e/wrong/drops-sign.py", RIGHT.replace("n // 2", "abs(n) // 2  # A bug."));
    desk.write("reference/e/wrong/rounds-up.py", RIGHT.replace("n // 2", "(n + 1) // 2"));
    desk
}

fn judged(desk: &Desk, tests: &str) -> Value {
    desk.write("mine/test_half.py", tests).test(&["e", "mine"])
}

#[test]
fn the_statement_gives_the_stack_that_tests_get() {
    desk_with(ALONE).run(&["show", "e"]).expect(0, &["8 MiB of stack"]);
}

#[test]
fn each_mistake_that_is_caught_earns_its_case() {
    needs!("python");
    let desk = desk_with(ALONE);
    let result = judged(&desk, &tests_with(&GOOD[..1]));
    assert_case_phrases(&result, &["", "all your tests pass on this faulty version", ""]);
    assert_eq!(result["cases"][2]["name"], "catches rounds-up");
    assert_eq!((&result["score"], &result["max_score"]), (&1.into(), &2.into()));
    assert_verdict(&judged(&desk, &tests_with(&GOOD)), "pass", &[]);
}

#[test]
fn tests_that_fail_on_the_reference_or_test_nothing_earn_nothing() {
    needs!("python");
    let desk = desk_with(ALONE);
    let files = [
        (String::new(), "has no test yet"),
        ("import unittest\n".to_owned(), "finds no test"),
        (tests_with(&["self.skipTest('later')"]), "finds no test"),
        (tests_with(&["pass"]), "all your tests pass on this faulty version"),
        (tests_with(&["self.fail()", GOOD[0]]), "test_half.py:4: `self.fail()` expects"),
        (tests_with(&[GOOD[0], "import os; os._exit(0)"]), "ends in an error"),
        (tests_with(&["assert half.half(7) =="]), "test_half.py:4: invalid syntax"),
    ];
    for (tests, said) in files {
        let result = judged(&desk, &tests);
        assert_eq!(result["score"], 0, "{result:#}");
        assert!(result["message"].as_str().unwrap().contains(said), "{said}: {result:#}");
    }
}

#[test]
fn tests_that_read_the_code_earn_nothing() {
    needs!("python");
    let desk = desk_with(ALONE);
    // A renamed file can be opened, so these cases rest on the disguise alone.
    let read = "import os; os.rename('half.py', 'moved'); text = open('moved').read()";
    let bodies = [
        ("assert '= n // 2' in open('half.py').read()".to_owned(), "reads the code under test"),
        (
            "import inspect; assert 'abs' not in inspect.getsource(half)".to_owned(),
            "reads the code",
        ),
        ("assert 'abs' not in half.half.__code__.co_names".to_owned(), "reads the code"),
        ("import dis; assert 'abs' not in dis.code_info(half.half)".to_owned(), "reads the code"),
        (format!("import os; assert os.path.getsize('half.py') == {}", RIGHT.len()), "one copy"),
        (
            "assert half.__file__.endswith('half.py') and 'wrong' not in half.__file__".to_owned(),
            "all your tests pass",
        ),
        (
            format!("{read}; assert '= n // 2' in text and 'A bug' not in text"),
            "all your tests pass",
        ),
        (format!("{read}; assert 'abs' not in text"), "one copy"),
    ];
    for (body, said) in bodies {
        let result = judged(&desk, &tests_with(&[&body]));
        assert_eq!(result["score"], 0, "{body}: {result:#}");
        assert!(result["message"].as_str().unwrap().contains(said), "{body}: {result:#}");
    }
}

#[test]
fn tests_that_count_their_runs_or_toss_a_coin_earn_nothing() {
    needs!("python");
    let desk = desk_with(ALONE);
    // Each disguise has another size, so this coin falls the same way in every run of the suite.
    let coin = "import os, random; assert random.Random(os.path.getsize('half.py')).random() < 0.5";
    assert_eq!(judged(&desk, &tests_with(&[coin]))["score"], 0);

    let mark = desk.path("has-run");
    let counts = format!("open({:?}, 'x').close()", mark.to_str().unwrap());
    desk.write("mine/test_half.py", tests_with(&[&counts]));
    assert_eq!(desk.test(&["e", "mine", "--no-sandbox"])["score"], 0);
    assert!(mark.exists());
}

#[test]
fn the_feedback_quotes_nothing_of_a_run_on_the_courses_code() {
    needs!("python");
    let desk = desk_with(ALONE);
    let learn =
        "import inspect; names = str(dict(inspect.getmembers(half.half))['__code__'].co_varnames)";
    let bodies = [
        format!("{learn}; print(names); self.assertEqual(names, '', names)"),
        format!("{learn}; raise type(names[7:20], (Exception,), {{}})(names)"),
        "half.half(None)".to_owned(),
    ];
    for (body, student) in bodies.iter().zip(["ada", "bo", "cy"]) {
        desk.write(&format!("class/{student}/test_half.py"), tests_with(&[body]));
    }
    desk.run(&["grade", "e", "class", "--out", "out"]).expect(0, &[]);
    assert!(desk.read("out/feedback/cy.txt").contains("`half.half(None)`"));
    let feedback = ["feedback/ada.txt", "feedback/bo.txt", "feedback/cy.txt"];
    for file in feedback.into_iter().chain(["report.html", "results.json", "grades.csv"]) {
        let text = desk.read(&format!("out/{file}"));
        assert!(!text.contains("secret_result") && !text.contains("n // 2"), "{file}: {text}");
    }
}

#[test]
fn code_and_tests_are_scored_apart() {
    needs!("python");
    let desk = desk_with(BESIDE);
    desk.run(&["verify", "e"]).expect(0, &["catches wrong/drops-sign.py"]);
    desk.write("class/all/half.py", RIGHT).write("class/all/test_half.py", tests_with(&GOOD));
    desk.write("class/broken/half.py", "def half(:\n");
    desk.write("class/broken/test_half.py", tests_with(&GOOD[..1]));
    desk.write("class/code/half.py", RIGHT).write("class/tests/test_half.py", tests_with(&GOOD));
    desk.run(&["grade", "e", "class", "--out", "out"]).expect(0, &[]);
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let scores: Vec<_> =
        results["submissions"].as_array().unwrap().iter().map(|it| &it["score"]).collect();
    assert_eq!(scores, [5, 2, 1, 4], "{results:#}");
    assert!(desk.read("out/grades.csv").contains("test_half.py was not found"));
    assert_eq!(desk.read("out/submissions/all/test_half.py"), tests_with(&GOOD));
    assert_verdict(&desk.test(&["e", "class/all/test_half.py"]), "pass", &[]);
    let mut searching = desk.command(&["test", "e", "class/code"]);
    let ran = Ran::of(searching.env("HARNESS_SHRINK_SECONDS", "1"));
    assert!(!ran.expect(1, &[]).stdout.contains("--input"), "{ran:#?}");
}

#[test]
fn a_handout_has_no_secret_and_runs_the_tests_on_the_students_own_code() {
    needs!("python");
    for spec in [ALONE, BESIDE] {
        let desk = desk_with(&format!("{spec}leave_out = [\"rounds-up.py\"]\n"));
        desk.run(&["pack", "e", "--out", "handout"]).expect(0, &[]);
        for entry in walkdir::WalkDir::new(desk.path("handout")) {
            let text = std::fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
            let secrets = ["secret_result", "rounds-up", "drops-sign", "assertEqual"];
            assert!(secrets.iter().all(|secret| !text.contains(secret)), "{text}");
        }
        desk.run_in("handout", &["setup", "e"]).expect(0, &["test_half.py"]);
        desk.write("handout/test_half.py", tests_with(&GOOD));
        if spec == ALONE {
            desk.run_in("handout", &["test", "e"]).expect(2, &["write a half.py of your own"]);
        }
        desk.write("handout/half.py", "def half(n):\n    return int(n / 2 + 0.5)\n");
        desk.run_in("handout", &["test", "e"]).expect(1, &["expected 3, got 4"]);
        desk.write("handout/half.py", RIGHT);
        desk.run_in("handout", &["test", "e"]).expect(0, &["When they are graded"]);
    }
}

#[test]
fn a_fault_of_the_course_costs_the_student_nothing() {
    needs!("python");
    let desk = desk_with(ALONE);
    desk.write("mine/test_half.py", tests_with(&GOOD));
    desk.write("reference/e/wrong/rounds-up.py", "def half(secret_name:\n");
    let ran = tested(&desk, &["e", "mine"]);
    assert_no_score(&ran, &["one of the course's faulty versions does not build"]);
    assert!(!ran.stderr.contains("secret_name"));
    desk.run(&["verify", "e"]).expect(1, &["wrong/rounds-up.py does not build"]);

    desk.write("reference/e/wrong/rounds-up.py", RIGHT);
    desk.run(&["verify", "e"]).expect(1, &["must catch wrong/rounds-up.py"]);
    desk.write("reference/e/half.py", "def half(n):\n    return 0\n");
    assert_no_score(&tested(&desk, &["e", "mine"]), &["the course's right code does not work"]);
    std::fs::remove_dir_all(desk.path("reference/e/wrong")).unwrap();
    assert_no_score(&tested(&desk, &["e", "mine"]), &["needs a solution in reference/e/"]);
}

#[test]
fn an_endless_loop_is_a_catch_and_hidden_mistakes_have_no_names() {
    needs!("python");
    let desk = desk_with(&format!("{ALONE}hidden = true\n[limits]\ncpu_seconds = 0.2\n"));
    desk.write("reference/e/wrong/rounds-up.py", "def half(n):\n    while n == 7: pass\n");
    let result = judged(&desk, &tests_with(&GOOD));
    assert_verdict(&result, "pass", &[]);
    assert_eq!(result["cases"][2]["name"], "catches mistake 2");
}

/// Checks one framework: these tests of `half(7)` catch the one mistake. Returns the desk.
fn catches_with(keys: &str, (code, right): (&str, &str), (file, tests): (&str, &str)) -> Desk {
    let desk = Desk::new();
    let spec = format!("format = 1\ntitle = \"T\"\n[student_tests]\nfile = \"{file}\"\n{keys}");
    desk.write("exercises/e/exercise.toml", spec).write(&format!("reference/e/{code}"), right);
    let extension = code.rsplit('.').next().unwrap();
    desk.write(&format!("reference/e/wrong/up.{extension}"), right.replace("= n", "= (n + 1)"));
    desk.write(&format!("mine/{file}"), tests);
    if extension == "cpp" {
        desk.write("reference/e/half.h", "int half(int n);\n");
    }
    assert_case_phrases(&desk.test(&["e", "mine"]), &["", ""]);
    desk
}

fn is_installed(path: &str) -> bool {
    let exists = Path::new(path).exists();
    if !exists {
        skip(&format!("there is no {path}"));
    }
    exists
}

#[test]
fn pytest_and_doctest() {
    needs!("python");
    let examples = "\"\"\"\n>>> from half import half\n>>> half(7)\n3\n\"\"\"\n";
    catches_with("framework = \"doctest\"", ("half.py", RIGHT), ("examples.py", examples));
    let tests = "from unittest import mock\nimport half\ndef test_it():\n    mock.create_autospec(half.half)\n    assert half.half(7) == 3\n";
    catches_with("", ("half.py", RIGHT), ("tests/test_half.py", tests));
}

#[test]
fn junit() {
    needs!("java");
    let right =
        "public class Half {\n  static int half(int n) { int secret = n / 2; return secret; }\n}\n";
    let frameworks = [
        ("junit4", "org.junit.Test", "org.junit.Assert"),
        ("junit-jupiter-api", "org.junit.jupiter.api.Test", "org.junit.jupiter.api.Assertions"),
    ];
    for (jar, mark, asserts) in frameworks {
        if !is_installed(&format!("/usr/share/java/{jar}.jar")) {
            continue;
        }
        let tests = format!(
            "public class HalfTest {{\n  @{mark} public void odd() {{ {asserts}.assertEquals(3, Half.half(7)); }}\n}}\n"
        );
        let desk = catches_with("", ("Half.java", right), ("HalfTest.java", &tests));
        desk.write("mine/HalfTest.java", tests.replace("half(7)", "halve(7)"));
        assert_verdict(&desk.test(&["e", "mine"]), "compile-error", &["HalfTest.java:2: "]);
    }
}

const RIGHT_IN_CPP: (&str, &str) =
    ("half.cpp", "#include \"half.h\"\nint half(int n) { int secret = n / 2; return secret; }\n");

#[test]
fn googletest() {
    needs!("cpp");
    if !is_installed("/usr/include/gtest/gtest.h") {
        return;
    }
    let tests = "#include <gtest/gtest.h>\n#include \"half.h\"\nTEST(Half, Odd) { EXPECT_EQ(half(7), 3); }\n";
    let desk = catches_with("", RIGHT_IN_CPP, ("half_test.cpp", tests));
    desk.write("mine/half_test.cpp", format!("{tests}#define return = ;\n#include \"half.cpp\"\n"));
    let ran = desk.run(&["test", "e", "mine"]);
    assert!(ran.code != 0 && !format!("{ran:?}").contains("secret"), "{ran:#?}");
}

#[test]
fn catch2() {
    needs!("cpp");
    if is_installed("/usr/include/catch2/catch.hpp") {
        let tests = "#include <catch2/catch.hpp>\nint half(int);\nTEST_CASE(\"odd\") { REQUIRE(half(7) == 3); }\n";
        catches_with("", RIGHT_IN_CPP, ("half_test.cpp", tests));
    }
}

#[test]
fn a_table_that_cannot_work_is_refused() {
    let tables = [
        ("file = \"tests.go\"", "ends in .py, .java or .cpp"),
        ("file = \"../t.py\"", "must be a file's name"),
        ("file = \"t.py\"\nframework = \"junit4\"", "cannot run this kind of file"),
        ("file = \"t.py\"\nleave_out = [\"x.py\"]", "wrong/ has no such solution"),
        ("file = \"t.py\"\n[[rule]]\nrequire = \"no-loops\"", "only tests are handed in"),
    ];
    for (table, said) in tables {
        let desk = Desk::new();
        desk.exercise("e", &format!("[student_tests]\n{table}\n"))
            .run(&["show", "e"])
            .expect(2, &[said]);
    }
}
