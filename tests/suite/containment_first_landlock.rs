//! Everything under the first version of Landlock, which Ubuntu 22.04 has. It lets no file move
//! between folders, and guards neither truncation nor signals.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::containment::{Guard, desk_with, harness, needs_sandbox, program, result};
use crate::support::{Desk, Ran, assert_verdict, extension, for_each_language, project};

/// With a cache of the desk's own, so that every shared part is built this way too.
fn under_first_landlock(desk: &Desk, command: &mut Command) -> Value {
    let library = desk.path("first_landlock.so");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC"]).arg(program("first_landlock.c")).arg("-o").arg(&library);
    Ran::of(compiler.arg("-ldl")).expect(0, &[]);
    command.env("LD_PRELOAD", library).env("HARNESS_CACHE_DIR", desk.path("cache"));
    let result = result(command.env_remove("HARNESS_SANDBOX"));
    assert!(result["sandbox"].as_object().unwrap().values().all(|held| held == true), "{result:#}");
    result
}

#[test]
fn its_rules_are_the_ones_in_force() {
    needs_sandbox!();
    let outside = Desk::new();
    let kept = outside.write("kept", "kept").path("kept");
    let deeds = ["move-to-subfolder".to_owned(), format!("truncate {}", kept.display())];
    let desk = desk_with("", &deeds, "refused");
    let result =
        under_first_landlock(&desk, &mut harness(&desk, Guard::On, &program("trespass.c")));
    assert_verdict(&result, "pass", &[]);
    let desk = desk_with("", &deeds[..1], "done");
    let unguarded = &mut harness(&desk, Guard::Off, &program("trespass.c"));
    assert_verdict(&self::result(unguarded), "pass", &[]);
}

fn a_function_and_a_program_pass(language: &str) {
    needs_sandbox!();
    let desk = Desk::new();
    for exercise in ["n-queens", "eight-queens"] {
        let files = fs::read_dir(project("reference").join(exercise)).unwrap().flatten();
        let mut files = files.map(|file| file.path());
        let file = files.find(|file| file.extension().is_some_and(|it| it == extension(language)));
        let mut command = desk.command(&["test", exercise, "--format", "json"]);
        assert_verdict(&under_first_landlock(&desk, command.arg(file.unwrap())), "pass", &[]);
    }
}

for_each_language!(a_function_and_a_program_pass);
