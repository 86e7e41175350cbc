//! What a command's processes are doing at one moment, as far as its input is concerned.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::{Confinement, os};

#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// Whether a thread is blocked until there is input. None where the system does not tell.
    pub reading: Option<bool>,
    /// A thread is on a core, or will be without anyone's help.
    pub running: bool,
    /// A thread has asked to be woken soon.
    pub dozing: bool,
}

impl Activity {
    /// `input` is the terminal or pipe that they read. A sleep shorter than `soon` is a doze.
    pub fn of(members: &[Pid], input: impl AsFd, soon: Duration, kind: Confinement) -> Self {
        let seen = match kind {
            Confinement::Full | Confinement::OtherUser => {
                os::activity(members, input.as_fd(), soon)
            }
            Confinement::Portable => None,
        };
        seen.unwrap_or_else(|| {
            let processes: Option<Vec<_>> = members.iter().map(|&pid| os::examine(pid)).collect();
            // One with no memory has ended, and a command that has ended is not idle.
            let is_idle = processes.is_some_and(|all| {
                all.iter().any(|it| it.memory > 0) && !all.iter().any(|it| it.runnable)
            });
            Self { running: !is_idle, ..Self::default() }
        })
    }

    /// Nothing more will happen until there is input.
    pub fn only_waits(self) -> bool {
        self.reading == Some(true) && !self.running && !self.dozing
    }
}

/// Whether a read would return something. On a terminal this first lets typed keys arrive.
pub fn has_unread(input: impl AsFd) -> io::Result<bool> {
    let mut asked = [PollFd::new(&input, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut asked, Some(&Timespec::default())))?;
    Ok(asked[0].revents().contains(PollFlags::IN))
}

/// How long to leave a command before the next look, when it has been left this long in all.
pub fn next_look(since_input: Duration) -> Duration {
    (since_input / 4).clamp(Duration::from_micros(100), Duration::from_millis(5))
}
