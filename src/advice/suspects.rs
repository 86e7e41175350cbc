//! Finds the suspected lines in a student's source, from its slips and the compiler's warnings.

use harness_base::source::Sources;
use harness_languages::{Language, Remark, Warning};

use super::evidence::{Evidence, Symptom};
use super::ranking::{Rank, Suspect};
use super::{slips, warnings};

/// `files` are the student's own, without the course's.
pub fn in_source(
    language: &Language,
    files: &Sources,
    warnings: &[Warning],
    evidence: &Evidence,
) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for slips::FoundSlip { slip, remark } in slips::find(language, files, evidence) {
        let rank = if slip.is_certain { Rank::CertainSlip } else { Rank::GuessedSlip };
        suspects.push(Suspect { rank, remark });
    }
    for warning in warnings {
        // If a line already has a remark, its warning is skipped, since a slip's advice is more
        // specific.
        let has_remark = suspects.iter().any(|it| it.remark.place.as_ref() == Some(&warning.place));
        let is_relevant = evidence.symptom != Symptom::Pass || warnings::may_pass_by_luck(warning);
        if !has_remark
            && is_relevant
            && let Some(meaning) = warnings::meaning(language, warning)
            && let Some(remark) = Remark::at(meaning, &warning.place, files)
        {
            suspects.push(Suspect { rank: Rank::CompilerWarning, remark });
        }
    }
    suspects
}
