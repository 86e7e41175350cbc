//! Judges for an autograder. It has one time limit for all cases together, and its student may not
//! yet learn how the hidden cases ended.

use anyhow::Result;

use super::{Judge, Schedule, case, group_scores};
use crate::outcome::{CaseFailure, Detail, Outcome, Verdict};
use crate::submission::Submission;

const NOT_RUN: &str = "not finished when the time for all cases ran out";

impl Judge<'_> {
    /// The outcome is concealed, but still has the verdicts of the hidden cases.
    pub fn judge_for_autograder(
        &self,
        submission: &Submission,
        schedule: &Schedule,
    ) -> Result<Outcome> {
        let mut outcome = self.judge_until_cancelled(submission, schedule)?.concealed();
        let (hidden, visible): (Vec<_>, Vec<_>) = outcome.cases.iter().partition(|it| it.hidden);
        // Some notes are given only when a case fails, and others only when none does.
        if !hidden.is_empty() && visible.iter().all(|case| case.verdict == Verdict::Pass) {
            outcome.notes = Vec::from_iter(self.note_on_name(submission).unwrap_or_default());
            outcome.notes.extend(submission.guesses.iter().map(|guess| format!("{guess}.")));
        }
        Ok(outcome)
    }

    /// Does as `judge` does, but when the schedule is cancelled the cases that had finished still count. The
    /// others are errors, since nobody knows what they would have earned.
    fn judge_until_cancelled(
        &self,
        submission: &Submission,
        schedule: &Schedule,
    ) -> Result<Outcome> {
        let mut cases = Vec::new();
        let judged = self.judge_without_holding(submission, schedule, |case| {
            if !schedule.cancel.is_cancelled() {
                cases.push(case.clone());
            }
        });
        let is_complete = judged.is_ok() && cases.len() == schedule.trials.len();
        if is_complete || !schedule.cancel.is_cancelled() {
            return judged;
        }
        for trial in schedule.trials.iter().skip(cases.len()) {
            let fault = Some(CaseFailure::Error(NOT_RUN.to_owned()));
            cases.push(case::outcome(trial, Some(Detail { fault, ..Detail::default() })));
        }
        group_scores::add_up(schedule.trials, &mut cases);
        Ok(Outcome { cases, ..self.unjudged(Some(submission), schedule.trials, None) })
    }
}
