//! The binary embeds the catalogue, so that editing an exercise does not compile the library again.

use include_dir::{Dir, include_dir};

static EXERCISES: Dir = include_dir!("$CARGO_MANIFEST_DIR/exercises");
static REFERENCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/reference");

fn main() -> std::process::ExitCode {
    harness::main(harness::BuiltIn { exercises: &EXERCISES, references: &REFERENCES })
}
