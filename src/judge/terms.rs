//! Groups whose cases' scores add up, though one failure still forfeits them all.

use std::collections::HashMap;

use crate::exercise::Trial;
use crate::outcome::{CaseOutcome, Verdict};

/// A group earns the least credit of its cases, so each case is given that of the whole sum.
pub fn add_up(trials: &[Trial], cases: &mut [CaseOutcome]) {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for (trial, case) in trials.iter().zip(cases) {
        if let Some(term) = trial.case.scoring.term() {
            groups.entry(&trial.case.group).or_default().push((term, case));
        }
    }
    for group in groups.into_values() {
        if group.iter().any(|(_, case)| case.verdict != Verdict::Pass) {
            continue;
        }
        let mut least = HashMap::new();
        for (term, case) in &group {
            let credit = least.entry(*term).or_insert(1.0_f64);
            *credit = credit.min(case.credit.unwrap_or(1.0));
        }
        let worth: f64 = group.iter().map(|(_, case)| case.points).sum();
        let earned: f64 = group.iter().map(|(term, case)| case.points * least[term]).sum();
        for (_, case) in group {
            case.credit = (earned < worth).then(|| earned / worth);
        }
    }
}
