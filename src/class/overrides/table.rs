//! Reads the lines that stand under one row of headings.

use anyhow::{Result, bail, ensure};
use harness_base::text;

use crate::class::hand_marks::{HandMarks, with_plain_blanks};
use crate::class::number::{self, Number};
use crate::class::sheet::Row;
use crate::exercise::{Marking, RubricItem};

const HEADINGS: [&str; 8] =
    ["student", "id", "score", "adjust", "extension", "days_late", "reason", "confirmed"];
/// The headings of the columns that hold no number.
const WORDS: [&str; 3] = ["student", "id", "reason"];
/// The columns of a file without headings.
const USUAL: [&str; 3] = ["student", "score", "reason"];
/// Numbers this large are refused. No real score or count of days reaches it, and sums of very
/// large floats lose their hundredths.
const MAX_NUMBER: f64 = 1e9;

#[derive(Clone)]
pub struct OverrideLine {
    pub number: usize,
    pub student: String,
    pub id: String,
    pub marks: HandMarks,
    /// The automatic score for which the instructor says that this line is meant.
    pub confirmed: Option<f64>,
    /// The names and ids found on the second and later lines of a quoted cell. If they belong to
    /// students, a quote was left unclosed and has swallowed those students' rows.
    pub quoted_names: Vec<String>,
}

pub struct OverrideTable<'a> {
    marking: &'a Marking,
    /// The headings, in lower case.
    headings: Vec<String>,
    separator: char,
}

fn known_headings(marking: &Marking) -> Vec<String> {
    let items = marking.rubric.iter().map(|item| item.name.to_lowercase());
    HEADINGS.map(String::from).into_iter().chain(items).collect()
}

impl<'a> OverrideTable<'a> {
    /// Whether a row can be the file's first row of headings.
    pub fn may_open(row: &Row) -> bool {
        ["student", "id", "score"].iter().any(|name| row.column(name).is_some())
    }

    /// Whether a row in the middle of the file is a new row of headings. It needs at least two
    /// known headings, because an ordinary row could have a comment that is just the word `score`.
    pub fn opens_another(row: &Row, marking: &Marking) -> bool {
        let known = known_headings(marking);
        row.column("student").or(row.column("id")).is_some()
            && known.iter().filter(|name| row.column(name).is_some()).count() > 1
    }

    pub fn without_headings(separator: u8, marking: &'a Marking) -> Self {
        Self { marking, headings: USUAL.map(String::from).into(), separator: separator.into() }
    }

    pub fn headed(row: &Row, separator: u8, marking: &'a Marking) -> Result<Self> {
        let known = known_headings(marking);
        // People write `Days late` for `days_late`.
        let as_known = |cell: &str| {
            let heading = cell.to_lowercase();
            if known.contains(&heading) {
                return heading;
            }
            let alike = known.iter().find(|name| text::squashed(name) == text::squashed(cell));
            alike.cloned().unwrap_or(heading)
        };
        let headings: Vec<_> = row.cells().map(as_known).collect();
        ensure!(
            row.column("student").or(row.column("id")).is_some(),
            "there is no column `student`; begin the file with the line student,score,reason"
        );
        for name in &known {
            let count = headings.iter().filter(|own| *own == name).count();
            ensure!(count < 2, "there are two columns `{name}`; keep one");
        }
        Ok(Self { marking, headings, separator: separator.into() })
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|own| *own == heading.to_lowercase())
    }

    fn holds_numbers(&self, column: usize) -> bool {
        self.headings.get(column).is_some_and(|heading| {
            known_headings(self.marking).contains(heading) && !WORDS.contains(&heading.as_str())
        })
    }

    fn cell<'r>(&self, row: &'r Row, heading: &str) -> &'r str {
        let cell = self.column(heading).map_or("", |at| row.cell(at));
        // A leading apostrophe tells a spreadsheet to treat a cell as text, so it is removed. In a
        // `reason` it may be an opening quote, so there it is removed only before a character that
        // starts a formula.
        match cell.strip_prefix('\'') {
            Some(rest) if heading != "reason" || rest.starts_with(['=', '+', '-', '@']) => rest,
            _ => cell,
        }
    }

    /// Returns a notice about the columns that hold something under an unknown heading.
    pub fn unread(&self, rows: &[Row]) -> Option<String> {
        let known = known_headings(self.marking);
        let is_used = |at: usize| rows.iter().any(|row| !row.cell(at).is_empty());
        let unread: Vec<_> = (self.headings.iter().enumerate())
            .filter(|(at, name)| !known.contains(name) && is_used(*at))
            .map(|(_, name)| format!("`{name}`"))
            .collect();
        if unread.is_empty() {
            return None;
        }
        Some(format!(
            "{}: these columns were not read: {}. The headings are {}; students see the `reason`.",
            super::FILE,
            text::list(&unread),
            known.join(", ")
        ))
    }

    pub fn line(&self, row: &Row) -> Result<OverrideLine> {
        self.check_cells(row)?;
        let score = self.cell(row, "score");
        ensure!(
            !score.starts_with(['+', '-', '−', '–']),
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
        let mut marks = HandMarks {
            score: self.number(row, "score")?,
            adjust: self.number(row, "adjust")?,
            extension: at_least_zero("extension")?,
            days_late: at_least_zero("days_late")?,
            reason: with_plain_blanks(self.cell(row, "reason")),
            ..HandMarks::default()
        };
        for RubricItem { name, points, .. } in &self.marking.rubric {
            let Some(mark) = at_least_zero(name)? else { continue };
            ensure!(
                mark <= *points,
                "{name} is out of {points}, so {mark} is too much; for a bonus, use the column `adjust`"
            );
            marks.rubric.insert(name.clone(), mark);
        }
        let [student, id] =
            ["student", "id"].map(|heading| number::as_id(self.cell(row, heading)).into());
        let quoted = row.cells().flat_map(|cell| cell.lines().skip(1));
        Ok(OverrideLine {
            number: row.line,
            student,
            id,
            marks,
            confirmed: self.number(row, "confirmed")?,
            quoted_names: quoted.flat_map(|line| self.names_if_a_row(line)).collect(),
        })
    }

    /// Checks that the row was split into the cells that its writer meant.
    fn check_cells(&self, row: &Row) -> Result<()> {
        ensure!(
            row.cells().skip(self.headings.len()).all(str::is_empty),
            "it has too many cells; put quotes around any that holds a comma"
        );
        if let Some((whole, decimals)) = self.split_number(row) {
            bail!(
                "`{whole},{decimals}` could be one number or two cells; write one number as {whole}.{decimals}, or give the line exactly {} cells, with words for a reason",
                self.headings.len()
            );
        }
        let is_one_cell = row.cells().skip(1).all(str::is_empty);
        let mut later_pieces = row.cell(0).split([',', ';', '\t']).skip(1);
        ensure!(
            !is_one_cell || later_pieces.all(|piece| number::read(piece.trim()).is_none()),
            "its cells are not separated as in the lines above; put {:?} between them",
            self.separator
        );
        Ok(())
    }

    /// Finds two adjacent cells that may really be one number with a decimal comma. For example, an
    /// unquoted `7,5` is read as the cells `7` and `5`.
    fn split_number<'r>(&self, row: &'r Row) -> Option<(&'r str, &'r str)> {
        if self.separator != ',' {
            return None;
        }
        let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit());
        let (width, full_width) = (row.cells().count(), self.headings.len());
        for at in 0..full_width {
            let (whole, decimals) = (row.cell(at), row.cell(at + 1));
            let could_be_one = self.holds_numbers(at)
                && is_digits(whole.trim_start_matches(['+', '-']))
                && is_digits(decimals)
                && decimals.len() <= 2;
            // A spreadsheet gives every row the full width, so a row of any other width was typed
            // by hand.
            let is_suspect = match self.headings.get(at + 1).map(String::as_str) {
                Some("reason") => true,
                Some("adjust" | "score") => width != full_width,
                _ => width > full_width,
            };
            if could_be_one && is_suspect {
                return Some((whole, decimals));
            }
        }
        None
    }

    /// Returns the name and the id in a line of text, if the line could be a row of this table.
    fn names_if_a_row(&self, line: &str) -> Vec<String> {
        let cells: Vec<_> = line.split(self.separator).map(str::trim).collect();
        let fits = |(at, cell): (usize, &&str)| {
            !self.holds_numbers(at) || cell.is_empty() || number::read(cell).is_some()
        };
        if cells.len() < self.headings.len().min(3) || !cells.iter().enumerate().all(fits) {
            return Vec::new();
        }
        let columns = ["student", "id"].into_iter().filter_map(|heading| self.column(heading));
        columns.filter_map(|at| cells.get(at)).map(|cell| (*cell).to_owned()).collect()
    }

    /// Reads the number under a heading. Returns `None` for an empty cell.
    fn number(&self, row: &Row, heading: &str) -> Result<Option<f64>> {
        let cell = self.cell(row, heading);
        if cell.is_empty() {
            return Ok(None);
        }
        let shown = text::shorten(cell, 40);
        let Some(Number { value, decimal_mark, if_grouped }) = number::read(cell) else {
            bail!("the {heading} `{shown}` is not a number; write one such as 7.5");
        };
        let usual_mark = if self.separator == ';' { ',' } else { '.' };
        if let Some(grouped) = if_grouped
            && decimal_mark != Some(usual_mark)
        {
            bail!(
                "the {heading} `{shown}` could be {grouped} or {value}; write it with at most two decimals"
            );
        }
        ensure!(value.abs() < MAX_NUMBER, "the {heading} `{shown}` is too large; correct it");
        Ok(Some(value))
    }
}
