//! Starting a command: its environment, descriptors and resource limits.

use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use super::streams::CommandStreams;
use crate::command::{REPLY_VARIABLE, REQUEST_VARIABLE, UNIX_PATH, USER_NAME};
use crate::unix::os::{self, Confiner};
use crate::unix::protocol::{Order, Wiring};

const MOST_OPEN_FILES: u64 = 1024;
/// The pause before retrying an exec that failed with ETXTBSY. That happens if the harness forked
/// while it was writing the program, and the child still holds the file open for writing.
const BUSY_PAUSE: Duration = Duration::from_millis(5);
const BUSY_TRIES: u32 = 200;

/// Starts the command as the leader of a new process group.
pub fn launch(
    order: &Order,
    scratch: &Path,
    own_folders: &[PathBuf],
    disk_allowed: u64,
    ends: CommandStreams,
    confiner: &Confiner,
) -> Result<Pid> {
    let mut command = std::process::Command::new(&order.program);
    command.arg0(order.name.as_ref().unwrap_or(&order.program)).args(&order.args).process_group(0);
    command.current_dir(order.directory.as_deref().map_or(scratch, Path::new));
    command.env_clear().env("PATH", UNIX_PATH).env("LANG", os::LOCALE);
    command.env("USER", USER_NAME).env("LOGNAME", USER_NAME);
    if ends.terminal.is_some() {
        // With `TERM=dumb`, a line editor such as readline prints no cursor movements or colours.
        command.env("TERM", "dumb");
    }
    if ends.channel.is_some() {
        command.env(REQUEST_VARIABLE, "/dev/fd/3").env(REPLY_VARIABLE, "/dev/fd/4");
    }
    command.env("HOME", scratch).env("TMPDIR", scratch).envs(order.env.iter().cloned());
    command.stdin(ends.stdin).stdout(ends.stdout).stderr(ends.stderr);
    confiner
        .confine(&mut command, order, own_folders, ends.terminal.as_deref())
        .context("cannot confine a program")?;
    let limits = resource_limits(order, disk_allowed);
    // SAFETY: only system calls are made between fork and exec.
    unsafe { command.pre_exec(move || prepare_child(&limits, ends.channel.as_ref())) };
    let mut tries = 1;
    let child = loop {
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && tries < BUSY_TRIES => {
                std::thread::sleep(BUSY_PAUSE);
                tries += 1;
            }
            other => break other,
        }
    };
    let child = child.with_context(|| format!("cannot start {}", order.program.display()))?;
    Ok(Pid::from_child(&child))
}

/// Returns the rlimits to set. Address space is not limited, since the JVM, Go and V8 reserve it by
/// the gigabyte. The rlimits on CPU and file size are slightly above the policy's limits, so that
/// the keeper can see which limit was exceeded.
fn resource_limits(order: &Order, disk_allowed: u64) -> Vec<(Resource, Rlimit)> {
    let mut wanted = vec![
        (Resource::Stack, order.limits.stack),
        (Resource::Fsize, disk_allowed.saturating_add(1)),
        (Resource::Nofile, MOST_OPEN_FILES),
        // A limit of one byte disables core dumps. A limit of 0 would be ignored on a system that
        // pipes them to a handler.
        (Resource::Core, 1),
    ];
    if order.wiring != Wiring::Resident {
        let spare = if order.stack_request.is_none() { 2 } else { 4 };
        wanted.push((Resource::Cpu, order.limits.cpu.as_secs().saturating_add(spare)));
    }
    let allowed = |(resource, wanted): (Resource, u64)| {
        let ceiling = getrlimit(resource).maximum;
        let current = Some(wanted.min(ceiling.unwrap_or(u64::MAX)));
        // The stack's hard limit is left high, since recursive solutions often raise their own
        // stack limit. The memory limit still applies.
        let maximum = if resource == Resource::Stack { ceiling } else { current };
        (resource, Rlimit { current, maximum })
    };
    wanted.into_iter().map(allowed).collect()
}

fn prepare_child(limits: &[(Resource, Rlimit)], channel: Option<&[OwnedFd; 2]>) -> io::Result<()> {
    for (end, number) in channel.into_iter().flatten().zip(3..) {
        // SAFETY: this replaces one of the keeper's own descriptors, which exec would close.
        if unsafe { libc::dup2(end.as_raw_fd(), number) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(limits.iter().try_for_each(|&(resource, limit)| setrlimit(resource, limit))?)
}
