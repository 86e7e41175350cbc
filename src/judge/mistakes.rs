//! Names a known mistake when a submission's answers are the same as its, case for case.

use std::collections::HashSet;

use anyhow::Result;

use super::Trial;
use crate::check;
use crate::exercise::{self, Answer, Checker, Exercise, Fingerprint};
use crate::outcome::{Outcome, Verdict};
use crate::value::Value;

/// The same for answers that differ only in blanks at line ends, or in an order that is free.
/// Stored in `answers.json`, so it must never change.
pub fn digest(exercise: &Exercise, answer: &Answer) -> Result<String> {
    let tidy = match answer {
        Answer::Returned(value) => {
            let unordered = matches!(exercise.checker, Checker::Value { unordered: true, .. });
            check::canonical(value, unordered).to_string().into_bytes()
        }
        Answer::Printed(data) => {
            let bytes = data.bytes()?;
            let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
            lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
        }
    };
    Ok(exercise::digest(&tidy))
}

pub fn is_bland(answer: &Answer) -> Result<bool> {
    Ok(match answer {
        Answer::Returned(Value::Other(_)) => true,
        answer => {
            let bytes = answer.bytes()?;
            let mut symbols = bytes.iter().filter(|byte| !b" \t\r\n[],\"".contains(byte));
            let first = symbols.next();
            symbols.all(|symbol| Some(symbol) == first)
        }
    })
}

/// The answers of a submission that failed, if they are distinctive enough to name a mistake by.
/// A crash or a limit is not, and nor is one answer for everything: too many causes lead there.
pub fn fingerprint(trials: &[Trial], outcome: &Outcome) -> Option<Fingerprint> {
    if !matches!(outcome.verdict(), Verdict::WrongAnswer | Verdict::WrongFormat) {
        return None;
    }
    let details: Vec<_> =
        outcome.cases.iter().map(|case| case.detail.as_ref()).collect::<Option<_>>()?;
    let distinctive = match details.as_slice() {
        [only] => !only.is_bland,
        several => several.iter().map(|detail| &detail.digest).collect::<HashSet<_>>().len() > 1,
    };
    let pairs = trials
        .iter()
        .zip(details)
        .map(|(trial, detail)| Some((trial.input.digest().ok()?, detail.digest.clone()?)));
    distinctive.then(|| pairs.collect()).flatten()
}

pub fn recognise(exercise: &Exercise, trials: &[Trial], outcome: &Outcome) -> Option<String> {
    if exercise.frozen.mistakes.is_empty() {
        return None;
    }
    let outputs = fingerprint(trials, outcome)?;
    let mut matching = exercise.frozen.mistakes.iter().filter(|mistake| mistake.outputs == outputs);
    let advice = &matching.next()?.advice;
    matching.all(|other| other.advice == *advice).then(|| advice.clone())
}
