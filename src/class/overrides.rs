//! The instructor's own corrections, which we only ever read.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::names::Directory;
use super::publish::Person;
use super::sheet::{self, Row, Sheet};
use crate::report;
use crate::report::class::Correction;

#[derive(Default)]
pub struct Overrides(Vec<Line>);

struct Line {
    number: usize,
    student: String,
    id: String,
    correction: Correction,
}

impl Overrides {
    pub const FILE: &str = "overrides.csv";

    pub fn read(out: &Path) -> Result<Self> {
        let path = out.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let sheet = Sheet::read(&path)?;
        let heading = sheet.rows.iter().position(|row| row.column("score").is_some());
        let column = |name, usual| heading.map_or(usual, |at| sheet.rows[at].column(name));
        let (student, id) = (column("student", Some(0)), column("id", None));
        let (score, reason) = (column("score", Some(1)), column("reason", Some(2)));
        ensure!(
            student.or(id).is_some(),
            "{} has no column `student`; begin it with the line student,score,reason",
            path.display()
        );
        let width = heading.map_or(3, |at| sheet.rows[at].cells().count());

        let line = |row: &Row| {
            // A cell that was copied from grades.csv may have the apostrophe that guards it.
            let cell = |column: Option<usize>| {
                column.map_or("", |at| row.cell(at).trim_start_matches('\''))
            };
            let place = format!("{}, line {}", path.display(), row.line);
            let points = sheet::number(cell(score)).filter(|points| *points >= 0.0).with_context(|| {
                format!("{place}: the score `{}` is not a number of points; write student,score,reason", cell(score))
            })?;
            // `Ada,7,5,late` could be 7 or 7.5.
            ensure!(
                row.cells().skip(width).all(str::is_empty),
                "{place} has too many cells; put quotes around any that holds a comma"
            );
            let correction = Correction { score: points, reason: cell(reason).to_owned() };
            Ok(Line {
                number: row.line,
                student: cell(student).into(),
                id: cell(id).into(),
                correction,
            })
        };
        let rows = &sheet.rows[heading.map_or(0, |at| at + 1)..];
        rows.iter().map(line).collect::<Result<_>>().map(Self)
    }

    /// The corrections by index in `class`. A line that fits nobody, or several, adds a notice.
    pub(super) fn assign(
        &self,
        class: &[Person],
        notices: &mut Vec<String>,
    ) -> HashMap<usize, Correction> {
        let mut directory = Directory::default();
        for (index, person) in class.iter().enumerate().filter(|_| !self.0.is_empty()) {
            for name in [&person.student, &person.id, &person.slug] {
                directory.add(name, index);
            }
        }
        let mut corrections = HashMap::new();
        for Line { number, student, id, correction } in &self.0 {
            let who = if id.is_empty() { student } else { id };
            let mut notice =
                |words| notices.push(format!("{}, line {number}: {words}", Self::FILE));
            match directory.find(who)[..] {
                [] => notice(format!("no student is called `{who}`, so it was not applied")),
                [index] => {
                    if corrections.insert(index, correction.clone()).is_some() {
                        notice(format!("`{who}` has an earlier line too; this one counts"));
                    }
                    if correction.score > class[index].max_score {
                        notice(format!("`{who}` gets more than the exercise's points"));
                    }
                }
                ref several => {
                    let ids: Vec<_> = several.iter().map(|&index| &class[index].id).collect();
                    let ids = report::list(&ids);
                    notice(format!(
                        "`{who}` is ambiguous, so it was not applied; use an id: {ids}"
                    ));
                }
            }
        }
        corrections
    }
}
