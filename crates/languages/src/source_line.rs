//! Names one line of one source file.

use std::fmt;

use harness_base::source::{SourceFile, Sources};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// This is a `SourceFile::name`.
    pub file: String,
    pub line: usize,
}

impl SourceLine {
    pub fn of(file: &SourceFile, line: usize) -> Self {
        Self::named(file.name.clone(), line)
    }

    /// Makes a place in a file whose text is not at hand.
    pub fn named(file: String, line: usize) -> Self {
        Self { file, line }
    }

    /// Returns the text of the line.
    pub fn code<'a>(&self, sources: &'a Sources) -> Option<&'a str> {
        let file = sources.all().find(|file| file.name == self.file)?;
        file.text.lines().nth(self.line.checked_sub(1)?)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
