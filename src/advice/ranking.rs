//! Decides which advice a student is shown, and in which order.
//!
//! Each piece of advice has a `Rank`. A known mistake of the exercise has no rank of its own. It is
//! not named if there is advice of rank `CertainSlip` or better. Otherwise it replaces all the
//! other advice.

use std::collections::HashSet;

use harness_base::text;
use harness_languages::Remark;

use crate::outcome::{CaseOutcome, Outcome};

/// The suspected lines are cut to about this many, so as not to overwhelm the student.
const MOST_SUSPECTS: usize = 4;

/// How far a piece of advice can be trusted. The most trusted comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Memory checks saw the error happen.
    MemoryError,
    /// The code is wrong whatever the task is.
    CertainSlip,
    /// The output was checked again with a change, such as without a prompt.
    RecheckedOutput,
    CompilerWarning,
    GuessedSlip,
}

/// A line that may have caused a failure.
pub struct Suspect {
    pub rank: Rank,
    pub remark: Remark,
}

/// Orders the suspects by rank, and keeps one for each line and only a few in all.
pub fn best(mut suspects: Vec<Suspect>) -> Vec<Remark> {
    suspects.sort_by_key(|suspect| suspect.rank);
    let mut remarks: Vec<_> = suspects.into_iter().map(|suspect| suspect.remark).collect();
    let mut seen = HashSet::new();
    remarks.retain(|remark| {
        seen.insert(remark.place.as_ref().map_or_else(|| remark.to_string(), ToString::to_string))
    });
    if remarks.len() > MOST_SUSPECTS + 1 {
        let cut = remarks.split_off(MOST_SUSPECTS).len();
        remarks.push(Remark::new(text::cut_mark(cut, "more line")));
    }
    remarks
}

/// Records that the outcome's answers match a known mistake of the exercise. That mistake's
/// `advice` replaces the guesses.
///
/// Two different mistakes can give the same answers. So if any of the `suspects` is certain, it is
/// taken as the real cause, and the outcome is left unchanged.
pub fn name_known_mistake(outcome: &mut Outcome, advice: String, suspects: &[Suspect]) {
    if suspects.iter().any(|suspect| suspect.rank <= Rank::CertainSlip) {
        return;
    }
    outcome.looks_like = Some(advice);
    outcome.cases.iter_mut().for_each(drop_guesses);
}

/// Whether a case has guessed advice, which would be removed if the answers matched one of the
/// exercise's known mistakes.
pub fn has_guesses(case: &CaseOutcome) -> bool {
    case.detail.as_ref().is_some_and(|it| !it.suspects.is_empty() || it.resemblance.is_some())
}

pub fn drop_guesses(case: &mut CaseOutcome) {
    if let Some(detail) = &mut case.detail {
        detail.suspects.clear();
        detail.resemblance = None;
    }
}
