//! How an answer differs from the expected one. Each is small, however large the answer was.

use std::fmt;

use harness_base::excerpt::{Drawing, Excerpt};
use harness_base::text;
use harness_base::value::Type;
use serde::{Deserialize, Serialize};

use crate::exercise::{Case, Score};
use crate::queens;

/// A right answer, perhaps with notes on what was forgiven; or how it differs.
pub type Checked = Result<Vec<String>, Box<Difference>>;

/// What a checker decides of one answer, or of all those of a case.
#[derive(Debug, Default)]
pub struct Ruling {
    pub difference: Option<Box<Difference>>,
    /// What was forgiven.
    pub notes: Vec<String>,
    /// The share of the points that is earned, where that is not all or nothing.
    pub credit: Option<f64>,
    /// What a checker program gave, until `scored` makes `credit` of it.
    pub score: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Difference {
    /// The run ended before there was anything to compare.
    Absent,
    /// One that its line says all of.
    Said(String),
    /// An error that was signalled on purpose, where none is due.
    Raised(String),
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
    /// Linked lists or trees, drawn.
    Pictured {
        summary: String,
        drawing: Drawing,
    },
    /// A list whose order is free.
    Items(Items),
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
    /// Output that does not contain some words, or match a pattern.
    Lacking {
        verb: String,
        wanted: String,
        got: String,
        advice: Option<String>,
    },
    /// A checker program's refusal.
    Refused {
        message: String,
        is_format: bool,
        got: Excerpt,
    },
    /// A mistake in a chess board, or in a list of boards.
    Drawn(queens::Mistake),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Items {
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
    pub text: String,
}

impl Difference {
    pub fn is_format(&self) -> bool {
        matches!(self, Difference::Format { .. } | Difference::Refused { is_format: true, .. })
    }
}

impl Ruling {
    /// `Err` is a score that the case cannot take.
    pub fn scored(mut self, case: &Case) -> anyhow::Result<Self> {
        if self.difference.is_none()
            && let Some(credit) = case.scoring.credit(case.points, self.score.take())?
        {
            let (name, percent) = (&case.name, (credit * 1e4).floor() / 100.0);
            // Under a group's range, a case has no points of its own to fall short of.
            if case.scoring.ranges().is_empty() {
                self.notes.push(format!("The answer to {name} earns {percent}% of its points."));
            }
            self.credit = Some(credit);
        }
        Ok(self)
    }

    /// Takes in the ruling on a further answer. True if its difference is now the one to show.
    pub fn add(&mut self, other: Ruling) -> bool {
        let is_shown =
            other.difference.is_some() && (self.difference.is_none() || other.is_final());
        let is_first = self.credit.is_none() && self.difference.is_none();
        let share = if is_first { other.share() } else { self.share().min(other.share()) };
        self.credit = self.credit.or(other.credit).map(|_| share);
        self.notes.extend(other.notes);
        if is_shown {
            self.difference = other.difference;
        }
        is_shown
    }

    /// With `share` as its credit, if only the format is wrong.
    pub fn with_format_credit(self, share: Option<f64>) -> Self {
        let earns = matches!(
            self.difference.as_deref(),
            Some(Difference::Format { answer_is_right: true, .. })
        );
        Self { credit: self.credit.or(share.filter(|_| earns)), ..self }
    }

    /// Whether no further answer could change it.
    pub fn is_final(&self) -> bool {
        self.difference.as_ref().is_some_and(|difference| !difference.is_format())
    }

    fn share(&self) -> f64 {
        self.credit.unwrap_or(if self.difference.is_none() { 1.0 } else { 0.0 })
    }
}

impl From<Checked> for Ruling {
    fn from(checked: Checked) -> Self {
        match checked {
            Ok(notes) => Self { notes, ..Self::default() },
            Err(difference) => Self { difference: Some(difference), ..Self::default() },
        }
    }
}

impl From<Option<Difference>> for Ruling {
    fn from(difference: Option<Difference>) -> Self {
        Self { difference: difference.map(Box::new), ..Self::default() }
    }
}

impl From<Difference> for Ruling {
    fn from(difference: Difference) -> Self {
        Some(difference).into()
    }
}

/// The difference in one line.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Difference::NoOutput => f.write_str("nothing was printed"),
            Difference::Absent => f.write_str("there was no answer"),
            Difference::Drawn(mistake) => mistake.fmt(f),
            Difference::Value { summary, .. }
            | Difference::Pictured { summary, .. }
            | Difference::Said(summary)
            | Difference::Raised(summary) => f.write_str(summary),
            Difference::Nothing { got, wanted, .. } => {
                write!(f, "returned {got}, but the answer must be of type {wanted}")
            }
            Difference::Items(items) => {
                let kinds = [
                    (&items.unexpected, "unexpected"),
                    (&items.repeated, "repeated"),
                    (&items.missing, "missing"),
                ];
                let faults = kinds
                    .iter()
                    .filter(|(sample, _)| sample.count > 0)
                    .map(|(sample, word)| format!("{} {word}", sample.count));
                let got = text::count(items.got_count, "item");
                write!(
                    f,
                    "got {got}, expected {}: {}",
                    items.expected_count,
                    faults.collect::<Vec<_>>().join(", ")
                )
            }
            Difference::Text { line, problem, .. } => write!(f, "line {line}: {problem}"),
            Difference::Format { line, column, problem, .. } => {
                write!(f, "line {line}, column {column}: {problem}")
            }
            Difference::Lacking { verb, wanted, .. } => {
                write!(
                    f,
                    "the output does not {verb} `{}`",
                    text::shorten(&wanted.replace('\n', " "), 40)
                )
            }
            Difference::Refused { message, .. } => {
                f.write_str(message.lines().next().unwrap_or("the checker refused the answer"))
            }
        }
    }
}
