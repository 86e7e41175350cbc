//! An exercise's `check_memory`: C or C++ code that uses memory wrongly must not pass by luck.
//!
//! The cases run in the plain build first, so that their results and times are not held up. Those
//! that pass then run again with memory checks.

use anyhow::{Context, Result, ensure};
use harness_languages::{BuildError, Program};

use super::building::Purpose;
use super::sanitizers::Findings;
use super::{Judge, Schedule, case, own_code};
use crate::outcome::{CaseFailure, Detail, Outcome, Verdict};
use crate::run::{Crashed, RunFailure};
use crate::submission::Submission;

impl Judge<'_> {
    /// Calls `run_cases`, which returns how many cases passed. Meanwhile a spare core makes the
    /// build with memory checks, and leaves it in the cache.
    pub(super) fn while_building_memory_checks(
        &self,
        submission: &Submission,
        schedule: &Schedule,
        run_cases: impl FnOnce() -> Result<usize, BuildError>,
    ) -> Result<(), BuildError> {
        let cancel = schedule.cancel.child();
        std::thread::scope(|scope| {
            if let Some(program) = self.program_to_check(submission)
                && schedule.jobs > 1
            {
                let checked = self.checked(program, &cancel);
                scope.spawn(move || drop(checked.build(None, Purpose::MemoryChecks)));
            }
            let passed = run_cases();
            if !matches!(passed, Ok(1..)) {
                cancel.cancel();
            }
            passed.map(drop)
        })
    }

    /// Runs the passed cases again with memory checks. In a function or class exercise, a case with
    /// a memory error then fails. A whole program is judged by its output alone, so its memory
    /// errors only become notes.
    pub(super) fn apply_memory_checks(
        &self,
        outcome: &mut Outcome,
        submission: &Submission,
        schedule: &Schedule,
    ) -> Result<()> {
        let Some(program) = self.program_to_check(submission) else { return Ok(()) };
        let is_program = self.exercise.api().is_none();
        let has_passed = outcome.verdict() == Verdict::Pass;
        // If the submission has already failed, memory checks matter only for its exact score. So
        // they are skipped for a whole program, whose score they cannot change. They are also
        // skipped for an author (`runs_controls` is false), who needs to know only that a wrong
        // solution fails.
        if !has_passed && (is_program || !self.runs_controls) {
            return Ok(());
        }
        let passed: Vec<_> = (schedule.trials.iter().zip(&outcome.cases))
            .filter(|(trial, case)| case.verdict == Verdict::Pass && trial.case.rule().is_none())
            .filter(|(trial, _)| !(is_program && trial.case.hidden))
            .map(|(trial, _)| trial)
            .collect();
        let own = own_code::own_files(self.exercise, program);
        let checked = self.checked(program, schedule.cancel);
        let find = || checked.findings(&passed, &own, schedule.jobs);
        let found = match find() {
            Ok(found) => Some(found),
            Err(_) if is_program || schedule.cancel.is_cancelled() => None,
            // A compiler with no sanitizers is no fault of the student's.
            Err(_) if !checked.are_possible()? => None,
            // Any other fault could hide a memory error, so it gives no score if it comes again.
            Err(_) => Some(find().context("cannot check the code's use of memory")?),
        };
        ensure!(!schedule.cancel.is_cancelled(), "the run was cancelled");
        match found {
            None => outcome.notes.push(MEMORY_UNCHECKED.to_owned()),
            Some(found) if is_program => {
                let errors =
                    own_code::first_of_each_line(found.iter().flat_map(Findings::errors).collect());
                outcome
                    .notes
                    .extend(errors.iter().map(|error| format!("Memory checks found: {error}.")));
            }
            Some(found) => found.into_iter().for_each(|findings| fail_case(outcome, findings)),
        }
        Ok(())
    }

    fn program_to_check<'s>(&self, submission: &'s Submission) -> Option<&'s Program> {
        // For a whole program, memory errors only become notes. So it is checked only if a student
        // is waiting to read them.
        let is_wanted = self.exercise.api().is_some() || self.is_explaining;
        if self.exercise.checks_memory && is_wanted && self.can_check_memory(submission) {
            return submission.program();
        }
        None
    }
}

pub const MEMORY_UNCHECKED: &str =
    "Memory could not be checked on this machine; `--check-memory` says why.";

/// Turns a passed case into a crash if a memory error was found. An error that points to no line of
/// the student's is ignored, since it may be a fault of the sanitizer.
fn fail_case(outcome: &mut Outcome, Findings { trial, error, input, .. }: Findings) {
    let Some(error) = error.filter(|error| error.place.is_some()) else { return };
    let Some(passed) = outcome.cases.iter_mut().find(|case| case.name == trial.case.name) else {
        return;
    };
    let crashed = Crashed { place: error.place, code: error.code, ..Crashed::saying(error.words) };
    let fault = Some(CaseFailure::Run(RunFailure::Crash(crashed)));
    let measured = passed.detail.take().unwrap_or_default();
    *passed = case::outcome(trial, Some(Detail { fault, input, digest: None, ..measured }));
}
