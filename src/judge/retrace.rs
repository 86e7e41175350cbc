//! Runs again a case that met a limit, to learn where it was and what it had printed.

use harness_languages::{Exhausted, Remark};
use harness_sandbox::{Cancel, Limits};

use super::building::Purpose;
use super::{Judge, case, own_code};
use crate::advice::stopped::whereabouts;
use crate::compile::Build;
use crate::exercise::Trial;
use crate::outcome::Detail;
use crate::run::Runner;
use crate::submission::Submission;

impl Judge<'_> {
    /// Where the language has memory checks they are on, and what they find comes first.
    pub(super) fn retrace(
        &self,
        submission: &Submission,
        plain: &Build,
        trial: &Trial,
        detail: &mut Detail,
        cancel: &Cancel,
    ) -> Option<()> {
        let program = submission.program()?;
        let (language, own) = (program.language, own_code::own_files(self.exercise, program));
        let tests = self.exercise.course.test_file(&trial.case);
        let checked = (language.runtime.instrumentable)
            .then(|| self.build_for(submission, tests, Purpose::Diagnosis, cancel).ok());
        let build = checked.as_ref().map_or(Some(plain), Option::as_ref)?;
        let usual = self.exercise.limits_for(Some(language));
        // Instrumented code is slower and larger. One that is asleep need not be waited for so long.
        let factor: u32 = if language.runtime.instrumentable { 2 } else { 1 };
        let cpu = usual.cpu * factor;
        let limits = Limits { cpu, wall: cpu, memory: usual.memory * u64::from(factor), ..usual };
        let how = &language.clues.interruption;
        let runner = Runner::new(&self.engine.sandbox, build, limits).interrupting(how);
        let (run, _) = self.check.run(&runner, trial, cancel).ok()?;

        let (stderr, frames) = match how.read(&run.whole_stderr, &build.program()?.sources) {
            Some((printed, frames)) => (without_timestamp(printed).to_owned(), frames),
            None => {
                let crash = build.diagnose(&run.whole_stderr);
                let (cause, place) = crash.cause.zip(crash.place)?;
                if crash.exhausted != Some(Exhausted::Heap) {
                    let words = format!("with memory checks, {cause}");
                    let found =
                        Remark::at(words, &place, &own).filter(|_| language.runtime.instrumentable);
                    detail.suspects.splice(..0, found);
                    return Some(());
                }
                (crash.printed, vec![place])
            }
        };
        detail.stopped_at = whereabouts(language, &frames, &own);
        if run.screen.is_empty() && run.failure.is_some() {
            detail.printed = case::printed(&run.stdout, &stderr);
        }
        Some(())
    }
}

/// The JVM puts the date on the line before its heading.
fn without_timestamp(printed: &str) -> &str {
    let shape = "0000-00-00 00:00:00\n";
    let start = printed.len().saturating_sub(shape.len());
    let masked = printed.get(start..).map(|end| end.replace(|c: char| c.is_ascii_digit(), "0"));
    if masked.as_deref() == Some(shape) { &printed[..start] } else { printed }
}
