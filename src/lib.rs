//! A practice-and-grading harness for coding exercises. The interface is the `harness` command.
//!
//! Data flows one way, and no stage imports a later one:
//!
//! ```text
//! exercise → submission → compile → run → check → outcome → score → report
//! ```
//!
//! `judge` joins the stages for one submission, and `cli` prints. Beneath them, `language` knows each
//! language, `sandbox` runs every process, `queens` knows chess, and `value`, `source`, `text`,
//! `cache` and `parallel` know nothing of grading.

mod assignment;
mod author;
mod cache;
mod check;
mod class;
#[expect(clippy::disallowed_methods, reason = "it prints")]
mod cli;
mod compile;
mod draft;
mod excerpt;
mod exercise;
mod judge;
mod junk;
mod language;
mod outcome;
mod parallel;
mod queens;
mod reach;
mod report;
mod rules;
mod run;
#[expect(clippy::disallowed_types, reason = "it starts processes")]
#[expect(clippy::disallowed_methods, reason = "a keeper's stdout is its line to the harness")]
mod sandbox;
mod score;
mod similar;
mod source;
mod stress;
mod submission;
mod text;
mod value;
mod workspace;

#[doc(hidden)]
pub use exercise::BuiltIn;

/// For this package's own binary.
#[doc(hidden)]
pub fn main_with(built_in: BuiltIn) -> std::process::ExitCode {
    built_in.install();
    main()
}

/// Runs the command line and returns its exit code.
pub fn main() -> std::process::ExitCode {
    sandbox::take_over().or_else(exercise::take_over_for_template).unwrap_or_else(cli::main)
}
