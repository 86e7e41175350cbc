//! The words that stand for students in the page's links.

use std::collections::{HashMap, HashSet};

use harness_base::cache::Key;

use super::names;
use super::person::Person;

/// This many digits of a hash make a student's label while names are hidden.
const LABEL_DIGITS: usize = 6;

/// A different word for each student, by index. It stays the same when others join the class.
pub struct Addresses(Vec<String>);

impl Addresses {
    /// Gives each student their id. If several share an id, their slugs are added.
    pub fn named(people: &[Person]) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for person in people {
            *counts.entry(&person.id).or_default() += 1;
        }
        let address = |Person { id, slug, .. }: &Person| match counts[id.as_str()] {
            1 => id.clone(),
            _ => format!("{id}/{slug}"),
        };
        Self(people.iter().map(address).collect())
    }

    /// Gives each student a label that says nothing of who they are, and differs between exercises.
    pub fn anonymous(people: &[Person], exercise: &str) -> Self {
        let mut taken = HashSet::new();
        let label = |address: &String| {
            let hash = Key::new(exercise).with(address).hex();
            names::unused_slug(hash[..LABEL_DIGITS].to_uppercase(), &mut taken)
        };
        Self(Self::named(people).0.iter().map(label).collect())
    }

    pub fn all(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    pub fn of(&self, student: usize) -> &str {
        &self.0[student]
    }

    pub fn find(&self, address: &str) -> Option<usize> {
        self.0.iter().position(|own| own == address)
    }
}
