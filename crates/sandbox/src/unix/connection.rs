//! The harness's hold on one keeper.

use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use anyhow::{Context, Result, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::other_user::{Loan, OtherUser};
use super::protocol::{Answer, Line, Order, Wiring};
use super::{fd_passing, keeper, os};
use crate::resident::{Allowance, Step};
use crate::{Cancel, Command, Confinement, Feed, Measurements, Policy, Protection, Recording};

/// How often a waiting thread looks at its `Cancel`.
const CANCEL_CHECK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
/// A keeper that has carried more bytes than this in one run is replaced: its heap may have
/// grown, and a child's peak memory starts from its parent's.
const MOST_CARRIED: usize = 512 * 1024;
const LOST: &str = "the process that supervises programs was ended from outside; try again";

pub struct Connection {
    line: Line,
    fd_socket: UnixStream,
    process: Child,
    protection: Option<Protection>,
    /// Bytes sent and received for the current run.
    carried: usize,
    reusable: bool,
    user: Option<OtherUser>,
    /// The folder in which the current command writes, if that is another user's for now.
    loan: Option<Loan>,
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
                line: Line::new(ours),
                fd_socket,
                process,
                protection: None,
                carried: 0,
                reusable: true,
                user,
                loan: None,
            })
        };
        open().context(match user {
            Some(_) => "cannot run programs as another user, which needs root",
            None => "cannot start the process that supervises programs",
        })
    }

    /// Waits until the keeper is ready.
    pub fn protection(&mut self) -> Result<Protection> {
        let protection = self.protection.map_or_else(|| self.line.receive(), Ok).context(LOST)?;
        Ok(*self.protection.insert(protection))
    }

    pub fn is_reusable(&self) -> bool {
        self.reusable
    }

    pub fn hang_up(&self) {
        let _ = self.line.socket().shutdown(Shutdown::Both);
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

    /// Starts a command on this stdin and stdout. Once this is readable, `recording` is ready.
    pub fn start_joined(
        &mut self,
        command: &Command,
        policy: &Policy,
        ends: [BorrowedFd; 2],
    ) -> Result<()> {
        self.pass(ends)?;
        self.order(command, policy, Wiring::Joined, &[])
    }

    /// As `start_joined`, on a terminal and a pipe for stderr.
    pub fn start_attended(
        &mut self,
        command: &Command,
        policy: &Policy,
        ends: [BorrowedFd; 2],
    ) -> Result<()> {
        self.pass(ends)?;
        self.order(command, policy, Wiring::Attended, &[])
    }

    /// The processes of the command that it is running.
    pub fn members(&self) -> Vec<Pid> {
        keeper::tree::members_under(Pid::from_child(&self.process))
    }

    /// Cancels the command that it is running.
    pub fn stop(&mut self) {
        self.reusable = false;
        let _ = self.line.socket().shutdown(Shutdown::Write);
    }

    fn pass(&self, ends: [BorrowedFd; 2]) -> Result<()> {
        if let Some(user) = self.user {
            ends.into_iter().try_for_each(|end| user.give(end))?;
        }
        fd_passing::send(&self.fd_socket, ends).context(LOST)
    }

    fn admit(&mut self, policy: &Policy) -> Result<()> {
        if let Some(user) = self.user {
            self.loan = user.admit(policy)?;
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
        self.line.send(&order, &frames).context(LOST)
    }

    pub fn recording(&mut self) -> Result<Recording> {
        let mut run: Recording = self.answer()?;
        self.loan = None;
        self.carried += size_of_val(run.waits.as_slice());
        for part in run.attachments() {
            *part = self.line.receive_frame().context(LOST)?;
            self.carried += part.len();
        }
        self.reusable &= self.carried <= MOST_CARRIED;
        Ok(run)
    }

    pub fn start_resident(&mut self, command: &Command, policy: &Policy) -> Result<()> {
        self.order(command, policy, Wiring::Resident, &[])?;
        self.answer()
    }

    /// Passes a request to the resident that it has started.
    pub fn ask(&mut self, request: &[u8], allowance: Allowance, cancel: &Cancel) -> Result<Step> {
        self.line.send(&allowance, &[request]).context(LOST)?;
        self.wait(cancel);
        let mut step: Step = self.answer()?;
        let Measurements { stdout, stderr, reply, .. } = &mut step.measured;
        for part in [stdout, stderr, reply] {
            *part = self.line.receive_frame().context(LOST)?;
        }
        Ok(step)
    }

    fn answer<T: serde::de::DeserializeOwned>(&mut self) -> Result<T> {
        self.line.receive::<Answer<T>>().context(LOST)?.map_err(|fault| anyhow!(fault))
    }

    /// Returns once the keeper has something to say, or has been told to stop.
    fn wait(&mut self, cancel: &Cancel) {
        while !cancel.is_cancelled() {
            let socket = PollFd::new(self.line.socket(), PollFlags::IN);
            if poll(&mut [socket], Some(&CANCEL_CHECK)).is_ok_and(|ready| ready > 0) {
                return;
            }
        }
        self.stop();
    }
}

impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.line.socket().as_fd()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.process.wait();
    }
}
