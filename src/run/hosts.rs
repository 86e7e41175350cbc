//! Saves the time that a runtime takes to start. A *host* is a confined runtime that stays alive to
//! run several cases of one build. Each case starts from a clean state: a fork, a new class loader
//! or a new realm.
//!
//! A host's result counts only if the case passes, and stays far below every limit. Any other
//! result is discarded, and the case is run again in a fresh process. A language offers a host, in
//! `Recipe::host`, only for code that cannot tell a host from a fresh process.
//!
//! A host is a `Resident`. It answers its first request, which is empty, once it has started. Each
//! later one is a case: a frame with its stdin or its request, then a frame for each argument. The
//! case prints to the real stdout and stderr, so that printing costs what it always does, and the
//! reply is what a driver would have written to descriptor 4. If a case ends in any way but by
//! finishing with status 0, the host exits.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, bail};
use harness_sandbox::{Cancel, Command, Feed, Policy, Recording, write_frame};

use super::host_pool::{Hosts, MARGIN, RunMode};
use super::observed::Watch;
use super::runner::Runner;
use crate::exercise::{Stdin, Trial};

/// If this environment variable is `fresh`, every case gets a process of its own.
const RUNTIME_VARIABLE: &str = "HARNESS_RUNTIME";
/// Hosts are not used if the CPU limit is below this. The time saved by a warm runtime could then
/// outweigh the safety `MARGIN`, and let a slow solution pass.
const LEAST_CPU_LIMIT: Duration = Duration::from_secs(1);
/// A host gives up on a case after this long. A slower case gains little from a host, and the time
/// that it has used there is wasted.
const LONGEST_CASE: Duration = Duration::from_millis(400);
const LARGEST_INPUT: usize = 2 << 20;
/// After this many hosts have ended early, no more are started, since the next would likely end
/// too.
const MAX_ENDED_HOSTS: usize = 2;

impl Runner<'_> {
    /// Tells the runner how many runs will follow, so that it can use hosts if they will save time.
    pub fn expecting(mut self, runs: usize) -> Self {
        let is_wanted = runs > 1
            && self.limits.cpu >= LEAST_CPU_LIMIT
            && self.command.files.is_empty()
            && std::env::var_os(RUNTIME_VARIABLE).is_none_or(|value| value != "fresh");
        let command = if is_wanted { self.build.host_command(&self.limits) } else { None };
        self.mode = RunMode::Fresh(command.map(Hosts::new).map(Arc::new));
        self
    }

    /// Returns a runner that tries this case in a host. Its result counts only if the case passes.
    pub fn hosted(&self, trial: &Trial) -> Option<Self> {
        let RunMode::Fresh(Some(hosts)) = &self.mode else { return None };
        let fits = hosts.lost[usize::from(trial.case.hidden)].load(Ordering::Relaxed)
            < MAX_ENDED_HOSTS
            && matches!(trial.input.stdin, Stdin::Bytes(_))
            && !trial.case.checker.is_interactive()
            && trial.input.files.is_empty()
            && trial.input.hidden_data.is_empty()
            && Watch::over(&trial.expected).files.is_empty();
        if !fits {
            return None;
        }
        Some(self.in_mode(RunMode::Hosted { hosts: hosts.clone(), is_hidden: trial.case.hidden }))
    }

    /// Runs one case in a host. `command` and `policy` are what a fresh process would be given.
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
        let longest = LONGEST_CASE + policy.limits.cpu.saturating_sub(self.limits.cpu);
        let attempt = || {
            let mut host =
                hosts.take(is_hidden).or_else(|| hosts.start(self.sandbox, policy, cancel))?;
            host.has_seen_hidden |= is_hidden;
            let cpu = share.saturating_sub(host.start).min(longest);
            let mut measured = host.resident.ask(&request, cpu, cancel)?;
            host.spent += measured.cpu;
            measured.cpu += host.start;
            if host.start + host.spent < policy.limits.cpu / 2 {
                hosts.idle().push(host);
            }
            Some(measured)
        };
        let Some(measured) = attempt() else {
            hosts.lost[usize::from(is_hidden)].fetch_add(1, Ordering::Relaxed);
            bail!("the host has ended");
        };
        Ok(Recording {
            measured,
            files: Default::default(),
            written: Vec::new(),
            waits: Vec::new(),
        })
    }
}
