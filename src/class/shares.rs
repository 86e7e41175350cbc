//! Divides a class among markers, in shares that stay the same when students join or leave.
//!
//! Each student gets the next free number when they are first seen, and keeps it. A share is every
//! Nth number. A hash of the id would need no file, but would make the shares unequal.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::person::Person;
use super::store::Store;
use super::{Shard, migrate};

const FILE: &str = "shares.json";
const FORMAT: u32 = 1;

/// The number of each student in the download, by index. The members of a group have one number.
pub struct Shares(Vec<usize>);

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// The number of everyone who has ever been in the download, by their id.
    numbers: BTreeMap<String, usize>,
}

impl Shares {
    /// Numbers those of the `present` students who are new, and stores their numbers.
    pub fn update(store: &Store, present: &[Person]) -> Result<Self> {
        let stored: Option<Stored> = store.recall(FILE, FORMAT, migrate::none)?;
        let mut numbers = stored.map(|stored| stored.numbers).unwrap_or_default();
        let known = numbers.len();
        let mut free = numbers.values().max().map_or(0, |last| last.saturating_add(1));
        let mut by_index = Vec::new();
        for person in present {
            let members = person.partners.iter().map(|&at| &present[at]).chain([person]);
            let lowest = members.filter_map(|member| numbers.get(&member.id)).min().copied();
            let number = lowest.unwrap_or(free);
            free = free.max(number.saturating_add(1));
            numbers.entry(person.id.clone()).or_insert(number);
            by_index.push(number);
        }
        if numbers.len() > known {
            let stored = Stored { format: FORMAT, numbers };
            store.replace(&store.path(FILE), &serde_json::to_vec(&stored)?)?;
        }
        Ok(Self(by_index))
    }

    /// Whether the student at this index is in the share. One who handed in nothing is in none.
    pub fn has(&self, share: Shard, student: usize) -> bool {
        self.0.get(student).is_some_and(|number| number % share.of == share.number - 1)
    }
}
