//! Tests that students can see neither hidden cases' files nor anything that would give them away.

use crate::support::{Desk, TWICE, TWICE_SOLVED, needs};

const SECRET: &str = "90417";
/// This solution returns the secret if it can find it, and 0 otherwise.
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

/// Makes an exercise with a visible test file, and a hidden one that has these lines.
fn with_hidden_test(support: &str, hidden_lines: &str) -> Desk {
    let desk = Desk::new();
    let tests =
        "[[tests]]\nfile = 'test_open.py'\n[[tests]]\nfile = 'test_shut.py'\nhidden = true\n";
    desk.exercise("peek", &format!("support = {support}\n{tests}"));
    let test =
        "import unittest\nclass T(unittest.TestCase):\n    def test_it(self):\n        pass\n";
    desk.write("exercises/peek/test_open.py", format!("{test}open('data/open.txt').close()\n"));
    desk.write("exercises/peek/test_shut.py", format!("{test}{hidden_lines}\n"));
    for name in ["data/open.txt", "data/secret.txt", "more/1.txt", "oracle.py"] {
        desk.write(&format!("exercises/peek/{name}"), format!("# This is {}.\n", name.len()));
    }
    desk.write("reference/peek/solution.py", "x = 1\n");
    desk
}

#[test]
fn pack_refuses_support_that_only_a_hidden_test_uses() {
    needs!("python");
    for (support, lines, leak) in [
        ("['data']", "open('data/secret.txt').close()", "data/secret.txt"),
        ("['data', 'more']", "import os; os.listdir('more')", "more/1.txt"),
        ("['data', 'oracle.py']", "import oracle", "oracle.py"),
    ] {
        let desk = with_hidden_test(support, lines);
        desk.run(&["pack", "peek", "--out", "out"]).expect(2, &[leak, "hidden_support"]);
        assert!(!desk.path("out").exists());
    }
    let desk =
        with_hidden_test("['data', 'oracle.py']", "import oracle; open('data/open.txt').close()");
    desk.write("exercises/peek/statement.md", "You may use oracle.py.");
    desk.run(&["pack", "peek", "--out", "out"])
        .expect(0, &["Students can read: data/open.txt, data/secret.txt, oracle.py"]);
}

#[test]
fn pack_refuses_a_hidden_case_that_lies_in_support_or_is_copied_there() {
    for (support, leak) in
        [("secret", "secret/1.ans"), ("copy.txt", "copy of the hidden secret/1.in")]
    {
        let desk = Desk::new();
        let cases = "[[case]]\nexpect = ''\n[[case]]\nfolder = 'secret'\nhidden = true\n";
        desk.exercise("sum", &format!("support = ['{support}']\n{cases}"));
        for name in ["secret/1.in", "copy.txt"] {
            desk.write(&format!("exercises/sum/{name}"), "4 8 15 16 23 42 108\n");
        }
        desk.write("exercises/sum/secret/1.ans", "216\n");
        desk.run(&["pack", "sum", "--out", "out"]).expect(2, &[leak]);
    }
}

#[test]
fn a_hidden_rule_does_not_show_its_list() {
    needs!("python");
    let desk = Desk::new();
    let rules =
        "[[rule]]\nforbid = ['fsum']\nhidden = true\n[[rule]]\nforbid = ['prod']\nhidden = true\n";
    desk.exercise("twice", &format!("{TWICE}[[case]]\nargs = [1]\nexpect = 2\n{rules}"));
    desk.write("solution.py", "import math\ndef twice(n):\n    return int(math.fsum([n, n]))\n");
    for command in
        [&["test", "twice"][..], &["test", "twice", "--format", "json"], &["show", "twice"]]
    {
        let said = desk.run(command).stdout;
        assert!(
            said.contains("twice") && !said.contains("fsum") && !said.contains("prod"),
            "{said}"
        );
    }
    assert_eq!(desk.test(&["twice"])["score"], 2.0);
}

#[test]
fn a_declaration_from_the_reference_is_shown_without_its_default_values() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("code", "driver = 'main.py'\n[[case]]\nexpect = '1'\n");
    desk.write("exercises/code/main.py", "import solution\nprint(solution.decode(1))\n");
    let reference = format!("def decode(n,  # {SECRET}\n           key={SECRET}):\n    return n\n");
    desk.write("reference/code/solution.py", reference).write("solution.py", "x = 1\n");
    let ran = desk.run(&["test", "code"]);
    assert!(!ran.expect(1, &["def decode(n, key=...)"]).stdout.contains(SECRET));
}

#[test]
fn advice_that_only_a_hidden_case_earns_is_not_shown() {
    needs!("python");
    let desk = Desk::new();
    let cases = "[[case]]\nargs = [1]\n[[case]]\nargs = [700]\nhidden = true\n";
    let wraps = "def twice(n):\n    return 2 * n % 1000\n";
    desk.exercise("twice", &format!("{TWICE}{cases}")).write("solution.py", wraps);
    desk.write("reference/twice/good.py", TWICE_SOLVED);
    desk.write("reference/twice/wrong/wraps.py", format!("# advice: 700 wraps around\n{wraps}"));
    desk.run(&["verify", "twice", "--update"]).expect(0, &[]);
    assert!(desk.read("exercises/twice/answers.json").contains("700 wraps"));
    assert!(!desk.run(&["test", "twice"]).expect(1, &["hidden"]).stdout.contains("700"));
}
