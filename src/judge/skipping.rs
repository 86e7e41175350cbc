//! Decides which cases are not worth running, after what has failed so far.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::case;
use crate::exercise::Trial;
use crate::outcome::{CaseOutcome, Verdict};

/// A flag for each group of cases, which is set once a case of that group has not passed.
pub struct FailedGroups<'a>(HashMap<&'a str, AtomicBool>);

impl<'a> FailedGroups<'a> {
    pub fn among(trials: &'a [Trial]) -> Self {
        let groups = trials.iter().filter_map(|trial| trial.case.group.as_deref());
        Self(groups.map(|group| (group, AtomicBool::new(false))).collect())
    }

    /// Whether the case must be skipped because a group that it depends on has failed.
    pub fn rule_out(&self, trial: &Trial) -> bool {
        let mut needed = trial.case.needs.iter().filter_map(|group| self.0.get(group.as_str()));
        needed.any(|failed| failed.load(Ordering::Relaxed))
    }

    /// Returns a case's final outcome, and records whether its group has failed. Call this for the
    /// cases in order. A case that needs a failed group counts as skipped even if it has already
    /// run in parallel, so that the outcome does not depend on the number of jobs.
    pub fn settle(&self, trial: &Trial, ran: Option<CaseOutcome>) -> CaseOutcome {
        let case = match ran {
            Some(case) if !self.rule_out(trial) => case,
            _ => case::outcome(trial, None),
        };
        if let Some(failed) = case.group.as_deref().and_then(|group| self.0.get(group)) {
            failed.fetch_or(case.verdict != Verdict::Pass, Ordering::Relaxed);
        }
        case
    }
}
