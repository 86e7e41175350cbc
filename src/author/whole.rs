//! A copy of an assignment that stands alone, with each part in a folder inside it.

use anyhow::Result;
use toml::{Table, Value};

use super::written_case::Files;
use crate::assignment::Assignment;
use crate::exercise::{Exercise, SPEC};

/// `copy` gives one exercise's files. For an exercise that is set alone, they are all.
pub fn files(assignment: &Assignment, copy: impl Fn(&Exercise) -> Result<Files>) -> Result<Files> {
    let Some(outline) = &assignment.outline else { return copy(&assignment.parts[0].exercise) };
    let mut files = Files::new();
    let mut spec: Table = outline.folder.read(SPEC)?.parse()?;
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
    if !outline.about.statement.is_empty() {
        files.insert("statement.md".to_owned(), outline.about.statement.clone().into());
    }
    Ok(files)
}
