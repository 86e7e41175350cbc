//! One side of a conversation: its process, the input that it has yet to be sent, and its clock.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use anyhow::Result;

use crate::system::{Backend, PipedProcess};
use crate::{Command, Ending, Limit, Limits, Measurements, Policy};

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// The command is running, or has ended.
    Busy,
    Asleep,
    /// The command has read all the input that was sent to it. If `is_certain`, it is known to be
    /// blocked waiting for more.
    Listening {
        is_certain: bool,
    },
}

pub struct Speaker {
    pub process: PipedProcess,
    limits: Limits,
    unsent: VecDeque<u8>,
    printed: u64,
    /// The time in which the command neither ran nor waited for the other side to act.
    idle: Duration,
    /// The ending to report, if the harness has stopped the command.
    stopped_as: Option<Ending>,
    measured: Option<Measurements>,
}

impl Speaker {
    /// Starts the command. The backend cannot tell sleeping from waiting for the other side, so it
    /// gets the generous wall limit `longest`. The policy's wall limit is enforced through
    /// `charge_idle` instead.
    pub fn start(
        backend: &Backend,
        command: &Command,
        policy: &Policy,
        longest: Duration,
    ) -> Result<Self> {
        command.check_names()?;
        Ok(Self {
            process: backend.start_piped(command, &policy.with_wall(longest))?,
            limits: policy.limits,
            unsent: VecDeque::new(),
            printed: 0,
            idle: Duration::ZERO,
            stopped_as: None,
            measured: None,
        })
    }

    /// Returns some of what the command has printed since the last call.
    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        let bytes = self.process.read_output()?;
        self.printed += bytes.len() as u64;
        if self.printed > self.limits.output {
            self.stop(Ending::Exceeded(Limit::Output));
            // A child process that escaped being killed could keep writing to the pipe for ever. So
            // the pipe is closed once the run has ended.
            if self.measured.is_some() {
                self.process.close_output();
            }
        }
        Ok(if self.stopped_as.is_some() { Vec::new() } else { bytes })
    }

    /// Queues these bytes for the command, and sends as many as it will take.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !self.process.is_input_open() {
            return Ok(());
        }
        self.unsent.extend(bytes);
        while !self.unsent.is_empty() {
            let next = self.unsent.as_slices().0;
            let sent = self.process.write_input(next)?;
            let is_full = sent < next.len();
            self.unsent.drain(..sent);
            if is_full {
                break;
            }
        }
        Ok(())
    }

    /// Gives the command the end of input, unless some input is yet to be sent.
    pub fn end_input(&mut self) {
        if self.unsent.is_empty() {
            self.process.close_input();
        }
    }

    pub fn has_closed_output(&self) -> bool {
        !self.process.is_output_open()
    }

    /// Takes the command's measurements, if it has ended.
    pub fn notice_end(&mut self) -> Result<()> {
        if let Some(measured) = self.process.try_finish()? {
            self.measured = Some(measured);
            self.process.close_input();
        }
        if self.measured.is_some() && !self.process.has_unread_output()? {
            self.process.close_output();
        }
        Ok(())
    }

    /// Returns how the command ended, once all that it printed has been read.
    pub fn ending(&self) -> Option<Ending> {
        if !self.has_closed_output() {
            return None;
        }
        Some(self.stopped_as.unwrap_or(self.measured.as_ref()?.ending))
    }

    pub fn state(&mut self) -> io::Result<State> {
        if self.measured.is_some() {
            return Ok(State::Busy);
        }
        let had_input_left = self.process.has_unread_input()? || !self.unsent.is_empty();
        let has_read_all = self.process.is_input_open() && !had_input_left;
        let seen = self.process.activity(self.limits.wall);
        // The command is not idle if it has just read some input, since it may be waiting for the
        // harness to refill its stdin. Nor is it idle if the harness has yet to read its output.
        let has_just_read = had_input_left && !self.process.has_unread_input()?;
        if has_just_read || self.process.has_unread_output()? || seen.running {
            return Ok(State::Busy);
        }
        if has_read_all && seen.reading != Some(false) {
            return Ok(State::Listening { is_certain: seen.only_waits() });
        }
        Ok(State::Asleep)
    }

    /// Adds to the command's idle time, and returns whether that has passed its wall limit.
    pub fn charge_idle(&mut self, time: Duration) -> bool {
        self.idle += time;
        self.idle > self.limits.wall
    }

    pub fn stop(&mut self, ending: Ending) {
        self.stopped_as.get_or_insert(ending);
        self.process.stop();
    }

    /// Returns the measurements and the process of a command that has ended.
    pub fn finish(self) -> Option<(Measurements, PipedProcess)> {
        let (ending, measured) = (self.ending()?, self.measured?);
        Some((Measurements { ending, wall: measured.cpu + self.idle, ..measured }, self.process))
    }
}
