//! Finds out whether a command is waiting for its input.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::os;
use crate::Confinement;
use crate::activity::Activity;

/// Looks at these processes, which read the terminal or pipe `input`. Only a sleep that is shorter
/// than `soon` sets `wakes_soon`.
pub fn activity_of(
    members: &[Pid],
    input: impl AsFd,
    soon: Duration,
    kind: Confinement,
) -> Activity {
    let seen = match kind {
        Confinement::Full | Confinement::OtherUser => os::activity(members, input.as_fd(), soon),
        Confinement::Portable => None,
    };
    seen.unwrap_or_else(|| {
        let processes: Option<Vec<_>> = members.iter().map(|&pid| os::examine(pid)).collect();
        // A process with no memory has ended, and a command that has ended is not idle.
        let is_idle = processes.is_some_and(|all| {
            all.iter().any(|it| it.memory > 0) && !all.iter().any(|it| it.runnable)
        });
        Activity { running: !is_idle, ..Activity::default() }
    })
}

/// Whether a read would return something. On a terminal, the `poll` also makes the kernel process
/// any keys that are still queued.
pub fn has_unread(input: impl AsFd) -> io::Result<bool> {
    let mut asked = [PollFd::new(&input, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut asked, Some(&Timespec::default())))?;
    Ok(asked[0].revents().contains(PollFlags::IN))
}
