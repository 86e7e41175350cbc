//! Tests that `setup` and `pack --update` destroy nothing that a person wrote.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{Desk, Ran, needs, project};

const CASE: &str = "[[case]]\nexpect = 'ok'\n";
const UPDATE: [&str; 5] = ["pack", "ok", "--out", "out", "--update"];

#[test]
fn update_keeps_what_was_added_and_removes_what_is_no_longer_handed_out() {
    let desk = Desk::new();
    desk.exercise("ok", &format!("support = ['old.txt']\n{CASE}"))
        .write("exercises/ok/old.txt", "1");
    desk.run(&UPDATE).expect(0, &[]);
    desk.write("out/exercises/ok/pictures/tree.png", "mine").exercise("ok", CASE);
    for _ in 0..2 {
        desk.run(&UPDATE).expect(0, &["Kept what was added there: pictures/tree.png"]);
        assert_eq!(desk.read("out/exercises/ok/pictures/tree.png"), "mine");
        assert!(!desk.path("out/exercises/ok/old.txt").exists());
    }
}

#[test]
fn update_refuses_to_replace_a_change_by_hand() {
    let desk = Desk::new();
    desk.exercise("ok", CASE).write("exercises/ok/statement.md", "Print ok.\n");
    desk.run(&UPDATE).expect(0, &[]);
    desk.write("out/exercises/ok/statement.md", "Print ok.\r\n").run(&UPDATE).expect(0, &[]);
    desk.write("out/exercises/ok/statement.md", "Print ok, please.\n");
    desk.run(&UPDATE).expect(2, &["statement.md was changed by hand"]);
    assert_eq!(desk.read("out/exercises/ok/statement.md"), "Print ok, please.\n");
}

#[test]
fn a_handout_without_a_list_of_its_files_is_updated_without_loss() {
    let desk = Desk::new();
    desk.exercise("ok", CASE).write("exercises/ok/secret.txt", "now hidden");
    for (name, text) in [
        (".handout", "`harness pack --update` replaces this folder whole.\n"),
        ("exercise.toml", "format = 1"),
        ("cases/2.in", "now hidden"),
        ("secret.txt", "now hidden"),
        ("notes.txt", "mine"),
    ] {
        desk.write(&format!("out/exercises/ok/{name}"), text);
    }
    desk.run(&UPDATE).expect(0, &["Kept what was added there: notes.txt Hand out"]);
    assert_eq!(desk.read("out/exercises/ok/notes.txt"), "mine");
    assert!(!desk.path("out/exercises/ok/cases").exists());
}

#[test]
fn an_update_that_was_killed_between_its_renames_loses_nothing() {
    let desk = Desk::new();
    desk.exercise("ok", CASE).run(&UPDATE).expect(0, &[]);
    desk.write("out/exercises/ok/notes.txt", "mine").write("out/exercises/.draft-of-ok/ok/a", "");
    fs::rename(desk.path("out/exercises/ok"), desk.path("out/exercises/.draft-of-ok/.replaced"))
        .unwrap();
    desk.run(&UPDATE).expect(0, &[]);
    assert_eq!(desk.read("out/exercises/ok/notes.txt"), "mine");
}

#[test]
fn a_starter_that_cannot_be_written_whole_is_not_left_behind() {
    let desk = Desk::new();
    let starter = "# Print ok.\n".repeat(1000);
    desk.exercise("ok", &format!("languages = ['python']\n{CASE}"));
    desk.write("exercises/ok/starter/solution.py", &starter);
    // A limit on file size, with its signal ignored, makes a write fail as it would on a full disk.
    let setup = desk.command(&["setup", "ok"]);
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$@""#, "sh"]).arg(setup.get_program());
    Ran::of(limited.args(setup.get_args()).current_dir(desk.path(""))).expect(2, &["make room"]);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
    desk.run(&["setup", "ok"]).expect(0, &[]);
    assert_eq!(desk.read("solution.py"), starter);
}

#[cfg(target_os = "linux")]
#[test]
fn two_fresh_setups_at_once_keep_the_students_file() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("ok", &format!("languages = ['python']\n{CASE}"))
        .write("solution.py", "# mine\n");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC"]).arg(project("tests/containment/held_rename.c"));
    Ran::of(compiler.arg("-o").arg(desk.path("held.so"))).expect(0, &[]);

    let mut held = desk.command(&["setup", "ok", "--fresh"]);
    held.env("LD_PRELOAD", desk.path("held.so")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut held = held.spawn().unwrap();
    std::io::Read::read_exact(held.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    desk.run(&["setup", "ok", "--fresh"]).expect(0, &["Your earlier work is in"]);
    drop(held.stdin.take());
    assert!(held.wait_with_output().unwrap().status.success());

    let files = fs::read_dir(desk.path("")).unwrap().map(|item| item.unwrap().path());
    let mine = files.filter(|path| fs::read(path).is_ok_and(|bytes| bytes == b"# mine\n"));
    assert_eq!(mine.count(), 1);
    assert!(desk.read("solution.py").contains("harness test ok"));
}
