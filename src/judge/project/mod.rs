//! Judges a project: builds it with the course's command, and runs its cases and its test commands.

mod control;
mod listing;
mod missing;
mod rule;
mod tests;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
pub(super) use control::ProjectControl;
use harness_base::parallel::Memo;
use harness_base::path::SlashPath;
use harness_base::text;
use harness_languages::BuildError;
use harness_sandbox::Cancel;
pub(super) use listing::complete;

use super::{Judge, case};
use crate::compile::{Build, Engine};
use crate::exercise::project::{TestCommand, Tree};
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
pub(super) struct ProjectRun {
    /// The result of each test, by the index of its command and then by its id.
    commands: Memo<usize, Arc<HashMap<String, Detail>>>,
    /// If the cases share a folder, these are the ones that have run, in order.
    finished: Mutex<Vec<CaseOutcome>>,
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
        let Some(position) = position else { return self.run(judge, runner, trial, cancel) };
        let mut finished = self.finished.lock().unwrap_or_else(PoisonError::into_inner);
        // A case may need what an earlier one leaves, so those run too, even if they were not chosen.
        if finished.is_empty() {
            runner.share_folder();
        }
        for next in exercise.cases.iter().take(position + 1).skip(finished.len()) {
            let next = exercise.known_trial(next).context("a case has no answer")?;
            let outcome = self.run(judge, runner, &next, cancel)?;
            // The reference's outcomes serve every student, so a cancelled one must not be kept.
            ensure!(!cancel.is_cancelled(), "the run was cancelled");
            finished.push(outcome);
        }
        Ok(finished[position].clone())
    }

    fn run(
        &self,
        judge: &Judge,
        runner: &Runner,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<CaseOutcome> {
        let (Some(test), Some(command)) =
            (trial.case.command_test(), judge.exercise.test_command_of(&trial.case))
        else {
            return Ok(judge.case(runner, trial, cancel));
        };
        let details = self.tests_beside(trial, command, runner, cancel)?;
        let detail = details.get(&test.id).context("a test has no result")?;
        Ok(case::outcome(trial, Some(detail.clone())))
    }

    /// Returns the result of each test of the command that runs `trial`, by its id.
    fn tests_beside(
        &self,
        trial: &Trial,
        command: &TestCommand,
        runner: &Runner,
        cancel: &Cancel,
    ) -> Result<Arc<HashMap<String, Detail>>> {
        let test = trial.case.command_test().context("no command runs this case")?;
        self.commands.get_or_try(test.command, || {
            let ran = runner.run_command(&trial.input, &command.report, cancel)?;
            Ok(Arc::new(tests::details(command, &ran)))
        })
    }
}

impl Judge<'_> {
    /// Builds a student's project. A failure is returned as `Internal` if it is not the student's.
    pub(super) fn build_project(&self, files: &Tree, cancel: &Cancel) -> Result<Build, BuildError> {
        let mut error = match build(self.engine, self.exercise, files, cancel) {
            Err(BuildError::Rejected(error)) => error,
            built => return built,
        };
        if self.runs_controls {
            self.excuse_project_build(&error)?;
        }
        let absent = absent_files_in(&error.output, self.exercise, files)?;
        if !absent.is_empty() {
            let names = text::shorten(&text::list(&absent), 200);
            error.output += &format!("\n\nThis may be because you did not hand in {names}.");
        }
        Err(error.into())
    }
}

/// Returns the files of the starter or the reference that a student lacks, and that a failed build's
/// output names. Any extension will do, since Make asks for `sum.o` when `sum.c` is missing.
fn absent_files_in(output: &str, exercise: &Exercise, files: &Tree) -> Result<Vec<String>> {
    let Some(project) = exercise.project() else { return Ok(Vec::new()) };
    let mut expected = exercise.project_reference()?.unwrap_or_default();
    expected.extend(project.handed_in(project.starter.clone())?);
    let stem = |path: &str| Some(SlashPath::new(path).file_name().rsplit_once('.')?.0.to_owned());
    let words = output.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
    let named: HashSet<_> = words.filter_map(stem).filter(|stem| !stem.is_empty()).collect();
    let is_named = |path: &String| stem(path).is_some_and(|stem| named.contains(&stem));
    Ok(expected.into_keys().filter(|path| !files.contains_key(path) && is_named(path)).collect())
}
