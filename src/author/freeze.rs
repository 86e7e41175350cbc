//! What `answers.json` should hold, and whether it does.

use anyhow::Result;
use harness_base::text;

use crate::check::{self, Check};
use crate::exercise::{AnswersDigest, Exercise, Frozen, Mistake, Origin, Solution, Trial};
use crate::judge;
use crate::outcome::Outcome;
use crate::run::Observed;

const MAX_DRAWN_ANSWER_BYTES: usize = 4096;

/// The generated inputs of these trials, and the answers that the spec does not write.
pub fn frozen(exercise: &Exercise, trials: &[Trial], mut mistakes: Vec<Mistake>) -> Result<Frozen> {
    mistakes.sort();
    mistakes.dedup();
    let mut frozen =
        Frozen { mistakes, tests: exercise.listings(&exercise.course.tests), ..Frozen::default() };
    for trial in trials {
        match digested(trial) {
            Some(digest) => drop(frozen.digests.insert(trial.input.digest()?, digest)),
            None => frozen.add(exercise, trial)?,
        }
    }
    Ok(frozen)
}

/// A template keeps an exercise small, which its answers must not undo.
fn digested(trial: &Trial) -> Option<AnswersDigest> {
    let bytes = trial.answer_bytes();
    (matches!(trial.case.origin, Origin::Drawn { .. }) && bytes > MAX_DRAWN_ANSWER_BYTES)
        .then_some(())?;
    Some(AnswersDigest { case: trial.case.name.clone(), digest: check::digest_of(trial)?, bytes })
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
pub fn keep_accepted(check: &Check, saved: &Frozen, trials: &mut [Trial]) {
    for trial in trials.iter_mut().filter(|trial| trial.unwritten().next().is_some()) {
        if let Some(frozen) = saved.trial(&trial.case, &trial.input)
            && check.accepts(trial, &Observed::from(&frozen))
        {
            *trial = frozen;
        }
    }
}

/// How the saved inputs and answers differ from the due ones, if they do.
pub fn staleness(saved: &Frozen, due: &Frozen) -> Option<String> {
    let stale: Vec<_> = (due.answers.iter())
        .filter(|(digest, due)| {
            saved
                .answers
                .get(*digest)
                .is_none_or(|a| (&a.answer, &a.raises) != (&due.answer, &due.raises))
        })
        .map(|(_, due)| due.case.as_str())
        .chain(
            (due.digests.iter())
                .filter(|(key, due)| {
                    saved.digests.get(*key).is_none_or(|it| it.digest != due.digest)
                })
                .map(|(_, due)| due.case.as_str()),
        )
        .collect();
    if !stale.is_empty() {
        Some(format!("has no current answer for {}", text::shorten(&stale.join(", "), 200)))
    } else if saved.tests != due.tests {
        Some("has no current list of the tests".to_owned())
    } else if saved.answers.len() > due.answers.len() || saved.digests.len() > due.digests.len() {
        Some("holds answers that no case uses".to_owned())
    } else {
        (saved.inputs != due.inputs).then(|| "holds other inputs than the generator makes".into())
    }
}
