//! `harness import` on autograders that use gradescope-utils.
#![cfg(unix)]

use crate::classroom::zip;
use crate::import_classroom::{import, run_with_python, summary};
use crate::support::{Desk, course_python, needs};

const RUNNER: &str = "import sys, unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
JSONTestRunner(stream=sys.stdout).run(unittest.defaultTestLoader.discover('tests'))
";
const HEAD: &str =
    "import subprocess, unittest\nfrom gradescope_utils.autograder_utils.decorators import *\n";
const TESTS: &str = "import twice, numbers_to_try
class Twice(unittest.TestCase):
    @weight(2)
    def test_small(self):
        self.assertEqual(twice.twice(numbers_to_try.SMALL), 4)
    @weight(3)
    @visibility('after_published')
    def test_tall(self):
        self.assertEqual(twice.twice(9), 18)
    @partial_credit(4)
    def test_up(self, set_score):
        set_score(min(4, twice.twice(1)))
";

fn autograder(script: &str, tests: &str) -> Desk {
    let desk = Desk::new();
    desk.write("repo/run_autograder", format!("#!/bin/bash\n{script}\npython3 run_tests.py\n"))
        .write("repo/setup.sh", "pip3 install -r /autograder/source/requirements.txt\n")
        .write("repo/requirements.txt", "gradescope-utils>=0.3\n")
        .write("repo/run_tests.py", RUNNER)
        .write("repo/numbers_to_try.py", "SMALL = 2\n")
        .write("repo/tests/test_twice.py", format!("{HEAD}{tests}"));
    desk
}

#[test]
fn the_score_is_the_one_that_gradescopes_runner_gives() {
    let Some(python) = course_python() else { return };
    let desk = autograder("SRC=/autograder/source\ncp submission/twice.py ${SRC}/\ncd $SRC", TESTS);
    desk.write("repo/solution/twice.py", "def twice(n):\n    return 4 if n == 1 else 2 * n\n")
        .write("repo/attempt/twice.py", "")
        .write("work/twice.py", "def twice(n):\n    return n * n\n");
    import(&desk)
        .expect(0, &["hand in: twice.py", "copies: numbers_to_try.py.", "not copied: attempt"]);
    let ours = run_with_python(&desk, &python, &["test", "hw", "work", "--format", "json"]).json();
    assert_eq!(summary(&ours), "3/9 PFF");
    assert_eq!(ours["cases"][1]["hidden"], true);

    desk.write("repo/twice.py", desk.read("work/twice.py"));
    let mut by_hand = std::process::Command::new(python);
    let theirs =
        crate::support::Ran::of(by_hand.arg("run_tests.py").current_dir(desk.path("repo"))).json();
    assert_eq!(theirs["score"].as_f64(), ours["score"].as_f64());
}

#[test]
fn a_zip_that_copies_everything_gets_its_hand_in_from_the_tests() {
    let desk = autograder(
        "cp -r /autograder/submission/* /autograder/source/\ncd /autograder/source",
        TESTS,
    );
    let names = ["run_autograder", "run_tests.py", "numbers_to_try.py", "tests/test_twice.py"];
    desk.write("hw.zip", zip(&names.map(|name| (name, desk.read(&format!("repo/{name}"))))));
    desk.run(&["import", "hw.zip"])
        .expect(0, &["hand in: twice.py.", "Nothing can be graded until"]);
}

#[test]
fn tests_that_start_a_compiled_program_become_a_project() {
    needs!("c");
    let Some(python) = course_python() else { return };
    let tests = "class Twice(unittest.TestCase):
    @weight(2)
    def test_small(self):
        self.assertEqual(subprocess.run(['./twice', '2']).returncode, int(open('reference/2').read()))
    @weight(0.5)
    def test_tall(self):
        self.assertEqual(subprocess.run(['./twice', '9']).returncode, 18)
    @partial_credit(4)
    def test_up(self, set_score):
        set_score(1)
";
    let desk = autograder("cd /autograder/source\nbash build.sh", tests);
    desk.write(
        "repo/build.sh",
        "cp ../submission/twice.c .\ngcc -o /autograder/source/twice twice.c\n",
    )
    .write("repo/reference/2", "4")
    .write("work/twice.c", "int main(int c, char **v) { return 4; }\n");
    import(&desk).expect(
        1,
        &["Twice.test_up in tests/test_twice.py: its score depends on `@partial_credit(4)`"],
    );
    let ours = run_with_python(&desk, &python, &["test", "hw", "work", "--format", "json"]).json();
    assert_eq!(summary(&ours), "2/2.5 PF");
}

#[test]
fn what_changes_the_score_unseen_is_refused_or_listed() {
    let script = "cp /autograder/submission/twice.py /autograder/source\ncd /autograder/source";
    for (runner, code, phrase) in [
        ("print('{}')", 2, "no other kind of autograder"),
        ("JSONTestRunner().run(make_suite())", 2, "makes its tests as it runs"),
        ("JSONTestRunner().run(loader.discover(folder))", 2, "give `discover` plain strings"),
        (
            "JSONTestRunner(post_processor=late).run(loader.discover('tests'))",
            1,
            "`post_processor`",
        ),
    ] {
        import(autograder(script, TESTS).write("repo/run_tests.py", runner))
            .expect(code, &[phrase]);
    }
    let loops = "cp submission/a.c source\ncd source\nfor f in *.c; do gcc $f; done";
    import(&autograder(loops, TESTS)).expect(1, &["`build` does what run_autograder did"]);
    import(&autograder(&format!("service mysql start\n{script}"), TESTS))
        .expect(1, &["`service mysql start`"]);
}
