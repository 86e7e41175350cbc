//! Chooses the rows and columns of an export that go into the file to upload.
//!
//! An import overwrites the course system's current value with every cell in the file. A cell that
//! is merely copied from the export could therefore undo a grade entered after the export, so other
//! grades are left out. Moodle's worksheet is the exception and is uploaded whole: it covers one
//! assignment, and Moodle skips rows that changed after it was downloaded.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{self, CourseSystem};
use super::export::Gradebook;

impl Gradebook {
    /// Makes the file with these new cells, each given by its row's index and its column.
    pub(super) fn upload(&self, cells: &BTreeMap<(usize, usize), String>) -> Vec<u8> {
        let mut rows: BTreeSet<_> = cells.keys().map(|(row, _)| *row).collect();
        if self.system == CourseSystem::Moodle {
            rows.extend(self.entries().map(|entry| entry.index));
        }
        // Canvas has rows such as `Points Possible` between its headings and its students.
        let first_student = self.entries().next().map_or(self.heading + 1, |entry| entry.index);
        rows.extend(self.heading..first_student);
        let rows = Vec::from_iter(rows);
        let columns: Vec<_> =
            (0..self.headings().cells().count()).filter(|&at| self.is_uploaded(at)).collect();
        self.sheet.excerpt(&rows, &columns, cells)
    }

    fn is_uploaded(&self, column: usize) -> bool {
        let headings = self.headings();
        let heading = headings.cell(column);
        if column == self.grade
            || column == self.id
            || columns::is_identity(heading)
            || columns::is_structure(heading)
        {
            return true;
        }
        // If the headings are in an unknown language, the columns that identify a student are
        // recognised by coming before the first grade column.
        let is_before_all =
            |is_grade: fn(&str) -> bool| headings.cells().position(is_grade) > Some(column);
        match self.system {
            CourseSystem::Moodle => true,
            // With English headings, the identifying columns were all kept above. Any other column
            // before the grades holds the instructor's notes.
            CourseSystem::Canvas if headings.column("Section").is_some() => false,
            CourseSystem::Canvas => is_before_all(columns::is_canvas_assignment),
            CourseSystem::Blackboard => {
                is_before_all(|heading| heading.contains('|'))
                    || self.blackboard_comment_columns().contains(&column)
            }
            CourseSystem::Brightspace => {
                is_before_all(|heading| {
                    heading.to_lowercase().contains(" grade") || heading.contains('<')
                }) || self.entries().all(|entry| entry.row.cell(column) == "#")
            }
        }
    }

    /// Blackboard puts a grade's notes and feedback between it and the next grade.
    fn blackboard_comment_columns(&self) -> Vec<usize> {
        let later = self.headings().cells().enumerate().skip(self.grade + 1);
        later.take_while(|(_, heading)| !heading.contains('|')).map(|(at, _)| at).collect()
    }

    /// Finds the column with this heading among those that belong to the grade's column in
    /// Blackboard.
    pub(super) fn blackboard_column(&self, heading: &str) -> Option<usize> {
        let is_headed = |&at: &usize| self.headings().cell(at).eq_ignore_ascii_case(heading);
        self.blackboard_comment_columns().into_iter().find(is_headed)
    }

    /// Finds the column of comments for the student, which holds HTML.
    pub(super) fn comment_column(&self) -> Option<usize> {
        let headings = self.headings();
        match self.system {
            CourseSystem::Moodle => headings.column("Feedback comments").or_else(|| {
                let next = self.modified_columns().1? + 1;
                if headings.column("Identifier").is_some() || headings.cell(next).is_empty() {
                    return None;
                }
                Some(next)
            }),
            CourseSystem::Blackboard => self.blackboard_column("Feedback to Learner"),
            CourseSystem::Canvas | CourseSystem::Brightspace => None,
        }
    }

    pub fn takes_comments(&self) -> bool {
        self.comment_column().is_some()
    }
}
