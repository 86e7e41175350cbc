//! Retries a C++ case that ran out of time, in a build without the library's bounds checks. Those
//! checks can make a tight loop several times slower, and time limits do not allow for that.

use harness_languages::{Program, UNCHECKED_BOUNDS};
use harness_sandbox::Cancel;

use super::building::{self, Purpose};
use super::{Judge, Trial, case};
use crate::outcome::{CaseFailure, CaseOutcome, Verdict};
use crate::run::{RunFailure, Runner, Selection};
use crate::submission::Submission;

/// The library types that have bounds checks. Code that mentions none of them is not retried.
const CHECKED_TYPES: [&str; 9] =
    ["vector", "string", "array", "deque", "span", "queue", "stack", "optional", "_ptr"];

impl Judge<'_> {
    /// Runs a case that ran out of CPU time again without bounds checks. Returns the new outcome
    /// only if it is a pass.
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

    /// Like `pass_without_checks`, but for a course's unit test. Unless its file is isolated, the
    /// tests before it in the file are run first.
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
