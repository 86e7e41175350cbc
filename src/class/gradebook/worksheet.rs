//! What some gradebooks hold beside grades: times of handing in, and comments.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::columns::System;
use super::export::{Entry, Gradebook};
use super::matching::Matches;
use crate::class::clock;
use crate::exercise::HandedIn;

impl Gradebook {
    /// Moodle's `Last modified (submission)` and `Last modified (grade)`. In any language they are
    /// the headings after the grade's that end in a word in brackets.
    fn modified_columns(&self) -> (Option<usize>, Option<usize>) {
        let headings = self.headings();
        let bracketed: Vec<_> = (self.grade + 1..headings.cells().count())
            .filter(|&at| self.system == System::Moodle && headings.cell(at).ends_with([')', '）']))
            .collect();
        let (submission, grade) = match bracketed[..] {
            [first, .., last] => (Some(first), Some(last)),
            _ => (None, bracketed.first().copied()),
        };
        (
            headings.column("Last modified (submission)").or(submission),
            headings.column("Last modified (grade)").or(grade),
        )
    }

    /// What a row says of when its work was handed in, if anything.
    pub(super) fn time_cell<'a>(&self, entry: Entry<'a>) -> Option<&'a str> {
        Some(entry.row.cell(self.modified_columns().0?)).filter(|cell| !matches!(*cell, "" | "-"))
    }

    fn time(&self, entry: Entry) -> Result<Option<HandedIn>> {
        let read = |cell| {
            clock::read(cell).map(HandedIn::Shown).with_context(|| {
                format!(
                    "{}, line {}: cannot read the date `{cell}`; write it as in 2026-10-01 23:59, or download the worksheet again with Moodle in English",
                    self.path.display(),
                    entry.row.line
                )
            })
        };
        self.time_cell(entry).map(read).transpose()
    }

    pub fn check_times(&self) -> Result<()> {
        self.entries().try_for_each(|entry| self.time(entry).map(drop))
    }

    /// By the student's index in the class.
    pub(in crate::class) fn times(&self, matches: &Matches) -> Result<BTreeMap<usize, HandedIn>> {
        let mut times = BTreeMap::new();
        for entry in self.entries() {
            times.extend(matches.rows.get(&entry.index).copied().zip(self.time(entry)?));
        }
        Ok(times)
    }

    /// The column that the student reads, which holds HTML.
    pub(super) fn comment_column(&self) -> Option<usize> {
        let headings = self.headings();
        match self.system {
            System::Moodle => headings.column("Feedback comments").or_else(|| {
                let next = self.modified_columns().1? + 1;
                (headings.column("Identifier").is_none() && !headings.cell(next).is_empty())
                    .then_some(next)
            }),
            System::Blackboard => headings.column("Feedback to Learner"),
            System::Canvas | System::Brightspace => None,
        }
    }

    pub fn takes_comments(&self) -> bool {
        self.comment_column().is_some()
    }
}

/// Feedback as HTML that keeps its lines and drawings.
pub fn comment(feedback: &str) -> String {
    format!("<pre>{}</pre>", minijinja::HtmlEscape(feedback.trim_end()))
}
