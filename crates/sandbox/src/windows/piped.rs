//! A command whose stdin and stdout are pipes that the harness holds. `unix/piped.rs` describes
//! each method.

use std::io;
use std::time::Duration;

use anyhow::Result;

use super::handles::wait_for_any;
use super::pipe::OutputPipe;
use super::run::Run;
use super::streams::WRITE_RETRY;
use crate::activity::Activity;
use crate::{Ending, Measurements};

pub struct PipedProcess {
    run: Run,
    output: Option<OutputPipe>,
    is_input_full: bool,
    is_stopped: bool,
    has_ended: bool,
}

impl PipedProcess {
    pub(super) fn new(mut run: Run) -> Self {
        let output = run.streams.stdout.pipe.take();
        Self { run, output, is_input_full: false, is_stopped: false, has_ended: false }
    }

    pub fn wait_for_any(processes: [&mut Self; 2], mut timeout: Duration) -> Result<()> {
        let mut events = Vec::new();
        for process in processes {
            if let Some(output) = &mut process.output {
                match output.watch() {
                    Some(event) => events.push(event),
                    // The pipe has just closed. Do not wait, so that the caller finds out at once.
                    None => timeout = Duration::ZERO,
                }
            }
            if process.has_ended {
                continue;
            }
            if process.is_input_full {
                timeout = timeout.min(WRITE_RETRY);
            }
            timeout = timeout.min(process.run.until_due());
            events.extend(process.run.events());
        }
        wait_for_any(&events, timeout);
        Ok(())
    }

    pub fn read_output(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(output) = &mut self.output {
            output.read(output.available(), &mut bytes)?;
            if output.is_closed() {
                self.close_output();
            }
        }
        if !bytes.is_empty() {
            self.run.note_progress();
        }
        Ok(bytes)
    }

    pub fn has_unread_output(&self) -> io::Result<bool> {
        Ok(self.output.as_ref().is_some_and(|output| output.available() > 0))
    }

    pub fn is_output_open(&self) -> bool {
        self.output.is_some()
    }

    pub fn close_output(&mut self) {
        self.output = None;
    }

    pub fn write_input(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(input) = &mut self.run.streams.input else { return Ok(0) };
        let written = input.write(bytes)?;
        self.is_input_full = written < bytes.len();
        if written > 0 {
            self.run.note_progress();
        }
        Ok(written)
    }

    pub fn has_unread_input(&mut self) -> io::Result<bool> {
        self.run.streams.input.as_mut().map_or(Ok(false), |input| input.has_unread())
    }

    pub fn is_input_open(&self) -> bool {
        self.run.streams.input.is_some()
    }

    pub fn close_input(&mut self) {
        if self.run.streams.input.take().is_some() {
            self.run.note_progress();
        }
    }

    /// Windows does not tell whether a thread is reading or asleep.
    pub fn activity(&mut self, _: Duration) -> Activity {
        Activity { running: self.run.is_running(), ..Activity::default() }
    }

    /// This also enforces the command's limits, so it must be called after each wait.
    pub fn try_finish(&mut self) -> Result<Option<Measurements>> {
        if self.has_ended {
            return Ok(None);
        }
        let ending = if self.is_stopped { Some(Ending::Cancelled) } else { self.run.check()? };
        let Some(ending) = ending else { return Ok(None) };
        self.has_ended = true;
        Ok(Some(self.run.finish(ending)?.measured))
    }

    pub fn stop(&mut self) {
        self.is_stopped = true;
    }
}
