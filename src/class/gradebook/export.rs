//! A gradebook as it was exported: its students, and what its grades are out of.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::columns::{self, CourseSystem};
use super::state::SubmissionState;
use crate::class::number::{self, Number};
use crate::class::sheet::{Row, Sheet};
use crate::exercise::LatePolicy;

pub struct Gradebook {
    pub(super) sheet: Sheet,
    pub(super) system: CourseSystem,
    /// The index of the row of headings.
    pub(super) heading: usize,
    pub(super) id: usize,
    pub(super) grade: usize,
    pub(super) out_of: OutOf,
    /// What a Moodle worksheet says of each row's submission, by the row's index.
    pub(super) states: BTreeMap<usize, SubmissionState>,
    /// Notices of the guesses that were made while reading the file.
    pub(super) notices: Vec<String>,
}

pub enum OutOf {
    Points(Number),
    Unstated,
    /// The column takes words such as Pass and Fail in place of points.
    Scale,
}

/// A student's row.
#[derive(Clone, Copy)]
pub struct StudentRow<'a> {
    /// The row's index among all the rows of the sheet.
    pub index: usize,
    pub id: &'a str,
    pub row: &'a Row,
}

impl Gradebook {
    pub fn read(
        path: &Path,
        column: Option<&str>,
        title: &str,
        late: Option<&LatePolicy>,
    ) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let found = (0..sheet.rows.len()).find_map(|at| {
            let (system, id) = columns::recognise(&sheet.rows[at], sheet.rows.get(at + 1))?;
            Some((system, at, id))
        });
        let (system, heading, id) = found.with_context(|| {
            format!(
                "{} is neither a Canvas gradebook export, a Moodle grading worksheet, nor Blackboard's or Brightspace's grades; give the CSV file as it was downloaded",
                path.display()
            )
        })?;
        let mut book = Self {
            sheet,
            system,
            heading,
            id,
            grade: 0,
            out_of: OutOf::Unstated,
            states: BTreeMap::new(),
            notices: Vec::new(),
        };
        let maximum = (2..book.headings().cells().count()).rfind(|&at| {
            book.constant(at)
                .is_some_and(|cell| number::read(cell).is_some() || cell.contains('\n'))
        });
        let place = || path.display().to_string();
        book.grade = columns::for_grades(
            system,
            book.headings(),
            id,
            column,
            title,
            maximum.map(|at| at - 1),
        )
        .with_context(place)?;
        book.out_of = book.find_maximum().with_context(place)?;
        book.read_states(late.map(|policy| policy.due)).with_context(place)?;
        Ok(book)
    }

    pub(super) fn headings(&self) -> &Row {
        &self.sheet.rows[self.heading]
    }

    fn body(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.sheet.rows.iter().enumerate().skip(self.heading + 1)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = StudentRow<'_>> {
        self.body().filter_map(|(index, row)| {
            let cell = row.cell(self.id);
            let id = match self.system {
                CourseSystem::Moodle => columns::participant(cell)?,
                CourseSystem::Canvas => number::as_id(cell),
                CourseSystem::Blackboard => cell,
                CourseSystem::Brightspace => cell.trim_start_matches('#'),
            };
            (!id.is_empty()).then_some(StudentRow { index, id, row })
        })
    }

    /// Returns the student's name, or their id if the row has no name.
    pub(super) fn name(&self, StudentRow { id, row, .. }: StudentRow) -> String {
        let half = |headings: [&str; 2]| {
            headings
                .iter()
                .find_map(|heading| self.headings().column(heading))
                .map(|at| row.cell(at))
        };
        match (half(["First Name", "FirstName"]), half(["Last Name", "LastName"]), self.system) {
            (Some(first), Some(last), _) => format!("{first} {last}"),
            (.., CourseSystem::Canvas) => row.cell(0).to_owned(),
            // With blind marking the worksheet has no name column, and its second column is the
            // status instead.
            (.., CourseSystem::Moodle) if self.headings().column("Status") != Some(1) => {
                row.cell(self.full_name()).to_owned()
            }
            _ => id.to_owned(),
        }
    }

    /// Returns the column of names in a Moodle worksheet.
    pub(super) fn full_name(&self) -> usize {
        self.headings().column("Full name").unwrap_or(1)
    }

    /// Returns the value of a column if every student has the same one, as with Moodle's maximum
    /// grade.
    fn constant(&self, column: usize) -> Option<&str> {
        let mut cells = self.entries().map(|entry| entry.row.cell(column));
        let first = cells.next()?;
        let value = |cell| number::read(cell).map(|number| number.value);
        let is_same =
            |cell| cell == first || (value(cell).is_some() && value(cell) == value(first));
        if cells.all(is_same) { Some(first) } else { None }
    }

    fn find_maximum(&self) -> Result<OutOf> {
        let (headings, heading) = (self.headings(), self.headings().cell(self.grade));
        let stated = match self.system {
            CourseSystem::Canvas => (self.body().filter(|(_, row)| row.cell(self.id).is_empty()))
                .map(|(_, row)| (row, row.cell(self.grade)))
                .find(|(_, cell)| cell.starts_with(|c: char| c.is_ascii_digit())),
            CourseSystem::Moodle => {
                let headed =
                    headings.cells().position(|cell| cell.to_lowercase().starts_with("max"));
                let cell = self.constant(headed.unwrap_or(self.grade + 1));
                // Moodle lists a scale's words, one on each line, in place of the maximum.
                if headings.column("Scale").is_some()
                    || cell.is_some_and(|cell| cell.contains('\n'))
                {
                    return Ok(OutOf::Scale);
                }
                let first = self.entries().next().map(|entry| entry.row);
                if let (Some(at), Some(_), None) = (headed, first, cell) {
                    bail!(
                        "`{}` is not the same for everyone; download the worksheet again",
                        headings.cell(at)
                    );
                }
                first.zip(cell.filter(|cell| {
                    headed.is_some() || cell.starts_with(|c: char| c.is_ascii_digit())
                }))
            }
            CourseSystem::Blackboard => {
                let total = columns::blackboard_total(heading).unwrap_or_default();
                let (points, shown_as) = total.split_once(' ').unwrap_or((total, ""));
                if ["Letter", "Percentage", "Text", "Complete/Incomplete"].contains(&shown_as) {
                    return Ok(OutOf::Scale);
                }
                Some((headings, points))
            }
            CourseSystem::Brightspace => {
                columns::brightspace_maximum(heading).map(|cell| (headings, cell))
            }
        };
        let Some((Row { line, .. }, cell)) = stated else { return Ok(OutOf::Unstated) };
        match number::read(cell) {
            None => bail!(
                "line {line}: the points possible, `{cell}`, are not a number; write them as in 100"
            ),
            // A number such as `1,000` is ambiguous, except in Moodle, which never uses a thousands
            // separator.
            Some(Number { if_grouped: Some(grouped), value, .. })
                if self.system != CourseSystem::Moodle =>
            {
                bail!(
                    "line {line}: the points possible, `{cell}`, could be {grouped} or {value}; write the one that you mean"
                )
            }
            Some(points) if points.value > 0.0 => Ok(OutOf::Points(points)),
            Some(_) => Ok(OutOf::Unstated),
        }
    }
}
