//! Finds the cases that nobody has passed, in a project that has no reference. Nothing shows that
//! such a case can be passed at all, so its failure may be the course's fault.

use std::collections::{BTreeMap, BTreeSet};

use harness_base::text;

use super::record::PartRecord;
use crate::outcome::Verdict;
use crate::score::GradedPart;

/// Fewer submissions than this may all fail by their own fault.
const LEAST_FOR_NO_SCORE: usize = 2;

/// What the class has shown of each part that has no reference, by the part's id.
#[derive(Default)]
pub struct Unproven(BTreeMap<String, Tally>);

#[derive(Default)]
struct Tally {
    /// The number of submissions that were judged, without unchanged starters.
    judged: usize,
    /// The names of the cases that somebody has run, and of those that somebody has passed.
    tried: BTreeSet<String>,
    passed: BTreeSet<String>,
}

impl Unproven {
    pub fn add(&mut self, part: &PartRecord) {
        if !part.lacks_reference || !is_evidence(&part.graded) {
            return;
        }
        let outcome = &part.graded.outcome;
        let tally = self.0.entry(outcome.exercise.clone()).or_default();
        tally.judged += 1;
        for case in outcome.cases.iter().filter(|case| case.points > 0.0) {
            tally.tried.insert(case.name.clone());
            if case.verdict == Verdict::Pass {
                tally.passed.insert(case.name.clone());
            }
        }
    }

    /// Says why this part gets no score, if the whole class has passed none of its cases.
    pub fn question(&self, part: &GradedPart) -> Option<String> {
        let id = &part.outcome.exercise;
        if !is_evidence(part) || !self.0.get(id)?.holds_scores() {
            return None;
        }
        Some(format!(
            "nobody passes any case of {id}, so the exercise may be at fault; mend it, or show that it works with a solution in reference/{id}/"
        ))
    }

    /// Returns a notice for each part that gets its scores although nobody has passed some cases.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for (id, tally) in self.0.iter().filter(|(_, tally)| !tally.holds_scores()) {
            let unpassed: Vec<_> = tally.tried.difference(&tally.passed).collect();
            let cases = match (unpassed.len(), tally.passed.len()) {
                (_, 0) => "any case".to_owned(),
                (0, _) => continue,
                _ => text::shorten(&text::list(&unpassed), 80),
            };
            notices.push(format!(
                "{id} has no reference, and nobody passes {cases}. Before you release the scores, check that the exercise is not at fault."
            ));
        }
        notices
    }
}

impl Tally {
    fn holds_scores(&self) -> bool {
        self.passed.is_empty() && self.judged >= LEAST_FOR_NO_SCORE
    }
}

/// Whether this is a student's own attempt, and has a score.
fn is_evidence(part: &GradedPart) -> bool {
    let outcome = &part.outcome;
    !part.is_starter
        && outcome.max_score > 0.0
        && !matches!(outcome.verdict(), Verdict::Missing | Verdict::Error)
}
