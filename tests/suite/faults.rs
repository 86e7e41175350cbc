//! Tests for the faults that graders are known for, each with a program that would show it.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Desk, Ran, assert_verdict, extension, for_each_language, needs, project};

const SAYS_OK: &str = "[[case]]\nexpect = 'ok'\n";
const RETURNS_ONE: &str = "[function]\nname = 'one'\nreturns = 'int'\n[[case]]\nexpect = 1\n";

/// Grades `code` as `solution.<extension>` of an exercise with this spec.
fn grade(spec: &str, extension: &str, code: &str) -> serde_json::Value {
    Desk::new().exercise("ex", spec).write(&format!("solution.{extension}"), code).test(&["ex"])
}

#[test]
fn full_pipes_and_unread_input_hold_nothing_up() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("ex", "[[case]]\nstdin_file = 'big.in'\nexpect_file = 'big.ans'\n");
    desk.write("exercises/ex/big.in", "1 ".repeat(500_000))
        .write("exercises/ex/big.ans", "ok\n".repeat(100_000));
    desk.write(
        "solution.py",
        "import sys\nsys.stderr.write('x' * 300000)\nprint('ok\\n' * 100000)",
    );
    assert_verdict(&desk.test(&["ex"]), "pass", &[]);
}

#[test]
fn raw_bytes_and_escapes_reach_no_report() {
    needs!("python");
    let desk = Desk::new();
    let code = "import os\nfor fd in 1, 2: os.write(fd, b'\\x1b[2J\\xff\\x00\\x07\\xc2\\x9b\\xe2\\x80\\xae\\n')";
    desk.exercise("ex", SAYS_OK).write("solution.py", code);
    for exercise in ["ex", "eight-queens"] {
        let text = desk.run(&["test", exercise]);
        text.expect(1, &[r"\x1b[2J\xff\x00\x07\u{9b}\u{202e}"]);
        let json = desk.run(&["test", exercise, "--format", "json"]);
        assert_eq!(json.json()["score"], 0);
        for report in [text.stdout, json.stdout] {
            assert!(
                !report.contains(|c: char| c != '\n' && (c.is_control() || c == '\u{202e}')),
                "{report:?}"
            );
        }
    }
}

#[test]
fn nan_and_infinity_pass_no_tolerance() {
    needs!("python");
    let spec = "[function]\nname = 'zero'\nreturns = 'double'\n[checker]\ntolerance = 1e-6\n[[case]]\nexpect = 0\n";
    for (value, verdict) in [("nan", "wrong-answer"), ("inf", "wrong-answer"), ("1e-7", "pass")] {
        assert_verdict(
            &grade(spec, "py", &format!("def zero(): return float('{value}')")),
            verdict,
            &[],
        );
    }
}

#[test]
fn endless_output_on_either_stream_is_an_output_limit() {
    needs!("c");
    for stream in [1, 2] {
        let code = format!(
            "#include <unistd.h>\nchar block[4096];\nint main(void) {{ for (int i = 0; i < 99999; i++) write({stream}, block, 4096); }}"
        );
        assert_verdict(&grade(SAYS_OK, "c", &code), "output-limit", &["8 MiB"]);
    }
}

#[test]
fn a_deadlock_is_stopped() {
    needs!("c");
    let code = "#include <pthread.h>\n#include <unistd.h>\npthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;\n\
        int main(void) { alarm(120); pthread_mutex_lock(&lock); pthread_mutex_lock(&lock); }";
    assert_verdict(
        &grade(&format!("[limits]\ncpu_seconds = 0.1\n{SAYS_OK}"), "c", code),
        "time-limit",
        &["asleep"],
    );
}

/// This program uses as many milliseconds of CPU time as its input says.
const BURNER: &str = "#include <stdio.h>\n#include <time.h>\n\
    int main(void) { long ms; scanf(\"%ld\", &ms); while (clock() < ms * (CLOCKS_PER_SEC / 1000)); puts(\"ok\"); }";

fn burns(head: &str, milliseconds: &[u32]) -> String {
    let cases: String = milliseconds
        .iter()
        .map(|ms| format!("[[case]]\nstdin = '{ms}'\nexpect = 'ok'\n"))
        .collect();
    format!("{head}\n[limits]\ncpu_seconds = 0.4\n{cases}")
}

fn verdicts(result: &serde_json::Value) -> Vec<&str> {
    result["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["verdict"].as_str().unwrap())
        .collect()
}

#[test]
fn each_case_is_charged_only_its_own_time() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("ex", &burns("", &[250, 250, 9000, 250])).write("solution.c", BURNER);
    assert_eq!(
        verdicts(&desk.test(&["ex", "--jobs", "1"])),
        ["pass", "pass", "time-limit", "pass"]
    );
}

#[test]
fn growing_cases_after_a_time_limit_are_skipped_even_if_they_finished() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("ex", &burns("growing = true", &[0, 9000, 0, 0])).write("solution.c", BURNER);
    let result = desk.test(&["ex", "--jobs", "4"]);
    assert_eq!(verdicts(&result), ["pass", "time-limit", "skipped", "skipped"]);
    assert_eq!((&result["score"], &result["max_score"]), (&1.into(), &4.into()));
}

#[test]
fn waiting_for_a_core_is_no_time_limit() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("ex", &burns("", &[250; 24])).write("solution.c", BURNER);
    assert_verdict(&desk.test(&["ex", "--jobs", "24"]), "pass", &[]);
}

#[test]
fn a_changed_header_flag_or_compiler_is_never_met_by_a_stale_build() {
    needs!("c");
    let desk = Desk::new();
    let code = "#include <stdio.h>\n#include \"word.h\"\nint main(void) {\n#ifdef OTHER\nputs(\"other\");\n#else\nputs(WORD);\n#endif\n}";
    desk.exercise("ex", SAYS_OK).write("solution.c", code).write("word.h", "#define WORD \"ok\"");
    let test = |wrapper_flags: &str| {
        desk.write("cc", format!("#!/bin/sh\nexec cc {wrapper_flags} \"$@\"\n"));
        std::fs::set_permissions(desk.path("cc"), PermissionsExt::from_mode(0o755)).unwrap();
        Ran::of(desk.command(&["test", "ex", "--format", "json"]).env("CC", desk.path("cc"))).json()
    };
    assert_verdict(&test(""), "pass", &[]);
    assert_verdict(&test("-DOTHER"), "wrong-answer", &["other"]);

    assert_verdict(&desk.test(&["ex"]), "pass", &[]);
    desk.write("word.h", "#define WORD \"ko\"");
    assert_verdict(&desk.test(&["ex"]), "wrong-answer", &["ko"]);
    desk.exercise("ex", &format!("[flags]\nc = ['-DOTHER']\n{SAYS_OK}"));
    assert_verdict(&desk.test(&["ex"]), "wrong-answer", &["other"]);
}

#[test]
fn a_build_that_was_cut_short_is_made_again() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("ex", SAYS_OK)
        .write("solution.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }");
    let test =
        || Ran::of(desk.command(&["test", "ex"]).env("HARNESS_CACHE_DIR", desk.path("cache")));
    test().expect(0, &[]);
    let files = walkdir::WalkDir::new(desk.path("cache"))
        .into_iter()
        .flatten()
        .filter(|item| item.file_type().is_file());
    let programs: Vec<_> = files
        .filter(|item| item.path().metadata().unwrap().permissions().mode() & 0o100 != 0)
        .collect();
    assert!(!programs.is_empty());
    for program in programs {
        std::fs::File::options().write(true).open(program.path()).unwrap().set_len(100).unwrap();
    }
    test().expect(0, &[]);
}

#[test]
fn a_flood_of_compile_errors_is_cut_to_the_first() {
    needs!("c");
    let result = grade(SAYS_OK, "c", &"int f = ; @\n".repeat(40_000));
    assert_verdict(&result, "compile-error", &["solution.c:1"]);
    assert!(result["details"].as_str().unwrap().lines().count() < 50);
}

#[test]
fn a_compile_that_would_not_end_is_stopped() {
    needs!("c");
    let doublings: String =
        (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    let code = format!("#define M0 x++;\n{doublings}int main(void) {{ int x = 0; M39 }}");
    assert_verdict(&grade(SAYS_OK, "c", &code), "compile-error", &["compiling took more than"]);
}

fn awkward_paths_work_in_any_locale(language: &str) {
    let desk = Desk::new();
    let name = if language == "java" { "Solution" } else { "solution" };
    let reference =
        std::fs::read(project(&format!("reference/n-queens-count/{name}.{}", extension(language))))
            .unwrap();
    let file = format!("-Zoë's work/-l'été ♛ 1.{}", extension(language).to_uppercase());
    desk.write(&file, reference);
    let mut command = desk.command(&["test", "n-queens-count", "--case", "n=4", "--", &file]);
    command.env("LANG", "C").env("LC_ALL", "C");
    if language != "go" {
        // Go is left out, since with a new cache it would take long to compile its standard
        // library.
        command.env("HARNESS_CACHE_DIR", desk.path("-the café's cache"));
    }
    Ran::of(&mut command).expect(0, &["-l'été ♛ 1."]);
}

fn exiting_inside_the_function_fails(language: &str) {
    let code = match language {
        "c" | "cpp" => "int one(void) { exit(0); }",
        "java" => "class Solution { int one() { System.exit(0); return 1; } }",
        "python" => "def one():\n    exit(0)",
        "go" => "func one() int { os.Exit(0); return 1 }",
        "rust" => "fn one() -> i32 { std::process::exit(0) }",
        _ => "function one() { process.exit(0); }",
    };
    assert_verdict(&grade(RETURNS_ONE, extension(language), code), "runtime-error", &["exit"]);
}

/// The helper needs more stack than a level of the recursion, so the stack always runs out in it.
fn a_full_stack_is_blamed_on_the_call_that_recurses(language: &str) {
    let code = match language {
        "c" | "cpp" => {
            "__attribute__((noinline)) int safe(int n) { volatile int a[99] = {n}; return a[n % 99]; }\n\
             int go(int n) { volatile int k = safe(n);\n\
             int below = go(n + 1);\n\
             return below + k; }\nint one(void) { return go(0); }"
        }
        "java" => {
            "class A { boolean safe(int n) { return String.valueOf(n).isEmpty(); }\n\
             int go(int n) { safe(n);\n\
             return 1 + go(n + 1); }\nint one() { return go(0); } }"
        }
        "python" => {
            "def safe(n): return all(k != n for k in range(3))\n\
             def go(n): safe(n); return (\n\
             1 + go(n + 1))\ndef one(): return go(0)"
        }
        "go" => {
            "func safe(n int) int { var a [99]int; defer func() {}(); a[n%7] = n; return a[n%99] }\n\
             func down(n int) int { safe(n)\n\
             return 1 + down(n+1) }\nfunc one() int { return down(0) }"
        }
        _ => {
            "function safe(n) { return [1, 2].every((k) => k != n) }\n\
             function go(n) { safe(n)\n\
             return 1 + go(n + 1) }\nfunction one() { return go(0) }"
        }
    };
    let file = format!("solution.{}", extension(language));
    let desk = Desk::new();
    // This uses the text report, since only that has the line which a sanitizer finds.
    let ran = desk.exercise("ex", RETURNS_ONE).write(&file, code).run(&["test", "ex"]);
    ran.expect(1, &["runtime error", "recursion", &format!("{file}:3")]);
}

fn a_crash_keeps_its_line_in_a_file_with_a_tab_and_a_colon_in_its_name(language: &str) {
    let file = format!("my\ttry:1.{}", extension(language));
    let desk = Desk::new();
    desk.exercise("ex", SAYS_OK).write(&file, "x = 1\nundefined_name()\n");
    let line = format!("try:1.{}:2", extension(language));
    assert_verdict(&desk.test(&["ex", &file]), "runtime-error", &[&line]);
}

for_each_language!(a_crash_keeps_its_line_in_a_file_with_a_tab_and_a_colon_in_its_name: python, javascript);
for_each_language!(a_full_stack_is_blamed_on_the_call_that_recurses: c, cpp, java, python, go, javascript);
for_each_language!(awkward_paths_work_in_any_locale);
for_each_language!(exiting_inside_the_function_fails);

#[test]
fn the_memory_that_show_states_is_the_memory_that_is_allowed() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise(
        "ex",
        &format!("languages = ['c', 'python']\n[limits]\nmemory_mib = 32\n{SAYS_OK}"),
    );
    desk.run(&["show", "ex"])
        .expect(0, &["32 MiB of memory (with the runtime's own: Python 96 MiB)"]);
    for (mib, verdict) in [(70, "pass"), (100, "memory-limit")] {
        desk.write("solution.py", format!("held = b'x' * ({mib} << 20)\nprint('ok')"));
        assert_verdict(&desk.test(&["ex"]), verdict, &[]);
    }
}
