//! Runs that are to be seen rather than judged.

use anyhow::Result;
use harness_languages::BuildError;
use harness_sandbox::Cancel;

use super::{Judge, Purpose, Trial, case};
use crate::compile::Build;
use crate::exercise::Case;
use crate::outcome::{CaseFailure, CaseOutcome, Detail};
use crate::run::{Run, RunFailure, Runner, Watch};
use crate::submission::Submission;

/// The case of a run that failed, for it to be explained.
pub fn failed(trial: &Trial, failure: RunFailure) -> CaseOutcome {
    let fault = Some(CaseFailure::Run(failure));
    case::outcome(trial, Some(Detail { fault, ..Detail::default() }))
}

impl Judge<'_> {
    /// With the case's test file, if it has one.
    pub fn build_case(
        &self,
        submission: &Submission,
        case: &Case,
        purpose: Purpose,
    ) -> Result<Build, BuildError> {
        let tests = self.exercise.course.test_file(case);
        self.build_for(submission, tests, purpose, &Cancel::default())
    }

    /// What the code does with the trial's input. As in `case`, cutting demo code breaks nothing.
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
        if trial.case.test().is_some() {
            return Ok(run);
        }
        let uncut =
            run.failure.as_ref().and_then(|_| runner.uncut().or_else(|| runner.second_try()));
        let again = uncut.map(|uncut| uncut.run(&trial.input, watch, cancel)).transpose()?;
        Ok(again.filter(|again| again.failure.is_none()).unwrap_or(run))
    }
}
