//! Delays reporting a finished case while its guesses at the cause may still be dropped.
//!
//! A report shows each case as it finishes. Guesses are dropped if a known mistake is recognised,
//! but that takes the answers to all cases. So a case with guesses, and each case after it, is held
//! for as long as the answers so far match some known mistake.

use crate::advice::ranking;
use crate::exercise::{Exercise, KnownMistake, Trial};
use crate::outcome::CaseOutcome;

pub struct HeldCases<'a> {
    trials: &'a [Trial],
    /// The known mistakes that the submission could still match. Each gives the same answers as the
    /// submission on every case since reporting was first delayed.
    possible: Vec<&'a KnownMistake>,
    held: Vec<CaseOutcome>,
    report: &'a mut dyn FnMut(&CaseOutcome),
}

impl<'a> HeldCases<'a> {
    pub fn new(
        exercise: &'a Exercise,
        trials: &'a [Trial],
        report: &'a mut dyn FnMut(&CaseOutcome),
    ) -> Self {
        let possible = exercise.frozen.mistakes.iter().collect();
        Self { trials, possible, held: Vec::new(), report }
    }

    /// Takes the next case, and reports it at once unless it has to wait.
    pub fn add(&mut self, case: &CaseOutcome) {
        if self.possible.is_empty() || (self.held.is_empty() && !ranking::has_guesses(case)) {
            return (self.report)(case);
        }
        self.held.push(case.clone());
        let trial = self.trials.iter().find(|trial| trial.case.name == case.name);
        let input = trial.and_then(|trial| trial.input.digest().ok()).unwrap_or_default();
        let answer = case.detail.as_ref().and_then(|detail| detail.digest.as_ref());
        // A known mistake stores no answer for a rule or for a case that the student saved, so
        // those cases never rule it out.
        self.possible.retain(|it| it.outputs.get(&input).is_none_or(|known| Some(known) == answer));
        if self.possible.is_empty() {
            self.release(false);
        }
    }

    /// Reports the cases that were held back. If the submission matched a known mistake, the
    /// guesses at the cause of each failure are removed first.
    pub fn release(&mut self, is_known_mistake: bool) {
        for mut case in self.held.drain(..) {
            if is_known_mistake {
                ranking::drop_guesses(&mut case);
            }
            (self.report)(&case);
        }
    }
}
