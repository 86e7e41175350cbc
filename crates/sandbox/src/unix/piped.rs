//! A command whose stdin and stdout are pipes that the harness holds.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::activity::{activity_of, has_unread};
use super::connection::Connection;
use crate::activity::Activity;
use crate::{Command, Confinement, Measurements, Policy};

/// This is as much as a pipe holds.
const CHUNK: usize = 64 * 1024;

/// No method blocks, except `wait_for_any`.
pub struct PipedProcess {
    keeper: Connection,
    confinement: Confinement,
    has_ended: bool,
    input: Option<PipeWriter>,
    /// The command's end of its stdin. It is held so that the pipe never breaks, and so that the
    /// harness can see what is unread.
    their_input: PipeReader,
    /// The last write to stdin found too little room.
    is_input_full: bool,
    output: Option<PipeReader>,
}

impl PipedProcess {
    pub(super) fn start(
        mut keeper: Connection,
        confinement: Confinement,
        command: &Command,
        policy: &Policy,
    ) -> Result<Self> {
        let ((their_input, input), (output, their_output)) = (io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&input, true)?;
        rustix::io::ioctl_fionbio(&output, true)?;
        keeper.start_piped(command, policy, [their_input.as_fd(), their_output.as_fd()])?;
        Ok(Self {
            keeper,
            confinement,
            has_ended: false,
            input: Some(input),
            their_input,
            is_input_full: false,
            output: Some(output),
        })
    }

    pub(super) fn into_keeper(self) -> Connection {
        self.keeper
    }

    /// Waits until one of the commands has printed, has made room for input, or has ended.
    pub fn wait_for_any(processes: [&mut Self; 2], timeout: Duration) -> Result<()> {
        let mut interests = Vec::new();
        for process in &processes {
            if !process.has_ended {
                interests.push(PollFd::new(&process.keeper, PollFlags::IN));
            }
            if let Some(output) = &process.output {
                interests.push(PollFd::new(output, PollFlags::IN));
            }
            if let Some(input) = &process.input
                && process.is_input_full
            {
                interests.push(PollFd::new(input, PollFlags::OUT));
            }
        }
        let timeout = Timespec::try_from(timeout)?;
        rustix::io::retry_on_intr(|| poll(&mut interests, Some(&timeout)))?;
        Ok(())
    }

    /// Returns some of what the command has printed, which may be nothing.
    pub fn read_output(&mut self) -> io::Result<Vec<u8>> {
        let Some(pipe) = &mut self.output else { return Ok(Vec::new()) };
        let mut buffer = [0; CHUNK];
        let length = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(Vec::new()),
            other => other?,
        };
        if length == 0 {
            self.close_output();
        }
        Ok(buffer[..length].to_vec())
    }

    pub fn has_unread_output(&self) -> io::Result<bool> {
        self.output.as_ref().map_or(Ok(false), has_unread)
    }

    pub fn is_output_open(&self) -> bool {
        self.output.is_some()
    }

    pub fn close_output(&mut self) {
        self.output = None;
    }

    /// Writes as much as there is room for, and returns how much that was.
    pub fn write_input(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(pipe) = &mut self.input else { return Ok(0) };
        let written = match pipe.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            other => other?,
        };
        self.is_input_full = written < bytes.len();
        Ok(written)
    }

    pub fn has_unread_input(&mut self) -> io::Result<bool> {
        has_unread(&self.their_input)
    }

    pub fn is_input_open(&self) -> bool {
        self.input.is_some()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Returns what the command is doing now. `wakes_soon` is set if a thread's sleep is shorter
    /// than `soon`.
    pub fn activity(&mut self, soon: Duration) -> Activity {
        activity_of(&self.keeper.members(), &self.their_input, soon, self.confinement)
    }

    /// Returns the measurements on the first call after the command has ended, and otherwise
    /// `None`.
    pub fn try_finish(&mut self) -> Result<Option<Measurements>> {
        if self.has_ended || !has_unread(&self.keeper)? {
            return Ok(None);
        }
        self.has_ended = true;
        Ok(Some(self.keeper.recording()?.measured))
    }

    pub fn stop(&mut self) {
        self.keeper.stop();
    }
}
