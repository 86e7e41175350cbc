//! Right, wrong and odd submissions get the same result for each test, and the same score, from the
//! harness and from the bare framework. The courses and submissions are in `tests/frameworks`.
//! Those in `tests/projects` are compared with their own commands in the same way.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, Ran, course_python, has_tools, needs, project, skip};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for item in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(item.file_name());
        if item.path().is_dir() {
            copy(&item.path(), &target);
        } else {
            fs::copy(item.path(), target).unwrap();
        }
    }
}

/// Runs `tests/by_hand.py` on the submission in a copy of the course's folder, and returns its
/// results.
fn by_hand(desk: &Desk, python: &Path, course: &str, submission: &Path) -> Value {
    let folder = desk.path("by-hand").join(submission.file_name().unwrap());
    copy(&desk.path("exercises/e"), &folder);
    copy(submission, &folder);
    let mut command = Command::new(python);
    let ran = Ran::of(command.arg(project("tests/by_hand.py")).arg(course).current_dir(folder));
    ran.expect(0, &[]).json()
}

/// Returns each test's name, without its class and parameters, and whether it passed.
fn results(result: &Value) -> Vec<(String, bool)> {
    let of_test = |test: &Value| {
        let name = test["name"].as_str().unwrap().split('[').next().unwrap();
        (name.rsplit('.').next().unwrap().to_owned(), test["status"] == "passed")
    };
    let mut results: Vec<_> = result["tests"].as_array().unwrap().iter().map(of_test).collect();
    results.sort();
    results
}

fn agrees(course: &str, language: &str, python: &Path) {
    let desk = Desk::new();
    let submissions = project(&format!("tests/frameworks/submissions/{language}"));
    copy(&project(&format!("tests/frameworks/courses/{course}")), &desk.path("exercises/e"));
    copy(&submissions.join("right"), &desk.path("reference/e"));
    copy(&submissions, &desk.path("class"));
    let harness = |args: &[&str]| Ran::of(desk.command(args).env("PYTHON", python));
    harness(&["grade", "e", "class", "--out", "out"]).expect(0, &[]);
    let grades = desk.read("out/grades.csv");
    let header: Vec<_> = grades.lines().next().unwrap().split(',').collect();
    let score_column = header.iter().position(|name| *name == "score").unwrap();

    let mut scores = Vec::new();
    for submission in fs::read_dir(submissions).unwrap().map(Result::unwrap) {
        let name = submission.file_name().into_string().unwrap();
        let bare = by_hand(&desk, python, course, &submission.path());
        let ours =
            harness(&["test", "e", &format!("class/{name}"), "--format", "gradescope"]).json();
        let mut due: Vec<(String, bool)> = serde_json::from_value(bare["tests"].clone()).unwrap();
        due.sort();
        assert_eq!(results(&ours), due, "{name}: {ours:#}");
        assert_eq!(ours["leaderboard"], bare["leaderboard"], "{name}");
        let score = bare["score"].as_f64().unwrap();
        assert_eq!(ours["score"].as_f64(), Some(score), "{name}: {ours:#}");
        let row = grades.lines().find(|row| row.starts_with(&format!("{name},"))).unwrap();
        assert_eq!(row.split(',').nth(score_column).unwrap().parse(), Ok(score), "{grades}");
        scores.push(score);
    }
    assert!(scores.iter().any(|score| *score != scores[0]), "no submission fails: {scores:?}");
}

/// Compares the results for a framework that Debian installs. Any Python can read those results.
fn agrees_if_installed(course: &str, language: &str, installed: &str) {
    if Path::new(installed).exists() {
        agrees(course, language, &PathBuf::from("python3"));
    } else {
        skip(&format!("there is no {installed}"));
    }
}

#[test]
fn pytest_with_plug_ins() {
    let Some(python) = course_python() else { return };
    agrees("pytest", "python", &python);
}

#[test]
fn unittest_under_gradescopes_runner() {
    let Some(python) = course_python() else { return };
    agrees("gradescope", "python", &python);
}

#[test]
fn doctest() {
    needs!("python");
    agrees("doctest", "python", Path::new("python3"));
}

#[test]
fn junit_4() {
    needs!("java", "python");
    agrees_if_installed("junit4", "java", "/usr/share/java/junit4.jar");
}

#[test]
fn junit_5() {
    needs!("java", "python");
    agrees_if_installed("junit5", "java", "/usr/share/java/junit-platform-console.jar");
}

#[test]
fn catch2() {
    needs!("cpp", "python");
    agrees_if_installed("catch2", "cpp", "/usr/include/catch2/catch.hpp");
}

#[test]
fn googletest() {
    needs!("cpp", "python");
    agrees_if_installed("googletest", "cpp", "/usr/include/gtest/gtest.h");
}

/// Runs a project's own commands on a submission, and returns what they print. `line` is for `sh`.
fn project_by_hand(desk: &Desk, submission: &Path, line: &str) -> String {
    let folder = desk.path("by-hand").join(submission.file_name().unwrap());
    copy(submission, &folder);
    copy(&desk.path("exercises/e"), &folder);
    let ran = Ran::of(Command::new("sh").args(["-c", line]).current_dir(folder));
    ran.stdout + &ran.stderr
}

/// Grades the class of a course in `tests/projects`, and compares each case with the bare tools.
/// `has_passed` says from their output whether the named case passed, without reading any report.
fn project_agrees(course: &str, flags: &[&str], line: &str, has_passed: fn(&str, &str) -> bool) {
    let (desk, class) = (Desk::new(), project(&format!("tests/projects/{course}/class")));
    copy(&class.with_file_name("exercise"), &desk.path("exercises/e"));
    copy(&class.join("right"), &desk.path("reference/e"));
    copy(&class, &desk.path("class"));
    desk.run(&[&["grade", "e", "class", "--out", "out"], flags].concat()).expect(0, &[]);
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let submissions = results["submissions"].as_array().unwrap();
    assert_eq!(submissions.len(), fs::read_dir(&class).unwrap().count());
    for result in submissions {
        let name = result["student"].as_str().unwrap();
        let bare = project_by_hand(&desk, &class.join(name), line);
        let cases = result["cases"].as_array().unwrap();
        let mut score = 0.0;
        for case in cases {
            let passes = has_passed(&bare, case["name"].as_str().unwrap());
            assert_eq!(case["verdict"] == "pass", passes, "{name}: {case:#}\n{bare}");
            score += f64::from(passes);
        }
        assert_eq!(result["score"].as_f64(), Some(score), "{result:#}");
        assert!(
            cases.len() >= 2 && (score == cases.len() as f64) == (name == "right"),
            "{result:#}"
        );
    }
}

fn has_line(output: &str, fits: impl Fn(&str) -> bool) -> bool {
    output.lines().map(str::trim).any(fits)
}

#[test]
fn make_with_tap() {
    let line = r#"make main
        [ "$(echo 1 2 3 | ./main | xargs)" = "3 2 1" ] && echo "ok - reverses"
        [ -z "$(./main </dev/null)" ] && echo "ok - nothing"
        make test"#;
    if has_tools(&["make", "cc"]) {
        project_agrees("make", &[], line, |output, name| {
            has_line(output, |line| line.starts_with("ok") && line.ends_with(name))
        });
    }
}

#[test]
fn cmake_with_ctest() {
    let line = "cmake -S . -B build && cmake --build build && ctest --test-dir build";
    if has_tools(&["cmake", "ctest", "make", "cc"]) {
        project_agrees("cmake", &[], line, |output, name| {
            has_line(output, |line| {
                line.contains(&format!(": {name} .")) && line.contains("Passed")
            })
        });
    }
}

#[test]
fn maven_with_surefire() {
    const REPOSITORY: &str = "/usr/share/maven-repo";
    if !Path::new(REPOSITORY).join("org/apache/maven/surefire").exists() {
        return skip("install the packages that tests/projects/maven/exercise/exercise.toml names");
    }
    let line = format!("mvn --offline --batch-mode -Dmaven.repo.local={REPOSITORY} test");
    if has_tools(&["mvn", "java"]) {
        project_agrees("maven", &["--allow-read", REPOSITORY], &line, |output, name| {
            output.contains("Tests run: 4") && !output.contains(&format!("CounterTest.{name}:"))
        });
    }
}

#[test]
fn jest_with_its_junit_reporter() {
    if has_tools(&["jest"]) {
        project_agrees("jest", &[], "jest --verbose --no-color --no-cache", |output, name| {
            let passed = format!("✓ {}", name.strip_prefix("count ").unwrap());
            has_line(output, |line| line.starts_with(&passed))
        });
    }
}

#[test]
fn sql_which_the_harness_does_not_know() {
    let line = r#"
        ask() { echo "INSERT INTO staff VALUES $1;" | cat schema.sql - query.sql | sqlite3 | xargs; }
        [ "$(ask "('Ada', 'red', 5), ('Bo', 'red', 3)")" = "red|5" ] && echo one team
        [ "$(ask "('Cy', 'red', 2), ('Di', 'blue', 4)")" = "blue|4 red|2" ] && echo two teams"#;
    if has_tools(&["sqlite3"]) {
        project_agrees("sql", &[], line, |output, name| has_line(output, |line| line == name));
    }
}
