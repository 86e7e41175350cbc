//! Packs an autograder for Gradescope: a zip of its scripts, a static binary and the whole
//! exercise.

mod binary;
mod libraries;
mod project;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use harness_base::draft;
use harness_base::platform;
use zip::write::SimpleFileOptions;

use super::{assignment_copy, copy};
use crate::assignment::Assignment;
use crate::compile::Engine;
use crate::exercise::Exercise;

/// The time after which `run_autograder` stops judging. It is a minute short of Gradescope's
/// default timeout.
pub const TIMEOUT: Duration = Duration::from_secs(540);

/// Gradescope gives an autograder half a processor by default, so each second of CPU time takes two
/// seconds.
const SECONDS_PER_CPU_SECOND: u32 = 2;

/// Writes the zip. If that fails, no partial file is left. If `binary` is `None`, the running
/// binary is packed.
pub fn write(
    engine: &Engine,
    assignment: &Assignment,
    binary: Option<&Path>,
    target: &Path,
    jobs: usize,
) -> Result<()> {
    ensure!(
        !target.exists(),
        "{} already exists, and was left as it is; delete it, or give --out another name",
        target.display()
    );
    let binary = binary::read(binary)?;
    let files = assignment_copy::files(assignment, |exercise| {
        let trials = copy::trials(engine, exercise, &exercise.cases, jobs)?;
        let mut files = copy::of(exercise, &trials, exercise.frozen.mistakes.clone())?;
        // Only the reference can show that the image has all that a project's commands need.
        for (name, data) in exercise.project_reference()?.unwrap_or_default() {
            files.insert(format!("reference/{name}"), data.bytes()?.into_owned());
        }
        Ok(files)
    })?;

    let script =
        include_str!("run_autograder").replace("@TIMEOUT@", &TIMEOUT.as_secs().to_string());
    let languages = languages(assignment);
    let frameworks = frameworks(assignment);
    let libraries = libraries::list(engine, assignment)?;
    let of_projects = project::lists(engine, assignment);
    let mut tools = vec![
        ("setup.sh", 0o755, include_str!("setup.sh").as_bytes()),
        ("run_autograder", 0o755, script.as_bytes()),
        ("confine.sh", 0o644, include_str!("confine.sh").as_bytes()),
        ("libraries.txt", 0o644, libraries.as_bytes()),
        ("harness", 0o755, &binary),
        ("languages.txt", 0o644, languages.as_bytes()),
    ];
    if !frameworks.is_empty() {
        tools.push(("frameworks.txt", 0o644, frameworks.as_bytes()));
    }
    tools.extend(of_projects.iter().map(|(name, text)| (*name, 0o644, text.as_bytes())));
    let of_exercise = (files.iter()).map(|(name, text)| {
        (format!("exercises/{}/{name}", assignment.id()), 0o644, text.as_slice())
    });
    let entries = tools.into_iter().map(|(name, mode, bytes)| (name.to_owned(), mode, bytes));
    draft::save(target, |path| save(path, entries.chain(of_exercise)))
}

/// Returns the time that the slowest possible submission would take on Gradescope.
pub fn longest_run(assignment: &Assignment) -> Duration {
    let of_part = |exercise: &Exercise| {
        let limits =
            exercise.languages.iter().map(|language| exercise.limits_for(Some(language)).cpu);
        let of_cases = match exercise.project() {
            Some(_) => project::longest_run(exercise),
            None => limits.max().unwrap_or_default() * exercise.cases.len() as u32,
        };
        of_cases * SECONDS_PER_CPU_SECOND
    };
    assignment.exercises().map(of_part).sum()
}

/// Returns a line for each toolchain to install, which says whether it is required or optional.
fn languages(assignment: &Assignment) -> String {
    let (mut required, mut accepted) = (Vec::new(), Vec::new());
    for exercise in assignment.exercises() {
        let checkers = exercise.checker_programs();
        let of_checkers =
            checkers.iter().filter_map(|checker| Some(checker.program.program()?.language));
        for language in exercise.languages.first().copied().into_iter().chain(of_checkers) {
            if !required.contains(&language) {
                required.push(language);
            }
        }
        for &language in &exercise.languages {
            if !accepted.contains(&language) {
                accepted.push(language);
            }
        }
    }
    let optional = accepted.iter().filter(|language| !required.contains(language));
    (required.iter().map(|language| format!("{} required\n", language.id)))
        .chain(optional.map(|language| format!("{} optional\n", language.id)))
        .collect()
}

/// Returns a line for each system package that the tests need and the exercise does not supply.
fn frameworks(assignment: &Assignment) -> String {
    let mut needed = BTreeSet::new();
    for course in assignment.exercises().map(|exercise| &exercise.course) {
        let supplied: Vec<_> = course
            .code()
            .map(|file| &file.name)
            .chain(course.assets.keys())
            .chain(course.hidden.assets.keys())
            .collect();
        let of_students = course.student_tests.iter().flat_map(|tests| tests.frameworks());
        needed.extend(of_students.flat_map(|framework| framework.packages_for("", &supplied)));
        needed.extend(
            course
                .tests
                .iter()
                .flat_map(|file| file.framework.packages_for(&file.source.text, &supplied)),
        );
    }
    needed.into_iter().flat_map(|package| [package, "\n"]).collect()
}

fn save<'a>(target: &Path, entries: impl Iterator<Item = (String, u32, &'a [u8])>) -> Result<()> {
    // The zip holds the answers, so only its owner may read it.
    let mut zip = zip::ZipWriter::new(platform::create_private(target)?);
    for (name, mode, bytes) in entries {
        let options = SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(name, options.unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    zip.finish()?;
    Ok(())
}
