//! Pays for a runtime's start once. A *host* is a confined runtime that stays to run the cases of
//! one build, each from a clean state: a fork, a new class loader or a new realm.
//!
//! A host can only confirm a pass, and only far inside every limit. Whatever else comes of a case
//! is thrown away, and a fresh process decides. A language offers a host, in `Recipe::host`,
//! only for code that cannot tell the two apart.
//!
//! A host is a `Resident`. It answers its first request, which is empty, once it has started. Each
//! later one is a case: a frame with its stdin or its request, then a frame for each argument. The
//! case prints to the real stdout and stderr, so that printing costs what it always does, and the
//! reply is what a driver would have written to descriptor 4. If a case ends in any way but by
//! finishing with status 0, the host exits.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use harness_sandbox::{Cancel, Command, Feed, Limits, Policy, Recording, Resident, write_frame};

use super::observed::Watch;
use super::runner::Runner;
use crate::exercise::{Stdin, Trial};

/// Set to `fresh`, this gives every case a process of its own.
const SWITCH: &str = "HARNESS_RUNTIME";
/// A hosted case may use one part in this many of its time and output, the host's start included.
const MARGIN: u32 = 4;
/// Under a tighter limit, a warm runtime's head start could outweigh that margin.
const LEAST_CPU_LIMIT: Duration = Duration::from_secs(1);
/// A case that needs longer gains little from a host, and what it has used there is wasted.
const PATIENCE: Duration = Duration::from_millis(400);
const LARGEST_INPUT: usize = 2 << 20;
/// Code that has ended this many hosts will likely end the next.
const MOST_LOST: usize = 2;

/// Where a runner's runs take place.
pub(super) enum RunMode {
    /// Each in a new process, though there may be hosts to try first.
    Fresh(Option<Arc<Hosts>>),
    Hosted {
        hosts: Arc<Hosts>,
        is_hidden: bool,
    },
}

pub(super) struct Hosts {
    command: Command,
    idle: Mutex<Vec<Host>>,
    /// To visible cases and to hidden ones, apart, since the count shows in the results.
    lost: [AtomicUsize; 2],
}

struct Host {
    resident: Resident,
    /// The CPU time of its start, which each case is charged, as it would be alone.
    start: Duration,
    /// By all its cases. That bounds what their warming of the runtime can save a later one.
    spent: Duration,
    /// Then no visible case may follow.
    has_seen_hidden: bool,
}

impl Runner<'_> {
    /// Lets `hosted` offer a host, if that pays for this many runs one after another.
    pub fn expecting(mut self, runs: usize) -> Self {
        let is_wanted = runs > 1
            && self.limits.cpu >= LEAST_CPU_LIMIT
            && self.command.files.is_empty()
            && std::env::var_os(SWITCH).is_none_or(|value| value != "fresh");
        let command = is_wanted.then(|| self.build.host_command(&self.limits)).flatten();
        let hosts = |command| Hosts { command, idle: Mutex::default(), lost: Default::default() };
        self.mode = RunMode::Fresh(command.map(hosts).map(Arc::new));
        self
    }

    /// A runner that tries this case in a host. Unless the case passes, its result means nothing.
    pub fn hosted(&self, trial: &Trial) -> Option<Self> {
        let RunMode::Fresh(Some(hosts)) = &self.mode else { return None };
        let fits = hosts.lost[usize::from(trial.case.hidden)].load(Ordering::Relaxed) < MOST_LOST
            && matches!(trial.input.stdin, Stdin::Bytes(_))
            && !trial.case.checker.is_interactive()
            && trial.input.files.is_empty()
            && trial.input.hidden_data.is_empty()
            && Watch::over(&trial.expected).files.is_empty();
        fits.then(|| {
            self.at(RunMode::Hosted { hosts: hosts.clone(), is_hidden: trial.case.hidden })
        })
    }

    /// `command` and `policy` are those of a fresh run.
    pub(super) fn record_hosted(
        &self,
        hosts: &Hosts,
        is_hidden: bool,
        command: &Command,
        policy: &Policy,
        feed: Feed,
        cancel: &Cancel,
    ) -> Result<Recording> {
        let input = match feed {
            Feed::Stdin(input) | Feed::Request(input) if input.len() <= LARGEST_INPUT => input,
            _ => bail!("a host does not take this input"),
        };
        let mut request = Vec::new();
        write_frame(&mut request, input)?;
        for argument in &command.args[self.command.args.len()..] {
            write_frame(&mut request, argument.as_encoded_bytes())?;
        }
        let share = policy.limits.cpu / MARGIN;
        // A driver is allowed time to pass values, beyond the case's limit.
        let patience = PATIENCE + policy.limits.cpu.saturating_sub(self.limits.cpu);
        let attempt = || {
            let mut host = hosts.take(is_hidden).or_else(|| hosts.start(self, policy, cancel))?;
            host.has_seen_hidden |= is_hidden;
            let cpu = share.saturating_sub(host.start).min(patience);
            let mut measured = host.resident.ask(&request, cpu, cancel)?;
            host.spent += measured.cpu;
            measured.cpu += host.start;
            if host.start + host.spent < policy.limits.cpu / 2 {
                hosts.idle().push(host);
            }
            Some(measured)
        };
        let measured = attempt();
        hosts.lost[usize::from(is_hidden)]
            .fetch_add(usize::from(measured.is_none()), Ordering::Relaxed);
        let measured = measured.context("the host has ended")?;
        Ok(Recording {
            measured,
            files: Default::default(),
            written: Vec::new(),
            waits: Vec::new(),
        })
    }
}

impl Hosts {
    fn take(&self, is_hidden: bool) -> Option<Host> {
        let mut idle = self.idle();
        let fitting = |seen| idle.iter().rposition(|host: &Host| host.has_seen_hidden == seen);
        let index = fitting(is_hidden).or_else(|| fitting(false))?;
        Some(idle.remove(index))
    }

    fn start(&self, runner: &Runner, fresh: &Policy, cancel: &Cancel) -> Option<Host> {
        let Limits { cpu, wall, memory, output, .. } = fresh.limits;
        let limits = Limits {
            cpu: cpu / MARGIN,
            wall: wall / MARGIN,
            // Of what the runtime and the case may use together.
            memory: memory / 2,
            output: output / u64::from(MARGIN),
            ..fresh.limits
        };
        let policy = Policy { limits, ..fresh.clone() };
        let mut resident = runner.sandbox.start(&self.command, &policy).ok()?;
        let started = resident.ask(&[], limits.cpu, cancel)?;
        // What a runtime prints as it starts would be part of each case's output.
        let is_quiet = started.stdout.is_empty() && started.stderr.is_empty();
        is_quiet.then_some(Host {
            resident,
            start: started.cpu,
            spent: Duration::ZERO,
            has_seen_hidden: false,
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Host>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
