//! Keeps track of the cases that are running, so that a terminal can name one that takes long, or
//! one whose failure is being explained.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::outcome::{CaseOutcome, Verdict};

#[derive(Default)]
pub struct RunningCases(Mutex<State>);

#[derive(Default)]
struct State {
    /// The name and the start of each case that is running, with the earliest first.
    cases: Vec<(String, Instant)>,
    being_explained: Option<(String, Verdict)>,
}

/// A guard that keeps a case in `RunningCases` until it is dropped.
pub(super) struct RunningCase<'a> {
    all: &'a RunningCases,
    name: &'a str,
}

impl RunningCases {
    pub(super) fn start<'a>(&'a self, name: &'a str) -> RunningCase<'a> {
        self.state().cases.push((name.to_owned(), Instant::now()));
        RunningCase { all: self, name }
    }

    /// Returns the case that has been running for longest, and for how long.
    pub fn longest(&self) -> Option<(String, Duration)> {
        self.state().cases.first().map(|(name, start)| (name.clone(), start.elapsed()))
    }

    /// Calls `explain` on a failed case, and keeps the case's name and verdict meanwhile.
    pub(super) fn explaining(
        &self,
        case: &mut CaseOutcome,
        explain: impl FnOnce(&mut CaseOutcome),
    ) {
        self.state().being_explained = Some((case.name.clone(), case.verdict));
        explain(case);
        self.state().being_explained = None;
    }

    pub fn being_explained(&self) -> Option<(String, Verdict)> {
        self.state().being_explained.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for RunningCase<'_> {
    fn drop(&mut self) {
        self.all.state().cases.retain(|(name, _)| name != self.name);
    }
}
