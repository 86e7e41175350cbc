//! Linux and macOS.
//!
//! ```text
//! harness ── socket ── keeper ── pipes ── command ── whatever that starts
//! ```
//!
//! The harness never forks a command. It hands each to a *keeper*: a small second copy of this
//! binary, in a session of its own, that runs one command at a time and is then used again. This
//! has three benefits. A command inherits no memory, descriptor or terminal from the harness. Its
//! pipes are still drained while the harness is suspended. And however the harness dies, the socket
//! closes, so the keeper kills the command's processes, removes its scratch folder and exits.
//!
//! `os` is `linux/` or `macos/`. It measures processes, and confines them.

mod activity;
mod attended;
pub mod background;
mod connection;
pub mod debugger;
mod fd_passing;
mod keeper;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
mod os;
mod other_user;
mod piped;
mod probe;
mod process;
mod protocol;
/// Only macOS uses the profile, but its tests run on Linux too.
#[cfg(any(target_os = "macos", test))]
#[path = "macos/profile.rs"]
mod seatbelt_profile;
mod software;
#[cfg(test)]
mod tests;

use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Result, ensure};
use connection::Connection;
pub use keeper::folders::remove_folder;
pub use os::own_executable;
pub use piped::PipedProcess;

use crate::{Cancel, Command, Confinement, Feed, Policy, Protection, Recording};

/// When run with this flag, the harness exits with 0 if it can confine file access on this machine,
/// and fails otherwise. An autograder's script uses it.
const GUARDS_FILES_FLAG: &str = "--sandbox-guards-files";

pub type ResidentProcess = Connection;

/// A pool of keepers.
pub struct Backend {
    confinement: Confinement,
    protection: OnceLock<Protection>,
    idle: Mutex<Vec<Connection>>,
}

impl Backend {
    /// The first keeper gets ready while the caller does other work.
    pub fn new(confinement: Confinement) -> Result<Self> {
        let idle = Mutex::new(vec![Connection::open(confinement)?]);
        Ok(Self { confinement, protection: OnceLock::new(), idle })
    }

    pub fn expect_runs(&self, at_once: usize) {
        let mut idle = lock(&self.idle);
        while idle.len() < at_once
            && let Ok(keeper) = Connection::open(self.confinement)
        {
            // Keepers are taken from the end of the list. A new one goes at the front, so that it
            // has the longest time to start up.
            idle.insert(0, keeper);
        }
    }

    pub fn protection(&self) -> Protection {
        if self.protection.get().is_none()
            && let Ok(keeper) = self.take_keeper()
        {
            lock(&self.idle).push(keeper);
        }
        self.protection.get().copied().unwrap_or_default()
    }

    pub fn run(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        let mut keeper = self.take_keeper()?;
        let recording = keeper.run(command, feed, policy, cancel)?;
        self.return_keeper(keeper);
        Ok(recording)
    }

    pub fn start_resident(&self, command: &Command, policy: &Policy) -> Result<ResidentProcess> {
        let mut keeper = self.take_keeper()?;
        keeper.start_resident(command, policy)?;
        Ok(keeper)
    }

    pub fn start_piped(&self, command: &Command, policy: &Policy) -> Result<PipedProcess> {
        PipedProcess::start(self.take_keeper()?, self.confinement, command, policy)
    }

    /// Returns the keeper of a finished command to the pool.
    pub fn release(&self, process: PipedProcess) {
        self.return_keeper(process.into_keeper());
    }

    fn return_keeper(&self, keeper: Connection) {
        if keeper.is_reusable() {
            lock(&self.idle).push(keeper);
        }
    }

    fn take_keeper(&self) -> Result<Connection> {
        let idle = lock(&self.idle).pop();
        let mut keeper = idle.map_or_else(|| Connection::open(self.confinement), Ok)?;
        let protection = keeper.protection()?;
        let promised = *self.protection.get_or_init(|| protection);
        ensure!(protection == promised, "the kernel refused a protection that it had given");
        Ok(keeper)
    }
}

impl Drop for Backend {
    /// Disconnects all keepers first, so that they exit in parallel. Dropping each connection then
    /// waits for its keeper.
    fn drop(&mut self) {
        lock(&self.idle).iter().for_each(Connection::hang_up);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn take_over() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    let succeeded = match args.next()?.to_str()? {
        keeper::FLAG => keeper::serve(&args.next()?).is_ok(),
        GUARDS_FILES_FLAG => {
            os::Confiner::new(Confinement::Full).is_ok_and(|confiner| confiner.protection().files)
        }
        probe::FLAG => probe::try_action(&args.next()?, &args.next()?),
        _ => return None,
    };
    Some(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
