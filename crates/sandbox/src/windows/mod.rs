//! Windows: limits are enforced, and nothing is confined.
//!
//! ```text
//! harness ── named pipes ── job object [ command ── whatever that starts ]
//! ```
//!
//! The thread that asks for a run also watches it. A command is in its job object from its first
//! instruction, and the system ends the job's processes when the harness's handle to it closes. So
//! none is left, however the harness dies.

mod attended;
pub mod background;
mod command_line;
pub mod debugger;
mod environment;
mod exit_code;
mod folders;
mod handles;
mod job;
mod keyboard;
mod launch;
mod pipe;
mod piped;
mod run;
mod sampler;
mod streams;
#[cfg(test)]
mod tests;
mod threads;
mod typist;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
pub use piped::PipedProcess;
pub use run::ResidentProcess;
use run::Run;
use streams::Wiring;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};

use crate::{Cancel, Command, Confinement, Feed, LayerReport, Policy, Protection, Recording};

pub struct Backend;

impl Backend {
    pub fn new(_: Confinement) -> Result<Self> {
        // Commands inherit this mode. Without it, one that crashes or lacks a library would open a
        // dialog, and wait for a click.
        let no_dialogs = SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX;
        // SAFETY: the call takes no pointer.
        unsafe { SetErrorMode(no_dialogs) };
        folders::remove_abandoned();
        Ok(Self)
    }

    /// Does nothing, since Windows has no keepers to start in advance.
    pub fn expect_runs(&self, _: usize) {}

    pub fn protection(&self) -> Protection {
        Protection::default()
    }

    pub fn probe(&self, layers: &[&'static str]) -> Vec<LayerReport> {
        let absent = |name| LayerReport {
            name,
            held: false,
            reason: "Windows has none; to grade a class, use WSL".to_owned(),
        };
        layers.iter().copied().map(absent).collect()
    }

    pub fn exposes(&self, _: &Path) -> Result<bool> {
        Ok(true)
    }

    pub fn run(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        let mut run = Run::start(command, policy, Wiring::Fed(feed))?;
        loop {
            if let Some(ending) = run.step(cancel)? {
                return run.finish(ending);
            }
        }
    }

    pub fn start_resident(&self, command: &Command, policy: &Policy) -> Result<ResidentProcess> {
        Ok(ResidentProcess(Run::start(command, policy, Wiring::Resident)?))
    }

    pub fn start_piped(&self, command: &Command, policy: &Policy) -> Result<PipedProcess> {
        Ok(PipedProcess::new(Run::start(command, policy, Wiring::Piped)?))
    }

    /// Does nothing, since Windows has no keepers to reuse.
    pub fn release(&self, _: PipedProcess) {}
}

pub fn remove_folder(folder: &std::path::Path) {
    let _ = harness_base::platform::remove_dir_all(folder);
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Always returns `None`, since this backend never starts the harness as a helper program.
pub fn take_over() -> Option<ExitCode> {
    None
}
