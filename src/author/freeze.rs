//! Works out what `answers.json` should hold, and whether the saved file is up to date.

use anyhow::Result;
use harness_base::text;

use super::labelled::LabelledSolution;
use crate::check::{self, Check};
use crate::exercise::{AnswersDigest, Exercise, Frozen, KnownMistake, Origin, Trial};
use crate::judge;
use crate::outcome::Outcome;
use crate::run::Observed;

const MAX_TEMPLATED_ANSWER_BYTES: usize = 4096;

/// Returns what should be frozen for these trials: the generated inputs, and the answers that the
/// spec does not give.
pub fn frozen(
    exercise: &Exercise,
    trials: &[Trial],
    mut mistakes: Vec<KnownMistake>,
) -> Result<Frozen> {
    mistakes.sort();
    mistakes.dedup();
    let tests = exercise.listings(&exercise.course.tests, exercise.test_commands())?;
    let mut frozen = Frozen { mistakes, tests, ..Frozen::default() };
    for trial in trials {
        match digested(trial) {
            Some(digest) => drop(frozen.digests.insert(trial.input.digest()?, digest)),
            None => frozen.add(exercise, trial)?,
        }
    }
    Ok(frozen)
}

/// Returns a digest to store in place of the long answers of a templated case. Templates are there
/// to keep an exercise small, and long answers would defeat that.
fn digested(trial: &Trial) -> Option<AnswersDigest> {
    let bytes = trial.answer_bytes();
    if !matches!(trial.case.origin, Origin::Templated { .. }) || bytes <= MAX_TEMPLATED_ANSWER_BYTES
    {
        return None;
    }
    Some(AnswersDigest { case: trial.case.name.clone(), digest: check::digest_of(trial)?, bytes })
}

/// Returns a wrong solution as a known mistake, if it declares advice and its outputs are
/// distinctive enough to recognise it by.
pub fn mistake(
    solution: &LabelledSolution,
    trials: &[Trial],
    outcome: &Outcome,
) -> Option<KnownMistake> {
    Some(KnownMistake {
        advice: solution.advice.clone()?,
        outputs: judge::fingerprint(trials, outcome)?,
    })
}

/// Returns the frozen mistakes that have this solution's advice.
pub fn known_mistakes<'a>(
    saved: &'a Frozen,
    solution: &'a LabelledSolution,
) -> impl Iterator<Item = &'a KnownMistake> {
    saved.mistakes.iter().filter(|known| solution.advice.as_ref() == Some(&known.advice))
}

/// Keeps a trial's answers from `answers.json` in place of the newly computed answers, if the
/// checker still accepts them. So when many answers are right, the file does not count as out of
/// date just because the reference now picks a different right answer.
pub fn keep_accepted(check: &Check, saved: &Frozen, trials: &mut [Trial]) {
    for trial in trials.iter_mut().filter(|trial| trial.unwritten().next().is_some()) {
        if let Some(frozen) = saved.trial(&trial.case, &trial.input)
            && check.accepts(trial, &Observed::from(&frozen))
        {
            *trial = frozen;
        }
    }
}

/// Says how the `saved` inputs and answers differ from those that are `due`, or returns `None` if
/// they do not.
pub fn staleness(saved: &Frozen, due: &Frozen) -> Option<String> {
    let mut stale = Vec::new();
    for (key, fresh) in &due.answers {
        let old = saved.answers.get(key);
        if !old.is_some_and(|old| old.answer == fresh.answer && old.raises == fresh.raises) {
            stale.push(fresh.case.as_str());
        }
    }
    for (key, fresh) in &due.digests {
        if saved.digests.get(key).is_none_or(|old| old.digest != fresh.digest) {
            stale.push(fresh.case.as_str());
        }
    }
    if !stale.is_empty() {
        Some(format!("has no current answer for {}", text::shorten(&stale.join(", "), 200)))
    } else if saved.tests != due.tests {
        Some("has no current list of the tests".to_owned())
    } else if saved.answers.len() > due.answers.len() || saved.digests.len() > due.digests.len() {
        Some("holds answers that no case uses".to_owned())
    } else if saved.inputs != due.inputs {
        Some("holds other inputs than the generator makes".to_owned())
    } else {
        None
    }
}
