//! Finds out which tests are in a course's test file, by running it with a reference or the
//! starter. It never runs a student's code.

use std::fs;

use anyhow::{Context, Result, anyhow, bail, ensure};
use harness_base::text;
use harness_languages::{BuildError, Program};
use harness_sandbox::Cancel;
use serde::{Deserialize, Serialize};

use super::building::{self, Purpose};
use crate::compile::{Build, Engine};
use crate::exercise::{Exercise, ListedTest, Listing, TestFile, TestSetting};

const STORED: &str = "listing.json";

/// The result of running a whole test file against the course's reference or starter.
#[derive(Serialize, Deserialize)]
pub struct Rehearsal {
    pub listing: Listing,
    /// Whether every listed test passed, within the limits that students get.
    pub have_all_passed: bool,
}

/// Lists the tests of each file that has no list yet, and makes the exercise's cases from them.
pub fn complete(engine: &Engine, exercise: &mut Exercise, is_for_author: bool) -> Result<()> {
    for index in 0..exercise.course.tests.len() {
        let file = &exercise.course.tests[index];
        if file.listing.is_none() {
            let listing = match list(engine, exercise, file, is_for_author)? {
                Ok(listing) => listing,
                Err(_) if file.may_hold_hidden_test() && !is_for_author => bail!(
                    "the hidden tests cannot be listed; `harness verify {}` tells their author why",
                    text::shell_word(&exercise.id)
                ),
                Err(fault) => return Err(fault),
            };
            exercise.course.tests[index].listing = Some(listing);
        }
        let file = &exercise.course.tests[index];
        let tests = file.listing.as_ref().map_or(&[][..], |listing| &listing.tests);
        require_matches(&file.settings, tests, &file.path)?;
    }
    super::project::complete(engine, exercise, is_for_author)?;
    exercise.make_test_cases();
    Ok(())
}

/// Fails if a setting in the spec matches no test. Otherwise a misspelt name would silently leave a
/// test visible, or with the wrong points.
pub(super) fn require_matches(
    settings: &[TestSetting],
    tests: &[ListedTest],
    source: &str,
) -> Result<()> {
    for setting in settings {
        let pattern = &setting.pattern;
        let nearest = text::nearest(pattern, tests.iter().map(|test| test.name.as_str()));
        let advice = nearest.map_or("correct it".to_owned(), |name| format!("is it {name}?"));
        ensure!(
            tests.iter().any(|test| setting.matches(test)),
            "exercise.toml has settings for `{pattern}`, but {source} runs no such test; {advice}"
        );
    }
    Ok(())
}

/// Lists a file's tests. The inner error may quote the file, so students must not see it if the
/// file may hold a hidden test.
fn list(
    engine: &Engine,
    exercise: &Exercise,
    file: &TestFile,
    is_for_author: bool,
) -> Result<Result<Listing>> {
    let language = (exercise.languages.iter().copied())
        .find(|language| *language == file.language())
        .context("the exercise does not accept the language of its tests")?;
    let reference = exercise.references()?.into_iter().find(|own| own.program.language == language);
    let (program, with) = match (reference, exercise.earlier_listing(file)) {
        (Some(reference), _) => (reference.program, format!("the reference {}", reference.name)),
        (None, Some(earlier)) => return Ok(Ok(earlier)),
        (None, None) => (
            Program { language, sources: exercise.starters(language)? },
            format!(
                "the starter, as there is no solution in reference/{}/ and no current list in answers.json",
                exercise.id
            ),
        ),
    };
    let cancel = Cancel::default();
    let built =
        building::build_for(engine, exercise, &program, Some(file), Purpose::Reference, &cancel);
    let rehearsal = match built {
        Err(BuildError::Internal(fault)) => return Err(fault),
        Err(BuildError::Rejected(error)) => Err(anyhow!("{}\n{}", error.summary(), error.output)),
        Ok(build) => rehearse(engine, exercise, file, &build, !is_for_author),
    };
    let listing = rehearsal.map(|rehearsal| rehearsal.listing);
    Ok(listing.with_context(|| format!("cannot list the tests of {} with {with}", file.path)))
}

/// Runs the whole test file. If `may_reuse` is true, a cached result is returned instead, so that a
/// student need not wait. A cached result is valid while the code, the limits and the installed
/// libraries stay the same.
pub fn rehearse(
    engine: &Engine,
    exercise: &Exercise,
    file: &TestFile,
    build: &Build,
    may_reuse: bool,
) -> Result<Rehearsal> {
    let conditions = (building::limits(exercise, build), engine.sandbox.protection());
    let key = build.fingerprint().with(format!("listing {conditions:?}"));
    if may_reuse
        && let Some(entry) = engine.cache.get(&key)
        && let Ok(stored) = fs::read(entry.path().join(STORED))
        && let Ok(rehearsal) = serde_json::from_slice(&stored)
    {
        return Ok(rehearsal);
    }
    let runner = building::runner(engine, exercise, build);
    let (mut listing, have_all_passed) = runner.list_tests(&file.test(""))?;
    ensure!(
        !listing.tests.is_empty(),
        "{} finds none to run ({} skipped)",
        file.framework.about().name,
        listing.skipped
    );
    listing.tests.sort_by_cached_key(|listed| file.position(listed));
    let rehearsal = Rehearsal { listing, have_all_passed };
    engine.cache.remove(&key);
    engine.cache.get_or_make(&key, |folder| -> Result<()> {
        Ok(fs::write(folder.join(STORED), serde_json::to_vec(&rehearsal)?)?)
    })?;
    Ok(rehearsal)
}
