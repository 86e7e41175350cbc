//! Tests the flags that the harness adds for C and C++. They must refuse no valid code, and must
//! stop an index outside a container.

use std::process::Command;

use crate::support::{Desk, Ran, assert_verdict, needs, skip};

const CASE: &str = "[[case]]\nstdin = \"3\"\nexpect = \"3\"\n";

const OUTSIDE_A_VECTOR: &str = "#include <cstdio>
#include <vector>
int main() {
    std::vector<int> cells(3);
    int n = 0;
    if (std::scanf(\"%d\", &n) != 1) return 1;
    cells[n] = n;
    std::printf(\"%d\", cells[n]);
}
";

#[test]
fn a_warning_that_only_the_optimiser_finds_is_no_error() {
    needs!("c", "cpp");
    let desk = Desk::new();
    let flags = "[flags]\nc = [\"-Wall\", \"-Werror\"]\ncpp = [\"-Wall\", \"-Werror\"]\n";
    desk.exercise("echo", &format!("{flags}{CASE}"));
    let code = "#include <stdio.h>
int main(void) {
    int n, last;
    if (scanf(\"%d\", &n) != 1) return 1;
    for (int i = 1; i <= n; i++) last = i;
    printf(\"%d\", last);
}
";
    for file in ["solution.c", "solution.cpp"] {
        assert_verdict(&desk.write(file, code).test(&["echo", file]), "pass", &[]);
        desk.write(file, code.replace("int n,", "int unused, n,"));
        assert_verdict(&desk.test(&["echo", file]), "compile-error", &["unused"]);
    }
}

#[test]
fn code_that_only_our_standard_refuses_builds_as_it_does_by_hand() {
    needs!("cpp");
    let desk = Desk::new();
    desk.exercise("echo", CASE);
    for body in [
        "char *word = new char[9];\nstd::cin >> word;\nstd::cout << word;",
        "int requires;\nstd::cin >> requires;\nstd::cout << requires;",
    ] {
        desk.write("solution.cpp", format!("#include <iostream>\nint main() {{\n{body}\n}}\n"));
        let mut by_hand = Command::new("c++");
        by_hand.arg("-fsyntax-only").arg(desk.path("solution.cpp"));
        let verdict = if Ran::of(&mut by_hand).code == 0 { "pass" } else { "compile-error" };
        assert_verdict(&desk.test(&["echo"]), verdict, &[]);
    }
}

#[test]
fn an_index_outside_a_container_is_stopped_at_its_line_unless_the_exercise_allows_it() {
    needs!("cpp");
    let desk = Desk::new();
    desk.exercise("echo", CASE).write("class/ada/solution.cpp", OUTSIDE_A_VECTOR);
    desk.run(&["grade", "echo", "class", "--out", "out"]).expect(0, &[]);
    let grades = desk.read("out/grades.csv");
    assert!(grades.contains("solution.cpp:7: an index is outside a vector"), "{grades}");

    desk.exercise("echo", &format!("check_bounds = false\n{CASE}"));
    assert_verdict(&desk.test(&["echo", "class/ada"]), "pass", &[]);
}

#[test]
fn a_contest_package_has_no_checks() {
    needs!("cpp");
    let desk = Desk::new();
    desk.write("echo/problem.yaml", "name: Echo\nlimits:\n  time_limit: 2\n");
    desk.write("echo/data/secret/1.in", "3\n").write("echo/data/secret/1.ans", "3\n");
    desk.write("echo/submissions/accepted/echo.cpp", OUTSIDE_A_VECTOR);
    assert_verdict(&desk.test(&["./echo", "echo/submissions/accepted/echo.cpp"]), "pass", &[]);
}

#[test]
fn libcxx_checks_too() {
    let desk = Desk::new();
    let flags = "compiler = \"clang\"\n[flags]\ncpp = [\"-stdlib=libc++\"]\n";
    desk.exercise("echo", &format!("{flags}{CASE}")).write("solution.cpp", OUTSIDE_A_VECTOR);
    let mut probe = Command::new(std::env::var("CLANGXX").unwrap_or("clang++".to_owned()));
    probe.args(["-stdlib=libc++", "-fsyntax-only"]).arg(desk.path("solution.cpp"));
    if !probe.output().is_ok_and(|output| output.status.success()) {
        return skip("no libc++");
    }
    assert_verdict(&desk.test(&["echo"]), "runtime-error", &["index", "outside"]);
}

#[test]
fn the_checks_cost_nobody_a_time_limit() {
    needs!("cpp");
    // This program stands in for code that is fast enough only without the checks.
    let code = "#include <cstdio>
#include <vector>
int main() {
#ifdef _GLIBCXX_ASSERTIONS
    for (volatile bool slow = true; slow;) {}
#endif
    std::puts(\"3\");
}
";
    let desk = Desk::new();
    desk.exercise("echo", &format!("[limits]\ncpu_seconds = 0.2\n{CASE}"))
        .write("solution.cpp", code);
    assert_verdict(&desk.test(&["echo"]), "pass", &[]);
    desk.write("solution.cpp", code.replace("\"3\"", "\"4\""));
    assert_verdict(&desk.test(&["echo"]), "time-limit", &[]);
}
