//! People's names: made safe for a file, and found however they were typed.

use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use crate::text::squashed;

const MAX_FILE_NAME_BYTES: usize = 100;

/// A name that is one visible file on any system, and no flag on a command line.
pub fn for_file(name: &str) -> String {
    let is_safe = |(at, c): (usize, char)| {
        !c.is_control() && !r#"/\:*?"<>|"#.contains(c) && (at > 0 || !".- ".contains(c))
    };
    let name = name[..name.floor_char_boundary(MAX_FILE_NAME_BYTES)].trim_end_matches(['.', ' ']);
    let safe: String = name.char_indices().map(|c| if is_safe(c) { c.1 } else { '_' }).collect();
    if safe.is_empty() { "_".to_owned() } else { safe }
}

/// `slug`, with a number if it is `taken` in any letter case. It is then taken too.
pub fn unused_slug(slug: String, taken: &mut HashSet<String>) -> String {
    let (mut unused, mut count) = (slug.clone(), 1);
    while !taken.insert(unused.to_lowercase()) {
        count += 1;
        unused = format!("{slug}_{count}");
    }
    unused
}

/// Whether every word of one name is in the other, as with `Ada Lee` and `leeadam`.
pub fn resemble(a: &str, b: &str) -> bool {
    let is_within = |words: &str, whole: &str| {
        let whole = squashed(whole);
        !squashed(words).is_empty()
            && words.split([' ', ',', '_']).all(|word| whole.contains(&squashed(word)))
    };
    is_within(a, b) || is_within(b, a)
}

/// Finds the numbers that were filed under a name or an id.
#[derive(Default)]
pub struct Directory(HashMap<String, BTreeSet<usize>>);

impl Directory {
    pub fn add(&mut self, name: &str, number: usize) {
        for spelling in spellings(name) {
            self.0.entry(spelling).or_default().insert(number);
        }
    }

    /// Those under the closest spelling that finds anybody.
    pub fn find(&self, name: &str) -> Vec<usize> {
        spellings(name)
            .find_map(|spelling| self.0.get(&spelling))
            .into_iter()
            .flatten()
            .copied()
            .collect()
    }
}

/// From strict to loose: as typed; without case, punctuation and the leading zeros that a
/// spreadsheet drops; with the words in any order.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    let typed: String = name.trim().nfc().collect();
    let lower = typed.to_lowercase();
    let mut words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    let joined = words.concat().trim_start_matches('0').to_owned();
    words.sort_unstable();
    let has_digits = lower.contains(|c: char| c.is_ascii_digit());
    let sorted = if has_digits { String::new() } else { words.concat() };
    [('=', typed), ('~', joined), ('~', sorted)]
        .into_iter()
        .filter(|(_, spelling)| !spelling.is_empty())
        .map(|(kind, spelling)| format!("{kind}{spelling}"))
}
