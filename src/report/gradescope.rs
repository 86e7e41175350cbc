//! `results.json`, as Gradescope reads it from an autograder.

use serde_json::{Value, json};

use super::json::number;
use super::{explain, joined};
use crate::outcome::{Outcome, Verdict};
use crate::text::printable;

pub fn result(outcome: &Outcome) -> Value {
    let verdict = outcome.verdict();
    let mut tests = Vec::new();
    if let Some(refusal) = &outcome.refusal {
        let output = output(verdict, &outcome.message(), explain::refusal(refusal));
        tests.push(test("build", verdict, 0.0, outcome.max_score, &output));
    }
    for (case, score) in outcome.cases.iter().zip(outcome.case_scores()) {
        let output = match &case.group {
            Some(group) if case.verdict == Verdict::Pass && score < case.points => {
                format!("passed, but the group `{group}` scores only if all its cases pass")
            }
            _ => output(case.verdict, &case.message(), explain::case(case)),
        };
        tests.push(test(&case.name, case.verdict, score, case.points, &output));
    }
    let summary = match verdict {
        Verdict::Pass => outcome.message(),
        Verdict::Error => format!(
            "Could not grade this submission: {}\nThe score is not a mark. If the cause is not in your files, tell your instructor.",
            outcome.message()
        ),
        _ => format!("{}: {}", verdict.words(), outcome.message()),
    };
    let wall_ms: u64 = outcome.cases.iter().flat_map(|case| &case.detail).map(|d| d.wall_ms).sum();
    json!({
        // Gradescope needs a number even where we could not grade.
        "score": number(crate::outcome::total(outcome.case_scores())),
        "execution_time": wall_ms.div_ceil(1000),
        "output": printable(&summary) + "\n" + &joined(super::remarks(outcome)),
        "output_format": "text",
        "extra_data": { "verdict": verdict, "sandbox": outcome.protection },
        "tests": tests,
    })
}

fn test(name: &str, verdict: Verdict, score: f64, max_score: f64, output: &str) -> Value {
    json!({
        "name": printable(name),
        "name_format": "text",
        "score": number(score),
        "max_score": number(max_score),
        "status": if verdict == Verdict::Pass { "passed" } else { "failed" },
        "output": printable(output.trim_end()),
        "output_format": "text",
        "visibility": "visible",
    })
}

fn output(verdict: Verdict, message: &str, details: Vec<String>) -> String {
    match verdict {
        Verdict::Pass => String::new(),
        _ => format!("{}: {message}\n\n{}", verdict.words(), joined(details)),
    }
}
