//! What the page shows of one student: a row of the list, and their own view.

use anyhow::Result;
use serde_json::{Value, json};

use super::class::{Class, concern_filter};
use super::failures::{self, Failure, MAX_EXPLAINED};
use super::listing::{self, Highlight};
use crate::outcome::{Outcome, Verdict, total};
use crate::report::overview::Group;
use crate::score::{Graded, Score, points};

pub fn context(class: &Class, index: usize) -> Result<Value> {
    let graded = &(class.graded)(index)?;
    let outcome = graded.deciding();
    let concerns = graded.concerns();
    // Omit the message if one of the student's `concerns` already gives the same reason for having
    // no result. Setting a score by hand clears that concern, so the message is then shown.
    let is_said = matches!(outcome.verdict(), Verdict::Missing | Verdict::Error)
        && concerns.iter().any(|concern| concern.ends_with(&outcome.message()));
    let message = (outcome.looks_like.as_ref())
        .map_or_else(|| graded.message(outcome), |mistake| graded.about(outcome, mistake));
    let (mut parts, mut sources) = (Vec::new(), Vec::new());
    let mut names = graded.sources().map(|(name, _)| name);
    for part in &graded.parts {
        let is_missing = part.outcome.verdict() == Verdict::Missing;
        let failures = if is_missing { Vec::new() } else { failures::of(&part.outcome) };
        for (file, name) in part.sources.iter().zip(&mut names) {
            let highlights: Vec<_> = (failures.iter().flat_map(|failure| &failure.place))
                .filter(|place| place.file == file.name)
                .map(|place| Highlight { lines: place.line..=place.line, passage: None })
                .collect();
            let mut listing = listing::context(&name, &file.text, &highlights);
            listing["key"] = json!(format!("{}/{}", part.outcome.exercise, file.name));
            sources.push(listing);
        }
        parts.push(part_context(&part.outcome, &failures));
    }
    Ok(json!({
        "title": class.overview.title,
        "address": class.address(index),
        "filters": filters(graded, index).join(" "),
        "student": graded.student,
        "id": (graded.id != graded.student).then_some(&graded.id),
        "score": score(&graded.score),
        "verdict": outcome.verdict(),
        "language": graded.languages(),
        "late": graded.late,
        "handed_in": graded.handed_in,
        "message": (!is_said).then_some(message),
        "concerns": concerns,
        "reason": graded.reason,
        "pairs": super::pair::of_student(class, index),
        "has_parts": graded.assignment.is_some(),
        "parts": parts,
        "sources": sources,
    }))
}

fn part_context(outcome: &Outcome, failures: &[Failure]) -> Value {
    let cases = (outcome.cases.iter())
        .map(|case| json!({ "name": case.name, "verdict": case.verdict, "hidden": case.hidden }));
    json!({
        "id": outcome.exercise,
        "verdict": outcome.verdict(),
        "notes": outcome.all_notes(),
        "looks_like": outcome.looks_like,
        "cases": cases.collect::<Vec<_>>(),
        "failures": failures,
        "max_explained": MAX_EXPLAINED,
    })
}

fn score(score: &Score) -> Value {
    let steps = score.steps();
    let steps = steps.iter().map(|step| json!({ "what": step.what, "amount": step.amount }));
    json!({
        "total": score.total().map(points),
        "out_of": points(score.out_of()),
        "steps": steps.collect::<Vec<_>>(),
        "is_overridden": score.is_overridden(),
        "automatic": score.automatic().map(points),
        "automatic_out_of": points(total(score.parts.iter().map(|part| part.out_of))),
        "extension": (score.extension_days > 0.0).then(|| points(score.extension_days)),
    })
}

/// Returns the names of the filters that list this student.
fn filters(graded: &Graded, index: usize) -> Vec<String> {
    let (verdict, concerns) = (graded.verdict(), graded.concerns());
    let states = [
        (verdict.id(), true),
        ("failed", verdict != Verdict::Pass),
        ("attention", !concerns.is_empty()),
        ("late", graded.late),
        ("unmarked", !graded.score.unmarked().is_empty()),
        ("overridden", graded.score.is_overridden()),
    ];
    let groups = (0..graded.parts.len()).filter_map(|part| Group::of(graded, part, index));
    (states.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.to_owned()))
        .chain(groups.map(|group| group.key))
        .chain(concerns.iter().map(|concern| concern_filter(concern)))
        .collect()
}
