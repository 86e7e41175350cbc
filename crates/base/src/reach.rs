//! Finds everything that can be reached in a graph.

use std::collections::BTreeSet;

/// Returns the nodes in `start`, and every node that `links` leads to from them. `links` is called
/// once for each node.
pub fn from<T: Ord + Copy, Links: IntoIterator<Item = T>>(
    start: impl IntoIterator<Item = T>,
    mut links: impl FnMut(T) -> Links,
) -> BTreeSet<T> {
    let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(start));
    while let Some(next) = waiting.pop() {
        if reached.insert(next) {
            waiting.extend(links(next));
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cycle_is_walked_once_and_an_island_never() {
        let graph = [vec![1], vec![2, 0], vec![1], vec![0]];
        let mut asked = 0;
        let reached = super::from([0], |node: usize| {
            asked += 1;
            graph[node].clone()
        });
        assert_eq!((Vec::from_iter(reached), asked), (vec![0, 1, 2], 3));
    }
}
