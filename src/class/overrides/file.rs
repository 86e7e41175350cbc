//! Finds and reads `overrides.csv`. A line that cannot be read stops the run before anything is
//! graded.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::platform::Canonical;
use harness_base::text;

use super::table::{OverrideLine, OverrideTable};
use crate::class::sheet::Sheet;
use crate::exercise::Marking;

#[derive(Default)]
pub struct Overrides {
    pub(super) lines: Vec<OverrideLine>,
    /// Notices about the files, lines and columns that were not read.
    pub(super) notices: Vec<String>,
}

impl Overrides {
    pub const FILE: &str = super::FILE;

    /// Returns the file's path, if there is one. Its name may be in any letter case.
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
        let place = |line: usize| format!("{}, line {line}", path.display());
        let first = sheet.rows.iter().position(OverrideTable::may_open).unwrap_or(0);
        for row in sheet.rows[..first].iter().filter(|row| !row.cell(1).is_empty()) {
            notices.push(format!(
                "{}, line {}: it is above the headings, so it was not applied",
                Self::FILE,
                row.line
            ));
        }
        // Several markers' sheets may be joined end to end, each under its own headings.
        let mut lines = Vec::new();
        for rows in
            sheet.rows[first..].chunk_by(|_, next| !OverrideTable::opens_another(next, marking))
        {
            let (table, rows) = if OverrideTable::may_open(&rows[0]) {
                let table = OverrideTable::headed(&rows[0], sheet.separator, marking);
                (table.with_context(|| place(rows[0].line))?, &rows[1..])
            } else {
                (OverrideTable::without_headings(sheet.separator, marking), rows)
            };
            notices.extend(table.unread(rows));
            for row in rows {
                lines.push(table.line(row).with_context(|| place(row.line))?);
            }
        }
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

fn names(folder: &Path) -> Vec<String> {
    let items = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        items.map(|item| item.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// Returns a notice about the files, in `out` or the working folder, that may have been meant as
/// the overrides.
fn near_misses(out: &Path, read: Option<&Path>) -> Option<String> {
    let is_near = |name: &String| {
        let stem = name.split(['.', ' ', '-', '_', '(']).next().unwrap_or_default().to_lowercase();
        let is_backup = name.ends_with('~') || name.ends_with(".bak");
        // The first letter is checked to leave out editors' lock files, which begin with `.` or
        // `~`.
        stem.starts_with('o') && strsim::damerau_levenshtein(&stem, "overrides") <= 2 && !is_backup
    };
    let near_in = |folder: &Path| -> Vec<PathBuf> {
        names(folder).into_iter().filter(is_near).map(|name| folder.join(name)).collect()
    };
    let mut candidates = near_in(out);
    let here = Path::new(".");
    if read.is_none() && out.canonical().ok() != here.canonical().ok() {
        candidates.extend(near_in(here));
    }
    let read = read.and_then(|path| path.canonical().ok());
    candidates.retain(|path| path.is_file() && path.canonical().ok() != read);
    if candidates.is_empty() {
        return None;
    }
    let missed: Vec<_> = candidates.iter().map(|path| path.display().to_string()).collect();
    Some(format!(
        "Not read: {}. Only {} counts, saved as CSV.",
        text::list(&missed),
        out.join(Overrides::FILE).display()
    ))
}
