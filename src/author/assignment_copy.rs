//! Makes a self-contained copy of an assignment, with each part in a subfolder.

use anyhow::Result;
use toml::{Table, Value};

use super::written_case::Files;
use crate::assignment::Assignment;
use crate::exercise::{Exercise, SPEC};

/// Returns the files of the copy. `copy` gives the files of one exercise. If the assignment is a
/// single exercise, those are the whole result.
pub fn files(assignment: &Assignment, copy: impl Fn(&Exercise) -> Result<Files>) -> Result<Files> {
    let Some(header) = &assignment.header else { return copy(&assignment.parts[0].exercise) };
    let mut files = Files::new();
    let mut spec: Table = header.folder.read(SPEC)?.parse()?;
    let tables = spec.get_mut("part").and_then(Value::as_array_mut).into_iter().flatten();
    for (table, exercise) in tables.zip(assignment.exercises()) {
        table["exercise"] = exercise.id.as_str().into();
        files.extend(
            copy(exercise)?
                .into_iter()
                .map(|(name, content)| (format!("{}/{name}", exercise.id), content)),
        );
    }
    files.insert(SPEC.to_owned(), toml::to_string(&spec)?.into());
    if !header.about.statement.is_empty() {
        files.insert("statement.md".to_owned(), header.about.statement.clone().into());
    }
    Ok(files)
}
