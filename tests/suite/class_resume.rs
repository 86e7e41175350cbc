//! Tests that no result is lost to a second run, a kill or a merge, and that no edited file is
//! replaced.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::classroom::{HALF, RIGHT, SPEC, ZERO, classroom, files, grade, rows, table, zip};
use crate::support::{Desk, Ran, needs};

fn class_of(size: usize) -> Desk {
    let desk = classroom(&[]);
    for n in 0..size {
        desk.write(&format!("class/s{n:02}/solution.c"), [RIGHT, HALF, ZERO][n % 3]);
    }
    desk
}

#[test]
fn a_rerun_grades_only_what_changed() {
    needs!("c");
    let desk = class_of(3);
    grade(&desk, &[]).expect(0, &["Graded 3; 0 unchanged"]);
    desk.write("exercises/double/statement.md", "Reworded.");
    grade(&desk, &[]).expect(0, &["Graded 0; 3 unchanged"]);
    desk.write("class/s01/solution.c", RIGHT);
    grade(&desk, &[]).expect(0, &["Graded 1; 2 unchanged"]);
    assert_eq!(table(&desk, &["score"]), ["6", "6", "1"]);

    desk.exercise("double", &SPEC.replace("points = 3", "points = 4"));
    grade(&desk, &[]).expect(0, &["Graded 3;"]);
    assert_eq!(table(&desk, &["score"]), ["7", "7", "1"]);
    grade(&desk, &["--fresh"]).expect(0, &["Graded 3;"]);
    grade(&desk, &["--strict"]).expect(0, &["Graded 3;"]);
    let mut other_compiler =
        desk.command(&["grade", "double", "class", "--out", "out", "--strict"]);
    Ran::of(other_compiler.env("CC", "cc -DOTHER")).expect(0, &["Graded 3;"]);
}

#[test]
fn damaged_records_and_those_of_other_releases_are_graded_again() {
    needs!("c");
    let desk = class_of(3);
    grade(&desk, &[]).expect(0, &[]);
    let before = desk.read("out/grades.csv");
    let record = desk.read("out/.harness/students/s01.json");
    desk.write("out/.harness/students/s00.json", &record[..40])
        .write("out/.harness/students/s01.json", record.replace("\"format\":3", "\"format\":99"))
        .write("out/.harness/run.json", "{\"format\": 99}");
    grade(&desk, &[]).expect(0, &["Graded 2; 1 unchanged"]);
    assert_eq!(desk.read("out/grades.csv"), before);
}

#[test]
fn a_missing_toolchain_is_an_error_row_that_is_tried_again() {
    needs!("c", "python");
    let desk =
        classroom(&[("ada/solution.c", RIGHT), ("bo/solution.py", "print(2 * int(input()))")]);
    let mut command = desk.command(&["grade", "double", "class", "--out", "out"]);
    Ran::of(command.env("CC", "no-such-compiler"))
        .expect(2, &["ada: could not be graded", "Install"]);
    assert_eq!(table(&desk, &["score", "verdict"]), ["|error", "6|pass"]);
    grade(&desk, &[]).expect(0, &["Graded 1; 1 unchanged"]);
    assert_eq!(table(&desk, &["score"]), ["6", "6"]);
}

#[test]
fn a_kill_at_any_moment_loses_nothing() {
    needs!("c");
    let desk = class_of(30);
    desk.exercise("double", &format!("[[rubric]]\nname = \"style\"\npoints = 1\n{SPEC}"));
    let started = std::time::Instant::now();
    desk.run(&["grade", "double", "class", "--out", "whole"]).expect(0, &[]);
    let (whole_run, mut random) =
        (started.elapsed().min(Duration::from_secs(2)), fastrand::Rng::with_seed(6));
    for _ in 0..12 {
        let mut command = desk.command(&["grade", "double", "class", "--out", "out"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole_run.mul_f64(random.f64() / 3.0));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    grade(&desk, &[]).expect(0, &[]);
    for name in ["grades.csv", "overrides.csv"] {
        assert_eq!(desk.read(&format!("out/{name}")), desk.read(&format!("whole/{name}")));
    }
    assert_eq!(files(&desk, "out"), files(&desk, "whole"));
    assert!(files(&desk, "out/.harness/scratch").is_empty());
}

#[test]
fn two_runs_on_one_folder_take_turns() {
    needs!("c");
    let desk = class_of(9);
    let runs = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| grade(&desk, &[]))).map(|run| run.join().unwrap())
    });
    let said: String = runs.iter().map(|run| run.expect(0, &[]).stdout.as_str()).collect();
    assert!(said.contains("Graded 9; 0") && said.contains("Graded 0; 9"), "{said}");
}

#[test]
fn sixteen_jobs_give_the_verdicts_of_test() {
    needs!("c");
    let desk = class_of(18);
    let others = [
        "int main(void) { for (volatile int i = 0;;) i++; }",
        "int main(void) { return 3; }",
        "oops",
    ];
    for (n, source) in others.iter().enumerate() {
        desk.write(&format!("class/s0{}/solution.c", n + 3), source);
    }
    desk.write("class/s17/solution.c", "oops");
    desk.exercise("double", &format!("[limits]\ncpu_seconds = 0.2\n{SPEC}"));
    grade(&desk, &["--jobs", "16"]).expect(0, &[]);
    let rows = rows(&desk, "out");
    for row in rows[..6].iter().chain(rows.last()) {
        let alone = desk.test(&["double", &format!("class/{}", row["student"])]);
        assert_eq!(alone["verdict"], row["verdict"]);
        assert_eq!(alone["message"], row["message"]);
        assert_eq!(alone["score"].to_string(), row["score"]);
    }
}

#[test]
fn our_stale_files_go_and_other_files_stay() {
    needs!("c");
    let desk = class_of(3);
    desk.write("out/report.html", "mine");
    grade(&desk, &[]).expect(0, &["Kept as they were", "report.new.html"]);
    desk.write("out/grades.csv", "edited").write("out/feedback/s01.txt", "my comments");
    for gone in ["class/s01", "class/s02"] {
        fs::remove_dir_all(desk.path(gone)).unwrap();
    }
    grade(&desk, &["--fresh"]).expect(0, &["grades.new.csv"]);
    let expected = [
        "feedback/s00.txt",
        "feedback/s01.txt",
        "feedback.zip",
        "grades.csv",
        "grades.new.csv",
        "report.html",
        "report.new.html",
        "results.json",
        "submissions/s00/solution.c",
    ];
    assert_eq!(files(&desk, "out"), expected);
    assert!(!desk.path("out/submissions/s02").exists());
    let kept = ["grades.csv", "report.html", "feedback/s01.txt"]
        .map(|name| desk.read(&format!("out/{name}")));
    assert_eq!(kept, ["edited", "mine", "my comments"]);
}

fn shard(desk: &Desk, path: &str, shard: &str, out: &str, more: &[&str]) {
    desk.run(&[&["grade", "double", path, "--shard", shard, "--out", out], more].concat())
        .expect(0, &[]);
}

#[test]
fn merged_shards_equal_one_run() {
    needs!("c");
    let desk = class_of(5);
    let download: Vec<_> = (files(&desk, "class").into_iter())
        .map(|name| (name.clone(), desk.read(&format!("class/{name}"))))
        .collect();
    desk.write("class.zip", zip(&download));
    for out in ["out", "merged"] {
        desk.write(&format!("{out}/overrides.csv"), "s02,5,appeal");
    }
    grade(&desk, &[]).expect(0, &[]);
    shard(&desk, "class", "1/3", "a", &[]);
    shard(&desk, "class.zip", "2/3", "b", &[]);
    // This shard runs as if on another machine, with a different toolchain.
    let mut elsewhere = desk.command(&["grade", "double", "class", "--shard", "3/3", "--out", "c"]);
    Ran::of(elsewhere.env("CC", "cc -DOTHER")).expect(0, &["Graded 1 in shard 3/3"]);

    desk.run(&["merge", "c", "a", "b", "--out", "merged"])
        .expect(0, &["3 shards, with 5 students"]);
    assert_eq!(desk.read("merged/grades.csv"), desk.read("out/grades.csv"));
    assert_eq!(files(&desk, "merged"), files(&desk, "out"));
}

#[test]
fn merge_refuses_missing_repeated_and_mismatched_shards() {
    needs!("c");
    let desk = class_of(2);
    shard(&desk, "class", "1/2", "a", &[]);
    shard(&desk, "class", "2/2", "b", &[]);
    shard(&desk, "class", "3/3", "thirds", &[]);
    shard(&desk, "class", "2/2", "strict", &["--strict"]);
    shard(&desk, "class", "2/2", "killed", &[]);
    fs::remove_file(desk.path("killed/.harness/run.json")).unwrap();
    desk.write("class/s00/solution.c", ZERO);
    shard(&desk, "class", "2/2", "newer", &[]);
    for (shards, reason) in [
        (&["a"][..], "shard 2/2 is missing"),
        (&["a", "b", "a"], "shard 1/2 is repeated"),
        (&["a", "thirds"], "a different number of shards"),
        (&["a", "strict"], "a different exercise"),
        (&["a", "newer"], "a different download"),
        (&["a", "killed"], "unfinished"),
        (&["a", "class"], "holds no results"),
    ] {
        desk.run(&[&["merge", "--out", "merged"], shards].concat()).expect(2, &[reason]);
    }
    assert!(!desk.path("merged").exists());
    desk.run(&["merge", "a", "b", "--out", "a"]).expect(2, &["a folder of its own"]);
    desk.run(&["grade", "double", "class", "--shard", "2/2", "--out", "a"])
        .expect(2, &["holds shard 1/2"]);
    grade(&desk, &["--shard", "0/2"]).expect(2, &["K from 1 to N"]);
}
