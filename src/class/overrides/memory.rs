//! What each override was written for, so that one which outlives it is noticed.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::cache::Key;
use crate::class::marks::Marks;
use crate::class::person::Person;
use crate::class::store::Store;
use crate::report::points;

const FILE: &str = "overrides.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Memory {
    format: u32,
    /// By the student's id.
    students: BTreeMap<String, Basis>,
}

/// How things stood when a line was first seen.
#[derive(Serialize, Deserialize)]
struct Basis {
    /// A hash of the line.
    line: String,
    work: String,
    max_score: f64,
}

impl Memory {
    /// Notes each correction that is new or edited, and keeps what it knows of the others.
    pub fn update(
        store: &Store,
        class: &[Person],
        corrections: &BTreeMap<usize, Marks>,
    ) -> Result<Self> {
        let known = std::fs::read(store.path(FILE))
            .ok()
            .and_then(|json| serde_json::from_slice::<Self>(&json).ok());
        let mut memory = known
            .filter(|known| known.format == FORMAT)
            .unwrap_or(Self { format: FORMAT, students: BTreeMap::new() });
        for (&index, correction) in corrections {
            let Person { id, work, max_score, .. } = &class[index];
            let line = Key::new("line").with(serde_json::to_vec(correction)?).hex();
            if memory.students.get(id).is_none_or(|basis| basis.line != line) {
                memory
                    .students
                    .insert(id.clone(), Basis { line, work: work.clone(), max_score: *max_score });
            }
        }
        if !corrections.is_empty() {
            store.replace(&store.path(FILE), &serde_json::to_vec(&memory)?)?;
        }
        Ok(memory)
    }

    /// What has changed under a student's correction.
    pub fn outdated(&self, person: &Person) -> Option<String> {
        let basis = self.students.get(&person.id)?;
        let change = if basis.work != person.work {
            "the submission changed".to_owned()
        } else if basis.max_score != person.max_score {
            format!(
                "the maximum changed from {} to {}",
                points(basis.max_score),
                points(person.max_score)
            )
        } else {
            return None;
        };
        Some(format!(
            "{change} after the override was written; it still counts, and is listed until you edit its line"
        ))
    }
}
