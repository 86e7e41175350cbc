//! What `harness import` refuses or lists, and what it leaves alone.
#![cfg(unix)]

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::classroom::{files, zip};
use crate::import_classroom::{JSON, WORKFLOW, import, repository, workflow};
use crate::support::Desk;

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_fault() {
    for (path, text, phrase) in [
        ("repo/notes.txt", "", "has no tests to import"),
        (JSON, "{\"tests\": [,]}", "is not valid JSON"),
        (JSON, "[]", "no list named `tests`"),
        (JSON, r#"{"tests": []}"#, "it sets no test"),
        (JSON, r#"{"tests": [3]}"#, "test 1: a test must be an object"),
        (JSON, r#"{"tests": [{"name": "a"}]}"#, "`run` is missing"),
        (JSON, r#"{"tests": [{"run": "ls", "output": 3}]}"#, "`output` must be text"),
        (JSON, r#"{"tests": [{"run": "ls", "points": -1}]}"#, "`points` must be a number"),
        (
            JSON,
            r#"{"tests": [{"run": "ls", "output": "(", "comparison": "regex"}]}"#,
            "not valid in JavaScript",
        ),
        (WORKFLOW, "jobs: [\n- uses: education/autograding@v1", "is not valid YAML"),
        (WORKFLOW, "- uses: education/autograding@v1", "has no `jobs`"),
        (
            WORKFLOW,
            "jobs:\n a:\n  steps:\n  - uses: education/autograding@v1",
            "autograding.json is missing",
        ),
    ] {
        let desk = Desk::new();
        import(desk.write(path, text)).expect(2, &[phrase]);
        assert!(!desk.path("exercises").exists());
    }
    let desk = Desk::new();
    import(&desk).expect(2, &["cannot read repo"]);
    import(desk.write("repo", "text")).expect(2, &["neither a folder nor a whole zip"]);
}

#[test]
fn each_test_that_cannot_run_here_is_listed_with_its_points() {
    let desk = repository(json!([
        { "name": "fine", "run": "echo 'docker run'", "points": 1 },
        { "name": "download", "setup": "cd tests && wget example.invalid/t.py", "run": "true", "points": 2 },
        { "name": "commits", "run": "test \"$(git rev-list --count HEAD)\" -gt 3", "points": 3 },
        { "name": "image", "run": "./check.sh", "points": 4 },
    ]));
    desk.write("repo/check.sh", "#!/bin/sh\ndocker build .\n");
    import(&desk).expect(
        1,
        &[
            "\"download\" (2 points): `wget example.invalid/t.py` uses the network",
            "\"commits\" (3 points): `git rev-list --count HEAD` needs the repository's history",
            "\"image\" (4 points): in check.sh, `docker build .` needs Docker",
        ],
    );
    let spec = desk.read("exercises/hw/exercise.toml");
    assert!(spec.contains("# Not carried over:") && spec.matches("[[case]]").count() == 1);
}

#[test]
fn a_step_that_the_tests_may_need_stops_grading_until_it_is_settled() {
    let desk = workflow(
        "- name: tests\n  uses: someone/fetch-tests@v2
- uses: classroom-resources/autograding-command-grader@v1\n  with: { test-name: a, command: ls }
- uses: classroom-resources/autograding-command-grader@v1\n  with: { test-name: b, command: 'ls ${{ secrets.X }}' }
- name: c\n  uses: classroom-resources/autograding-io-grader@v1
  with: { command: ls, expected-output: x, comparison-method: included }",
    );
    import(&desk).expect(
        1,
        &[
            "someone/fetch-tests runs only on GitHub",
            "only GitHub knows",
            "the comparison `included`",
        ],
    );
    desk.write("work/answer.txt", "done");
    desk.run(&["test", "hw", "work"]).expect(2, &["work without the step \"tests\""]);
    let spec = desk.read("exercises/hw/exercise.toml");
    let kept: Vec<_> = spec.lines().filter(|line| !line.contains("The instructor must")).collect();
    desk.write("exercises/hw/exercise.toml", kept.join("\n"));
    desk.run(&["test", "hw", "work"]).expect(0, &[]);
}

#[test]
fn nothing_is_run_or_replaced_and_no_link_is_followed_out() {
    let desk =
        repository(json!([{ "name": "a\n[x]\u{1b}", "setup": "touch ran", "run": "touch ran" }]));
    desk.write("private/key", "secret").write("repo/.git/config", "secret");
    for (target, link) in [
        ("../private/key", "key"),
        ("../private", "folder"),
        (".git/config", "config"),
        ("answer.txt", "alias.txt"),
    ] {
        symlink(target, desk.path("repo").join(link)).unwrap();
    }
    import(&desk).expect(1, &["key is not a plain file", "folder is not", "config is not"]);
    assert_eq!(
        files(&desk, "exercises/hw"),
        ["exercise.toml", "starter/alias.txt", "starter/answer.txt"]
    );
    assert!(!desk.path("ran").exists() && !desk.path("repo/ran").exists());
    desk.run(&["show", "hw"]).expect(0, &[]);

    desk.write("exercises/hw/exercise.toml", "mine");
    import(&desk).expect(2, &["already exists", "--id"]);
    assert_eq!(desk.read("exercises/hw/exercise.toml"), "mine");
    desk.run(&["import", "repo", "--id", "../hw"]).expect(2, &["cannot be an id"]);
}

#[test]
fn a_path_that_leaves_a_zip_is_left_out() {
    let desk = Desk::new();
    let tests = r#"{"tests": [{"run": "true"}]}"#;
    desk.write(
        "hw.zip",
        zip(&[(".github/classroom/autograding.json", tests), ("../../../out", "")]),
    );
    desk.run(&["import", "hw.zip"]).expect(1, &["leads out of the zip"]);
    assert_eq!(files(&desk, "exercises"), ["hw/exercise.toml"]);
}
