//! A confined process that stays to answer requests, such as a warm compiler, a host of cases or a
//! framework that is running a file of tests.
//!
//! It reads each request as a frame from `HARNESS_REQUEST`, and writes each reply as a frame to
//! `HARNESS_REPLY`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::scheduler::Scheduler;
use crate::step::{Allowance, Step};
use crate::system::ResidentProcess;
use crate::{Cancel, Measurements};

/// A process that answers requests. It ends when this is dropped.
pub struct Resident {
    process: Option<ResidentProcess>,
    scheduler: Arc<Scheduler>,
}

impl Resident {
    pub(crate) fn new(process: ResidentProcess, scheduler: Arc<Scheduler>) -> Self {
        Self { process: Some(process), scheduler }
    }

    /// Sends a request and returns the reply. The process must clean up after each request. If it
    /// died, exceeded a limit, was cancelled, or left a file or a process behind, this returns
    /// `None`, and the process is killed and takes no more requests.
    pub fn ask(&mut self, request: &[u8], cpu: Duration, cancel: &Cancel) -> Option<Measurements> {
        let allowance = Allowance { cpu, wall: None, must_be_tidy: true };
        let step = self.request(request, allowance, cancel).ok()?;
        if step.has_replied { Some(step.measured) } else { None }
    }

    /// Sends a request, and waits until the process replies or ends. Unlike `ask`, this lets it
    /// keep files and child processes between requests.
    pub fn step(
        &mut self,
        request: &[u8],
        cpu: Duration,
        wall: Duration,
        cancel: &Cancel,
    ) -> Result<Step> {
        self.request(request, Allowance { cpu, wall: Some(wall), must_be_tidy: false }, cancel)
    }

    fn request(&mut self, request: &[u8], allowance: Allowance, cancel: &Cancel) -> Result<Step> {
        let mut process = self.process.take().context("the process has already ended")?;
        let step = self.scheduler.shared(|| process.ask(request, allowance, cancel))?;
        if step.has_replied && process.is_reusable() {
            self.process = Some(process);
        }
        Ok(step)
    }
}
