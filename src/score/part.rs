//! One part of an assignment: its outcome, weighed by what the part is worth.

use super::rounded;
use crate::outcome::{Outcome, Verdict, total};

pub struct PartOutcome<'a> {
    pub outcome: &'a Outcome,
    /// What the part is worth in the assignment.
    pub points: f64,
}

impl PartOutcome<'_> {
    /// Converts points of the exercise to points of the assignment.
    pub fn scaled(&self, points: f64) -> f64 {
        match self.outcome.max_score {
            max if max == self.points => points,
            max if max > 0.0 => total([points / max * self.points]),
            _ => 0.0,
        }
    }

    /// Returns what the part earned, rounded as it is shown, so that the parts add up to the whole.
    pub fn score(&self) -> Option<f64> {
        match self.outcome.verdict() {
            // A part whose cases carry no points earns its whole weight by passing.
            Verdict::Pass if self.outcome.max_score == 0.0 => Some(rounded(self.points)),
            _ => self.outcome.score().map(|score| rounded(self.scaled(score))),
        }
    }
}

/// Returns the outcome that gives an assignment its verdict: the first that could not be graded,
/// else the first that failed, else the first.
pub fn deciding<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<&'a Outcome> {
    outcomes.min_by_key(|outcome| {
        (outcome.verdict() != Verdict::Error, outcome.verdict() == Verdict::Pass)
    })
}

/// Returns the message of an assignment whose parts all passed.
pub fn all_passed(count: usize) -> String {
    format!("{count} of {count} parts passed")
}

pub fn verdict(parts: &[PartOutcome]) -> Verdict {
    deciding(parts.iter().map(|part| part.outcome)).map_or(Verdict::Missing, Outcome::verdict)
}

/// Returns the sum of the parts' scores, or `None` if a part has no score.
pub fn score(parts: &[PartOutcome]) -> Option<f64> {
    parts.iter().map(PartOutcome::score).collect::<Option<Vec<_>>>().map(total)
}

pub fn max_score(parts: &[PartOutcome]) -> f64 {
    total(parts.iter().map(|part| rounded(part.points)))
}
