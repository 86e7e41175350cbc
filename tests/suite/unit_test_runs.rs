//! Tests how a file of tests runs: in one process, with limits for each test, and checked against
//! the reference.

use serde_json::Value;

use crate::support::{Desk, Ran, assert_verdict, course_python, needs};

const COUNTER: &str =
    "count = 0\ndef tick():\n    global count\n    count += 1\n    return count\n";

/// Makes the exercise `e`, whose reference is `COUNTER`. `more` has further keys for `[[tests]]`.
pub fn counting(tests: &str, more: &str) -> Desk {
    let desk = Desk::new();
    let spec = format!(
        "hand_in = [\"counter.py\"]\n[limits]\ncpu_seconds = 0.3\nmemory_mib = 100\n[[tests]]\nfile = \"test_e.py\"\n{more}"
    );
    desk.exercise("e", &spec).write("exercises/e/test_e.py", tests);
    desk.write("reference/e/counter.py", COUNTER).write("mine/counter.py", COUNTER);
    desk
}

/// Returns a unittest file with a test for each of these bodies, in this order.
pub fn unittest_file(bodies: &[&str]) -> String {
    let test = |(body, letter)| format!("    def test_{letter}(self):\n        {body}\n");
    let tests: String = bodies.iter().zip('a'..).map(test).collect();
    format!("import unittest, counter\nclass T(unittest.TestCase):\n{tests}")
}

pub fn verdicts(result: &Value) -> Vec<&str> {
    let cases = result["cases"].as_array().unwrap().iter();
    cases.map(|case| case["verdict"].as_str().unwrap()).collect()
}

#[test]
fn a_crash_or_a_limit_costs_only_its_own_test() {
    needs!("python");
    let bodies: Vec<_> = (0..7).map(|n| format!("self.assertTrue(counter.tick({n}))")).collect();
    let desk = counting(&unittest_file(&Vec::from_iter(bodies.iter().map(String::as_str))), "");
    desk.write("reference/e/counter.py", "def tick(n): return 1\n");
    let code = "import os\ndef tick(n):\n    while n == 1: pass\n    if n == 3: os._exit(0)\n    \
        if n == 4: os.abort()\n    if n == 5: kept = [b'x' * 2**20 for _ in range(400)]; sum(range(10**7))\n    return 1\n";
    let result = desk.write("mine/counter.py", code).test(&["e", "mine"]);
    let crash = "runtime-error";
    let due = ["pass", "time-limit", "pass", crash, crash, "memory-limit", "pass"];
    assert_eq!(verdicts(&result), due, "{result:#}");
}

#[test]
fn time_and_memory_are_not_added_up_over_the_tests() {
    needs!("python");
    let desk = counting(&unittest_file(&["counter.tick()"; 6]), "");
    // Each call uses under half of one test's limits, and never frees its memory.
    let code = "import time\nkept = []\ndef tick():\n    kept.append(b'x' * 45 * 2**20)\n    \
        end = time.process_time() + 0.4\n    while time.process_time() < end: pass\n";
    let result = desk.write("mine/counter.py", code).test(&["e", "mine"]);
    assert_eq!(verdicts(&result), ["pass"; 6], "{result:#}");
}

#[test]
fn a_fixture_that_hangs_or_fails_costs_only_the_tests_of_its_class() {
    needs!("python");
    let class = |name: &str| {
        format!(
            "class {name}(unittest.TestCase):\n    @classmethod\n    def setUpClass(cls): counter.prepare('{name}')\n    \
            def test_1(self): pass\n    def test_2(self): pass\n"
        )
    };
    let desk =
        counting(&format!("import unittest, counter\n{}", ["A", "B", "C"].map(class).concat()), "");
    desk.write("reference/e/counter.py", "def prepare(name): pass\n");
    let code = "def prepare(name):\n    while name == 'A': pass\n    return 1 / (name != 'B')\n";
    let result = desk.write("mine/counter.py", code).test(&["e", "mine"]);
    let due = ["time-limit", "runtime-error", "pass"].map(|verdict| [verdict; 2]).concat();
    assert_eq!(verdicts(&result), due, "{result:#}");
}

#[test]
fn one_chosen_test_still_follows_those_before_it() {
    needs!("python");
    let desk =
        counting(&unittest_file(&["counter.tick()", "self.assertEqual(counter.tick(), 2)"]), "");
    assert_eq!(verdicts(&desk.test(&["e", "mine", "--case", "test_b"])), ["pass"]);
}

#[test]
fn tests_that_need_a_clean_state_give_no_score_until_they_are_isolated() {
    needs!("python");
    let tests = unittest_file(&["self.assertEqual(counter.tick(), 1)"; 2]);
    let desk = counting(&tests, "");
    let result = desk.test(&["e", "mine"]);
    assert_verdict(&result, "error", &["test_b", "the reference counter.py fails this too"]);
    assert_eq!(result["score"], Value::Null);
    desk.run(&["verify", "e"]).expect(1, &["test_b", "isolate = true"]);
    desk.run(&["pack", "e", "--out", "handout"]).expect(2, &["no student could pass test_b"]);
    desk.write("class/ada/counter.py", COUNTER).run(&["grade", "e", "class", "--out", "out"]);
    assert!(desk.read("out/grades.csv").contains("error"), "{}", desk.read("out/grades.csv"));

    let desk = counting(&tests, "isolate = true");
    assert_eq!(verdicts(&desk.test(&["e", "mine"])), ["pass"; 2]);
}

#[test]
fn a_script_is_cut_only_where_it_keeps_the_tests_from_loading() {
    needs!("python");
    let pytest = "import counter\ndef test_a(): assert counter.tick() == 1\n".to_owned();
    for tests in [unittest_file(&["self.assertEqual(counter.tick(), 1)"]), pytest] {
        let desk = counting(&tests, "");
        for demo in ["print(tick(), input())", "import sys\nsys.exit(tick())"] {
            desk.write("mine/counter.py", format!("{COUNTER}{demo}\n"));
            desk.run(&["test", "e", "mine"]).expect(0, &["yours in counter.py was skipped"]);
        }
        desk.write("mine/counter.py", format!("{COUNTER}print(tick())\n"));
        assert_verdict(&desk.test(&["e", "mine"]), "wrong-answer", &["expected 1, got 2"]);
    }
}

#[test]
fn a_driver_gets_a_script_as_written_before_it_gets_it_cut() {
    needs!("python", "javascript");
    let scripts = [
        (
            "py",
            "import random\nrandom.random = lambda: 3\nimport dice\n",
            "import random\nprint(2 * random.random())\n",
        ),
        ("js", "Math.random = () => 3;\nrequire('./dice');\n", "console.log(2 * Math.random());\n"),
    ];
    for (extension, driver, script) in scripts {
        let desk = Desk::new();
        let spec = format!(
            "hand_in = [\"dice.{extension}\"]\ndriver = \"main.{extension}\"\n[[case]]\nstdin = \"\"\nexpect = \"6\"\n"
        );
        desk.exercise("e", &spec).write(&format!("exercises/e/main.{extension}"), driver);
        let file = format!("mine/dice.{extension}");
        assert_verdict(&desk.write(&file, script).test(&["e", "mine"]), "pass", &[]);
        desk.write(&file, script.replace('2', "3"));
        assert_verdict(&desk.test(&["e", "mine"]), "wrong-answer", &["9"]);
    }
}

#[test]
fn a_failure_names_its_subtest_and_both_the_tests_line_and_its_helpers() {
    needs!("python");
    let body = "for n in (1, 2, 731):\n            with self.subTest(n=n): same(counter.tick(), n)";
    let helper = "def same(got, expected):\n    assert got == expected, 'they differ'\n";
    let desk = counting(&(unittest_file(&[body]) + helper), "");
    desk.write("reference/e/counter.py", "tick = iter([1, 2, 731]).__next__\n");
    let shown =
        ["subtest (n=731)", "test_e.py:5 with self.subTest", "line 7 assert got == expected"];
    desk.run(&["test", "e", "mine"]).expect(1, &shown);
}

#[test]
fn a_tests_own_timeout_is_a_time_limit_and_needs_its_plug_in() {
    let Some(python) = course_python() else { return };
    let tests = "import pytest, counter\n@pytest.mark.timeout(0.5)\ndef test_a(): counter.tick()\ndef test_b(): pass\n";
    let desk = counting(tests, "");
    desk.write("mine/counter.py", "import time\ndef tick(): time.sleep(20)\n");
    let run =
        || Ran::of(desk.command(&["test", "e", "mine", "--format", "json"]).env("PYTHON", &python));
    let result = run().json();
    assert_eq!(verdicts(&result), ["time-limit", "pass"], "{result:#}");
    assert_verdict(&result, "time-limit", &["longer than the test allows"]);

    let settings = |options: &str| {
        let spec =
            desk.read("exercises/e/exercise.toml").replace("support = [\"pytest.ini\"]\n", "");
        desk.write("exercises/e/exercise.toml", format!("support = [\"pytest.ini\"]\n{spec}"));
        desk.write("exercises/e/pytest.ini", format!("[pytest]\naddopts = {options}\n"));
    };
    settings("-p no:timeout");
    run().expect(2, &["pip install pytest-timeout"]);
    settings("--no-such-option");
    run().expect(2, &["--no-such-option"]);
    settings("-x");
    assert_eq!(verdicts(&run().json()), ["time-limit", "pass"]);
}

#[test]
fn a_fixture_that_no_plug_in_gives_is_no_students_fault() {
    needs!("python");
    let desk = counting("def test_a(no_such_fixture): pass\n", "");
    desk.run(&["test", "e", "mine"]).expect(2, &["no fixture `no_such_fixture`"]);
}

#[test]
fn junit_goes_on_after_an_endless_loop_among_parameters_and_after_its_own_timeout() {
    needs!("java");
    // `c` needs what the earlier tests did, and `d` outlasts the CPU time that the thread of `b` uses.
    let tests = "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;\n\
        @TestMethodOrder(MethodOrderer.MethodName.class) class SpinTest {\n\
        @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {0, 1, 2}) void a(int n) { Spin.on(n); }\n\
        @Test void b() { Assertions.assertTimeoutPreemptively(java.time.Duration.ofMillis(900), () -> Spin.on(1)); }\n\
        @Test void c() { assert Spin.calls > 0; }\n\
        @Test void d() throws Exception { Thread.sleep(4000); } }";
    let desk = Desk::new();
    let spec = "hand_in = [\"Spin.java\"]\n[limits]\ncpu_seconds = 0.2\n[[tests]]\nfile = \"SpinTest.java\"\n";
    desk.exercise("e", spec).write("exercises/e/SpinTest.java", tests);
    desk.write(
        "reference/e/Spin.java",
        "class Spin { static int calls; static void on(int n) { calls++; } }",
    );
    desk.write(
        "mine/Spin.java",
        "class Spin { static int calls; static void on(int n) { calls++; while (n == 1) {} } }",
    );
    let result = desk.test(&["e", "mine"]);
    assert_eq!(
        verdicts(&result),
        ["pass", "time-limit", "pass", "time-limit", "pass", "pass"],
        "{result:#}"
    );
}

#[test]
fn a_catch2_files_own_main_runs() {
    needs!("cpp");
    let tests = "#define CATCH_CONFIG_RUNNER\n#include <catch2/catch.hpp>\nint half(int);\nint whole;\n\
        TEST_CASE(\"a\") { CHECK(half(0) == 0); }\nTEST_CASE(\"b\") { CHECK(half(whole) == 3); }\n\
        int main(int count, char **words) { whole = 6; return Catch::Session().run(count, words); }\n";
    let desk = Desk::new();
    desk.exercise("e", "hand_in = [\"half.cpp\"]\n[[tests]]\nfile = \"tests.cpp\"\n");
    desk.write("exercises/e/tests.cpp", tests);
    desk.write("reference/e/half.cpp", "int half(int n) { return n / 2; }");
    desk.write(
        "mine/half.cpp",
        "#include <cstdlib>\nint half(int n) { if (!n) abort(); return n / 2; }",
    );
    let result = desk.test(&["e", "mine"]);
    assert_eq!(verdicts(&result), ["runtime-error", "pass"], "{result:#}");
}

#[test]
fn a_rule_judges_a_script_whole_but_not_the_demo_of_a_module() {
    needs!("python");
    let rule = "[[rule]]\nforbid = [\"sorted\"]\n";
    let desk = counting(&unittest_file(&["counter.tick()"]), rule);
    desk.write("mine/counter.py", format!("{COUNTER}print(sorted([2, 1]))\n"));
    assert_eq!(verdicts(&desk.test(&["e", "mine"])), ["pass", "pass"]);
    desk.write("exercises/e/test_e.py", unittest_file(&["pass"]));
    assert_eq!(verdicts(&desk.test(&["e", "mine"])), ["pass", "broken-rule"]);
}

#[test]
fn the_checks_of_bounds_cost_no_test_its_time() {
    needs!("cpp");
    let desk = Desk::new();
    let spec =
        "hand_in = [\"half.cpp\"]\n[limits]\ncpu_seconds = 0.3\n[[tests]]\nfile = \"tests.cpp\"\n";
    let tests =
        "#include <gtest/gtest.h>\nint half(int);\nTEST(Half, Of6) { EXPECT_EQ(half(6), 3); }\n";
    desk.exercise("e", spec).write("exercises/e/tests.cpp", tests);
    desk.write("reference/e/half.cpp", "int half(int n) { return n / 2; }");
    let slow_if_checked = "#include <vector>\nint half(int n) {\n#ifdef _GLIBCXX_ASSERTIONS\n\
        for (volatile int on = 1; on;) {}\n#endif\nreturn n / 2; }";
    assert_eq!(
        verdicts(&desk.write("mine/half.cpp", slow_if_checked).test(&["e", "mine"])),
        ["pass"]
    );
}
