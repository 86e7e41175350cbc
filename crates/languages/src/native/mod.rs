//! What C and C++ share: one kind of compiler, linker, call convention and crash report.

pub(crate) mod bounds;
mod build;
mod causes;
pub(crate) mod clues;
mod companions;
mod compiler;
pub(crate) mod convention;
mod crash;
pub(crate) mod debug;
pub(super) mod declarator;
mod diagnostics;
mod entries;
mod foreign;
mod framework;
mod function;
mod inspect;
pub(crate) mod install;
mod keywords;
mod leaks;
pub(crate) mod nodes;
pub(crate) mod outline;
mod precompiled;
pub(crate) mod rule_tables;
mod runtime;
mod sanitizer;
pub(crate) mod standards;
mod warnings;
mod wide_long;
mod windows;

pub(crate) use build::{build, launch};
pub(crate) use companions::find as companions;
pub(crate) use crash::diagnose;
use harness_base::source::SourceFile;
use harness_base::value::{Api, Signature, Type};
pub(crate) use inspect::inspect;
pub(crate) use keywords::identifier;
use outline::{CType, Outline};
use standards::NewerStandard;

use super::Language;
use super::nodes::Shape;
use crate::syntax::Grammar;

/// Holds what differs between C and C++.
pub(crate) struct Dialect {
    /// The compiler takes this name after `-x`.
    pub name: &'static str,
    pub standard: &'static str,
    pub newer: NewerStandard,
    /// Files with these extensions are compiled, rather than included.
    pub extensions: &'static [&'static str],
    pub grammar: &'static Grammar,
    /// Each of these headers, given as its name and its text, is offered if the system has none of
    /// that name.
    pub spare_headers: &'static [(&'static str, &'static str)],
    /// Picks which of the included standard headers are worth precompiling. It returns one of only
    /// a few sets, so that submissions with different includes can share a precompiled header.
    pub slow_headers: fn(included: &[&str]) -> Vec<&'static str>,
    /// The driver's code, which is inserted after wire.h and before a submission to a function
    /// exercise.
    pub driver: &'static str,
    /// This is the body of `harness_flush`.
    pub flush: &'static str,
    /// Lists the preludes to try on a submission to a function exercise, in order. The first adds
    /// no code.
    pub preludes: fn(&Outline) -> Vec<EditorPrelude>,
    /// Writes the definition of a node, for files that lack it.
    pub supply_node: fn(&Shape, &Outline) -> String,
    /// Returns an entry's signature with its names as this language spells them, such as
    /// `minStackPush` for the method `push` in C.
    pub spelled: fn(&Api, entry: usize) -> Signature,
    /// Lists the ways in which an entry might be called, best first.
    pub calls: fn(&Outline, &Api, entry: usize) -> Vec<GeneratedCall>,
    /// Writes the head of an entry, as the starter has it.
    pub declaration: fn(&Api, entry: usize) -> String,
}

/// Code that is inserted before a submission, to supply the headers and `using` lines that an
/// online editor would.
#[derive(Default)]
pub(crate) struct EditorPrelude {
    /// `code` starts by including these standard headers.
    pub headers: &'static [&'static str],
    pub code: String,
    pub flags: Vec<String>,
    /// If this is set, the student's code is put in a namespace, where its names hide the supplied
    /// ones. That changes what some valid code means, so it is tried only when names have clashed.
    pub encloses: bool,
}

/// `EditorPrelude::encloses` uses this namespace.
const ENCLOSURE: &str = "harness_student";

/// Holds the generated code that calls one entry.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct GeneratedCall {
    /// This code must stand before the function that makes the call.
    pub declarations: String,
    pub body: String,
    /// The code needs these standard headers.
    pub headers: Vec<&'static str>,
    pub reaches_private: bool,
}

/// Lists the types of all parameters and results.
pub(crate) fn types_in(api: &Api) -> impl Iterator<Item = &Type> {
    let entries = api.entries.iter();
    entries.flat_map(|entry| entry.params.iter().map(|param| &param.kind).chain([&entry.returns]))
}

/// Picks the argument whose value is sent back after the call. `returns` is the function's declared
/// return type. A function that returns a value may have freed its argument, so then the argument
/// is read only if the exercise requires it to be modified.
pub(crate) fn reported_argument(signature: &Signature, returns: &CType) -> Option<usize> {
    if returns.is_void() { signature.watched() } else { signature.modified() }
}

pub(crate) fn has_entry(dialect: &Dialect, file: &SourceFile, api: Option<&Api>) -> bool {
    let outline = Outline::of(dialect, [file]);
    let Some(api) = api else { return outline.main().is_some() };
    let is_entry = |index, name: &str| (dialect.spelled)(api, index).rank(name).is_some();
    outline.definitions().any(|function| match api.is_class {
        true => is_entry(0, function.scope.last().unwrap_or(&function.name)),
        false => (0..api.entries.len()).any(|index| is_entry(index, &function.name)),
    })
}

/// Removes the student's `main`, unless the driver renames it with a macro in order to call it.
pub(crate) fn without_main(language: &Language, file: &SourceFile, driver: &SourceFile) -> String {
    if driver.text.contains("#define main") {
        file.text.clone()
    } else {
        language.without(file, &["main"])
    }
}
