//! Checkers: each compares an answer with the expected one and returns a typed difference.

mod difference;
mod excerpt;
mod kattis;
mod layout;
mod matching;
mod program;
mod tokens;
mod value;

use anyhow::{Context, Result, bail};

pub use difference::{Difference, Item, Items, Sample};
pub use excerpt::Excerpt;
pub use value::canonical;

use crate::compile::{Build, Machine};
use crate::exercise::kattis::Flags;
use crate::exercise::{Answer, Case, Checker, Exercise, Input, Puzzle, Task};
use crate::{queens, text};

/// A right answer, perhaps with notes on what was forgiven; or how it differs.
pub type Checked = Result<Vec<String>, Box<Difference>>;

/// An exercise's checker, ready for use.
pub struct Check<'a> {
    machine: &'a Machine,
    exercise: &'a Exercise,
    strict: bool,
    program: Option<Build>,
}

impl<'a> Check<'a> {
    pub fn new(machine: &'a Machine, exercise: &'a Exercise, strict: bool) -> Result<Self> {
        let program = match &exercise.checker {
            Checker::Program { program, .. } => Some(machine.build_tool(program, "checker")?),
            _ => None,
        };
        Ok(Self { machine, exercise, strict, program })
    }

    /// `Err` is the checker's own failure.
    pub fn compare(
        &self,
        case: &Case,
        input: &Input,
        expected: &Answer,
        got: &Answer,
    ) -> Result<Checked> {
        let admitted;
        let got = match (&self.exercise.task, got) {
            (Task::Function(signature), Answer::Returned(value)) => match signature
                .returns
                .admit(value.clone())
            {
                Ok(value) => {
                    admitted = Answer::Returned(value);
                    &admitted
                }
                Err(part) => {
                    return Ok(Err(value::wrong_kind(&signature.returns, expected, value, &part)));
                }
            },
            _ => got,
        };
        let shown = |answer: &Answer| answer.bytes().map(|bytes| text::from_output(&bytes));
        Ok(match (&self.exercise.checker, expected, got) {
            (
                &Checker::Value { unordered, tolerance },
                Answer::Returned(expected),
                Answer::Returned(got),
            ) => {
                let board_size =
                    input.sole_number().filter(|_| self.exercise.puzzle == Some(Puzzle::Queens));
                value::Rules { unordered, tolerance, board_size }.compare(expected, got)
            }
            (Checker::Value { .. }, ..) => bail!("the value checker is for functions"),
            (&Checker::Tokens { tolerance }, ..) => {
                tokens::compare(&shown(expected)?, &shown(got)?, tolerance)
            }
            (&Checker::Exact { strict }, ..) => {
                layout::exact(&shown(expected)?, &shown(got)?, strict || self.strict)
            }
            (&Checker::QueensBoard { size, strict }, ..) => {
                let size = size
                    .or_else(|| input.sole_number())
                    .filter(|size| (1..=queens::MAX_SIZE).contains(size));
                let size = size.context(
                    "the queens-board checker needs `size`, or an input that is just the size",
                )?;
                layout::board(size, &shown(got)?, strict || self.strict)
            }
            (Checker::Kattis { args }, ..) => {
                let flags = Flags::parse(case.checker_args.as_ref().unwrap_or(args))?;
                kattis::compare(flags, &expected.bytes()?, &got.bytes()?)
            }
            (Checker::Program { protocol, args, .. }, ..) => {
                let args = case.checker_args.as_ref().unwrap_or(args);
                let build = self.program.as_ref().context("the checker was not built")?;
                program::Call { sandbox: &self.machine.sandbox, build, protocol: *protocol, args }
                    .ask(input, expected, got)?
            }
        })
    }
}

/// Within an absolute or relative `tolerance`. NaN is close to nothing, an infinity only to itself.
fn is_close(expected: f64, got: f64, tolerance: f64) -> bool {
    expected == got
        || (expected.is_finite()
            && got.is_finite()
            && (expected - got).abs() <= tolerance * expected.abs().max(1.0))
}
