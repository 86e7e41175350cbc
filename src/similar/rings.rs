//! Groups similar pairs into rings.

use std::collections::HashMap;

use super::SimilarPair;

/// Submissions that are joined by similar pairs. A lone pair is a ring of two.
#[derive(Default)]
pub struct Ring {
    /// The members, in ascending order.
    pub members: Vec<usize>,
    /// The ring's pairs, the most similar first.
    pub pairs: Vec<SimilarPair>,
    /// The fewest and most similar of `pairs` that join all the members. These are the ones to
    /// read first.
    pub links: Vec<SimilarPair>,
}

/// Returns the rings that the `joining` pairs make, in the order of their first pairs. An `extra`
/// pair is added only if its two are already in one ring. `joining` has the most similar first.
pub fn group(submissions: usize, joining: &[SimilarPair], extra: &[SimilarPair]) -> Vec<Ring> {
    let mut parents: Vec<_> = (0..submissions).collect();
    let mut is_link = Vec::new();
    for pair in joining {
        let (a, b) = (root(&mut parents, pair.a), root(&mut parents, pair.b));
        parents[a.max(b)] = a.min(b);
        is_link.push(a != b);
    }
    let (mut rings, mut ring_by_root) = (Vec::new(), HashMap::new());
    for (&pair, is_link) in joining.iter().zip(is_link) {
        let at = *ring_by_root.entry(root(&mut parents, pair.a)).or_insert_with(|| {
            rings.push(Ring::default());
            rings.len() - 1
        });
        rings[at].pairs.push(pair);
        if is_link {
            rings[at].links.push(pair);
            rings[at].members.extend([pair.a, pair.b]);
        }
    }
    for &pair in extra {
        let (a, b) = (root(&mut parents, pair.a), root(&mut parents, pair.b));
        if a == b {
            rings[ring_by_root[&a]].pairs.push(pair);
        }
    }
    for ring in &mut rings {
        ring.members.sort_unstable();
        ring.members.dedup();
        ring.pairs.sort_by(SimilarPair::most_similar_first);
    }
    rings
}

/// Returns the lowest member of a submission's ring, and shortens the path to it.
fn root(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}
