//! Measures what a command's processes are using.

use std::collections::HashMap;
use std::time::Duration;

use rustix::process::Pid;

use super::tree::Tree;
use crate::meter::Sample;
use crate::unix::os;
use crate::unix::process::Process;

pub struct Sampler {
    /// Each process's own CPU time when it was last seen. It is kept because, if a parent ignores
    /// SIGCHLD, the kernel discards its children's CPU time when they exit.
    cpu_seen: HashMap<Pid, Duration>,
    last_members: Vec<Pid>,
    last_memory: u64,
}

impl Sampler {
    pub fn new(root: Pid) -> Self {
        Self { cpu_seen: HashMap::new(), last_members: vec![root], last_memory: 0 }
    }

    pub fn sample(&mut self, tree: &Tree, mut members: Vec<Pid>, memory_limit: u64) -> Sample {
        // Parents are read before their children. If a child is reaped in between, its CPU time is
        // then missed rather than counted twice.
        members.sort_by_key(|pid| pid.as_raw_pid().wrapping_sub(tree.root.as_raw_pid()) as u32);
        let processes: Vec<(Pid, Process)> =
            members.iter().filter_map(|&pid| Some((pid, os::examine(pid)?))).collect();
        // A command that keeps replacing its processes is charged wall time in full, since their
        // CPU time may never be seen.
        let is_stable = members == self.last_members;
        self.last_members = members;
        Sample {
            cpu: self.cpu(tree, &processes),
            memory: self.memory(&processes, memory_limit),
            tasks: processes.iter().map(|(_, process)| process.threads).sum(),
            wants_core: is_stable && processes.iter().any(|(_, process)| process.runnable),
        }
    }

    /// Adds up CPU time in two ways. Each can miss some time but never overcounts, so the greater
    /// is used.
    fn cpu(&mut self, tree: &Tree, processes: &[(Pid, Process)]) -> Duration {
        self.cpu_seen.extend(processes.iter().map(|(pid, process)| (*pid, process.cpu)));
        let live: Duration = processes.iter().map(|(_, it)| it.cpu + it.children_cpu).sum();
        (tree.reaped_cpu + live).max(self.cpu_seen.values().sum())
    }

    fn memory(&mut self, processes: &[(Pid, Process)], limit: u64) -> u64 {
        let each = || processes.iter().map(|(_, process)| process.memory);
        let mut total: u64 = each().sum();
        // A forked child shares most pages with its parent, so the plain sum overcounts. Dividing
        // the shared pages among the processes is slow, so it is done only if the sum exceeds the
        // limit.
        if total > limit && processes.len() > 1 {
            let share = |(pid, process): &(Pid, Process)| os::memory_share(*pid, process);
            total = processes.iter().map(share).sum();
        }
        // A child shows all of its parent's memory between vfork and exec, so a total counts only
        // if it lasts for two samples.
        let lasting = total.min(std::mem::replace(&mut self.last_memory, total));
        lasting.max(each().max().unwrap_or(0))
    }
}
