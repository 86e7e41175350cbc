//! Chooses the pairs that stand out from their class. bench/README.md says how the numbers here
//! were chosen.

use super::index::{PhraseIndex, SMALL_GROUP};
use super::{Kind, SimilarPair};

/// What a pair needs in order to stand out.
struct Bar {
    /// The similarity must be this much above what is usual in the class.
    margin: f64,
    /// Two honest students may share phrases of this much weight by chance. In a short program that
    /// is a larger share than `margin`, and takes its place.
    chance_weight: f64,
}

const STRUCTURE: Bar = Bar { margin: 0.25, chance_weight: 15.0 };
const WORDING: Bar = Bar { margin: 0.35, chance_weight: 6.0 };

/// How alike a class's submissions are by nature, in one kind of phrase.
pub struct Spread<'a> {
    index: &'a PhraseIndex,
    bar: Bar,
    /// The median, over the class, of a submission's similarity to its second nearest. The nearest
    /// is skipped, since that is where a copy would be.
    pub usual: f64,
}

impl<'a> Spread<'a> {
    /// Measures a class, given all its scored pairs. Each family counts as one submission.
    pub fn of(index: &'a PhraseIndex, mut pairs: Vec<SimilarPair>) -> Self {
        pairs.sort_unstable_by(SimilarPair::most_similar_first);
        let mut leaders = index.leaders_with_code();
        // A group that copied together can be half of a small class, so all of it is skipped.
        let rank = if leaders.len() <= 2 * SMALL_GROUP { SMALL_GROUP } else { 2 };
        let mut nearest = vec![Vec::new(); index.submissions()];
        let mut at_rank = vec![0.0; index.submissions()];
        for pair in pairs {
            let (a, b) = (index.leader(pair.a), index.leader(pair.b));
            for (own, other) in [(a, b), (b, a)] {
                if own == other || nearest[own].len() == rank || nearest[own].contains(&other) {
                    continue;
                }
                nearest[own].push(other);
                if nearest[own].len() == rank {
                    at_rank[own] = pair.similarity;
                }
            }
        }
        leaders.sort_by(|&a, &b| f64::total_cmp(&at_rank[a], &at_rank[b]));
        let median = leaders.get(leaders.len().saturating_sub(1) / 2);
        let bar = match index.kind {
            Kind::Structure => STRUCTURE,
            Kind::Wording => WORDING,
        };
        Self { index, bar, usual: median.map_or(0.0, |&leader| at_rank[leader]) }
    }

    /// Returns the least similarity at which a pair of long programs stands out.
    pub fn cutoff(&self) -> f64 {
        (((self.usual + self.bar.margin) * 1e3).round() / 1e3).min(1.0)
    }

    pub fn stands_out(&self, pair: &SimilarPair) -> bool {
        if pair.similarity < self.cutoff() {
            return false;
        }
        let chance = self.bar.chance_weight / self.index.smaller_weight(pair.a, pair.b);
        // A family's code has already been found too long, or too often repeated, to be chance.
        self.index.leader(pair.a) == self.index.leader(pair.b)
            || pair.similarity >= self.usual + chance
    }

    /// Whether a pair is worth listing, given that other pairs have put its two in one ring.
    pub fn adds_to_ring(&self, pair: &SimilarPair) -> bool {
        pair.similarity >= self.usual.max(self.bar.margin)
    }
}
