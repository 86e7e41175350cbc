//! The outcomes of an assignment's parts, reported as one.

use harness_base::text::printable;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::json::{self, number};
use super::{fit, gradescope, joined, pad};
use crate::outcome::{Verdict, total};
use crate::score::part::{PartOutcome, all_passed, deciding, max_score, score, verdict};
use crate::score::{points, rounded};

/// Renames and scales the cases in one part's JSON document, for the document of the assignment.
fn scaled_rows(part: &PartOutcome, rows: &Value) -> Vec<Value> {
    let mut rows = rows.as_array().cloned().unwrap_or_default();
    for row in &mut rows {
        let name = row["name"].as_str().unwrap_or_default();
        row["name"] = json!(format!("{}/{name}", part.outcome.exercise));
        for field in ["score", "max_score"] {
            row[field] = number(part.scaled(row[field].as_f64().unwrap_or(0.0)));
        }
    }
    rows
}

fn message(parts: &[PartOutcome]) -> String {
    match deciding(parts.iter().map(|part| part.outcome)) {
        Some(outcome) if outcome.verdict() != Verdict::Pass => {
            format!("{}: {}", outcome.exercise, outcome.message())
        }
        _ => all_passed(parts.len()),
    }
}

/// Returns the assignment's JSON result, which has the same fields as a single exercise's, plus
/// `parts`. Fields that cannot be summed, such as the verdict, come from the part that `deciding`
/// picks.
pub fn json(id: &str, parts: &[PartOutcome]) -> Value {
    let mut whole = deciding(parts.iter().map(|part| part.outcome)).map_or(json!({}), json::result);
    let (mut cases, mut notes, mut each) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        let mut result = json::result(part.outcome);
        cases.extend(scaled_rows(part, &result["cases"]));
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
    whole["tests"] =
        each().flat_map(|(part, result)| scaled_rows(part, &result["tests"])).collect();
    whole
}

/// Writes a line for each part, and one for the sum.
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
