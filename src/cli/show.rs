//! `harness show`

use anyhow::{Context, Result};

use super::target::Target;
use super::{Exit, Global};
use crate::assignment::Assignment;
use crate::exercise::Exercise;
use crate::report::{assignment_summary, statement};

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder [default: the one that you are working on]
    exercise: Option<String>,
    /// Compare the ways to solve it instead (gives the solution away)
    #[arg(long)]
    approaches: bool,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let work = Target::named(options.exercise.as_deref()).resolve_with_homework(global)?;
    if options.approaches {
        let exercise = work.exercise(global)?;
        let advice = || {
            format!(
                "{} has no approaches.md; try `{}`",
                exercise.id,
                work.suggest_about(global, "hint", &[])
            )
        };
        global.console.markdown(exercise.about.approaches.as_ref().with_context(advice)?);
    } else {
        let assignment = work.assignment(global)?;
        global.console.markdown(&statement(&assignment)?);
        let is_begun = work.homework.is_some() || work.workspace.is_some() && work.path().exists();
        if options.exercise.is_none() || is_begun {
            global.console.invite("\nTest your work:", &work.suggest(global, "test", &[]));
        } else {
            global.console.invite("\nGet a starter file:", &global.suggest(&["setup", &work.name]));
        }
    }
    Ok(Exit::Success)
}

/// Writes all that a student reads before starting, in Markdown.
pub fn statement(assignment: &Assignment) -> Result<String> {
    of_each_part(assignment, statement::markdown)
}

/// Writes the statement, examples and constraints in Markdown, without the resource limits.
pub fn task(assignment: &Assignment) -> Result<String> {
    of_each_part(assignment, statement::task)
}

fn of_each_part(assignment: &Assignment, write: fn(&Exercise) -> Result<String>) -> Result<String> {
    let parts = assignment.exercises().map(write).collect::<Result<Vec<_>>>()?.join("\n\n");
    let marking = assignment_summary::marking(assignment.marking());
    Ok(match assignment.header {
        Some(_) => assignment_summary::overview(assignment) + &marking + &parts,
        None => parts + &marking,
    })
}
