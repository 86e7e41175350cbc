//! Runs a file of tests that a student wrote, to learn only whether all of them pass.

use std::time::Duration;

use anyhow::Result;
use harness_sandbox::Cancel;

use super::event::Kind;
use super::process::{Process, Unusable};
use crate::exercise::Test;
use crate::run::{Run, RunFailure, Runner};

/// A student chooses how many tests there are, so their total has limits too.
const TOTAL_CPU: Duration = Duration::from_secs(60);
const TOTAL_WALL: Duration = Duration::from_secs(180);
const MOST_EVENTS: usize = 100_000;

pub enum FileResult {
    Passed,
    /// The framework found no test, or skipped all that it found.
    NoTests,
    /// The framework refused to run the tests. Its words may come from the tests themselves.
    Refused(String),
    /// This is the run of the first test that failed.
    Failed(Box<Run>),
}

impl Runner<'_> {
    /// Runs the file until a test fails. `file` is a `Test` with no id.
    pub fn run_student_file(&self, file: &Test, cancel: &Cancel) -> Result<FileResult> {
        let mut process = Process::start(self, file, &[], cancel)?;
        let (mut cpu, mut wall) = (Duration::ZERO, Duration::ZERO);
        let mut result = FileResult::NoTests;
        for _ in 0..MOST_EVENTS {
            let (event, measured) = match process.next() {
                Ok(next) => next,
                Err(error) => return Ok(FileResult::Refused(error.downcast::<Unusable>()?.why)),
            };
            let Some(event) = event else {
                return Ok(FileResult::Failed(self.result_of_ending(&measured).into()));
            };
            match event.kind {
                Kind::Done => return Ok(result),
                Kind::Passed => result = FileResult::Passed,
                Kind::Enter | Kind::Start | Kind::Skipped => {}
                _ => match self.for_second_try(&event) {
                    Some(second) => return second.run_student_file(file, cancel),
                    None => {
                        return Ok(FileResult::Failed(self.result_of(&event, &measured).into()));
                    }
                },
            }
            (cpu, wall) = (cpu + measured.cpu, wall + measured.wall);
            if cpu > TOTAL_CPU.max(process.cpu) || wall > TOTAL_WALL.max(process.wall) {
                break;
            }
        }
        let said = format!("all the tests together may take {} s", TOTAL_CPU.as_secs());
        let failure = Some(RunFailure::TimedOut { said });
        Ok(FileResult::Failed(Run { failure, ..Run::default() }.into()))
    }
}
