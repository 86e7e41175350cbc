//! Right, wrong and odd submissions get the same result for each test, and the same score, from the
//! harness and from the bare framework. The courses and submissions are in `tests/frameworks`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, Ran, course_python, needs, project, skip};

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
