//! Building a program, a function or a test file, by the standard that it needs.

use super::compiler::Compiler;
use super::runtime::Runtime;
use super::{Dialect, EXECUTABLE, foreign, framework, function, sanitizer, standards};
use crate::language::{BuildContext, BuildError, Built, Job, Recipe};
use crate::sandbox::{Command, Limits};

pub fn build(dialect: &Dialect, context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let (ours, flags) =
        ([Some(Runtime::listener(job)), job.api.map(|_| Runtime::DRIVER)], job.flags);
    // With an empty cache these take as long as the student's code. The link reports a failure.
    let compile_ours = |context: &BuildContext| {
        ours.iter().flatten().for_each(|runtime| drop(runtime.object(context, flags)));
    };
    context.meanwhile(compile_ours, || by_fitting_standard(dialect, context, job))
}

/// Builds by the usual standard or, where the first error points to it, by the next.
fn by_fitting_standard(
    dialect: &Dialect,
    context: &BuildContext,
    job: &Job,
) -> Result<Recipe, BuildError> {
    let by = |standard| build_with(&Compiler::new(dialect, context, job, standard)?);
    let newer = &dialect.newer;
    let error = match by(dialect.standard) {
        Err(BuildError::Rejected(error)) => error,
        result => return result,
    };
    let too_old = format!("which {} does not fully support", context.toolchain.version);
    let error = if !newer.is_wanted_by(&error) {
        error
    } else if let Some(fixed) = job.flags.iter().rfind(|flag| flag.starts_with("-std=")) {
        newer.explain(error, &format!("but the exercise is built with {fixed}"))
    } else {
        match by(newer.flag) {
            Ok(recipe) => return Ok(recipe),
            Err(BuildError::Rejected(next)) if !newer.is_wanted_by(&next) => next,
            Err(BuildError::Rejected(next)) => newer.explain(next, &too_old),
            Err(BuildError::Internal(fault)) if fault.to_string().contains(newer.flag) => {
                newer.explain(error, &too_old)
            }
            Err(fault) => return Err(fault),
        }
    };
    Err(foreign::explain(standards::name_missing_library(error), dialect, &job.sources.main).into())
}

fn build_with(compiler: &Compiler) -> Result<Recipe, BuildError> {
    if let Some(tests) = compiler.job.tests {
        return framework::build(compiler, tests).map(|()| Recipe {
            words: sanitizer::address_options(compiler.job),
            ..Recipe::default()
        });
    }
    if let Some(api) = compiler.job.api {
        let notes = function::compile(compiler, api)?;
        let raises = api.entries.iter().any(|entry| entry.raises);
        let ours = raises.then_some(Runtime::EXCEPTIONS).into_iter().chain([Runtime::DRIVER]);
        compiler.link(ours)?;
        return Ok(Recipe {
            notes,
            words: sanitizer::address_options(compiler.job),
            ..Recipe::default()
        });
    }
    let compile = |unit, flags: &[String]| -> Result<(), BuildError> {
        compiler.compile_as_written(unit, flags)?.map_err(|failure| failure.error())
    };
    compiler.units.iter().try_for_each(|unit| compile(unit, &[]))?;
    // Renamed only now, so that no error speaks of the new name.
    let is_void = compiler.units[0].has_void_main;
    if is_void {
        compile(&compiler.units[0], &["-Dmain=harness_void_main".to_owned(), "-w".to_owned()])?;
    }
    compiler.link(is_void.then_some(Runtime::VOID_MAIN))?;
    Ok(Recipe { words: sanitizer::address_options(compiler.job), ..Recipe::default() })
}

/// Only a build with sanitizers reads the variables. LeakSanitizer's own search needs ptrace.
pub fn launch(built: &Built, _: &Limits) -> Command {
    Command::new(built.folder.join(EXECUTABLE))
        .env("ASAN_OPTIONS", built.recipe.words.join(":"))
        .env("LSAN_OPTIONS", "detect_leaks=0")
        .env("UBSAN_OPTIONS", sanitizer::UNDEFINED_OPTIONS)
}
