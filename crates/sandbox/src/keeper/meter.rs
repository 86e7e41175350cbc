//! Samples a running tree, and says when it has passed a limit.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use harness_base::text::MIB;
use rustix::process::Pid;

use super::tree::{Process, Tree};
use crate::{Limit, Limits, os};

/// A run that is shorter than this is never sampled.
const PERIOD: Duration = Duration::from_millis(10);
/// A tree of processes is found by listing all of the machine's, which a compiler need not pay for
/// so often. Its limits are far wider than what it can use in this time.
const SLOW_PERIOD: Duration = Duration::from_millis(40);
/// A longer gap between samples means that the keeper was itself stopped, or the machine asleep.
const LONGEST_GAP: Duration = Duration::from_millis(100);

pub struct Meter {
    limits: Limits,
    period: Duration,
    sampled: Instant,
    /// Each process's own CPU time when it was last seen. This remembers the children of a parent
    /// that ignores SIGCHLD, whose time the kernel adds to nobody's account.
    seen: HashMap<Pid, Duration>,
    members: Vec<Pid>,
    memory: u64,
    tasks: u32,
    /// Since the last sample, the tree has had to wait for the keeper.
    excused: bool,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
}

impl Meter {
    pub fn new(limits: Limits, root: Pid) -> Self {
        let is_roomy = limits.cpu >= Duration::from_secs(30) && limits.memory >= 2048 * MIB;
        Self {
            limits,
            period: if is_roomy { SLOW_PERIOD } else { PERIOD },
            sampled: Instant::now(),
            seen: HashMap::new(),
            members: vec![root],
            memory: 0,
            tasks: 0,
            excused: false,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            peak_memory: 0,
        }
    }

    /// Allows `cpu` more than was last sampled, and starts the wall clock again.
    ///
    /// The next sample stays due when it was. Otherwise many short requests would never be sampled,
    /// and a later one would be charged for all of them.
    pub fn renew(&mut self, cpu: Duration, wall: Option<Duration>) {
        self.limits.cpu = self.cpu + cpu;
        self.limits.wall = wall.unwrap_or(self.limits.wall);
        self.wall = Duration::ZERO;
    }

    /// Allows `time` more from now, and half as much memory again.
    pub fn extend(&mut self, time: Duration) {
        self.renew(time, Some(time));
        self.limits.memory += self.limits.memory / 2;
    }

    pub fn excuse_waiting(&mut self) {
        self.excused = true;
    }

    pub fn until_due(&self) -> Duration {
        self.period.saturating_sub(self.sampled.elapsed())
    }

    pub fn sample(&mut self, tree: &Tree, mut members: Vec<Pid>) {
        // Parents first: a child that is waited for meanwhile is then missed, not counted twice.
        members.sort_by_key(|pid| pid.as_raw_pid().wrapping_sub(tree.root.as_raw_pid()) as u32);
        let processes: Vec<(Pid, Process)> =
            members.iter().filter_map(|&pid| Some((pid, os::examine(pid)?))).collect();
        let cpu_before = self.cpu;
        self.count_cpu(tree, &processes);
        self.count_memory(&processes);
        self.tasks = processes.iter().map(|(_, process)| process.threads).sum();
        // A tree that wants a core is charged only what it got. One that keeps replacing its
        // processes is charged in full, for their CPU time may never be seen.
        let wants_core = processes.iter().any(|(_, process)| process.runnable);
        let gap = self.lap();
        self.wall +=
            match std::mem::take(&mut self.excused) || (wants_core && members == self.members) {
                true => gap.min(self.cpu - cpu_before),
                false => gap,
            };
        self.members = members;
    }

    /// Takes in the kernel's exact account of a tree that has ended.
    pub fn close(&mut self, tree: &Tree) {
        self.count_cpu(tree, &[]);
        self.peak_memory = self.peak_memory.max(tree.reaped_peak_memory);
        // The last moments were not sampled, so they cannot pass the limit.
        let gap = self.lap();
        self.wall += gap.min(self.limits.wall.saturating_sub(self.wall));
    }

    pub fn exceeded(&self) -> Option<Limit> {
        let checks = [
            (Limit::Memory, self.peak_memory > self.limits.memory),
            (Limit::Tasks, self.tasks > self.limits.tasks),
            (Limit::Cpu, self.cpu > self.limits.cpu),
            (Limit::Wall, self.wall > self.limits.wall),
        ];
        checks.into_iter().find_map(|(limit, passed)| passed.then_some(limit))
    }

    fn lap(&mut self) -> Duration {
        std::mem::replace(&mut self.sampled, Instant::now()).elapsed().min(LONGEST_GAP)
    }

    /// Both sums can only fall short of the truth, so the greater is the better.
    fn count_cpu(&mut self, tree: &Tree, processes: &[(Pid, Process)]) {
        self.seen.extend(processes.iter().map(|(pid, process)| (*pid, process.cpu)));
        let live: Duration = processes.iter().map(|(_, p)| p.cpu + p.children_cpu).sum();
        self.cpu = self.cpu.max(tree.reaped_cpu + live).max(self.seen.values().sum());
    }

    fn count_memory(&mut self, processes: &[(Pid, Process)]) {
        let each = || processes.iter().map(|(_, process)| process.memory);
        let mut total: u64 = each().sum();
        // A forked child shares most pages with its parent. Dividing them fairly is slow.
        if total > self.limits.memory && processes.len() > 1 {
            let share = |(pid, process): &(Pid, Process)| os::memory_share(*pid, process);
            total = processes.iter().map(share).sum();
        }
        // A child shows all of its parent's memory between vfork and exec, so a total must last.
        let lasting = total.min(std::mem::replace(&mut self.memory, total));
        self.peak_memory = self.peak_memory.max(lasting).max(each().max().unwrap_or(0));
    }
}
