//! Something said about a line of the student's: by the compiler, a memory check or a rule.

use std::fmt;

use harness_base::source::Sources;
use harness_base::text;
use serde::{Deserialize, Serialize};

use super::SourceLine;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub words: String,
    pub place: Option<SourceLine>,
    /// The source line at `place`.
    pub code: Option<String>,
}

/// From a build that succeeded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub place: SourceLine,
    /// In the compiler's words.
    pub message: String,
}

impl Remark {
    pub fn new(words: impl AsRef<str>) -> Self {
        Self { words: text::shorten(words.as_ref(), 300), place: None, code: None }
    }

    /// None if the place is in none of these files.
    pub fn at(words: impl AsRef<str>, place: &SourceLine, files: &Sources) -> Option<Self> {
        let file = files.all().find(|file| file.name == place.file)?;
        let code = text::shorten(file.text.lines().nth(place.line.checked_sub(1)?)?.trim(), 200);
        Some(Self { place: Some(place.clone()), code: Some(code), ..Self::new(words) })
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.words),
            None => f.write_str(&self.words),
        }
    }
}
