//! The JSON result. Its fields are a stable public interface: new ones may be added, but existing
//! ones must not change.

use harness_base::text;
use serde_json::{Value, json};

use super::{EXPLANATION_WIDTH, explain, joined};
use crate::outcome::{self, CaseOutcome, Outcome};

pub const SCHEMA: u32 = 1;

pub fn result(outcome: &Outcome) -> Value {
    let cases: Vec<_> = outcome
        .cases
        .iter()
        .zip(outcome.case_scores())
        .map(|(outcome, score)| case(outcome, score))
        .collect();
    json!({
        "schema": SCHEMA,
        "exercise": outcome.exercise,
        "file": outcome.file,
        "language": outcome.language,
        "verdict": outcome.verdict(),
        "score": outcome.score().map(number),
        "max_score": number(outcome.max_score),
        "message": text::printable(&outcome.message()),
        "details": joined(outcome.refusal.iter().flat_map(|refusal| explain::refusal(refusal, EXPLANATION_WIDTH))),
        "looks_like": outcome.looks_like,
        "notes": outcome.all_notes(),
        "sandbox": outcome.protection,
        "cases": cases,
    })
}

fn case(case: &CaseOutcome, score: f64) -> Value {
    let (cpu_ms, wall_ms, memory_kib) = case
        .detail
        .as_ref()
        .map_or((0, 0, 0), |detail| (detail.cpu_ms, detail.wall_ms, detail.memory_kib));
    json!({
        "name": case.name,
        "verdict": case.verdict,
        "message": text::printable(&case.message()),
        "details": joined(explain::case(case, EXPLANATION_WIDTH)),
        "score": number(score),
        "max_score": number(case.points),
        "group": case.group,
        "hidden": case.hidden,
        "cpu_ms": cpu_ms,
        "wall_ms": wall_ms,
        "memory_kib": memory_kib,
        "shared": case.detail.as_ref().is_some_and(|detail| detail.is_shared),
    })
}

/// Returns points as a JSON number, without a fraction where they are whole.
pub fn number(points: f64) -> Value {
    let points = outcome::total([points]);
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}
