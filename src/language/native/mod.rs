//! What C and C++ share: one kind of compiler, linker, call convention and crash report.

mod causes;
pub mod clues;
mod companions;
mod compiler;
pub mod convention;
mod crash;
pub mod debug;
pub(super) mod declarator;
mod entries;
mod foreign;
mod framework;
mod function;
mod inspect;
mod keywords;
mod leaks;
mod messages;
pub mod nodes;
pub mod outline;
mod precompiled;
pub mod rules;
mod sanitizer;
pub mod standards;
mod warnings;

pub use companions::companions;
pub use crash::diagnose;
pub use inspect::inspect;
pub use keywords::identifier;

use super::{BuildContext, BuildError, Built, Job, Language, Recipe};
use crate::sandbox::{Command, Limits};
use crate::source::SourceFile;
use crate::value::{Api, Signature, Type};
use compiler::{Compiler, Runtime};
use nodes::Shape;
use outline::{CType, Outline};
use standards::Newer;

const EXECUTABLE: &str = "program";

/// How C and C++ differ.
pub struct Dialect {
    /// As after `-x`.
    pub name: &'static str,
    pub standard: &'static str,
    pub newer: Newer,
    /// Of the files that are compiled, rather than included.
    pub extensions: &'static [&'static str],
    pub grammar: fn() -> tree_sitter::Language,
    /// Headers to offer where the system has none of that name, as name and text.
    pub spare_headers: &'static [(&'static str, &'static str)],
    /// Which of these standard headers are worth precompiling. It has few possible answers, so that
    /// a class with many different sets of includes shares a few precompiled headers.
    pub slow_headers: fn(included: &[&str]) -> Vec<&'static str>,
    /// Stands before a function submission, after wire.h.
    pub driver: &'static str,
    /// The body of `harness_flush`.
    pub flush: &'static str,
    /// What to supply to a function submission, in order of trial. The first has no code.
    pub preludes: fn(&Outline) -> Vec<EditorPrelude>,
    /// The definition of a node, for files that lack it.
    pub supply_node: fn(&Shape, &Outline) -> String,
    /// An entry, under the names that a student gives it.
    pub spelled: fn(&Api, entry: usize) -> Signature,
    /// The ways in which an entry might be called, best first.
    pub calls: fn(&Outline, &Api, entry: usize) -> Vec<Call>,
    /// The head of an entry, as the starter has it.
    pub declaration: fn(&Api, entry: usize) -> String,
}

/// Code that stands in for what an online editor provides.
#[derive(Default)]
pub struct EditorPrelude {
    /// The standard headers that `code` starts with.
    pub headers: &'static [&'static str],
    pub code: String,
    pub flags: Vec<String>,
    /// Puts the student's code in a namespace, where its names hide the supplied ones. That changes
    /// what some valid code means, so it is tried only when names have clashed.
    pub encloses: bool,
}

/// The namespace of `EditorPrelude::encloses`.
const ENCLOSURE: &str = "harness_student";

/// Generated code that calls one entry.
#[derive(Clone, Default, PartialEq)]
pub struct Call {
    /// What must stand before the function that makes the call.
    pub declarations: String,
    pub body: String,
    /// Standard headers that the code needs.
    pub headers: Vec<&'static str>,
    pub reaches_private: bool,
}

/// The types of all parameters and results.
pub fn types_in(api: &Api) -> impl Iterator<Item = &Type> {
    let entries = api.entries.iter();
    entries.flat_map(|entry| entry.params.iter().map(|param| &param.kind).chain([&entry.returns]))
}

/// The argument that the reply holds, for a function that is declared to return `returns`. One
/// that does return its answer may well have freed its argument.
pub fn reported_argument(signature: &Signature, returns: &CType) -> Option<usize> {
    signature.modified().or(signature.watched().filter(|_| returns.is_void()))
}

/// For a starter: what the function must do that its declaration does not show.
pub fn task_comments(signature: &Signature, indent: &str) -> String {
    let changes =
        signature.modifies.as_ref().map(|name| format!("Change {} in place.", identifier(name)));
    let prints = signature.prints.then(|| "Print the answer.".to_owned());
    let raises = signature.raises.then(|| "Throw an exception to signal an error.".to_owned());
    [changes, prints, raises].iter().flatten().map(|task| format!("{indent}// {task}\n")).collect()
}

pub fn has_entry(dialect: &Dialect, file: &SourceFile, api: Option<&Api>) -> bool {
    let outline = Outline::of(dialect, [file]);
    let Some(api) = api else { return outline.main().is_some() };
    let is_entry = |index, name: &str| (dialect.spelled)(api, index).rank(name).is_some();
    outline.definitions().any(|function| match api.is_class {
        true => is_entry(0, function.scope.last().unwrap_or(&function.name)),
        false => (0..api.entries.len()).any(|index| is_entry(index, &function.name)),
    })
}

/// A driver that renames `main` and includes the file means to call it.
pub fn without_main(language: &Language, file: &SourceFile, driver: &SourceFile) -> String {
    if driver.text.contains("#define main") {
        file.text.clone()
    } else {
        language.without(file, &["main"])
    }
}

/// Builds by the usual standard or, where the first error points to it, by the next.
pub fn build(dialect: &Dialect, context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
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
