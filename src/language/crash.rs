//! What a language's runtime said about a crash.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crash {
    /// In plain words, lower case first: "index 8 is outside board[8]". None if stderr does not say.
    pub cause: Option<String>,
    /// The innermost frame in the student's own files.
    pub place: Option<Place>,
    pub exhausted: Option<Exhausted>,
    /// Stderr without the runtime's report: what the student printed there.
    pub printed: String,
}

/// A full stack is a runtime error, however much memory it took; a full heap is a memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Stack,
    Heap,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// A `SourceFile::name`.
    pub file: String,
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
