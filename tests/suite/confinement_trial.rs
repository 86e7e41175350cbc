//! Tests the trial of a toolchain in the sandbox, which macOS makes before it relies on Seatbelt.

use std::process::Command;

use crate::containment::needs_sandbox;
use crate::support::{Desk, Ran};

const TEST: [&str; 5] = ["test", "hello", "class/ada.c", "--format", "json"];

fn classroom() -> Desk {
    let desk = Desk::new();
    desk.exercise("hello", "[[case]]\nstdin = \"\"\nexpect = \"hello\"\n");
    desk.write("class/ada.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n");
    desk
}

fn on_trial(desk: &Desk, args: &[&str]) -> Command {
    let mut command = desk.command(args);
    command.env("HARNESS_SANDBOX", "trial");
    command
}

/// Returns a compiler that needs a file which the sandbox hides.
fn compiler_that_fails_confined(desk: &Desk) -> String {
    desk.write("private/needed.h", "");
    format!("gcc -include{}", desk.path("private/needed.h").display())
}

#[test]
fn a_toolchain_that_works_confined_stays_confined() {
    needs_sandbox!();
    let desk = classroom();
    let result = Ran::of(&mut on_trial(&desk, &TEST)).expect(0, &[]).json();
    assert_eq!(result["sandbox"]["files"], true, "{result:#}");
}

#[test]
fn a_toolchain_that_fails_confined_does_not_stop_a_student() {
    needs_sandbox!();
    let desk = classroom();
    let compiler = compiler_that_fails_confined(&desk);
    let result = Ran::of(on_trial(&desk, &TEST).env("CC", compiler)).expect(0, &[]).json();
    assert_eq!(result["sandbox"]["files"], false, "{result:#}");
}

#[test]
fn a_toolchain_that_fails_confined_gives_a_class_no_score() {
    needs_sandbox!();
    let desk = classroom();
    let mut grade = on_trial(&desk, &["grade", "hello", "class", "--out", "out"]);
    Ran::of(grade.env("CC", compiler_that_fails_confined(&desk)))
        .expect(2, &["C does not work in this machine's sandbox"]);
}
