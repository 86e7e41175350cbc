//! Starts a copy of the harness that carries on after this one has exited.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::system::{self, background};

/// Starts the harness with `flag` as its only argument, and gives it `message`. Nothing waits for
/// it: it holds none of this process's streams, and not its working folder.
pub fn start_in_background(flag: &str, message: &[u8]) -> io::Result<()> {
    let mut command = Command::new(system::own_executable()?);
    command.arg(flag).current_dir(std::env::temp_dir());
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    background::prepare(&mut command);
    let mut child = command.spawn()?;
    let sent = child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(message));
    std::thread::spawn(move || child.wait());
    sent
}

/// Returns the message of `start_in_background`. The process that it started must call this before
/// it opens anything.
pub fn enter_background() -> Result<Vec<u8>> {
    background::enter()?;
    let mut message = Vec::new();
    io::stdin().read_to_end(&mut message)?;
    Ok(message)
}
