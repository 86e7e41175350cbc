//! Tests Kattis problem packages as exercises. Each package here asks for twice a number.

use serde_json::Value;

use crate::support::{Desk, Ran, assert_verdict, needs};

pub const LEGACY: &str = "name: Twice\nlimits:\n  time_limit: 0.5\n";
pub const MODERN: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 0.5\n";
const RIGHT: &str = "print(2 * int(input()))\n";
const ENDLESS: &str = "while True: pass";

/// Makes the package `twice`, with a case for each name. Their inputs count up from 1.
pub fn package(metadata: &str, cases: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("twice/problem.yaml", metadata);
    for (case, n) in cases.iter().zip(1..) {
        desk.write(&format!("twice/data/{case}.in"), format!("{n}\n"));
        desk.write(&format!("twice/data/{case}.ans"), format!("{}\n", 2 * n));
    }
    desk
}

pub fn plain(metadata: &str) -> Desk {
    package(metadata, &["sample/1", "secret/1", "secret/2"])
}

/// Returns a right solution that first runs an extra statement if it gets one of these inputs.
fn but(exceptions: &[(u32, &str)]) -> String {
    let tests: String =
        exceptions.iter().map(|(n, code)| format!("if n == {n}:\n    {code}\n")).collect();
    format!("n = int(input())\n{tests}print(2 * n)\n")
}

pub fn judged(desk: &Desk, python: &str) -> Value {
    desk.write("mine.py", python).test(&["twice", "mine.py"])
}

fn column(result: &Value, field: &str) -> String {
    let cases = result["cases"].as_array().unwrap().iter();
    cases.map(|case| case[field].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

pub fn verified(desk: &Desk, submissions: &[(&str, &str)]) -> Ran {
    for (name, text) in submissions {
        desk.write(&format!("twice/submissions/{name}"), text);
    }
    desk.run(&["verify", "twice"])
}

#[test]
fn cases_run_in_order_of_name_through_links_and_folders() {
    needs!("python");
    let desk =
        package(LEGACY, &["sample/1", "secret/b/1", "secret/a-2", "secret/a", "secret/.old"]);
    std::os::unix::fs::symlink("../sample", desk.path("twice/data/secret/c")).unwrap();
    let result = judged(&desk, RIGHT);
    assert_verdict(&result, "pass", &[]);
    assert_eq!(column(&result, "name"), "sample/1 secret/a secret/a-2 secret/b/1 secret/c/1");
    assert_eq!((result["score"].as_f64(), result["max_score"].as_f64()), (Some(1.0), Some(1.0)));
    assert_eq!(result["notes"], serde_json::json!([]));
}

#[test]
fn a_failure_ends_the_run_and_only_samples_show_why() {
    needs!("python");
    let desk = plain(LEGACY);
    desk.write("mine.py", but(&[(2, "n = 4321"), (3, "exit(1)")]));
    for jobs in ["1", "3"] {
        let result = desk.test(&["twice", "mine.py", "--jobs", jobs]);
        assert_eq!(column(&result, "verdict"), "pass wrong-answer skipped");
        assert_eq!(result["score"].as_f64(), Some(0.0));
        assert!(!result["cases"][1]["message"].as_str().unwrap().contains("8642"));
    }
    assert_verdict(&judged(&desk, "print(8642)"), "wrong-answer", &["sample/1", "8642"]);
}

#[test]
fn validator_flags_come_from_the_problem_the_group_and_the_case() {
    let accepts = |desk: &Desk, case: &str, output: &str| {
        desk.write("output", output).run(&["check", "twice", "output", "--case", case]).code == 0
    };
    let legacy = plain("validator_flags: float_absolute_tolerance 0.1\n");
    legacy
        .write("twice/data/secret/testdata.yaml", "output_validator_flags: space_change_sensitive");
    assert!(accepts(&legacy, "sample/1", " 2.05"));
    assert!(accepts(&legacy, "secret/1", "4.05\n"));
    assert!(!accepts(&legacy, "secret/1", "4.05"));

    let modern = plain(MODERN);
    modern.write(
        "twice/data/secret/test_group.yaml",
        "output_validator_args: [float_tolerance, 1e-2]",
    );
    modern.write("twice/data/secret/2.yaml", "output_validator_args: []");
    assert!(!accepts(&modern, "sample/1", "2.0"));
    assert!(accepts(&modern, "secret/1", "4.01"));
    assert!(!accepts(&modern, "secret/2", "6.0"));
}

#[test]
fn a_package_saved_on_windows_is_read_alike() {
    let desk =
        package("\u{feff}limits:\r\nvalidator_flags: float_tolerance 0.5\r\n", &["sample/1"]);
    desk.write("twice/.timelimit", "\u{feff}3\r\n")
        .write("twice/data/sample/1.ans", "\u{feff}2\r\n");
    desk.write("output", "2.1").run(&["check", "twice", "output"]).expect(0, &["SUCCESS"]);
    desk.run(&["show", "twice"]).expect(0, &["3 s of CPU"]);
}

#[test]
fn a_validator_is_built_from_its_folder_and_gets_its_flags() {
    needs!("c", "python");
    let desk = plain(&format!("{LEGACY}validation: custom\nvalidator_flags: 10\n"));
    let main = r#"#include <stdio.h>
        #include <stdlib.h>
        #include "verdict.h"
        int main(int count, char **args) {
            int got, want;
            if (count != 5 || fscanf(fopen(args[2], "r"), "%d", &want) != 1) return 1;
            return verdict(scanf("%d", &got) == 1 && abs(got - want) <= atoi(args[4]));
        }"#;
    desk.write("twice/output_validators/near/check.c", main)
        .write("twice/output_validators/near/verdict.c", "int verdict(int ok) { return 43 - ok; }")
        .write("twice/verdict.h", "int verdict(int ok);");
    let link = desk.path("twice/output_validators/near/verdict.h");
    std::os::unix::fs::symlink("../../verdict.h", link).unwrap();
    assert_verdict(&judged(&desk, "print(9)"), "pass", &[]);
    assert_verdict(&judged(&desk, "print(13)"), "wrong-answer", &["sample/1"]);
}

#[test]
fn a_validator_may_have_build_and_run_scripts() {
    needs!("c", "python");
    let desk = plain(MODERN);
    desk.write("twice/output_validator/build", "#!/bin/sh\ncc -DODD=43 even.c -o run\n").write(
        "twice/output_validator/even.c",
        "#include <stdio.h>\nint main(void) { return getchar() % 2 ? ODD : 42; }",
    );
    assert_verdict(&judged(&desk, "print(8)"), "pass", &[]);
    assert_verdict(&judged(&desk, "print(7)"), "wrong-answer", &[]);

    let desk = plain(MODERN);
    desk.write("twice/output_validator/run", "echo too plain > \"$3/judgemessage.txt\"; exit 43");
    assert_verdict(&judged(&desk, RIGHT), "wrong-answer", &["too plain"]);
}

#[test]
fn included_files_and_constants_reach_the_example_submissions() {
    needs!("python");
    let desk = plain(&format!("{MODERN}constants:\n  two: 2\n"));
    desk.write("twice/include/python3/given.py", "def double(n): return {{two}} * n\n")
        .write("twice/include/java/Main.java", "class Main {}");
    let solution = "import given\nprint(given.double(int(input())) + {{two.value}} - 2)";
    verified(&desk, &[("accepted/a.py", solution)])
        .expect(0, &["OK accepted/a.py", "Java is not offered"]);
}

#[test]
fn groups_score_as_the_format_says() {
    needs!("python");
    let cases = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"];
    let scores = |desk: &Desk| {
        [1, 3, 4].map(|wrong| judged(desk, &but(&[(wrong, "n = 0")]))["score"].as_f64().unwrap())
    };
    let legacy = package(&format!("{LEGACY}type: scoring"), &cases);
    legacy
        .write("twice/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample")
        .write("twice/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted")
        .write("twice/data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min")
        .write(
            "twice/data/secret/b/testdata.yaml",
            "accept_score: 35\ngrader_flags: always_accept",
        );
    assert_eq!(scores(&legacy), [100.0, 70.0, 65.0]);

    let modern = package(&format!("{MODERN}type: scoring"), &cases);
    modern.write("twice/data/secret/a/test_group.yaml", "max_score: 30").write(
        "twice/data/secret/b/test_group.yaml",
        "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a",
    );
    assert_eq!(scores(&modern), [100.0, 0.0, 65.0]);
}

#[test]
fn the_time_limit_is_derived_once_and_only_when_it_is_needed() {
    needs!("python");
    let desk = package("limits:\n  time_multiplier: 3\n  time_resolution: 0.5", &["sample/1"]);
    let slow = format!("import time\nwhile time.process_time() < 0.2: pass\n{RIGHT}");
    desk.write("twice/submissions/accepted/slow.py", slow).write("mine.py", ENDLESS);
    let run =
        |args: &[&str]| Ran::of(desk.command(args).env("HARNESS_CACHE_DIR", desk.path("cache")));
    run(&["show", "twice"]).expect(0, &["3 times that of the slowest"]);
    assert!(!desk.path("cache").exists());
    run(&["test", "twice", "mine.py"]).expect(1, &["timing 1 example", "more than 1 s"]);
    let again = run(&["verify", "twice"]);
    assert!(!again.expect(0, &["1 s, derived"]).stderr.contains("timing"));

    desk.write("twice/domjudge-problem.ini", "timelimit = '0.75'\n");
    run(&["show", "twice"]).expect(0, &["0.75 s of CPU"]);
    desk.write("twice/.timelimit", "4\n");
    run(&["show", "twice"]).expect(0, &["4 s of CPU"]);
}

#[test]
fn a_class_is_graded_again_when_the_validator_flags_change() {
    needs!("python");
    let desk = plain("");
    desk.write("twice/submissions/accepted/a.py", RIGHT)
        .write("class/ann/a.py", RIGHT)
        .write("class/bob/b.py", "print(2.0 * int(input()))");
    let verdicts = || {
        desk.run(&["grade", "twice", "class", "--out", "out", "--no-sandbox"]).expect(0, &[]);
        let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
        [0, 1].map(|index| results["submissions"][index]["verdict"].clone())
    };
    assert_eq!(verdicts(), ["pass", "wrong-answer"]);
    desk.write("twice/data/testdata.yaml", "output_validator_flags: float_tolerance 0");
    assert_eq!(verdicts(), ["pass", "pass"]);
}

#[test]
fn endless_recursion_is_a_crash_despite_the_large_memory_limit() {
    needs!("javascript");
    let desk = package("", &["sample/1"]);
    desk.write("mine.js", "function down(n) { return down(n + 1) + 1; }\ndown(0);");
    assert_verdict(&desk.test(&["twice", "mine.js"]), "runtime-error", &["recursion"]);
}

#[test]
fn verify_holds_each_submission_to_its_folder() {
    needs!("python");
    let desk = plain(&format!("{LEGACY}  memory: 64"));
    let submissions = [
        ("accepted/folder/main.py", "import work"),
        ("accepted/folder/work.py", RIGHT),
        ("accepted/old.py", "print 2 * input()"),
        ("accepted/other.kt", "fun main() {}"),
        ("accepted/tagged.py", "# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER\nprint(0)"),
        ("run_time_error/greedy.py", "print(len(b'x' * (300 << 20)))"),
        ("time_limit_exceeded/flood.py", "while True: print('x' * 99999)"),
        ("time_limit_exceeded/late.py", &but(&[(1, "n = 0"), (3, ENDLESS)])),
        ("wrong_answer/crashes.py", &but(&[(1, "n = 0"), (3, "exit(1)")])),
    ];
    verified(&desk, &submissions).expect(
        0,
        &[
            "OK accepted/folder: pass",
            "SKIP accepted/old.py: it is in Python 2",
            "SKIP accepted/other.kt: it is in Kotlin",
            "OK accepted/tagged.py",
            "OK run_time_error/greedy.py: memory-limit",
            "OK time_limit_exceeded/flood.py: output-limit",
            "OK time_limit_exceeded/late.py",
            "WARN wrong_answer/crashes.py: wrong-answer, but it may not get runtime-error on secret/2",
        ],
    );
    verified(&plain(LEGACY), &[("accepted/a.py", "print(2)"), ("wrong_answer/b.py", RIGHT)])
        .expect(
            1,
            &["FAIL accepted/a.py", "FAIL wrong_answer/b.py: it must get wrong answer", "2 faults"],
        );
    verified(&plain(LEGACY), &[("wrong_answer/b.py", "print(2)")])
        .expect(1, &["FAIL accepted: there is none", "OK wrong_answer/b.py"]);
}

#[test]
fn verify_follows_submissions_yaml() {
    needs!("python");
    let rules = "wrong_answer:\n  permitted: [AC, WA, RTE]\n\
        rejected/{a, b}.*:\n  authors: A\n  secret/2:\n    required: [RTE]\n";
    let submissions = [
        ("submissions.yaml", rules),
        ("accepted/a.py", RIGHT),
        ("rejected/a.py", &but(&[(2, "n = 0"), (3, "exit(1)")])),
        ("rejected/b.py", &but(&[(2, "exit(1)")])),
        ("run_time_error/c.py", &but(&[(2, "exit(1)"), (3, "n = 0")])),
        ("wrong_answer/d.py", &but(&[(2, "exit(1)"), (3, "n = 0")])),
    ];
    verified(&plain(MODERN), &submissions).expect(
        1,
        &[
            "OK rejected/a.py",
            "FAIL rejected/b.py: it must get runtime error on some case in secret/2",
            "FAIL run_time_error/c.py: it may not get wrong-answer on secret/2; line 1",
            "input 3 expected 6 got 0",
            "OK wrong_answer/d.py",
        ],
    );
}

#[test]
fn a_limit_that_an_accepted_submission_misses_is_not_fine() {
    needs!("python");
    let desk = plain("limits:\n  time_limit: 0.3\n");
    verified(&desk, &[("accepted/a.py", RIGHT), ("accepted/b.py", &but(&[(3, ENDLESS)]))]).expect(
        1,
        &["WARN time limit: 0.3 s, as stated, is too short here for accepted/b.py on secret/2"],
    );
}

#[test]
fn show_prints_the_statement_and_the_samples_alone() {
    let desk = package("", &["sample/1", "sample/2", "sample/3", "secret/1"]);
    let latex = "\\problemname{Double it}\n% a draft\nGiven $n \\le 10^{9}$, print \\emph{$2*n*1$}.\n\
        \\section*{Input}\n    One line, ``as is''.";
    desk.write("twice/problem_statement/problem.sv.tex", "Dubbla")
        .write("twice/problem_statement/problem.en.tex", latex);
    let shown = desk.run(&["show", "twice"]);
    shown.expect(
        0,
        &["Double it", "Given n ≤ 10^9, print 2*n*1.", "Input ----- One line, “as is”."],
    );
    assert!(shown.stdout.contains("Example 3") && !shown.stdout.contains("Example 4"));
    assert!(!shown.stdout.contains("draft"));

    desk.write("twice/statement/problem.en.md", "Print **twice** $a_{i} \\cdot b_j$.");
    desk.run(&["show", "twice"]).expect(0, &["Print twice a_i · b_j."]);
    desk.run(&["list", "--exercises", "."]).expect(0, &["twice program"]);
}

#[test]
fn show_prints_what_stands_in_for_a_samples_private_files() {
    let desk = package(MODERN, &["sample/1", "sample/2"]);
    for (name, text) in [
        ("1.ans", "private"),
        ("1.out", "one way"),
        ("2.in", "private"),
        ("2.in.statement", "the question"),
        ("2.ans", "private"),
        ("2.ans.statement", "another way"),
    ] {
        desk.write(&format!("twice/data/sample/{name}"), text);
    }
    let shown = desk.run(&["show", "twice"]);
    shown.expect(0, &["one way", "the question", "another way", "of stack (Java 64 MiB,"]);
    assert!(!shown.stdout.contains("private"), "{}", shown.stdout);
}

#[test]
fn a_case_has_its_arguments_and_files() {
    needs!("python");
    let desk = plain(MODERN);
    desk.write("twice/data/secret/test_group.yaml", "args: [two, words here]")
        .write("twice/data/secret/2.yaml", "args: [maps/a]")
        .write("twice/data/secret/2.files/maps/a", b"\xff\r\n");
    let solution = r"import os, sys
n = int(input())
assert sys.argv[1:] == [[], ['two', 'words here'], ['maps/a']][n - 1]
assert open('maps/a', 'rb').read() == b'\xff\r\n' if n == 3 else not os.path.exists('maps')
print(2 * n)";
    assert_verdict(&judged(&desk, solution), "pass", &["3 of 3"]);
}

#[test]
fn what_cannot_be_judged_rightly_is_refused_by_name() {
    let scoring = "problem_format_version: 2025-09\ntype: scoring";
    let lfs = "version https://git-lfs.github.com/spec/v1\n";
    let rows = [
        (
            "problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]",
            ("README", ""),
            "multi-pass",
        ),
        ("type: scoring\nvalidation: custom score", ("output_validators/v.py", ""), "unbounded"),
        ("type: scoring", ("data/testdata.yaml", "grading: custom"), "custom scoring"),
        (scoring, ("data/secret/test_group.yaml", "max_score: unbounded"), "custom scoring"),
        (MODERN, ("data/secret/1.files/map", lfs), "git lfs pull"),
        (MODERN, ("output_validator/v.kt", ""), "validator in Kotlin"),
        ("problem_format_version: 2031-01", ("README", ""), "version 2031-01"),
        ("validation: custom", ("README", ""), "holds no program"),
        ("validator_flags: float_tolerance", ("README", ""), "followed by a number"),
        ("limits: [", ("README", ""), "problem.yaml is not valid"),
        ("limits:\n  time_limit: -1", ("README", ""), "time limit must be"),
        ("", ("data/secret/3.in", "3"), "3.ans is missing"),
        ("", ("data/secret/2.in", lfs), "git lfs pull"),
    ];
    for (metadata, (file, content), phrase) in rows {
        let desk = plain(metadata);
        desk.write(&format!("twice/{file}"), content).write("mine.py", RIGHT);
        desk.run(&["test", "twice", "mine.py"]).expect(2, &[phrase]);
    }
    plain(LEGACY).run(&["pack", "twice", "--out", "copy"]).expect(2, &["is a problem package"]);
}

#[test]
fn python_keeps_its_own_recursion_limit() {
    needs!("python");
    let desk = plain(LEGACY);
    let deep = format!("def down(n): return n and down(n - 1)\ndown(5000)\n{RIGHT}");
    assert_verdict(&judged(&desk, &deep), "runtime-error", &[]);
    let raised = format!("import sys\nsys.setrecursionlimit(9000)\n{deep}");
    assert_verdict(&judged(&desk, &raised), "pass", &[]);
}
