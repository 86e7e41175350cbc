//! Indexes which students have each phrase, to find similar pairs without trying every pair.

use std::cmp::Ordering;
use std::ops::Range;

use super::tokens::{Kind, PhraseHash};
use super::{Fingerprint, families};

/// A phrase that at most this many students share always has weight, even if they are most of a
/// small class.
pub const SMALL_GROUP: usize = 3;
/// A submission with less weight than this is too small to judge by, and cannot reach a similarity
/// of 1.
pub const MIN_WEIGHT: f64 = 12.0;
/// A smaller class than this is too small a sample to show which wording is rare.
const MIN_CLASS_FOR_WORDING: usize = 15;
/// Unrelated students share idioms, and a small class is too small a sample to reveal them as
/// common. To allow for that, this amount divided by the class size is taken off every similarity.
const IDIOM_ALLOWANCE: f64 = 0.4;
/// A submission counts as having almost no code of its own if the total weight of its phrases is
/// less than this factor times the number of its phrases that most of the class share.
const MAX_OWN_SHARE: f64 = 0.25;
/// To bound the work, a student is compared only with this many neighbours on each side in the
/// sorted list of those who have a phrase.
const NEARBY_HOLDERS: usize = 32;
/// How many likely partners of each student are scored.
const SCORED_PARTNERS: usize = 20;

/// A phrase, and a student who has it.
pub type Holding = (PhraseHash, u32);

/// The index of one kind of phrase.
pub struct PhraseIndex {
    pub kind: Kind,
    /// A sorted list with one (phrase, student) pair for each phrase that each student has.
    holdings: Vec<Holding>,
    /// The phrases that several students have and that have weight. Each is given by its range in
    /// `holdings`, and its weight.
    shared: Vec<(Range<usize>, f64)>,
    students: Vec<StudentPhrases>,
    /// The leader of each student's family (see `families`).
    leaders: Vec<usize>,
    /// How many students have code of their own. A family counts as one.
    class_size: usize,
}

#[derive(Clone, Default)]
struct StudentPhrases {
    /// The total weight of the student's phrases.
    weight: f64,
    /// The student's phrases among `PhraseIndex::shared`, as ascending indices.
    shared: Vec<u32>,
    /// How many of their phrases weigh nothing, because most of the class have them.
    common: usize,
}

impl PhraseIndex {
    /// Returns the index of structure, and then that of wording.
    pub fn of_each_kind(class: &[Fingerprint]) -> [Self; 2] {
        let structure = holdings(class, Kind::Structure);
        let leaders = families::leaders(class, &structure);
        [
            Self::new(class, Kind::Structure, structure, leaders.clone()),
            Self::new(class, Kind::Wording, holdings(class, Kind::Wording), leaders),
        ]
    }

    fn new(class: &[Fingerprint], kind: Kind, holdings: Vec<Holding>, leaders: Vec<usize>) -> Self {
        let is_counted = |&at: &usize| leaders[at] == at && !class[at].structure.is_empty();
        let class_size = (0..class.len()).filter(is_counted).count();
        let mut students = vec![StudentPhrases::default(); class.len()];
        let (mut shared, mut start) = (Vec::new(), 0);
        // For each leader, this is the last phrase for which the family was counted.
        let mut counted_for = vec![None; class.len()];
        for holders in holdings.chunk_by(|a, b| a.0 == b.0) {
            let mut families = 0;
            for &(phrase, student) in holders {
                if counted_for[leaders[student as usize]].replace(phrase) != Some(phrase) {
                    families += 1;
                }
            }
            let weight = weight(kind, families, class_size);
            let is_shared = holders.len() > 1 && weight > 0.0;
            for &(_, student) in holders {
                let student = &mut students[student as usize];
                student.weight += weight;
                student.common += usize::from(weight == 0.0);
                if is_shared {
                    student.shared.push(shared.len() as u32);
                }
            }
            if is_shared {
                shared.push((start..start + holders.len(), weight));
            }
            start += holders.len();
        }
        Self { kind, holdings, shared, students, leaders, class_size }
    }

    pub fn submissions(&self) -> usize {
        self.students.len()
    }

    pub fn leader(&self, student: usize) -> usize {
        self.leaders[student]
    }

    /// Returns one student of each family, and each student with code who is in no family.
    pub fn leaders_with_code(&self) -> Vec<usize> {
        let has_code = |student: &StudentPhrases| student.weight > 0.0 || student.common > 0;
        let students = 0..self.students.len();
        students.filter(|&at| self.leaders[at] == at && has_code(&self.students[at])).collect()
    }

    /// Whether sharing this phrase adds to a similarity.
    pub fn counts(&self, phrase: PhraseHash) -> bool {
        let phrase_of = |(holders, _): &(Range<usize>, f64)| self.holdings[holders.start].0;
        self.shared.binary_search_by_key(&phrase, phrase_of).is_ok()
    }

    /// Returns the students who cannot be compared, because nearly all their code is shared by most
    /// of the class and so has no weight. This happens if nearly all of a class alter one source.
    pub fn set_aside(&self) -> Vec<usize> {
        let has_little_else = |student: &StudentPhrases| {
            student.common >= families::MEDIUM
                && student.weight < MAX_OWN_SHARE * student.common as f64
        };
        (0..self.students.len()).filter(|&at| has_little_else(&self.students[at])).collect()
    }

    /// Returns the pairs that are worth scoring, with the lower index first. Some are repeated.
    pub fn likely_pairs(&self) -> Vec<(usize, usize)> {
        let (mut pairs, mut seen) = (Vec::new(), vec![0.0; self.students.len()]);
        for (a, student) in self.students.iter().enumerate() {
            let mut others = Vec::new();
            for &phrase in &student.shared {
                let (holders, weight) = &self.shared[phrase as usize];
                let holders = &self.holdings[holders.clone()];
                let own = holders.partition_point(|&(_, holder)| (holder as usize) < a);
                for &(_, b) in &holders[own.saturating_sub(NEARBY_HOLDERS)
                    ..holders.len().min(own + NEARBY_HOLDERS + 1)]
                {
                    if seen[b as usize] == 0.0 {
                        others.push(b as usize);
                    }
                    seen[b as usize] += weight;
                }
            }
            let estimate = |b: usize| (self.share(a, b, std::mem::take(&mut seen[b])), b);
            let mut others: Vec<_> =
                others.into_iter().map(estimate).filter(|&(_, b)| b != a).collect();
            if others.len() > SCORED_PARTNERS {
                others.select_nth_unstable_by(SCORED_PARTNERS, |x, y| {
                    y.0.total_cmp(&x.0).then(x.1.cmp(&y.1))
                });
            }
            pairs.extend(others.iter().take(SCORED_PARTNERS).map(|&(_, b)| (a.min(b), a.max(b))));
            let leader = self.leaders[a];
            if leader != a {
                pairs.push((a.min(leader), a.max(leader)));
            }
        }
        pairs
    }

    /// Returns the similarity of two students, from 0 to 1.
    pub fn similarity(&self, a: usize, b: usize) -> f64 {
        let both = in_both(&self.students[a].shared, &self.students[b].shared);
        let both = both.fold(0.0, |sum, phrase| sum + self.shared[phrase as usize].1);
        let idioms = IDIOM_ALLOWANCE / self.class_size as f64;
        ((self.share(a, b, both) - idioms) / (1.0 - idioms)).clamp(0.0, 1.0)
    }

    /// Divides `both`, the weight of the phrases that `a` and `b` share, by the weight of the
    /// smaller submission. Using the smaller one means that padding a copy does not hide it.
    fn share(&self, a: usize, b: usize, both: f64) -> f64 {
        both / self.smaller_weight(a, b)
    }

    pub fn smaller_weight(&self, a: usize, b: usize) -> f64 {
        self.students[a].weight.min(self.students[b].weight).max(MIN_WEIGHT)
    }
}

fn holdings(class: &[Fingerprint], kind: Kind) -> Vec<Holding> {
    let mut holdings = Vec::with_capacity(class.iter().map(|work| work.phrases(kind).len()).sum());
    for (student, work) in (0..).zip(class) {
        holdings.extend(work.phrases(kind).iter().map(|&phrase| (phrase, student)));
    }
    holdings.sort_unstable();
    holdings
}

/// Returns the items that are in both of two sorted lists.
pub fn in_both<'a, T: Ord + Copy>(
    mut left: &'a [T],
    mut right: &'a [T],
) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        while let ([x, after_x @ ..], [y, after_y @ ..]) = (left, right) {
            match x.cmp(y) {
                Ordering::Less => left = after_x,
                Ordering::Greater => right = after_y,
                Ordering::Equal => {
                    (left, right) = (after_x, after_y);
                    return Some(*x);
                }
            }
        }
        None
    })
}

/// Weighs a phrase: 1 if only one or two students have it, less if more do, and 0 if most do.
fn weight(kind: Kind, holders: usize, class_size: usize) -> f64 {
    if holders > SMALL_GROUP.max(class_size / 2) {
        return 0.0;
    }
    let others = (holders.max(2) - 1) as f64;
    match kind {
        Kind::Structure => 1.0 - others.log((class_size + 1) as f64),
        Kind::Wording if class_size < MIN_CLASS_FOR_WORDING => 0.0,
        // Many students choose the obvious names, so wording loses its weight much faster.
        Kind::Wording => 1.0 / others,
    }
}
