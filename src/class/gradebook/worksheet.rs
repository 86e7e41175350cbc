//! What Moodle's grading worksheet says beside grades: times, deadlines, drafts and locks.
//!
//! A status is phrases with ` - ` between them, in the language of whoever downloaded it:
//!
//! ```text
//! Submitted for grading - 2 days 3 hours late - Extension granted until: Monday, 5 October 2026, 9:00 AM
//! ```
//!
//! The first phrase is the state. A later one with a year in it is an extension. A later one with
//! any other number says how far the student is past their own deadline.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use jiff::civil::DateTime;

use super::columns::CourseSystem;
use super::dates::Dates;
use super::export::{Gradebook, StudentRow};
use super::state::SubmissionState;
use crate::class::timestamp;

const STATUS_HEADINGS: [&str; 9] =
    ["Status", "Statut", "Estado", "Estatus", "Stato", "ステータス", "状态", "狀態", "상태"];
const NO: [&str; 14] = [
    "no",
    "nein",
    "non",
    "não",
    "nee",
    "nej",
    "nei",
    "nie",
    "ne",
    "ei",
    "нет",
    "いいえ",
    "否",
    "아니오",
];

/// The cells of one row that a `SubmissionState` is read from.
struct Cells<'a> {
    submitted: Option<&'a str>,
    due_date: Option<&'a str>,
    status: Option<&'a str>,
}

impl<'a> Cells<'a> {
    fn later_phrases(&self) -> impl Iterator<Item = &'a str> {
        phrases(self.status.unwrap_or_default()).skip(1)
    }

    fn extension(&self) -> Option<&'a str> {
        let phrase = self.later_phrases().find(|phrase| has_year(phrase))?;
        Some(phrase.split_once(": ").map_or(phrase, |(_, date)| date))
    }

    fn is_past_deadline(&self) -> Option<bool> {
        self.status?;
        let is_duration = |phrase: &str| phrase.contains(char::is_numeric) && !has_year(phrase);
        Some(self.later_phrases().any(is_duration))
    }

    /// Whether the work is a draft. In any language, only that state has words in brackets, as in
    /// `Draft (not submitted)`.
    fn is_draft(&self) -> bool {
        let state = self.status.and_then(|status| phrases(status).next());
        state.is_some_and(|state| state.contains(['(', '（']))
    }
}

/// Splits a status into its phrases. A spreadsheet may have turned the hyphens between them into
/// dashes.
fn phrases(status: &str) -> impl Iterator<Item = &str> {
    status.split(" - ").flat_map(|piece| piece.split(['–', '—']))
}

fn has_year(text: &str) -> bool {
    text.split(|c: char| !c.is_numeric()).any(|digits| digits.chars().count() == 4)
}

/// Returns a cell's text, or `None` if there is no such column, or the cell is empty or a dash.
fn filled(entry: StudentRow<'_>, column: Option<usize>) -> Option<&str> {
    Some(entry.row.cell(column?)).filter(|cell| !matches!(*cell, "" | "-"))
}

impl Gradebook {
    /// Finds the columns `Last modified (submission)` and `Last modified (grade)`. In any language
    /// they are the headings after the grade's that end in a word in brackets.
    pub(super) fn modified_columns(&self) -> (Option<usize>, Option<usize>) {
        let headings = self.headings();
        let bracketed: Vec<_> = (self.grade + 1..headings.cells().count())
            .filter(|&at| {
                self.system == CourseSystem::Moodle && headings.cell(at).ends_with([')', '）'])
            })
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

    fn status_column(&self) -> Option<usize> {
        let has_phrases = |&at: &usize| {
            let mut later = self.entries().flat_map(|entry| phrases(entry.row.cell(at)).skip(1));
            later.any(|phrase| phrase.contains(char::is_numeric))
        };
        let headed = STATUS_HEADINGS.iter().find_map(|heading| self.headings().column(heading));
        headed.or_else(|| (1..self.grade).find(has_phrases))
    }

    /// Finds the column of due dates. If any student has an individual due date, Moodle puts three
    /// columns after the status: the opening date, the due date and the cut-off date.
    fn due_date_column(&self, status: Option<usize>) -> Option<usize> {
        if let Some(headed) = self.headings().column("Due date") {
            return Some(headed);
        }
        // The due dates should be two columns after the status. But if no student has an individual
        // due date, that column holds a team's or a grader's name, so check that it contains dates.
        let column = status? + 2;
        let has_dates = self.entries().any(|entry| timestamp::is_date(entry.row.cell(column)));
        if column + 1 >= self.grade || !has_dates {
            return None;
        }
        Some(column)
    }

    /// Reads each row's `SubmissionState`. If the assignment has a deadline (`due`), an unreadable
    /// date is an error, because the late penalty depends on that date.
    pub(super) fn read_states(&mut self, due: Option<DateTime>) -> Result<()> {
        if self.system != CourseSystem::Moodle {
            return Ok(());
        }
        let ((submitted, graded), status) = (self.modified_columns(), self.status_column());
        let due_date = self.due_date_column(status);
        let date_cells = |entry| [submitted, due_date, graded].map(|column| filled(entry, column));
        let dates = Dates::of(&Vec::from_iter(self.entries().flat_map(date_cells).flatten()), due);
        let all_in = |column| {
            let cells = self.entries().filter_map(move |entry| filled(entry, column));
            cells.filter_map(|cell| dates.read(cell).ok())
        };
        let usual_deadline = due.or(all_in(due_date).min());
        // The latest modification time in the worksheet is a lower bound on when the worksheet was
        // downloaded.
        let downloaded_after = all_in(submitted).chain(all_in(graded)).max();

        let mut states = BTreeMap::new();
        for entry in self.entries() {
            let [submitted, due_date, status] =
                [submitted, due_date, status].map(|column| filled(entry, column));
            let cells = Cells { submitted, due_date, status };
            let read = |cell: Option<&str>| match cell.map(|cell| dates.read(cell)).transpose() {
                Err(_) if due.is_none() => Ok(None),
                time => time.with_context(|| format!("line {}", entry.row.line)),
            };
            let own_deadline = cells.extension().or(cells.due_date);
            let deadline = read(own_deadline)?;
            let is_past_deadline = cells.is_past_deadline();
            let has_more_time = match deadline {
                Some(deadline) => cells.extension().is_some() || Some(deadline) > usual_deadline,
                None => own_deadline.is_some(),
            };
            let has_run_out = is_past_deadline == Some(true)
                || deadline.is_some_and(|deadline| Some(deadline) < downloaded_after);
            let state = SubmissionState {
                submitted: read(cells.submitted)?,
                deadline,
                is_past_deadline,
                may_still_hand_in: has_more_time && !has_run_out,
                is_draft: cells.is_draft(),
            };
            states.insert(entry.index, state);
        }
        self.states = states;
        self.notices.extend(dates.notice);
        Ok(())
    }

    pub(in crate::class) fn is_worksheet(&self) -> bool {
        self.system == CourseSystem::Moodle
    }

    /// Whether a row has a time of handing in, readable or not.
    pub(super) fn has_time(&self, entry: StudentRow) -> bool {
        filled(entry, self.modified_columns().0).is_some()
    }

    /// Whether the row's grade is locked, so that Moodle would ignore it in an upload. If the
    /// heading `Grade can be changed` is translated, it is found just before the `Last modified`
    /// columns.
    pub(super) fn is_locked(&self, entry: StudentRow) -> bool {
        let (submitted, graded) = self.modified_columns();
        let before_times = submitted.or(graded).and_then(|at| at.checked_sub(1));
        let column = self.headings().column("Grade can be changed").or(before_times);
        filled(entry, column).is_some_and(|cell| NO.contains(&cell.to_lowercase().as_str()))
    }
}
