//! A command's input and output. Input is a file, so that it can be measured, sought, mapped or
//! left unread. Output comes through pipes, which the keeper drains without ever blocking.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags};

use crate::sandbox::os;
use crate::sandbox::protocol::{self, Wiring};
use crate::text;

/// How much is kept from each end of a long stderr.
const STDERR_END: usize = 256 * 1024;

/// The command's side.
pub struct Ends {
    pub stdin: OwnedFd,
    pub stdout: OwnedFd,
    pub stderr: OwnedFd,
    /// For descriptors 3 and 4.
    pub channel: Option<[OwnedFd; 2]>,
}

/// The keeper's side.
#[derive(Default)]
pub struct Streams {
    stdout: Outlet,
    stderr: Outlet,
    reply: Outlet,
    /// A resident's stdin, and what it has yet to accept.
    requests: Option<PipeWriter>,
    unsent: Vec<u8>,
    limit: u64,
}

#[derive(Default)]
struct Outlet {
    /// None once every writer has closed it.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Outlet {
    fn connect(&mut self) -> io::Result<OwnedFd> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        self.pipe = Some(reader);
        Ok(writer.into())
    }

    /// Reads what has arrived, up to one byte past the limit.
    fn drain(&mut self, limit: u64) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        let room = limit.saturating_add(1) - self.bytes.len() as u64;
        match pipe.take(room).read_to_end(&mut self.bytes) {
            // A full outlet stays open: its writer is to be ended by the limit, not by SIGPIPE.
            Ok(_) if self.bytes.len() as u64 > limit => {}
            Ok(_) => self.pipe = None,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl Streams {
    pub fn open(wiring: Wiring, input: Vec<u8>, limit: u64) -> io::Result<(Self, Ends)> {
        let mut streams = Self { limit, ..Self::default() };
        let (stdin, channel) = match wiring {
            Wiring::Stdin => (file_of(&input)?, None),
            Wiring::Request => (file_of(&[])?, Some([file_of(&input)?, streams.reply.connect()?])),
            Wiring::Resident => {
                let (reader, writer) = io::pipe()?;
                rustix::io::ioctl_fionbio(&writer, true)?;
                streams.requests = Some(writer);
                (reader.into(), None)
            }
        };
        let (stdout, stderr) = (streams.stdout.connect()?, streams.stderr.connect()?);
        Ok((streams, Ends { stdin, stdout, stderr, channel }))
    }

    /// What to wait for before the next `pump`.
    pub fn interests(&self) -> impl Iterator<Item = PollFd<'_>> {
        let outlets = self.outlets().into_iter().filter_map(|outlet| outlet.pipe.as_ref());
        let requests = self.requests.iter().filter(|_| !self.unsent.is_empty());
        (outlets.map(|pipe| PollFd::new(pipe, PollFlags::IN)))
            .chain(requests.map(|pipe| PollFd::new(pipe, PollFlags::OUT)))
    }

    pub fn pump(&mut self) -> io::Result<()> {
        if let Some(requests) = self.requests.as_mut().filter(|_| !self.unsent.is_empty()) {
            match requests.write(&self.unsent) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        [&mut self.stdout, &mut self.stderr, &mut self.reply]
            .into_iter()
            .try_for_each(|outlet| outlet.drain(self.limit))
    }

    pub fn overflowed(&self) -> bool {
        self.outlets().iter().any(|outlet| outlet.bytes.len() as u64 > self.limit)
    }

    /// Queues a frame for a resident, and forgets what it said before.
    pub fn request(&mut self, request: &[u8]) -> io::Result<()> {
        self.stdout.bytes.clear();
        self.stderr.bytes.clear();
        protocol::write_frame(&mut self.unsent, request)
    }

    pub fn response(&self) -> Option<&[u8]> {
        protocol::first_frame(&self.stdout.bytes)
    }

    /// Stdout, stderr and the reply.
    pub fn take(&mut self) -> [Vec<u8>; 3] {
        let [stdout, stderr, reply] = [&mut self.stdout, &mut self.stderr, &mut self.reply]
            .map(|outlet| std::mem::take(&mut outlet.bytes));
        [stdout, abridge(stderr), reply]
    }

    fn outlets(&self) -> [&Outlet; 3] {
        [&self.stdout, &self.stderr, &self.reply]
    }
}

fn file_of(bytes: &[u8]) -> io::Result<OwnedFd> {
    if bytes.is_empty() {
        return Ok(File::open("/dev/null")?.into());
    }
    let mut file = os::input_file(bytes)?;
    file.rewind()?;
    Ok(file.into())
}

fn abridge(mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.len() > 2 * STDERR_END {
        let middle = STDERR_END..bytes.len() - STDERR_END;
        let mark = format!("\n{}\n", text::cut_mark(middle.len(), "byte"));
        bytes.splice(middle, mark.into_bytes());
    }
    bytes
}
