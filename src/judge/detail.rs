//! Checks one run's answer, and keeps what a report will need of it.

use std::collections::HashSet;

use anyhow::Result;

use super::{Trial, mistakes};
use crate::check::Check;
use crate::exercise::{Answer, Exercise, Input};
use crate::outcome::{CaseFailure, Detail, Given};
use crate::run::Run;
use crate::text;
use crate::value::{Separated, Value};

const INPUT_LINES: usize = 6;
const PRINTED_LINES: usize = 10;

pub fn of(exercise: &Exercise, check: &Check, trial: &Trial, run: Run) -> Result<Detail> {
    let mut detail = Detail {
        cpu_ms: run.cpu.as_millis() as u64,
        wall_ms: run.wall.as_millis() as u64,
        memory_kib: run.peak_memory / 1024,
        ..Detail::default()
    };
    match run.result {
        Err(failure) => detail.fault = Some(CaseFailure::Run(failure)),
        Ok(answer) => {
            (detail.digest, detail.is_bland) =
                (Some(mistakes::digest(exercise, &answer)?), mistakes::is_bland(&answer)?);
            match check.compare(&trial.case, &trial.input, &trial.expected, &answer)? {
                Ok(notes) => detail.notes = notes,
                Err(difference) => {
                    detail.fault = Some(CaseFailure::Answer(difference));
                    detail.printed_answer = printed_instead(&trial.expected, &answer, &run.stdout);
                }
            }
        }
    }
    if detail.fault.is_some() {
        detail.input = given(exercise, &trial.input)?;
        let streams = [&run.stdout, &run.stderr]
            .map(|stream| text::first_lines(stream.trim_end(), PRINTED_LINES));
        detail.printed = streams.join("\n").trim_matches('\n').to_owned();
    }
    Ok(detail)
}

/// An input as a report shows it; none if it is empty.
pub fn given(exercise: &Exercise, input: &Input) -> Result<Option<Given>> {
    Ok(match (exercise.signature(), input) {
        (Some(signature), Input::Args(args)) => Some(Given::Call(format!(
            "{}({})",
            signature.name,
            text::shorten(&Separated(args).to_string(), 240)
        ))),
        _ => Some(text::first_lines(&input.text()?, INPUT_LINES))
            .filter(|text| !text.is_empty())
            .map(Given::Stdin),
    })
}

/// Whether a function returned nothing much, having printed every part of the expected answer.
fn printed_instead(expected: &Answer, got: &Answer, stdout: &str) -> bool {
    let (Answer::Returned(expected), Answer::Returned(got)) = (expected, got) else { return false };
    let is_nothing = match got {
        Value::Null | Value::Other(_) | Value::Int(0) | Value::Bool(false) => true,
        Value::Double(x) => *x == 0.0,
        Value::Text(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(entries) => entries.is_empty(),
        Value::Int(_) | Value::Bool(true) | Value::Cycle { .. } => false,
    };
    let words = |text: &str| -> HashSet<String> {
        text.split(|c: char| c.is_whitespace() || "[](){},:='\"".contains(c))
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    is_nothing && {
        let wanted = words(&expected.to_string());
        !wanted.is_empty() && wanted.is_subset(&words(stdout))
    }
}
