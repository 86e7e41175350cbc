//! Learning which tests a course's file has, from the course's own code and never a student's.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::building::{self, Purpose};
use crate::compile::Machine;
use crate::exercise::{Exercise, Listing, TestFile};
use crate::language::{BuildError, Program};
use crate::run::Runner;
use crate::sandbox::{Cancel, Limits};
use crate::text;

/// For all the tests of a file together.
const CPU: Duration = Duration::from_secs(120);

/// Gives each test file that lacks it its listing, and the exercise their cases.
pub fn complete(machine: &Machine, exercise: &mut Exercise, is_for_author: bool) -> Result<()> {
    for index in 0..exercise.course.tests.len() {
        let file = &exercise.course.tests[index];
        if file.listing.is_some() {
            continue;
        }
        let listing = match list(machine, exercise, file)? {
            Ok(listing) => listing,
            Err(_) if file.hidden && !is_for_author => bail!(
                "the hidden tests cannot be listed; `harness verify {}` tells their author why",
                text::shell_word(&exercise.id)
            ),
            Err(fault) => return Err(fault),
        };
        exercise.course.tests[index].listing = Some(listing);
    }
    exercise.make_test_cases();
    Ok(())
}

/// The inner error may quote the file.
fn list(machine: &Machine, exercise: &Exercise, file: &TestFile) -> Result<Result<Listing>> {
    let language = exercise
        .language_of(&file.source.name)
        .context("the exercise does not accept the language of its tests")?;
    let reference = exercise.references()?.into_iter().find(|own| own.program.language == language);
    let (program, with) = match reference {
        Some(reference) => (reference.program, format!("the reference {}", reference.name)),
        None => (
            Program { language, sources: exercise.starters(language)? },
            format!(
                "the starter, as there is no solution in reference/{}/ and no current list in answers.json",
                exercise.id
            ),
        ),
    };
    let built = match building::build_for(
        machine,
        exercise,
        &program,
        Some(file),
        Purpose::Reference,
        &Cancel::default(),
    ) {
        Err(BuildError::Internal(fault)) => return Err(fault),
        Err(BuildError::Rejected(error)) => {
            Err(anyhow::anyhow!("{}\n{}", error.summary(), error.output))
        }
        Ok(build) => Ok(build),
    };
    let listing = built.and_then(|build| {
        let usual = exercise.limits_for(Some(language));
        let limits = Limits {
            cpu: CPU,
            wall: CPU * 2,
            memory: usual.memory * 4,
            output: usual.output * 16,
            ..usual
        };
        let mut listing =
            Runner::new(&machine.sandbox, &build, limits).list_tests(&file.test(""))?;
        ensure!(
            !listing.tests.is_empty(),
            "{} finds none to run ({} skipped)",
            file.framework.about().name,
            listing.skipped
        );
        listing.tests.sort_by_cached_key(|listed| file.position(listed));
        Ok(listing)
    });
    Ok(listing.with_context(|| format!("cannot list the tests of {} with {with}", file.path)))
}
