//! What the page shows of one student.

use serde_json::{Value, json};

use crate::check::Difference;
use crate::outcome::{CaseFailure, CaseOutcome, Outcome, Verdict};
use crate::queens::Inspected;
use crate::report::class::Graded;
use crate::report::overview::Group;
use crate::report::{explain, joined, points};
use crate::text;

/// The failed cases that are explained in full.
const MAX_FAILURES: usize = 3;
/// For each source file; the whole of it is in `submissions/`.
const MAX_SOURCE_LINES: usize = 500;

pub fn context(graded: &Graded, index: usize) -> Value {
    let (outcome, outcomes) = (graded.deciding(), || graded.parts.iter().map(|part| &part.outcome));
    let cases = outcomes().flat_map(|outcome| {
        outcome.cases.iter().map(
            |case| json!({ "name": graded.about(outcome, &case.name), "verdict": case.verdict }),
        )
    });
    let sources = graded.sources().map(|(name, file)| {
        let code = text::first_lines(&file.text.replace('\t', "    "), MAX_SOURCE_LINES);
        let numbers = joined((1..=code.lines().count()).map(|line| line.to_string()));
        json!({ "name": name, "code": code, "numbers": numbers })
    });
    json!({
        "student": graded.student,
        "id": graded.id,
        "score": graded.score.total().map(points),
        "max_score": points(graded.score.out_of()),
        "breakdown": graded.score.breakdown(),
        "verdict": outcome.verdict(),
        "language": graded.languages(),
        "late": graded.late,
        "message": outcome.looks_like.clone().unwrap_or_else(|| graded.message(outcome)),
        "group": (0..graded.parts.len()).find_map(|part| Group::of(graded, part, index)).map(|group| group.key),
        "concerns": graded.concerns(),
        "correction": graded.reason,
        "notes": outcomes().flat_map(Outcome::all_notes).collect::<Vec<_>>(),
        "cases": cases.collect::<Vec<_>>(),
        "failures": outcomes().filter(|outcome| outcome.verdict() != Verdict::Missing).flat_map(failures).collect::<Vec<_>>(),
        "sources": sources.collect::<Vec<_>>(),
    })
}

/// The first few failures, each with a title and the blocks that explain it.
pub fn failures(outcome: &Outcome) -> Vec<Value> {
    if let Some(refusal) = &outcome.refusal {
        let blocks = Vec::from_iter(words(&explain::refusal(refusal)));
        return vec![json!({ "title": outcome.message(), "blocks": blocks })];
    }
    let failure = |case: &CaseOutcome| json!({ "title": format!("{}: {}", case.name, case.message()), "blocks": blocks(case) });
    outcome
        .cases
        .iter()
        .filter(|case| case.fault().is_some())
        .take(MAX_FAILURES)
        .map(failure)
        .collect()
}

/// The terminal's explanation, with a picture in place of each board that it draws in characters.
fn blocks(case: &CaseOutcome) -> Vec<Value> {
    let lines = explain::case(case);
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
