//! Runs code for a person to look at, with no verdict.

use anyhow::Result;
use harness_languages::BuildError;
use harness_sandbox::Cancel;

use super::{Judge, Purpose, Trial, case};
use crate::compile::Build;
use crate::exercise::Case;
use crate::outcome::{CaseFailure, CaseOutcome, Detail};
use crate::run::{Run, RunFailure, Runner, Watch};
use crate::submission::Submission;

/// Wraps a run's failure in a `CaseOutcome`, so that the failure can be explained.
pub fn failed(trial: &Trial, failure: RunFailure) -> CaseOutcome {
    let fault = Some(CaseFailure::Run(failure));
    case::outcome(trial, Some(Detail { fault, ..Detail::default() }))
}

impl Judge<'_> {
    /// Builds the submission, with the case's test file if it has one.
    pub fn build_case(
        &self,
        submission: &Submission,
        case: &Case,
        purpose: Purpose,
    ) -> Result<Build, BuildError> {
        let tests = self.exercise.course.test_file(case);
        self.build_for(submission, tests, purpose, &Cancel::default())
    }

    /// Runs the code on the trial's input. As in `Judge::case`, a run that fails is tried again
    /// with the student's demo code put back if it was removed, or removed if it was kept.
    pub fn observe(
        &self,
        runner: &Runner,
        trial: &Trial,
        watch: &Watch,
        cancel: &Cancel,
    ) -> Result<Run> {
        if trial.case.checker.is_interactive() {
            return Ok(self.check.run(runner, trial, cancel)?.0);
        }
        let run = runner.run(&trial.input, watch, cancel)?;
        if trial.case.test().is_some() || run.failure.is_none() {
            return Ok(run);
        }
        let uncut = runner.uncut().or_else(|| runner.second_try());
        let again = uncut.map(|uncut| uncut.run(&trial.input, watch, cancel)).transpose()?;
        Ok(again.filter(|again| again.failure.is_none()).unwrap_or(run))
    }
}
