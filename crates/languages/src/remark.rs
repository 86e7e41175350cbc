//! What the compiler, a memory check or a rule says about one line of the student's code.

use std::fmt;

use harness_base::source::Sources;
use harness_base::text;
use serde::{Deserialize, Serialize};

use super::SourceLine;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub words: String,
    pub place: Option<SourceLine>,
    /// This is the text of the line that `place` names.
    pub code: Option<String>,
}

/// A compiler warning from a build that succeeded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub place: SourceLine,
    /// This is the compiler's own message.
    pub message: String,
}

impl Remark {
    pub fn new(words: impl AsRef<str>) -> Self {
        Self { words: text::shorten(words.as_ref(), 300), place: None, code: None }
    }

    /// Returns `None` if the place is in none of these files.
    pub fn at(words: impl AsRef<str>, place: &SourceLine, files: &Sources) -> Option<Self> {
        let code = text::shorten(place.code(files)?.trim(), 200);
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
