//! Scores those groups of a problem package that are worth the sum of their cases' scores. If any
//! case of such a group fails, the group still scores nothing.

use std::collections::{BTreeMap, HashMap};

use crate::exercise::{ROUNDING, Trial};
use crate::outcome::{CaseFailure, CaseOutcome, Verdict};

/// Scores the groups that are worth the sum of their cases' scores. Later scoring gives a group the
/// lowest credit among its cases. So every case in the group is given the same credit here: the sum
/// divided by the group's points.
pub fn add_up(trials: &[Trial], cases: &mut [CaseOutcome]) {
    let credits = credits_of_terms(trials, cases);
    let (mut groups, mut ranges) = (HashMap::<_, Vec<_>>::new(), BTreeMap::new());
    for (index, trial) in trials.iter().enumerate().take(cases.len()) {
        if trial.case.scoring.term().is_some() {
            groups.entry(&trial.case.group).or_default().push(index);
        }
        for range in trial.case.scoring.ranges() {
            let (_, members) =
                ranges.entry(&range.group).or_insert((range.most_credit, Vec::new()));
            members.push(index);
        }
    }
    let points: Vec<_> = cases.iter().map(|case| case.points).collect();
    let share_earned = |members: &[usize]| {
        let worth: f64 = members.iter().map(|&index| points[index]).sum();
        let earned: f64 = members.iter().map(|&index| points[index] * credits[index]).sum();
        if worth > 0.0 { earned / worth } else { 1.0 }
    };
    for (name, (most_credit, members)) in ranges {
        let last_passed = members.iter().rfind(|&&index| cases[index].verdict == Verdict::Pass);
        if let Some(&index) = last_passed
            && share_earned(&members) > most_credit * (1.0 + ROUNDING)
        {
            let why = format!("the validator's scores in {name} add up to more than its `range`");
            (cases[index].verdict, cases[index].credit) = (Verdict::Error, None);
            cases[index].detail.get_or_insert_default().fault = Some(CaseFailure::Error(why));
        }
    }
    for members in groups.into_values() {
        if members.iter().all(|&index| cases[index].verdict == Verdict::Pass) {
            let share = share_earned(&members);
            let credit = if (share - 1.0).abs() < 1e-9 { None } else { Some(share) };
            members.into_iter().for_each(|index| cases[index].credit = credit);
        }
    }
}

/// Returns, for each case, the lowest credit among the cases of its `Scale::term`, or of its group
/// if it has no term.
fn credits_of_terms(trials: &[Trial], cases: &[CaseOutcome]) -> Vec<f64> {
    let term_of = |trial: &'_ Trial| {
        let case = &trial.case;
        case.scoring.term().or(case.group.as_deref()).unwrap_or(&case.name).to_owned()
    };
    let mut least = HashMap::new();
    for (trial, case) in trials.iter().zip(cases) {
        let own = case.credit.unwrap_or(f64::from(case.verdict == Verdict::Pass));
        let credit = least.entry(term_of(trial)).or_insert(own);
        *credit = credit.min(own);
    }
    trials.iter().take(cases.len()).map(|trial| least[&term_of(trial)]).collect()
}
