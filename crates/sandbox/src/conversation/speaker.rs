//! One side of a conversation, as the harness holds it: its keeper, its two pipes and its clock.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags};

use crate::activity::{Activity, has_unread};
use crate::connection::Connection;
use crate::{Command, Confinement, Ending, Limit, Limits, Measurements, Policy};

/// As much as a pipe holds.
const GULP: usize = 64 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// It is running, or has ended.
    Busy,
    Asleep,
    /// It has read all that there is, and wants more. `surely` if it will do nothing else.
    Listening {
        surely: bool,
    },
}

pub struct Speaker {
    keeper: Connection,
    limits: Limits,
    /// None once it has been given the end of input.
    input: Option<PipeWriter>,
    /// Its own end, held so that the pipe never breaks, and shows what is unread.
    ear: PipeReader,
    unsent: VecDeque<u8>,
    /// None once it has closed it.
    output: Option<PipeReader>,
    said: u64,
    /// Time in which it neither ran nor waited for the other side to act.
    idle: Duration,
    /// How it is to have ended, if the harness ended it.
    stopped: Option<Ending>,
    measured: Option<Measurements>,
}

impl Speaker {
    /// Its keeper, which cannot tell sleeping from waiting for the other side, allows it `longest`.
    pub fn start(
        mut keeper: Connection,
        command: &Command,
        policy: &Policy,
        longest: Duration,
    ) -> Result<Self> {
        let ((ear, input), (output, mouth)) = (io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&input, true)?;
        rustix::io::ioctl_fionbio(&output, true)?;
        let lenient =
            Policy { limits: Limits { wall: longest, ..policy.limits }, ..policy.clone() };
        keeper.start_joined(command, &lenient, [ear.as_fd(), mouth.as_fd()])?;
        Ok(Self {
            keeper,
            limits: policy.limits,
            input: Some(input),
            ear,
            unsent: VecDeque::new(),
            output: Some(output),
            said: 0,
            idle: Duration::ZERO,
            stopped: None,
            measured: None,
        })
    }

    pub fn interests(&self) -> impl Iterator<Item = PollFd<'_>> {
        let keeper = self.measured.is_none().then(|| self.keeper.as_fd());
        let readable = keeper.into_iter().chain(self.output.as_ref().map(AsFd::as_fd));
        let writable = self.input.iter().filter(|_| !self.unsent.is_empty());
        (readable.map(|end| PollFd::from_borrowed_fd(end, PollFlags::IN)))
            .chain(writable.map(|pipe| PollFd::new(pipe, PollFlags::OUT)))
    }

    /// Some of what it has printed since it was last asked.
    pub fn speech(&mut self) -> io::Result<Vec<u8>> {
        let Some(mut pipe) = self.output.as_ref() else { return Ok(Vec::new()) };
        let mut buffer = [0; GULP];
        let length = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(Vec::new()),
            other => other?,
        };
        self.said += length as u64;
        if self.said > self.limits.output {
            self.stop(Ending::Exceeded(Limit::Output));
        }
        // What left the sandbox's reach can hold the pipe open, and write, after the run has ended.
        if length == 0 || (self.measured.is_some() && self.said > self.limits.output) {
            self.output = None;
        }
        Ok(if self.stopped.is_some() { Vec::new() } else { buffer[..length].to_vec() })
    }

    /// Queues these bytes for it, and sends as many as it will take.
    pub fn tell(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(mut pipe) = self.input.as_ref() else { return Ok(()) };
        self.unsent.extend(bytes);
        if !self.unsent.is_empty() {
            match pipe.write(self.unsent.as_slices().0) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Gives it the end of input, unless some input is yet to be sent.
    pub fn end_input(&mut self) {
        self.input.take_if(|_| self.unsent.is_empty());
    }

    pub fn has_input(&self) -> bool {
        self.input.is_some()
    }

    pub fn has_closed_output(&self) -> bool {
        self.output.is_none()
    }

    /// Takes its measurements, if it has ended.
    pub fn notice_end(&mut self) -> Result<()> {
        if self.measured.is_none() && has_unread(&self.keeper)? {
            self.measured = Some(self.keeper.recording()?.measured);
            self.input = None;
        }
        if self.measured.is_some() && !self.has_more_to_say()? {
            self.output = None;
        }
        Ok(())
    }

    pub fn has_more_to_say(&self) -> io::Result<bool> {
        self.output.as_ref().map_or(Ok(false), has_unread)
    }

    pub fn ending(&self) -> Option<Ending> {
        let measured = self.measured.as_ref().filter(|_| self.has_closed_output())?;
        Some(self.stopped.unwrap_or(measured.ending))
    }

    pub fn state(&self, confinement: Confinement) -> io::Result<State> {
        if self.measured.is_some() {
            return Ok(State::Busy);
        }
        let had_unread = has_unread(&self.ear)?;
        let is_drained = self.has_input() && self.unsent.is_empty() && !had_unread;
        let seen = Activity::of(&self.keeper.members(), &self.ear, self.limits.wall, confinement);
        // It has read meanwhile, or it waits for the harness to fill or to empty a pipe.
        let is_fed = (had_unread || !self.unsent.is_empty()) && !has_unread(&self.ear)?;
        if is_fed || self.has_more_to_say()? {
            return Ok(State::Busy);
        }
        Ok(match seen.reading {
            Some(true) | None if is_drained && !seen.running => {
                State::Listening { surely: seen.only_waits() }
            }
            _ if seen.running => State::Busy,
            _ => State::Asleep,
        })
    }

    /// True once it has been idle for longer than its wall limit.
    pub fn charge_idle(&mut self, time: Duration) -> bool {
        self.idle += time;
        self.idle > self.limits.wall
    }

    pub fn stop(&mut self, ending: Ending) {
        self.stopped.get_or_insert(ending);
        self.keeper.stop();
    }

    /// Its measurements and its keeper, once it has ended.
    pub fn finish(self) -> Option<(Measurements, Connection)> {
        let (ending, measured) = (self.ending()?, self.measured?);
        Some((Measurements { ending, wall: measured.cpu + self.idle, ..measured }, self.keeper))
    }
}
