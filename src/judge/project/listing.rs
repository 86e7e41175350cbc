//! Makes a project ready to judge: checks that the machine has what it needs, and finds out which
//! tests its commands run. It never runs a student's code.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use harness_base::cache::{DAMAGED_CACHE, Key};
use harness_base::text;
use harness_languages::BuildError;
use harness_sandbox::Cancel;

use super::control::evidence;
use crate::compile::project::tools;
use crate::compile::{Build, Engine};
use crate::exercise::project::{Report, TestCommand};
use crate::exercise::{CommandLine, Exercise, Input, OwnCommands};
use crate::judge::building;
use crate::judge::listing::{Rehearsal, require_matches};
use crate::run::reports::{self, Status};

const STORED: &str = "listing.json";

/// Fails if the machine lacks something that the project needs. Then lists the tests of each
/// command that has no list yet.
pub fn complete(engine: &Engine, exercise: &mut Exercise, is_for_author: bool) -> Result<()> {
    let Some(project) = exercise.project() else { return Ok(()) };
    let of_commands = exercise.project_commands().into_iter().filter_map(CommandLine::tool);
    project.tools.iter().map(String::as_str).chain(of_commands).try_for_each(tools::require)?;
    // This fails if a pattern of `hand_in` matches nothing, which would cost every student a file.
    exercise.project_reference()?;
    require_ready(engine, exercise)?;

    let mut listings = Vec::new();
    for (index, tests) in project.tests.iter().enumerate() {
        let mut listing = tests.listing.clone();
        if tests.needs_listing() {
            let listed = list(engine, exercise, tests, is_for_author);
            let title = tests.title(index);
            listing = Some(
                listed.with_context(|| format!("cannot list the tests of `{title}`"))?.listing,
            );
        }
        let listed = listing.as_ref().map_or(&[][..], |listing| &listing.tests);
        require_matches(&tests.settings, listed, &format!("`{}`", tests.title(index)))?;
        listings.push(listing);
    }
    let commands = exercise.course.project.iter_mut().flat_map(|project| &mut project.tests);
    commands.zip(listings).for_each(|(tests, listing)| tests.listing = listing);
    Ok(())
}

/// Runs the project's `ready` on the starter and the course's files. One student need not wait for
/// it again once it has passed, but it is always run before a class is graded.
fn require_ready(engine: &Engine, exercise: &Exercise) -> Result<()> {
    let Some(project) = exercise.project() else { return Ok(()) };
    let Some(ready) = &project.ready else { return Ok(()) };
    let (files, cancel) = ((&project.starter, &exercise.course.assets), Cancel::default());
    let build = match engine.build_project(exercise, files, None, &cancel) {
        Ok(built) => Build::Project(Box::new(built)),
        Err(BuildError::Internal(fault)) => return Err(fault),
        Err(BuildError::Rejected(error)) => bail!("{}", error.summary()),
    };
    let key = build.fingerprint().with(format!("ready {ready:?}"));
    if !engine.is_for_batch() && engine.cache.get(&key).is_some() {
        return Ok(());
    }
    let (run, seconds) = (Some(ready.clone()), Some(project.build_seconds));
    let input = Input { commands: OwnCommands { run, build: None, seconds }, ..Input::default() };
    let runner = building::runner(engine, exercise, &build);
    let ran = runner.run_command(&input, &Report::Status, &cancel)?;
    if let Some(trouble) = ran.trouble {
        engine.cache.remove(&key);
        ensure!(build.is_intact(), DAMAGED_CACHE);
        bail!(
            "this machine is not ready for the exercise: {} {trouble}\n{}",
            ready.quoted(),
            evidence(exercise, &ran.output, true)
        );
    }
    engine.cache.get_or_make(&key, |_| anyhow::Ok(())).map(drop)
}

fn list(
    engine: &Engine,
    exercise: &Exercise,
    tests: &TestCommand,
    is_for_author: bool,
) -> Result<Rehearsal> {
    let Some(build) = super::build_reference(engine, exercise, is_for_author)? else {
        bail!(
            "that needs a reference solution, or a current answers.json; put a solution in reference/{}/, or remove `report` to judge the command by its exit status",
            exercise.id
        );
    };
    if !is_for_author && let Some(earlier) = earlier_rehearsal(engine, exercise, tests, &build)? {
        return Ok(earlier);
    }
    let runner = building::runner(engine, exercise, &build);
    let input = exercise.input_of_command(tests);
    let ran = runner.run_command(&input, &tests.report, &Cancel::default())?;
    let listing = reports::listing(&ran.tests);
    let has_failure =
        ran.tests.iter().any(|it| matches!(it.status, Status::Failed | Status::Raised));
    // A command that fails without saying which test did may have stopped early. Its list would
    // then be short, and every student's score would be out of too few points.
    let why = match (&ran.run.failure, &ran.flaw, &ran.trouble) {
        (Some(failure), ..) => Some(failure.to_string()),
        (None, Some(flaw), _) => Some(flaw.clone()),
        (None, None, Some(trouble)) if !has_failure => {
            Some(format!("it {trouble}, although its report has no failure"))
        }
        _ if listing.tests.is_empty() => {
            Some(format!("its report has no test that ran ({} skipped)", listing.skipped))
        }
        _ => None,
    };
    if let Some(why) = why {
        ensure!(
            is_for_author || !tests.holds_hidden_test(),
            "some are hidden, so `harness verify {}` tells their author why",
            text::shell_word(&exercise.id)
        );
        let output = match &ran.run.failure {
            Some(crate::run::RunFailure::NoEntry(error)) => &error.output,
            _ => &ran.output,
        };
        bail!("with the reference, {why}\n{}", evidence(exercise, output, is_for_author));
    }
    let rehearsal = Rehearsal { listing, have_all_passed: !has_failure };
    if rehearsal.have_all_passed {
        engine.cache.get_or_make(&key(exercise, tests, &build)?, |folder| -> Result<()> {
            Ok(fs::write(folder.join(STORED), serde_json::to_vec(&rehearsal)?)?)
        })?;
    }
    Ok(rehearsal)
}

/// Returns the cached result of a run in which this build of the reference passed every test.
fn earlier_rehearsal(
    engine: &Engine,
    exercise: &Exercise,
    tests: &TestCommand,
    reference: &Build,
) -> Result<Option<Rehearsal>> {
    let Some(entry) = engine.cache.get(&key(exercise, tests, reference)?) else { return Ok(None) };
    let stored = fs::read(entry.path().join(STORED)).unwrap_or_default();
    Ok(serde_json::from_slice(&stored).ok())
}

/// Returns a key that covers all on which a run of these tests with the reference depends.
pub(super) fn key(exercise: &Exercise, tests: &TestCommand, reference: &Build) -> Result<Key> {
    let conditions = format!("{:?} {:?}", tests.report, exercise.limits_for_tool(tests.seconds()));
    Ok(reference.fingerprint().with(exercise.command_digest(tests)?).with(conditions))
}
