//! Tests `harness debug`, with real debuggers that read their commands from a pipe.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::support::{Desk, Ran, TWICE, TWICE_SOLVED, needs, skip};

const FUNCTION: &str = r#"[function]
name = "twice"
params = [{ name = "n", type = "int" }]
returns = "int"
[[case]]
name = "right"
args = [0]
expect = 0
[[case]]
name = "secret"
args = [77]
expect = 154
hidden = true
[[case]]
name = "wrong"
args = [1234]
expect = 2468
"#;
const PROGRAM: &str = r#"[[case]]
name = "all"
argv = ["two words", "$HOME"]
files = { "in.txt" = "data.txt" }
stdin = "1234"
expect = ""
"#;

fn has(debugger: &str) -> bool {
    let is_there = which::which(debugger).is_ok();
    if !is_there {
        skip(&format!("no {debugger}"));
    }
    is_there
}

/// Types each command once the phrase before it has appeared, and returns all the output.
fn session(desk: &Desk, args: &[&str], turns: &[(&str, &str)]) -> Ran {
    let (mut screen, output) = std::io::pipe().unwrap();
    let mut command = desk.command(&[&["debug"], args].concat());
    command.stdin(Stdio::piped()).stdout(output.try_clone().unwrap()).stderr(output);
    let mut child = command.spawn().unwrap();
    drop(command);
    let (sender, pieces) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut piece = [0; 4096];
        while let Ok(count @ 1..) = screen.read(&mut piece) {
            let _ = sender.send(String::from_utf8_lossy(&piece[..count]).into_owned());
        }
    });
    let next = || pieces.recv_timeout(std::time::Duration::from_secs(120));
    let (mut keys, mut shown, mut seen) = (child.stdin.take().unwrap(), String::new(), 0);
    for (awaited, typed) in turns {
        while !shown[seen..].contains(awaited) {
            shown += &next().unwrap_or_else(|_| panic!("no {awaited:?} in:\n{shown}"));
        }
        seen += shown[seen..].find(awaited).unwrap() + awaited.len();
        let _ = writeln!(keys, "{typed}");
    }
    drop(keys);
    shown.extend(std::iter::from_fn(|| next().ok()));
    Ran { code: child.wait().unwrap().code().unwrap(), stdout: shown, stderr: String::new() }
}

/// Checks that the debugger stops in the function. In `code`, the function must start on line 3
/// with `square = n * n`, which fails the case `wrong`.
fn stops_in_the_function(file: &str, code: &str, flags: &[&str], turns: &[(&str, &str)]) {
    let desk = Desk::new();
    desk.exercise("twice", FUNCTION).write(file, code);
    let ran = session(&desk, &[&["twice", file], flags].concat(), turns);
    ran.expect(0, &["Case wrong, the first that fails", "call twice(1234) returned 1522756"]);
    assert!(!ran.stdout.contains("twice(77)"));
}

const C: &str = "// mine\nint twice(int n) {\n    int square = n * n;\n    return square;\n}\n";
const GDB: [(&str, &str); 4] = [
    ("square = n * n;", "next"),
    ("return square", "print square"),
    ("= 1522756", "continue"),
    ("exited normally", "quit"),
];

#[test]
fn gdb_stops_in_c_and_cpp() {
    needs!("c", "cpp");
    if has("gdb") {
        stops_in_the_function("my file.c", C, &[], &GDB);
        stops_in_the_function("mine.cpp", C, &[], &GDB);
    }
}

#[test]
fn gdb_stops_in_rust() {
    needs!("rust");
    let code = "// mine\nfn twice(n: i32) -> i32 {\n    let square = n * n;\n    return square.abs();\n}\n";
    if has("gdb") {
        stops_in_the_function("mine.rs", code, &[], &GDB);
    }
}

#[test]
fn lldb_stops_in_c() {
    needs!("c");
    let turns = [("square = n * n;", "v n"), ("n = 1234", "continue"), ("status = 0", "quit")];
    if has("lldb") {
        stops_in_the_function("mine.c", C, &["--with", "lldb"], &turns);
    }
}

#[test]
fn dlv_stops_in_go() {
    needs!("go");
    let code = "// mine\nfunc twice(n int) int {\n\tsquare := n * n\n\treturn square\n}\n";
    let turns = [
        ("mine.go:3", "next"),
        ("mine.go:4", "print square"),
        ("1522756", "continue"),
        ("status 0", "quit"),
    ];
    if has("dlv") {
        stops_in_the_function("mine.go", code, &[], &turns);
    }
}

#[test]
fn jdb_stops_in_java() {
    needs!("java");
    let code =
        "class Mine {\n  int twice(int n) {\n    int square = n * n;\n    return square;\n  }\n}";
    let turns = [
        ("square = n * n;", "next"),
        ("return square", "print square"),
        ("= 1522756", "cont"),
        ("application exited", ""),
    ];
    stops_in_the_function("Mine.java", code, &[], &turns);
}

#[test]
fn node_stops_in_javascript() {
    needs!("javascript");
    let code = "// mine\nconst twice = (n) => {\n  const square = n * n;\n  return square;\n};\n";
    let turns = [
        ("break in mine.js:3", ""),
        ("debug>", "exec n + 1"),
        ("1235", "cont"),
        ("to disconnect", ".exit"),
    ];
    stops_in_the_function("mine.js", code, &[], &turns);
}

#[test]
fn pdb_stops_in_python_and_not_in_the_demo() {
    needs!("python");
    let code = "# mine\ndef twice(n):\n    square = n * n\n    return square\nprint(twice(5))\n";
    let turns = [("/mine.py(3)twice()", "next"), ("(4)", "p square"), ("1522756", "continue")];
    stops_in_the_function("mine.py", code, &[], &turns);
}

#[test]
fn a_program_gets_its_cases_input_while_the_debugger_gets_the_keys() {
    needs!("c", "python");
    let desk = Desk::new();
    desk.exercise("echo", PROGRAM).write("exercises/echo/data.txt", "filed");
    let python = "import sys\nprint(input(), *sys.argv[1:], open('in.txt').read(), sep='|')\n";
    let c = r#"#include <stdio.h>
int main(int argc, char **argv) {
    char typed[9], filed[9];
    scanf("%8s", typed), fscanf(fopen("in.txt", "r"), "%8s", filed);
    printf("%s|%s|%s|%s\n", typed, argv[1], argv[2], filed);
}"#;
    desk.write("a.py", python).write("a.c", c);
    let echo = ("1234|two words|$HOME|filed", "quit");
    session(&desk, &["echo", "a.py"], &[("-> import sys", "continue"), echo]).expect(0, &[]);
    if has("gdb") {
        session(&desk, &["echo", "a.c"], &[("a.c:4", "continue"), echo]).expect(0, &[]);
    }
}

#[test]
fn a_crash_is_shown_at_the_students_line() {
    needs!("cpp", "python");
    let desk = Desk::new();
    desk.exercise("twice", FUNCTION)
        .write("a.py", "def twice(n):\n    m = n + 1\n    return [][m]");
    let turns = [("(Pdb)", "continue"), ("a.py(3)twice()", "p m * 2"), ("202", "quit")];
    session(&desk, &["twice", "a.py", "--input", "100"], &turns).expect(0, &["IndexError"]);
    desk.write(
        "a.cpp",
        "#include <vector>\nint twice(int n) {\nint m = n + 1;\nreturn std::vector<int>().at(m); }",
    );
    let turns = [("(gdb)", "continue"), ("a.cpp:4", "print m * 2"), ("202", "quit")];
    if has("gdb") {
        session(&desk, &["twice", "a.cpp", "--input", "100"], &turns).expect(0, &["out_of_range"]);
    }
}

#[test]
fn a_hidden_failure_is_never_chosen() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("twice", FUNCTION).write("a.py", "def twice(n):\n    return 2 * n * (n != 77)");
    let ran = session(&desk, &["twice", "a.py"], &[("(Pdb)", "continue")]);
    ran.expect(0, &["No visible case fails", "twice(0) returned 0"]);
}

#[test]
fn a_missing_debugger_is_named_with_the_way_to_get_it() {
    needs!("c", "python");
    let desk = Desk::new();
    desk.exercise("twice", FUNCTION).write("a.c", C);
    let mut command = desk.command(&["debug", "twice", "a.c"]);
    command.env("CC", which::which("cc").unwrap()).env("PATH", desk.path("tools"));
    std::fs::create_dir(desk.path("tools")).unwrap();
    for tool in ["as", "ld"] {
        let link = desk.path("tools").join(tool);
        std::os::unix::fs::symlink(which::which(tool).unwrap(), link).unwrap();
    }
    Ran::of(&mut command).expect(2, &["gdb or lldb was not found", "apt install gdb"]);

    desk.exercise("own", &format!("{TWICE}[[case]]\nargs = [1]\nexpect = 2"));
    desk.write("a.py", TWICE_SOLVED);
    desk.run(&["debug", "own", "a.py", "--with", "gdb"]).expect(2, &["is debugged with pdb"]);
}

#[test]
fn a_graded_file_is_not_run_unconfined_unless_that_is_asked() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("ok", "[[case]]\nexpect = 'ok'").write("class/ada.py", "print('ok')");
    desk.run(&["grade", "ok", "class", "--out", "marks"]).expect(0, &[]);
    let debug = ["debug", "ok", "marks/submissions/ada/solution.py"];
    desk.run(&debug).expect(2, &["a student's work", "--no-sandbox"]);
    desk.run(&[&debug[..], &["--no-sandbox"]].concat()).expect(0, &["Pdb"]);
}
