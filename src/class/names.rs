//! Makes people's names safe for file names, and finds them however they were typed.

use std::collections::{BTreeSet, HashMap, HashSet};

use harness_base::text::squashed;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_FILE_NAME_BYTES: usize = 100;
/// A name with more words than this is unlikely to be a person's, so its words are not tried in
/// other orders.
const MAX_NAME_WORDS: usize = 10;

/// Turns a name into a file name that is valid on every system, is not hidden, and cannot be
/// mistaken for a command-line flag.
pub fn for_file(name: &str) -> String {
    let is_safe = |(at, c): (usize, char)| {
        !c.is_control() && !r#"/\:*?"<>|"#.contains(c) && (at > 0 || !".- ".contains(c))
    };
    let name = name[..name.floor_char_boundary(MAX_FILE_NAME_BYTES)].trim_end_matches(['.', ' ']);
    let safe: String = name.char_indices().map(|c| if is_safe(c) { c.1 } else { '_' }).collect();
    if safe.is_empty() { "_".to_owned() } else { safe }
}

/// Whether a name stays inside the folder that it is joined to.
pub fn is_one_file_name(name: &str) -> bool {
    !name.starts_with('.') && !name.contains(['/', '\\', ':'])
}

/// Returns `slug`, with a number added if it is `taken` in any letter case, and adds the result to
/// `taken`.
pub fn unused_slug(slug: String, taken: &mut HashSet<String>) -> String {
    let (mut unused, mut count) = (slug.clone(), 1);
    while !taken.insert(unused.to_lowercase()) {
        count += 1;
        unused = format!("{slug}_{count}");
    }
    unused
}

/// Whether every word of one name is in the other, as with `Ada Lee` and `leeadam`. One of them may
/// have lost its accents, or its accented letters altogether.
pub fn resemble(a: &str, b: &str) -> bool {
    let is_between_words = |c: char| c.is_whitespace() || c == ',' || c == '_';
    let is_within = |words: &str, whole: &str| {
        let whole = squashed(whole);
        !squashed(words).is_empty()
            && words.split(is_between_words).all(|word| whole.contains(&squashed(word)))
    };
    let is_ascii_part = |part: &str, whole: &str| {
        let ascii: String = whole.nfc().filter(char::is_ascii).collect();
        !squashed(part).is_empty() && squashed(part) == squashed(&ascii)
    };
    let (plain_a, plain_b) = (without_accents(a), without_accents(b));
    is_within(&plain_a, &plain_b)
        || is_within(&plain_b, &plain_a)
        || is_ascii_part(a, b)
        || is_ascii_part(b, a)
}

fn without_accents(name: &str) -> String {
    let mut plain = String::new();
    for letter in name.to_lowercase().nfkd().filter(|&c| !is_combining_mark(c)) {
        // Unicode does not split these letters into a plain one and an accent.
        match letter {
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            'ß' => plain += "ss",
            'æ' => plain += "ae",
            'œ' => plain += "oe",
            'þ' => plain += "th",
            other => plain.push(other),
        }
    }
    plain
}

/// Maps names and ids to the indices of the people who have them.
#[derive(Default)]
pub struct Directory {
    exact: HashMap<String, BTreeSet<usize>>,
    loose: HashMap<String, BTreeSet<usize>>,
}

impl Directory {
    pub fn add(&mut self, name: &str, number: usize) {
        let exact = exact_spelling(name);
        if exact.is_empty() {
            return;
        }
        self.exact.entry(exact).or_default().insert(number);
        for spelling in loose_spellings(name) {
            self.loose.entry(spelling).or_default().insert(number);
        }
    }

    /// Returns the indices of the people who have exactly this name. If there are none, it falls
    /// back to `find_loosely`.
    pub fn find(&self, name: &str) -> Vec<usize> {
        match self.exact.get(&exact_spelling(name)) {
            Some(numbers) => numbers.iter().copied().collect(),
            None => self.find_loosely(name),
        }
    }

    /// Returns the indices of everyone whose name matches, ignoring letter case and punctuation.
    /// `Ada Lee` and `Lee Ada` match equally well, because course systems differ on whether the
    /// family name comes first.
    pub fn find_loosely(&self, name: &str) -> Vec<usize> {
        let spellings = loose_spellings(name);
        let found = spellings.iter().filter_map(|spelling| self.loose.get(spelling));
        found.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// Returns the name with one ordinary space between its words.
fn exact_spelling(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Returns the spellings under which a name is matched loosely. All are in lower case without
/// punctuation. Leading zeros are removed, since a spreadsheet drops them from ids. A person's name
/// is also spelled with its words in other orders.
fn loose_spellings(name: &str) -> Vec<String> {
    let lower = exact_spelling(name).to_lowercase();
    let mut words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    words.retain(|word| !word.is_empty());
    let mut spellings = vec![words.concat().trim_start_matches('0').to_owned()];
    if words.len() <= MAX_NAME_WORDS && !lower.contains(|c: char| c.is_ascii_digit()) {
        for _ in 1..words.len() {
            words.rotate_left(1);
            spellings.push(words.concat());
        }
        words.sort_unstable();
        spellings.push(words.concat());
    }
    spellings.retain(|spelling| !spelling.is_empty());
    spellings
}
