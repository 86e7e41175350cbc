//! The instructor's choices on how grades go back. Each run keeps its own in the results folder,
//! with a copy of the gradebook's export, so that `harness mark` can finish in the same way.

use std::path::PathBuf;

use anyhow::Result;
use harness_base::text::{self, MIB};
use serde::{Deserialize, Serialize};

use super::gradebook::Gradebook;
use super::migrate;
use super::store::Store;
use crate::exercise::Marking;

pub(super) const FILE: &str = "settings.json";
const FORMAT: u32 = 1;
const EXPORT: &str = "export.csv";
const MAX_EXPORT_BYTES: u64 = 64 * MIB;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settings {
    /// The gradebook's export. It is not stored, since the results folder may move.
    #[serde(skip)]
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    pub replace_grades: bool,
    pub missing_zero: bool,
    pub reveal_hidden: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    has_export: bool,
    settings: Settings,
}

impl Settings {
    pub fn read_gradebook(&self, title: &str, marking: &Marking) -> Result<Option<Gradebook>> {
        let read = |path: &PathBuf| {
            Gradebook::read(path, self.column.as_deref(), title, marking.late.as_ref())
        };
        self.gradebook.as_ref().map(read).transpose()
    }

    pub fn keep(&self, store: &Store) -> Result<()> {
        if let Some(path) = &self.gradebook {
            store.replace(&store.path(EXPORT), &text::read_bytes(path, MAX_EXPORT_BYTES)?)?;
        }
        let has_export = self.gradebook.is_some();
        let stored = Stored { format: FORMAT, has_export, settings: self.clone() };
        store.replace(&store.path(FILE), &serde_json::to_vec(&stored)?)
    }

    /// Returns the settings of the last run.
    pub(super) fn recall(store: &Store) -> Result<Self> {
        let Some(Stored { has_export, settings, .. }) =
            store.recall(FILE, FORMAT, migrate::none)?
        else {
            // Release 0.1.0 kept no export, but its file to upload is the whole export, filled in.
            let filled = Some(store.out.join("gradebook.csv")).filter(|path| path.is_file());
            return Ok(Self { gradebook: filled, ..Self::default() });
        };
        Ok(Self { gradebook: has_export.then(|| store.path(EXPORT)), ..settings })
    }

    /// Adds the choices that are made in `newer`.
    pub(super) fn add(&mut self, newer: &Self) {
        if newer.gradebook.is_some() {
            self.gradebook.clone_from(&newer.gradebook);
            self.column.clone_from(&newer.column);
        }
        self.replace_grades |= newer.replace_grades;
        self.missing_zero |= newer.missing_zero;
        self.reveal_hidden |= newer.reveal_hidden;
    }
}
