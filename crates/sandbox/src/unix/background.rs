//! Detaches a background process from the terminal and from whoever started the harness.

use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::Result;

use super::keeper;

/// The process gives way to the student's next run, but still finishes on a busy machine.
const NICENESS: i32 = 10;

pub fn prepare(command: &mut Command) {
    command.arg0("harness");
}

pub fn enter() -> Result<()> {
    rustix::process::setsid()?;
    // The work is still worth doing if the priority cannot be changed.
    let _ = rustix::process::nice(NICENESS);
    keeper::close_inherited_descriptors()
}
