//! The outcomes of an assignment's parts, reported as one.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::json::number;
use super::score::rounded;
use super::{fit, gradescope, joined, json, pad, points};
use crate::outcome::{Outcome, Verdict, total};
use crate::text::printable;

pub struct PartOutcome<'a> {
    pub outcome: &'a Outcome,
    /// What the part is worth in the assignment.
    pub points: f64,
}

impl PartOutcome<'_> {
    /// Points of the exercise, as points of the assignment.
    pub fn scaled(&self, points: f64) -> f64 {
        match self.outcome.max_score {
            max if max == self.points => points,
            max if max > 0.0 => total([points / max * self.points]),
            _ => 0.0,
        }
    }

    /// What the part earned, rounded as it is shown, so that the parts add up to the whole.
    pub fn score(&self) -> Option<f64> {
        match self.outcome.verdict() {
            // Its cases may be worth nothing of their own.
            Verdict::Pass if self.outcome.max_score == 0.0 => Some(rounded(self.points)),
            _ => self.outcome.score().map(|score| rounded(self.scaled(score))),
        }
    }

    /// The cases or tests in a document of this part, renamed and scaled for the whole.
    fn rows(&self, rows: &Value) -> Vec<Value> {
        let mut rows = rows.as_array().cloned().unwrap_or_default();
        for row in &mut rows {
            row["name"] = json!(format!(
                "{}/{}",
                self.outcome.exercise,
                row["name"].as_str().unwrap_or_default()
            ));
            for field in ["score", "max_score"] {
                row[field] = number(self.scaled(row[field].as_f64().unwrap_or(0.0)));
            }
        }
        rows
    }
}

/// The part that gives the whole its verdict: one that could not be graded, else the first that
/// failed, else the first.
pub fn deciding<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<&'a Outcome> {
    outcomes.min_by_key(|outcome| {
        (outcome.verdict() != Verdict::Error, outcome.verdict() == Verdict::Pass)
    })
}

pub fn verdict(parts: &[PartOutcome]) -> Verdict {
    deciding(parts.iter().map(|part| part.outcome)).map_or(Verdict::Missing, Outcome::verdict)
}

pub fn all_passed(count: usize) -> String {
    format!("{count} of {count} parts passed")
}

fn message(parts: &[PartOutcome]) -> String {
    match deciding(parts.iter().map(|part| part.outcome)) {
        Some(outcome) if outcome.verdict() != Verdict::Pass => {
            format!("{}: {}", outcome.exercise, outcome.message())
        }
        _ => all_passed(parts.len()),
    }
}

fn score(parts: &[PartOutcome]) -> Option<f64> {
    parts.iter().map(PartOutcome::score).collect::<Option<Vec<_>>>().map(total)
}

fn max_score(parts: &[PartOutcome]) -> f64 {
    total(parts.iter().map(|part| rounded(part.points)))
}

/// The fields of one exercise's result, taken from the deciding part where there is no sum, and `parts`.
pub fn json(id: &str, parts: &[PartOutcome]) -> Value {
    let mut whole = deciding(parts.iter().map(|part| part.outcome)).map_or(json!({}), json::result);
    let (mut cases, mut notes, mut each) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        let mut result = json::result(part.outcome);
        cases.extend(part.rows(&result["cases"]));
        notes.extend(
            part.outcome
                .all_notes()
                .iter()
                .map(|note| format!("{}: {note}", part.outcome.exercise)),
        );
        result["part_score"] = json!(part.score().map(number));
        result["part_max_score"] = number(rounded(part.points));
        each.push(result);
    }
    whole["exercise"] = json!(id);
    whole["score"] = json!(score(parts).map(number));
    whole["max_score"] = number(max_score(parts));
    whole["message"] = json!(printable(&message(parts)));
    (whole["notes"], whole["cases"], whole["parts"]) = (json!(notes), json!(cases), json!(each));
    whole
}

pub fn gradescope(parts: &[PartOutcome]) -> Value {
    let results: Vec<_> = parts.iter().map(|part| gradescope::result(part.outcome)).collect();
    let each = || parts.iter().zip(&results);
    let mut whole = results.first().cloned().unwrap_or_default();
    whole["score"] = number(total(parts.iter().filter_map(PartOutcome::score)));
    whole["execution_time"] =
        json!(results.iter().filter_map(|result| result["execution_time"].as_u64()).sum::<u64>());
    let outputs = each().map(|(part, result)| {
        format!(
            "{}: {}",
            printable(&part.outcome.exercise),
            result["output"].as_str().unwrap_or_default()
        )
    });
    whole["output"] = json!(outputs.collect::<String>());
    whole["extra_data"]["verdict"] = json!(verdict(parts));
    whole["tests"] = each().flat_map(|(part, result)| part.rows(&result["tests"])).collect();
    whole
}

/// A line for each part, and the sum.
pub fn table(parts: &[PartOutcome], columns: usize) -> String {
    let of = |score: Option<f64>, all| {
        format!("{} of {}", score.map_or("?".to_owned(), points), points(all))
    };
    let width = parts.iter().map(|part| part.outcome.exercise.width()).max().unwrap_or(0);
    let rows = parts.iter().map(|part| {
        let (id, verdict) = (&part.outcome.exercise, part.outcome.verdict().words());
        fit(
            &format!("  {}  {:>12}  {verdict}", pad(id, width), of(part.score(), part.points)),
            columns,
        )
    });
    joined(rows.chain([format!("In all: {} points.", of(score(parts), max_score(parts)))]))
}
