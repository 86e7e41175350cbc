//! A practice-and-grading harness for coding exercises. The interface is the `harness` command.
//!
//! Data flows one way, and no stage imports a later one:
//!
//! ```text
//! exercise → submission → compile → run → check → outcome → score → report
//! ```
//!
//! `judge` joins the stages for one submission, and `cli` prints. Three crates lie beneath:
//! `harness_languages` knows each language, `harness_sandbox` runs every process, and
//! `harness_base` holds text, values and the cache.

mod advice;
mod assignment;
mod author;
mod check;
mod class;
#[expect(clippy::disallowed_methods, reason = "it prints")]
mod cli;
mod compile;
mod exercise;
mod growth;
mod judge;
mod outcome;
mod queens;
mod report;
mod rules;
mod run;
mod score;
mod server;
mod similar;
mod stress;
mod submission;
mod workspace;

pub use exercise::BuiltIn;

/// A hash of the source of every crate, which `build.rs` makes.
const SOURCE_HASH: &str = env!("HARNESS_SOURCE_HASH");

/// Runs the command line and returns its exit code. Only this package's own binary calls it.
pub fn main(built_in: BuiltIn) -> std::process::ExitCode {
    built_in.install();
    harness_sandbox::take_over()
        .or_else(exercise::take_over_for_template)
        .or_else(compile::take_over_for_speed_ups)
        .unwrap_or_else(cli::main)
}
