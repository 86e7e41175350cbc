//! A file that a student handed in beside the graded sources, such as a write-up.

use harness_base::path::SlashPath;
use serde::{Deserialize, Serialize};

/// This is stored in a student's record as it is, so a new field must be optional.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OtherFile {
    pub name: String,
    pub bytes: u64,
    /// A hash of the content, or `None` if the file was too large to keep.
    pub hash: Option<String>,
    /// The content, if it is a text that is short enough to show.
    pub text: Option<String>,
}

/// What a browser can show a file as, going by its name.
#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    /// A picture of this media type.
    Picture(&'static str),
    Pdf,
    Other,
}

impl FileKind {
    pub fn of(name: &str) -> Self {
        match SlashPath::new(name).extension().as_str() {
            "png" => Self::Picture("image/png"),
            "jpg" | "jpeg" => Self::Picture("image/jpeg"),
            "gif" => Self::Picture("image/gif"),
            "webp" => Self::Picture("image/webp"),
            "bmp" => Self::Picture("image/bmp"),
            "svg" => Self::Picture("image/svg+xml"),
            "pdf" => Self::Pdf,
            _ => Self::Other,
        }
    }
}
