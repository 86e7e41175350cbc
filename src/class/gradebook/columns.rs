//! Tells which system a gradebook is from, and what its columns hold.
//!
//! Headings may be translated, so columns are also recognised by their position and contents.

use anyhow::{Result, bail};
use harness_base::text;

use crate::class::layout;
use crate::class::sheet::Row;

/// The columns of an export that say who a student is.
const IDENTITY: &[&str] = &[
    "student",
    "lastname",
    "firstname",
    "last name",
    "first name",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "orgdefinedid",
    "username",
    "student id",
    "email",
];
/// The columns that hold neither a name nor a grade, but that an import expects.
const STRUCTURE: &[&str] = &["root account", "section", "end-of-line indicator"];

#[derive(Clone, Copy, PartialEq)]
pub enum CourseSystem {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// If the row holds a system's headings, returns that system and its column of ids.
pub fn recognise(row: &Row, next: Option<&Row>) -> Option<(CourseSystem, usize)> {
    let has_participant = |at| next.is_some_and(|next| participant(next.cell(at)).is_some());
    // A row of one cell is a title above the headings.
    if row.cells().filter(|cell| !cell.is_empty()).count() < 2 {
        return None;
    }
    if row.cells().any(|cell| blackboard_total(cell).is_some()) {
        // Blackboard's usual order is last name, first name, username.
        let first_grade = row.cells().position(|cell| blackboard_total(cell).is_some())?;
        return Some((
            CourseSystem::Blackboard,
            row.column("Username").unwrap_or(if first_grade > 2 { 2 } else { 0 }),
        ));
    }
    if row.cells().any(is_brightspace_item) {
        return Some((
            CourseSystem::Brightspace,
            row.column("OrgDefinedId").or(row.column("Username")).unwrap_or(0),
        ));
    }
    match (row.column("Identifier"), row.column("ID")) {
        (Some(id), _) => Some((CourseSystem::Moodle, id)),
        (_, Some(id)) if has_participant(id) => Some((CourseSystem::Moodle, id)),
        (_, Some(id)) => Some((CourseSystem::Canvas, id)),
        _ if row.cells().any(is_canvas_assignment) => Some((CourseSystem::Canvas, 1)),
        _ => has_participant(0).then_some((CourseSystem::Moodle, 0)),
    }
}

pub fn is_identity(heading: &str) -> bool {
    IDENTITY.contains(&heading.to_lowercase().as_str())
}

pub fn is_structure(heading: &str) -> bool {
    STRUCTURE.contains(&heading.to_lowercase().as_str())
}

/// Finds the column for the grades. `wanted` is the user's `--column`. `before_maximum` is the
/// column just before the maximum grade in a Moodle worksheet, which is used if no heading matches.
/// If several columns could take grades, the one with exactly the assignment's `title` is used.
pub fn for_grades(
    system: CourseSystem,
    headings: &Row,
    id: usize,
    wanted: Option<&str>,
    title: &str,
    before_maximum: Option<usize>,
) -> Result<usize> {
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let all = 0..headings.cells().count();
        all.filter(|&at| at != id && fits(&headings.cell(at).to_lowercase())).collect()
    };
    let is_grade = |cell: &str| match system {
        CourseSystem::Canvas | CourseSystem::Moodle => {
            !cell.is_empty() && !is_identity(cell) && !is_structure(cell)
        }
        CourseSystem::Blackboard => {
            blackboard_total(cell).is_some_and(|total| !total.starts_with("up to"))
        }
        CourseSystem::Brightspace => is_brightspace_item(cell),
    };
    let is_titled = |cell: &str, title: &str| {
        [" (", " [", " points grade"]
            .iter()
            .any(|end| cell.rsplit_once(end).is_some_and(|(own, _)| own == title))
    };
    let titled = those(&|cell| is_grade(cell) && is_titled(cell, &title.trim().to_lowercase()));
    let searches = match (wanted.map(|wanted| wanted.trim().to_lowercase()), system) {
        (Some(wanted), _) => vec![
            those(&|cell| is_grade(cell) && cell == wanted),
            those(&|cell| is_grade(cell) && is_titled(cell, &wanted)),
            those(&|cell| is_grade(cell) && cell.contains(&wanted)),
        ],
        (None, CourseSystem::Canvas) => {
            vec![titled, those(&is_canvas_assignment), those(&is_grade)]
        }
        (None, CourseSystem::Moodle) => {
            vec![those(&|cell| cell == "grade"), Vec::from_iter(before_maximum)]
        }
        (None, CourseSystem::Blackboard | CourseSystem::Brightspace) => {
            vec![titled, those(&is_grade)]
        }
    };
    let listed = |columns: &[usize]| {
        text::list(&columns.iter().map(|&at| headings.cell(at)).collect::<Vec<_>>())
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

/// Whether a heading has the form that Canvas gives an assignment's column: `Homework 1 (1234)`.
pub fn is_canvas_assignment(heading: &str) -> bool {
    let id = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    id.is_some_and(|(_, id)| layout::number(id).is_some())
}

/// Returns `15 Score` for the heading `Homework 1 [Total Pts: 15 Score] |1234`.
pub fn blackboard_total(heading: &str) -> Option<&str> {
    let (title, _column_id) = heading.rsplit_once('|')?;
    let (_, total) = title.trim_end().strip_suffix(']')?.rsplit_once('[')?;
    Some(total.split_once(':')?.1.trim())
}

/// Whether a heading has the form that Brightspace gives a grade's column: `Homework 1 Points Grade
/// <Numeric MaxPoints:10 Weight:5>`.
fn is_brightspace_item(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    heading.ends_with(" points grade") || heading.contains("<numeric maxpoints:")
}

pub fn brightspace_maximum(heading: &str) -> Option<&str> {
    let start = heading.to_ascii_lowercase().rfind("maxpoints:")? + "maxpoints:".len();
    heading[start..].split([' ', '>']).next()
}

/// Returns the number in `Participant 123`, whatever the language of the word.
pub fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    if !word.contains(char::is_alphabetic) || word.len() == cell.len() {
        return None;
    }
    Some(&cell[word.len()..])
}
