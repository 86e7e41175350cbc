//! Types a line each time that a command waits for one.
//!
//! Windows does not tell what a thread is blocked on, so the pipes are made to tell:
//!
//! - Stdin holds nothing, and a write to it never waits. A line is therefore taken only if a read
//!   is already blocked, and it is offered again and again until then.
//! - Stdout and stderr hold nothing, so a command that prints is blocked until the harness reads.
//!   What the harness has read when a line is taken is therefore exactly what was printed before.
//! - The end of input is an empty message, which does stay in the pipe. Before the harness reads
//!   any more output, it looks whether that message has been taken.
//!
//! Node.js never blocks in a read: it waits until it sees bytes in the pipe. So it gets an ordinary
//! buffered pipe, and each line is *typed ahead*: written when Node.js is idle. The harness then
//! checks whether the line has been taken, as it does for the end of input. Other programs cannot
//! be treated this way, since Java keeps reading for as long as it sees bytes.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use super::pipe::InputPipe;
use super::threads::STATES_ARE_KNOWN;
use crate::activity::next_look;
use crate::typed_lines::TypedLines;
use crate::{Command, Wait};

/// A command may read in one thread while another has yet to print, so a line is held back while
/// any thread runs. It is held back no longer than this.
const LONGEST_HOLD: Duration = Duration::from_millis(400);

pub struct Typist {
    /// This is absent once the command has had its last end of input.
    pipe: Option<InputPipe>,
    types_ahead: bool,
    ends_when_asking: bool,
    lines: TypedLines,
    /// The length of the last write, if the command has not yet been seen to read it.
    pending: Option<usize>,
    last_taken: Instant,
    due: Instant,
    /// Whether the command has ever read a line while one of its threads was still running. If so,
    /// lines are no longer held back.
    is_restless: bool,
}

impl Typist {
    /// Returns the typist, and the command's stdin.
    pub fn new(text: &[u8], command: &Command) -> io::Result<(Self, File)> {
        let name = command.program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let types_ahead = name.starts_with("node") || ["npm", "npx"].contains(&name.as_str());
        let mut pipe = if types_ahead { InputPipe::of_bytes() } else { InputPipe::of_messages() }?;
        let stdin = pipe.connect()?;
        let typist = Self {
            pipe: Some(pipe),
            types_ahead,
            ends_when_asking: command.ends_when_asking,
            lines: TypedLines::new(text.to_vec()),
            pending: None,
            last_taken: Instant::now(),
            due: Instant::now(),
            is_restless: false,
        };
        Ok((typist, stdin))
    }

    pub fn until_due(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    /// Checks whether the command has read the last write to its stdin. Call this after seeing that
    /// there is new output, and before reading that output. `printed` is how much output has been
    /// read so far.
    pub fn notice_taken(&mut self, printed: Wait) -> io::Result<()> {
        if let (Some(length), Some(pipe)) = (self.pending, &mut self.pipe)
            && !pipe.has_unread()?
        {
            self.pending = None;
            self.record(length, printed);
        }
        Ok(())
    }

    /// Types if the command is ready, and returns whether it did. `is_running` samples the command.
    pub fn try_typing(
        &mut self,
        printed: Wait,
        is_running: impl FnOnce() -> bool,
    ) -> io::Result<bool> {
        self.due = Instant::now() + next_look(self.last_taken.elapsed());
        let Some(pipe) = &mut self.pipe else { return Ok(false) };
        if self.pending.is_some() {
            return Ok(false);
        }
        // Where thread states are unknown, `is_running` is only a guess. It is then ignored unless
        // lines are typed ahead, because offering a line is safe at any time.
        let is_running = (*STATES_ARE_KNOWN || self.types_ahead) && is_running();
        let is_overdue = self.is_restless || self.last_taken.elapsed() > LONGEST_HOLD;
        let piece = self.lines.next_piece();
        if is_running && (!is_overdue || (self.types_ahead && piece.is_empty())) {
            return Ok(false);
        }
        if piece.is_empty() {
            self.type_end_of_input(printed)?;
            return Ok(false);
        }
        let mut length = pipe.write(piece)?;
        if self.types_ahead {
            self.pending = Some(length);
            return Ok(true);
        }
        // Windows refuses a message that is longer than the pending read, and some programs read
        // one byte at a time. So a refused piece is retried as one byte. The retry is normally
        // skipped while a thread may be running, since that thread could start a long read between
        // the two writes and get only the one byte.
        if length == 0 && *STATES_ARE_KNOWN && (!is_running || self.is_restless) {
            length = pipe.write(&piece[..1])?;
        }
        if length == 0 {
            return Ok(false);
        }
        self.is_restless |= is_running;
        self.record(length, printed);
        Ok(true)
    }

    fn type_end_of_input(&mut self, printed: Wait) -> io::Result<()> {
        if self.types_ahead {
            // Node.js sees end-of-file only when the pipe is closed, and its read cannot be
            // observed. It is idle now, so we assume that it is waiting for input.
            self.record(0, printed);
            self.pipe = None;
        } else if self.ends_when_asking {
            // An end of input also seems to have been read if the command only exits.
            if self.pipe.as_mut().is_some_and(InputPipe::feed_waiting_read) {
                self.record(0, printed);
            }
        } else if self.lines.has_ignored_ends() {
            self.pipe = None;
        } else if let Some(pipe) = &mut self.pipe {
            pipe.write_end_of_input()?;
            self.pending = Some(0);
        }
        Ok(())
    }

    fn record(&mut self, length: usize, printed: Wait) {
        self.lines.record(length, printed);
        (self.last_taken, self.due) = (Instant::now(), Instant::now());
    }

    /// Whether the command must be ended now, as `Command::ends_when_asking` says.
    pub fn is_finished(&self) -> bool {
        self.ends_when_asking && self.lines.has_asked_for_more()
    }

    pub fn into_waits(self) -> Vec<Wait> {
        self.lines.waits
    }
}
