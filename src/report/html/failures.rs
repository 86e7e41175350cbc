//! The distinct ways in which one part failed, each with the blocks that explain it.

use std::collections::HashMap;

use harness_base::text::list;
use harness_languages::SourceLine;
use serde::Serialize;
use serde_json::{Value, json};

use crate::check::Difference;
use crate::outcome::{CaseFailure, CaseOutcome, Outcome};
use crate::queens::Inspected;
use crate::report::cause::Cause;
use crate::report::{EXPLANATION_WIDTH, explain, joined};

/// This many failures are explained in full, and the rest show only their title.
pub const MAX_EXPLAINED: usize = 10;

#[derive(Serialize)]
pub struct Failure {
    title: String,
    blocks: Vec<Value>,
    /// The other cases that failed in the same words.
    also: String,
    pub place: Option<SourceLine>,
}

pub fn of(outcome: &Outcome) -> Vec<Failure> {
    if let Some(refusal) = &outcome.refusal {
        return vec![Failure {
            title: outcome.message(),
            blocks: Vec::from_iter(words(&explain::refusal(refusal, EXPLANATION_WIDTH))),
            also: String::new(),
            place: Cause::of(outcome).and_then(|cause| cause.place),
        }];
    }
    let mut alike: Vec<Vec<&CaseOutcome>> = Vec::new();
    let mut by_message = HashMap::new();
    for case in outcome.cases.iter().filter(|case| case.fault().is_some()) {
        let at = *by_message.entry(case.message()).or_insert_with(|| {
            alike.push(Vec::new());
            alike.len() - 1
        });
        alike[at].push(case);
    }
    let failure = |(at, cases): (usize, &Vec<&CaseOutcome>)| Failure {
        title: format!("{}: {}", cases[0].name, cases[0].message()),
        blocks: if at < MAX_EXPLAINED { blocks(cases[0]) } else { Vec::new() },
        also: list(&cases[1..].iter().map(|case| &case.name).collect::<Vec<_>>()),
        place: place(cases[0]),
    };
    alike.iter().enumerate().map(failure).collect()
}

/// Returns the line at which a case failed, or else the first that is suspected.
fn place(case: &CaseOutcome) -> Option<SourceLine> {
    let suspected = || {
        let detail = case.detail.as_ref()?;
        detail.suspects.iter().chain(&detail.stopped_at).find_map(|remark| remark.place.clone())
    };
    Cause::of_case(case).and_then(|cause| cause.place).or_else(suspected)
}

/// Returns the terminal's explanation, with a picture in place of each board that it draws in
/// characters.
fn blocks(case: &CaseOutcome) -> Vec<Value> {
    let lines = explain::case(case, EXPLANATION_WIDTH);
    let (mut blocks, mut rest) = (Vec::new(), lines.as_slice());
    for inspected in boards(case) {
        let Some(board) = &inspected.board else { continue };
        let drawn = inspected.draw();
        if let Some(at) = rest.windows(drawn.len()).position(|window| window == drawn) {
            blocks.extend(words(&rest[..at]));
            blocks.push(json!({ "board": board, "attack": inspected.attack(), "caption": inspected.caption() }));
            rest = &rest[at + drawn.len()..];
        }
    }
    blocks.extend(words(rest));
    blocks
}

fn boards(case: &CaseOutcome) -> Vec<&Inspected> {
    let Some(CaseFailure::Answer(difference)) = case.fault() else { return Vec::new() };
    if let Difference::Drawn(mistake) = &**difference { mistake.boards() } else { Vec::new() }
}

fn words(lines: &[String]) -> Option<Value> {
    let text = joined(lines);
    Some(text.trim_matches('\n'))
        .filter(|text| !text.is_empty())
        .map(|text| json!({ "text": text }))
}
