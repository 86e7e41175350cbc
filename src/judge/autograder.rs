//! Judges a submission for an autograder such as Gradescope's. An autograder has one time limit for
//! all cases together, and the student may not be allowed to see the hidden cases' results yet.

use anyhow::Result;

use super::{Judge, Schedule, case, group_scores};
use crate::outcome::{CaseFailure, Detail, Outcome, Verdict};
use crate::submission::Submission;

const NOT_RUN: &str = "not finished when the time for all cases ran out";

impl Judge<'_> {
    /// Judges the submission. The outcome keeps the verdicts of the hidden cases, but not their
    /// details.
    pub fn judge_for_autograder(
        &self,
        submission: &Submission,
        schedule: &Schedule,
    ) -> Result<Outcome> {
        let mut outcome = self.judge_until_cancelled(submission, schedule)?.concealed();
        let (hidden, visible): (Vec<_>, Vec<_>) = outcome.cases.iter().partition(|it| it.hidden);
        // Some notes appear only when a case fails, and others only when all pass. If every visible
        // case passed, they would reveal how the hidden cases ended, so they are dropped.
        if !hidden.is_empty() && visible.iter().all(|case| case.verdict == Verdict::Pass) {
            outcome.notes = Vec::from_iter(self.note_on_name(submission).unwrap_or_default());
            outcome.notes.extend(submission.guesses.iter().map(|guess| format!("{guess}.")));
            outcome.notes.extend(submission.note_on_magics());
            outcome.notes.extend(submission.project().iter().flat_map(|it| it.notes.clone()));
        }
        Ok(outcome)
    }

    /// Like `judge`, but if the schedule is cancelled, the cases that had finished still count. The
    /// unfinished cases get the verdict `error`, since their score is unknown.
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
