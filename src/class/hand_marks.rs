//! The numbers and the reason that a line of the overrides, or all of a student's marks, come to.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct HandMarks {
    /// A score that replaces the whole computed score.
    pub score: Option<f64>,
    pub adjust: Option<f64>,
    /// An extension of the deadline, in days.
    pub extension: Option<f64>,
    /// The days late, which replace any that the download's time gives.
    pub days_late: Option<f64>,
    /// The marks on the rubric, by the item's name.
    pub rubric: BTreeMap<String, f64>,
    pub reason: String,
}

impl HandMarks {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the marks give or take points, and so depend on the work as it was when they were
    /// written.
    pub fn has_points(&self) -> bool {
        self.score.or(self.adjust).is_some() || !self.rubric.is_empty()
    }

    /// Merges in the marks from a later line of the overrides for the same student. Adjustments are
    /// summed, and comments are concatenated.
    pub fn add(&mut self, later: &Self) {
        self.score = later.score.or(self.score);
        self.extension = later.extension.or(self.extension);
        self.days_late = later.days_late.or(self.days_late);
        self.rubric.extend(later.rubric.clone());
        if let Some(more) = later.adjust {
            self.adjust = Some(self.adjust.unwrap_or(0.0) + more);
        }
        self.add_reason(&later.reason);
    }

    pub fn add_reason(&mut self, reason: &str) {
        if self.reason.is_empty() {
            reason.clone_into(&mut self.reason);
        } else if !reason.is_empty() && self.reason != reason {
            self.reason += "\n";
            self.reason += reason;
        }
    }
}

/// Turns all whitespace in a comment into spaces and newlines, since feedback would show any other
/// whitespace character as an escape sequence.
pub fn with_plain_blanks(comment: &str) -> String {
    let plain = |c: char| if c.is_whitespace() && c != '\n' { ' ' } else { c };
    comment.replace("\r\n", "\n").replace('\r', "\n").chars().map(plain).collect()
}
