//! What is stored of one student.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::exercise::HandedIn;
use crate::outcome::Verdict;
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
    /// Whether the part is a project that was judged with no reference.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_reference: bool,
    #[serde(with = "super::stored_part")]
    pub graded: GradedPart,
}

/// What a score and the page need of a record. It is cheap to clone, since the files are shared.
#[derive(Clone)]
pub struct Work {
    pub attention: Vec<String>,
    pub parts: Arc<[GradedPart]>,
    pub other_files: Arc<[OtherFile]>,
    /// Whether a marker has anything to look at: code, or any other file, such as a write-up.
    pub is_markable: bool,
}

impl From<StudentRecord> for Work {
    fn from(record: StudentRecord) -> Self {
        let parts: Arc<[_]> = record.parts.into_iter().map(|part| part.graded).collect();
        let may_have_code =
            |part: &GradedPart| part.outcome.verdict() != Verdict::Missing || part.is_undecided;
        let has_other_files = match &record.other_files {
            Some(files) => !files.is_empty(),
            None => record.attachment.is_some(),
        };
        Self {
            is_markable: has_other_files || parts.iter().any(may_have_code),
            attention: record.attention,
            parts,
            other_files: record.other_files.unwrap_or_default().into(),
        }
    }
}

impl PartRecord {
    pub fn unjudged(graded: GradedPart) -> Self {
        Self { key: None, feedback: String::new(), revealed: None, lacks_reference: false, graded }
    }
}
