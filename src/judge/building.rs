//! Builds a solution as its exercise asks, and makes it ready to run within its limits.

use anyhow::Result;
use harness_base::source::Sources;
use harness_languages::{Asset, BuildError, Job, Language, Program};
use harness_sandbox::{Cancel, Limits};

use super::layout::{self, Scripts};
use crate::compile::{Build, Cut, Engine, SecondTry};
use crate::exercise::{Exercise, TestFile};
use crate::run::Runner;

/// What a build is for, which decides its flags.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The build decides the verdict.
    Verdict,
    /// The build is of a reference solution. Submissions are judged against its answers, so a
    /// cached build is checked for damage before it is used.
    Reference,
    /// The build has sanitizers, to explain a failure.
    Diagnosis,
    /// The build has sanitizers, to find every memory error and every leak.
    MemoryChecks,
    /// The build leaves out the C++ library's bounds checks, so that it runs faster.
    Unchecked,
    /// The build is made only for the compiler's warnings.
    Warnings,
    /// The build is to run in a debugger.
    Debugging,
}

/// Builds a program with the exercise's flags and the course's files.
pub fn build(
    engine: &Engine,
    exercise: &Exercise,
    program: &Program,
    purpose: Purpose,
    cancel: &Cancel,
) -> Result<Build, BuildError> {
    build_for(engine, exercise, program, None, purpose, cancel)
}

/// Like `build`, but if `file` is given, that test file is the main program instead of any driver.
pub fn build_for(
    engine: &Engine,
    exercise: &Exercise,
    program: &Program,
    file: Option<&TestFile>,
    purpose: Purpose,
    cancel: &Cancel,
) -> Result<Build, BuildError> {
    let assets = assets(exercise, file)?;
    let is_driven = file.is_some() || exercise.course.driver(program.language).is_some();
    let flags = &flags(exercise, program.language, purpose);
    let instrumented = matches!(purpose, Purpose::Diagnosis | Purpose::MemoryChecks);
    let limits = match file {
        Some(file) => exercise.limits_for_test(Some(program.language), file.framework),
        None => exercise.limits_for(Some(program.language)),
    };
    let build_from = |mut sources: Sources| -> Result<Build, BuildError> {
        let tests = file.map(|file| layout::claim(exercise, file, &mut sources));
        let job = Job {
            sources: &sources,
            assets: &assets,
            is_driven,
            api: if file.is_some() { None } else { exercise.api() },
            tests: tests.as_ref(),
            flags,
            instrumented,
            stack: limits.stack,
        };
        let build =
            if purpose == Purpose::Reference { Engine::build_checked } else { Engine::build };
        Ok(build(engine, program.language, &job, cancel)??)
    };
    let folder = |file, scripts| layout::working_folder(exercise, program, file, &assets, scripts);
    // A test can retry without a script's top-level statements. A debugger cannot, so they are
    // removed before the first build.
    let is_cut_at_once = purpose == Purpose::Debugging && file.is_none();
    let scripts = if is_cut_at_once { Scripts::Cut } else { Scripts::AsWritten };
    let mut build = build_from(layout::sources(exercise, program, file, scripts))?;
    if let Some(file) = file {
        build.set_working_folder(folder(file, scripts));
    }
    if !is_driven || !program.language.runs_on_import || is_cut_at_once {
        return Ok(build);
    }
    let cut_sources = layout::sources(exercise, program, file, Scripts::Cut);
    let note = layout::skipped_lines(&exercise.course, program, &cut_sources).join(" ");
    if note.is_empty() {
        return Ok(build);
    }
    let cut = match file {
        Some(file) => Cut::InFolder(folder(file, Scripts::Cut)),
        None => match build_from(cut_sources) {
            Ok(built) => Cut::Built(built),
            Err(BuildError::Rejected(_)) => return Ok(build),
            Err(fault) => return Err(fault),
        },
    };
    build.set_second_try(SecondTry { cut, note });
    Ok(build)
}

/// Returns the exercise's flags for a language, followed by those that `purpose` adds.
pub fn flags(exercise: &Exercise, language: &Language, purpose: Purpose) -> Vec<String> {
    let added = match purpose {
        Purpose::Verdict | Purpose::Reference | Purpose::Diagnosis => &[][..],
        Purpose::Unchecked => &[harness_languages::UNCHECKED_BOUNDS],
        Purpose::MemoryChecks => {
            language.rules.memory.as_ref().map_or(&[][..], |checks| checks.flags)
        }
        Purpose::Debugging => language.debugging.flags,
        Purpose::Warnings => language.rules.warning_flags,
    };
    let mut flags = exercise.flags.get(language.id).cloned().unwrap_or_default();
    flags.extend(added.iter().map(ToString::to_string));
    flags
}

/// Returns the course's data files and archives. Those of `hidden_support` are included only if
/// `tests` is a hidden test file.
pub fn assets(exercise: &Exercise, tests: Option<&TestFile>) -> Result<Vec<Asset>> {
    let course = &exercise.course;
    let hidden = course.hidden_for(tests).into_iter().flat_map(|hidden| &hidden.assets);
    let all = course.assets.iter().chain(hidden);
    all.map(|(name, data)| Ok((name.clone(), data.bytes()?.into()))).collect()
}

pub fn runner<'a>(engine: &'a Engine, exercise: &Exercise, build: &'a Build) -> Runner<'a> {
    Runner::new(&engine.sandbox, build, limits(exercise, build))
}

pub fn limits(exercise: &Exercise, build: &Build) -> Limits {
    match build.framework() {
        Some(framework) => exercise.limits_for_test(build.language(), framework),
        None => exercise.limits_for(build.language()),
    }
}
