//! Tests `start`, `next`, `list`, `solution` and the progress that they share.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Desk, Ran, TWICE, TWICE_SOLVED, needs};

const PROGRESS: &str = "mine/harness-progress.toml";
const TRACKS: &str = "format = 1\n[[track]]\nid = 'week-1'\ntitle = 'Week 1'\n\
    exercises = ['twice', 'c-only', 'hello', 'both']\n";

/// Makes a course of four exercises, and the Python workspace `mine`.
pub fn course() -> Desk {
    let desk = Desk::new();
    let cases = "[[case]]\nname = 'one'\nargs = [1]\nexpect = 2\n\
        [[case]]\nname = 'many'\nargs = [100000]\nexpect = 200000\n";
    let about = "difficulty = 'easy'\ntopics = ['doubling']\nhints = ['First tip', 'Second tip']\n";
    desk.exercise("twice", &format!("{about}{TWICE}{cases}"))
        .write("exercises/twice/statement.md", "Double the number.")
        .write("reference/twice/solution.py", TWICE_SOLVED)
        .exercise("c-only", "languages = ['c']\n[[case]]\nexpect = 'c'")
        .exercise("hello", "difficulty = 'hard'\n[[case]]\nexpect = 'hello'")
        .write(
            "exercises/both/exercise.toml",
            "format = 1\ntitle = 'Both'\n[[part]]\nexercise = 'twice'\n[[part]]\nexercise = 'hello'\n",
        )
        .write("exercises/tracks.toml", TRACKS);
    desk.run(&["start", "mine", "--lang", "python"]).expect(0, &["cd mine", "harness next"]);
    desk
}

fn listed(desk: &Desk, filters: &[&str]) -> Vec<Value> {
    let list = desk.run_in("mine", &[&["list", "--format", "json"], filters].concat()).json();
    assert_eq!(list["schema"], 1);
    list["exercises"].as_array().unwrap().clone()
}

fn ids(desk: &Desk, filters: &[&str]) -> Vec<String> {
    listed(desk, filters).iter().map(|one| one["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn next_leads_through_a_course_and_only_a_full_run_is_a_pass() {
    needs!("python");
    let desk = course();
    desk.run(&["next"]).expect(2, &["cd mine"]);
    desk.run_in("mine", &["test"]).expect(2, &["harness next"]);
    desk.run_in("mine", &["next"]).expect(0, &["Double the number.", "twice/solution.py"]);
    assert!(desk.read("mine/twice/README.md").contains("Double the number."));
    desk.run_in("mine", &["test"]).expect(1, &["0 of 2 passed"]);
    desk.run_in("mine", &["test", "hello"]).expect(2, &["not begun", "harness setup hello"]);

    desk.write("mine/twice/solution.py", TWICE_SOLVED);
    let in_folder = |args: &[&str]| desk.run_in("mine/twice", args);
    in_folder(&["test", "--case", "one"]).expect(0, &["every case: harness test"]);
    in_folder(&["test", "--input", "4"]).expect(0, &[]);
    in_folder(&["stress", "--runs", "2"]).expect(0, &["all passed"]);
    in_folder(&["run", "--input", "21"]).expect(0, &["42"]);
    in_folder(&["show"]).expect(0, &["Double the number."]);
    in_folder(&["solution"]).expect(2, &["not passed twice", "--spoil"]);
    assert_eq!(ids(&desk, &["--status", "started"]), ["twice"]);

    in_folder(&["test"]).expect(0, &["largest case, `many`, yours took", "harness next"]);
    assert_eq!(in_folder(&["solution"]).expect(0, &[]).stdout, TWICE_SOLVED);
    in_folder(&["solution", "--lang", "go"]).expect(2, &["no reference in Go", "python"]);
    // `next` passes over the exercise that is only in C.
    in_folder(&["next"]).expect(0, &["../hello/solution.py", "cd ../hello"]);
    desk.run_in("mine", &["list"]).expect(0, &["Week 1: 1 of 3", "✓ twice", "- c-only", "• hello"]);

    desk.write("mine/twice/solution.py", "def twice(n): return 0");
    in_folder(&["test"]).expect(1, &[]);
    assert_eq!(ids(&desk, &["--status", "passed"]), ["twice"]);
}

#[test]
fn list_gives_the_learning_order_and_filters_it() {
    let desk = course();
    let all = listed(&desk, &[]);
    let fields = |at: usize| ["id", "track", "status", "entry"].map(|key| all[at][key].clone());
    assert_eq!(fields(0), [json!("twice"), json!("week-1"), json!("new"), json!("twice")]);
    assert_eq!(fields(3), [json!("both"), json!("week-1"), json!("new"), Value::Null]);
    assert!(all.iter().any(|one| one["id"] == "eight-queens"));
    assert_eq!(ids(&desk, &["--topic", "Doubling"]), ["twice"]);
    assert_eq!(ids(&desk, &["--track", "week 1", "--difficulty", "hard"]), ["hello"]);
    desk.run(&["list", "--topic", "dubling"]).expect(2, &["did you mean `doubling`"]);
    let narrow =
        Ran::of(desk.command(&["list"]).current_dir(desk.path("mine")).env("COLUMNS", "44"));
    assert!(narrow.expect(0, &["twice"]).stdout.lines().all(|line| line.chars().count() <= 44));
}

#[test]
fn hints_go_on_and_an_exercise_can_wait() {
    let desk = course();
    let run = |args: &[&str]| desk.run_in("mine", args);
    run(&["next"]).expect(0, &[]);
    assert!(!run(&["hint"]).expect(0, &["First tip"]).stdout.contains("Second tip"));
    assert!(!run(&["hint"]).expect(0, &["Second tip"]).stdout.contains("First tip"));
    run(&["hint"]).expect(0, &["First tip", "Second tip"]);
    assert!(!run(&["hint", "1"]).expect(0, &["First tip"]).stdout.contains("Second tip"));

    run(&["next", "--skip"]).expect(0, &["hello/solution.py"]);
    run(&["next"]).expect(0, &["hello/solution.py already exists"]);
    run(&["next", "--topic", "doubling"]).expect(0, &["twice/solution.py already exists"]);
    run(&["setup", "c-only"]).expect(0, &["does not accept Python", "c-only/solution.c"]);
}

#[test]
fn an_assignment_is_passed_by_all_its_parts() {
    needs!("python");
    let desk = course();
    desk.run_in("mine", &["setup", "both"]).expect(0, &["both/twice/solution.py"]);
    desk.write("mine/both/twice/solution.py", TWICE_SOLVED);
    desk.run_in("mine/both", &["test"]).expect(1, &["In all"]);
    desk.run_in("mine/both", &["test", "both", "twice/solution.py"]).expect(0, &[]);
    assert!(ids(&desk, &["--status", "passed"]).is_empty());
    desk.run_in("mine/both", &["run", "twice", "--input", "8"]).expect(0, &["16"]);
    desk.run_in("mine/both/hello", &["test"]).expect(1, &["hello solution.py", "0 of 1 passed"]);

    desk.write("mine/both/hello/solution.py", "print('hello')");
    desk.run_in("mine", &["test", "--format", "json"]).expect(0, &[]);
    assert_eq!(ids(&desk, &["--status", "passed"]), ["twice", "hello", "both"]);
    desk.run_in("mine", &["next", "--track", "week-1"]).expect(0, &["another language: c-only"]);
}

#[test]
fn a_workspace_remembers_where_its_handout_is() {
    needs!("python");
    let desk = course();
    desk.run(&["pack", "twice", "--out", "far/handout"]).expect(0, &[]);
    fs::remove_dir_all(desk.path("exercises")).unwrap();
    desk.run_in("far/handout", &["start", "../work"]).expect(0, &[]);
    desk.run_in("far/work", &["next", "--lang", "python"]).expect(0, &["twice/solution.py"]);
    let progress = desk.read("far/work/harness-progress.toml");
    assert!(progress.contains("language = \"python\"\nexercises = \"../handout/exercises\""));
    desk.write("far/work/twice/solution.py", TWICE_SOLVED);
    assert!(!desk.run_in("far/work", &["test"]).expect(0, &[]).stdout.contains("reference"));
    desk.run_in("far/work", &["solution"]).expect(2, &["has no reference"]);

    fs::rename(desk.path("far/handout"), desk.path("far/moved")).unwrap();
    desk.run_in("far/work", &["list"]).expect(2, &["is gone", "--exercises DIR"]);
    desk.run_in("far/work", &["start", ".", "--exercises", "../moved/exercises"]).expect(0, &[]);
    desk.run_in("far/work", &["list", "--status", "passed"]).expect(0, &["✓ twice"]);
}

#[test]
fn progress_that_cannot_be_read_is_reported_and_kept() {
    needs!("python");
    let desk = course();
    desk.run_in("mine", &["next"]).expect(0, &[]);
    desk.write("mine/twice/solution.py", TWICE_SOLVED);
    let sound = desk.read(PROGRESS);
    let unreadable = [
        (sound.replace("\"started\"", "\"strated\""), "did you mean `started`"),
        (sound.replace("\"started\"", "\"sta"), "harness-progress.toml:7"),
        (String::new(), "is damaged"),
        (format!("<<<<<<< HEAD\n{sound}"), "merge conflict"),
        (sound.replace("format = 1", "format = 2\nstreak = 3"), "install a newer harness"),
    ];
    for (text, phrase) in unreadable {
        desk.write(PROGRESS, &text);
        for args in [&["list"][..], &["next"], &["start", "."], &["setup", "hello"]] {
            desk.run_in("mine", args).expect(2, &[phrase]);
        }
        desk.run_in("mine/twice", &["test"]).expect(0, &["2 of 2 passed", "not saved", phrase]);
        assert_eq!(desk.read(PROGRESS), text);
    }
    desk.write(PROGRESS, format!("\u{feff}{}", sound.replace('\n', "\r\n")));
    desk.run_in("mine", &["test"]).expect(0, &[]);
    assert_eq!(desk.read(PROGRESS), sound.replace("started", "passed"));
}

#[test]
fn commands_that_run_at_once_lose_no_progress() {
    let desk = course();
    let names = ["twice", "hello", "both", "eight-queens", "n-queens", "n-queens-count"];
    std::thread::scope(|scope| {
        for name in names {
            let desk = &desk;
            scope.spawn(move || _ = desk.run_in("mine", &["setup", name]).expect(0, &[]));
        }
    });
    assert_eq!(ids(&desk, &["--status", "started"]).len(), names.len());
    assert_eq!(fs::read_dir(desk.path("mine")).unwrap().count(), names.len() + 2);
}

#[test]
fn starting_over_keeps_every_line_of_code() {
    needs!("python");
    let desk = course();
    let run = |args: &[&str]| desk.run_in("mine", args);
    run(&["next"]).expect(0, &[]);
    let starter = desk.read("mine/twice/solution.py");
    for (code, kept) in [(TWICE_SOLVED, "old-1"), ("twice = lambda n: n + n", "old-2")] {
        desk.write("mine/twice/solution.py", code);
        run(&["test"]).expect(0, &[]);
        run(&["setup", "--fresh"]).expect(0, &[&format!("twice/solution.py.{kept}")]);
        assert_eq!(desk.read(&format!("mine/twice/solution.py.{kept}")), code);
        assert_eq!(desk.read("mine/twice/solution.py"), starter);
        assert_eq!(ids(&desk, &["--status", "started"]), ["twice"]);
    }

    desk.write("mine/twice/solution.py", TWICE_SOLVED);
    run(&["test"]).expect(0, &[]);
    desk.run(&["start", "mine"]).expect(0, &["for Python", "progress kept", "1 of"]);
    run(&["start", "inner"]).expect(2, &["inside the workspace"]);
    desk.run_in("mine/twice", &["start", "..", "--fresh"]).expect(2, &["first go up"]);
    run(&["start", ".", "--fresh"]).expect(0, &["earlier-1", "for Python"]);
    assert_eq!(desk.read("mine/earlier-1/twice/solution.py"), TWICE_SOLVED);
    assert!(desk.read("mine/earlier-1/harness-progress.toml").contains("passed"));
    assert!(ids(&desk, &["--status", "passed"]).is_empty());
    run(&["next"]).expect(0, &["Wrote twice/solution.py"]);
}

#[test]
fn the_latest_language_of_an_exercise_is_the_one_tested() {
    needs!("python", "javascript");
    let desk = course();
    let run = |args: &[&str]| desk.run_in("mine", args);
    run(&["setup", "hello"]).expect(0, &[]);
    run(&["setup", "hello", "--lang", "js"]).expect(0, &[]);
    desk.write("mine/hello/solution.py", "print('hello')");
    desk.write("mine/hello/solution.js", "console.log('goodbye')");
    run(&["test"]).expect(1, &["JavaScript"]);
    run(&["test", "hello/solution.py"]).expect(0, &["Python"]);
    run(&["next"]).expect(0, &["twice/solution.py"]);
}

#[test]
fn next_leaves_the_task_and_the_file_on_one_screen() {
    let desk = course();
    let next = |rows: &str| {
        let mut command = desk.command(&["next"]);
        Ran::of(command.current_dir(desk.path("mine")).envs([("COLUMNS", "80"), ("LINES", rows)]))
    };
    let whole = next("100");
    whole.expect(0, &["Example 2", "See the limits: harness show twice", "twice/solution.py"]);
    assert!(!whole.stdout.contains("CPU time"));
    desk.run_in("mine", &["show", "twice"]).expect(0, &["CPU time"]);

    let steps: String =
        (1..30).map(|step| format!("Step {step} is:\n\n    do({step})\n\n")).collect();
    desk.write("exercises/twice/statement.md", format!("Double the number.\n\n{steps}"));
    for rows in 20..28 {
        let cut = next(&rows.to_string());
        cut.expect(0, &["Double the number.", "Read the rest: harness show twice", "solution.py"]);
        assert!((rows - 6..rows).contains(&cut.stdout.lines().count()), "{}", cut.stdout);
        assert_eq!(cut.stdout.matches("Step").count(), cut.stdout.matches("do(").count());
    }
    next("3").expect(0, &["Double the number."]);
}
