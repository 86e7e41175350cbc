//! Brings the files of a results folder from an earlier format to today's, as they are read.
//!
//! This is the only code that knows the earlier formats. It edits JSON, so that today's types need
//! no attributes for them. `tests/released` holds files in each format.
//!
//! | File | Format | How it differs from the next format |
//! |---|---|---|
//! | A student's record | 1 | It has one exercise, and no parts. |
//! | | 2 | A compile error has its place inside its summary, and errors have no kind. Mistakes in boards are not set apart from other differences. |
//! | `run.json` | 1 | It may lack the parts, the marking and the supplied code. |
//! | `overrides.json` | 1 | It does not say what score or submission each line was written for. |
//!
//! A damaged file is passed through as it is, and fails when it is read as today's format.

use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

pub fn record(format: u32, record: &mut Object) {
    if format == 1 {
        wrap_in_one_part(record);
    }
    for part in objects_in(record.get_mut("parts")) {
        let outcome = part.get_mut("graded").and_then(|graded| graded.get_mut("outcome"));
        if let Some(Value::Object(outcome)) = outcome {
            upgrade_outcome(outcome);
        }
    }
}

pub fn manifest(_format: u32, manifest: &mut Object) {
    manifest.entry("parts").or_insert(json!([]));
    manifest.entry("marking").or_insert(json!({ "rubric": [], "late": null }));
    manifest.entry("supplied").or_insert(json!([]));
}

/// Adds empty `lines` and `days`. Existing override lines are then assumed to have been written for
/// the results that are currently stored.
pub fn override_history(_format: u32, history: &mut Object) {
    history.entry("lines").or_insert(json!({}));
    history.entry("days").or_insert(json!({}));
}

/// The migration of a file that has had only one format.
pub fn none(_format: u32, _file: &mut Object) {}

fn wrap_in_one_part(record: &mut Object) {
    let Some(Value::Object(mut graded)) = record.remove("graded") else { return };
    for field in ["student", "id", "late"] {
        record.extend(graded.remove_entry(field));
    }
    let (key, feedback) = (record.remove("key"), record.remove("feedback"));
    record.insert("parts".into(), json!([{ "key": key, "feedback": feedback, "graded": graded }]));
    record.insert("school_id".into(), json!(""));
    record.insert("attention".into(), json!([]));
}

fn upgrade_outcome(outcome: &mut Object) {
    if let Some(error) = object_at(outcome, "refusal", "/Compile") {
        upgrade_compile_error(error);
    }
    for case in objects_in(outcome.get_mut("cases")) {
        if let Some(Value::Object(detail)) = case.get_mut("detail") {
            upgrade_detail(detail);
        }
    }
}

fn upgrade_detail(detail: &mut Object) {
    detail.entry("is_shared").or_insert(json!(false));
    if let Some(is_uniform) = detail.remove("is_bland") {
        detail.insert("is_uniform".into(), is_uniform);
    }
    if let Some(error) = object_at(detail, "fault", "/Run/NoEntry") {
        upgrade_compile_error(error);
    }
    if let Some(crash) = object_at(detail, "fault", "/Run/Crash") {
        crash.entry("kind").or_insert(json!("Other"));
    }
    if let Some(difference) = object_at(detail, "fault", "/Answer") {
        upgrade_difference(difference);
    }
}

/// Splits a summary such as `queens.c:3: expected ';'` into a place and a message.
fn upgrade_compile_error(error: &mut Object) {
    let Some(Value::String(summary)) = error.remove("summary") else { return };
    let (place, message) = match split_summary(&summary) {
        Some((file, line, message)) => (json!({ "file": file, "line": line }), message),
        None => (Value::Null, summary.as_str()),
    };
    error.insert("place".into(), place);
    error.insert("message".into(), json!(message));
    error.entry("kind").or_insert(json!("Other"));
}

fn split_summary(summary: &str) -> Option<(&str, usize, &str)> {
    let (file, rest) = summary.split_once(':')?;
    let (line, message) = rest.split_once(": ")?;
    Some((file, line.parse().ok()?, message))
}

/// Moves each mistake in a board under the variant `Drawn`.
fn upgrade_difference(difference: &mut Object) {
    // In the old format, `Items` was used both for lists of boards and for other lists. Only the
    // other lists had `are_boards: false`.
    if let Some(Value::Object(items)) = difference.get_mut("Items")
        && items.remove("are_boards") != Some(json!(false))
    {
        let boards = difference.remove("Items");
        difference.insert("Boards".into(), json!(boards));
    }
    let board_mistakes = ["Board", "Boards", "NoBoard", "Order", "Solvable"];
    if board_mistakes.iter().any(|name| difference.contains_key(*name)) {
        let mistake = std::mem::take(difference);
        difference.insert("Drawn".into(), Value::Object(mistake));
    }
}

fn object_at<'a>(parent: &'a mut Object, field: &str, pointer: &str) -> Option<&'a mut Object> {
    parent.get_mut(field)?.pointer_mut(pointer)?.as_object_mut()
}

fn objects_in(list: Option<&mut Value>) -> impl Iterator<Item = &mut Object> {
    list.and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}
