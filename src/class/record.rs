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
    /// By the course system's own mark.
    pub late: bool,
    pub handed_in: Option<HandedIn>,
    /// The guesses that were made about the submission as a whole.
    pub attention: Vec<String>,
    pub attachment: Option<Attachment>,
    pub parts: Vec<PartRecord>,
}

/// A file in the download, whose name tells the course system whom feedback is for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    /// The part whose main file it is.
    pub part: Option<usize>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PartRecord {
    /// A hash of all that decided the outcome; none if nothing was judged.
    pub key: Option<String>,
    /// The report for the student, since `merge` has no exercise to make it from.
    pub feedback: String,
    /// The same with the hidden cases, where that differs.
    pub revealed: Option<String>,
    pub graded: GradedPart,
}

impl PartRecord {
    pub fn unjudged(graded: GradedPart) -> Self {
        Self { key: None, feedback: String::new(), revealed: None, graded }
    }
}

/// Format 1, which had one exercise for each student.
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
            attention: Vec::new(),
            attachment: None,
            parts: vec![PartRecord { key, feedback, revealed: None, graded: part }],
        }
    }
}
