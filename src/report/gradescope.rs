//! Writes `results.json`, which Gradescope reads from an autograder.
//!
//! Students may submit as often as they like, so until the grades are published nothing that they
//! see depends on a hidden case. Gradescope withholds the total while any test is withheld.

use std::collections::HashSet;

use harness_base::text::{self, printable};
use serde_json::{Value, json};

use super::json::number;
use super::{EXPLANATION_WIDTH, explain, joined};
use crate::exercise::Visibility;
use crate::outcome::{CaseOutcome, Outcome, Verdict};

pub fn result(outcome: &Outcome) -> Value {
    let verdict = outcome.verdict();
    let (mut tests, mut leaderboard) = (Vec::new(), Vec::new());
    if let Some(refusal) = &outcome.refusal {
        let output =
            output(verdict, &outcome.message(), explain::refusal(refusal, EXPLANATION_WIDTH));
        tests.push(test("build", verdict, (0.0, outcome.max_score), &output, Visibility::Visible));
    }
    let hidden = || outcome.cases.iter().filter(|case| case.hidden);
    let groups_with_hidden: HashSet<_> = hidden().filter_map(|case| case.group.as_ref()).collect();
    for (case, score) in outcome.cases.iter().zip(outcome.case_scores()) {
        if let Some(column) = &case.marks.leaderboard {
            let value = case.detail.as_ref().and_then(|detail| detail.leaderboard_value.as_ref());
            leaderboard.push(json!({ "name": column.name, "value": value, "order": column.order }));
            if case.points == 0.0 {
                continue;
            }
        }
        let is_score_hidden =
            case.hidden || case.group.as_ref().is_some_and(|it| groups_with_hidden.contains(it));
        // A visible case that shares a group with hidden cases has its score withheld, since the
        // score would reveal whether they passed. So it gets an extra visible entry that is worth 0
        // points.
        if is_score_hidden && !case.hidden {
            let output =
                output(case.verdict, &case.message(), explain::case(case, EXPLANATION_WIDTH));
            tests.push(test(&case.name, case.verdict, (0.0, 0.0), &output, Visibility::Visible));
        }
        let shown = match (case.marks.visibility, &case.marks.error_message) {
            _ if !is_score_hidden => Visibility::Visible,
            (Some(marked), _) => marked,
            // `@hide_errors` hides the reason, and Gradescope still shows the result at once.
            (None, Some(_)) => Visibility::Visible,
            (None, None) => Visibility::AfterPublished,
        };
        let output = scored_output(case, score);
        tests.push(test(&case.name, case.verdict, (score, case.points), &output, shown));
    }
    let wall_ms: u64 = outcome.cases.iter().flat_map(|case| &case.detail).map(|d| d.wall_ms).sum();
    let mut result = json!({
        // Gradescope requires a numeric score even if the submission could not be graded.
        "score": number(crate::outcome::total(outcome.case_scores())),
        "execution_time": wall_ms.div_ceil(1000),
        "output": visible_summary(outcome),
        "output_format": "text",
        "extra_data": { "verdict": verdict, "sandbox": outcome.protection },
        "tests": tests,
    });
    if !leaderboard.is_empty() {
        result["leaderboard"] = leaderboard.into();
    }
    result
}

/// Writes a summary of the visible cases only, and adds how many hidden cases there are.
fn visible_summary(outcome: &Outcome) -> String {
    let (hidden, cases): (Vec<_>, Vec<_>) = outcome.cases.iter().cloned().partition(|it| it.hidden);
    if hidden.is_empty() {
        return summary(outcome);
    }
    // A known mistake is recognised by the answers to all cases, so naming it would leak
    // information about the hidden cases.
    let visible = Outcome { cases, looks_like: None, ..outcome.clone() };
    let mut words = format!(
        "{}The results of {} are shown once the grades are published.\n",
        summary(&visible),
        text::count(hidden.len(), "hidden case")
    );
    if outcome.verdict() == Verdict::Error && visible.verdict() != Verdict::Error {
        words += "Not every case could be judged, or the time for all cases ran out, so the score is not a mark. Tell your instructor.\n";
    }
    words
}

fn summary(outcome: &Outcome) -> String {
    let summary = match outcome.verdict() {
        Verdict::Pass => outcome.message(),
        Verdict::Error => format!(
            "Could not grade this submission: {}\nThe score counts only the cases that were judged, and is not a mark. If the cause is not in your files, tell your instructor.",
            outcome.message()
        ),
        verdict => format!("{}: {}", verdict.words(), outcome.message()),
    };
    printable(&summary) + "\n" + &joined(super::remarks(outcome))
}

/// Explains a case's score. A case that passed may still earn nothing, because of its group.
fn scored_output(case: &CaseOutcome, score: f64) -> String {
    match &case.group {
        Some(group) if case.verdict == Verdict::Pass && score < case.points => {
            format!("passed, but the group `{group}` scores only if all its cases pass")
        }
        _ => output(case.verdict, &case.message(), explain::case(case, EXPLANATION_WIDTH)),
    }
}

fn test(
    name: &str,
    verdict: Verdict,
    (score, max_score): (f64, f64),
    output: &str,
    shown: Visibility,
) -> Value {
    json!({
        "name": printable(name),
        "name_format": "text",
        "score": number(score),
        "max_score": number(max_score),
        "status": if verdict == Verdict::Pass { "passed" } else { "failed" },
        "output": printable(output.trim_end()),
        "output_format": "text",
        "visibility": shown,
    })
}

fn output(verdict: Verdict, message: &str, details: Vec<String>) -> String {
    match verdict {
        Verdict::Pass => String::new(),
        _ => format!("{}: {message}\n\n{}", verdict.words(), joined(details)),
    }
}
