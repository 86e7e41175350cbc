//! Reads `autograding.json`, with the meaning that the action education/autograding gives it.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{JSON_FILE, MAX_POINTS, Step};
use crate::author::import::draft::{Case, ExpectedOutput, Notes};
use crate::author::import::files::Files;
use crate::check::trim_like_javascript;
use crate::exercise::javascript_pattern;

const KEYS: &[&str] =
    &["name", "setup", "run", "input", "output", "comparison", "timeout", "points"];

pub fn steps(files: &Files, notes: &mut Notes) -> Result<Vec<Step>> {
    let text = files.text(JSON_FILE).with_context(|| {
        format!("its workflow uses education/autograding, but {JSON_FILE} is missing; import a student's copy, to which Classroom added that file")
    })?;
    let json: Value = serde_json::from_str(&text)
        .with_context(|| format!("{JSON_FILE} is not valid JSON; mend it"))?;
    let tests = json["tests"].as_array().with_context(|| {
        format!("{JSON_FILE} has no list named `tests`; it must look like {{\"tests\": [...]}}")
    })?;
    let mut steps = Vec::new();
    for (number, test) in (1..).zip(tests) {
        let case =
            case(test, number, notes).with_context(|| format!("{JSON_FILE}, test {number}"))?;
        steps.push(Step::Test(case));
    }
    Ok(steps)
}

fn case(test: &Value, number: usize, notes: &mut Notes) -> Result<Case> {
    let keys = test.as_object().context("a test must be an object, with `name` and `run`")?;
    let mut name = string(test, "name")?.trim().to_owned();
    if name.is_empty() {
        name = format!("test {number}");
    }
    for key in keys.keys().filter(|key| !KEYS.contains(&key.as_str())) {
        let note =
            format!("Classroom ignores the key `{key}` in {JSON_FILE}, so it is ignored here too");
        if !notes.to_check.contains(&note) {
            notes.to_check.push(note);
        }
    }
    let run = string(test, "run")?;
    ensure!(!run.trim().is_empty(), "`run` is missing; give the command");
    let minutes = amount(test, "timeout")?;
    Ok(Case {
        name,
        build: string(test, "setup")?.to_owned(),
        run: run.to_owned(),
        stdin: string(test, "input")?.to_owned(),
        output: expected_output(test)?,
        points: amount(test, "points")?,
        seconds: 60.0 * if minutes == 0.0 { 1.0 } else { minutes },
        is_hidden: false,
    })
}

fn expected_output(test: &Value) -> Result<Option<ExpectedOutput>> {
    let (input, output) = (string(test, "input")?, string(test, "output")?);
    if input.is_empty() && output.is_empty() {
        return Ok(None);
    }
    let is_blank = trim_like_javascript(output).is_empty();
    let (kind, text) = match test["comparison"].as_str() {
        Some("exact") => ("trimmed", output.to_owned()),
        Some("regex") if output.is_empty() => return Ok(None),
        Some("regex") => {
            javascript_pattern(output)?;
            // A spec's pattern may not be blank, and a group does not change what matches.
            let is_refused = output.trim().is_empty();
            (
                "javascript-regex",
                if is_refused { format!("(?:{output})") } else { output.to_owned() },
            )
        }
        // Classroom takes any other word for `included`.
        _ if is_blank => return Ok(None),
        _ => ("substring", output.to_owned()),
    };
    Ok(Some(ExpectedOutput { text, kind, is_strict: false }))
}

fn string<'a>(test: &'a Value, key: &str) -> Result<&'a str> {
    match &test[key] {
        Value::Null => Ok(""),
        Value::String(text) if text.contains('\0') => bail!("`{key}` holds a NUL; remove it"),
        Value::String(text) => Ok(text),
        _ => bail!("`{key}` must be text; put it in quotes"),
    }
}

/// Reads a number, which is 0 if it is not given.
fn amount(test: &Value, key: &str) -> Result<f64> {
    let number = match &test[key] {
        Value::Null => Some(0.0),
        Value::String(text) if text.is_empty() => Some(0.0),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    number.filter(|number| (0.0..=MAX_POINTS).contains(number)).with_context(|| {
        format!("`{key}` must be a number from 0 to {MAX_POINTS}, and not {}", test[key])
    })
}
