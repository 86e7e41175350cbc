//! Describes how an answer differs from the expected one. A description is small, however large the
//! answer was.

use std::fmt;

use harness_base::excerpt::{Drawing, Excerpt};
use harness_base::text;
use harness_base::value::Type;
use serde::{Deserialize, Serialize};

use crate::exercise::{Case, CheckerScore};
use crate::queens;

/// The result of a comparison. `Ok` means that the answer is right, and holds notes on any flaws
/// that were forgiven.
pub type Checked = Result<Vec<String>, Box<Difference>>;

/// A checker's decision on one answer, or on all the answers of a case.
#[derive(Debug, Default)]
pub struct Ruling {
    pub difference: Option<Box<Difference>>,
    /// Notes on the flaws that were forgiven.
    pub notes: Vec<String>,
    /// The share of the points that is earned, if that is not simply all or nothing.
    pub credit: Option<f64>,
    /// The score that a checker program gave. `scored` turns it into `credit`.
    pub score: Option<CheckerScore>,
}

/// How an answer differs from the expected one. This is stored in results, so renaming a variant or
/// a field needs a migration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Difference {
    /// The run ended before there was anything to compare.
    Absent,
    /// A difference that this one sentence describes in full.
    Said(String),
    /// The code raised an error on purpose, but none was expected.
    Raised(String),
    NoOutput,
    /// Two values differ. The excerpts show the first place where they do.
    Value {
        summary: String,
        expected: Excerpt,
        got: Excerpt,
    },
    /// The call returned `None`, `null` or the like, but a value of type `wanted` was expected.
    /// `got` is the driver's word for it.
    Nothing {
        got: String,
        wanted: Type,
        expected: Excerpt,
    },
    /// Two linked lists or trees differ, and are shown in a drawing.
    Pictured {
        summary: String,
        drawing: Drawing,
    },
    /// Two lists that may be in any order have different items.
    Items(Items),
    /// The printed text differs. An excerpt is `None` if that output has ended before this place.
    Text {
        line: usize,
        column: usize,
        problem: String,
        expected: Option<Excerpt>,
        got: Option<Excerpt>,
    },
    /// The printed text has the wrong layout. If `is_sample` is true, many answers are right and
    /// `expected` is only one of them.
    Format {
        line: usize,
        column: usize,
        problem: String,
        expected: Option<Excerpt>,
        got: Option<Excerpt>,
        is_sample: bool,
        answer_is_right: bool,
    },
    /// The output does not contain the required words, or does not match the required pattern.
    Lacking {
        verb: String,
        wanted: String,
        got: String,
        advice: Option<String>,
    },
    /// A checker program refused the answer.
    Refused {
        message: String,
        is_format: bool,
        got: Excerpt,
    },
    /// A chess board, or a list of boards, has a mistake.
    Drawn(queens::BoardMistake),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Items {
    pub expected_count: usize,
    pub got_count: usize,
    pub expected: Excerpt,
    pub got: Excerpt,
    pub unexpected: ItemSample,
    pub repeated: ItemSample,
    pub missing: ItemSample,
}

/// The number of items of some kind, and the first few of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemSample {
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
    /// Turns a checker program's score into credit for the case. Fails if the case cannot take that
    /// score.
    pub fn scored(mut self, case: &Case) -> anyhow::Result<Self> {
        if self.difference.is_none()
            && let Some(credit) = case.scoring.credit(case.points, self.score.take())?
        {
            let (name, percent) = (&case.name, (credit * 1e4).floor() / 100.0);
            // If a group's range limits the score, a case has no fixed points of its own, so a
            // percentage would mislead.
            if case.scoring.ranges().is_empty() {
                self.notes.push(format!("The answer to {name} earns {percent}% of its points."));
            }
            self.credit = Some(credit);
        }
        Ok(self)
    }

    /// Merges in the ruling on another answer of the same case. Returns true if that answer's
    /// difference is now the one to show.
    pub fn add(&mut self, other: Ruling) -> bool {
        let is_shown =
            other.difference.is_some() && (self.difference.is_none() || other.is_final());
        let is_first = self.credit.is_none() && self.difference.is_none();
        let share = if is_first { other.share() } else { self.share().min(other.share()) };
        if self.credit.is_some() || other.credit.is_some() {
            self.credit = Some(share);
        }
        self.notes.extend(other.notes);
        if is_shown {
            self.difference = other.difference;
        }
        is_shown
    }

    /// Gives the ruling `share` as its credit, if the answer is right and only its format is wrong.
    pub fn with_format_credit(mut self, share: Option<f64>) -> Self {
        let earns = matches!(
            self.difference.as_deref(),
            Some(Difference::Format { answer_is_right: true, .. })
        );
        if earns && self.credit.is_none() {
            self.credit = share;
        }
        self
    }

    /// Whether the answer is wrong in more than its format, so that no further answer can change
    /// the ruling.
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

/// Describes the difference in one line.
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
