//! Runs a command under a policy and reports measurements. It knows nothing of verdicts.
//!
//! The types here are the same on every system. Starting, measuring and confining processes is the
//! job of `unix/` or of `windows/`, which offer the same few items under the name `system`:
//!
//! | Item | Job |
//! |---|---|
//! | `Backend` | Starts commands, and says what confines them |
//! | `ResidentProcess` | A command that stays to answer requests |
//! | `PipedProcess` | A command whose stdin and stdout the harness holds, for a conversation |
//! | `remove_folder` | Removes a folder that a command has written in |
//! | `debugger` | Starts a debugger, and the program under it |
//! | `background` | Detaches a copy of this binary that outlives the harness |
//! | `own_executable`, `take_over` | Start and serve the copies of this binary that the backend needs |
#![expect(clippy::disallowed_types, reason = "this crate starts processes")]
#![expect(clippy::disallowed_methods, reason = "it talks on stdout, and moves files of its own")]

mod activity;
mod attended;
mod background;
mod browser;
mod cancel;
mod command;
mod conversation;
mod frame;
mod given_files;
mod measurements;
mod meter;
mod protection;
mod recording;
mod resident;
mod scheduler;
mod stage;
mod step;
mod typed_lines;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};
pub use attended::Attended;
pub use background::{enter_background, start_in_background};
pub use browser::open_in_browser;
pub use cancel::Cancel;
pub use command::{Command, Feed, Limits, MOST_REPLY, Policy, StackRequest, UNIX_PATH};
pub use conversation::{Close, Conversation, Parties, Said, Side, Transcript};
pub use frame::write_frame;
use harness_base::platform::CAPABILITIES;
pub use measurements::{CrashKind, Ending, Limit, Measurements, Termination};
pub use protection::{Confinement, LayerReport, Protection};
pub use recording::{LeftFile, Recording, Wait, is_inner_name, untypable};
pub use resident::Resident;
use scheduler::Scheduler;
pub use stage::Stage;
pub use step::Step;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub struct Sandbox {
    confinement: Confinement,
    first_choice: system::Backend,
    /// A backend that enforces limits but confines nothing. Once `stop_confining` has set it, it
    /// runs every command in place of `first_choice`.
    fallback: OnceLock<system::Backend>,
    must_confine: AtomicBool,
    scheduler: Arc<Scheduler>,
}

impl Sandbox {
    pub fn new(confinement: Confinement) -> Result<Self> {
        let sandbox = Self {
            confinement,
            first_choice: system::Backend::new(confinement)?,
            fallback: OnceLock::new(),
            must_confine: AtomicBool::new(false),
            scheduler: Arc::default(),
        };
        if CAPABILITIES.confinement_needs_trial && confinement == Confinement::Full {
            sandbox.stop_confining_unless_proved()?;
        }
        Ok(sandbox)
    }

    /// Makes all later commands run with limits but no confinement. Call it when confinement has
    /// failed a test on this machine. It returns an error after `insist_on_confining`.
    pub fn stop_confining(&self) -> Result<()> {
        ensure!(
            !self.must_confine.load(Ordering::SeqCst),
            "students' code is not run unconfined; grade on Linux, or add --no-sandbox in a throwaway machine"
        );
        let fallback = system::Backend::new(Confinement::Portable)?;
        self.fallback.get_or_init(|| fallback);
        Ok(())
    }

    /// Makes every later call of `stop_confining` fail, so that the current protection stays in
    /// force.
    pub fn insist_on_confining(&self) {
        self.must_confine.store(true, Ordering::SeqCst);
    }

    fn stop_confining_unless_proved(&self) -> Result<()> {
        let claimed = self.protection();
        if claimed.is_proved_by(&self.backend().probe(&claimed.layers())) {
            return Ok(());
        }
        self.stop_confining()
    }

    /// Returns the confinement that commands now run under.
    pub fn confinement(&self) -> Confinement {
        if self.fallback.get().is_some() { Confinement::Portable } else { self.confinement }
    }

    fn backend(&self) -> &system::Backend {
        self.fallback.get().unwrap_or(&self.first_choice)
    }

    /// Starts enough keepers for `at_once` parallel runs, so that they get ready while the caller
    /// compiles.
    pub fn expect_runs(&self, at_once: usize) {
        self.backend().expect_runs(at_once);
    }

    /// Returns the layers of protection that the system has accepted.
    pub fn protection(&self) -> Protection {
        self.backend().protection()
    }

    /// Tries each layer of protection with a real program.
    pub fn probe(&self) -> Vec<LayerReport> {
        self.backend().probe(&protection::LAYERS)
    }

    /// Whether every command could read this file, as it can read the system's software.
    pub fn exposes(&self, file: &Path) -> Result<bool> {
        self.backend().exposes(file)
    }

    /// Runs a command to its end. `Err` means that the sandbox failed or that the command could not
    /// start, and is never the command's own doing.
    pub fn run(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Measurements> {
        Ok(self.record(command, feed, policy, cancel)?.measured)
    }

    /// Like `run`, but also returns the files that the command left, and the points in its output
    /// at which it waited for input.
    pub fn record(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        self.scheduler.shared(|| self.run_now(command, feed, policy, cancel))
    }

    /// Like `run`, but first waits for every other run to end, and keeps new runs from starting
    /// until it is done.
    pub fn run_alone(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Measurements> {
        Ok(self.record_alone(command, feed, policy, cancel)?.measured)
    }

    /// Like `record`, but first waits for every other run to end, and keeps new runs from starting
    /// until it is done.
    pub fn record_alone(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        self.scheduler.alone(|| self.run_now(command, feed, policy, cancel))
    }

    /// Starts a command that stays to answer requests. Its CPU and wall limits apply to each one.
    pub fn start(&self, command: &Command, policy: &Policy) -> Result<Resident> {
        command.check_names()?;
        let process = self.backend().start_resident(command, policy)?;
        Ok(Resident::new(process, Arc::clone(&self.scheduler)))
    }

    /// Runs a command interactively. It reads what the user types on the harness's stdin, and its
    /// output is passed to `show`.
    pub fn attend(
        &self,
        command: &Command,
        policy: &Policy,
        show: &mut dyn FnMut(&[u8]),
    ) -> Result<Attended> {
        command.check_names()?;
        self.backend().attend(command, &policy.with_wall(attended::WALL_LIMIT), show)
    }

    fn run_now(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        command.check_names()?;
        if let Feed::Typed(lines) = feed
            && let Some(key) = untypable(lines)
        {
            bail!("the control character {key:#04x} cannot be typed as text");
        }
        self.backend().run(command, feed, policy, cancel)
    }
}

/// If the sandbox started this process as a helper program, such as a keeper, does that job and
/// returns the exit code. Otherwise returns `None`.
pub fn take_over() -> Option<ExitCode> {
    stage::take_over().or_else(system::take_over)
}

/// Removes a folder that commands have written in, whatever they have left there.
pub fn remove_folder(folder: &Path) {
    if folder.symlink_metadata().is_ok_and(|about| about.is_dir()) {
        system::remove_folder(folder);
    }
}

/// Runs a query of a toolchain, such as `gcc --version`. It runs unconfined and in the user's
/// environment, so that version managers work. Never use this for anything that reads a submission.
pub fn ask_trusted(command: &Command) -> Result<std::process::Output> {
    Ok(std::process::Command::new(&command.program)
        .args(&command.args)
        .envs(command.env.iter().cloned())
        .output()?)
}
