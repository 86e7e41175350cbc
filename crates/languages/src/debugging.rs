//! What a language must tell for its code to be put in a debugger, and where that first stops.

use std::path::{Path, PathBuf};

use harness_base::source::SourceFile;
use harness_base::text;
use harness_base::value::Script;
use harness_sandbox::Command;
use serde::Serialize;

use crate::syntax::{self, Element};
use crate::{Language, Toolchain};

pub struct Debugging {
    /// After the exercise's own, for a build whose lines and variables are all there.
    pub flags: &'static [&'static str],
    /// The best first.
    pub debuggers: &'static [&'static Debugger],
    /// What to do when there is none of them.
    pub install: &'static str,
    /// A program starts at the top of its file, not in `main`.
    pub starts_at_top: bool,
}

pub struct Debugger {
    pub name: &'static str,
    pub find: fn(&Toolchain) -> Option<PathBuf>,
    /// How to start it in a `Stage`, so that it runs the program as far as the first stop.
    pub command: fn(&Session) -> Command,
    /// The program's own command, with what this debugger needs of it.
    pub adapt: fn(Command) -> Command,
    pub words: Vocabulary,
}

/// What a beginner types, with `x` for a variable and 12 for a line.
pub struct Vocabulary {
    pub next: &'static str,
    pub step: &'static str,
    pub print: &'static str,
    pub list: &'static str,
    /// `CLASS` stands for `Stop::class`.
    pub stop: &'static str,
    pub resume: &'static str,
    pub callers: &'static str,
    pub quit: &'static str,
    /// Further commands, each with what it does.
    pub more: &'static [(&'static str, &'static str)],
}

/// For a debugger that shows a crash in a library's code.
pub const UP: (&str, &str) = ("up", "look at the caller instead");

/// One program in one debugger. Its JSON is for the parts that are written in other languages.
#[derive(Serialize)]
pub struct Session<'a> {
    /// What `Debugger::find` found.
    #[serde(skip)]
    pub tool: &'a Path,
    #[serde(skip)]
    pub toolchain: &'a Toolchain,
    #[serde(skip)]
    pub program: &'a Command,
    /// The folder of the build.
    pub build: &'a Path,
    pub files: &'a [Listed<'a>],
    /// None for the top of the file.
    pub stops: &'a [Stop],
    /// It stops at every call. Else only at the first, so that recursion can be run to its end.
    pub repeats: bool,
}

/// A source file, as a debugger is to list it.
#[derive(Serialize)]
pub struct Listed<'a> {
    #[serde(flatten)]
    pub file: &'a SourceFile,
    pub path: PathBuf,
}

/// A function of the student's.
#[derive(Serialize)]
pub struct Stop {
    pub name: String,
    /// The innermost class around it.
    pub class: Option<String>,
    pub file: String,
    /// That of its first statement.
    pub line: usize,
}

impl Session<'_> {
    pub fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

/// How a run comes to the student's code.
pub enum Entrance<'a> {
    Main,
    Calls(&'a Script),
    /// The course's driver or test may call anything.
    Course,
}

impl Language {
    /// Where to stop in the student's files: at what is called by name, or else at every function.
    pub fn stops<'a>(
        &self,
        files: impl Iterator<Item = &'a SourceFile>,
        entrance: &Entrance,
    ) -> Vec<Stop> {
        let (mains, others): (Vec<_>, Vec<_>) =
            files.flat_map(|file| self.stops_in(file)).partition(|stop| stop.name == "main");
        match entrance {
            Entrance::Main if self.debugging.starts_at_top => Vec::new(),
            Entrance::Main if !mains.is_empty() => mains,
            Entrance::Calls(script) => {
                let is_called = |stop: &Stop| is_called(script, &stop.name);
                let (called, rest): (Vec<_>, _) = others.into_iter().partition(is_called);
                if called.is_empty() { rest } else { called }
            }
            Entrance::Main | Entrance::Course => others,
        }
    }

    /// Returns a stop for each function of a file that has a name and a body.
    fn stops_in(&self, file: &SourceFile) -> Vec<Stop> {
        if !self.takes(&file.name) {
            return Vec::new();
        }
        let Some(parsed) = self.grammar.parse(&file.text) else { return Vec::new() };
        let elements = parsed.elements();
        let stop_at = |function: &Element| {
            let (name, body) = (function.own_or_given_name()?, function.body?);
            let class = elements.around(function).find(|outer| outer.role.can_have_methods());
            let class = class.and_then(|class| syntax::field(class.node, "name", &file.text));
            let first_statement = syntax::children(body).first().copied().unwrap_or(body);
            Some(Stop {
                name: syntax::text_of(name, &file.text).rsplit([':', '.']).next()?.to_owned(),
                class: class.map(str::to_owned),
                file: file.name.clone(),
                line: syntax::line_of(first_statement),
            })
        };
        elements.iter().filter(|element| element.role.is_callable()).filter_map(stop_at).collect()
    }
}

/// A method may have its class's name before its own, as in C. A constructor has one of a few.
fn is_called(script: &Script, name: &str) -> bool {
    const CONSTRUCTORS: [&str; 4] = ["init", "constructor", "new", "create"];
    let mut called = (0..script.calls.len()).map(|index| script.signature(index));
    if !script.api.is_class {
        return called.any(|entry| entry.rank(name).is_some());
    }
    let mut names = called.flat_map(|entry| entry.names()).chain(CONSTRUCTORS);
    names.any(|called| text::squashed(name).ends_with(&text::squashed(called)))
}
