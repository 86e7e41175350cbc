//! Runs a command under a policy and reports measurements. It knows nothing of verdicts.
//!
//! ```text
//! harness ── socket ── keeper ── pipes ── command ── whatever that starts
//! ```
//!
//! The harness never forks a command. It hands each to a *keeper*: a small second copy of this
//! binary, in a session of its own, that runs one command at a time and is then used again. So a
//! command inherits no memory, descriptor or terminal from the harness; a stopped harness holds up
//! no pipe; and however the harness dies, the socket closes, and the keeper ends the command's
//! processes, removes its scratch folder and exits.
//!
//! `os` is the one seam. It measures processes, and on Linux it confines them.
#![expect(clippy::disallowed_types, reason = "this crate starts processes")]
#![expect(clippy::disallowed_methods, reason = "a keeper answers the harness on its stdout")]

mod activity;
mod attended;
mod cancel;
mod command;
mod connection;
mod conversation;
mod handover;
mod hatch;
mod keeper;
mod measurements;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod os;
mod other_user;
mod probe;
mod protocol;
mod recording;
mod resident;
#[cfg(test)]
mod tests;

use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use anyhow::Result;
pub use attended::Attended;
pub use cancel::Cancel;
pub use command::{Command, Feed, Limits, MOST_REPLY, Policy, StackRequest};
use connection::Connection;
pub use conversation::{Close, Conversation, Parties, Said, Side, Transcript};
pub use handover::Stage;
pub use measurements::{CrashKind, Ending, Limit, Measurements, Termination};
pub use protocol::write_frame;
pub use recording::{LeftFile, Recording, Wait, is_inner_name, untypable};
pub use resident::{Resident, Step};
use serde::{Deserialize, Serialize};

/// With this argument, the exit code tells an autograder's script whether the `files` layer exists.
const GUARDS_FILES_FLAG: &str = "--sandbox-guards-files";

/// The layers of protection that are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protection {
    /// A command reads and changes only what its policy names.
    pub files: bool,
    pub network: bool,
    /// It cannot signal or trace a process that it did not start.
    pub signals: bool,
    /// Its processes and threads are counted as they start, and none outlives it.
    pub processes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    /// Every layer that this machine has.
    Full,
    /// The same, and commands run under user ids of their own. Only root can have this.
    OtherUser,
    /// Limits and process groups alone, as on any Unix.
    Portable,
}

pub struct Sandbox {
    confinement: Confinement,
    protection: OnceLock<Protection>,
    idle: Mutex<Vec<Connection>>,
    turns: Arc<Turns>,
}

impl Sandbox {
    /// The first keeper gets ready while the caller does other work.
    pub fn new(confinement: Confinement) -> Result<Self> {
        let idle = Mutex::new(vec![Connection::open(confinement)?]);
        Ok(Self { confinement, protection: OnceLock::new(), idle, turns: Arc::default() })
    }

    /// Has enough keepers get ready for this many runs at once, while the caller builds.
    pub fn expect_runs(&self, at_once: usize) {
        let mut idle = lock(&self.idle);
        while idle.len() < at_once
            && let Ok(keeper) = Connection::open(self.confinement)
        {
            // The last is hired first, and has had the longest to get ready.
            idle.insert(0, keeper);
        }
    }

    /// What a keeper reports that the kernel accepted.
    pub fn protection(&self) -> Protection {
        if self.protection.get().is_none()
            && let Ok(keeper) = self.hire()
        {
            lock(&self.idle).push(keeper);
        }
        self.protection.get().copied().unwrap_or_default()
    }

    /// `Err` is a fault of the sandbox or a command that could not start, never the command's doing.
    pub fn run(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Measurements> {
        Ok(self.record(command, feed, policy, cancel)?.measured)
    }

    /// As `run`, with the files that the command left and the times that it waited for a line.
    pub fn record(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        self.turns.shared(|| self.run_now(command, feed, policy, cancel))
    }

    /// As `run`, once every other run has ended, and holding new ones back.
    pub fn run_alone(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Measurements> {
        Ok(self.record_alone(command, feed, policy, cancel)?.measured)
    }

    /// As `record`, once every other run has ended, and holding new ones back.
    pub fn record_alone(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        self.turns.alone(|| self.run_now(command, feed, policy, cancel))
    }

    /// Starts a command that stays to answer requests. Its CPU and wall limits apply to each one.
    pub fn start(&self, command: &Command, policy: &Policy) -> Result<Resident> {
        Resident::start(self.hire()?, Arc::clone(&self.turns), command, policy)
    }

    fn run_now(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Recording> {
        let mut keeper = self.hire()?;
        let recording = keeper.run(command, feed, policy, cancel)?;
        self.release(keeper);
        Ok(recording)
    }

    fn release(&self, keeper: Connection) {
        if keeper.is_reusable() {
            lock(&self.idle).push(keeper);
        }
    }

    fn hire(&self) -> Result<Connection> {
        let idle = lock(&self.idle).pop();
        let mut keeper = idle.map_or_else(|| Connection::open(self.confinement), Ok)?;
        let protection = keeper.protection()?;
        let promised = *self.protection.get_or_init(|| protection);
        anyhow::ensure!(
            protection == promised,
            "the kernel refused a protection that it had given"
        );
        Ok(keeper)
    }
}

impl Drop for Sandbox {
    /// The keepers exit together, rather than one after another as each is waited for.
    fn drop(&mut self) {
        lock(&self.idle).iter().for_each(Connection::hang_up);
    }
}

/// Who may run now. Whoever wants to be alone waits in the door, so later runs cannot overtake.
#[derive(Default)]
struct Turns {
    door: Mutex<()>,
    room: RwLock<()>,
}

impl Turns {
    fn shared<T>(&self, work: impl FnOnce() -> T) -> T {
        let door = lock(&self.door);
        let _room = self.room.read();
        drop(door);
        work()
    }

    fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _door = lock(&self.door);
        let _room = self.room.write();
        work()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// If the sandbox started this process for its own purposes, serves them and gives the exit code.
pub fn take_over() -> Option<ExitCode> {
    if let Some(failed) = handover::take_over() {
        return Some(failed);
    }
    let mut args = std::env::args_os().skip(1);
    let succeeded = match args.next()?.to_str()? {
        keeper::FLAG => keeper::serve(&args.next()?).is_ok(),
        GUARDS_FILES_FLAG => {
            os::Guard::new(Confinement::Full).is_ok_and(|guard| guard.protection().files)
        }
        probe::FLAG => probe::trespass(&args.next()?, &args.next()?),
        _ => return None,
    };
    Some(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The binary of the unit tests has no `harness::main`, so it takes over as it is loaded.
#[cfg(test)]
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
static TAKE_OVER_UNIT_TESTS: extern "C" fn() = {
    extern "C" fn at_load() {
        if let Some(code) = take_over() {
            std::process::exit(i32::from(code != ExitCode::SUCCESS));
        }
    }
    at_load
};

/// Asks a toolchain about itself: unconfined, in the user's environment, so that shims work.
/// Never for anything that reads a submission.
pub fn ask_trusted(command: &Command) -> Result<std::process::Output> {
    Ok(std::process::Command::new(&command.program)
        .args(&command.args)
        .envs(command.env.iter().cloned())
        .output()?)
}
