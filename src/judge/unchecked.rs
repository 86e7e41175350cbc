//! The C++ library's checks of bounds can make a tight loop several times slower, and an exercise's
//! time limit was set without them. So a case that runs out of time gets a second try without them.

use harness_languages::{Program, UNCHECKED_BOUNDS};
use harness_sandbox::Cancel;

use super::building::{self, Purpose};
use super::{Judge, Trial, case};
use crate::outcome::{CaseFailure, CaseOutcome, Verdict};
use crate::run::{RunFailure, Runner, Selection};
use crate::submission::Submission;

/// Code that names none of these has no checks to slow it.
const CHECKED_TYPES: [&str; 9] =
    ["vector", "string", "array", "deque", "span", "queue", "stack", "optional", "_ptr"];

impl Judge<'_> {
    /// Returns the case as a pass, if it ran out of CPU time only because of the checks.
    pub(super) fn pass_without_checks(
        &self,
        runner: &Runner,
        trial: &Trial,
        checked: &CaseOutcome,
        cancel: &Cancel,
    ) -> Option<CaseOutcome> {
        let program = runner.program()?;
        if trial.case.test().is_some() || !self.may_be_slowed(program, checked) {
            return None;
        }
        let build =
            building::build(self.engine, self.exercise, program, Purpose::Unchecked, cancel)
                .ok()?;
        let unchecked =
            case::checked(self.exercise, &self.check, &self.runner(&build), trial, cancel).ok()?;
        if unchecked.verdict == Verdict::Pass { Some(unchecked) } else { None }
    }

    /// Does the same for a course's test, which runs after those that come before it in its file.
    pub(super) fn test_without_checks(
        &self,
        submission: &Submission,
        trial: &Trial,
        checked: &CaseOutcome,
        cancel: &Cancel,
    ) -> Option<CaseOutcome> {
        let (test, file) = (trial.case.test()?, self.exercise.course.test_file(&trial.case)?);
        if !self.may_be_slowed(submission.program()?, checked) {
            return None;
        }
        let build = self.build_for(submission, Some(file), Purpose::Unchecked, cancel).ok()?;
        let runner = self.runner(&build);
        let selection = if file.is_isolated { Selection::WantedOnly } else { Selection::WholeFile };
        let run = runner.run_test(test, selection, cancel).ok()?;
        let unchecked = case::of_test(&runner, trial, run).ok()?;
        if unchecked.verdict == Verdict::Pass { Some(unchecked) } else { None }
    }

    fn may_be_slowed(&self, program: &Program, checked: &CaseOutcome) -> bool {
        let is_late = matches!(checked.fault(), Some(CaseFailure::Run(RunFailure::Cpu { .. })));
        let mut flags = self.exercise.flags.get("cpp").into_iter().flatten();
        let mut files = program.sources.all();
        is_late
            && program.language.id == "cpp"
            && !flags.any(|flag| flag == UNCHECKED_BOUNDS)
            && files.any(|file| CHECKED_TYPES.iter().any(|name| file.text.contains(name)))
    }
}
