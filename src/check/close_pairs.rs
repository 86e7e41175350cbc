//! Pairs up points that may differ by a tolerance, without comparing each point with every other.
//!
//! Closeness is not transitive, so this is a bipartite matching. It grows by augmenting paths, and
//! finds a point's neighbours in a k-d tree.

use std::collections::VecDeque;

use super::number::is_close;

/// Pairs up as many points as possible, and returns the index of the expected partner of each point
/// in `got`. All points have the same dimension. `alike(e, g)` decides whether two points may be
/// paired, and must be true only if they are within the tolerance.
pub fn pair(
    expected: &[Vec<f64>],
    got: &[Vec<f64>],
    tolerance: f64,
    alike: impl Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    let tree = KdTree::new(expected, tolerance);
    let take = |pool: &mut Pool, g: usize| tree.take(tree.all(), pool, &got[g], &|e| alike(e, g));
    let mut free = tree.full_pool();
    let mut partners: Vec<_> = (0..got.len()).map(|g| take(&mut free, g)).collect();
    let mut owners = vec![None; expected.len()];
    for (g, partner) in partners.iter().enumerate() {
        if let Some(e) = *partner {
            owners[e] = Some(g);
        }
    }

    // Each round searches from all unpaired points at once, and visits each other point once.
    let mut grew = true;
    while grew && free.total > 0 {
        grew = false;
        let (mut unvisited, mut reached_from) = (tree.full_pool(), vec![0; expected.len()]);
        let unpaired = (0..got.len()).filter(|&g| partners[g].is_none());
        let mut queue: VecDeque<_> = unpaired.map(|g| (g, g)).collect();
        while let Some((start, mut g)) = queue.pop_front() {
            if partners[start].is_some() {
                continue;
            }
            if let Some(mut e) = take(&mut free, g) {
                owners[e] = Some(g);
                while let Some(given_up) = partners[g].replace(e) {
                    (e, g) = (given_up, reached_from[given_up]);
                    owners[e] = Some(g);
                }
                grew = true;
                continue;
            }
            while let Some(e) = take(&mut unvisited, g) {
                reached_from[e] = g;
                queue.extend(owners[e].map(|owner| (start, owner)));
            }
        }
    }
    partners
}

/// A range of `KdTree::order`. Cells are numbered as in a heap, so the halves of cell `n` are `2n`
/// and `2n + 1`.
#[derive(Clone, Copy)]
struct Cell {
    number: usize,
    start: usize,
    end: usize,
}

impl Cell {
    fn halves(self) -> Option<[Cell; 2]> {
        let Cell { number, start, end } = self;
        let middle = start.midpoint(end);
        (end - start > 1).then_some([
            Cell { number: 2 * number, start, end: middle },
            Cell { number: 2 * number + 1, start: middle, end },
        ])
    }
}

/// How a cell of the k-d tree is divided in two. On coordinate `axis`, the points of the first half
/// are at most `below`, and those of the second half are at least `above`.
#[derive(Clone, Copy)]
struct Split {
    axis: usize,
    below: f64,
    above: f64,
}

struct KdTree {
    order: Vec<usize>,
    /// The split of each cell, indexed by the cell's number.
    splits: Vec<Option<Split>>,
    tolerance: f64,
}

/// The points that have not been taken yet.
struct Pool {
    total: usize,
    /// The number of points that have been taken from each cell, indexed by the cell's number.
    taken: Vec<usize>,
}

impl KdTree {
    fn new(points: &[Vec<f64>], tolerance: f64) -> Self {
        let splits = vec![None; 2 * points.len().next_power_of_two()];
        let mut tree = Self { order: (0..points.len()).collect(), splits, tolerance };
        // With a tolerance above 1, a distant point can be close while a nearer one is not, so the
        // tree cannot narrow the search.
        if tolerance <= 1.0 {
            tree.divide(tree.all(), points);
        }
        tree
    }

    fn all(&self) -> Cell {
        Cell { number: 1, start: 0, end: self.order.len() }
    }

    fn full_pool(&self) -> Pool {
        Pool { total: self.order.len(), taken: vec![0; self.splits.len()] }
    }

    fn divide(&mut self, cell: Cell, points: &[Vec<f64>]) {
        let Some([first, second]) = cell.halves() else { return };
        let members = &mut self.order[cell.start..cell.end];
        let extent = |members: &[usize], axis: usize| {
            let along = members.iter().map(|&member| points[member][axis]);
            along.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| {
                (low.min(x), high.max(x))
            })
        };
        // `asinh` measures a spread as the tolerance does: absolutely near zero, and relatively far
        // from it. So a narrow band of huge numbers does not count as wide.
        let spreads = (0..points[members[0]].len()).map(|axis| {
            let (low, high) = extent(members, axis);
            (axis, high.asinh() - low.asinh())
        });
        let Some((axis, _)) = spreads.max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let along = |&a: &usize, &b: &usize| points[a][axis].total_cmp(&points[b][axis]);
        let (lower, middle, _) = members.select_nth_unstable_by(first.end - cell.start, along);
        let (below, above) = (extent(lower, axis).1, points[*middle][axis]);
        self.splits[cell.number] = Some(Split { axis, below, above });
        self.divide(first, points);
        self.divide(second, points);
    }

    /// Removes and returns a point of the pool that `fits`. Points near `point` are tried first.
    fn take(
        &self,
        cell: Cell,
        pool: &mut Pool,
        point: &[f64],
        fits: &impl Fn(usize) -> bool,
    ) -> Option<usize> {
        if pool.taken[cell.number] == cell.end - cell.start {
            return None;
        }
        let found = match (cell.halves(), self.splits[cell.number]) {
            (None, _) => {
                let member = self.order[cell.start];
                if !fits(member) {
                    return None;
                }
                pool.total -= 1;
                Some(member)
            }
            (Some(halves), None) => {
                halves.into_iter().find_map(|half| self.take(half, pool, point, fits))
            }
            (Some([first, second]), Some(Split { axis, below, above })) => {
                let x = point[axis];
                // The search radius is a little more than the tolerance, so that rounding errors
                // cannot exclude a point that is exactly at the tolerance.
                let reaches = |edge| is_close(edge, x, 1.001 * self.tolerance);
                let mut halves =
                    [(first, x <= below || reaches(below)), (second, x >= above || reaches(above))];
                if x - below > above - x {
                    halves.reverse();
                }
                (halves.into_iter().filter(|(_, in_reach)| *in_reach))
                    .find_map(|(half, _)| self.take(half, pool, point, fits))
            }
        };
        pool.taken[cell.number] += usize::from(found.is_some());
        found
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use harness_base::value::arbitrary::seeded;
    use proptest::prelude::*;

    use super::*;

    fn are_close(e: &[f64], g: &[f64], tolerance: f64) -> bool {
        e.iter().zip(g).all(|(e, g)| is_close(*e, *g, tolerance))
    }

    /// Returns the greatest possible number of pairs, by trying every pairing.
    fn most_pairs(expected: &[Vec<f64>], got: &[Vec<f64>], tolerance: f64) -> usize {
        let Some((point, rest)) = got.split_first() else { return 0 };
        (0..expected.len())
            .filter(|&e| are_close(&expected[e], point, tolerance))
            .map(|e| {
                1 + most_pairs(&[&expected[..e], &expected[e + 1..]].concat(), rest, tolerance)
            })
            .fold(most_pairs(expected, rest, tolerance), usize::max)
    }

    fn points() -> impl Strategy<Value = Vec<Vec<f64>>> {
        prop::collection::vec(prop::collection::vec(-1.5..1.5, 2), 0..7)
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn as_many_are_paired_as_can_be(expected in points(), got in points(), tolerance in 0.3..1.3) {
            let alike = |e: usize, g: usize| are_close(&expected[e], &got[g], tolerance);
            let partners = pair(&expected, &got, tolerance, alike);
            prop_assert!(partners.iter().enumerate().all(|(g, e)| e.is_none_or(|e| alike(e, g))));
            let distinct: std::collections::HashSet<_> = partners.iter().flatten().collect();
            prop_assert_eq!(distinct.len(), partners.iter().flatten().count());
            prop_assert_eq!(distinct.len(), most_pairs(&expected, &got, tolerance));
        }
    }

    #[test]
    fn each_of_many_points_is_compared_with_few_others() {
        let mut rng = fastrand::Rng::with_seed(1);
        let grid: Vec<_> =
            (0..40_000).map(|n| vec![f64::from(n / 200), f64::from(n % 200)]).collect();
        let crowd: Vec<_> = (0..10_000).map(|_| vec![rng.f64(), rng.f64()]).collect();
        for (expected, tolerance) in [(grid, 1e-6), (crowd, 0.02), (vec![vec![1.0]; 10_000], 1e-6)]
        {
            let mut noisy = |x: &f64| x + (rng.f64() - 0.5) * tolerance;
            let mut got: Vec<Vec<_>> =
                expected.iter().map(|point| point.iter().map(&mut noisy).collect()).collect();
            rng.shuffle(&mut got);
            let compared = Cell::new(0);
            let partners = pair(&expected, &got, tolerance, |e, g| {
                compared.set(compared.get() + 1);
                are_close(&expected[e], &got[g], tolerance)
            });
            assert!(partners.iter().all(Option::is_some));
            assert!(compared.get() < 200 * got.len(), "{} comparisons", compared.get());
        }
    }
}
