//! Compares the text report for each kind of failure with a snapshot.

use crate::support::{Desk, needs, project};

/// Returns the report, with each time replaced by zeros of the same width.
fn report(desk: &Desk, args: &[&str]) -> String {
    let ran = desk.run(&[&["test"], args].concat());
    let untimed = |line: &str| match line
        .find(" ms")
        .filter(|_| line.starts_with("  PASS") || line.starts_with("  FAIL"))
    {
        Some(end) => format!("{}   0{}\n", &line[..end - 4], &line[end..]),
        None => format!("{line}\n"),
    };
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 80), "{}", ran.stdout);
    ran.expect(1, &[]).stdout.lines().map(untimed).collect()
}

fn sample_report(sample: &str, more: &[&str]) -> String {
    let (exercise, _) = sample.split_once('/').unwrap();
    let name = sample.rsplit('/').next().unwrap();
    let desk = Desk::new();
    desk.write(name, std::fs::read(project("tests/submissions").join(sample)).unwrap());
    report(&desk, &[&[exercise], more].concat())
}

#[test]
fn boards_formats_lists_and_crashes() {
    needs!("python", "javascript");
    let samples: [(&str, &[&str]); 8] = [
        ("eight-queens/wrong-answer/two-in-a-column.py", &[]),
        ("eight-queens/wrong-format/blank-line-between-rows.py", &[]),
        ("eight-queens/wrong-format/q-and-dot-cells.js", &[]),
        ("n-queens/wrong-answer/duplicate-boards.js", &[]),
        ("n-queens/wrong-answer/empty-board-for-no-solution.py", &["--case", "n=2"]),
        ("n-queens/runtime-error/uncaught-exception.py", &["--case", "n=1", "--case", "n=4"]),
        ("n-queens/compile-error/misspelt-entry-name.js", &[]),
        ("n-queens-sorted/wrong-answer/sorted-descending.js", &["--case", "n=4"]),
    ];
    for (sample, more) in samples {
        insta::assert_snapshot!(
            sample.rsplit(['/', '.']).nth(1).unwrap(),
            sample_report(sample, more)
        );
    }
}

#[test]
fn illegal_and_missing_boards_are_drawn() {
    needs!("python");
    let desk = Desk::new();
    desk.write("solution.py", "def solveNQueens(n):\n    return [['...Q', '.Q..', '..Q.', 'Q...'], ['.Q..', '...Q', 'Q...', '..Q.']]");
    insta::assert_snapshot!("illegal-and-missing", report(&desk, &["n-queens", "--input", "4"]));
}

#[test]
fn long_values_are_cut_around_their_difference() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("upto", "[function]\nname = 'upTo'\nparams = [{ name = 'n', type = 'int' }]\nreturns = 'list<int>'\n[[case]]\nargs = [500]");
    desk.write("reference/upto/solution.py", "def up_to(n): return list(range(n))");
    desk.write("solution.py", "def up_to(n):\n    print('debug:\\tn =', n)\n    return [k + (k == 321) for k in range(n)]");
    insta::assert_snapshot!("long-value", report(&desk, &["upto"]));
    desk.write("solution.py", "def up_to(n):\n    print(*range(n))");
    desk.run(&["test", "upto"])
        .expect(1, &["returned None", "return the answer instead of printing it"]);
}

#[test]
fn hidden_cases_show_only_a_verdict() {
    needs!("python");
    let desk = Desk::new();
    let cases = "[[case]]\nname = 'secret'\nstdin = 'swordfish'\nexpect = 'marlin'\nhidden = true\npoints = 3\n\
        [[case]]\nname = 'open'\nstdin = 'a b c'\nexpect = \"a\\nb c d\"\n";
    desk.exercise("ex", cases)
        .write("solution.py", "text = input()\nprint(text)\nassert ' ' in text, text");
    insta::assert_snapshot!("hidden-and-tokens", report(&desk, &["ex"]));
}

#[test]
fn a_time_limit_shows_the_growth_and_the_aim() {
    needs!("python");
    let desk = Desk::new();
    let cases: String = ["0.05", "0.2", "9"]
        .iter()
        .map(|seconds| format!("[[case]]\nstdin = '{seconds}'\nexpect = ''\n"))
        .collect();
    desk.exercise("ex", &format!("complexity = 'O(n)'\n[limits]\ncpu_seconds = 0.2\n{cases}"));
    desk.write(
        "solution.py",
        "import time\nend = float(input())\nwhile time.process_time() < end: pass",
    );
    desk.run(&["test", "ex"]).expect(
        1,
        &["How the CPU time grew: case-1", " ms x", "case-3 over the limit", "aims for O(n)"],
    );
}

#[test]
fn a_known_mistake_is_named_only_when_every_answer_matches() {
    needs!("python");
    let desk = Desk::new();
    let code = "def totalNQueens(n, columns=0, diagonals=0):
    free = [1 << c for c in range(n) if not (columns | diagonals) >> c & 1]
    return sum(totalNQueens(n, columns | bit, (diagonals | bit) >> 1) for bit in free) + (columns + 1 == 1 << n)";
    desk.write("solution.py", code);
    desk.run(&["test", "n-queens-count"])
        .expect(1, &["This looks like: only one of the two diagonals"]);
    assert!(desk.test(&["n-queens-count", "--case", "n=4"])["looks_like"].is_null());
    desk.write("solution.py", "def totalNQueens(n): return 0");
    assert!(desk.test(&["n-queens-count"])["looks_like"].is_null());
}

#[test]
fn the_readme_shows_a_real_failure() {
    needs!("rust");
    let readme = std::fs::read_to_string(project("README.md")).unwrap();
    let (_, rest) = readme.split_once("```text\n").unwrap();
    let (shown, _) = rest.split_once("```").unwrap();
    let desk = Desk::new();
    let sample = project("tests/submissions/n-queens-place/wrong-answer/one-diagonal-unchecked.rs");
    desk.write("queens.rs", std::fs::read(sample).unwrap());
    let real = report(&desk, &["n-queens-place", "--case", "n=4"]);
    assert_eq!(format!("$ harness test n-queens-place --case n=4\n{real}"), shown);
}
