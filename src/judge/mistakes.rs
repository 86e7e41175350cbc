//! Recognises a known mistake. A submission matches a solution in `wrong/` if it gives the same
//! answer on every case.

use std::collections::HashSet;

use anyhow::Result;
use harness_base::value::Value;

use crate::check;
use crate::exercise::{self, Answer, Exercise, Order, OutputDigests, Trial};
use crate::outcome::{Outcome, Verdict};
use crate::run::Observed;

/// Returns a digest of a run's answers, and whether each answer is empty or only repeats one
/// symbol, as a grid of zeros does.
///
/// The digest ignores blanks at line ends, and the order of lists that may be in any order. It is
/// stored in `answers.json`, so its encoding must never change.
pub fn summary(trial: &Trial, observed: &Observed) -> Result<(Option<String>, bool)> {
    let (mut parts, mut is_uniform) = (Vec::new(), true);
    for expected in &trial.expected {
        let answer = observed.answers.get(&expected.channel);
        parts.push(
            answer
                .map(|answer| tidy(answer, expected.checker.order))
                .transpose()?
                .unwrap_or_default(),
        );
        is_uniform &= answer.map_or(Ok(true), is_one_symbol)?;
    }
    Ok((Some(exercise::digest(&parts.join(&0))), is_uniform))
}

fn tidy(answer: &Answer, order: Order) -> Result<Vec<u8>> {
    if let Answer::Value(value) = answer {
        return Ok(check::canonical(value, order).to_string().into_bytes());
    }
    let bytes = answer.bytes()?;
    let bytes = bytes.trim_ascii_end();
    let (mut tidy, mut start) = (Vec::with_capacity(bytes.len() + 1), 0);
    for end in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]) {
        tidy.extend_from_slice(bytes[start..end].trim_ascii_end());
        tidy.push(b'\n');
        start = end + 1;
    }
    Ok(tidy)
}

fn is_one_symbol(answer: &Answer) -> Result<bool> {
    if matches!(answer, Answer::Value(Value::Null | Value::Other(_)) | Answer::Status(_)) {
        return Ok(true);
    }
    let bytes = answer.bytes()?;
    let mut symbols = bytes.iter().filter(|byte| !b" \t\r\n[],\"".contains(byte));
    let first = symbols.next();
    Ok(symbols.all(|symbol| Some(symbol) == first))
}

/// Returns the digests of a failed submission's answers, if they are distinctive enough to identify
/// a mistake. Returns `None` for a crash, an exceeded limit or the same answer on every case, since
/// many different mistakes cause those.
pub fn fingerprint(trials: &[Trial], outcome: &Outcome) -> Option<OutputDigests> {
    if !matches!(outcome.verdict(), Verdict::WrongAnswer | Verdict::WrongFormat) {
        return None;
    }
    let runs = trials.iter().filter(|it| it.case.rule().is_none() && !it.case.is_saved).count();
    let details: Vec<_> =
        outcome.cases.iter().take(runs).map(|case| case.detail.as_ref()).collect::<Option<_>>()?;
    let distinctive = match details.as_slice() {
        [only] => !only.is_uniform,
        several => several.iter().map(|detail| &detail.digest).collect::<HashSet<_>>().len() > 1,
    };
    let pairs = trials
        .iter()
        .zip(details)
        .map(|(trial, detail)| Some((trial.input.digest().ok()?, detail.digest.clone()?)));
    if distinctive { pairs.collect() } else { None }
}

/// Returns the advice of the known mistake that gives the same answers as this outcome. Returns
/// `None` if several match and their advice differs.
pub fn recognise(exercise: &Exercise, trials: &[Trial], outcome: &Outcome) -> Option<String> {
    if exercise.frozen.mistakes.is_empty() {
        return None;
    }
    let outputs = fingerprint(trials, outcome)?;
    let mut matching = exercise.frozen.mistakes.iter().filter(|mistake| mistake.outputs == outputs);
    let advice = &matching.next()?.advice;
    if matching.all(|other| other.advice == *advice) { Some(advice.clone()) } else { None }
}
