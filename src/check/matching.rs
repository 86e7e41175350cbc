//! Pairs off the items of two lists whose order is free.

use std::collections::VecDeque;

use crate::value::Value;

/// For each item that was got, the expected item that it stands for. Duplicates count.
/// `loose` says that `alike` allows a tolerance.
pub fn pair(
    expected: &[Value],
    got: &[Value],
    alike: impl Fn(&Value, &Value) -> bool,
    loose: bool,
) -> Vec<Option<usize>> {
    let sorted = |items: &[Value]| {
        let mut indices: Vec<usize> = (0..items.len()).collect();
        indices.sort_by(|&a, &b| items[a].order(&items[b]));
        indices.into_iter().peekable()
    };
    let mut partners = vec![None; got.len()];
    let (mut wanted, mut given) = (sorted(expected), sorted(got));
    while let (Some(&e), Some(&g)) = (wanted.peek(), given.peek()) {
        if alike(&expected[e], &got[g]) {
            partners[g] = Some(e);
            wanted.next();
            given.next();
        } else if expected[e].order(&got[g]).is_lt() {
            wanted.next();
        } else {
            given.next();
        }
    }
    if loose && expected.len() == got.len() {
        complete(&mut partners, |e, g| alike(&expected[e], &got[g]));
    }
    partners
}

/// Within a tolerance, sorting can part two lists that are alike, so the pairing is finished by
/// augmenting paths. The first item that has no such path settles the verdict, and ends the work.
fn complete(partners: &mut [Option<usize>], alike: impl Fn(usize, usize) -> bool) {
    let count = partners.len();
    let mut owners = vec![None; count];
    partners.iter().enumerate().for_each(|(g, e)| e.iter().for_each(|&e| owners[e] = Some(g)));
    for start in 0..count {
        if partners[start].is_some() {
            continue;
        }
        let (mut reached_from, mut queue) = (vec![None; count], VecDeque::from([start]));
        let mut free = None;
        while let (None, Some(g)) = (free, queue.pop_front()) {
            for e in 0..count {
                if reached_from[e].is_none() && alike(e, g) {
                    reached_from[e] = Some(g);
                    match owners[e] {
                        Some(owner) => queue.push_back(owner),
                        None => free = Some(e),
                    }
                }
            }
        }
        if free.is_none() {
            return;
        }
        while let Some((e, g)) = free.and_then(|e| Some((e, reached_from[e]?))) {
            owners[e] = Some(g);
            free = partners[g].replace(e);
        }
    }
}
