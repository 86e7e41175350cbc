//! The harness's connection to one keeper.

use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use anyhow::{Context, Result, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::other_user::{LentFolder, OtherUser};
use super::protocol::{Answer, Order, Socket, Wiring};
use super::{fd_passing, keeper, os};
use crate::step::{Allowance, Step};
use crate::{Cancel, Command, Confinement, Feed, Measurements, Policy, Protection, Recording};

/// How often a waiting thread looks at its `Cancel`.
const CANCEL_CHECK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
/// A keeper is replaced after a run in which it sent and received more bytes than this. Its heap
/// may have grown, and that would inflate the peak memory of later commands, since a child's peak
/// starts from its parent's size.
const MOST_CARRIED: usize = 512 * 1024;
const LOST: &str = "the process that supervises programs was ended from outside; try again";

pub struct Connection {
    socket: Socket,
    fd_socket: UnixStream,
    process: Child,
    protection: Option<Protection>,
    /// Bytes sent and received for the current run.
    carried: usize,
    reusable: bool,
    user: Option<OtherUser>,
    /// The folder in which the current command writes, if it has been lent to another user.
    lent: Option<LentFolder>,
}

impl Connection {
    pub fn open(confinement: Confinement) -> Result<Self> {
        let user = (confinement == Confinement::OtherUser).then(OtherUser::next);
        let open = || -> Result<Self> {
            let (ours, theirs) = UnixStream::pair()?;
            let (fd_socket, their_fd_socket) = UnixStream::pair()?;
            let mut command = std::process::Command::new(os::own_executable()?);
            if let Some(user) = user {
                command.uid(user.id).gid(user.id);
            }
            let process = command
                .arg0(keeper::NAME.to_str()?)
                .args([keeper::FLAG, &serde_json::to_string(&confinement)?])
                .stdin(OwnedFd::from(theirs))
                .stdout(OwnedFd::from(their_fd_socket))
                .stderr(Stdio::null())
                .spawn()?;
            Ok(Self {
                socket: Socket::new(ours),
                fd_socket,
                process,
                protection: None,
                carried: 0,
                reusable: true,
                user,
                lent: None,
            })
        };
        open().context(match user {
            Some(_) => "cannot run programs as another user, which needs root",
            None => "cannot start the process that supervises programs",
        })
    }

    /// Waits until the keeper is ready.
    pub fn protection(&mut self) -> Result<Protection> {
        let protection = self.protection.map_or_else(|| self.socket.receive(), Ok).context(LOST)?;
        Ok(*self.protection.insert(protection))
    }

    pub fn is_reusable(&self) -> bool {
        self.reusable
    }

    pub fn hang_up(&self) {
        let _ = self.socket.stream().shutdown(Shutdown::Both);
    }

    pub fn run(
        &mut self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        let (wiring, input) = match feed {
            Feed::Stdin(input) => (Wiring::Stdin, input),
            Feed::Request(input) => (Wiring::Request, input),
            Feed::Typed(input) => (Wiring::Terminal, input),
        };
        self.order(command, policy, wiring, input)?;
        self.wait(cancel);
        self.recording()
    }

    /// Starts a command on this stdin and stdout. When the connection becomes readable, `recording`
    /// is ready.
    pub fn start_piped(
        &mut self,
        command: &Command,
        policy: &Policy,
        ends: [BorrowedFd; 2],
    ) -> Result<()> {
        self.pass(ends)?;
        self.order(command, policy, Wiring::Piped, &[])
    }

    /// Like `start_piped`, but the command gets a terminal for stdin and stdout, and a pipe for
    /// stderr.
    pub fn start_attended(
        &mut self,
        command: &Command,
        policy: &Policy,
        ends: [BorrowedFd; 2],
    ) -> Result<()> {
        self.pass(ends)?;
        self.order(command, policy, Wiring::Attended, &[])
    }

    /// Returns the processes of the command that the keeper is running.
    pub fn members(&self) -> Vec<Pid> {
        keeper::tree::members_under(Pid::from_child(&self.process))
    }

    /// Cancels the command that the keeper is running.
    pub fn stop(&mut self) {
        self.reusable = false;
        let _ = self.socket.stream().shutdown(Shutdown::Write);
    }

    fn pass(&self, ends: [BorrowedFd; 2]) -> Result<()> {
        if let Some(user) = self.user {
            ends.into_iter().try_for_each(|end| user.give(end))?;
        }
        fd_passing::send(&self.fd_socket, ends).context(LOST)
    }

    fn admit(&mut self, policy: &Policy) -> Result<()> {
        if let Some(user) = self.user {
            self.lent = user.admit(policy)?;
        }
        Ok(())
    }

    fn order(
        &mut self,
        command: &Command,
        policy: &Policy,
        wiring: Wiring,
        input: &[u8],
    ) -> Result<()> {
        let order = Order::new(command, policy, wiring);
        self.admit(policy)?;
        let files = command.files.iter().map(|(_, bytes)| &bytes[..]);
        let frames: Vec<&[u8]> = std::iter::once(input).chain(files).collect();
        self.carried = frames.iter().map(|frame| frame.len()).sum();
        self.socket.send(&order, &frames).context(LOST)
    }

    pub fn recording(&mut self) -> Result<Recording> {
        let mut run: Recording = self.answer()?;
        self.lent = None;
        self.carried += size_of_val(run.waits.as_slice());
        for part in run.attachments() {
            *part = self.socket.receive_frame().context(LOST)?;
            self.carried += part.len();
        }
        self.reusable &= self.carried <= MOST_CARRIED;
        Ok(run)
    }

    pub fn start_resident(&mut self, command: &Command, policy: &Policy) -> Result<()> {
        self.order(command, policy, Wiring::Resident, &[])?;
        self.answer()
    }

    /// Passes a request to the resident that the keeper has started.
    pub fn ask(&mut self, request: &[u8], allowance: Allowance, cancel: &Cancel) -> Result<Step> {
        self.socket.send(&allowance, &[request]).context(LOST)?;
        self.wait(cancel);
        let mut step: Step = self.answer()?;
        let Measurements { stdout, stderr, reply, .. } = &mut step.measured;
        for part in [stdout, stderr, reply] {
            *part = self.socket.receive_frame().context(LOST)?;
        }
        Ok(step)
    }

    fn answer<T: serde::de::DeserializeOwned>(&mut self) -> Result<T> {
        self.socket.receive::<Answer<T>>().context(LOST)?.map_err(|fault| anyhow!(fault))
    }

    /// Blocks until the keeper's socket is readable. If `cancel` fires first, this tells the keeper
    /// to stop the command, and returns.
    fn wait(&mut self, cancel: &Cancel) {
        while !cancel.is_cancelled() {
            let socket = PollFd::new(self.socket.stream(), PollFlags::IN);
            if poll(&mut [socket], Some(&CANCEL_CHECK)).is_ok_and(|ready| ready > 0) {
                return;
            }
        }
        self.stop();
    }
}

impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.stream().as_fd()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.process.wait();
    }
}
