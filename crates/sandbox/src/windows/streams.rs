//! A command's input and output.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::BorrowedHandle;
use std::time::Duration;

use super::environment::Environment;
use super::folders::Scratch;
use super::pipe::{self, BUFFERED, InputPipe, OutputPipe, UNBUFFERED};
use super::typist::Typist;
use crate::command::{REPLY_VARIABLE, REQUEST_VARIABLE};
use crate::{Command, Feed, Limits, MOST_REPLY, Wait};

/// Nothing signals that a full pipe has room again, so a write is tried this often.
pub const WRITE_RETRY: Duration = Duration::from_millis(1);

/// How a command's streams are connected.
#[derive(Clone, Copy)]
pub enum Wiring<'a> {
    Fed(Feed<'a>),
    /// `input` carries requests.
    Resident,
    /// `input` is stdin, on which another command talks.
    Piped,
    /// `input` is stdin, on which a person types.
    Attended,
}

pub struct Streams {
    pub stdout: Collector,
    pub stderr: Collector,
    pub reply: Collector,
    /// Where a command has one request, its reply goes to this file and not through a pipe. A driver
    /// writes once for each call, and a write to a pipe costs far more than a simple call does.
    reply_file: Option<File>,
    pub input: Option<InputPipe>,
    /// The bytes that `input` has yet to take.
    pub unsent: Vec<u8>,
    pub typist: Option<Typist>,
}

/// Gathers what arrives through one pipe, up to one byte past its limit.
pub struct Collector {
    pub pipe: Option<OutputPipe>,
    pub bytes: Vec<u8>,
    limit: u64,
}

impl Collector {
    fn new(pipe: Option<OutputPipe>, limit: u64) -> Self {
        Self { pipe, bytes: Vec::new(), limit }
    }

    fn room(&self) -> u64 {
        self.limit.saturating_add(1).saturating_sub(self.bytes.len() as u64)
    }

    fn available(&self) -> usize {
        self.pipe.as_ref().map_or(0, OutputPipe::available).min(self.room() as usize)
    }

    fn has_overflowed(&self) -> bool {
        self.bytes.len() as u64 > self.limit
    }
}

impl Streams {
    /// Returns the harness's side, and the command's stdin, stdout and stderr. The paths of the
    /// request and the reply are put in `environment`.
    pub fn open(
        command: &Command,
        wiring: Wiring,
        limits: &Limits,
        scratch: &Scratch,
        environment: &mut Environment,
    ) -> io::Result<(Self, [File; 3])> {
        let is_typed = matches!(wiring, Wiring::Fed(Feed::Typed(_)));
        let capacity = if is_typed { UNBUFFERED } else { BUFFERED };
        let (stdout, stderr) = (OutputPipe::new(capacity)?, OutputPipe::new(capacity)?);
        let (their_stdout, their_stderr) = (pipe::open(&stdout.path)?, pipe::open(&stderr.path)?);
        let (mut input, mut reply, mut reply_file, mut typist) = (None, None, None, None);
        // Even empty input comes from a real file and not from `NUL`, since `isatty` reports `NUL`
        // as a terminal.
        let file_of = |bytes| File::open(scratch.add_file("stdin", bytes)?);
        let stdin = match wiring {
            Wiring::Fed(Feed::Stdin(bytes)) => file_of(bytes)?,
            Wiring::Fed(Feed::Request(bytes)) => {
                environment.set(REQUEST_VARIABLE, scratch.add_file("request", bytes)?);
                let path = scratch.add_file("reply", &[])?;
                reply_file = Some(File::open(&path)?);
                environment.set(REPLY_VARIABLE, path);
                file_of(&[])?
            }
            Wiring::Resident => {
                environment.set(REQUEST_VARIABLE, &input.insert(InputPipe::of_bytes()?).path);
                environment.set(REPLY_VARIABLE, &reply.insert(OutputPipe::new(BUFFERED)?).path);
                file_of(&[])?
            }
            Wiring::Fed(Feed::Typed(text)) => {
                let (new_typist, stdin) = Typist::new(text, command)?;
                typist = Some(new_typist);
                stdin
            }
            Wiring::Piped | Wiring::Attended => input.insert(InputPipe::of_bytes()?).connect()?,
        };
        if is_typed || matches!(wiring, Wiring::Attended) {
            environment.mark_as_terminal();
        }
        let streams = Self {
            stdout: Collector::new(Some(stdout), limits.output),
            stderr: Collector::new(Some(stderr), limits.output),
            reply: Collector::new(reply, MOST_REPLY),
            reply_file,
            input,
            unsent: Vec::new(),
            typist,
        };
        Ok((streams, [stdin, their_stdout, their_stderr]))
    }

    /// Returns the events that are signalled when there is something to `pump`.
    pub fn events(&mut self) -> Vec<BorrowedHandle<'_>> {
        let collectors = [&mut self.stdout, &mut self.stderr, &mut self.reply];
        collectors.into_iter().filter_map(|it| it.pipe.as_mut()?.watch()).collect()
    }

    /// Returns the time until the next timed job, which is to retry a write or to type a line.
    pub fn until_due(&self) -> Duration {
        let write = if self.unsent.is_empty() { Duration::MAX } else { WRITE_RETRY };
        self.typist.as_ref().map_or(write, Typist::until_due)
    }

    /// Sends what can be sent and reads what has arrived. Returns whether any bytes moved.
    pub fn pump(&mut self) -> io::Result<bool> {
        let mut sent = 0;
        if let Some(input) = &mut self.input {
            sent = input.write(&self.unsent)?;
            self.unsent.drain(..sent);
        }
        let counts = [&self.stdout, &self.stderr, &self.reply].map(Collector::available);
        let printed = self.printed();
        if let Some(typist) = &mut self.typist {
            typist.notice_taken(printed)?;
        }
        let collectors = [&mut self.stdout, &mut self.stderr, &mut self.reply];
        for (collector, count) in collectors.into_iter().zip(counts) {
            if let Some(pipe) = &mut collector.pipe {
                pipe.read(count, &mut collector.bytes)?;
            }
        }
        let mut replied = 0;
        if let Some(file) = &self.reply_file {
            replied = file.take(self.reply.room()).read_to_end(&mut self.reply.bytes)?;
        }
        Ok(sent > 0 || replied > 0 || counts != [0; 3])
    }

    pub fn printed(&self) -> Wait {
        Wait { stdout: self.stdout.bytes.len(), stderr: self.stderr.bytes.len() }
    }

    pub fn is_past_limit(&self, limits: &Limits) -> bool {
        let Wait { stdout, stderr } = self.printed();
        [&self.stdout, &self.stderr, &self.reply].into_iter().any(Collector::has_overflowed)
            || (limits.is_output_summed && (stdout + stderr) as u64 > limits.output)
    }

    /// Takes stdout, stderr and the reply.
    pub fn take(&mut self) -> [Vec<u8>; 3] {
        [&mut self.stdout, &mut self.stderr, &mut self.reply]
            .map(|it| std::mem::take(&mut it.bytes))
    }
}
