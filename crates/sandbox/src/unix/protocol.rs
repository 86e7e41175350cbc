//! What the harness and a keeper say to each other, in frames: a 4-byte big-endian length, then
//! plain bytes or a value in postcard's encoding.
//!
//! | Harness | Keeper |
//! |---|---|
//! | | `Protection`, once |
//! | `Order`, input, each file | `Answer<Recording>`; if that is `Ok`, stdout, stderr, the reply and each file found |
//! | The same for a resident | `Answer<()>` |
//! | then `Allowance`, a request | `Answer<Step>`, stdout, stderr and the reply; if there is no reply, it then hangs up |
//!
//! The harness cancels a run by shutting down its sending side of the socket.

use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use harness_base::platform::Canonical;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{
    Command, LeftFile, Limits, Measurements, Policy, Recording, StackRequest, write_frame,
};

/// A keeper's answer. `Err` holds the message for a failure of the sandbox, not of the command.
pub type Answer<T> = Result<T, String>;

/// How a command's descriptors are connected.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wiring {
    Stdin,
    Request,
    Terminal,
    /// Stdin and stdout are pipes that the harness has passed to the keeper.
    Piped,
    /// The harness has passed a terminal, and a pipe for stderr.
    Attended,
    Resident,
}

/// A command and its policy. Paths are `OsString`s, which are sent even if they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub program: OsString,
    pub name: Option<OsString>,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub directory: Option<OsString>,
    pub given: Vec<String>,
    pub wanted: Vec<String>,
    pub stack_request: Option<StackRequest>,
    pub ends_when_asking: bool,
    pub readable: Vec<OsString>,
    pub writable: Option<OsString>,
    pub limits: Limits,
    pub wiring: Wiring,
}

impl Order {
    pub fn new(command: &Command, policy: &Policy, wiring: Wiring) -> Self {
        let Command {
            program,
            name,
            args,
            env,
            directory,
            files,
            wanted,
            stack_request,
            ends_when_asking,
        } = command.clone();
        let Policy { limits, readable, writable } = policy.clone();
        Self {
            program: program.into(),
            name,
            args,
            env,
            directory: directory.map(PathBuf::into_os_string),
            given: files.into_iter().map(|(name, _)| name).collect(),
            wanted,
            stack_request,
            ends_when_asking,
            readable: readable.into_iter().map(PathBuf::into_os_string).collect(),
            writable: writable.map(PathBuf::into_os_string),
            limits,
            wiring,
        }
    }

    /// Returns the folders in which the command may write.
    pub fn own_folders(&self, scratch: &Path) -> io::Result<Vec<PathBuf>> {
        let writable = self.writable.iter().map(|folder| Path::new(folder).canonical());
        writable.chain([Ok(scratch.to_owned())]).collect()
    }
}

/// One end of the socket between the harness and a keeper.
pub struct Socket(BufReader<UnixStream>);

impl Socket {
    pub fn new(socket: UnixStream) -> Self {
        Self(BufReader::new(socket))
    }

    pub fn stream(&self) -> &UnixStream {
        self.0.get_ref()
    }

    pub fn send(&self, message: &impl Serialize, attachments: &[&[u8]]) -> io::Result<()> {
        let message = postcard::to_stdvec(message).map_err(io::Error::other)?;
        let mut socket = BufWriter::new(self.stream());
        write_frame(&mut socket, &message)?;
        attachments.iter().try_for_each(|frame| write_frame(&mut socket, frame))?;
        socket.flush()
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        postcard::from_bytes(&self.receive_frame()?).map_err(io::Error::other)
    }

    pub fn receive_frame(&mut self) -> io::Result<Vec<u8>> {
        let mut length = [0; 4];
        self.0.read_exact(&mut length)?;
        let mut frame = vec![0; u32::from_be_bytes(length) as usize];
        self.0.read_exact(&mut frame)?;
        Ok(frame)
    }
}

impl Recording {
    /// Returns the parts that travel as frames of their own, which saves encoding them.
    pub(super) fn attachments(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        let Measurements { stdout, stderr, reply, .. } = &mut self.measured;
        let found = self.files.iter_mut().filter_map(|(_, file)| match file {
            LeftFile::Bytes(bytes) => Some(bytes),
            _ => None,
        });
        [stdout, stderr, reply].into_iter().chain(found)
    }
}
