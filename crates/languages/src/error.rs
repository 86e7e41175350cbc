//! The facts about a failed build or a crash. Each language's reader of its compiler or runtime
//! fills them in, and `judge/blame.rs` decides from them whose fault it is.

use harness_base::text;
use serde::{Deserialize, Serialize};

use super::SourceLine;

/// Lines of compiler output that are kept. The first error is the one to fix.
const MAX_DIAGNOSTIC_LINES: usize = 40;
const MAX_MESSAGE_CHARACTERS: usize = 300;

/// Says what sort of error a compiler or a runtime reported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ErrorKind {
    /// The file does not parse.
    Syntax,
    /// A module, package or header was not found. The name is spelt as the code spells it, such as
    /// `numpy`, `./helper`, `org.junit.Test` or `gmp.h`.
    MissingImport { name: String },
    /// The module was found, but it lacks a name that is imported from it.
    MissingMember { module: String },
    /// A later toolchain accepts the code. `version` is the earliest such version, as in `Java 25`.
    NeedsNewer { version: String },
    /// The code is in a version of the language that no current toolchain runs, such as Python 2.
    Obsolete,
    /// A runtime check in the standard library aborted the run, as for an index out of range.
    LibraryCheck,
    #[default]
    Other,
}

impl ErrorKind {
    pub fn needs_newer(version: impl Into<String>) -> Self {
        Self::NeedsNewer { version: version.into() }
    }

    pub fn missing_import(name: &str) -> Self {
        Self::MissingImport { name: text::shorten(name, MAX_MESSAGE_CHARACTERS) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompileError {
    /// The first error is on this line, in a file of the student's or of the course's.
    pub place: Option<SourceLine>,
    pub kind: ErrorKind,
    /// The message is one line without the place, such as "expected ';' before '}' token".
    pub message: String,
    /// This is the compiler's output, or our advice, with the student's own file names and lines.
    pub output: String,
}

impl CompileError {
    /// Makes an error that has no place and is of the kind `Other`.
    pub fn new(message: impl AsRef<str>, output: impl AsRef<str>) -> Self {
        Self {
            place: None,
            kind: ErrorKind::Other,
            message: text::shorten(message.as_ref(), MAX_MESSAGE_CHARACTERS),
            output: text::first_lines(output.as_ref(), MAX_DIAGNOSTIC_LINES),
        }
    }

    pub fn at(self, place: impl Into<Option<SourceLine>>) -> Self {
        Self { place: place.into(), ..self }
    }

    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Makes an error with the same place and kind, but with other words.
    pub fn reworded(&self, message: impl AsRef<str>, output: impl AsRef<str>) -> Self {
        Self::new(message, output).at(self.place.clone()).of_kind(self.kind.clone())
    }

    /// Joins the place and the message, as in "queens.cpp:15: expected ';' before '}' token".
    pub fn summary(&self) -> String {
        match &self.place {
            Some(place) => format!("{place}: {}", self.message),
            None => self.message.clone(),
        }
    }
}
