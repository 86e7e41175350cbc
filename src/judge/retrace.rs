//! Runs a case again after it exceeded a limit, to learn which line it had reached and what it had
//! printed.

use std::time::Duration;

use harness_languages::{Exhausted, Remark, SourceLine};
use harness_sandbox::{Cancel, Limits};

use super::building::Purpose;
use super::{Judge, case, own_code};
use crate::advice::ranking::{Rank, Suspect};
use crate::advice::stopped;
use crate::compile::Build;
use crate::exercise::Trial;
use crate::outcome::Detail;
use crate::run::Runner;
use crate::submission::Submission;

/// A program that has used this much CPU time on a small input is assumed to have reached its
/// endless loop, so it can be interrupted early.
const TIME_TO_GET_STUCK: Duration = Duration::from_secs(1);

pub(super) enum Retraced {
    /// Memory checks found an error before the run met its limit.
    MemoryError(Remark),
    Stopped {
        /// The calls that were under way, with the innermost first.
        frames: Vec<SourceLine>,
        whereabouts: Vec<Remark>,
        /// What the run had printed, unless the report shows that already.
        printed: Option<String>,
    },
}

impl Judge<'_> {
    /// Runs the case again, and interrupts it at its limit to get a stack trace. The run uses a
    /// build with memory checks if the language has them, and otherwise `plain`.
    pub(super) fn retrace(
        &self,
        submission: &Submission,
        plain: &Build,
        trial: &Trial,
        is_slow_on_small_input: bool,
        cancel: &Cancel,
    ) -> Option<Retraced> {
        let program = submission.program()?;
        let (language, files) = (program.language, own_code::own_files(self.exercise, program));
        let is_instrumented = language.runtime.instrumentable;
        let instrumented;
        let build = if is_instrumented {
            let tests = self.exercise.course.test_file(&trial.case);
            instrumented = self.build_for(submission, tests, Purpose::Diagnosis, cancel).ok()?;
            &instrumented
        } else {
            plain
        };
        let usual = self.exercise.limits_for(Some(language));
        // Instrumented code is slower and uses more memory, so its limits are doubled. The
        // wall-clock limit is cut to the CPU limit, since waiting longer for a sleeping program
        // would show nothing new.
        let factor: u32 = if is_instrumented { 2 } else { 1 };
        let wall = usual.cpu * factor;
        let cpu = if is_slow_on_small_input { wall.min(TIME_TO_GET_STUCK) } else { wall };
        let limits = Limits { cpu, wall, memory: usual.memory * u64::from(factor), ..usual };
        let interruption = &language.clues.interruption;
        let runner = Runner::new(&self.engine.sandbox, build, limits).interrupting(interruption);
        let _running = self.running.start(&trial.case.name);
        let (run, _) = self.check.run(&runner, trial, cancel).ok()?;

        let trace = interruption.read(&run.whole_stderr, &build.program()?.sources);
        let (stderr, frames) = match trace {
            Some((printed, frames)) => (without_timestamp(printed).to_owned(), frames),
            None => {
                let crash = build.diagnose(&run.whole_stderr);
                let (cause, place) = crash.cause.zip(crash.place)?;
                match crash.exhausted {
                    Some(Exhausted::Heap) => (crash.printed, vec![place]),
                    _ if is_instrumented => {
                        let words = format!("with memory checks, {cause}");
                        return Remark::at(words, &place, &files).map(Retraced::MemoryError);
                    }
                    _ => return None,
                }
            }
        };
        let has_news = run.screen.is_empty() && run.failure.is_some();
        let printed = if has_news { Some(case::printed(&run.stdout, &stderr)) } else { None };
        let whereabouts = stopped::whereabouts(language, &frames, &files);
        Some(Retraced::Stopped { frames, whereabouts, printed })
    }
}

impl Retraced {
    pub fn add_to(
        self,
        detail: &mut Detail,
        suspects: &mut Vec<Suspect>,
        is_slow_on_small_input: bool,
    ) {
        match self {
            Self::MemoryError(remark) => suspects.push(Suspect { rank: Rank::MemoryError, remark }),
            Self::Stopped { frames, whereabouts, printed } => {
                detail.stopped_at = whereabouts;
                if let Some(printed) = printed {
                    detail.printed = printed;
                }
                // General advice on recursion is given only if there is no advice about a specific
                // line, since it would distract from the more specific advice.
                if suspects.is_empty() && !detail.stopped_at.is_empty() {
                    let advice = stopped::recursion_advice(&frames, is_slow_on_small_input);
                    detail.stopped_at.extend(advice);
                }
            }
        }
    }
}

/// Removes the date that the JVM prints on the line before its stack trace.
fn without_timestamp(printed: &str) -> &str {
    let shape = "0000-00-00 00:00:00\n";
    let start = printed.len().saturating_sub(shape.len());
    let masked = printed.get(start..).map(|end| end.replace(|c: char| c.is_ascii_digit(), "0"));
    if masked.as_deref() == Some(shape) { &printed[..start] } else { printed }
}
