//! What the page shows of the marks that people gave, and the controls that give more.
//!
//! Each control carries a slot: a change that is ready to be sent to the server, once the script has
//! put a new value in it.

use serde_json::json;

use super::class::{Class, Marker, percent_encoded};
use crate::exercise::RubricItem;
use crate::score::by_hand::{GivenMark, MarkState, Subject, Value};
use crate::score::{Graded, points};

type Json = serde_json::Value;

pub fn marker(marker: &Marker) -> Json {
    json!({
        "name": marker.name,
        "share": marker.share,
        "hides_names": marker.hides_names,
        "trouble": marker.trouble,
    })
}

/// Returns a slot as percent-encoded JSON, which no escaping alters.
fn slot(
    student: Option<&str>,
    state: &MarkState,
    value: Option<&Value>,
    replaced: &[GivenMark],
) -> String {
    let ids: Vec<_> = replaced.iter().map(|mark| &mark.id).collect();
    let change = json!({ "student": student, "on": state.subject, "value": value, "basis": state.basis, "replaces": ids });
    percent_encoded(&change.to_string())
}

/// Returns the marks that a control shows and changes. If the marker's own mark stands beside
/// another, it is only their own latest, so that a quick second key cannot overrule the other mark.
fn editable<'a>(marker: &Marker, state: &'a MarkState) -> &'a [GivenMark] {
    let is_own = |mark: &&GivenMark| mark.by.to_lowercase() == marker.name.to_lowercase();
    match state.standing.iter().rfind(is_own) {
        Some(own) => std::slice::from_ref(own),
        None if state.is_clash() => &[],
        None => &state.standing,
    }
}

fn control_slot(marker: &Marker, student: Option<&str>, state: &MarkState) -> String {
    let marks = editable(marker, state);
    slot(student, state, marks.first().map(|mark| &mark.value), marks)
}

fn state_of<'a>(graded: &'a Graded, subject: &Subject) -> Option<&'a MarkState> {
    graded.marks.iter().find(|state| state.subject == *subject)
}

fn slot_of(marker: &Marker, student: &str, graded: &Graded, subject: &Subject) -> Option<String> {
    state_of(graded, subject).map(|state| control_slot(marker, Some(student), state))
}

pub fn credit_state(graded: &Graded, part: usize) -> Option<&MarkState> {
    state_of(graded, &Subject::Credit(graded.parts[part].outcome.exercise.clone()))
}

pub fn credit_slot(class: &Class, student: usize, graded: &Graded, part: usize) -> Option<String> {
    slot_of(
        class.marker.as_ref()?,
        class.slugs[student],
        graded,
        &credit_state(graded, part)?.subject,
    )
}

/// Lists the marks for the top of a student's view, with the unsettled ones first. A settled comment
/// on lines is added to its file in `listings` instead.
pub fn given(class: &Class, student: usize, graded: &Graded, listings: &mut [Json]) -> Vec<Json> {
    let slug = class.marker.as_ref().map(|_| class.slugs[student]);
    let mut states: Vec<_> = graded.marks.iter().filter(|state| !state.given.is_empty()).collect();
    states.sort_by_key(|state| state.settled().is_some());
    let mut marks = Vec::new();
    let deductions = class.marker.iter().flat_map(|marker| marker.deductions);
    for state in deductions.filter(|state| state.is_clash()) {
        let sides = state.given.iter().map(|mark| {
            side(
                class,
                state,
                mark,
                Some(slot(None, state, Some(&mark.value), &state.standing)),
                &mark.value,
            )
        });
        marks.push(mark_context(state, sides.collect()));
    }
    for state in states {
        // While marking, the rubric's controls show its settled marks.
        if slug.is_some()
            && state.settled().is_some()
            && matches!(state.subject, Subject::Rubric(_))
        {
            continue;
        }
        let sides = state.given.iter().map(|mark| {
            let value = in_present_work(graded, state, mark);
            side(
                class,
                state,
                mark,
                slug.map(|slug| slot(Some(slug), state, Some(&value), &state.standing)),
                &value,
            )
        });
        let mut mark = mark_context(state, sides.collect());
        let lines = state.settled().and_then(|value| value.lines.as_ref());
        let name = json!(lines.map(|lines| percent_encoded(&lines.file)));
        match (lines, listings.iter_mut().find(|listing| listing["exact_name"] == name)) {
            (Some(lines), Some(listing)) => {
                mark["lines"] = json!({ "first": lines.first, "last": lines.last });
                match listing["comments"].as_array_mut() {
                    Some(comments) => comments.push(mark),
                    None => listing["comments"] = json!([mark]),
                }
            }
            _ => marks.push(mark),
        }
    }
    marks
}

/// Returns a mark's value. If the work has changed, a comment moves to where its line is now, or
/// becomes a comment on the whole.
fn in_present_work(graded: &Graded, state: &MarkState, mark: &GivenMark) -> Value {
    let mut value = mark.value.clone();
    if mark.basis.change(&state.basis).is_some() {
        value.lines = value.lines.and_then(|lines| lines.found_in(graded.text_of(&lines.file)?));
    }
    value
}

fn mark_context(state: &MarkState, sides: Vec<Json>) -> Json {
    let title = match &state.subject {
        Subject::Rubric(item) => item.clone(),
        Subject::Credit(part) => format!("Partial credit on {part}"),
        Subject::Adjust => "Adjustment".to_owned(),
        Subject::Score => "Whole score".to_owned(),
        Subject::Extension => "Days of extension".to_owned(),
        Subject::DaysLate => "Days late".to_owned(),
        Subject::Comment(_) => "Comment".to_owned(),
        Subject::Deduction { name, .. } => format!("Cost of “{name}”"),
    };
    json!({ "title": title, "outdated": state.outdated, "sides": sides })
}

/// Describes one of the values that stand on a subject. `value` is what choosing it would save.
fn side(
    class: &Class,
    state: &MarkState,
    mark: &GivenMark,
    slot: Option<String>,
    value: &Value,
) -> Json {
    let amount = match value.points.or(value.days) {
        Some(number) if state.subject == Subject::Adjust && number > 0.0 => {
            format!("+{}", points(number))
        }
        Some(number) => points(number),
        None => {
            let with_cost = |name: &String| deduction_with_cost(class, &state.subject, name);
            Vec::from_iter(value.deductions.iter().map(with_cost)).join(", ")
        }
    };
    json!({
        "amount": amount,
        "text": value.text,
        "place": value.lines.as_ref().map(|lines| lines.words()),
        "old_code": mark.value.lines.as_ref().map(|lines| &lines.code),
        "by": mark.by,
        "at": mark.at,
        "slot": slot,
    })
}

/// Writes the name of a deduction from the rubric's item `subject`, with its cost if that is known.
fn deduction_with_cost(class: &Class, subject: &Subject, name: &str) -> String {
    let Subject::Rubric(item) = subject else { return name.to_owned() };
    let deduction = Subject::Deduction { item: item.clone(), name: name.to_owned() };
    let mut deductions = class.marker.iter().flat_map(|marker| marker.deductions);
    match deductions.find(|state| state.subject == deduction).and_then(MarkState::settled) {
        Some(cost) => format!("{name} (−{})", cost.words()),
        None => name.to_owned(),
    }
}

/// Returns the context of `marking/rubric.html`.
pub fn controls(class: &Class, marker: &Marker, student: usize, graded: &Graded) -> Json {
    let slug = class.slugs[student];
    let items = (marker.marking.rubric.iter().zip(&graded.score.rubric))
        .filter_map(|(item, mark)| rubric_item(marker, slug, graded, item, mark.earned));
    let slot = |subject| slot_of(marker, slug, graded, &subject);
    json!({
        "rubric": items.collect::<Vec<_>>(),
        "comment": slot(Subject::Comment(String::new())),
        "adjust": slot(Subject::Adjust),
        "score": slot(Subject::Score),
        "extension": slot(Subject::Extension),
        "days_late": marker.marking.late.as_ref().and_then(|_| slot(Subject::DaysLate)),
        "has_question": !graded.questions.is_empty() || (graded.is_waiting() && !graded.is_unmarked()),
        "is_outdated": graded.marks.iter().any(|state| state.outdated.is_some()),
    })
}

fn rubric_item(
    marker: &Marker,
    slug: &str,
    graded: &Graded,
    item: &RubricItem,
    earned: Option<f64>,
) -> Option<Json> {
    let state = state_of(graded, &Subject::Rubric(item.name.clone()))?;
    let value = editable(marker, state).first().map(|mark| &mark.value);
    let mut deductions = Vec::new();
    for deduction in marker.deductions {
        if let Subject::Deduction { item: own, name } = &deduction.subject
            && *own == item.name
        {
            deductions.push(json!({
                "name": name,
                "points": deduction.settled().map(Value::words),
                "is_ticked": value.is_some_and(|value| value.deductions.contains(name)),
                "slot": control_slot(marker, None, deduction),
            }));
        }
    }
    Some(json!({
        "name": item.name,
        "description": item.description,
        "earned": earned.map(points),
        "out_of": points(item.points),
        "by": state.settled().map(|_| &state.given[0].by),
        "slot": control_slot(marker, Some(slug), state),
        "deductions": deductions,
    }))
}
