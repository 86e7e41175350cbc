//! Finds the submissions that are alike. They are for a person to read, and no score depends on
//! them.
//!
//! `tokens` turns source into phrases of structure and of wording, with `plain` for languages that
//! have no grammar here. `index` weighs each phrase by how few students have it, counting each of
//! the `families` once, and scores pairs. `selection` chooses the pairs that stand out in either
//! kind of phrase, `rings` groups them, and `passages` finds the lines behind a score.

mod families;
mod index;
mod passages;
mod plain;
mod rings;
mod selection;
mod tokens;

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use anyhow::Result;
use harness_base::source::SourceFile;
use harness_base::text;
use index::{MIN_WEIGHT, PhraseIndex, SMALL_GROUP};
pub use passages::{LineSpan, Passage};
pub use rings::Ring;
use selection::Spread;
pub use tokens::{Kind, is_comparable};
use tokens::{PhraseHash, PhraseToken};

use crate::exercise::Exercise;
use crate::exercise::project::text_files;

pub const CAUTION: &str = "These are leads for a person to read, not proof, and they change no score. Short exercises are alike by nature.";

pub const LEFT_OUT: &str = "Starter code is left out, and so is code that is common in the class.";

/// This sentence describes a pair of `Kind::Wording`.
pub const SAME_WORDING: &str = "They share names, strings or comments that few others have.";

/// This sentence is followed by the names of `Findings::set_aside`.
pub const SET_ASIDE: &str = "These students have little but code that most of the class share, which is left out of every pair. Unless it was given, or the exercise allows little else, they may have one source:";

/// The phrases of one submission, which are all that is compared.
pub struct Fingerprint {
    /// The phrases of each kind, sorted and without repeats.
    structure: Vec<PhraseHash>,
    wording: Vec<PhraseHash>,
    /// A hash of the code with its names and strings, but without its comments and layout.
    exact: u64,
    /// The files that could not be read as source.
    pub unread: Vec<String>,
}

impl Fingerprint {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> Self {
        let (mut structure, mut wording) = (Vec::new(), Vec::new());
        let (mut words, mut unread) = (Vec::new(), Vec::new());
        for (index, file) in files.into_iter().enumerate() {
            let Some(tokens) = tokens::of(file, index) else {
                unread.push(file.name.clone());
                continue;
            };
            for token in tokens {
                wording.extend(token.phrase(Kind::Wording));
                if let Some(phrase) = token.phrase(Kind::Structure) {
                    structure.push(phrase);
                    words.push(token.written);
                }
            }
        }
        for phrases in [&mut structure, &mut wording] {
            phrases.sort_unstable();
            phrases.dedup();
        }
        Self { structure, wording, exact: tokens::hash(words), unread }
    }

    fn phrases(&self, kind: Kind) -> &[PhraseHash] {
        match kind {
            Kind::Structure => &self.structure,
            Kind::Wording => &self.wording,
        }
    }
}

/// Two similar submissions. They are numbered in the order of `Comparison::add`, and `a` is the
/// lower.
#[derive(Clone, Copy, Debug)]
pub struct SimilarPair {
    pub a: usize,
    pub b: usize,
    /// The similarity from 0 to 1, rounded to thousandths.
    pub similarity: f64,
    /// The kind of phrase that makes the two alike, and that their passages show.
    pub kind: Kind,
}

impl SimilarPair {
    pub fn most_similar_first(x: &Self, y: &Self) -> Ordering {
        y.similarity.total_cmp(&x.similarity).then((x.a, x.b).cmp(&(y.a, y.b)))
    }
}

pub struct Findings {
    /// The rings, in the order of their most similar pairs.
    pub rings: Vec<Ring>,
    /// How alike in structure the class's submissions are by nature (see `Spread::usual`).
    pub usual: f64,
    /// The least similarity of structure that can put a pair in a ring.
    pub cutoff: f64,
    /// The students who can be in no pair, because nearly all their code is common in the class.
    pub set_aside: Vec<usize>,
    /// Sentences that help to read the result. They name nobody.
    pub notes: Vec<String>,
}

pub struct Comparison {
    supplied: HashSet<PhraseHash>,
    /// The class's submissions, and then those of past terms.
    submissions: Vec<Fingerprint>,
    class_size: usize,
    indexes: OnceLock<[PhraseIndex; 2]>,
}

impl Comparison {
    /// Starts a comparison that ignores any code found in the `supplied` files, such as starter
    /// code. The first `class_size` submissions to be added are the class's. Any others are from
    /// past terms, and are never listed against each other.
    pub fn new<'a>(supplied: impl IntoIterator<Item = &'a SourceFile>, class_size: usize) -> Self {
        let Fingerprint { structure, wording, .. } = Fingerprint::of(supplied);
        let supplied = structure.into_iter().chain(wording).collect();
        Self { supplied, submissions: Vec::new(), class_size, indexes: OnceLock::new() }
    }

    pub fn add(&mut self, mut work: Fingerprint) {
        for phrases in [&mut work.structure, &mut work.wording] {
            phrases.retain(|phrase| !self.supplied.contains(phrase));
            phrases.shrink_to_fit();
        }
        self.submissions.push(work);
        self.indexes.take();
    }

    /// Finds the pairs that stand out from the class, or all that reach `least` if it is given.
    /// Two submissions for which `are_partners` is true are allowed to match, and make no pair.
    pub fn find(
        &self,
        least: Option<f64>,
        are_partners: impl Fn(usize, usize) -> bool,
    ) -> Findings {
        let [(by_structure, structure), (by_wording, wording)] = self.score_all(&are_partners);
        let (mut joining, mut extra) = (Vec::new(), Vec::new());
        for (in_structure, in_wording) in by_structure.into_iter().zip(by_wording) {
            if in_structure.a >= self.class_size {
                continue;
            }
            // A pair is shown by the kind in which it stands out, or else is more alike.
            let (stands_out, shown) = if structure.stands_out(&in_structure) {
                (true, in_structure)
            } else if wording.stands_out(&in_wording) {
                (true, in_wording)
            } else if in_wording.similarity > in_structure.similarity {
                (false, in_wording)
            } else {
                (false, in_structure)
            };
            let similarity = in_structure.similarity.max(in_wording.similarity);
            let pair = SimilarPair { similarity, ..shown };
            match least {
                Some(least) if similarity >= least => joining.push(pair),
                None if stands_out => joining.push(pair),
                None if structure.adds_to_ring(&pair) => extra.push(pair),
                _ => {}
            }
        }
        joining.sort_unstable_by(SimilarPair::most_similar_first);
        let rings = rings::group(self.submissions.len(), &joining, &extra);

        let listed: HashSet<_> = rings.iter().flat_map(|ring| &ring.members).collect();
        let is_unlisted = |at: &usize| *at < self.class_size && !listed.contains(at);
        let mut set_aside = self.index(Kind::Structure).set_aside();
        set_aside.retain(is_unlisted);
        if set_aside.len() < 2 {
            set_aside.clear();
        }
        let unlisted: Vec<_> = (0..self.class_size).filter(is_unlisted).collect();
        let notes = [self.note_on_majority(&rings), self.note_on_equals(&unlisted, are_partners)];
        Findings {
            usual: structure.usual,
            cutoff: least.unwrap_or(structure.cutoff()),
            set_aside,
            notes: notes.into_iter().flatten().collect(),
            rings,
        }
    }

    /// Returns the matching passages of a pair, given the files of its two submissions.
    pub fn passages(&self, pair: &SimilarPair, a: &[SourceFile], b: &[SourceFile]) -> Vec<Passage> {
        let tokens = |files: &[SourceFile]| -> Vec<PhraseToken> {
            (0..).zip(files).filter_map(|(index, file)| tokens::of(file, index)).flatten().collect()
        };
        if self.are_equal_in_a_family(pair.a, pair.b) {
            let is_own = |phrase| !self.supplied.contains(&phrase);
            return passages::between(&tokens(a), &tokens(b), Kind::Structure, is_own);
        }
        let index = self.index(pair.kind);
        passages::between(&tokens(a), &tokens(b), pair.kind, |phrase| index.counts(phrase))
    }

    /// Scores the likely pairs and measures their spread, by structure and then by wording. Both
    /// lists have the same pairs in the same order.
    fn score_all(
        &self,
        are_partners: impl Fn(usize, usize) -> bool,
    ) -> [(Vec<SimilarPair>, Spread<'_>); 2] {
        let kinds = [Kind::Structure, Kind::Wording];
        let mut likely = kinds.map(|kind| self.index(kind).likely_pairs()).concat();
        likely.sort_unstable();
        likely.dedup();
        likely.retain(|&(a, b)| !are_partners(a, b));
        kinds.map(|kind| {
            let pairs: Vec<_> = likely.iter().map(|&(a, b)| self.score(kind, a, b)).collect();
            (pairs.clone(), Spread::of(self.index(kind), pairs))
        })
    }

    fn score(&self, kind: Kind, a: usize, b: usize) -> SimilarPair {
        if kind == Kind::Structure && self.are_equal_in_a_family(a, b) {
            return SimilarPair { a, b, similarity: 1.0, kind };
        }
        let similarity = (self.index(kind).similarity(a, b) * 1e3).round() / 1e3;
        SimilarPair { a, b, similarity, kind }
    }

    /// Such a pair matches in full, even if others in the class have made each phrase common.
    fn are_equal_in_a_family(&self, a: usize, b: usize) -> bool {
        let index = self.index(Kind::Structure);
        index.leader(a) == index.leader(b)
            && self.submissions[a].structure == self.submissions[b].structure
    }

    /// A ring of most of the class looks just like starter code that was not named as such.
    fn note_on_majority(&self, rings: &[Ring]) -> Option<String> {
        let students = |ring: &Ring| ring.members.partition_point(|&at| at < self.class_size);
        let largest = rings.iter().map(students).max()?;
        if largest <= SMALL_GROUP.max(self.class_size / 2) {
            return None;
        }
        Some("One ring holds most of the class. If they were given the code that they share, add it to the exercise's starter, or pass it to `harness similar --starter`.".to_owned())
    }

    /// Says why some students with equal code are in no ring, which could seem to be a fault.
    fn note_on_equals(
        &self,
        unlisted: &[usize],
        are_partners: impl Fn(usize, usize) -> bool,
    ) -> Option<String> {
        let mut groups: HashMap<&[PhraseHash], Vec<usize>> = HashMap::new();
        for &at in unlisted {
            let phrases = &self.submissions[at].structure;
            if phrases.len() as f64 >= MIN_WEIGHT {
                groups.entry(phrases).or_default().push(at);
            }
        }
        groups.retain(|_, group| group[1..].iter().any(|&at| !are_partners(group[0], at)));
        if groups.is_empty() {
            return None;
        }
        Some(format!(
            "{} have the same code as another, apart from names and layout. They are in no pair, because that code is short or is common in the class.",
            text::count(groups.values().map(Vec::len).sum(), "student")
        ))
    }

    fn index(&self, kind: Kind) -> &PhraseIndex {
        let [structure, wording] =
            self.indexes.get_or_init(|| PhraseIndex::of_each_kind(&self.submissions));
        match kind {
            Kind::Structure => structure,
            Kind::Wording => wording,
        }
    }
}

/// Returns the code that every student is given: the starters and the course's own files.
pub fn supplied(exercise: &Exercise) -> Result<Vec<SourceFile>> {
    let mut files: Vec<_> = exercise.course.code().cloned().collect();
    if let Some(project) = exercise.project() {
        files.extend([&project.starter, &exercise.course.assets].into_iter().flat_map(text_files));
    }
    for &language in &exercise.languages {
        files.extend(exercise.starters(language)?.all().cloned());
    }
    Ok(files)
}
