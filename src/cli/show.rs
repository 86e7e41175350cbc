//! `harness show`

use anyhow::{Context, Result};

use super::{Exit, Global, console};
use crate::report::{statement, terms};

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
    if options.approaches {
        let exercise = global.exercise(name)?;
        let advice = || {
            format!(
                "{} has no approaches.md; try `{}`",
                exercise.id,
                global.suggest(&["hint", name])
            )
        };
        console::markdown(exercise.about.approaches.as_ref().with_context(advice)?);
    } else {
        let assignment = global.assignment(name)?;
        let statements = assignment
            .exercises()
            .map(statement::markdown)
            .collect::<Result<Vec<_>>>()?
            .join("\n\n");
        let marking = terms::marking(assignment.marking());
        console::markdown(&match assignment.outline {
            Some(_) => terms::outline(&assignment) + &marking + &statements,
            None => statements + &marking,
        });
        console::invite("\nGet a starter file:", &global.suggest(&["setup", name]));
    }
    Ok(Exit::Success)
}
