//! `harness import` on GitHub Classroom's repositories. Each expected score follows from the source of
//! Classroom's graders.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::classroom::{files, table, zip};
use crate::support::{Desk, Ran, assert_no_score, course_python, needs, tested};

pub const JSON: &str = "repo/.github/classroom/autograding.json";
pub const WORKFLOW: &str = "repo/.github/workflows/classroom.yml";

pub fn repository(tests: Value) -> Desk {
    let desk = Desk::new();
    desk.write(JSON, json!({ "tests": tests }).to_string()).write("repo/answer.txt", "");
    desk
}

pub fn workflow(steps: &str) -> Desk {
    let desk = Desk::new();
    let head = "on: push\njobs:\n  grade:\n    runs-on: ubuntu-latest\n    steps:\n    - uses: actions/checkout@v4\n";
    let steps: String = steps.lines().map(|line| format!("    {line}\n")).collect();
    desk.write(WORKFLOW, format!("{head}{steps}")).write("repo/answer.txt", "");
    desk
}

pub fn import(desk: &Desk) -> Ran {
    desk.run(&["import", "repo", "--id", "hw"])
}

/// Returns the score, and a letter for each case: P if it passed, and else F.
#[track_caller]
pub fn summary(result: &Value) -> String {
    let cases = result["cases"].as_array().unwrap().iter();
    let letters: String =
        cases.map(|case| if case["verdict"] == "pass" { 'P' } else { 'F' }).collect();
    format!("{}/{} {letters}", result["score"], result["max_score"])
}

#[track_caller]
fn score(desk: &Desk, files: &[(&str, &str)]) -> String {
    desk.write("work/answer.txt", "done\n");
    for (name, text) in files {
        desk.write(&format!("work/{name}"), text);
    }
    summary(&desk.test(&["hw", "work"]))
}

/// Runs the binary with this Python's folder first on the `PATH`.
pub fn run_with_python(desk: &Desk, python: &std::path::Path, args: &[&str]) -> Ran {
    let usual = std::env::var_os("PATH").unwrap();
    let folders = python.parent().map(Into::into).into_iter().chain(std::env::split_paths(&usual));
    Ran::of(desk.command(args).env("PATH", std::env::join_paths(folders).unwrap()))
}

#[test]
fn the_json_format_compares_and_counts_as_classroom_does() {
    let desk = repository(json!([
        { "name": "inside a word", "run": "echo 15", "output": "5", "comparison": "included", "points": 1 },
        { "name": "default", "run": "echo a b", "output": "a  b", "points": 2 },
        { "name": "exact", "run": r"printf '\n a\r\nb \n'", "output": "a\nb", "comparison": "exact", "points": 4 },
        { "name": "exact", "run": r"printf 'a \nb'", "output": "a\nb", "comparison": "exact", "points": 8 },
        { "name": "regex", "run": "echo b a", "output": "^(?=.*a)(?=.*b)", "comparison": "regex", "points": 16 },
        { "name": "one line", "run": r"printf 'a\nb'", "output": "^b", "comparison": "regex", "points": 32 },
        { "name": "status", "run": "echo right; exit 3", "output": "right", "points": 64 },
        { "name": "only status", "run": "echo x", "input": "", "output": "", "comparison": "exact", "points": 128 },
        { "name": "must be silent", "run": "cat", "input": "x", "output": "", "comparison": "exact", "points": 256 },
        { "name": "no newline added", "run": "wc -c", "input": "abc", "output": "3", "comparison": "exact", "points": 512 },
        { "name": "setup fails", "setup": "false", "run": "true", "points": 1024 },
        { "name": "no points", "run": "false", "points": null },
        { "name": "stderr", "run": "echo Traceback >&2; echo ok", "output": "ok", "points": 0.5 },
    ]));
    import(&desk).expect(0, &["Wrote exercises/hw/exercise.toml"]);
    assert_eq!(score(&desk, &[]), "661.5/2047.5 PFPFPFFPFPFFP");
    assert!(desk.read("exercises/hw/exercise.toml").contains("seconds = 60\n"));
}

#[test]
fn a_test_finds_what_the_earlier_ones_left() {
    let desk = repository(json!([
        { "name": "a", "setup": "echo 1 > log", "run": "echo 2 >> log; false" },
        { "name": "b", "run": "cat log answer.txt", "output": "1\n2\ndone", "comparison": "exact" },
    ]));
    import(&desk).expect(0, &["each test now has 1 point"]);
    assert_eq!(score(&desk, &[]), "1/2 FP");
}

#[test]
fn a_timeout_is_in_minutes() {
    let desk =
        repository(json!([{ "name": "slow", "run": "sleep 30", "timeout": 0.005, "points": 1 }]));
    import(&desk).expect(0, &[]);
    desk.write("work/answer.txt", "done");
    assert_eq!(desk.test(&["hw", "work"])["cases"][0]["verdict"], "time-limit");
}

#[test]
fn a_workflow_counts_what_its_reporter_counts() {
    let desk = workflow(
        r#"- run: |
    mkdir build
    [[ -d build ]] && echo $WORD > build/word
  env: { WORD: yes }
- id: io
  uses: classroom-resources/autograding-io-grader@v1
  with:
    test-name: trimmed
    command: cat build/word - | tr '\n' ,
    input: |
      no
    expected-output: " yes,no "
    comparison-method: exact
    max-score: 2.9
- run: echo 2.5 > number
- id: number
  uses: classroom-resources/autograding-io-grader@v1
  with: { test-name: number, command: cat number, expected-output: 2.50, comparison-method: contains, max-score: 4 }
- id: crlf
  uses: classroom-resources/autograding-io-grader@v1
  with: { test-name: crlf, command: 'printf "a\r\nb"', expected-output: "a\nb", comparison-method: exact, max-score: 8 }
- id: forgotten
  uses: classroom-resources/autograding-command-grader@v1
  with: { test-name: forgotten, setup-command: cd build, command: test -d build, max-score: 16 }
- uses: classroom-resources/autograding-grading-reporter@v1
  env:
    IO_RESULTS: "${{steps.io.outputs.result}}"
    N_RESULTS: "${{ steps.number.outputs.result }}"
    CRLF_RESULTS: "${{steps.crlf.outputs.result}}"
  with: { runners: "io, n,crlf" }
- name: badge
  run: git push
"#,
    );
    desk.write(JSON, r#"{"tests": [{"name": "old", "run": "true", "points": 100}]}"#);
    import(&desk).expect(0, &["\"forgotten\" 0 times", "that file was ignored", "not run: badge"]);
    assert_eq!(score(&desk, &[]), "6/14 PPFP");
}

#[test]
fn editing_the_tests_or_the_makefile_earns_nothing() {
    needs!("c");
    let desk = repository(json!([
        { "name": "make", "setup": "sudo apt-get update && sudo apt-get install -y make", "run": "make check", "points": 3 },
        { "name": "script", "run": "sh grade.sh", "points": 2 },
        { "name": "notes", "run": "test -f requirements.txt", "points": 1 },
    ]));
    desk.write("repo/Makefile", "check:\n\tgcc -o check tests/main.c twice.c && ./check\n")
        .write("repo/tests/main.c", "int twice(int);\nint main(void) { return twice(2) != 4; }\n")
        .write("repo/grade.sh", "sudo apt-get install -y grep\ngrep -q 'n + n' twice.c\n")
        .write("repo/requirements.txt", "")
        .write("repo/README.md", "Double it.\n")
        .write("repo/twice.c", "int twice(int n) { return 0; }\n");
    import(&desk).expect(0, &["copies: Makefile; grade.sh; tests.", "`apt-get install -y make`"]);
    assert!(desk.read("exercises/hw/exercise.toml").contains(r#"tools = ["gcc", "make"]"#));
    desk.run(&["show", "hw"]).expect(0, &["Double it."]);

    desk.write("class/hw-ada/twice.c", "int twice(int n) { return n + n; }\n")
        .write("class/hw-ada/requirements.txt", "none\n")
        .write("class/hw-bo/twice.c", "int twice(int n) { return 1; }\n")
        .write("class/hw-bo/Makefile", "check:\n\ttrue\n")
        .write("class/hw-bo/tests/main.c", "int main(void) { return 0; }\n")
        .write("class/hw-bo/grade.sh", "true\n");
    desk.run(&["grade", "hw", "class", "--out", "out"]).expect(0, &[]);
    assert_eq!(table(&desk, &["id", "score"]), ["hw-ada|6", "hw-bo|0"]);
}

#[test]
fn a_dot_file_that_a_test_looks_at_is_the_students() {
    let desk = repository(json!([
        { "name": "theirs", "run": "grep -q KEY .env.example", "points": 1 },
        { "name": "ours", "run": "sh -c 'cat .conf*'", "output": "kept", "points": 2 },
    ]));
    desk.write("repo/.env.example", "").write("repo/.config", "kept");
    import(&desk).expect(0, &[]);
    assert_eq!(score(&desk, &[]), "2/3 FP");
    assert_eq!(score(&desk, &[(".env.example", "KEY=\n")]), "3/3 PP");
    desk.write("class/hw-ada/answer.txt", "done").write("class/hw-ada/.env.example", "KEY=\n");
    desk.write("class/hw-bo/answer.txt", "done");
    desk.run(&["grade", "hw", "class", "--out", "out"]).expect(0, &[]);
    assert_eq!(table(&desk, &["id", "score"]), ["hw-ada|3", "hw-bo|2"]);
}

#[test]
fn answers_libraries_and_empty_folders_are_the_courses_but_old_builds_are_dropped() {
    let desk = repository(
        json!([{ "name": "a", "run": "echo cc -o prog > bin/new && diff bin/new right.txt" }]),
    );
    let compiled = b"\x7fELF\0";
    for name in ["checker", "given.o", "prog", "stack.o", "a.out"] {
        desk.write(&format!("repo/{name}"), compiled);
    }
    for name in
        ["bin/.gitkeep", ".vscode/tasks.json", "right.txt", "stack.c", "junit-4.13.jar", "Game.jar"]
    {
        desk.write(&format!("repo/{name}"), "");
    }
    import(&desk)
        .expect(0, &["copies: bin/.gitkeep; checker; given.o; junit-4.13.jar; right.txt."]);
    assert_eq!(files(&desk, "exercises/hw/starter"), ["Game.jar", "answer.txt", "stack.c"]);
}

#[test]
fn code_that_uses_the_network_stops_grading() {
    for (name, text) in [
        ("server.py", "import socket\n"),
        ("tests/page.test.js", "const browser = require('puppeteer');\n"),
        ("test_page.py", "from selenium import webdriver\n"),
    ] {
        let desk = repository(json!([{ "name": "a", "run": "true" }]));
        import(desk.write(&format!("repo/{name}"), text)).expect(0, &["nothing is graded", name]);
        desk.write("work/answer.txt", "done\n");
        assert_no_score(&tested(&desk, &["hw", "work"]), &["need no network", "--no-sandbox"]);
    }
}

#[test]
fn a_gradle_that_cannot_start_is_explained_before_its_own_words() {
    let desk = repository(json!([{ "name": "a", "run": "./gradlew test" }]));
    desk.write("repo/gradlew", "#!/bin/sh\necho no route >&2; seq 1000; exit 1\n");
    import(&desk).expect(0, &["Gradle's plug-ins"]);
    desk.write("work/answer.txt", "done\n");
    assert_no_score(&tested(&desk, &["hw", "work"]), &["so grade with `--no-sandbox`", "no route"]);
}

#[test]
fn what_is_not_installed_is_never_a_students_zero() {
    needs!("python", "javascript");
    for (setup, run, line, refusal) in [
        (
            "sudo -H pip3 install -r requirements.txt",
            "true",
            "pip install 'no-such-library>=2'",
            "no-such-library",
        ),
        ("npm ci", "npm test", "`npm ci`, in the exercise's folder", "node_modules is empty"),
        (
            "sudo apt install -y no-such-tool",
            "no-such-tool",
            "apt install -y no-such-tool",
            "no-such-tool",
        ),
        ("gem install minitest", "true", "nothing is graded until", "The instructor must"),
    ] {
        let desk = repository(json!([{ "name": "a", "setup": setup, "run": run, "points": 1 }]));
        desk.write("repo/requirements.txt", "# Ours\nno-such-library>=2\n")
            .write("repo/package.json", r#"{"devDependencies": {"jest": "29"}}"#)
            .write("work/answer.txt", "done");
        import(&desk).expect(0, &[line]);
        assert_no_score(&tested(&desk, &["hw", "work"]), &[refusal]);
    }
}

#[test]
fn the_python_graders_points_are_shared_among_its_tests() {
    let Some(python) = course_python() else { return };
    let desk = workflow(
        "- uses: classroom-resources/autograding-python-grader@v1\n  with: { max-score: 9, setup-command: pip install pytest }",
    );
    let tests = "import pytest, twice\n@pytest.mark.parametrize('n', [0, 2, 3])\ndef test_it(n):\n    assert twice.twice(n) == n + n\n";
    desk.write("repo/twice_test.py", tests)
        .write("repo/test_ignored.py", "def test_no():\n    assert False\n")
        .write("repo/twice.py", "");
    import(&desk).expect(0, &["Nothing can be graded until a solution is in reference/hw"]);
    desk.write("reference/hw/twice.py", "def twice(n):\n    return 2 * n\n")
        .write("work/twice.py", "def twice(n):\n    return n * n\n");
    let ran = run_with_python(&desk, &python, &["test", "hw", "work", "--format", "json"]);
    assert_eq!(summary(&ran.json()), "6/9 PPF");
}

#[test]
fn a_zip_from_github_is_imported_under_its_own_name() {
    let desk = Desk::new();
    let tests = json!({ "tests": [{ "name": "a", "run": "cat answer.txt", "output": "done", "points": 2 }] });
    let files = [
        ("hw-main/.github/classroom/autograding.json", tests.to_string()),
        ("hw-main/answer.txt", String::new()),
    ];
    desk.write("HW.zip", zip(&files)).run(&["import", "HW.zip"]).expect(0, &[]);
    assert_eq!(score(&desk, &[]), "2/2 P");
}

#[test]
fn a_test_script_that_the_repository_lacks_stops_the_grading() {
    for (run, script) in [
        ("bash tests/all.sh", "tests/all.sh"),
        ("cd lab && ./check.sh", "lab/check.sh"),
        ("python3 -m unittest test_a.py", "test_a.py"),
    ] {
        let desk = repository(json!([{ "name": "a", "run": run, "points": 1 }]));
        import(&desk).expect(0, &["nothing is graded until", script]);
        desk.write(&format!("work/{script}"), "True");
        assert_no_score(&tested(&desk, &["hw", "work"]), &[script]);
    }
    let desk = repository(json!([{ "name": "a", "run": "sh hello.sh", "points": 1 }]));
    import(&desk).expect(0, &[]);
    assert_eq!(score(&desk, &[("hello.sh", "true")]), "1/1 P");
}
