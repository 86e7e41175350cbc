//! Judges calls whose answers are too long to store, by a digest that all right answers share. The
//! digest is stored in `answers.json`, so its encoding must never change.

use harness_base::value::{Type, Value};

use super::difference::Difference;
use super::equivalence::Equivalence;
use crate::exercise::{self, Answer, AnswersDigest, Channel, Method, Trial};
use crate::run::Observed;

/// Returns the digest of a trial's expected answers. Returns `None` if a digest could refuse an
/// answer that the checker accepts, as with doubles, printed text or a checker program.
pub fn of_expected(trial: &Trial) -> Option<String> {
    let (script, checker) = (trial.input.script.as_ref()?, &trial.case.checker);
    let is_exact = |index| {
        let signature = script.signature(index);
        !signature.prints && signature.answer_types().iter().all(|kind| !kind.holds(&Type::Double))
    };
    let fits = matches!(checker.method, Method::Equal) && (0..script.calls.len()).all(is_exact);
    if !fits {
        return None;
    }
    of(trial, &Observed::from(trial)).ok()
}

/// Returns the difference if the answers do not have the `wanted` digest. The call at fault is
/// included if it is known.
pub fn compare(
    trial: &Trial,
    wanted: &AnswersDigest,
    observed: &Observed,
) -> Option<(Difference, Option<Channel>)> {
    let said = |which: &str| {
        Difference::Said(format!(
            "{which} is wrong, and too long to compare here; `harness stress` looks for a small input that fails"
        ))
    };
    match of(trial, observed) {
        Ok(got) if got == wanted.digest => None,
        Ok(_) if trial.expected.len() == 1 => Some((said("the answer"), None)),
        Ok(_) => Some((said("the list of these calls' answers"), None)),
        Err(unanswered) => Some((Difference::Absent, Some(unanswered))),
    }
}

/// Digests a text with one line for each call. The line holds `raises`, or else each part of the
/// answer as JSON followed by a space, with unordered lists sorted. `Err` is the first call that
/// has no answer.
fn of(trial: &Trial, observed: &Observed) -> Result<String, Channel> {
    let mut text = String::new();
    for expected in &trial.expected {
        let channel = &expected.channel;
        let answer = observed.answers.get(channel).ok_or_else(|| channel.clone())?;
        let kinds = match (channel, &trial.input.script) {
            (Channel::Call(index), Some(script)) => script.signature(*index).answer_types(),
            _ => Vec::new(),
        };
        let parts = match answer {
            Answer::Value(Value::List(pair)) if kinds.len() == 2 => pair.as_slice(),
            Answer::Value(value) => std::slice::from_ref(value),
            _ => {
                text += "raises";
                &[]
            }
        };
        for (kind, part) in kinds.into_iter().zip(parts) {
            let rules = Equivalence { kind, order: expected.checker.order, tolerance: None };
            text +=
                &kind.admit(part.clone()).map_or("?".into(), |it| rules.sorted(&it).to_string());
            text.push(' ');
        }
        text.push('\n');
    }
    Ok(exercise::digest(text.as_bytes()))
}
