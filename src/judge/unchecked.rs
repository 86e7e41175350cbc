//! The C++ library's checks of bounds can make a tight loop several times slower, and an exercise's
//! time limit was set without them. So a case that runs out of time gets a second try without them.

use super::building::{self, Purpose};
use super::{Judge, Trial, case};
use crate::language::UNCHECKED_BOUNDS;
use crate::outcome::{CaseFailure, CaseOutcome, Verdict};
use crate::run::{RunFailure, Runner};
use crate::sandbox::Cancel;

/// Code that names none of these has no checks to slow it.
const CHECKED_TYPES: [&str; 9] =
    ["vector", "string", "array", "deque", "span", "queue", "stack", "optional", "_ptr"];

impl Judge<'_> {
    /// The case as a pass, if it ran out of CPU time only because of the checks.
    pub(super) fn pass_without_checks(
        &self,
        runner: &Runner,
        trial: &Trial,
        checked: &CaseOutcome,
        cancel: &Cancel,
    ) -> Option<CaseOutcome> {
        let program = runner.program()?;
        let is_late = matches!(checked.fault(), Some(CaseFailure::Run(RunFailure::Cpu { .. })));
        if !is_late || program.language.id != "cpp" || trial.case.test().is_some() {
            return None;
        }
        let mut flags = self.exercise.flags.get("cpp").into_iter().flatten();
        let mut files = program.sources.all();
        if flags.any(|flag| flag == UNCHECKED_BOUNDS)
            || !files.any(|file| CHECKED_TYPES.iter().any(|name| file.text.contains(name)))
        {
            return None;
        }
        let build =
            building::build(self.machine, self.exercise, program, Purpose::Unchecked, cancel)
                .ok()?;
        let unchecked = case::checked(&self.check, &self.runner(&build), trial, cancel).ok()?;
        (unchecked.verdict == Verdict::Pass).then_some(unchecked)
    }
}
