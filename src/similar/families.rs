//! Finds families: groups of submissions that are nearly the same throughout.
//!
//! A phrase weighs less the more students have it, so a large ring could hide by making its own
//! code common. To prevent that, a family counts as one holder of each of its phrases. Honest
//! solutions to a short exercise are nearly the same too, so short code makes a family only if an
//! unusual number of students have exactly that code.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::Fingerprint;
use super::index::{Holding, SMALL_GROUP, in_both};
use super::tokens::PhraseHash;

/// Code of this many phrases, about 20 lines, is seldom nearly the same by chance.
const LONG: usize = 100;
/// Code of this many phrases is seldom the same by chance, if its names are ignored.
pub const MEDIUM: usize = 50;
/// Code of this many phrases is seldom the same by chance, if its names and strings count.
const SHORT: usize = 20;
/// A member and its leader have at least this share of their distinctive phrases in common.
const MIN_OVERLAP: f64 = 0.6;
const MIN_MEMBERS: usize = 3;
/// A group of equal submissions is unusual if it is this many times the size of any other.
const UNUSUAL_RATIO: usize = 3;
/// A phrase that this share of the class have is taken as given code, and is not distinctive.
const GIVEN_SHARE: f64 = 0.9;

/// To bound the work, leaders are looked up by only this many of a submission's phrases.
const SAMPLED_PHRASES: usize = 32;
/// A sampled phrase is kept for at most this many leaders.
const LEADERS_BY_PHRASE: usize = 8;
/// A submission is compared in full with at most this many leaders.
const TRIED_LEADERS: usize = 4;

/// Returns the leader of each submission's family. A submission in no family is its own leader.
///
/// Each member is near its leader, and not merely near another member. So a chain of small
/// differences cannot join a whole class into one family.
pub fn leaders(class: &[Fingerprint], holdings: &[Holding]) -> Vec<usize> {
    let mut finder = Finder::new(class, holdings);
    let mut leaders: Vec<_> = (0..class.len()).collect();
    let unusual = finder.unusual_group();
    let unusual_leader = unusual.first().copied();
    if let Some(leader) = unusual_leader {
        finder.add_leader(leader);
    }
    for at in finder.most_typical_first() {
        if let Some(leader) = unusual_leader
            && class[at].structure == class[leader].structure
        {
            leaders[at] = leader;
        } else if let Some(leader) = finder.nearest_leader(at) {
            leaders[at] = leader;
        } else if finder.distinctive[at] >= LONG {
            finder.add_leader(at);
        }
    }
    let mut sizes = vec![0; class.len()];
    for &leader in &leaders {
        sizes[leader] += 1;
    }
    for (at, leader) in leaders.iter_mut().enumerate() {
        if sizes[*leader] < MIN_MEMBERS {
            *leader = at;
        }
    }
    leaders
}

struct Finder<'a> {
    class: &'a [Fingerprint],
    /// How many submissions have any phrase.
    class_size: usize,
    given: HashSet<PhraseHash>,
    /// How many of each submission's phrases are not in `given`.
    distinctive: Vec<usize>,
    /// For each submission, the sum of the numbers of holders of its distinctive phrases.
    holders: Vec<usize>,
    leaders_by_phrase: HashMap<PhraseHash, Vec<usize>>,
}

impl<'a> Finder<'a> {
    fn new(class: &'a [Fingerprint], holdings: &[Holding]) -> Self {
        let class_size = class.iter().filter(|work| !work.structure.is_empty()).count();
        let mut given = HashSet::new();
        let (mut distinctive, mut holders) = (vec![0; class.len()], vec![0; class.len()]);
        for phrase in holdings.chunk_by(|a, b| a.0 == b.0) {
            if phrase.len() as f64 >= GIVEN_SHARE * class_size as f64 {
                given.insert(phrase[0].0);
                continue;
            }
            for &(_, holder) in phrase {
                distinctive[holder as usize] += 1;
                holders[holder as usize] += phrase.len();
            }
        }
        Self { class, class_size, given, distinctive, holders, leaders_by_phrase: HashMap::new() }
    }

    /// Returns an unusually large group of equal submissions, or nothing.
    fn unusual_group(&self) -> Vec<usize> {
        let same_phrases = self.largest_group(MEDIUM, |work| &work.structure);
        if !same_phrases.is_empty() {
            return same_phrases;
        }
        self.largest_group(SHORT, |work| (work.exact, &work.structure))
    }

    /// Returns the largest group with the same `key`, if its size is unusual and its code has at
    /// least `min_phrases`.
    fn largest_group<K: Hash + Eq>(
        &self,
        min_phrases: usize,
        key: impl Fn(&'a Fingerprint) -> K,
    ) -> Vec<usize> {
        let mut groups: HashMap<K, Vec<usize>> = HashMap::new();
        for (at, work) in self.class.iter().enumerate() {
            if work.structure.len() >= min_phrases {
                groups.entry(key(work)).or_default().push(at);
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        // Those who hand in the given code unchanged are equal too. But the code of most of a class
        // can seem to be given only because they copied it.
        groups.retain(|group| {
            self.distinctive[group[0]] >= min_phrases || 2 * group.len() > self.class_size
        });
        groups.sort_unstable_by_key(Vec::len);
        let largest = groups.pop().unwrap_or_default();
        let second = groups.last().map_or(0, Vec::len);
        if largest.len() <= SMALL_GROUP || largest.len() < UNUSUAL_RATIO * second {
            return Vec::new();
        }
        largest
    }

    /// Orders the submissions so that a source tends to come before the altered copies of it.
    fn most_typical_first(&self) -> Vec<usize> {
        let mean_holders = |at: usize| self.holders[at] as f64 / self.distinctive[at].max(1) as f64;
        let mut order: Vec<_> = (0..self.class.len()).collect();
        order.sort_by(|&a, &b| mean_holders(b).total_cmp(&mean_holders(a)));
        order
    }

    /// Returns some of a submission's distinctive phrases. They are those with the lowest hashes,
    /// so submissions that are alike give samples that are alike.
    fn sample(&self, at: usize) -> Vec<PhraseHash> {
        let phrases = self.class[at].structure.iter().copied();
        phrases.filter(|phrase| !self.given.contains(phrase)).take(SAMPLED_PHRASES).collect()
    }

    fn add_leader(&mut self, at: usize) {
        for phrase in self.sample(at) {
            let leaders = self.leaders_by_phrase.entry(phrase).or_default();
            if leaders.len() < LEADERS_BY_PHRASE {
                leaders.push(at);
            }
        }
    }

    fn nearest_leader(&self, at: usize) -> Option<usize> {
        let mut found: Vec<usize> = Vec::new();
        for phrase in self.sample(at) {
            found.extend(self.leaders_by_phrase.get(&phrase).into_iter().flatten());
        }
        found.sort_unstable();
        let mut hits: Vec<_> = found.chunk_by(|a, b| a == b).collect();
        hits.sort_by_key(|hits| Reverse(hits.len()));
        let tried = hits.iter().take(TRIED_LEADERS);
        tried
            .map(|hits| (hits[0], self.overlap(at, hits[0])))
            .filter(|&(_, overlap)| overlap >= MIN_OVERLAP)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(leader, _)| leader)
    }

    /// Returns the distinctive phrases that both have, as a share of the mean of their numbers.
    fn overlap(&self, a: usize, b: usize) -> f64 {
        let both = in_both(&self.class[a].structure, &self.class[b].structure);
        let both = both.filter(|phrase| !self.given.contains(phrase)).count();
        2.0 * both as f64 / (self.distinctive[a] + self.distinctive[b]) as f64
    }
}
