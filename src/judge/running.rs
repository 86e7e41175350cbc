//! Keeps track of the cases that are running, so that a terminal can name one that takes long.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The name and the start of each case that is running, with the earliest first.
#[derive(Default)]
pub struct RunningCases(Mutex<Vec<(String, Instant)>>);

/// A guard that keeps a case in `RunningCases` until it is dropped.
pub(super) struct RunningCase<'a> {
    all: &'a RunningCases,
    name: &'a str,
}

impl RunningCases {
    pub(super) fn start<'a>(&'a self, name: &'a str) -> RunningCase<'a> {
        self.cases().push((name.to_owned(), Instant::now()));
        RunningCase { all: self, name }
    }

    /// Returns the case that has been running for longest, and for how long.
    pub fn longest(&self) -> Option<(String, Duration)> {
        self.cases().first().map(|(name, start)| (name.clone(), start.elapsed()))
    }

    fn cases(&self) -> MutexGuard<'_, Vec<(String, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for RunningCase<'_> {
    fn drop(&mut self) {
        self.all.cases().retain(|(name, _)| name != self.name);
    }
}
