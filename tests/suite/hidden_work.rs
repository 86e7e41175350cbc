//! What hidden cases need, and what they would give away, reaches no student.

use crate::support::{Desk, needs};

const SECRET: &str = "90417";
/// It answers with the secret where it can find it, and with 0 elsewhere.
const PEEKS: &str = "import os\n\ndef peek():\n    here = os.path.dirname(__file__)\n    \
    for path in ['data/secret.txt', os.path.join(here, 'data/secret.txt')]:\n        \
    if os.path.exists(path):\n            return int(open(path).read())\n    return 0\n";

fn with_data(spec: &str) -> Desk {
    let desk = Desk::new();
    let head = "languages = ['python']\nsupport = ['data']\n";
    desk.exercise("peek", &format!("{head}{spec}"));
    desk.write("exercises/peek/data/open.txt", "1\n");
    desk.write("exercises/peek/data/secret.txt", SECRET);
    desk.write("reference/peek/solution.py", PEEKS).write("solution.py", PEEKS);
    desk
}

fn assert_handout_works_without_the_secret(desk: &Desk) {
    desk.run(&["pack", "peek", "--out", "out"]).expect(0, &[]);
    for entry in walkdir::WalkDir::new(desk.path("out")) {
        let path = entry.unwrap().into_path();
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        assert!(!text.contains(SECRET) && !text.contains("hidden_support"), "{}", path.display());
    }
    desk.run_in("out", &["test", "peek", "../solution.py"]).expect(0, &[]);
}

#[test]
fn only_a_hidden_case_finds_the_hidden_data() {
    needs!("python");
    let desk = with_data(&format!(
        "hidden_support = ['data/secret.txt']\n[function]\nname = 'peek'\nparams = []\nreturns = 'int'\n\
         [[case]]\nargs = []\nexpect = 0\n[[case]]\nargs = []\nexpect = {SECRET}\nhidden = true\n"
    ));
    assert_eq!(desk.test(&["peek", "solution.py"])["score"], 2.0);
    assert_handout_works_without_the_secret(&desk);
}

#[test]
fn only_a_hidden_test_file_finds_the_hidden_data_and_code() {
    needs!("python");
    let desk = with_data(
        "hidden_support = ['data/secret.txt', 'answers.py']\n\
         [[tests]]\nfile = 'test_open.py'\n[[tests]]\nfile = 'test_shut.py'\nhidden = true\n",
    );
    let test = |body: &str| {
        format!(
            "import importlib.util, unittest, solution\n\
             class T(unittest.TestCase):\n    def test_it(self):\n        {body}\n"
        )
    };
    desk.write("exercises/peek/answers.py", format!("SECRET = {SECRET}\n"));
    desk.write(
        "exercises/peek/test_open.py",
        test("assert solution.peek() == 0 and not importlib.util.find_spec('answers')"),
    );
    desk.write(
        "exercises/peek/test_shut.py",
        test("import answers; assert solution.peek() == answers.SECRET"),
    );
    assert_eq!(desk.test(&["peek", "solution.py"])["score"], 2.0);
    assert_handout_works_without_the_secret(&desk);
}

#[test]
fn hidden_support_that_no_case_could_get_or_that_students_get_too_is_refused() {
    let case = "[[case]]\nstdin = ''\nexpect = ''\n";
    for (spec, phrase) in [
        (format!("hidden_support = ['data/secret.txt']\n{case}"), "no case is hidden"),
        (format!("hidden_support = ['data']\n{case}hidden = true\n"), "name it in one place"),
        (format!("hidden_support = ['a.py']\n{case}hidden = true\n"), "a.py is code"),
    ] {
        let desk = with_data(&spec);
        desk.write("exercises/peek/a.py", "");
        desk.run(&["show", "peek"]).expect(2, &[phrase]);
    }
}
