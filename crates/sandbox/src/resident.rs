//! A confined process that stays to answer requests, such as a warm compiler, a host of cases or a
//! framework that is running a file of tests.
//!
//! A request is a frame on its descriptor 3, and a reply is a frame on 4. A frame is a 4-byte
//! big-endian length and that many bytes.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Cancel, Command, Connection, Measurements, Policy, Turns};

/// The process ends when this is dropped.
pub struct Resident {
    keeper: Option<Connection>,
    turns: Arc<Turns>,
}

/// What a resident may use to answer one request.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Allowance {
    pub cpu: Duration,
    /// In place of the policy's limit.
    pub wall: Option<Duration>,
    /// It must leave no file and no process behind.
    pub must_be_tidy: bool,
}

/// What came of one request. The times and the output are that request's alone.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub measured: Measurements,
    /// If it has not, the process is gone, and `measured.ending` says why.
    pub has_replied: bool,
}

impl Resident {
    pub(super) fn start(
        mut keeper: Connection,
        turns: Arc<Turns>,
        command: &Command,
        policy: &Policy,
    ) -> Result<Self> {
        keeper.start_resident(command, policy)?;
        Ok(Self { keeper: Some(keeper), turns })
    }

    /// The reply of a process that must be as good as new after each request.
    ///
    /// None if it died, passed a limit, was cancelled, or has left a file or a process behind: it
    /// is then ended for good.
    pub fn ask(&mut self, request: &[u8], cpu: Duration, cancel: &Cancel) -> Option<Measurements> {
        let allowance = Allowance { cpu, wall: None, must_be_tidy: true };
        let step = self.request(request, allowance, cancel).ok()?;
        step.has_replied.then_some(step.measured)
    }

    /// Lets the process go on until its next reply or its end. It keeps its files and processes.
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
        let mut keeper = self.keeper.take().context("the process has already ended")?;
        let step = self.turns.shared(|| keeper.ask_resident(request, allowance, cancel))?;
        if step.has_replied && keeper.is_reusable() {
            self.keeper = Some(keeper);
        }
        Ok(step)
    }
}
