//! Marks that people give, whether in `harness mark`, in `overrides.csv` or in the spec.
//!
//! A mark has a `Subject` and a `Value`. Several people may mark one subject, so a `MarkState` holds
//! every value that stands. It counts only if there is exactly one, and that is not outdated.
//!
//! `Subject`, `Value` and `Basis` are stored in the markers' files, so a change to them needs a new
//! format there.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::points;

/// What a mark is about. Every subject but a `Deduction` belongs to one student.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Subject {
    /// The mark for the rubric's item of this name.
    Rubric(String),
    /// Partial credit, or a comment, on the failure in the part with this id.
    Credit(String),
    Adjust,
    /// A score that replaces the computed one.
    Score,
    Extension,
    DaysLate,
    /// A comment, under a key that tells it from the student's other comments.
    Comment(String),
    /// What a deduction costs, for everyone who has it.
    Deduction {
        item: String,
        name: String,
    },
}

/// What a mark says. Each subject uses only some of the fields.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Value {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<f64>,
    /// The names of the deductions that are ticked, for a rubric mark without `points`.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub deductions: BTreeSet<String>,
    /// A comment or a reason. The student sees it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Lines>,
}

/// The lines that a comment is about.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lines {
    /// The file's name, as `Graded::texts` gives it.
    pub file: String,
    pub first: usize,
    pub last: usize,
    /// The start of the first line, by which it is found again after a resubmission.
    #[serde(default)]
    pub code: String,
}

/// What the marker saw when they gave a mark. It has only the facts that the mark depends on.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Basis {
    /// A hash of the graded sources.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// A hash of the other files that were handed in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
    /// A hash of the time of handing in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The automatic score in points, or `none`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automatic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_of: Option<f64>,
}

/// One person's mark on a subject.
#[derive(Clone)]
pub struct GivenMark {
    pub id: String,
    /// The marker's name, or the place in a file, such as `overrides.csv, line 3`.
    pub by: String,
    pub at: Option<Timestamp>,
    pub value: Value,
    pub basis: Basis,
}

/// The marks that stand on one subject.
#[derive(Clone)]
pub struct MarkState {
    pub subject: Subject,
    /// There is one mark for each different value.
    pub given: Vec<GivenMark>,
    /// Every mark that stands, with those that agree kept apart. Each marker's are oldest first.
    pub standing: Vec<GivenMark>,
    /// The basis that a mark would have if it were given now.
    pub basis: Basis,
    /// What has changed since the mark was given, if it must be confirmed.
    pub outdated: Option<String>,
}

impl Subject {
    /// Whether a mark on this subject counts for every member of a group that handed in together.
    pub fn is_about_the_upload(&self) -> bool {
        matches!(self, Self::Rubric(_) | Self::Credit(_) | Self::Comment(_) | Self::DaysLate)
    }

    /// Names the subject in a sentence.
    pub fn words(&self) -> String {
        match self {
            Self::Rubric(item) => format!("`{item}`"),
            Self::Credit(part) => format!("the partial credit on {part}"),
            Self::Adjust => "`adjust`".to_owned(),
            Self::Score => "`score`".to_owned(),
            Self::Extension => "`extension`".to_owned(),
            Self::DaysLate => "`days_late`".to_owned(),
            Self::Comment(_) => "a comment".to_owned(),
            Self::Deduction { name, .. } => format!("the deduction `{name}`"),
        }
    }
}

impl Value {
    pub fn of_points(points: f64) -> Self {
        Self { points: Some(points), ..Self::default() }
    }

    /// Writes the value's number, or else its deductions, or else its text.
    pub fn words(&self) -> String {
        match self.points.or(self.days) {
            Some(number) => points(number),
            None if self.deductions.is_empty() => self.text.clone(),
            None => Vec::from_iter(self.deductions.iter().map(String::as_str)).join(" + "),
        }
    }
}

impl Lines {
    const MAX_CODE_CHARACTERS: usize = 120;

    /// Returns what `code` holds for a line.
    pub fn code_of(line: &str) -> String {
        line.trim().chars().take(Self::MAX_CODE_CHARACTERS).collect()
    }

    /// Returns the place of these lines in a new version of the file, or `None` if they are gone.
    /// A blank line is never found, since any other would match it.
    pub fn found_in(&self, text: &str) -> Option<Self> {
        if self.code.is_empty() {
            return None;
        }
        let alike =
            (1_usize..).zip(text.lines()).filter(|(_, line)| Self::code_of(line) == self.code);
        let (first, _) = alike.min_by_key(|(number, _)| number.abs_diff(self.first))?;
        let last = first.saturating_add(self.last - self.first).min(text.lines().count());
        Some(Self { first, last, ..self.clone() })
    }

    /// Writes the place, as in `queens.py, lines 3-5`.
    pub fn words(&self) -> String {
        let Self { file, first, last, .. } = self;
        if first == last {
            return format!("{file}, line {first}");
        }
        format!("{file}, lines {first}-{last}")
    }
}

impl Basis {
    /// Says what has changed between this basis and `now`. A fact that either lacks is not compared.
    pub fn change(&self, now: &Self) -> Option<String> {
        fn differing<T: PartialEq>(old: Option<T>, new: Option<T>) -> Option<(T, T)> {
            old.zip(new).filter(|(old, new)| old != new)
        }
        let differs = |old: &Option<String>, new: &Option<String>| {
            differing(old.as_ref(), new.as_ref()).is_some()
        };
        if differs(&self.code, &now.code) || differs(&self.files, &now.files) {
            return Some("the submission changed".to_owned());
        }
        if differs(&self.time, &now.time) {
            return Some("the time of handing in changed".to_owned());
        }
        if let Some((old, new)) = differing(self.automatic.as_ref(), now.automatic.as_ref()) {
            return Some(format!("the automatic score changed from {old} to {new}"));
        }
        let (old, new) = differing(self.out_of, now.out_of)?;
        Some(format!("the maximum changed from {} to {}", points(old), points(new)))
    }
}

impl MarkState {
    /// Returns the value that counts, if there is one.
    pub fn settled(&self) -> Option<&Value> {
        match (&self.given[..], &self.outdated) {
            ([only], None) => Some(&only.value),
            _ => None,
        }
    }

    pub fn is_clash(&self) -> bool {
        self.given.len() > 1
    }
}
