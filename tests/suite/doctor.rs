//! Tests that `doctor` checks a toolchain by using it.

use crate::support::{Desk, Ran, needs};

#[test]
fn a_compiler_that_answers_but_cannot_build_is_broken() {
    needs!("c");
    let desk = Desk::new();
    let doctor = |cc: &str, args: &[&str]| {
        let mut command = desk.command(&[&["doctor"], args].concat());
        for other in ["CXX", "JAVAC", "PYTHON", "GO", "RUSTC", "NODE"] {
            command.env(other, "/nonexistent");
        }
        Ran::of(command.env("CC", cc))
    };
    doctor("gcc", &[]).expect(0, &["ok C gcc"]);
    let broken = "gcc -Dmain=other";
    doctor(broken, &[]).expect(0, &["broken C gcc", "cannot build a correct program", "set CC"]);
    doctor(broken, &["--lang", "c"]).expect(2, &["does not work"]);
    doctor("gcc -Dprintf=scanf", &["--lang", "c"]).expect(2, &["does not work: a correct program"]);
}
