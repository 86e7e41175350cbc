//! A first `overrides.csv`, ready for the rubric's marks and the days late.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};

use super::file::Overrides;
use crate::class::person::Person;
use crate::class::store::Store;
use crate::exercise::Marking;
use crate::report::csv::{inert, writer};

impl Overrides {
    /// Writes a blank `overrides.csv` if none exists, and returns whether it did. The instructor
    /// will edit this file, so it is not added to the log of outputs that a later run may
    /// overwrite.
    pub(in crate::class) fn write_blank(
        store: &Store,
        marking: &Marking,
        class: &[Person],
    ) -> Result<bool> {
        if Self::path(&store.out).is_some() {
            return Ok(false);
        }
        let items = marking.rubric.iter().map(|item| item.name.as_str());
        let lateness = marking.late.iter().flat_map(|_| ["days_late", "extension"]);
        let headings: Vec<_> = (["student", "id"].into_iter().chain(items))
            .chain(["adjust"].into_iter().chain(lateness).chain(["score", "reason"]))
            .collect();
        let mut content = Vec::new();
        let mut table = writer(&mut content)?;
        table.write_record(&headings)?;
        for person in class {
            let mut row = vec![inert(&person.student), inert(&person.id)];
            row.resize(headings.len(), String::new());
            table.write_record(row)?;
        }
        table.into_inner().map_err(|error| error.into_error())?;

        let mut draft = store.draft()?;
        draft.write_all(&content).with_context(|| store.unwritable())?;
        match draft.persist_noclobber(store.out.join(Self::FILE)) {
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            saved => saved.map(|_| true).with_context(|| store.unwritable()),
        }
    }
}
