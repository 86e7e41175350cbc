//! `harness hint`

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use harness_base::text;

use super::console::Console;
use super::target::{Target, Work};
use super::{Exit, Global};
use crate::exercise::Exercise;

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder [default: the one that you are working on]
    exercise: Option<String>,
    /// Which hint; each gives more away [default: 1, or in a workspace the next]
    #[arg(value_name = "N")]
    number: Option<NonZeroUsize>,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let (mut name, mut number) = (options.exercise.as_deref(), options.number);
    // In `harness hint 2`, the only argument is the number and not an exercise.
    if number.is_none()
        && let Some(word) = name
        && let Ok(alone) = word.parse::<usize>()
        && global.catalog()?.find(word).is_err()
    {
        (name, number) = (None, Some(NonZeroUsize::new(alone).context("hints count from 1")?));
    }
    let work = Target::named(name).resolve(global)?;
    let exercise = work.exercise(global)?;
    let count = count(global, &work, &exercise)?;
    let given = work.progress().map(|progress| progress.of(&work.id).hints);
    let number = number.map_or(given.unwrap_or(0) + 1, NonZeroUsize::get);
    match given {
        // Once every hint has been given, they are all shown again.
        Some(given) if given >= count && number == given + 1 && options.number.is_none() => {
            show(&global.console, &work, &exercise, 1..=count)
        }
        _ if number > count => {
            bail!("{} has only {}; ask for 1 to {count}", work.id, text::count(count, "hint"))
        }
        _ => show(&global.console, &work, &exercise, number..=number),
    }
    if number < count {
        let next = (number + 1).to_string();
        // In a workspace, a plain `harness hint` gives the first unseen hint. The suggested command
        // needs a number only outside a workspace, or if the next hint was already seen.
        let needs_number = given.is_none_or(|given| given > number);
        let next = if needs_number { Some(next.as_str()) } else { None };
        global
            .console
            .invite("\nStill stuck?", &work.suggest_about(global, "hint", next.as_slice()));
    } else if exercise.about.approaches.is_some() {
        global
            .console
            .invite("\nStill stuck?", &work.suggest_about(global, "show", &["--approaches"]));
    }
    Ok(Exit::Success)
}

/// Counts the exercise's hints, and fails if there is none.
pub fn count(global: &Global, work: &Work, exercise: &Exercise) -> Result<usize> {
    ensure!(
        !exercise.about.hints.is_empty(),
        "{} has no hints; `{}` has its examples",
        exercise.id,
        work.suggest_about(global, "show", &[])
    );
    Ok(exercise.about.hints.len())
}

/// Prints these hints, and records the highest hint number that the student has seen.
pub fn show(
    console: &Console,
    work: &Work,
    exercise: &Exercise,
    numbers: std::ops::RangeInclusive<usize>,
) {
    let (hints, last) = (&exercise.about.hints, *numbers.end());
    let hint = |number| format!("## Hint {number} of {}\n\n{}\n\n", hints.len(), hints[number - 1]);
    console.markdown(&numbers.map(hint).collect::<String>());
    work.remember(console, |progress| {
        let record = progress.record(&exercise.id);
        record.hints = record.hints.max(last);
    });
}
