//! The languages: for each, a record of how to find its tools, build, start and read a crash.

mod authoring;
mod build_context;
mod c;
mod clues;
mod cpp;
mod crash;
pub mod debugging;
mod error;
mod framework;
mod go;
mod heads;
mod java;
mod javascript;
pub mod libraries;
mod missing;
mod native;
mod nodes;
mod python;
mod remark;
pub mod rules;
mod rust;
mod script;
mod shell;
pub mod syntax;
#[cfg(test)]
mod tests;
mod toolchain;

use std::path::Path;

use anyhow::{Context, Result};
pub use authoring::{Authoring, Declaration, Spelled};
pub use build_context::{Asset, BuildContext, BuildError, Job, Recipe};
pub use clues::{Channels, Clues, Interruption};
pub use crash::{Crash, Exhausted, Place};
pub use error::{CompileError, ErrorKind};
pub use framework::{Framework, Tests};
use harness_base::source::{self, Neighbours, SourceFile, Sources};
use harness_base::value::Api;
use harness_sandbox::{Command, Limits};
pub use heads::Head;
pub use native::bounds::UNCHECKED as UNCHECKED_BOUNDS;
pub use remark::{Remark, Warning};
pub use shell::{SCRIPTS, SHELL};
pub use toolchain::{Tool, Toolchain};

pub static ALL: &[&Language] = &[
    &c::C,
    &cpp::CPP,
    &java::JAVA,
    &python::PYTHON,
    &go::GO,
    &rust::RUST,
    &javascript::JAVASCRIPT,
];

/// The languages whose compiler an exercise can choose, with each choice.
pub static COMPILERS: &[(&str, &Language)] = &[
    ("gcc", &c::BY_GCC),
    ("gcc", &cpp::BY_GCC),
    ("clang", &c::BY_CLANG),
    ("clang", &cpp::BY_CLANG),
];

pub struct Language {
    /// As written in specs and after `--lang`.
    pub id: &'static str,
    pub name: &'static str,
    /// In lower case; the first is for new files.
    pub extensions: &'static [&'static str],
    /// Of files that are included rather than compiled; the usual two first.
    pub headers: &'static [&'static str],
    pub grammar: fn() -> tree_sitter::Language,
    /// The stem of a new file, from the exercise's.
    pub file_stem: fn(&str) -> String,
    /// A starter, made to fit a file of this name.
    pub fit_starter: fn(starter: &str, file: &str) -> String,
    /// The words with which a person starts the program whose main file this is.
    pub by_hand: fn(file: &str) -> Vec<String>,
    /// A student's file without its own main program, for a course's driver to use. No line moves.
    pub without_main: fn(file: &SourceFile, driver: &SourceFile) -> String,
    /// Loading a file runs it. So a course's code gets it as written, and `without_main` is a second try.
    pub runs_on_import: bool,
    /// A function can change a number or a string that it is given.
    pub changes_any_argument: bool,
    /// Two files of one program cannot both have a `main`.
    pub links_one_main: bool,
    /// It runs in a virtual machine, which takes long to fill a large stack.
    pub is_managed: bool,
    /// How soon a first answer comes, beside the other languages: the least is the soonest.
    pub start_rank: u8,
    /// Flags that give a program the environment of a contest.
    pub contest_flags: &'static [&'static str],
    /// Starts a comment line.
    pub comment: &'static str,
    /// Multiplies an exercise's CPU limit.
    pub cpu_factor: u32,
    /// Bytes that a run may use above the exercise's memory limit, for the runtime's own needs.
    pub runtime_memory: fn(&Limits) -> u64,
    /// Whether `Job::instrumented` gives a build that reports memory errors or overflow.
    pub instrumentable: bool,
    pub tool: Tool,
    /// Asks the tool that was found for its version, its real programs and its folders.
    pub inspect: fn(found: &Command) -> Result<Toolchain>,
    /// Whether a file has a `main`, or the function of the signature. Picks the main file of a folder.
    pub has_entry: fn(&SourceFile, Option<&Api>) -> bool,
    /// What the main file includes or imports, directly or not, and the files that implement that.
    pub companions: fn(main: &SourceFile, &Neighbours) -> Vec<SourceFile>,
    /// Fills the build context's folder with all that `launch` needs.
    pub build: fn(&BuildContext, &Job) -> Result<Recipe, BuildError>,
    pub launch: fn(&Built, &Limits) -> Command,
    /// Reads the stderr of a run that ended badly, or of an instrumented one.
    pub diagnose: fn(stderr: &str, &Sources) -> Crash,
    pub clues: &'static Clues,
    /// A file that builds without warnings and solves nothing: the function, or else a program.
    pub starter: fn(Option<&Api>) -> String,
    /// Where a program finds its first command-line argument, for a starter to say.
    pub first_argument: &'static str,
    pub rules: &'static rules::Rules,
    pub authoring: &'static Authoring,
    pub debugging: &'static debugging::Debugging,
    /// What of an `Api` the language cannot express, as in "C has no exceptions".
    pub cannot_express: fn(&Api) -> Option<String>,
    /// Its word for no value: `None`, `NULL`.
    pub null: &'static str,
}

/// Source files and their language.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub language: &'static Language,
    pub sources: Sources,
}

impl Program {
    pub fn of(language: &'static Language, main: SourceFile, others: Vec<SourceFile>) -> Self {
        Self { language, sources: Sources { main, others } }
    }

    /// `main`, with the neighbours that it includes or imports.
    pub fn gather(language: &'static Language, main: SourceFile, neighbours: &Neighbours) -> Self {
        let others = (language.companions)(&main, neighbours);
        Self { language, sources: Sources { main, others } }
    }
}

/// Whether a file of this name is a source file or a header in any language.
pub fn is_code(name: &str) -> bool {
    ALL.iter().any(|language| language.takes(name))
}

/// ".c, .py or .go"
pub fn extensions(languages: &[&Language]) -> String {
    let all: Vec<_> =
        languages.iter().map(|language| format!(".{}", language.extensions[0])).collect();
    match all.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => all.concat(),
    }
}

/// A finished build. Its folder has moved since it was built, and is now read-only.
pub struct Built<'a> {
    pub folder: &'a Path,
    pub recipe: &'a Recipe,
    pub toolchain: &'a Toolchain,
    /// The cache entries that `Recipe::shared` names, in order.
    pub shared: &'a [&'a Path],
}

impl Language {
    pub fn by_id(id: &str) -> Result<&'static Language> {
        let id = id.to_lowercase();
        let named = |l: &&Language| {
            l.id == id || l.name.to_lowercase() == id || l.extensions.contains(&id.as_str())
        };
        ALL.iter().copied().find(named).with_context(|| {
            let ids: Vec<_> = ALL.iter().map(|language| language.id).collect();
            format!("unknown language `{id}`; use one of {}", ids.join(", "))
        })
    }

    pub fn of_file(name: &str) -> Option<&'static Language> {
        let extension = source::extension(name);
        ALL.iter().copied().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// Whether a file of this name is a source file or a header of the language.
    pub fn takes(&self, name: &str) -> bool {
        let extension = source::extension(name);
        self.extensions.iter().chain(self.headers).any(|own| *own == extension)
    }

    /// The name of a new file with this stem.
    pub fn file_name(&self, stem: &str) -> String {
        format!("{}.{}", (self.file_stem)(stem), self.extensions[0])
    }

    /// The starter for a new file with this stem.
    pub fn starter_for_file(&self, stem: &str, api: Option<&Api>) -> String {
        (self.fit_starter)(&(self.starter)(api), &self.file_name(stem))
    }
}

/// `./queens`, for a language that compiles queens.cpp to that.
fn executable_by_hand(file: &str) -> Vec<String> {
    vec![format!("./{}", Path::new(file).file_stem().unwrap_or_default().display())]
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id)
    }
}
