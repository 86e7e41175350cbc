//! Tests checkers of `kind = "program"`, in both protocols.

use serde_json::Value;

use crate::support::{Desk, TWICE, TWICE_SOLVED, assert_verdict, has_toolchain, needs};

/// Runs `checker` on a case whose input is `in`, whose output is `out` and whose answer is `ans`.
fn judged(protocol: &str, name: &str, checker: &str) -> Value {
    let desk = Desk::new();
    let spec = format!(
        "[checker]\nkind = 'program'\nprogram = '{name}'\nprotocol = '{protocol}'\nargs = ['extra']
         [[case]]\nstdin = 'in'\nexpect = 'ans'"
    );
    desk.exercise("x", &spec).write(&format!("exercises/x/{name}"), checker);
    let ran =
        desk.write("solution.py", "print('out', end='')").run(&["test", "x", "--format", "json"]);
    assert_eq!(ran.code == 2, ran.json()["verdict"] == "error");
    ran.json()
}

#[test]
fn a_kattis_checker_gets_its_files_and_leaves_a_message() {
    needs!("python");
    let checker = |files: &str| {
        format!(
            "import sys
_, given, answer, feedback, extra = sys.argv
for name in {files}:
    with open(feedback + name + 'message.txt', 'w') as file:
        print(name, open(given).read(), open(answer).read(), sys.stdin.read(), extra, file=file)
sys.exit(43)"
        )
    };
    let both = judged("kattis", "check.py", &checker("['team', 'judge']"));
    assert_verdict(&both, "wrong-answer", &["team in ans out extra"]);
    assert_verdict(
        &judged("kattis", "check.py", &checker("['judge']")),
        "wrong-answer",
        &["judge in"],
    );
    assert_verdict(&judged("kattis", "check.py", "raise SystemExit(42)"), "pass", &[]);
    assert_verdict(&judged("kattis", "check.py", "pass"), "error", &["42 or 43"]);
    let crash = judged("kattis", "check.py", "\nint(input())");
    assert_verdict(&crash, "error", &["crashed at check.py:2: invalid literal"]);
}

#[test]
fn a_testlib_checker_speaks_by_its_exit_status() {
    needs!("python");
    for (status, verdict, phrase) in [
        (0, "pass", ""),
        (1, "wrong-answer", "in out ans"),
        (2, "wrong-format", "in out ans"),
        (3, "error", "status 3"),
        (7, "error", "points"),
    ] {
        let checker = format!(
            "import sys\nprint(*(open(name).read() for name in sys.argv[1:4]), file=sys.stderr)\nsys.exit({status})"
        );
        assert_verdict(&judged("testlib", "check.py", &checker), verdict, &[phrase]);
    }
    let curt = judged("testlib", "check.py", "import sys\nsys.exit('too small')");
    assert_verdict(&curt, "wrong-answer", &["too small"]);
}

/// Each checker refuses the output and quotes its first line, or crashes if the output tells it to.
const CHECKERS: [(&str, &str, &str); 7] = [
    (
        "c",
        "check.c",
        r#"#include <stdio.h>
#include <stdlib.h>
int main(int n, char **a) { char s[9]; if (CRASH) abort(); fputs(fgets(s, 9, fopen(a[2], "r")), stderr); return 1; }"#,
    ),
    (
        "cpp",
        "check.cpp",
        r#"#include <cstdio>
int main(int, char **a) { char s[9]; if (CRASH) throw 1; fputs(fgets(s, 9, fopen(a[2], "r")), stderr); return 1; }"#,
    ),
    (
        "java",
        "Check.java",
        r#"class Check { public static void main(String[] a) throws Exception {
    if (CRASH) throw new IllegalStateException();
    System.err.print(java.nio.file.Files.readString(java.nio.file.Path.of(a[1]))); System.exit(1); } }"#,
    ),
    (
        "python",
        "check.py",
        "import sys\nif CRASH: [][0]\nprint(open(sys.argv[2]).read(), file=sys.stderr)\nsys.exit(1)",
    ),
    (
        "go",
        "check.go",
        r#"package main
import "os"
func main() { if CRASH { panic("no") }; s, _ := os.ReadFile(os.Args[2]); os.Stderr.Write(s); os.Exit(1) }"#,
    ),
    (
        "rust",
        "check.rs",
        r#"fn main() { if CRASH { panic!() }
    eprint!("{}", std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap()); std::process::exit(1) }"#,
    ),
    (
        "javascript",
        "check.js",
        r#"if (CRASH) throw new Error("no");
console.error(require("fs").readFileSync(process.argv[3], "utf8")); process.exit(1);"#,
    ),
];

#[test]
fn a_crash_is_never_taken_for_a_refusal_in_any_language() {
    needs!("python");
    for (_, name, code) in CHECKERS.into_iter().filter(|(language, ..)| has_toolchain(language)) {
        let refusal = judged("testlib", name, &code.replace("CRASH", "0 == 1"));
        assert_verdict(&refusal, "wrong-answer", &[": out"]);
        let crash = judged("testlib", name, &code.replace("CRASH", "1 == 1"));
        assert_verdict(&crash, "error", &["the checker"]);
        assert!(crash["score"].is_null());
    }
}

#[test]
fn a_checker_that_hangs_is_an_error() {
    needs!("python");
    let result = judged("kattis", "check.py", "import time\ntime.sleep(90)");
    assert_verdict(&result, "error", &["ran for more than"]);
}

#[test]
fn a_functions_checker_reads_json_and_one_that_does_not_build_is_no_verdict() {
    needs!("python");
    let desk = Desk::new();
    let tables =
        "[checker]\nkind = 'program'\nprogram = 'check.py'\n[[case]]\nargs = [4]\nexpect = 1";
    desk.exercise("twice", &format!("{TWICE}{tables}")).write("solution.py", TWICE_SOLVED);
    let checker = "import json, sys
seen = [json.load(file) for file in (open(sys.argv[1]), open(sys.argv[2]), sys.stdin)]
sys.exit(42 if seen == [[4], 1, 8] else 43)";
    desk.write("exercises/twice/check.py", checker).run(&["test", "twice"]).expect(0, &[]);
    desk.write("exercises/twice/check.py", "def (");
    desk.run(&["test", "twice"]).expect(2, &["checker does not compile"]);
}

#[test]
fn testlibs_message_overrules_its_status() {
    needs!("python");
    let saying = |message: &str, status: u8| {
        let checker =
            format!("import sys\nprint({message:?}, file=sys.stderr)\nsys.exit({status})");
        judged("testlib", "check.py", &checker)
    };
    assert_verdict(&saying("partially correct (0) too slow", 0), "wrong-answer", &["too slow"]);
    assert_verdict(&saying("partially correct (1) nearly", 1), "error", &["quitp"]);
    assert_verdict(&saying("points 0 too slow", 7), "wrong-answer", &["too slow"]);
    assert_verdict(&saying("points 2", 7), "error", &["from 0 to 1"]);
    let quarter = saying("points 0.25 nearly", 7);
    assert_eq!(quarter["score"], 0.25);
    assert!(quarter["notes"][0].as_str().unwrap().contains("earns 25% of its points"));
    let usage = saying("FAIL Program must be run with the following arguments: ...", 3);
    assert_verdict(&usage, "error", &["registerTestlibCmd(4, argv)"]);
}

#[test]
fn an_argument_that_testlib_takes_for_its_report_hides_no_verdict() {
    needs!("python");
    let checker = r#"import sys
words = "1 < 2"
if sys.argv[5:] == ["-appes"]:
    words = '<result outcome = "partially-correct" pctype = "0">1 &lt; 2</result>'
print(words, file=open(sys.argv[4], "w"))
print("See file to check exit message", file=sys.stderr)"#;
    assert_verdict(&judged("testlib", "check.py", checker), "wrong-answer", &["(0) 1 < 2"]);
}

#[test]
fn a_refusal_of_crlf_is_made_visible() {
    needs!("python");
    let desk = Desk::new();
    let checker = "import sys\nsys.exit(42 if sys.stdin.buffer.read() == b'yes\\n' else 43)";
    desk.exercise("x", "[checker]\nkind = 'program'\nprogram = 'c.py'\n[[case]]\nexpect = 'yes'")
        .write("exercises/x/c.py", checker);
    let check = |output: &str| desk.write("out", output).run(&["check", "x", "out"]);
    check("yes\r\n").expect(1, &["wrong format", "(CRLF)", r"yes\r"]);
    check("no\r\n").expect(1, &["wrong answer", r"no\r"]);
}

#[test]
fn a_checker_finds_the_cases_arguments_and_files() {
    needs!("python");
    let desk = Desk::new();
    let checker = r"import pathlib, sys
beside = pathlib.Path(sys.argv[1]).parent
seen = [(beside / name).read_text() for name in ('arguments', 'files/in/words')]
sys.exit(42 if seen == ['-n\ntwo words\n', 'some'] else 43)";
    let case = "argv = ['-n', 'two words']\nfiles = { 'in/words' = 'words' }\nexpect = ''";
    desk.exercise("x", &format!("[checker]\nkind = 'program'\nprogram = 'c.py'\n[[case]]\n{case}"))
        .write("exercises/x/c.py", checker)
        .write("exercises/x/words", "some");
    desk.write("solution.py", "print(1)").run(&["test", "x"]).expect(0, &[]);
}
