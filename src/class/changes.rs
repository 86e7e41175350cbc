//! The scores that differ from those of the last run into the same folder.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::migrate;
use super::person::Person;
use super::store::Store;
use crate::report::csv::{inert, writer};
use crate::report::{hang, joined};
use crate::score::{points, rounded, who};

pub const FILE: &str = "changes.csv";
/// How many changes the terminal shows. The file has all.
const MAX_SHOWN: usize = 40;

/// The fields of `results.json` that a comparison needs.
#[derive(Deserialize)]
struct Results {
    submissions: Vec<EarlierResult>,
}

#[derive(Deserialize)]
struct EarlierResult {
    exercise: String,
    id: String,
    score: Option<f64>,
}

/// Fills in each `earlier_score` from the `results.json` that is about to be replaced.
pub fn recall_scores(results: &Path, exercise: &str, people: &mut [Person]) {
    let Ok(file) = File::open(results) else { return };
    let Ok(Results { submissions }) = serde_json::from_reader(BufReader::new(file)) else { return };
    let mut scores = HashMap::new();
    for earlier in submissions.into_iter().filter(|earlier| earlier.exercise == exercise) {
        // If two rows share an id, their scores cannot be told apart, so neither is used.
        scores.entry(earlier.id).and_modify(|score| *score = None).or_insert(earlier.score);
    }
    for person in people {
        person.earlier_score = scores.get(&person.id).copied().flatten().map(rounded);
    }
}

/// The last score of each student who has none now, so that their next score can be compared with it.
#[derive(Default, Serialize, Deserialize)]
pub struct Withheld {
    format: u32,
    /// The scores by the student's id.
    scores: BTreeMap<String, f64>,
}

impl Withheld {
    const FILE: &str = "withheld.json";
    const FORMAT: u32 = 1;

    pub fn recall(store: &Store) -> Result<Self> {
        Ok(store.recall(Self::FILE, Self::FORMAT, migrate::none)?.unwrap_or_default())
    }

    /// Stores the last score of those of `people` who have none now.
    pub fn save(&self, store: &Store, people: &[Person]) -> Result<()> {
        let mut scores = BTreeMap::new();
        for person in people.iter().filter(|person| person.score.is_none()) {
            let last = person.earlier_score.or(self.scores.get(&person.id).copied());
            scores.extend(last.map(|score| (person.id.clone(), score)));
        }
        let stored = Self { format: Self::FORMAT, scores };
        store.replace(&store.path(Self::FILE), &serde_json::to_vec(&stored)?)
    }
}

pub struct Changes(Vec<Change>);

struct Change {
    student: String,
    id: String,
    old: f64,
    new: Option<f64>,
}

impl Changes {
    /// Lists the students whose score changed. A student's first score does not count as a change.
    pub(super) fn among(people: &[Person], withheld: &Withheld) -> Self {
        let mut changes = Vec::new();
        for Person { student, id, score, earlier_score, .. } in people {
            // The loss of a score is listed once, and then not again until there is a new score.
            let before_loss = score.and(withheld.scores.get(id).copied());
            if let Some(old) = earlier_score.or(before_loss)
                && *score != Some(old)
            {
                changes.push(Change { student: student.clone(), id: id.clone(), old, new: *score });
            }
        }
        Self(changes)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn write(&self, file: &mut dyn Write) -> Result<()> {
        let mut table = writer(file)?;
        table.write_record(["student", "id", "old_score", "new_score"])?;
        for Change { student, id, old, new } in &self.0 {
            let new = new.map(points).unwrap_or_default();
            table.write_record([inert(student), inert(id), points(*old), new])?;
        }
        Ok(table.flush()?)
    }

    /// Writes the changes for a terminal. The text is empty if there are none.
    pub fn summary(&self, width: usize) -> String {
        if self.is_empty() {
            return String::new();
        }
        let mut lines = vec!["\nChanged since the last run".to_owned()];
        for Change { student, id, old, new } in self.0.iter().take(MAX_SHOWN) {
            let new = new.map_or("no score".to_owned(), points);
            let words = format!("{}: from {} to {new}", who(student, id), points(*old));
            lines.extend(hang("  ", &words, width));
        }
        if self.0.len() > MAX_SHOWN {
            lines.push(format!("  {} more are in {FILE}.", self.0.len() - MAX_SHOWN));
        }
        joined(lines)
    }
}
