//! Runs a build on one input, and reads the measurements as answers or a failure.

mod assertion;
mod by_hand;
mod calls;
mod conversation;
mod failure;
mod host_pool;
mod hosts;
mod observed;
mod program;
mod project;
pub mod reports;
mod runner;
mod stub;
mod terminal;
mod test_report;
mod tests;

use anyhow::Result;
pub use assertion::Assertion;
pub use failure::{Crashed, NOT_THE_SUBMISSION, RunFailure, StoppedCell};
use harness_base::text;
use harness_sandbox::Cancel;
pub use observed::{Observed, Watch};
pub use project::CommandRun;
pub use runner::{Run, Runner, TOOL_LIMITS, tool_fault};
pub use tests::{FileResult, Selection};

use crate::exercise::Input;

impl Runner<'_> {
    pub fn run(&self, input: &Input, watch: &Watch, cancel: &Cancel) -> Result<Run> {
        if let Some(test) = &input.test {
            return self.run_test(test, Selection::WantedOnly, cancel);
        }
        if let Some(project) = self.build.project() {
            return self.run_project(project, input, watch, cancel);
        }
        match &input.script {
            Some(script) => {
                let (measured, reply) = self.call(input, script, watch, cancel)?;
                Ok(self.read_calls(script, measured, reply))
            }
            None => Ok(self.read_program(input, watch, self.start(input, watch, cancel)?)),
        }
    }

    /// Runs an instrumented build on this input, and returns the error that it reports, if any.
    pub fn finding(&self, input: &Input, cancel: &Cancel) -> Result<Option<Crashed>> {
        let stderr = match (&input.test, &input.script) {
            (Some(test), _) => self.run_test(test, Selection::WantedOnly, cancel)?.whole_stderr,
            (None, Some(script)) => {
                text::from_output(&self.call(input, script, &Watch::default(), cancel)?.0.stderr)
            }
            (None, None) => {
                text::from_output(&self.start(input, &Watch::default(), cancel)?.measured.stderr)
            }
        };
        let crash = self.build.diagnose(&stderr);
        Ok(crash.cause.map(|cause| self.crashed(cause, crash.place)))
    }
}
