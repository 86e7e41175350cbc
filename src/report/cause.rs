//! Splits a crash or a compile error into its place and its message.

use std::sync::LazyLock;

use harness_languages::{CompileError, SourceLine};
use regex::Regex;

use crate::outcome::{CaseFailure, CaseOutcome, Outcome, WhyNotRun};
use crate::run::RunFailure;

/// Matches a line number within a message, as in Python's "after 'if' statement on line 3" and
/// "(detected at line 9)".
static OTHER_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r" \(detected at line \d+\)| (?:on|at) line \d+").expect("a valid pattern")
});

pub struct Cause {
    pub place: Option<SourceLine>,
    /// The message without line numbers, so that the same error reads the same in any file.
    pub words: String,
}

impl Cause {
    /// Returns the cause of the failure that gives the verdict.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        match &outcome.refusal {
            Some(WhyNotRun::Compile(error)) => Some(Self::of_compiling(error)),
            Some(WhyNotRun::Missing(_) | WhyNotRun::Error(_)) => None,
            None => Self::of_case(outcome.first_failure()?),
        }
    }

    pub fn of_case(case: &CaseOutcome) -> Option<Self> {
        match case.fault()? {
            CaseFailure::Run(RunFailure::Crash(crashed)) => {
                Some(Self::new(crashed.place.clone(), &crashed.cause))
            }
            CaseFailure::Run(RunFailure::NoEntry(error)) => Some(Self::of_compiling(error)),
            _ => None,
        }
    }

    fn of_compiling(error: &CompileError) -> Self {
        Self::new(error.place.clone(), &error.message)
    }

    fn new(place: Option<SourceLine>, words: &str) -> Self {
        Self { place, words: OTHER_LINE.replace_all(words, "").into_owned() }
    }
}
