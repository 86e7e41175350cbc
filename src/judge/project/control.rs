//! Checks that a failure under a project's commands is the student's fault. The reference is run in
//! the same way, once for all submissions. Without a reference, only missing software is noticed.

use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail, ensure};
use harness_base::parallel::Memo;
use harness_base::text;
use harness_languages::CompileError;
use harness_sandbox::Cancel;

use super::missing::missing_software;
use super::{ProjectRun, listing};
use crate::compile::Build;
use crate::exercise::{Exercise, Trial};
use crate::judge::blame::NO_SCORE;
use crate::judge::{Judge, case};
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Verdict};
use crate::run::RunFailure;

#[derive(Default)]
pub struct ProjectControl {
    /// The reference's build, if there is a reference, or the reason why it does not build.
    build: OnceLock<Result<Option<Build>, String>>,
    run: ProjectRun,
    /// The reason why the reference fails each case, or `None` if it passes. The key is the case's
    /// name and the digest of its input.
    pub(super) failures: Memo<String, Option<String>>,
}

/// Returns the lines that follow the message about a command that failed on the course's own files.
pub(super) fn evidence(exercise: &Exercise, output: &str, may_quote: bool) -> String {
    let advice = "Commands have no network, and read only the project and its tools. If one needs another folder, add --allow-read DIR.";
    if may_quote {
        return format!("{output}\n{advice}").trim_start().to_owned();
    }
    format!("`harness verify {}` shows the output. {advice}", text::shell_word(&exercise.id))
}

impl Judge<'_> {
    fn project_reference(&self) -> Result<Option<&Build>> {
        let built = self.project_control.build.get_or_init(|| {
            super::build_reference(self.engine, self.exercise, false)
                .map_err(|it| format!("{it:#}"))
        });
        built.as_ref().map(Option::as_ref).map_err(|why| anyhow!("{why}\n{NO_SCORE}"))
    }

    /// Fails if a student's build error may be the fault of the course or of the machine.
    pub(super) fn excuse_project_build(&self, error: &CompileError) -> Result<()> {
        if self.project_reference()?.is_none()
            && let Some(why) = missing_software(self.exercise, &error.output)
        {
            bail!("{why}\n{NO_SCORE}");
        }
        Ok(())
    }

    /// Turns a failed case of a project into an `error` if it is not the student's fault.
    pub(in crate::judge) fn controlled_project(
        &self,
        trial: &Trial,
        case: CaseOutcome,
        cancel: &Cancel,
    ) -> Result<CaseOutcome> {
        let has_failed = !matches!(case.verdict, Verdict::Pass | Verdict::Skipped | Verdict::Error);
        // The reference need not pass a case that the student made up.
        let is_the_courses =
            || self.exercise.cases.iter().any(|own| own.name == trial.case.name && !own.is_saved);
        if !has_failed || !self.runs_controls || !is_the_courses() {
            return Ok(case);
        }
        let why = if self.project_reference()?.is_some() {
            let why = self.project_reference_failure(trial, cancel)?;
            why.map(|why| format!("the reference fails this too: {why}"))
        } else {
            missing_software(self.exercise, &all_output(&case))
        };
        let Some(why) = why else { return Ok(case) };
        let fault = Some(CaseFailure::Error(why));
        Ok(case::outcome(trial, Some(Detail { fault, ..Detail::default() })))
    }

    /// Returns why a project's reference fails this case, if there is a reference and it does.
    pub(in crate::judge) fn project_reference_failure(
        &self,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let Some(build) = self.project_reference()? else { return Ok(None) };
        let key = format!("{} {}", trial.case.name, trial.input.digest()?);
        self.project_control.failures.get_or_try(key, || self.try_reference(build, trial, cancel))
    }

    /// Runs one case on the reference, and returns why it fails, if it does.
    fn try_reference(
        &self,
        build: &Build,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let (run, runner) = (&self.project_control.run, self.runner(build));
        let shares_folder = self.exercise.project().is_some_and(|project| project.shares_folder);
        // One student need not wait for a test command that the reference has passed before. When a
        // class is graded, the reference is always run again, in case the machine has changed.
        //
        // The run that listed the tests is no such proof, since their names may differ in each run.
        if let Some(tests) = self.exercise.test_command_of(&trial.case)
            && !shares_folder
            && !self.engine.is_for_batch()
        {
            let ids = tests.listed().iter().map(|test| &test.id);
            let proof = listing::key(self.exercise, tests, build)?.with("passed").with_all(ids);
            if self.engine.cache.get(&proof).is_some() {
                return Ok(None);
            }
            let details = run.tests_beside(trial, tests, &runner, cancel)?;
            if details.values().all(|detail| detail.fault.is_none()) {
                self.engine.cache.get_or_make(&proof, |_| anyhow::Ok(()))?;
            }
        }
        let case = run.case(self, &runner, trial, cancel)?;
        ensure!(!cancel.is_cancelled(), "the run was cancelled");
        Ok(case.fault().map(|_| case.message()))
    }
}

fn all_output(case: &CaseOutcome) -> String {
    let printed = case.detail.as_ref().map_or("", |detail| &detail.printed);
    match case.fault() {
        Some(CaseFailure::Run(RunFailure::NoEntry(error))) => {
            format!("{}\n{printed}", error.output)
        }
        _ => printed.to_owned(),
    }
}
