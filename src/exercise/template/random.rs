//! The random numbers of templates. Frozen answers depend on every number, and no crate promises
//! the same ranges and shuffles in all its versions and on all machines. So SplitMix64 is written
//! out here.

use std::sync::atomic::{AtomicU64, Ordering};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct SeededRandom(AtomicU64);

impl SeededRandom {
    pub fn new(seed: u64) -> Self {
        Self(seed.into())
    }

    fn bits(&self) -> u64 {
        let state = self.0.fetch_add(GOLDEN_GAMMA, Ordering::Relaxed).wrapping_add(GOLDEN_GAMMA);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Returns a number from `low` to `high`, both included.
    pub fn between(&self, low: i64, high: i64) -> i64 {
        let choices = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.bits()) * choices) >> 64) as i64)
    }

    pub fn index(&self, length: usize) -> usize {
        self.between(0, length as i64 - 1) as usize
    }

    pub fn shuffled<T>(&self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.index(last + 1)));
        items
    }
}
