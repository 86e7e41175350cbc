//! Describes the error behind a failed build or a crash. Each language fills in these types by
//! parsing the output of its compiler or runtime. `judge/blame.rs` then uses them to decide whether
//! the student is at fault.

use harness_base::text;
use serde::{Deserialize, Serialize};

use super::SourceLine;

/// How many lines are kept from the start of a compiler's output. The rest can be dropped, since
/// the student should fix the first error first.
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
    /// A notebook does what Jupyter allows and the harness does not, such as using the network.
    NeedsJupyter,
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
    /// The full text to show: the compiler's output, or the harness's advice. Locations in it use
    /// the student's own file names and line numbers.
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
