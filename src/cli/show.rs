//! `harness show`

use anyhow::{Context, Result};

use super::{Exit, Global, console};
use crate::report::statement;

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder
    exercise: String,
    /// Compare the ways to solve it instead (gives the solution away)
    #[arg(long)]
    approaches: bool,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let name = options.exercise.as_str();
    let exercise = global.exercise(name)?;
    if options.approaches {
        let advice = || {
            format!(
                "{} has no approaches.md; try `{}`",
                exercise.id,
                global.suggest(&["hint", name])
            )
        };
        console::markdown(exercise.about.approaches.as_ref().with_context(advice)?);
    } else {
        console::markdown(&statement::markdown(&exercise)?);
        console::out(&format!("\nGet a starter file: {}\n", global.suggest(&["setup", name])));
    }
    Ok(Exit::Success)
}
