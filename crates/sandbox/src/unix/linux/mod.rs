//! Linux: measurement through /proc, and confinement without root or namespaces.
//!
//! Landlock (`files`) decides what a command may open. A seccomp filter (`filter`) refuses some
//! system calls outright. Others, such as `kill` and `clone`, depend on their target or on a count,
//! so it refers them to a thread of the keeper (`supervisor`). Each layer is used if the kernel has
//! it.

mod caller;
mod files;
mod filter;
mod proc;
mod supervisor;
mod threads;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use files::Landlock;
use landlock::PathFd;
pub use proc::{all_processes, deleted_bytes, examine, memory_share};
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process::{DumpableBehavior, Pid, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};
use supervisor::Supervisor;
pub use threads::activity;

use super::keeper;
use super::protocol::Order;
use crate::{Confinement, Limit, Protection};

pub const LOCALE: &str = "C.UTF-8";
/// `ru_maxrss` is in KiB.
pub const MAX_RSS_UNIT: u64 = 1024;
/// A keeper has fewer descriptors open than this while it starts a command.
const MOST_DESCRIPTORS: i32 = 256;

/// The layers that one keeper puts around its commands.
#[derive(Default)]
pub struct Confiner {
    confining: bool,
    landlock: Option<Landlock>,
    filtered: bool,
    supervisor: Option<Supervisor>,
    /// The command's folder in /proc, held open to keep it in the kernel's cache. If it were
    /// evicted, it would come back as another inode, for which Landlock has no rule.
    proc_folder: Cell<Option<PathFd>>,
}

impl Confiner {
    /// Filters the calling thread. Commands inherit the filter, so it is compiled only once.
    pub fn new(confinement: Confinement) -> Result<Self> {
        let _ = rustix::thread::set_name(keeper::NAME);
        if confinement == Confinement::Portable {
            return Ok(Self::default());
        }
        if confinement == Confinement::OtherUser {
            // Commands share the keeper's user id, and must not open its memory through /proc.
            rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        }
        // As a subreaper, the keeper adopts orphaned processes, so it can tell when all of a
        // command's processes have exited.
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let _ = rustix::thread::set_no_new_privs(true);
        // Grow the descriptor table now. Once the supervisor's thread shares the table, growing it
        // takes 10 ms.
        drop(rustix::io::fcntl_dupfd_cloexec(io::stdin(), MOST_DESCRIPTORS - 1));
        let landlock = Landlock::new();
        let version = landlock.as_ref().map_or(0, Landlock::version);
        let supervisor = Supervisor::start(|| filter::install_with_supervisor(version))?;
        let filtered = supervisor.is_some() || filter::install_alone(version).is_ok();
        Ok(Self { confining: true, landlock, filtered, supervisor, ..Self::default() })
    }

    pub fn protection(&self) -> Protection {
        // Landlock leaves gaps that only the seccomp filter closes, so without the filter it is not
        // reported as protection.
        let landlock = if self.filtered { self.landlock.as_ref() } else { None };
        let is_supervised = self.supervisor.is_some();
        Protection {
            files: landlock.is_some(),
            network: self.filtered,
            signals: landlock
                .is_some_and(|it| is_supervised || it.version() >= files::SCOPES_SIGNALS),
            processes: is_supervised,
        }
    }

    /// Arranges for `command` to confine itself before exec.
    pub fn confine(
        &self,
        command: &mut std::process::Command,
        order: &Order,
        own_folders: &[PathBuf],
        terminal: Option<&Path>,
    ) -> Result<()> {
        if !self.confining {
            return Ok(());
        }
        let mut rules =
            self.landlock.as_ref().map(|it| it.rules(order, own_folders, terminal)).transpose()?;
        // Without a supervisor, nothing can check whose file is being changed. So only a build,
        // whose linker makes a file executable, may change attributes.
        let is_unsupervised =
            self.filtered && self.supervisor.is_none() && order.writable.is_none();
        let extra_filter = is_unsupervised.then(filter::no_attributes).transpose()?;
        if let Some(supervisor) = &self.supervisor {
            supervisor.open(order.limits, own_folders);
        }
        let in_child = move || {
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            rules.take().map_or(Ok(()), files::enforce)?;
            extra_filter.as_ref().map_or(Ok(0), |program| filter::install(program, 0))?;
            let none = CapabilitySet::empty();
            let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
            Ok(rustix::thread::set_capabilities(None, sets)?)
        };
        // SAFETY: it makes system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(in_child) };
        Ok(())
    }

    pub fn started(&self, root: Pid) {
        if self.landlock.is_some() {
            self.proc_folder.set(PathFd::new(format!("/proc/{root}")).ok());
        }
    }

    pub fn may_have_forked(&self) -> bool {
        self.supervisor.as_ref().is_none_or(Supervisor::saw_fork)
    }

    pub fn exceeded(&self) -> Option<Limit> {
        self.supervisor.as_ref()?.exceeded()
    }

    /// Stops the command from starting any more processes or threads.
    pub fn close(&self) {
        if let Some(supervisor) = &self.supervisor {
            supervisor.close();
        }
    }
}

/// Returns a name for this binary that still works after its file has been replaced or deleted.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Returns a file that lies in memory, and is sealed against change.
pub fn input_file(bytes: &[u8]) -> io::Result<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut file = File::from(rustix::fs::memfd_create("input", flags)?);
    file.write_all(bytes)?;
    rustix::fs::fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}
