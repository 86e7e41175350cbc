//! What `answers.json` should hold, and whether it does.

use anyhow::Result;

use crate::check::Check;
use crate::exercise::{Answer, Exercise, Frozen, FrozenAnswer, Mistake, Origin, Solution};
use crate::judge::{self, Trial};
use crate::outcome::Outcome;
use crate::text::{self, MIB};
use crate::value::Value;

/// A larger input or answer is made again when it is needed, so that the file stays quick to read.
const MAX_FROZEN_BYTES: usize = 4 * MIB as usize;

/// The generated inputs of these trials, and the answers that the spec does not write.
pub fn frozen(exercise: &Exercise, trials: &[Trial], mut mistakes: Vec<Mistake>) -> Result<Frozen> {
    mistakes.sort();
    mistakes.dedup();
    let mut frozen = Frozen { mistakes, ..Frozen::default() };
    for Trial { case, input, expected } in trials {
        if let Origin::Generated(args) = &case.origin {
            let text = storable(&input.bytes()?);
            frozen.inputs.extend(text.map(|text| (exercise.generation_digest(args), text)));
        }
        let answer = match expected {
            _ if case.expect.is_some() => None,
            Answer::Returned(value) => storable(&expected.bytes()?).map(|_| value.clone()),
            Answer::Printed(data) => storable(&data.bytes()?).map(Value::Text),
        };
        if let Some(answer) = answer {
            let entry = frozen.answers.entry(input.digest()?);
            entry.or_insert(FrozenAnswer { case: case.name.clone(), answer });
        }
    }
    Ok(frozen)
}

fn storable(bytes: &[u8]) -> Option<String> {
    str::from_utf8(bytes).ok().filter(|text| text.len() <= MAX_FROZEN_BYTES).map(str::to_owned)
}

/// A wrong solution's advice, if its answers are distinctive enough to know it by.
pub fn mistake(solution: &Solution, trials: &[Trial], outcome: &Outcome) -> Option<Mistake> {
    Some(Mistake {
        advice: solution.declared("advice")?.to_owned(),
        outputs: judge::fingerprint(trials, outcome)?,
    })
}

/// The frozen mistakes that carry this solution's advice.
pub fn known_mistakes<'a>(
    saved: &'a Frozen,
    solution: &'a Solution,
) -> impl Iterator<Item = &'a Mistake> {
    saved.mistakes.iter().filter(|known| solution.declared("advice") == Some(&known.advice))
}

/// Where many answers are right, a frozen one that the checker accepts is as good as a fresh one.
pub fn keep_accepted(exercise: &Exercise, check: &Check, saved: &Frozen, trials: &mut [Trial]) {
    for trial in trials.iter_mut().filter(|trial| trial.case.expect.is_none()) {
        if let Some(answer) = saved.answer(&exercise.task, &trial.input)
            && matches!(
                check.compare(&trial.case, &trial.input, &trial.expected, &answer),
                Ok(Ok(_))
            )
        {
            trial.expected = answer;
        }
    }
}

/// How the saved inputs and answers differ from the due ones, if they do.
pub fn staleness(saved: &Frozen, due: &Frozen) -> Option<String> {
    let stale: Vec<_> = (due.answers.iter())
        .filter(|(digest, due)| saved.answers.get(*digest).is_none_or(|a| a.answer != due.answer))
        .map(|(_, due)| due.case.as_str())
        .collect();
    if !stale.is_empty() {
        Some(format!("has no current answer for {}", text::shorten(&stale.join(", "), 200)))
    } else if saved.answers.len() > due.answers.len() {
        Some("holds answers that no case uses".to_owned())
    } else {
        (saved.inputs != due.inputs).then(|| "holds other inputs than the generator makes".into())
    }
}
