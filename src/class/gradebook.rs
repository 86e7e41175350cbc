//! Fills in one column of the instructor's own Canvas export or Moodle grading worksheet.
//!
//! Headings are localised, so columns are also told by their place and their contents.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::layout::{self, Layout};
use super::names::Directory;
use super::publish::Person;
use super::sheet::{self, Row, Sheet};
use crate::{report, text};

/// The columns of a Canvas export that say who a student is.
const CANVAS_IDENTITY: &[&str] = &[
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
];

pub struct Gradebook {
    sheet: Sheet,
    system: Layout,
    heading: usize,
    id: usize,
    grade: usize,
    /// The points possible, as the file writes them.
    possible: Option<String>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let found = (0..sheet.rows.len()).find_map(|at| {
            let (system, id) = recognise(&sheet.rows[at], sheet.rows.get(at + 1))?;
            Some((system, at, id))
        });
        let (system, heading, id) = found.with_context(|| {
            format!(
                "{} is neither a Canvas gradebook export nor a Moodle grading worksheet; give the CSV file as it was downloaded",
                path.display()
            )
        })?;
        let mut book = Self { sheet, system, heading, id, grade: 0, possible: None };
        book.grade = book.choose_column(column).with_context(|| path.display().to_string())?;
        book.possible = match system {
            Layout::Canvas => (book.body().filter(|(_, row)| row.cell(id).is_empty()))
                .map(|(_, row)| row.cell(book.grade))
                .find(|cell| sheet::number(cell).is_some()),
            _ => {
                let headed =
                    book.headings().cells().position(|cell| cell.to_lowercase().starts_with("max"));
                book.constant(headed.unwrap_or(book.grade + 1))
            }
        }
        .map(str::to_owned);
        Ok(book)
    }

    fn headings(&self) -> &Row {
        &self.sheet.rows[self.heading]
    }

    fn body(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.sheet.rows.iter().enumerate().skip(self.heading + 1)
    }

    /// Each student's row: its index, the system's id, and its cells.
    fn people(&self) -> impl Iterator<Item = (usize, &str, &Row)> {
        self.body().filter_map(|(index, row)| {
            let cell = row.cell(self.id);
            let id = match self.system {
                Layout::Moodle => participant(cell)?,
                // Some tools write a whole number as 101.0.
                _ => cell.split_once(['.', ',']).map_or(cell, |(whole, _)| whole),
            };
            (!id.is_empty()).then_some((index, id, row))
        })
    }

    /// The number that every student has in a column, as in Moodle's maximum grade.
    fn constant(&self, column: usize) -> Option<&str> {
        let mut cells = self.people().map(|(_, _, row)| row.cell(column));
        let first = cells.next()?;
        let value = sheet::number(first)?;
        cells.all(|cell| sheet::number(cell) == Some(value)).then_some(first)
    }

    fn choose_column(&self, wanted: Option<&str>) -> Result<usize> {
        let headings = self.headings();
        let all = || 0..headings.cells().count();
        let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            all().filter(|&at| at != self.id && fits(&headings.cell(at).to_lowercase())).collect()
        };
        let is_grade = |cell: &str| !cell.is_empty() && !CANVAS_IDENTITY.contains(&cell);
        let searches = match (wanted.map(|wanted| wanted.trim().to_lowercase()), self.system) {
            (Some(wanted), _) => vec![
                those(&|cell| is_grade(cell) && cell == wanted),
                those(&|cell| cell.rsplit_once(" (").is_some_and(|(name, _)| name == wanted)),
                those(&|cell| is_grade(cell) && cell.contains(&wanted)),
            ],
            (None, Layout::Canvas) => vec![those(&is_assignment), those(&is_grade)],
            (None, _) => {
                let maximum = all().skip(2).rfind(|&at| self.constant(at).is_some());
                vec![those(&|cell| cell == "grade"), Vec::from_iter(maximum.map(|at| at - 1))]
            }
        };
        let listed = |columns: &[usize]| {
            report::list(&columns.iter().map(|&at| headings.cell(at)).collect::<Vec<_>>())
        };
        match (searches.iter().find(|found| !found.is_empty()).map(Vec::as_slice), wanted) {
            (Some(&[only]), _) => Ok(only),
            (Some(several), _) => bail!(
                "several columns could take the grades; choose one with --column: {}",
                listed(several)
            ),
            (None, wanted) => bail!(
                "there is no column {}; choose one with --column: {}",
                wanted.map_or("for the grades".to_owned(), |wanted| format!("`{wanted}`")),
                listed(&those(&is_grade))
            ),
        }
    }

    /// The filled copy, and a line about it. `layout` says whose ids the class has.
    pub(super) fn fill(
        &self,
        class: &[Person],
        layout: Layout,
        notices: &mut Vec<String>,
    ) -> (Vec<u8>, String) {
        let mut found = Findings::default();
        let rows = self.match_rows(class, layout, &mut found);
        let possible =
            self.possible.as_deref().and_then(sheet::number).filter(|&points| points > 0.0);
        let mut written = self
            .possible
            .as_deref()
            .into_iter()
            .chain(self.people().map(|(.., row)| row.cell(self.grade)));
        let mark =
            written.find_map(|cell| sheet::number(cell).and(cell.matches([',', '.']).next()));
        let mark = mark.unwrap_or(if self.sheet.separator == b';' { "," } else { "." });

        let mut values = BTreeMap::new();
        for (index, id, row) in self.people() {
            let Some(person) = rows.get(&index) else {
                let name = row.cell(usize::from(self.system == Layout::Moodle));
                found.add("In the gradebook but not in the download, so left alone", name, id);
                continue;
            };
            let mut note = |what| found.add(what, &person.student, &person.id);
            let old = row.cell(self.grade);
            match person.score {
                None => note("No grade was decided, so left alone in the gradebook"),
                Some(_) if old.contains(char::is_alphabetic) => {
                    note("The gradebook has a word such as EX, so left alone");
                }
                Some(score) => {
                    let scale = possible
                        .filter(|_| person.max_score > 0.0)
                        .map(|all| all / person.max_score);
                    let new = report::points(score * scale.unwrap_or(1.0));
                    if sheet::number(old).is_some_and(|old| Some(old) != sheet::number(&new)) {
                        note("A different grade in the gradebook was replaced");
                    }
                    values.insert(index, new.replace('.', mark));
                }
            }
        }
        notices.extend(
            found.0.iter().map(|(what, who)| format!("{what} ({}): {}", who.len(), who.join("; "))),
        );
        if possible.is_none() {
            notices
                .push("The gradebook gives no points possible, so scores are unscaled.".to_owned());
        }
        let scale = possible.map(|points| format!(", out of {}", report::points(points)));
        let (count, column) =
            (text::count(values.len(), "grade"), self.headings().cell(self.grade));
        (
            self.sheet.with_column(self.grade, &values),
            format!("{count} in `{column}`{}", scale.unwrap_or_default()),
        )
    }

    /// The student for each row's index. A download from the same system is matched by its ids
    /// alone; any other by login, SIS id or email, and failing that by name.
    fn match_rows<'a>(
        &self,
        class: &'a [Person],
        layout: Layout,
        found: &mut Findings,
    ) -> BTreeMap<usize, &'a Person> {
        let headings = self.headings();
        let identifies = |&at: &usize| match self.system {
            Layout::Canvas => {
                at < 2 || CANVAS_IDENTITY.contains(&&*headings.cell(at).to_lowercase())
            }
            _ => at < self.grade,
        };
        let columns: Vec<_> =
            (0..self.grade).filter(identifies).filter(|&at| at != self.id).collect();
        let mut directory = Directory::default();
        for (index, id, row) in self.people() {
            if layout == self.system || layout == Layout::Plain {
                directory.add(id, index);
            }
            for cell in columns.iter().map(|&at| row.cell(at)).filter(|_| layout != self.system) {
                directory.add(cell, index);
                directory.add(cell.split_once('@').map_or("", |(login, _)| login), index);
            }
        }

        let mut claims: BTreeMap<usize, Vec<&Person>> = BTreeMap::new();
        for person in class {
            let mut note = |what| found.add(what, &person.student, &person.id);
            let mut rows = directory.find(&person.id);
            if rows.is_empty() && layout != self.system {
                rows = directory.find(&person.student);
                if rows.len() == 1 {
                    note("Found in the gradebook by name alone");
                }
            }
            match rows[..] {
                [] => note("In the download but not in the gradebook"),
                [row] => claims.entry(row).or_default().push(person),
                _ => note("Several rows of the gradebook fit, so none was filled"),
            }
        }
        for person in claims.values().filter(|rivals| rivals.len() > 1).flatten() {
            let what = "Several students fit one row of the gradebook, so it was left alone";
            found.add(what, &person.student, &person.id);
        }
        claims
            .into_iter()
            .filter(|(_, all)| all.len() == 1)
            .map(|(row, all)| (row, all[0]))
            .collect()
    }
}

/// People, by what is to be said of them.
#[derive(Default)]
struct Findings(BTreeMap<&'static str, Vec<String>>);

impl Findings {
    fn add(&mut self, what: &'static str, name: &str, id: &str) {
        self.0.entry(what).or_default().push(report::class::who(name, id));
    }
}

/// If the row holds a system's headings: that system, and its column of ids.
fn recognise(row: &Row, next: Option<&Row>) -> Option<(Layout, usize)> {
    let has_participant = |at| next.is_some_and(|next| participant(next.cell(at)).is_some());
    match (row.column("Identifier"), row.column("ID")) {
        // A title above the headings.
        _ if row.cells().filter(|cell| !cell.is_empty()).count() < 2 => None,
        (Some(id), _) => Some((Layout::Moodle, id)),
        (_, Some(id)) if has_participant(id) => Some((Layout::Moodle, id)),
        (_, Some(id)) => Some((Layout::Canvas, id)),
        _ if row.cells().any(is_assignment) => Some((Layout::Canvas, 1)),
        _ => has_participant(0).then_some((Layout::Moodle, 0)),
    }
}

/// Canvas heads an assignment's column `Homework 1 (1234)`.
fn is_assignment(heading: &str) -> bool {
    let id = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    id.is_some_and(|(_, id)| layout::number(id).is_some())
}

/// The number in `Participant 123`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (word.contains(char::is_alphabetic) && word.len() < cell.len()).then(|| &cell[word.len()..])
}
