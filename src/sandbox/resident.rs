//! A confined process that stays to answer requests, such as a warm compiler or a host of cases.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{Cancel, Command, Connection, Measurements, Policy, Turns};

/// The process ends when this is dropped.
pub struct Resident {
    keeper: Option<Connection>,
    turns: Arc<Turns>,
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

    /// Writes a frame to its descriptor 3 and reads the reply, another frame, from 4; a frame is a
    /// 4-byte big-endian length and that many bytes. The times and the output are this request's.
    ///
    /// None if it died, passed a limit, was cancelled, or has left a file or a process behind: it
    /// is then ended for good.
    pub fn ask(&mut self, request: &[u8], cpu: Duration, cancel: &Cancel) -> Option<Measurements> {
        let mut keeper = self.keeper.take()?;
        let reply = self.turns.shared(|| keeper.ask_resident(request, cpu, cancel))?;
        self.keeper = keeper.is_reusable().then_some(keeper);
        Some(reply)
    }
}
