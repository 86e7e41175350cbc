//! Tests the report of a limit: where the program was, what it had printed, and what memory checks
//! add.

use crate::support::{extension, for_each_language, needs};
use crate::tiny::{TOTAL, tried};

const SPEC: &str = "[limits]\ncpu_seconds = 0.4\n[[case]]\nexpect = \"1\"\n";

/// Returns a program that prints, and then loops for ever on line 3, in a function that its last
/// line calls.
fn endless(language: &str) -> &'static str {
    match language {
        "c" => {
            "#include <stdio.h>\nvoid spin(volatile int n) {\n  while (n) n |= 1;\n}\nint main(void) { printf(\"begun\"); spin(1); }\n"
        }
        "cpp" => {
            "#include <iostream>\nvoid spin(volatile int n) {\n  while (n) n = n | 1;\n}\nint main() { std::ios::sync_with_stdio(false); std::cout << \"begun\"; spin(1); }\n"
        }
        "java" => {
            "class Solution {\n  static void spin(int n) {\n    while (n > 0) n |= 1;\n  }\n  public static void main(String[] a) { System.out.print(\"begun\"); spin(1); } }\n"
        }
        "python" => {
            "def spin(n):\n    n += 1\n    while n: n |= 1\n\nprint('begun', end=''); spin(1)\n"
        }
        "go" => {
            "package main\nimport \"fmt\"\nfunc spin(n int) { for n > 0 { n = n%7 + 1 } }\n\nfunc main() { fmt.Print(\"begun\"); spin(1) }\n"
        }
        "rust" => {
            "fn spin(mut n: u32) {\n    n += 1;\n    while n > 0 { n = std::hint::black_box(n | 1) }\n}\nfn main() { print!(\"begun\"); spin(1) }\n"
        }
        _ => "function spin(n) {\n  n++;\n  while (n) n |= 1;\n}\nconsole.log('begun'); spin(1);\n",
    }
}

for_each_language!(a_time_limit_names_the_line_and_keeps_the_output);
fn a_time_limit_names_the_line_and_keeps_the_output(language: &str) {
    let file = format!("solution.{}", extension(language));
    let lines = [format!("It was stopped at {file}:3"), format!("called from {file}:5")];
    tried(SPEC, &file, endless(language))
        .expect(1, &["time limit", &lines[0], &lines[1], "Your code printed: | begun"]);
}

#[test]
fn limits_of_memory_and_output_name_the_line_too() {
    needs!("python");
    let spec = "[limits]\nmemory_mib = 64\n[[case]]\nexpect = \"1\"\n";
    let grows = "kept = []\nfor _ in range(1000):\n    kept.append('a' * len(kept) * 2000)\n";
    tried(spec, "solution.py", grows).expect(1, &["memory limit", "stopped at solution.py:"]);
    let prints = "n = 1\nwhile n > 0:\n    print('a' * 9999)\n";
    tried(spec, "solution.py", prints).expect(
        1,
        &["output limit", "stopped at solution.py:", "nothing in this loop changes `n`"],
    );
}

#[test]
fn a_limit_gets_the_memory_checks() {
    needs!("c");
    let code = "int a[2];\nint total(int n) {\n  volatile int s = a[n];\n  while (s != 7) s |= 8;\n  return s;\n}\n";
    tried(&format!("[limits]\ncpu_seconds = 0.4\n{TOTAL}"), "solution.c", code)
        .expect(1, &["time limit", "solution.c:3: with memory checks, index 3 is outside a[2]"]);
}

#[test]
fn overflow_is_found_in_rust() {
    needs!("rust");
    tried(TOTAL, "solution.rs", "fn total(n: i32) -> i32 {\n    n * 1_000_000_000\n}\n")
        .expect(1, &["wrong answer", "solution.rs:2: a number became too large"]);
}

#[test]
#[cfg(target_os = "linux")]
fn check_memory_adds_notes_to_a_pass() {
    needs!("c");
    let desk = crate::support::Desk::new();
    let code = "int total(int n) {\n  int *a = calloc(n, sizeof n);\n  volatile int past = a[n];\n  return 6;\n}\n";
    desk.exercise("task", TOTAL).write("solution.c", code);
    desk.run(&["test", "task"]).expect(0, &["harness test task --check-memory"]);
    let found =
        ["solution.c:3: memory was read outside", "solution.c:2: memory that was allocated here"];
    desk.run(&["test", "task", "--check-memory"]).expect(0, &found);
    assert_eq!(desk.test(&["task", "--check-memory"])["notes"].as_array().unwrap().len(), 2);
    desk.write("solution.c", "int total(int n) { return 2 * n; }\n");
    desk.run(&["test", "task", "--check-memory"]).expect(0, &["found nothing in 1 visible case"]);
}

#[test]
fn a_slow_recursion_is_not_called_a_loop() {
    needs!("python");
    let code = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nprint(fib(60))\n";
    let ran = tried(SPEC, "solution.py", code);
    assert!(!ran.expect(1, &["within a recursion"]).stdout.contains("loop"), "{ran:?}");
}
