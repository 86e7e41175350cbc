//! Tests what a failure says of its cause: warnings, slips, stray text, near misses and misplaced
//! files.

use crate::support::{Desk, Ran, assert_verdict, needs};
use crate::tiny::{TOTAL, tried};

const SUM: &str = "[[case]]\nstdin = \"2 3\\n\"\nexpect = \"5\\n\"\n";

const BUGS: &str = "int *local(void) { int r[2] = {0}; return r; }
int total(int n) {
  int s;
  if (n = n + 1)
    n + 1;
  for (int i = 0; i < n; i++) s += i * i;
  return s * 0 + ANSWER;
}
";

#[test]
fn warnings_come_first_under_a_failure() {
    needs!("c");
    for compiler in ["gcc", "clang"] {
        let desk = Desk::new();
        desk.exercise("task", TOTAL).write("solution.c", BUGS.replace("ANSWER", "1"));
        let ran = Ran::of(desk.command(&["test", "task"]).env("CC", compiler));
        let said = [
            ":1: this returns the address of a local",
            ":4: this condition assigns",
            ":5: a value is worked out",
            ":6: `s` is read before",
        ];
        ran.expect(1, &said).expect(1, &["got 1 This may be the cause: solution.c:"]);
    }
    let passed = tried(TOTAL, "solution.c", &BUGS.replace("ANSWER", "6"));
    assert!(!passed.expect(0, &[]).stdout.contains("cause"), "{passed:?}");
}

#[test]
fn a_missing_ampersand_and_wrong_formats_are_named() {
    needs!("c");
    let code = "#include <stdio.h>\nint main(void) {\n  int a;\n  double b = 0;\n  scanf(\"%d\", a);\n  printf(\"%d %d\", b, sizeof b);\n}\n";
    let ran = tried(SUM, "solution.c", code);
    ran.expect(1, &[":5: `scanf` needs the address", "given `double`; that takes `%lf`"]);
    assert!(!ran.stdout.contains("is read before"), "a line gets one remark: {ran:?}");
    assert!(!ran.stdout.contains("unsigned"), "{ran:?}");
}

#[test]
fn warnings_do_not_change_what_compiles() {
    needs!("c");
    let code = "int total(int n) { n + 1; return 6; }\n";
    tried(&format!("[flags]\nc = [\"-Werror\"]\n{TOTAL}"), "solution.c", code).expect(0, &[]);
    // This code gives so many warnings that they would pass the limit on a compiler's output.
    let flood = format!(
        "int total(int n) {{\n{} return 6; }}\n",
        format!("{};\n", "n + 1, ".repeat(60) + "n").repeat(60)
    );
    tried(TOTAL, "solution.c", &flood).expect(0, &[]);
}

#[test]
fn a_missing_return_in_cpp_is_named() {
    needs!("cpp");
    let code = "#include <cstdio>\nint show(int n) {\n  for (int i = 0; i < n; i++) puts(\"5\");\n}\nint main() { show(1); }\n";
    let desk = Desk::new();
    desk.exercise("task", SUM).write("solution.cpp", code);
    assert_verdict(
        &desk.test(&["task"]),
        "runtime-error",
        &["solution.cpp:2", "without returning"],
    );
}

#[test]
fn stray_text_is_quoted_and_the_answer_behind_it_judged() {
    needs!("python");
    let said = |code: &str, phrases: &[&str]| {
        tried(SUM, "solution.py", code).expect(1, &["wrong answer"]).expect(1, phrases);
    };
    let asks = "a, b = map(int, input('Two numbers: ').split())\n";
    said(
        &format!("{asks}print(a + b)"),
        &[":1: the prompt `Two numbers:`", "sys.stderr", "the answer is right"],
    );
    said(
        &format!("{asks}print(a * b)"),
        &["the prompt", "still wrong: line 1: expected `5`, got `6`"],
    );
    said("print(f'The sum is {2 + 3}')", &["the text `The sum is`", "the answer is right"]);
    said(
        "print('a is', 2)\nprint(5)",
        &["the line with `a is`", "debug print", "the answer is right"],
    );
    said("print(2)\nprint(5)", &["with 1 line more, the first being `2`"]);
    let wrong = tried(SUM, "solution.py", "print('impossible')");
    assert!(!wrong.expect(1, &[]).stdout.contains("cause"), "{wrong:?}");
}

#[test]
fn a_near_miss_is_described() {
    needs!("python");
    let misses = [
        ("15 9", "14 8", "1 too few"),
        ("2.5", "2", "The fraction is missing"),
        ("6000000000", "1705032704", "32-bit"),
        ("5", "5.0", "decimal point"),
        ("3.14", "3.14159", "2 decimals"),
        ("1 2 3", "[1, 2, 3]", "only the brackets"),
        ("1 2 3", "3 2 1", "reverse order"),
        ("1 2 3", "1 2", "the last item, `3`, is missing"),
        ("Yes", "YES", "capital letters"),
        ("5", "None", "without `return`"),
        (
            "caf\u{e9}",
            "cafe\u{301}",
            "(U+00E9) is expected and yours has `e\u{301}` (U+0065 U+0301)",
        ),
        ("cat", "c\u{430}t", "U+0430"),
    ];
    for (expected, got, phrase) in misses {
        let spec = format!("[[case]]\nstdin = \"{got}\"\nexpect = \"{expected}\"\n");
        tried(&spec, "solution.py", "print(input())").expect(1, &[phrase]);
    }
}

#[test]
fn a_hidden_failure_gets_only_what_the_source_shows() {
    needs!("python");
    let spec = format!("{TOTAL}hidden = true\n").replace("[3]", "[987]").replace("= 6", "= 986");
    let ran = tried(&spec, "solution.py", "def total(n):\n    n == 1\n    return n\n");
    ran.expect(1, &["This may be the cause: solution.py:2"]);
    assert!(!ran.stdout.contains("98") && !ran.stdout.contains("too many"), "{ran:?}");
}

#[test]
fn input_that_is_sought_elsewhere_is_named_only_if_it_is_on_stdin() {
    needs!("python");
    let code = "import sys\nprint(sys.argv[1] + 1)\n";
    tried(SUM, "solution.py", code).expect(1, &["the input comes on standard input"]);
    let given = tried(&format!("{SUM}argv = [\"1\"]\n"), "solution.py", code);
    assert!(!given.expect(1, &[]).stdout.contains("standard input"), "{given:?}");
}

#[test]
fn foreign_code_is_told_apart() {
    needs!("c");
    tried(SUM, "solution.c", "#include <conio.h>\nint main() {}\n")
        .expect(1, &["conio.h is not standard", "getch()"]);
    tried(SUM, "solution.c", "#include <iostream>\nint main() {}\n")
        .expect(1, &["this is C++", "Rename it to solution.cpp"]);
}

#[test]
fn a_misplaced_file_is_pointed_out() {
    tried(SUM, "solution.py.txt", "print(5)")
        .expect(2, &["ends in .txt", "rename it to solution.py"]);
    tried(SUM, "week1/solution.py", "print(5)")
        .expect(2, &["one folder down", "week1/solution.py"]);
}

#[test]
fn a_checkers_refusal_shows_more_than_the_first_line() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("task", &format!("[checker]\nkind = \"program\"\nprogram = \"check.py\"\n{SUM}"));
    desk.write("exercises/task/check.py", "raise SystemExit(43)\n")
        .write("solution.py", "print(1)\nprint(7)\n");
    desk.run(&["test", "task"]).expect(1, &["1«1 line cut»", "| 1 | 7"]);
}

#[test]
fn a_hidden_failure_suggests_stress_where_that_can_run() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("task", &format!("{TOTAL}hidden = true\n"))
        .write("solution.py", "def total(n):\n    return n\n");
    desk.run(&["test", "task"]).expect(1, &["smallest and largest inputs"]);
    desk.write("reference/task/solution.py", "def total(n):\n    return 2 * n\n");
    desk.run(&["test", "task"]).expect(1, &["an input that fails: harness stress task"]);
}

#[test]
fn a_backslash_n_in_the_input_is_pointed_out() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("task", SUM).write("solution.py", "print(input())");
    desk.run(&["run", "task", "--input", r"2\n3"])
        .expect(0, &["a backslash and an n", r"--input $'2\n3'"]);
}

#[test]
fn a_pass_that_rests_on_an_unset_variable_gets_a_note() {
    needs!("c");
    let code =
        "int total(int n) {\n  volatile int unset;\n  int s = unset;\n  return s * 0 + 6;\n}\n";
    tried(TOTAL, "solution.c", code).expect(0, &["may pass only by luck: solution.c:3: `unset`"]);
}

#[test]
fn a_sum_that_lacks_the_last_number_is_said_to() {
    needs!("python");
    tried(SUM, "solution.py", "print(2)")
        .expect(1, &["yours plus 3, the last number of the input"]);
}
