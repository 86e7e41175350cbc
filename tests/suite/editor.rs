//! `test --format editor`, and the tasks that a workspace gives VS Code.

use regex::Regex;
use serde_json::Value;

use crate::homework::total;
use crate::support::{Desk, TWICE, TWICE_SOLVED, needs};
use crate::workspace::course;

const TASKS: &str = "mine/.vscode/tasks.json";

#[track_caller]
fn lines(desk: &Desk, args: &[&str]) -> Vec<String> {
    let ran = desk.run(&[&["test", "--format", "editor"], args].concat());
    ran.expect(i32::from(!ran.stdout.is_empty()), &[]);
    ran.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn each_failure_is_one_line_at_its_place() {
    needs!("python");
    let desk = Desk::new();
    let cases = "[[case]]\nname = 'one'\nargs = [1]\nexpect = 2\n\
        [[case]]\nargs = [4321]\nexpect = 8642\nhidden = true\n\
        [[rule]]\nname = 'no eval'\nforbid = ['eval']\n";
    desk.exercise("twice", &format!("{TWICE}{cases}"));
    for (body, start, end) in [
        ("return n", "2:1: error: wrong answer in case `one`", "twice(1) (and 1 more case)"),
        ("return [][n]", "3:5: error: runtime error in case `one`: list index", "more case)"),
        ("return (n", "3:5: error: ", "(SyntaxError)"),
        ("return eval('2 * n')", "3:5: error: breaks the rule `no eval`", ""),
        ("return 2 if n == 1 else [][n]", "2:1: error: runtime error", "this case is hidden"),
        ("raise KeyError('a\\nb.py:1:1: error: \\x1b')", "3:5: error: runtime error", ""),
    ] {
        desk.write("my work/solution.py", format!("# Mine.\ndef twice(n):\n    {body}\n"));
        let found = lines(&desk, &["twice", "my work"]);
        let errors: Vec<_> = found.iter().filter(|line| !line.contains(": warning: ")).collect();
        assert_eq!(errors.len(), 1, "{found:#?}");
        assert!(errors[0].starts_with(&format!("my work/solution.py:{start}")), "{found:#?}");
        assert!(errors[0].ends_with(end) && !errors[0].contains(['\x1b']), "{found:#?}");
        assert!(!found.concat().contains("4321"));
    }
    desk.write("my work/solution.py", TWICE_SOLVED);
    let passed = desk.run(&["test", "twice", "my work", "--format", "editor"]);
    assert_eq!(passed.expect(0, &["twice: 3 of 3 passed."]).stdout, "");
}

#[test]
fn a_lead_is_a_warning_and_a_helper_has_its_own_path() {
    needs!("python");
    let desk = total();
    desk.write("total.py", "import sys\ninput('How many? ')\nprint(6)\n");
    let found = lines(&desk, &["total.py"]);
    assert!(found[0].starts_with("total.py:1:1: error: ") && found[0].ends_with("input: 3⏎1 2 3"));
    assert!(found[1].starts_with("total.py:2:1: warning: this may be the cause"), "{found:#?}");

    desk.write("total.py", "import adding\nadding.add()\n");
    desk.write("adding.py", "def add():\n\treturn 1 / 0\n");
    assert!(lines(&desk, &["total.py"])[0].starts_with("adding.py:2:2: error: runtime error"));
}

#[test]
fn compilers_and_memory_checks_give_their_lines() {
    needs!("c");
    let desk = total();
    desk.write("sum.c", "int main(void) {\n  return missing;\n}\n");
    assert!(lines(&desk, &["sum.c"])[0].starts_with("sum.c:2:3: error: "));
    desk.write("sum.c", "int *volatile nowhere;\nint main(void) {\n  return *nowhere;\n}\n");
    let found = lines(&desk, &["sum.c"]);
    assert!(found[0].starts_with("sum.c:3:3: error: runtime error"), "{found:#?}");
}

#[test]
fn the_task_of_a_workspace_finds_the_failing_line() {
    needs!("python");
    let desk = course();
    desk.run_in("mine", &["next"]).expect(0, &[]);
    desk.write("mine/twice/solution.py", "def twice(n):\n    return n / 0\n");
    let task = &serde_json::from_str::<Value>(&desk.read(TASKS)).unwrap()["tasks"][0];
    let words = task["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let args: Vec<_> = words
        .map(|word| if word == "${relativeFile}" { "twice/solution.py" } else { word })
        .collect();
    let ran = desk.run_in("mine", &args);
    let pattern = &task["problemMatcher"]["pattern"];
    let matcher = Regex::new(pattern["regexp"].as_str().unwrap()).unwrap();
    let found = matcher.captures(ran.expect(1, &[]).stdout.lines().next().unwrap()).unwrap();
    let part = |name: &str| &found[pattern[name].as_u64().unwrap() as usize];
    assert_eq!(["file", "location", "severity"].map(part), ["twice/solution.py", "2", "error"]);
    assert_eq!(&matcher.captures(r"C:\a b\x.py:2:5: note: y:1:1: z").unwrap()[1], r"C:\a b\x.py");
}

#[test]
fn a_students_own_settings_are_never_replaced() {
    let desk = Desk::new();
    desk.write(TASKS, "// mine\n{}").write("mine/.vscode/settings.json", "{}");
    for args in [&["start", "mine"][..], &["start", "mine", "--fresh"]] {
        desk.run(args).expect(0, &["tasks.json is yours, and was left as it is"]);
        assert_eq!(desk.read(TASKS), "// mine\n{}");
        assert_eq!(desk.read("mine/.vscode/settings.json"), "{}");
    }
    std::fs::remove_file(desk.path(TASKS)).unwrap();
    desk.run(&["start", "mine"]).expect(0, &[]);
    let edited = desk.read(TASKS).replace("this file", "my file");
    desk.write(TASKS, &edited);
    assert!(!desk.run(&["start", "mine"]).expect(0, &[]).stderr.contains("tasks.json"));
    assert_eq!(desk.read(TASKS), edited);
}

#[test]
fn an_endless_loop_is_waited_for_only_once() {
    needs!("python");
    let desk = Desk::new();
    let cases = "[[case]]\nargs = [1]\nexpect = 2\n[[case]]\nargs = [2]\nexpect = 4\n";
    desk.exercise("twice", &format!("{TWICE}[limits]\ncpu_seconds = 0.2\n{cases}"));
    desk.write("solution.py", "def twice(n):\n    while True: pass\n");
    let first = &lines(&desk, &["twice"])[0];
    assert!(first.contains("error: time limit") && !first.contains("more case"), "{first}");
}
