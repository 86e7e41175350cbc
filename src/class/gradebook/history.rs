//! Records the grades that earlier runs wrote into files to upload. Without `--replace-grades`, a
//! later run replaces only these grades.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::class::migrate;
use crate::class::store::Store;

const FILE: &str = "gradebook.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct History {
    format: u32,
    /// The grades from oldest to newest, by the column's heading and then by the row's id.
    grades: BTreeMap<String, BTreeMap<String, Vec<f64>>>,
    /// Whether the folder has a file to upload but no history, as folders of release 0.1.0 do. The
    /// grades in that file were made from the last run's scores.
    #[serde(skip)]
    pub(super) lacks_last_run: bool,
}

impl History {
    pub fn open(store: &Store) -> Result<Self> {
        Ok(store.recall(FILE, FORMAT, migrate::none)?.unwrap_or_else(|| Self {
            format: FORMAT,
            grades: BTreeMap::new(),
            lacks_last_run: store.out.join("gradebook.csv").exists(),
        }))
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        store.replace(&store.path(FILE), &serde_json::to_vec(self)?)
    }

    fn of(&mut self, column: &str, id: &str) -> &mut Vec<f64> {
        self.grades.entry(column.to_owned()).or_default().entry(id.to_owned()).or_default()
    }

    pub(super) fn add(&mut self, column: &str, id: &str, grade: f64) {
        let grades = self.of(column, id);
        if grades.last() != Some(&grade) {
            grades.push(grade);
        }
    }

    /// Whether the harness wrote the `grade` that an export shows. If so, that grade has been
    /// uploaded, and the row's older grades are dropped from the history. If an older grade appears
    /// in a later export, a person must have entered it.
    pub(super) fn recognise(&mut self, column: &str, id: &str, grade: f64) -> bool {
        let grades = self.of(column, id);
        let Some(at) = grades.iter().position(|&own| own == grade) else { return false };
        grades.drain(..at);
        true
    }
}
