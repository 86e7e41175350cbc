//! A command's input and output. Input is a file, so that the command can get its size, seek in it,
//! mmap it or leave it unread. Output comes through pipes, which the keeper drains without ever
//! blocking.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::path::PathBuf;

use rustix::event::{PollFd, PollFlags};

use super::terminal::Terminal;
use crate::unix::os;
use crate::{MOST_REPLY, Wait, frame};

/// The command's side of its streams.
pub struct CommandStreams {
    pub stdin: OwnedFd,
    pub stdout: OwnedFd,
    pub stderr: OwnedFd,
    /// The request and the reply, which become descriptors 3 and 4.
    pub channel: Option<[OwnedFd; 2]>,
    /// The name of the terminal that stdin and stdout are, if they are one.
    pub terminal: Option<PathBuf>,
}

/// The keeper's side of a command's streams.
pub struct Streams {
    stdout: Collector,
    stderr: Collector,
    reply: Collector,
    /// The pipe to a resident's descriptor 3. `unsent` holds the bytes that have yet to be written
    /// to it.
    requests: Option<PipeWriter>,
    unsent: Vec<u8>,
}

struct Collector {
    /// This is absent once every writer has closed the pipe.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
    limit: u64,
}

impl Collector {
    fn connect(&mut self) -> io::Result<OwnedFd> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        self.pipe = Some(reader);
        Ok(writer.into())
    }

    /// Reads what has arrived, up to one byte past the limit.
    fn drain(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        let room = self.limit.saturating_add(1) - self.bytes.len() as u64;
        match pipe.take(room).read_to_end(&mut self.bytes) {
            // The pipe is kept open after the output limit is exceeded. Closing it would kill the
            // writer with SIGPIPE, which would look like a crash.
            Ok(_) if self.bytes.len() as u64 > self.limit => {}
            Ok(_) => self.pipe = None,
            // A terminal gives this error once the command has closed it.
            Err(error) if error.raw_os_error() == Some(libc::EIO) => self.pipe = None,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl Streams {
    /// `limit` bounds each of stdout and stderr.
    pub fn new(limit: u64) -> Self {
        let [stdout, stderr, reply] = [limit, limit, MOST_REPLY].map(|limit| Collector {
            pipe: None,
            bytes: Vec::new(),
            limit,
        });
        Self { stdout, stderr, reply, requests: None, unsent: Vec::new() }
    }

    pub fn on_file(&mut self, input: Vec<u8>) -> io::Result<CommandStreams> {
        let stdout = self.stdout.connect()?;
        self.on(file_of(&input)?, stdout)
    }

    pub fn with_request(&mut self, request: Vec<u8>) -> io::Result<CommandStreams> {
        let channel = Some([file_of(&request)?, self.reply.connect()?]);
        Ok(CommandStreams { channel, ..self.on_file(Vec::new())? })
    }

    pub fn for_resident(&mut self) -> io::Result<CommandStreams> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        self.requests = Some(writer);
        let channel = Some([reader.into(), self.reply.connect()?]);
        Ok(CommandStreams { channel, ..self.on_file(Vec::new())? })
    }

    pub fn on_terminal(&mut self, terminal: &Terminal) -> io::Result<CommandStreams> {
        self.stdout.pipe = Some(terminal.screen()?.into());
        let ends = self.on(terminal.connect()?, terminal.connect()?)?;
        Ok(CommandStreams { terminal: Some(terminal.path().to_owned()), ..ends })
    }

    pub fn on(&mut self, stdin: OwnedFd, stdout: OwnedFd) -> io::Result<CommandStreams> {
        Ok(CommandStreams {
            stdin,
            stdout,
            stderr: self.stderr.connect()?,
            channel: None,
            terminal: None,
        })
    }

    /// Returns what to wait for before the next `pump`.
    pub fn interests(&self) -> Vec<PollFd<'_>> {
        let pipes = self.collectors().into_iter().filter_map(|collector| collector.pipe.as_ref());
        let mut interests: Vec<_> = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        if let Some(requests) = &self.requests
            && !self.unsent.is_empty()
        {
            interests.push(PollFd::new(requests, PollFlags::OUT));
        }
        interests
    }

    pub fn pump(&mut self) -> io::Result<()> {
        if let Some(requests) = &mut self.requests
            && !self.unsent.is_empty()
        {
            match requests.write(&self.unsent) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                // The resident has exited or closed the pipe. The request is dropped, and the
                // failure will show in how the resident ends.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.unsent.clear(),
                Err(error) => return Err(error),
            }
        }
        [&mut self.stdout, &mut self.stderr, &mut self.reply]
            .into_iter()
            .try_for_each(Collector::drain)
    }

    pub fn overflowed(&self) -> bool {
        self.collectors().iter().any(|collector| collector.bytes.len() as u64 > collector.limit)
    }

    pub fn overflowed_together(&self) -> bool {
        (self.stdout.bytes.len() + self.stderr.bytes.len()) as u64 > self.stdout.limit
    }

    /// Doubles the output limits, to leave room for a stack trace.
    pub fn extend(&mut self) {
        self.stdout.limit *= 2;
        self.stderr.limit *= 2;
    }

    pub fn printed(&self) -> Wait {
        Wait { stdout: self.stdout.bytes.len(), stderr: self.stderr.bytes.len() }
    }

    /// Queues a frame for a resident.
    pub fn request(&mut self, request: &[u8]) -> io::Result<()> {
        frame::write_frame(&mut self.unsent, request)
    }

    pub fn response(&self) -> Option<&[u8]> {
        frame::first_frame(&self.reply.bytes)
    }

    /// Takes stdout, stderr and the reply.
    pub fn take(&mut self) -> [Vec<u8>; 3] {
        [&mut self.stdout, &mut self.stderr, &mut self.reply]
            .map(|collector| std::mem::take(&mut collector.bytes))
    }

    fn collectors(&self) -> [&Collector; 3] {
        [&self.stdout, &self.stderr, &self.reply]
    }
}

/// Returns the command's side of streams that the harness itself holds.
pub fn attended(terminal: OwnedFd, stderr: OwnedFd) -> io::Result<CommandStreams> {
    let name = rustix::termios::ttyname(&terminal, Vec::new())?;
    let path = Some(name.to_string_lossy().into_owned().into());
    Ok(CommandStreams {
        stdin: terminal.try_clone()?,
        stdout: terminal,
        stderr,
        channel: None,
        terminal: path,
    })
}

fn file_of(bytes: &[u8]) -> io::Result<OwnedFd> {
    if bytes.is_empty() {
        return Ok(File::open("/dev/null")?.into());
    }
    let mut file = os::input_file(bytes)?;
    file.rewind()?;
    Ok(file.into())
}
