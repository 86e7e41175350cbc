//! Starts a debugger, and the program under it.

use std::convert::Infallible;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};

use crate::command::{REPLY_VARIABLE, REQUEST_VARIABLE};

/// Keeps this process alive through Ctrl-C and a closed window, which are meant for the debugger.
/// The signals are caught rather than ignored, since the debugger would inherit an ignored one.
pub fn survive_interrupts() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGQUIT] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    Ok(())
}

/// Replaces this process with the command by `exec`, with `name` as its `argv[0]`.
pub fn replace_process(command: &mut std::process::Command, name: &OsStr) -> Result<Infallible> {
    Err(command.arg0(name).exec().into())
}

/// Gives a command the stage's request and reply files as descriptors 3 and 4, and sets its stack
/// limit.
pub fn connect(command: &mut std::process::Command, stage: &Path, stack: u64) -> Result<()> {
    // Both files are first moved above descriptor 4, so that `dup2` of one cannot close the other.
    let raised = |file: File| rustix::io::fcntl_dupfd_cloexec(file, 5);
    let ends =
        [raised(File::open(stage.join("request"))?)?, raised(File::create(stage.join("reply"))?)?];
    command.env(REQUEST_VARIABLE, "/dev/fd/3").env(REPLY_VARIABLE, "/dev/fd/4");
    let maximum = getrlimit(Resource::Stack).maximum;
    let stack = Rlimit { current: Some(stack.min(maximum.unwrap_or(u64::MAX))), maximum };
    let prepare = move || {
        for (end, number) in ends.iter().zip(3..) {
            // SAFETY: `dup2` closes any descriptor that has this number, and this process no longer
            // needs it.
            if unsafe { libc::dup2(end.as_raw_fd(), number) } < 0 {
                return Err(std::io::Error::last_os_error());
            }
        }
        Ok(setrlimit(Resource::Stack, stack)?)
    };
    // SAFETY: only system calls are made between fork and exec.
    unsafe { command.pre_exec(prepare) };
    Ok(())
}
