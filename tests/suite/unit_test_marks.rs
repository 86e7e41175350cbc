//! Tests points and hiding for single tests, from the spec and from Gradescope's marks.

use serde_json::{Value, json};

use crate::support::{Desk, Ran, course_python, needs};
use crate::unit_test_runs::{counting, unittest_file, verdicts};

fn scores(result: &Value) -> (f64, f64) {
    (result["score"].as_f64().unwrap(), result["max_score"].as_f64().unwrap())
}

#[test]
fn the_spec_gives_points_to_single_tests_and_a_later_entry_wins() {
    needs!("python");
    let tests = unittest_file(&["pass", "pass", "self.assertEqual(counter.tick(), 1)"]);
    let table =
        "points = 2\ntest.\"test_*\" = { points = 5 }\ntest.\"T.test_b\" = { points = 0.5 }\n";
    let desk = counting(&tests, table);
    desk.write("mine/counter.py", "def tick(): return 0\n");
    assert_eq!(scores(&desk.test(&["e", "mine"])), (5.5, 10.5));

    let desk = counting(&tests, "test.tset_a = { hidden = true }\n");
    desk.run(&["test", "e", "mine"]).expect(2, &["`tset_a`", "runs no such test"]);
}

#[test]
fn what_a_hidden_test_gave_the_code_reaches_no_visible_failure() {
    needs!("python");
    let bodies = ["counter.tick(95173)", "counter.tick(1)", "counter.tick(2)"];
    let desk = counting(&unittest_file(&bodies), "test.test_a = { hidden = true }\n");
    desk.write("reference/e/counter.py", "def tick(n): pass\n");
    let code = "seen = []\ndef tick(n):\n    seen.append(n)\n    print(seen)\n    \
        if n == 1 or len(seen) == 3: raise ValueError(seen)\n";
    desk.write("mine/counter.py", code);
    let result = desk.test(&["e", "mine"]);
    assert_eq!(verdicts(&result), ["pass", "runtime-error", "runtime-error"], "{result:#}");
    for format in ["text", "json", "junit", "gradescope"] {
        let ran = match format {
            "text" => desk.run(&["test", "e", "mine"]),
            _ => desk.run(&["test", "e", "mine", "--format", format]),
        };
        ran.expect(1, &["[1]", "only after hidden tests"]);
        assert!(!ran.stdout.contains("95173"), "{ran:#?}");
    }
    desk.run(&["pack", "e", "--out", "handout"]).expect(2, &["test_e.py holds a hidden test"]);
    desk.run(&["setup", "e"]);
    assert!(!desk.path("test_e.py").exists());
}

#[test]
fn gradescopes_marks_hide_tests_and_keep_their_file_out_of_the_handout() {
    let Some(python) = course_python() else { return };
    let tests = "import unittest, counter\nfrom gradescope_utils.autograder_utils.decorators import *\n\
        class T(unittest.TestCase):\n    @weight(2)\n    @visibility('hidden')\n    \
        def test_a(self): self.assertLess(counter.tick(), 95173)\n    @weight(3)\n    @hide_errors('Count from one.')\n    \
        def test_b(self): self.assertLess(counter.tick(), 95173)\n    @weight(4)\n    def test_c(self): pass\n";
    let desk =
        counting(tests, "test.test_c = { points = 1 }\n[[tests]]\nfile = \"test_open.py\"\n");
    desk.write("exercises/e/test_open.py", unittest_file(&["pass"]).replace("test_a", "test_open"));
    desk.write("mine/counter.py", "def tick(): return 10**6\n");
    let run = |args: &[&str]| Ran::of(desk.command(args).env("PYTHON", &python));
    let shown = run(&["test", "e", "mine"]);
    assert!(!shown.expect(1, &["Count from one."]).stdout.contains("95173"), "{shown:#?}");
    let result = run(&["test", "e", "mine", "--format", "gradescope"]).json();
    let marks = |test: &Value| json!([test["max_score"], test["visibility"]]);
    assert_eq!(
        Value::from_iter(result["tests"].as_array().unwrap().iter().map(marks)),
        json!([[2, "hidden"], [3, "visible"], [1, "visible"], [0, "visible"]])
    );
    run(&["pack", "e", "--out", "handout"]).expect(0, &["1 case, leaving out 2 hidden and 1 more"]);
    assert!(desk.path("handout/exercises/e/test_open.py").exists());
    assert!(!desk.path("handout/exercises/e/test_e.py").exists());
}

#[test]
fn graded_test_gives_points_and_hides_in_both_junits() {
    needs!("java");
    let annotation = "import java.lang.annotation.*;\n@Retention(RetentionPolicy.RUNTIME) @interface GradedTest {\n\
        double max_score() default 1; String visibility() default \"visible\"; }";
    for test in ["org.junit.Test", "org.junit.jupiter.api.Test"] {
        let tests = format!(
            "import {test};\npublic class HalfTest {{\n\
            @Test @GradedTest(max_score = 2.5) public void a() {{ assert Half.of(0) == 0; }}\n\
            @Test @GradedTest(max_score = 9, visibility = \"hidden\") public void b() {{ assert Half.of(95174) == 47587; }} }}"
        );
        let desk = Desk::new();
        let spec = "hand_in = [\"Half.java\"]\nsupport = [\"GradedTest.java\"]\n[[tests]]\nfile = \"HalfTest.java\"\n";
        desk.exercise("e", spec).write("exercises/e/HalfTest.java", tests);
        desk.write("exercises/e/GradedTest.java", annotation);
        desk.write(
            "reference/e/Half.java",
            "class Half { static int of(int n) { return n / 2; } }",
        );
        desk.write("mine/Half.java", "class Half { static int of(int n) { return n; } }");
        let result = desk.test(&["e", "mine"]);
        assert_eq!(scores(&result), (2.5, 11.5), "{result:#}");
        assert!(!result.to_string().contains("95174"), "{result:#}");
    }
}
