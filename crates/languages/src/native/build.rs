//! Builds a C or C++ program, function or test file, with the language standard that it needs.

use anyhow::anyhow;
use harness_base::platform::CAPABILITIES;
use harness_sandbox::{Command, Limits};

use super::compiler::{Compiler, Extras};
use super::runtime::Runtime;
use super::{Dialect, foreign, framework, function, sanitizer, standards, wide_long};
use crate::system::{EXECUTABLE, IS_WINDOWS};
use crate::{BuildContext, BuildError, Built, CompileError, ErrorKind, Job, Recipe};

/// Keywords that are new in C++20. Code written for an earlier standard may use them as
/// identifiers.
const CPP20_KEYWORDS: [&str; 6] =
    ["concept", "requires", "consteval", "constinit", "char8_t", "co_"];

pub(crate) fn build(
    dialect: &Dialect,
    context: &BuildContext,
    job: &Job,
) -> Result<Recipe, BuildError> {
    let has_sanitizers =
        job.instrumented || job.flags.iter().any(|flag| flag.starts_with("-fsanitize="));
    if has_sanitizers && !CAPABILITIES.sanitizers {
        return Err(anyhow!(
            "memory checks need a compiler's sanitizers, which Windows lacks; run harness in WSL"
        )
        .into());
    }
    let (ours, flags) =
        ([Some(Runtime::listener(job)), job.api.map(|_| Runtime::DRIVER)], job.flags);
    // With an empty cache, our runtime objects take as long to compile as the student's code, so
    // compile them in parallel with it. An error is ignored here, because linking reports it.
    let compile_ours = |context: &BuildContext| {
        ours.iter().flatten().for_each(|runtime| drop(runtime.object(context, flags)));
    };
    context.meanwhile(compile_ours, || with_wide_long(dialect, context, job))
}

/// Builds with a 64-bit `long`, which on Windows means rewriting the source. If the rewritten code
/// does not compile, the original is built, so that any error quotes the student's own code.
fn with_wide_long(
    dialect: &Dialect,
    context: &BuildContext,
    job: &Job,
) -> Result<Recipe, BuildError> {
    if IS_WINDOWS && let Some(sources) = &wide_long::widened(job.sources) {
        match by_fitting_standard(dialect, context, &Job { sources, ..*job }) {
            Err(BuildError::Rejected(_)) => {}
            built => return built,
        }
    }
    by_fitting_standard(dialect, context, job)
}

/// Builds with the default language standard. Uses the next newer standard if the code, or its
/// first error, suggests that it needs that.
fn by_fitting_standard(
    dialect: &Dialect,
    context: &BuildContext,
    job: &Job,
) -> Result<Recipe, BuildError> {
    let by =
        |standard, extras| build_with(&Compiler::new(dialect, context, job, standard, extras)?);
    let (newer, toolchain) = (&dialect.newer, context.toolchain);
    let fixed = standards::fixed_by(job.flags);
    let needs_c23 = dialect.name == "c"
        && newer.needs_later_than(toolchain).is_none()
        && standards::inferring_auto(job.sources).is_some();
    let standard = if needs_c23 { newer.flag } else { dialect.standard };
    let mut error = match by(Some(standard), Extras::All) {
        Err(BuildError::Rejected(error)) => error,
        result => return result,
    };
    if newer.is_wanted_by(&error) {
        error = match fixed {
            Some(fixed) => newer.explain(error, &format!("but the exercise is built with {fixed}")),
            None => match by(Some(newer.flag), Extras::All) {
                Ok(recipe) => return Ok(recipe),
                Err(BuildError::Rejected(next)) if !newer.is_wanted_by(&next) => next,
                Err(BuildError::Rejected(next)) => newer.unsupported(next, toolchain),
                Err(BuildError::Internal(fault)) if fault.to_string().contains(newer.flag) => {
                    newer.unsupported(error, toolchain)
                }
                Err(fault) => return Err(fault),
            },
        };
    }
    for standard in standards_to_try_plainly(standard, job, &error) {
        if by(standard, Extras::None).is_ok() {
            // The code compiles without our extra flags, so try to add our usual optimisation and
            // checks back.
            return by(standard, Extras::Silent).or_else(|_| by(standard, Extras::None));
        }
    }
    let error = standards::name_missing_library(error, job.api.is_some());
    Err(foreign::explain(error, dialect, &job.sources.main).into())
}

/// Lists the standards by which to try again without our own flags, since one of those flags may
/// have caused the error. `None` stands for the compiler's default. Each try delays the student's
/// message, so those that cannot help are left out.
fn standards_to_try_plainly<'a>(
    standard: &'a str,
    job: &Job,
    error: &CompileError,
) -> Vec<Option<&'a str>> {
    let has_new_keyword = |line: &str| CPP20_KEYWORDS.iter().any(|word| line.contains(word));
    let is_hopeless = match error.kind {
        ErrorKind::MissingImport { .. } => true,
        ErrorKind::Syntax => {
            !error.place.as_ref().and_then(|at| at.code(job.sources)).is_some_and(has_new_keyword)
        }
        _ => false,
    };
    if is_hopeless || job.instrumented {
        return Vec::new();
    }
    // Our optimisation flags can cause an error in two ways. They reveal more warnings, which
    // matters under `-Werror`. They can also make compiling exceed its time limit, which gives an
    // error with no source line.
    let is_strict = job.flags.iter().any(|flag| flag.starts_with("-Werror"));
    let is_whole_program = job.api.is_none() && job.tests.is_none();
    let is_fixed = standards::fixed_by(job.flags).is_some();
    let mut standards = Vec::new();
    if is_strict || (is_whole_program && (is_fixed || error.place.is_none())) {
        standards.push(Some(standard));
    }
    if is_whole_program && !is_fixed {
        standards.push(None);
    }
    standards
}

fn build_with(compiler: &Compiler) -> Result<Recipe, BuildError> {
    if let Some(tests) = compiler.job.tests {
        return framework::build(compiler, tests).map(|()| Recipe {
            sanitizer_options: sanitizer::address_options(compiler.job),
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
            sanitizer_options: sanitizer::address_options(compiler.job),
            ..Recipe::default()
        });
    }
    let compile = |unit, flags: &[String]| -> Result<(), BuildError> {
        compiler.compile_as_written(unit, flags)?.map_err(|failure| failure.error())
    };
    compiler.units.iter().try_for_each(|unit| compile(unit, &[]))?;
    // A `void main` is renamed in a second compilation, so that errors from the first never mention
    // the new name.
    let is_void = compiler.units[0].has_void_main;
    if is_void {
        compile(&compiler.units[0], &["-Dmain=harness_void_main".to_owned(), "-w".to_owned()])?;
    }
    compiler.link(is_void.then_some(Runtime::VOID_MAIN))?;
    Ok(Recipe { sanitizer_options: sanitizer::address_options(compiler.job), ..Recipe::default() })
}

/// Only a build with sanitizers reads these variables. LeakSanitizer's own search is off because it
/// needs ptrace.
pub(crate) fn launch(built: &Built, _: &Limits) -> Command {
    Command::new(built.folder.join(EXECUTABLE))
        .env("ASAN_OPTIONS", built.recipe.sanitizer_options.join(":"))
        .env("LSAN_OPTIONS", "detect_leaks=0")
        .env("UBSAN_OPTIONS", sanitizer::UNDEFINED_OPTIONS)
}
