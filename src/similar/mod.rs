//! Finds the submissions that are alike. They are for a person to read, and no score depends on
//! them.
//!
//! `tokens` turns source into phrases, `index` weighs each phrase by how few students have it and
//! scores pairs, and `passages` finds the lines behind a score.

mod index;
mod passages;
mod tokens;

use std::collections::HashSet;
use std::sync::OnceLock;

use anyhow::Result;
use harness_base::source::SourceFile;
use harness_base::text;
use index::PhraseIndex;
pub use passages::{LineSpan, Passage};
use tokens::{PhraseHash, PhraseToken};

use crate::exercise::Exercise;

/// The least similarity that is worth a look. bench/README.md says how it was chosen.
pub const THRESHOLD: f64 = 0.2;

pub const CAUTION: &str = "These are leads for a person to read, not proof, and they change no score. Short exercises are alike by nature.";

pub const LEFT_OUT: &str = "Starter code is left out, and so is code that is common in the class.";

/// The phrases of one submission, which are all that is compared.
pub struct Fingerprint {
    phrases: Vec<PhraseHash>,
    /// The files that could not be read as source.
    pub unread: Vec<String>,
}

impl Fingerprint {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> Self {
        let (mut phrases, mut unread) = (Vec::new(), Vec::new());
        for (index, file) in files.into_iter().enumerate() {
            match tokens::of(file, index) {
                Some(tokens) => phrases.extend(tokens.iter().filter_map(|token| token.phrase)),
                None => unread.push(file.name.clone()),
            }
        }
        phrases.sort_unstable();
        phrases.dedup();
        Self { phrases, unread }
    }
}

/// Two similar students. They are numbered in the order of `Comparison::add`, and `a` is the lower.
#[derive(Clone, Copy, Debug)]
pub struct SimilarPair {
    pub a: usize,
    pub b: usize,
    /// The similarity from 0 to 1, rounded to thousandths.
    pub similarity: f64,
}

pub struct Comparison {
    supplied: HashSet<PhraseHash>,
    class: Vec<Vec<PhraseHash>>,
    index: OnceLock<PhraseIndex>,
}

impl Comparison {
    /// Starts a comparison that ignores any code found in the `supplied` files, such as starter
    /// code.
    pub fn new<'a>(supplied: impl IntoIterator<Item = &'a SourceFile>) -> Self {
        let supplied = Fingerprint::of(supplied).phrases.into_iter().collect();
        Self { supplied, class: Vec::new(), index: OnceLock::new() }
    }

    pub fn add(&mut self, Fingerprint { mut phrases, .. }: Fingerprint) {
        phrases.retain(|phrase| !self.supplied.contains(phrase));
        phrases.shrink_to_fit();
        self.class.push(phrases);
        self.index.take();
    }

    /// Returns the pairs with a similarity of at least `least`, the most similar first.
    pub fn leads(&self, least: f64) -> Vec<SimilarPair> {
        let index = self.index();
        let lead =
            |(a, b)| SimilarPair { a, b, similarity: (index.similarity(a, b) * 1e3).round() / 1e3 };
        let leads = index.likely_pairs().into_iter().map(lead);
        let mut leads: Vec<_> = leads.filter(|lead| lead.similarity >= least).collect();
        leads.sort_by(|x, y| y.similarity.total_cmp(&x.similarity));
        leads
    }

    /// Returns a note that names the students who cannot appear in any pair, because nearly all
    /// their code is shared by most of the class. `names` are in the order of `add`.
    pub fn set_aside(&self, names: &[String]) -> Option<String> {
        let students: Vec<_> = self.index().set_aside().into_iter().map(|at| &names[at]).collect();
        if students.len() < 2 {
            return None;
        }
        Some(format!(
            "{} students have little but code that most of the class share, which is left out of every pair. Unless it was given, or the exercise allows little else, they may have one source: {}",
            students.len(),
            text::list(&students)
        ))
    }

    /// Returns the matching passages in two students' files. Both students must already have been
    /// passed to `add`.
    pub fn passages(&self, a: &[SourceFile], b: &[SourceFile]) -> Vec<Passage> {
        let tokens = |files: &[SourceFile]| -> Vec<PhraseToken> {
            (0..).zip(files).filter_map(|(index, file)| tokens::of(file, index)).flatten().collect()
        };
        passages::between(&tokens(a), &tokens(b), |phrase| self.index().counts(phrase))
    }

    fn index(&self) -> &PhraseIndex {
        self.index.get_or_init(|| PhraseIndex::new(&self.class))
    }
}

/// Returns the code that every student is given: the starters and the course's own files.
pub fn supplied(exercise: &Exercise) -> Result<Vec<SourceFile>> {
    let mut files: Vec<_> = exercise.course.code().cloned().collect();
    for &language in &exercise.languages {
        files.extend(exercise.starters(language)?.all().cloned());
    }
    Ok(files)
}
