//! What is stored of one student, and how the first release stored it.

use serde::{Deserialize, Serialize};

use crate::exercise::HandedIn;
use crate::score::GradedPart;

pub const FORMAT: u32 = 2;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub student: String,
    pub id: String,
    pub school_id: String,
    /// Whether the course system itself marked the work as late.
    pub late: bool,
    pub handed_in: Option<HandedIn>,
    /// A hash of all the student's files, if the download is Moodle's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uploads: Option<String>,
    /// The guesses that were made about the submission as a whole.
    pub attention: Vec<String>,
    pub attachment: Option<Attachment>,
    pub parts: Vec<PartRecord>,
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
    /// The report for the student. It is stored because `merge` has no exercise to make it from.
    pub feedback: String,
    /// The same report with the hidden cases explained, if that differs.
    pub revealed: Option<String>,
    pub graded: GradedPart,
}

impl PartRecord {
    pub fn unjudged(graded: GradedPart) -> Self {
        Self { key: None, feedback: String::new(), revealed: None, graded }
    }
}

/// A record in format 1, which had one exercise for each student.
#[derive(Deserialize)]
pub struct FirstRecord {
    key: Option<String>,
    feedback: String,
    graded: FirstGraded,
}

#[derive(Deserialize)]
struct FirstGraded {
    student: String,
    id: String,
    late: bool,
    #[serde(flatten)]
    part: GradedPart,
}

impl From<FirstRecord> for Record {
    fn from(FirstRecord { key, feedback, graded }: FirstRecord) -> Self {
        let FirstGraded { student, id, late, part } = graded;
        Self {
            format: FORMAT,
            student,
            id,
            school_id: String::new(),
            late,
            handed_in: None,
            uploads: None,
            attention: Vec::new(),
            attachment: None,
            parts: vec![PartRecord { key, feedback, revealed: None, graded: part }],
        }
    }
}
