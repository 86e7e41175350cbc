//! Compares the CPU time of a passing solution with that of a reference.

use anyhow::Result;
use harness_languages::Language;
use harness_sandbox::Cancel;

use super::{Judge, Purpose, Schedule};
use crate::compile::Build;
use crate::exercise::Trial;
use crate::outcome::{Outcome, Verdict};

/// When cases are ranked by size, all inputs shorter than `SHORT_INPUT` bytes count as equal, and
/// so do all times below `NOISE_MS`.
const SHORT_INPUT: usize = 128;
const NOISE_MS: u64 = 32;

/// The CPU times on the largest case.
pub struct Pace {
    pub case: String,
    pub own_ms: u64,
    pub reference_ms: u64,
    /// The reference's language. A reference in the student's language is preferred.
    pub language: &'static Language,
}

impl Judge<'_> {
    /// Times a reference on the largest visible case. Returns `None` if no visible case was timed,
    /// or if no reference can run and pass it on this machine.
    pub fn pace(&self, schedule: &Schedule, outcome: &Outcome) -> Result<Option<Pace>> {
        let mut timed = Vec::new();
        for (trial, case) in schedule.trials.iter().zip(&outcome.cases) {
            if let Some(detail) = &case.detail
                && !case.hidden
                && !trial.case.is_saved
                && trial.case.rule().is_none()
            {
                // If the exercise says that each case is larger than the one before, the last case
                // is the largest, so no rank is needed.
                let rank =
                    if self.exercise.growing { None } else { Some(rank(trial, detail.cpu_ms)?) };
                timed.push((rank, trial, detail.cpu_ms));
            }
        }
        let Some((_, trial, own_ms)) = timed.into_iter().max_by_key(|(rank, ..)| *rank) else {
            return Ok(None);
        };
        let Some((language, build)) = self.reference_like(outcome, schedule.cancel)? else {
            return Ok(None);
        };
        let case = self.case(&self.runner(&build), trial, schedule.cancel);
        let detail = if case.verdict == Verdict::Pass { case.detail } else { None };
        Ok(detail.map(|it| Pace { case: case.name, own_ms, reference_ms: it.cpu_ms, language }))
    }

    /// Builds a reference in the same way as a submission. A reference in the outcome's language is
    /// preferred. Returns `None` if no reference can run on this machine.
    pub fn reference_like(
        &self,
        outcome: &Outcome,
        cancel: &Cancel,
    ) -> Result<Option<(&'static Language, Build)>> {
        let mut references = self.exercise.references()?;
        references.sort_by_key(|reference| {
            let language = reference.program.language;
            (outcome.language.as_deref() != Some(language.id), language.runtime.start_rank)
        });
        let mut programs = references.into_iter().map(|reference| reference.program);
        let Some(program) = programs.find(|it| self.engine.toolchain(it.language).is_ok()) else {
            return Ok(None);
        };
        let language = program.language;
        let build = self.build(&program.into(), Purpose::Verdict, cancel);
        Ok(build.ok().map(|build| (language, build)))
    }
}

/// Returns a key that sorts cases by size. The rough length of the input is compared first. If the
/// lengths are similar, as for `n = 4` and `n = 9`, the CPU time decides.
fn rank(trial: &Trial, cpu_ms: u64) -> Result<(u32, u32, usize)> {
    let mut bytes = trial.input.bytes()?.len();
    for data in trial.input.files.values() {
        bytes += data.bytes()?.len();
    }
    Ok((bytes.max(SHORT_INPUT).ilog2(), cpu_ms.max(NOISE_MS).ilog2(), bytes))
}
