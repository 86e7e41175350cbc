//! Tests `harness run`, and what `test --input` shows after a pass.

use std::ffi::OsStr;
use std::fs::File;
use std::process::Command;

use crate::support::{Desk, Ran, TWICE, TWICE_SOLVED, needs, project};

const CASES: &str = r#"[[case]]
name = "secret"
args = [77]
expect = 154
hidden = true
[[case]]
name = "small"
args = [2]
expect = 4
"#;
const SUM: &str = "[[case]]\nname = \"two\"\nstdin = \"1 2\"\nexpect = \"3\"\n";

fn twice(code: &str) -> Desk {
    let desk = Desk::new();
    desk.exercise("twice", &format!("{TWICE}{CASES}")).write("solution.py", code);
    desk
}

fn typing(desk: &Desk, command: &mut Command, keys: &str) -> Ran {
    Ran::of(command.stdin(File::open(desk.write("keys", keys).path("keys")).unwrap()))
}

/// Wraps the command so that all its streams are a terminal.
fn on_terminal(command: &Command) -> Command {
    let mut python = Command::new("python3");
    python.args(["-c", "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)"]);
    python.arg(command.get_program()).args(command.get_args());
    python.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    python.current_dir(command.get_current_dir().unwrap());
    python
}

#[test]
fn a_function_shows_what_it_returned_and_printed_with_no_reference() {
    needs!("python");
    let desk = twice("def twice(n):\n    print('got', n)\n    return n + 100\n");
    let ran = desk.run(&["run", "twice", "--input", "21"]);
    assert_eq!(ran.expect(0, &[]).stdout, "got 21\n\ncall      twice(21)\nreturned  121\n");
    desk.run(&["run", "twice"]).expect(0, &["Case small", "twice(2) returned 102"]);
}

#[test]
fn a_hidden_case_is_neither_run_nor_offered() {
    needs!("python");
    let desk = twice(TWICE_SOLVED);
    for command in ["run", "debug"] {
        let ran = desk.run(&[command, "twice", "--case", "secret"]);
        ran.expect(2, &["`secret` is hidden; choose from small"]);
        assert!(!ran.stdout.contains("77") && !ran.stderr.contains("77"));
        desk.run(&[command, "twice", "--case", "x"]).expect(2, &["no case `x`; choose from small"]);
    }
}

#[test]
fn a_crash_is_explained_and_leads_to_the_debugger() {
    needs!("python");
    let desk = twice("def twice(n):\n    print('before')\n    return [][n]\n");
    let said = ["before", "It crashed: solution.py:3", "return [][n]", "debug twice --input 5"];
    desk.run(&["run", "twice", "--input", "5"]).expect(1, &said);
    desk.write("solution.py", "def twice(n)\n");
    desk.run(&["run", "twice"]).expect(1, &["It does not compile: solution.py:1"]);
}

#[test]
fn a_programs_stdin_and_stdout_can_be_piped() {
    needs!("python");
    let desk = Desk::new();
    let code =
        "import sys\nprint(sum(map(int, input().split())), end='\\t\\x1b')\nsys.exit('note')";
    desk.exercise("sum", SUM).write("solution.py", code);
    let ran = typing(&desk, &mut desk.command(&["run", "sum"]), "40 2\n");
    assert_eq!(ran.expect(1, &["stderr | note", "It ended with status 1"]).stdout, "42\t\x1b");
    assert_eq!(desk.run(&["run", "sum"]).expect(1, &["Case two"]).stdout, "3\t\x1b");
}

#[test]
fn a_program_talks_on_a_terminal_of_its_own_and_stays_text() {
    needs!("python");
    let desk = Desk::new();
    let code =
        "import os\nname = input('Name? ')\nprint('Hi', name, os.isatty(0), '\\x1b[2J')\n1 / 0";
    desk.exercise("sum", SUM).write("solution.py", code);
    let command = desk.command(&["run", "sum", "--color", "never"]);
    let ran = typing(&desk, &mut on_terminal(&command), "Ada\n");
    ran.expect(1, &["Name?", "Hi Ada True \\x1b[2J", "It crashed: solution.py:4"]);
    assert!(!ran.stdout.contains(['\x1b', '\x1e']), "{:?}", ran.stdout);
}

#[test]
fn files_that_arguments_name_are_copied_in_and_shown_afterwards() {
    needs!("python");
    let (desk, greeter) = (Desk::new(), project("tests/programs/greeter"));
    desk.write("mine.txt", "quiet\n");
    let (file, words) = (greeter.join("reference/greeter.py"), "upper mine.txt loud.txt");
    let args =
        [OsStr::new("run"), greeter.as_ref(), file.as_ref(), "--argv".as_ref(), words.as_ref()];
    Ran::of(&mut desk.command(&args)).expect(0, &["loud.txt | QUIET"]);
    assert!(!desk.path("loud.txt").exists());
}

#[test]
fn an_input_that_passes_shows_what_it_gave() {
    needs!("python");
    let desk = twice("def twice(n):\n    print('got', n)\n    return 2 * n\n");
    desk.write("reference/twice/solution.py", TWICE_SOLVED);
    let said = ["PASS input", "call twice(21) returned 42 printed | got 21", "1 of 1 passed"];
    desk.run(&["test", "twice", "--input", "21"]).expect(0, &said);
}
