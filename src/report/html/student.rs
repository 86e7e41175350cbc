//! What the page shows of one student: a row of the list, and their own view.

use anyhow::Result;
use serde_json::{Value, json};

use super::class::{Class, concern_filter};
use super::failures::{self, MAX_EXPLAINED};
use super::{files, marks, pair};
use crate::outcome::{Outcome, Verdict, total};
use crate::report::overview::Group;
use crate::score::{Graded, Score, points};

pub fn row(class: &Class, index: usize, graded: &Graded) -> Value {
    let concerns = graded.concerns();
    json!({
        "address": class.address(index),
        "other_slug": class.marker.as_ref().map(|marker| marker.other_slugs[index]),
        "filters": filters(class, graded, index, &concerns).join(" "),
        "student": graded.student,
        "id": (graded.id != graded.student).then_some(&graded.id),
        "score": score(&graded.score),
        "verdict": graded.verdict(),
        "language": graded.languages(),
        "late": graded.late,
        "messages": messages(graded, &concerns),
        "concerns": Vec::from_iter(concerns.iter().map(|concern| class.worded(concern))),
        "reason": graded.reason,
    })
}

pub fn row_and_view(class: &Class, index: usize) -> Result<Value> {
    let graded = &(class.graded)(index)?;
    // The view opens on what went wrong, so the parts that failed come first.
    let mut order: Vec<_> = (0..graded.parts.len()).collect();
    order.sort_by_key(|&at| {
        let verdict = graded.parts[at].outcome.verdict();
        (verdict == Verdict::Pass, verdict == Verdict::Missing)
    });
    let (mut parts, mut sources) = (Vec::new(), Vec::new());
    for at in order {
        let outcome = &graded.parts[at].outcome;
        let is_missing = outcome.verdict() == Verdict::Missing;
        let failures = if is_missing { Vec::new() } else { failures::of(outcome) };
        sources.extend(files::sources(graded, at, &failures));
        let mut part = part_context(outcome);
        part["failures"] = json!(failures);
        if let (Some(_), Some(group)) = (&class.marker, Group::of(graded, at, index)) {
            part["group"] = json!(group.key);
            part["credit"] = json!(marks::credit_slot(class, index, graded, at));
        }
        parts.push(part);
    }
    sources.extend(files::others(class, index, graded));
    let marks = marks::given(class, index, graded, &mut sources);

    let mut context = row(class, index, graded);
    context["view"] = json!({
        "title": class.overview.title,
        "handed_in": graded.handed_in,
        "partners": class.links(&graded.partners),
        "pairs": pair::of_student(class, index),
        "has_parts": graded.assignment.is_some(),
        "parts": parts,
        "sources": sources,
        "marks": marks,
        "controls": class.marker.as_ref().map(|marker| marks::controls(class, marker, index, graded)),
        "trouble": class.marker.as_ref().and_then(|marker| marker.trouble),
    });
    Ok(context)
}

/// Returns a line for each part that failed, or else one that says that all passed.
fn messages(graded: &Graded, concerns: &[String]) -> Vec<String> {
    if graded.verdict() == Verdict::Pass {
        return vec![graded.message(graded.deciding())];
    }
    let mut messages = Vec::new();
    for outcome in graded.parts.iter().map(|part| &part.outcome) {
        let (verdict, message) = (outcome.verdict(), outcome.message());
        // One of the `concerns` may already give the same reason for having no result. Setting a
        // score by hand clears that concern, so the message is then shown.
        let is_said = matches!(verdict, Verdict::Missing | Verdict::Error)
            && concerns.iter().any(|concern| concern.ends_with(&message));
        if verdict != Verdict::Pass && !is_said {
            messages.push(graded.about(outcome, outcome.looks_like.as_ref().unwrap_or(&message)));
        }
    }
    messages
}

fn part_context(outcome: &Outcome) -> Value {
    let cases = (outcome.cases.iter())
        .map(|case| json!({ "name": case.name, "verdict": case.verdict, "hidden": case.hidden }));
    json!({
        "id": outcome.exercise,
        "verdict": outcome.verdict(),
        "notes": outcome.all_notes(),
        "looks_like": outcome.looks_like,
        "cases": cases.collect::<Vec<_>>(),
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
fn filters(class: &Class, graded: &Graded, index: usize, concerns: &[String]) -> Vec<String> {
    let verdict = graded.verdict();
    let states = [
        (verdict.id(), true),
        ("failed", verdict != Verdict::Pass),
        ("attention", !concerns.is_empty()),
        ("late", graded.late),
        ("unmarked", graded.is_unmarked()),
        ("overridden", graded.score.is_overridden()),
        ("share", class.marker.as_ref().is_some_and(|marker| (marker.is_in_share)(index))),
    ];
    let groups = (0..graded.parts.len()).filter_map(|part| Group::of(graded, part, index));
    (states.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.to_owned()))
        .chain(groups.map(|group| group.key))
        .chain(concerns.iter().map(|concern| concern_filter(concern)))
        .collect()
}
