//! Checks that a failure under a course's tests or driver is the student's fault, and not the
//! course's or the machine's. Before the failure counts, the reference is run in the same way. That
//! run is called the control, and its result is shared by all submissions.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use harness_languages::{BuildError, Language};
use harness_sandbox::Cancel;

use super::building::{self, Purpose};
use super::{Judge, case, listing};
use crate::compile::Build;
use crate::exercise::{Rule, Solution, Test, TestFile, Trial};
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Verdict};
use crate::run::Selection;
use crate::submission::Submission;

/// The results of the controls so far, by language id and case. `None` means that the reference did
/// not fail.
#[derive(Default)]
pub struct Controls(Mutex<HashMap<(&'static str, String), Option<ReferenceFailure>>>);

#[derive(Clone)]
pub struct ReferenceFailure {
    pub reference: String,
    pub why: String,
    /// Whether the test passes in a process of its own, although it fails when its whole file is
    /// run.
    pub passes_alone: bool,
}

pub const ISOLATE: &str =
    "It passes in a process of its own, so set `isolate = true` for this file in [[tests]].";

impl ReferenceFailure {
    fn explained(&self) -> String {
        let Self { reference, why, passes_alone } = self;
        let said = format!("the reference {reference} fails this too: {why}");
        if *passes_alone { format!("{said}\n{ISOLATE}") } else { said }
    }
}

impl Judge<'_> {
    /// Turns a failed case into an `error` if the reference fails it too.
    pub(super) fn controlled(
        &self,
        language: Option<&'static Language>,
        trial: &Trial,
        case: CaseOutcome,
        cancel: &Cancel,
    ) -> Result<CaseOutcome> {
        if self.exercise.project().is_some() {
            return self.controlled_project(trial, case, cancel);
        }
        let has_failed = !matches!(case.verdict, Verdict::Pass | Verdict::Skipped | Verdict::Error);
        let (Some(language), true) = (language, has_failed && self.runs_controls) else {
            return Ok(case);
        };
        let Some(failure) = self.reference_failure(language, trial, cancel)? else {
            return Ok(case);
        };
        let fault = Some(CaseFailure::Error(failure.explained()));
        Ok(case::outcome(trial, Some(Detail { fault, ..Detail::default() })))
    }

    /// Returns each of these cases that a reference fails under the course's tests or driver.
    pub fn reference_failures<'t>(
        &self,
        trials: &'t [Trial],
    ) -> Result<Vec<(&'t Trial, ReferenceFailure)>> {
        let (mut failures, cancel) = (Vec::new(), Cancel::default());
        let languages = self.exercise.languages.iter().copied();
        for language in languages.filter(|language| self.exercise.course.drives(language)) {
            if self.engine.toolchain(language).is_err() {
                continue;
            }
            for trial in trials {
                let failure = self.reference_failure(language, trial, &cancel)?;
                failures.extend(failure.map(|failure| (trial, failure)));
            }
        }
        Ok(failures)
    }

    /// Fails unless the references pass these cases. This is checked before an exercise is packed,
    /// because the copy has no reference, so a broken case would count against every student.
    pub fn require_sound_references(&self, trials: &[Trial]) -> Result<()> {
        let (references, cancel) = (Submission::references(self.exercise)?, Cancel::default());
        for trial in trials {
            let mut failures = Vec::new();
            match trial.case.rule() {
                Some(Rule::Command { .. }) => {
                    for reference in &references {
                        failures.extend(self.rule_reference_failure(reference, trial, &cancel)?);
                    }
                }
                Some(_) => {}
                None => failures.extend(self.project_reference_failure(trial, &cancel)?),
            }
            if let Some(why) = failures.first() {
                bail!("no student could pass {}: the reference fails it: {why}", trial.case.name);
            }
        }
        match self.reference_failures(trials)?.first() {
            Some((trial, failure)) => {
                bail!("no student could pass {}: {}", trial.case.name, failure.explained())
            }
            None => Ok(()),
        }
    }

    fn reference_failure(
        &self,
        language: &'static Language,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<Option<ReferenceFailure>> {
        let file = self.exercise.course.test_file(&trial.case);
        let is_driven = file.is_some() || self.exercise.course.driver(language).is_some();
        if !is_driven || trial.case.rule().is_some() {
            return Ok(None);
        }
        // The lock is held during the run, so that other submissions wait for its result.
        let mut known = self.controls.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (language.id, identity(trial)?);
        if let Some(failure) = known.get(&key) {
            return Ok(failure.clone());
        }
        let references = self.exercise.references()?;
        let Some(Solution { name, program, .. }) =
            references.into_iter().find(|solution| solution.program.language == language)
        else {
            known.insert(key, None);
            return Ok(None);
        };
        let failed = |why| ReferenceFailure { reference: name.clone(), why, passes_alone: false };
        let (engine, exercise) = (self.engine, self.exercise);
        let built =
            building::build_for(engine, exercise, &program, file, Purpose::Reference, cancel);
        let build = match built {
            Ok(build) => build,
            Err(BuildError::Internal(fault)) => return Err(fault),
            Err(BuildError::Rejected(error)) => {
                let failure = failed(format!("it does not compile: {}", error.summary()));
                return Ok(known.entry(key).or_insert(Some(failure)).clone());
            }
        };
        match file {
            Some(file) if !file.is_isolated => {
                let mut failures = self.control_file(file, &name, &build, cancel)?;
                for test in exercise.tests_of(file) {
                    known.insert((language.id, test_identity(test)), failures.remove(&test.id));
                }
            }
            _ => {
                let why = self.control_case(trial, &build, cancel)?;
                known.insert(key.clone(), why.map(failed));
            }
        }
        Ok(known.get(&key).cloned().flatten())
    }

    /// Returns why the reference fails this case, if it does. A unit test that only gives itself a
    /// low score does not count as failed.
    fn control_case(
        &self,
        trial: &Trial,
        build: &Build,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let runner = self.runner(build);
        if let Some(test) = trial.case.test() {
            let run = runner.run_test(test, Selection::WantedOnly, cancel)?;
            return Ok(run.failure.map(|failure| failure.to_string()));
        }
        let case = self.case(&runner, trial, cancel);
        if cancel.is_cancelled() {
            bail!("the run was cancelled");
        }
        Ok(case.fault().map(|_| case.message()))
    }

    /// Returns the tests of the file that this build of a reference fails, by their ids.
    fn control_file(
        &self,
        file: &TestFile,
        reference: &str,
        build: &Build,
        cancel: &Cancel,
    ) -> Result<HashMap<String, ReferenceFailure>> {
        let (tests, mut results) = (self.exercise.tests_of(file), HashMap::new());
        // A cached run in which every test passed is enough for one student. When a class is
        // graded, the reference is always run again, in case the machine has changed.
        if !self.engine.is_for_batch()
            && let Ok(earlier) = listing::rehearse(self.engine, self.exercise, file, build, true)
            && earlier.have_all_passed
            && file.listing.as_ref().is_some_and(|own| own.has_ids_of(&earlier.listing))
        {
            return Ok(results);
        }
        let runner = self.runner(build);
        let mut failures = Vec::new();
        runner.run_tests(&tests, Selection::WholeFile, cancel, &mut |index, run| {
            failures.extend(run.failure.map(|failure| (index, failure)));
            ControlFlow::Continue(())
        })?;
        for (position, (index, failure)) in failures.into_iter().enumerate() {
            let passes_alone = position < MOST_TRIED_ALONE
                && runner.run_test(tests[index], Selection::WantedOnly, cancel)?.failure.is_none();
            let (reference, why) = (reference.to_owned(), failure.to_string());
            results
                .insert(tests[index].id.clone(), ReferenceFailure { reference, why, passes_alone });
        }
        Ok(results)
    }
}

/// The most failed tests that are run again, each in a process of its own. A few are enough to tell
/// whether a file's tests interfere with each other.
const MOST_TRIED_ALONE: usize = 3;

fn identity(trial: &Trial) -> Result<String> {
    match trial.case.test() {
        Some(test) => Ok(test_identity(test)),
        None => Ok(format!("{} {}", trial.case.name, trial.input.digest()?)),
    }
}

fn test_identity(test: &Test) -> String {
    format!("{} {}", test.file, test.id)
}
