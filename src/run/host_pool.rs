//! Keeps the hosts of one build. `hosts.rs` says what a host is, and runs cases in one.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use harness_sandbox::{Cancel, Command, Limits, Policy, Resident, Sandbox};

/// In a host, a case's limits on time and output are divided by this. The CPU time that the host
/// took to start counts against the reduced limit.
pub const MARGIN: u32 = 4;

/// Says where a runner's runs take place.
pub enum RunMode {
    /// Each run gets a new process. If there are hosts, `Runner::hosted` can offer one to try
    /// first.
    Fresh(Option<Arc<Hosts>>),
    Hosted {
        hosts: Arc<Hosts>,
        is_hidden: bool,
    },
}

pub struct Hosts {
    command: Command,
    idle: Mutex<Vec<Host>>,
    /// Counts the hosts that ended early, for visible cases and for hidden ones. The counts are
    /// separate because results show whether a host was used, which must reveal nothing about a
    /// hidden case.
    pub lost: [AtomicUsize; 2],
}

pub struct Host {
    pub resident: Resident,
    /// Each case is charged the CPU time of the host's start, as it would be in a fresh process.
    pub start: Duration,
    /// The CPU time of all the host's cases so far. It is an upper bound on the time that a later
    /// case can save because the runtime is warm.
    pub spent: Duration,
    /// A host that has run a hidden case never runs a visible one, which could reveal the input.
    pub has_seen_hidden: bool,
}

impl Hosts {
    pub fn new(command: Command) -> Self {
        Self { command, idle: Mutex::default(), lost: Default::default() }
    }

    /// Takes an idle host that may run a visible case, or a hidden one.
    pub fn take(&self, is_hidden: bool) -> Option<Host> {
        let mut idle = self.idle();
        let fitting = |seen| idle.iter().rposition(|host: &Host| host.has_seen_hidden == seen);
        let index = fitting(is_hidden).or_else(|| fitting(false))?;
        Some(idle.remove(index))
    }

    pub fn start(&self, sandbox: &Sandbox, fresh: &Policy, cancel: &Cancel) -> Option<Host> {
        let Limits { cpu, wall, memory, output, .. } = fresh.limits;
        let limits = Limits {
            cpu: cpu / MARGIN,
            wall: wall / MARGIN,
            // A host's memory limit is half of what a fresh process would get for the runtime and
            // the case together.
            memory: memory / 2,
            output: output / u64::from(MARGIN),
            ..fresh.limits
        };
        let policy = Policy { limits, ..fresh.clone() };
        let mut resident = sandbox.start(&self.command, &policy).ok()?;
        let started = resident.ask(&[], limits.cpu, cancel)?;
        // In a fresh process, what the runtime prints at startup would be part of each case's
        // output. A host cannot reproduce that, so it is not used.
        if !started.stdout.is_empty() || !started.stderr.is_empty() {
            return None;
        }
        Some(Host { resident, start: started.cpu, spent: Duration::ZERO, has_seen_hidden: false })
    }

    pub fn idle(&self) -> MutexGuard<'_, Vec<Host>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
