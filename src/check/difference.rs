//! How an answer differs from the expected one. Each is small, however large the answer was.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Excerpt;
use crate::queens::Inspected;
use crate::text;
use crate::value::Type;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Difference {
    NoOutput,
    /// Two values, at the first place where they part.
    Value {
        summary: String,
        expected: Excerpt,
        got: Excerpt,
    },
    /// `None`, `null` or the like, in the driver's words, where a value of type `wanted` was due.
    Nothing {
        got: String,
        wanted: Type,
        expected: Excerpt,
    },
    /// A list whose order is free, or a list of boards.
    Items(Items),
    /// A list of boards that are all right, but for these two neighbours' order.
    Order {
        first: Item,
        second: Item,
    },
    /// Printed text. An excerpt is absent where that output has ended.
    Text {
        line: usize,
        column: usize,
        problem: String,
        expected: Option<Excerpt>,
        got: Option<Excerpt>,
    },
    /// Printed text whose layout is wrong. `expected` is only a sample where many answers are right.
    Format {
        line: usize,
        column: usize,
        problem: String,
        expected: Option<Excerpt>,
        got: Option<Excerpt>,
        is_sample: bool,
        answer_is_right: bool,
    },
    /// A well-formed board that is no solution.
    Board {
        inspected: Inspected,
        size: usize,
    },
    /// `no solution`, where there is one.
    Solvable {
        size: usize,
    },
    /// A checker program's refusal.
    Refused {
        message: String,
        is_format: bool,
        got: Excerpt,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Items {
    pub are_boards: bool,
    pub expected_count: usize,
    pub got_count: usize,
    pub expected: Excerpt,
    pub got: Excerpt,
    pub unexpected: Sample,
    pub repeated: Sample,
    pub missing: Sample,
}

/// How many items there are of some kind, and the first few.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub count: usize,
    pub first: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// Its place in its list, from 1.
    pub position: usize,
    pub text: String,
    pub board: Option<Inspected>,
}

impl Difference {
    pub fn is_format(&self) -> bool {
        matches!(self, Difference::Format { .. } | Difference::Refused { is_format: true, .. })
    }
}

impl Items {
    pub fn noun(&self) -> &'static str {
        if self.are_boards { "board" } else { "item" }
    }
}

/// The difference in one line.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Difference::NoOutput => f.write_str("nothing was printed"),
            Difference::Value { summary, .. } => f.write_str(summary),
            Difference::Nothing { got, wanted, .. } => {
                write!(f, "returned {got}, but the answer must be of type {wanted}")
            }
            Difference::Items(items) => {
                let unexpected = if items.are_boards { "illegal" } else { "unexpected" };
                let kinds = [
                    (&items.unexpected, unexpected),
                    (&items.repeated, "repeated"),
                    (&items.missing, "missing"),
                ];
                let faults = kinds
                    .iter()
                    .filter(|(sample, _)| sample.count > 0)
                    .map(|(sample, word)| format!("{} {word}", sample.count));
                let got = text::count(items.got_count, items.noun());
                write!(
                    f,
                    "got {got}, expected {}: {}",
                    items.expected_count,
                    faults.collect::<Vec<_>>().join(", ")
                )
            }
            Difference::Order { first, second } => {
                write!(
                    f,
                    "the right boards, but {} and {} are out of order",
                    first.position, second.position
                )
            }
            Difference::Text { line, problem, .. } => write!(f, "line {line}: {problem}"),
            Difference::Format { line, column, problem, .. } => {
                write!(f, "line {line}, column {column}: {problem}")
            }
            Difference::Board { inspected, .. } => {
                inspected.flaw.iter().try_for_each(|flaw| flaw.fmt(f))
            }
            Difference::Solvable { size } => {
                write!(f, "printed `no solution`, but there is one for n = {size}")
            }
            Difference::Refused { message, .. } => {
                f.write_str(message.lines().next().unwrap_or("the checker refused the answer"))
            }
        }
    }
}
