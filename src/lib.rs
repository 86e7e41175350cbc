//! A practice-and-grading harness for coding exercises.
#![allow(dead_code)]

mod cache;
mod language;
mod sandbox;
mod source;
mod text;
mod value;

/// Runs the command line and returns its exit code.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(2)
}
