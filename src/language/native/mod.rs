//! What C and C++ share: one kind of compiler, linker, call convention and crash report.

mod companions;
mod compiler;
pub mod convention;
mod crash;
mod function;
mod inspect;
mod keywords;
mod messages;
pub mod outline;
mod precompiled;
mod sanitizer;

pub use companions::companions;
pub use crash::diagnose;
pub use inspect::inspect;
pub use keywords::identifier;

use super::{BuildContext, BuildError, Built, Job, Launch, Recipe};
use crate::sandbox::{Command, Limits};
use crate::source::SourceFile;
use crate::value::Signature;
use compiler::Compiler;
use outline::Outline;

const EXECUTABLE: &str = "program";

/// How C and C++ differ.
pub struct Dialect {
    /// As after `-x`.
    pub name: &'static str,
    pub standard: &'static str,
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
    /// What to supply to a function submission, in order of trial. The first has no code.
    pub preludes: fn(&Outline) -> Vec<EditorPrelude>,
    /// The ways in which the entry might be called, best first.
    pub calls: fn(&Outline, &Signature) -> Vec<Call>,
    /// The head of the function, as the starter has it.
    pub declaration: fn(&Signature) -> String,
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

/// Generated code that defines `harness_call`.
#[derive(Default, PartialEq)]
pub struct Call {
    pub code: String,
    /// Standard headers that the code needs.
    pub headers: Vec<&'static str>,
    pub reaches_private: bool,
}

pub fn has_entry(dialect: &Dialect, file: &SourceFile, signature: Option<&Signature>) -> bool {
    let outline = Outline::of(dialect, [file]);
    match signature {
        Some(signature) => outline.defined_names().any(|name| signature.rank(name).is_some()),
        None => outline.main().is_some(),
    }
}

pub fn build(dialect: &Dialect, context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let compiler = Compiler::new(dialect, context, job)?;
    if let Some(signature) = job.signature() {
        let notes = function::compile(&compiler, signature)?;
        compiler.link(Some(include_str!("wire.c")))?;
        return Ok(Recipe { notes, ..Recipe::default() });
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
    compiler.link(is_void.then_some(include_str!("void_main.c")))?;
    Ok(Recipe::default())
}

/// Only an instrumented build reads the two variables.
pub fn launch(built: &Built, _: &Limits) -> Launch {
    let command = Command::new(built.folder.join(EXECUTABLE))
        .env("ASAN_OPTIONS", sanitizer::ADDRESS_OPTIONS)
        .env("UBSAN_OPTIONS", sanitizer::UNDEFINED_OPTIONS);
    Launch { command, extra_memory: 0 }
}
