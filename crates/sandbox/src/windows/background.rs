//! Detaches a background process from the console and from whoever started the harness.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::Command;

use anyhow::Result;
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::{BELOW_NORMAL_PRIORITY_CLASS, CREATE_NO_WINDOW};

pub fn prepare(command: &mut Command) {
    // A child inherits these handles even if it is given other streams. A caller that reads the
    // harness's output to its end would then wait for the background process too.
    let streams =
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()];
    for stream in streams {
        // SAFETY: the call takes no pointer, and fails harmlessly for an absent stream.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(CREATE_NO_WINDOW | BELOW_NORMAL_PRIORITY_CLASS);
}

/// Does nothing, since `prepare` has done it all.
pub fn enter() -> Result<()> {
    Ok(())
}
