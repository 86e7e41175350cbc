//! What is stored of one student.

use serde::{Deserialize, Serialize};

use crate::exercise::HandedIn;
use crate::score::{GradedPart, OtherFile};

pub const FORMAT: u32 = 3;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StudentRecord {
    pub format: u32,
    pub student: String,
    pub id: String,
    pub school_id: String,
    /// Whether the course system itself marked the work as late.
    pub late: bool,
    pub handed_in: Option<HandedIn>,
    /// A hash of all the student's files, if the download is Moodle's.
    pub uploads: Option<String>,
    /// The guesses that were made about the submission as a whole.
    pub attention: Vec<String>,
    pub attachment: Option<Attachment>,
    pub parts: Vec<PartRecord>,
    /// What was handed in beside the parts' sources, or `None` if that was not kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_files: Option<Vec<OtherFile>>,
}

/// A file in the download, whose name tells the course system whom feedback is for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    /// The index of the part, if this file is that part's main file.
    pub part: Option<usize>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PartRecord {
    /// A hash of all that decided the outcome, or `None` if nothing was judged.
    pub key: Option<String>,
    /// The report for the student. It is stored because `harness merge` does not load the exercise,
    /// and so could not generate the report.
    pub feedback: String,
    /// The same report with the hidden cases explained, if that differs.
    pub revealed: Option<String>,
    #[serde(with = "super::stored_part")]
    pub graded: GradedPart,
}

impl PartRecord {
    pub fn unjudged(graded: GradedPart) -> Self {
        Self { key: None, feedback: String::new(), revealed: None, graded }
    }
}
