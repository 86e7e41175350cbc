//! `harness hint`

use std::num::NonZeroUsize;

use anyhow::{Result, bail};

use super::{Exit, Global, console};
use crate::text;

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder
    exercise: String,
    /// Which hint; each gives more away
    #[arg(value_name = "N", default_value = "1")]
    number: NonZeroUsize,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let (name, number) = (options.exercise.as_str(), options.number.get());
    let exercise = global.exercise(name)?;
    let (id, hints) = (&exercise.id, &exercise.about.hints);
    let Some(hint) = hints.get(number - 1) else {
        if hints.is_empty() {
            bail!("{id} has no hints; `{}` has its examples", global.suggest(&["show", name]));
        }
        bail!("{id} has only {}; ask for 1 to {}", text::count(hints.len(), "hint"), hints.len());
    };
    console::markdown(&format!("## Hint {number} of {}\n\n{hint}", hints.len()));
    if number < hints.len() {
        console::invite(
            "\nStill stuck?",
            &global.suggest(&["hint", name, &(number + 1).to_string()]),
        );
    } else if exercise.about.approaches.is_some() {
        console::invite("\nStill stuck?", &global.suggest(&["show", name, "--approaches"]));
    }
    Ok(Exit::Success)
}
