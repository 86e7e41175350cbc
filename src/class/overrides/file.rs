//! Finds and reads the file. A line that cannot be read stops the run before anything is graded.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::class::marks::Marks;
use crate::class::number;
use crate::class::sheet::{Row, Sheet};
use crate::exercise::{Marking, RubricItem};
use crate::{report, text};

const HEADINGS: [&str; 7] =
    ["student", "id", "score", "adjust", "extension", "days_late", "reason"];
/// The columns of a file without headings.
const USUAL: [&str; 3] = ["student", "score", "reason"];

#[derive(Default)]
pub struct Overrides {
    pub(super) lines: Vec<Line>,
    /// What was there to be read, and was not.
    pub(super) notices: Vec<String>,
}

pub(super) struct Line {
    pub number: usize,
    pub student: String,
    pub id: String,
    pub marks: Marks,
}

impl Overrides {
    pub const FILE: &str = "overrides.csv";

    /// Where the file is, if there is one. Its name may be in any letter case.
    pub fn path(out: &Path) -> Option<PathBuf> {
        let usual = out.join(Self::FILE);
        let in_other_case =
            || names(out).into_iter().find(|name| name.eq_ignore_ascii_case(Self::FILE));
        if usual.exists() { Some(usual) } else { in_other_case().map(|name| out.join(name)) }
    }

    pub fn read(out: &Path, marking: &Marking) -> Result<Self> {
        let path = Self::path(out);
        let mut notices = Vec::from_iter(near_misses(out, path.as_deref()));
        let Some(path) = path else { return Ok(Self { lines: Vec::new(), notices }) };
        let sheet = Sheet::read(&path)?;
        notices.extend(sheet.guess.clone());
        let heading = (sheet.rows.iter()).position(|row| {
            ["student", "id", "score"].iter().any(|name| row.column(name).is_some())
        });
        let headings: Vec<_> = match heading {
            Some(at) => sheet.rows[at].cells().map(str::to_lowercase).collect(),
            None => USUAL.map(String::from).into(),
        };
        let table = Table { headings, separator: sheet.separator.into(), marking };
        let rows = &sheet.rows[heading.map_or(0, |at| at + 1)..];
        if let Some(at) = heading {
            let place = || format!("{}, line {}", path.display(), sheet.rows[at].line);
            table.check_headings().with_context(place)?;
            notices.extend(table.unread(rows));
            notices.extend(sheet.rows[..at].iter().filter(|row| !row.cell(1).is_empty()).map(
                |row| {
                    format!(
                        "{}, line {}: it is above the headings, so it was not applied",
                        Self::FILE,
                        row.line
                    )
                },
            ));
        }
        let line = |row: &Row| {
            table.line(row).with_context(|| format!("{}, line {}", path.display(), row.line))
        };
        let mut lines: Vec<_> = rows.iter().map(line).collect::<Result<_>>()?;
        lines.retain(|line| !line.marks.is_empty());
        if marking.late.is_none()
            && lines.iter().any(|line| line.marks.extension.or(line.marks.days_late).is_some())
        {
            notices.push(format!(
                "{}: `extension` and `days_late` change no score, as the spec has no [late].",
                Self::FILE
            ));
        }
        Ok(Self { lines, notices })
    }
}

struct Table<'a> {
    marking: &'a Marking,
    /// In lower case.
    headings: Vec<String>,
    separator: char,
}

impl Table<'_> {
    fn known(&self) -> Vec<String> {
        let items = self.marking.rubric.iter().map(|item| item.name.to_lowercase());
        HEADINGS.map(String::from).into_iter().chain(items).collect()
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|own| *own == heading.to_lowercase())
    }

    fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        // A cell that was copied from grades.csv may have the apostrophe that guards it.
        self.column(heading).map_or("", |at| row.cell(at).trim_start_matches('\''))
    }

    fn check_headings(&self) -> Result<()> {
        ensure!(
            self.column("student").or(self.column("id")).is_some(),
            "there is no column `student`; begin the file with the line student,score,reason"
        );
        match self
            .known()
            .iter()
            .find(|name| self.headings.iter().filter(|own| own == name).count() > 1)
        {
            Some(name) => bail!("there are two columns `{name}`; keep one"),
            None => Ok(()),
        }
    }

    /// A notice for the columns that hold something, under a heading that means nothing to us.
    fn unread(&self, rows: &[Row]) -> Option<String> {
        let unread: Vec<_> = (self.headings.iter().enumerate())
            .filter(|(at, name)| {
                !self.known().contains(name) && rows.iter().any(|row| !row.cell(*at).is_empty())
            })
            .map(|(_, name)| format!("`{name}`"))
            .collect();
        (!unread.is_empty()).then(|| format!(
            "{}: these columns were not read: {}. The headings are {}; students see the `reason`.",
            Overrides::FILE,
            report::list(&unread),
            self.known().join(", ")
        ))
    }

    fn line(&self, row: &Row) -> Result<Line> {
        // `Ada,7,5,late` could be 7 or 7.5.
        ensure!(
            row.cells().skip(self.headings.len()).all(str::is_empty),
            "it has too many cells; put quotes around any that holds a comma"
        );
        ensure!(
            !row.cells().flat_map(|cell| cell.lines().skip(1)).any(|line| self.is_like_a_row(line)),
            "a quote that opens here takes in the next student's line; close it on this line"
        );
        let score = self.cell(row, "score");
        ensure!(
            !score.starts_with(['+', '-']),
            "the score `{score}` has a sign, but `score` replaces the whole score; to add or take points, use a column `adjust`"
        );
        let at_least_zero = |heading: &str| {
            let value = self.number(row, heading)?;
            ensure!(
                value.is_none_or(|value| value >= 0.0),
                "the {heading} `{}` is below 0; correct it",
                self.cell(row, heading)
            );
            Ok(value)
        };
        let mut marks = Marks {
            score: self.number(row, "score")?,
            adjust: self.number(row, "adjust")?,
            extension: at_least_zero("extension")?,
            days_late: at_least_zero("days_late")?,
            reason: self.cell(row, "reason").to_owned(),
            ..Marks::default()
        };
        for RubricItem { name, points } in &self.marking.rubric {
            let Some(mark) = at_least_zero(name)? else { continue };
            ensure!(
                mark <= *points,
                "{name} is out of {points}, so {mark} is too much; for a bonus, use the column `adjust`"
            );
            marks.rubric.insert(name.clone(), mark);
        }
        let [student, id] =
            ["student", "id"].map(|heading| number::as_id(self.cell(row, heading)).into());
        Ok(Line { number: row.line, student, id, marks })
    }

    fn is_like_a_row(&self, line: &str) -> bool {
        let cells: Vec<_> = line.split(self.separator).collect();
        cells.len() >= self.headings.len().min(3)
            && cells[1..].iter().any(|cell| cell.is_empty() || number::read(cell).is_some())
            && cells[1..].iter().any(|cell| !cell.starts_with(' '))
            && cells[0].split_whitespace().count() < 5
    }

    /// None for an empty cell.
    fn number(&self, row: &Row, heading: &str) -> Result<Option<f64>> {
        let cell = self.cell(row, heading);
        let shown = text::shorten(cell, 40);
        let usual_mark = if self.separator == ';' { ',' } else { '.' };
        match number::read(cell) {
            _ if cell.is_empty() => Ok(None),
            None => bail!("the {heading} `{shown}` is not a number; write one such as 7.5"),
            Some(number::Number { if_grouped: Some(grouped), value, decimal_mark })
                if decimal_mark != Some(usual_mark) =>
            {
                bail!(
                    "the {heading} `{shown}` could be {grouped} or {value}; write it with at most two decimals"
                )
            }
            Some(number) => Ok(Some(number.value)),
        }
    }
}

fn names(folder: &Path) -> Vec<String> {
    let items = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        items.map(|item| item.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// A notice for the files, in `out` or the working folder, that may have been meant as ours.
fn near_misses(out: &Path, read: Option<&Path>) -> Option<String> {
    let is_near = |name: &String| {
        let stem = name.split(['.', ' ', '-', '_', '(']).next().unwrap_or_default().to_lowercase();
        let is_backup = name.ends_with('~') || name.ends_with(".bak");
        // Editors' locks begin with `.` or `~`.
        stem.starts_with('o') && strsim::damerau_levenshtein(&stem, "overrides") <= 2 && !is_backup
    };
    let inside = names(out).into_iter().filter(is_near).map(|name| out.join(name));
    let here = Path::new(".");
    let is_elsewhere = out.canonicalize().ok() != here.canonicalize().ok();
    let outside =
        names(here).into_iter().filter(is_near).filter(|_| is_elsewhere && read.is_none());
    let read = read.and_then(|path| path.canonicalize().ok());
    let missed: Vec<_> = (inside.chain(outside.map(|name| here.join(name))))
        .filter(|path| path.is_file() && path.canonicalize().ok() != read)
        .map(|path| path.display().to_string())
        .collect();
    (!missed.is_empty()).then(|| {
        format!(
            "Not read: {}. Only {} counts, saved as CSV.",
            report::list(&missed),
            out.join(Overrides::FILE).display()
        )
    })
}
