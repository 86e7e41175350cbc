//! `harness trace`

use std::io::IsTerminal;

use anyhow::{Context, Result, ensure};

use super::console::{self, Console};
use super::{Exit, Global, inputs, stepper};
use crate::exercise::{Method, Puzzle};
use crate::queens::{self, QueensSearch, SearchStep};
use crate::report::joined;

/// The smallest board on which the search has to take a queen back and still succeeds.
const DEFAULT_SIZE: usize = 4;
/// On a larger board, only solutions are drawn, since a picture of every placement would be too
/// much to read.
const MAX_ILLUSTRATED: usize = 8;

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder
    exercise: String,
    /// The size of the board [default: the exercise's own, or 4]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// Go on past the first solution
    #[arg(long)]
    all: bool,
    /// Print every step [default: step by key on a terminal, else text]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let exercise = global.exercise(&options.exercise)?;
    ensure!(
        exercise.puzzle == Some(Puzzle::Queens),
        "{} has no search to trace; try `harness trace n-queens`",
        exercise.id
    );
    let size = match (&options.input, &exercise.checker.method) {
        (Some(text), Method::QueensBoard { size: Some(size), .. }) => {
            ensure!(
                text.trim() == size.to_string(),
                "{} is always {size} by {size}; for other sizes, trace n-queens-place",
                exercise.id
            );
            Some(*size)
        }
        (Some(text), _) => inputs::typed_input(&global.console, &exercise, text)?.sole_number(),
        (None, Method::QueensBoard { size: Some(size), .. }) => Some(*size),
        (None, _) => Some(DEFAULT_SIZE),
    };
    let size = size.filter(|size| (1..=queens::MAX_DRAWN).contains(size));
    let size =
        size.with_context(|| format!("give --input a board size from 1 to {}", queens::MAX_DRAWN))?;

    let search = QueensSearch::new(size, options.all);
    match options.format {
        None if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() => {
            stepper::run(&global.console, search)?
        }
        format => print(
            &global.console,
            search,
            format == Some(Format::Json),
            size <= MAX_ILLUSTRATED && !options.all,
        ),
    }
    Ok(Exit::Success)
}

fn print(console: &Console, mut search: QueensSearch, as_json: bool, draw_placements: bool) {
    let mut pending = String::new();
    while let Some(step) = search.next() {
        let after = &search.progress;
        pending += &if as_json { step.json().to_string() } else { step.words(after) };
        pending.push('\n');
        if !as_json
            && matches!(step, SearchStep::Place(_))
            && (draw_placements || after.is_solved())
        {
            pending += &format!("\n{}\n", joined(step.draw(after)));
        }
        if pending.len() > 1 << 16 {
            console.out(&std::mem::take(&mut pending));
            if console::is_closed() {
                return;
            }
        }
    }
    console.out(&pending);
    // In JSON, each line of stdout must be a step, so the conclusion goes to stderr.
    let conclusion = joined([search.progress.conclusion()]);
    if as_json { console.err(&conclusion) } else { console.out(&conclusion) }
}
