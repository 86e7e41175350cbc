//! Names one line of one source file.

use std::fmt;

use harness_base::notebook::{self, CellLine};
use harness_base::source::{SourceFile, Sources};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// This is a `SourceFile::name`.
    pub file: String,
    /// The line in `SourceFile::text`.
    pub line: usize,
    /// Where the line is in the notebook, if the file was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Box<CellLine>>,
}

impl SourceLine {
    pub fn of(file: &SourceFile, line: usize) -> Self {
        let cell = notebook::place_of(&file.text, line).map(Box::new);
        Self { file: file.name.clone(), line, cell }
    }

    /// Makes a place in a file whose text is not at hand.
    pub fn named(file: String, line: usize) -> Self {
        Self { file, line, cell: None }
    }

    /// Names the line without its file, as in "line 12" or "cell 3, line 2".
    pub fn within_file(&self) -> String {
        match &self.cell {
            Some(cell) => cell.to_string(),
            None => format!("line {}", self.line),
        }
    }

    /// Returns the text of the line.
    pub fn code<'a>(&self, sources: &'a Sources) -> Option<&'a str> {
        let file = sources.all().find(|file| file.name == self.file)?;
        file.text.lines().nth(self.line.checked_sub(1)?)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.cell {
            Some(cell) => write!(f, "{}, {cell}", cell.notebook),
            None => write!(f, "{}:{}", self.file, self.line),
        }
    }
}
