//! Judges a project: builds it with the course's command, and runs its cases and its test commands.

mod control;
mod listing;
mod rule;
mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
pub(super) use control::ProjectControl;
use harness_languages::BuildError;
use harness_sandbox::Cancel;
pub(super) use listing::complete;

use super::{Judge, case};
use crate::compile::{Build, Engine};
use crate::exercise::project::Tree;
use crate::exercise::{Exercise, Trial};
use crate::outcome::{CaseOutcome, Detail};
use crate::run::Runner;

/// Builds a solution of a project, with the course's files and the course's command.
fn build(
    engine: &Engine,
    exercise: &Exercise,
    files: &Tree,
    cancel: &Cancel,
) -> Result<Build, BuildError> {
    let command = exercise.project().and_then(|project| project.build.as_ref());
    let built =
        engine.build_project(exercise, (files, &exercise.course.assets), command, cancel)?;
    Ok(Build::Project(Box::new(built)))
}

/// Builds the reference, or returns `None` if there is none. A build that fails is the course's
/// fault. Its output may quote the reference, so only an author is shown all of it.
pub(super) fn build_reference(
    engine: &Engine,
    exercise: &Exercise,
    is_for_author: bool,
) -> Result<Option<Build>> {
    let Some(files) = exercise.project_reference()? else { return Ok(None) };
    let attempt = || build(engine, exercise, &files, &Cancel::default());
    let built = match attempt() {
        Ok(build) if !build.is_intact() => attempt(),
        built => built,
    };
    match built {
        Ok(build) => Ok(Some(build)),
        Err(BuildError::Internal(fault)) => Err(fault),
        Err(BuildError::Rejected(error)) => {
            let more = control::evidence(exercise, &error.output, is_for_author);
            Err(anyhow!("the reference does not build here: {}\n{more}", error.summary()))
        }
    }
}

/// Runs the cases of one build of a project. A test command runs once, for all of its tests.
#[derive(Default)]
pub(super) struct ProjectRun(Mutex<Progress>);

#[derive(Default)]
struct Progress {
    /// The result of each test, by the index of its command and then by its id.
    commands: HashMap<usize, HashMap<String, Detail>>,
    /// If the cases share a folder, these are the ones that have run, in order.
    finished: Vec<CaseOutcome>,
}

impl ProjectRun {
    pub(super) fn case(
        &self,
        judge: &Judge,
        runner: &Runner,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<CaseOutcome> {
        let exercise = judge.exercise;
        let position = if exercise.project().is_some_and(|project| project.shares_folder) {
            exercise.cases.iter().position(|case| case.name == trial.case.name && !case.is_saved)
        } else {
            None
        };
        if position.is_none() && trial.case.command_test().is_none() {
            return Ok(judge.case(runner, trial, cancel));
        }
        let mut progress = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(position) = position else { return progress.run(judge, runner, trial, cancel) };
        // A case may need what an earlier one leaves, so those run too, even if they were not chosen.
        if progress.finished.is_empty() {
            runner.share_folder();
        }
        for next in exercise.cases.iter().take(position + 1).skip(progress.finished.len()) {
            let next = exercise.known_trial(next).context("a case has no answer")?;
            let outcome = progress.run(judge, runner, &next, cancel)?;
            progress.finished.push(outcome);
        }
        Ok(progress.finished[position].clone())
    }
}

impl Progress {
    fn run(
        &mut self,
        judge: &Judge,
        runner: &Runner,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<CaseOutcome> {
        let exercise = judge.exercise;
        let (Some(test), Some(command)) =
            (trial.case.command_test(), exercise.test_command_of(&trial.case))
        else {
            return Ok(judge.case(runner, trial, cancel));
        };
        if let Entry::Vacant(unknown) = self.commands.entry(test.command) {
            let ran = runner.run_command(&trial.input, &command.report, cancel)?;
            unknown.insert(tests::details(command, &ran));
        }
        let detail = self.commands[&test.command].get(&test.id).context("a test has no result")?;
        Ok(case::outcome(trial, Some(detail.clone())))
    }
}

impl Judge<'_> {
    /// Builds a student's project. A failure is returned as `Internal` if it is not the student's.
    pub(super) fn build_project(&self, files: &Tree, cancel: &Cancel) -> Result<Build, BuildError> {
        let built = build(self.engine, self.exercise, files, cancel);
        if let (Err(BuildError::Rejected(error)), true) = (&built, self.runs_controls) {
            self.excuse_project_build(error)?;
        }
        built
    }
}
