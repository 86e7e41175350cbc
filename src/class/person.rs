//! The facts about a student that the gradebook and the overrides need.

use std::collections::BTreeMap;

use super::marks::StudentName;
use crate::exercise::HandedIn;
use crate::score::{self, Mark};

#[derive(Clone, Default)]
pub struct Person {
    /// The gradebook's name for the student once they are found in it, and else the download's.
    pub student: String,
    /// The download's name for the student, where the gradebook's has replaced it.
    pub alias: Option<String>,
    pub id: String,
    /// The school's own number for the student, where the download has it beside the id.
    pub school_id: String,
    /// The name and the id in each of the student's rows of the gradebook. A team has several.
    pub gradebook_rows: Vec<StudentName>,
    pub slug: String,
    /// The path in the download of one of the student's files.
    pub upload: Option<String>,
    /// The indices of the other members of the group that handed in the same upload.
    pub partners: Vec<usize>,
    pub score: Option<f64>,
    /// The score that the last run into the same folder gave.
    pub earlier_score: Option<f64>,
    /// The points from the cases alone.
    pub automatic: Option<f64>,
    /// The id of each part, with the points from its cases.
    pub parts: Vec<(String, Mark)>,
    pub max_score: f64,
    /// Whether missing marks on the rubric are all that keeps the student from a score.
    pub awaits_marks: bool,
    pub is_marked_late: bool,
    pub handed_in: Option<HandedIn>,
    /// A hash of the graded sources.
    pub work: String,
    /// A hash of the other files that were handed in, if the record has them.
    pub other_files: Option<String>,
    /// A hash of all the student's files in a Moodle download, whether they were graded or not.
    pub uploads: Option<String>,
    /// The time of handing in that the last Moodle worksheet gave.
    pub worksheet_time: Option<String>,
    /// The student's feedback, if the gradebook has a column for it.
    pub feedback: Option<String>,
}

impl Person {
    /// Whether the download gives nothing but a name, as for work that was put there by hand.
    pub fn has_only_a_name(&self) -> bool {
        self.id == self.name_in_download()
    }

    pub fn name_in_download(&self) -> &str {
        self.alias.as_ref().unwrap_or(&self.student)
    }
}

/// Students, grouped by the notice that concerns them.
#[derive(Default)]
pub struct StudentsByNotice(BTreeMap<&'static str, Vec<String>>);

impl StudentsByNotice {
    pub fn add(&mut self, what: &'static str, name: &str, id: &str) {
        self.0.entry(what).or_default().push(score::who(name, id));
    }

    /// Like `add`, but appends a `detail` to this student's name.
    pub fn add_with(&mut self, what: &'static str, person: &Person, detail: &str) {
        let who = score::who(&person.student, &person.id);
        self.0.entry(what).or_default().push(format!("{who}, {detail}"));
    }

    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(what, who)| format!("{what} ({}): {}", who.len(), who.join("; ")))
    }
}
