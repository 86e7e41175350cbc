//! Tests the folders in which courses keep their tests, and in which students hand in their files.

use crate::support::{Desk, assert_verdict, needs};
use crate::unit_test_runs::{counting, unittest_file, verdicts};

#[test]
fn namesakes_in_different_folders_stay_apart_in_a_run_and_in_setup() {
    needs!("python");
    let desk = Desk::new();
    let spec = "hand_in = [\"app/models.py\"]\nsupport = [\"tests/models.py\"]\n\
        [[tests]]\nfile = \"one/test_it.py\"\n[[tests]]\nfile = \"two/test_it.py\"\n";
    desk.exercise("e", spec).write("exercises/e/tests/models.py", "DUE = {'one': 1, 'two': 2}\n");
    for part in ["one", "two"] {
        let tests = format!(
            "import app.models, tests.models\ndef test_{part}(): assert app.models.{part} == tests.models.DUE['{part}']\n"
        );
        desk.write(&format!("exercises/e/{part}/test_it.py"), tests);
    }
    desk.write("reference/e/app/models.py", "one, two = 1, 2\n");
    let result = desk.write("mine/app/models.py", "one, two = 1, 3\n").test(&["e", "mine"]);
    assert_eq!(verdicts(&result), ["pass", "wrong-answer"], "{result:#}");
    assert_verdict(&result, "wrong-answer", &["two/test_it.py:2"]);
    desk.run(&["setup", "e"]).expect(0, &[]);
    for path in ["app/models.py", "tests/models.py", "one/test_it.py", "two/test_it.py"] {
        assert!(desk.path(path).is_file(), "no {path}");
    }
}

#[test]
fn a_test_starts_a_script_by_its_name_and_the_script_reads_the_students_own_data() {
    needs!("python");
    let desk = Desk::new();
    let tests =
        "import subprocess\ndef test_it(): assert subprocess.getoutput('./say.py') == 'hello'\n";
    desk.exercise("e", "hand_in = [\"say.py\", \"word.txt\"]\n[[tests]]\nfile = \"test_it.py\"\n");
    desk.write("exercises/e/test_it.py", tests);
    for folder in ["reference/e", "mine"] {
        let script = "#!/usr/bin/env python3\nprint(open('word.txt').read())\n";
        desk.write(&format!("{folder}/say.py"), script)
            .write(&format!("{folder}/word.txt"), "hello");
    }
    assert_verdict(&desk.test(&["e", "mine"]), "pass", &[]);
    assert_verdict(
        &desk.write("mine/word.txt", "bye").test(&["e", "mine"]),
        "wrong-answer",
        &["bye"],
    );
}

#[test]
fn a_students_copy_of_a_packaged_class_does_no_harm_and_a_missing_package_is_named() {
    needs!("java");
    let library = "package p; public class Lib { static int two() { return 2; } public static void main(String[] a) {} }";
    let tests = "package p; class HalfTest { @org.junit.jupiter.api.Test void a() { assert Half.of(6) == 3; } }";
    let half = "package p; class Half { static int of(int n) { return n / Lib.two(); } }";
    let desk = Desk::new();
    let spec =
        "hand_in = [\"p/Half.java\"]\nsupport = [\"p\"]\n[[tests]]\nfile = \"p/HalfTest.java\"\n";
    desk.exercise("e", spec).write("exercises/e/p/Lib.java", library);
    desk.write("exercises/e/p/HalfTest.java", tests).write("reference/e/p/Half.java", half);
    desk.write("mine/p/Lib.java", library).write("mine/p/Half.java", half);
    assert_verdict(&desk.test(&["e", "mine"]), "pass", &[]);
    desk.write("mine/p/Half.java", half.replace("package p;", ""));
    desk.run(&["test", "e", "mine"]).expect(1, &["Half.java has no package line", "`package p;`"]);
}

#[test]
fn what_editors_and_compilers_leave_of_a_hidden_test_is_not_handed_out() {
    needs!("python");
    let desk = counting(
        &unittest_file(&["pass"]),
        "[[tests]]\nfile = \"more/test_more.py\"\nhidden = true\n",
    );
    let spec = desk.read("exercises/e/exercise.toml");
    desk.write("exercises/e/exercise.toml", format!("support = [\"more\"]\n{spec}"));
    desk.write(
        "exercises/e/more/test_more.py",
        unittest_file(&["pass"]).replace("test_a", "test_z"),
    );
    for name in ["test_more.py.orig", "test_more.bak", "test_more$1.class", "notes.txt"] {
        desk.write(&format!("exercises/e/more/{name}"), format!("this is {name}"));
    }
    desk.run(&["pack", "e", "--out", "handout"]).expect(0, &[]);
    let left = std::fs::read_dir(desk.path("handout/exercises/e/more")).unwrap();
    assert_eq!(Vec::from_iter(left.map(|item| item.unwrap().file_name())), ["notes.txt"]);
}

#[test]
fn a_failure_among_a_hidden_tests_parameters_is_not_quoted() {
    needs!("python");
    let tests = "import pytest, counter\ndef test_open(): pass\n\
        @pytest.mark.parametrize('got', [counter.tick() + 95173])\ndef test_shut(got): pass\n";
    let desk = counting(tests, "test.test_shut = { hidden = true }\n");
    let ran =
        desk.write("mine/counter.py", "def tick(): return 1 / 0\n").run(&["test", "e", "mine"]);
    assert!(!ran.expect(1, &["hidden tests are set up"]).stdout.contains("95173"), "{ran:#?}");
    desk.write("mine/counter.py", "raise ImportError('\\n\\nSay\\nwhy')\n");
    desk.run(&["test", "e", "mine"]).expect(1, &["Say why"]);
}
