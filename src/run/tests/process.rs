//! Follows one process of a test framework from event to event.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, bail};
use harness_base::text;
use harness_languages::Framework;
use harness_sandbox::{Cancel, Ending, Measurements, Resident, Step};

use super::event::{self, Event, Kind};
use crate::exercise::Test;
use crate::run::NOT_THE_SUBMISSION;
use crate::run::Runner;

/// A submission can make a framework find tests without end. So a process is abandoned once it has
/// sent this many events in a row that are about no wanted test.
pub const MAX_OTHER_EVENTS: usize = 10_000;

/// The framework says that the tests cannot run here, whatever code they test.
#[derive(Debug)]
pub struct Unusable {
    pub why: String,
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the course's tests cannot run here: {}\n{NOT_THE_SUBMISSION}", self.why)
    }
}

impl std::error::Error for Unusable {}

pub struct Process<'a> {
    resident: Resident,
    framework: Framework,
    token: String,
    /// The first request names the tests to run. Every later one is empty.
    request: Vec<u8>,
    cancel: &'a Cancel,
    /// The process may use this much time from one event to the next.
    pub cpu: Duration,
    pub wall: Duration,
}

impl<'a> Process<'a> {
    /// Starts a framework process for the file that holds `test`. It runs the tests in `ids`, or
    /// all of them if `ids` is empty.
    pub fn start(runner: &Runner, test: &Test, ids: &[&str], cancel: &'a Cancel) -> Result<Self> {
        let token = format!("{:032x}", fastrand::u128(..));
        // A framework loads its own code lazily, so every test is allowed the start-up time.
        let start_up = test.framework.about().start_up;
        Ok(Self {
            resident: runner.sandbox.start(&runner.command, &runner.policy)?,
            framework: test.framework,
            request: event::request(&token, test.runs_disabled, ids),
            token,
            cancel,
            cpu: runner.limits.cpu + start_up,
            wall: runner.limits.wall + start_up * 2,
        })
    }

    /// Returns the next event, and what the process did since the last one. If there is no event,
    /// the process has ended.
    pub fn next(&mut self) -> Result<(Option<Event>, Measurements)> {
        let request = std::mem::take(&mut self.request);
        let Step { mut measured, has_replied } =
            self.resident.step(&request, self.cpu, self.wall, self.cancel)?;
        if self.cancel.is_cancelled() {
            bail!("the run was cancelled");
        }
        if !has_replied {
            return Ok((None, measured));
        }
        let Some(event) = Event::read(&measured.reply, &self.token) else {
            // The submission wrote to the adapter's descriptor, so no later event can be trusted.
            measured.ending = Ending::Exited(1);
            return Ok((None, measured));
        };
        match event.kind {
            Kind::Missing => Err(self.framework.missing()),
            Kind::Unusable => {
                let said = text::first_lines(text::from_output(&measured.stderr).trim(), 8);
                let why = format!("{}\n{said}", event.text("message"));
                bail!(Unusable { why: why.trim_end().to_owned() })
            }
            _ => Ok((Some(event), measured)),
        }
    }

    /// Lets the process run to its end, and returns all that it wrote to stderr on the way.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        let mut stderr = Vec::new();
        for _ in 0..MAX_OTHER_EVENTS {
            let (event, measured) = self.next()?;
            stderr.extend(measured.stderr);
            if event.is_none() {
                break;
            }
        }
        Ok(stderr)
    }
}
