//! Measures what the processes in a job are using.

use std::collections::HashMap;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SYNCHRONIZE, QueryFullProcessImageNameW,
};

use super::handles::{own, wait_for_any};
use super::job::Job;
use super::threads::{STATES_ARE_KNOWN, threads_of};
use crate::meter::Sample;

/// Where the system does not tell what threads are doing, a command counts as running for this
/// long after it last read or wrote, and for at most this long after it last used CPU time.
const RUNNING_AFTER_PROGRESS: Duration = Duration::from_secs(1);
/// There, CPU time makes a command count as running for this many times as long. So one that shares
/// a core with others always counts, and one that sleeps and only wakes now and then seldom does.
const RUNNING_PER_CPU_TIME: u32 = 20;
/// How long a process that has been ended may take to go.
const LONGEST_EXIT: Duration = Duration::from_secs(5);

pub struct Sampler {
    /// Holding a process open also keeps its id from being given to another.
    members: HashMap<u32, Member>,
    /// Each thread's CPU time when it was last seen, by its process and its time of creation.
    cpu_seen: HashMap<(u32, u64), Duration>,
    cpu: Duration,
    running_until: Instant,
}

struct Member {
    handle: OwnedHandle,
    /// The path of its executable in lower case, or an empty string until that is known.
    executable: String,
}

impl Sampler {
    pub fn new() -> Self {
        let (members, cpu_seen) = Default::default();
        let running_until = Instant::now() + RUNNING_AFTER_PROGRESS;
        Self { members, cpu_seen, cpu: Duration::ZERO, running_until }
    }

    pub fn sample(&mut self, job: &Job) -> Sample {
        self.update_members(job);
        let (mut memory, mut greatest_peak, mut tasks, mut is_runnable) = (0, 0, 0, false);
        for (&id, member) in self.members.iter().filter(|(_, member)| !member.is_console_host()) {
            let counters = memory_of(member.handle.as_handle());
            memory += counters.WorkingSetSize as u64;
            greatest_peak = greatest_peak.max(counters.PeakWorkingSetSize as u64);
            for thread in threads_of(member.handle.as_handle()) {
                let seen = self.cpu_seen.entry((id, thread.created)).or_default();
                *seen = thread.cpu.max(*seen);
                tasks += u32::from(thread.is_alive);
                is_runnable |= thread.is_runnable;
            }
        }
        // The job's total and the sum over threads can each miss some CPU time but never overcount,
        // so the greater is used.
        let cpu = job.cpu().max(self.cpu_seen.values().sum());
        let now = Instant::now();
        if cpu > self.cpu {
            let earned = (cpu - self.cpu) * RUNNING_PER_CPU_TIME;
            let extended = self.running_until.max(now) + earned;
            self.running_until = extended.min(now + RUNNING_AFTER_PROGRESS);
            self.cpu = cpu;
        }
        let wants_core = if *STATES_ARE_KNOWN { is_runnable } else { now < self.running_until };
        Sample { cpu, memory: memory.max(greatest_peak), tasks, wants_core }
    }

    pub fn note_progress(&mut self) {
        self.running_until = Instant::now() + RUNNING_AFTER_PROGRESS;
    }

    /// Returns how many processes the command had at the last sample.
    pub fn process_count(&self) -> usize {
        self.members.values().filter(|member| !member.is_console_host()).count()
    }

    /// Kills every process and waits for each to exit, since their open files cannot be deleted
    /// until then.
    pub fn end_all(&mut self, job: &Job) {
        self.update_members(job);
        job.terminate();
        for (_, member) in self.members.drain() {
            wait_for_any(&[member.handle.as_handle()], LONGEST_EXIT);
        }
    }

    fn update_members(&mut self, job: &Job) {
        let mut earlier = std::mem::take(&mut self.members);
        for id in job.process_ids() {
            if let Some(mut member) = earlier.remove(&id).or_else(|| Member::open(id)) {
                member.learn_executable();
                self.members.insert(id, member);
            }
        }
    }
}

impl Member {
    fn open(id: u32) -> Option<Self> {
        let access = PROCESS_QUERY_INFORMATION | PROCESS_SYNCHRONIZE;
        // SAFETY: the call takes no pointer, and the handle is new.
        let handle = unsafe { own(OpenProcess(access, false.into(), id)) }.ok()?;
        Some(Self { handle, executable: String::new() })
    }

    /// Reads the path of the process's executable, unless it is known. A process that is still
    /// starting may have none yet, so this is tried at every sample.
    fn learn_executable(&mut self) {
        if !self.executable.is_empty() {
            return;
        }
        let mut path = [0; 512];
        let (process, mut length) = (self.handle.as_raw_handle(), path.len() as u32);
        // SAFETY: the true length of the buffer is given.
        unsafe { QueryFullProcessImageNameW(process, 0, path.as_mut_ptr(), &mut length) };
        let path = String::from_utf16_lossy(&path[..length as usize]);
        self.executable = path.trim_end_matches('\0').to_lowercase();
    }

    /// Whether this is the process that Windows adds to serve the hidden console. What it uses does
    /// not count against the command.
    fn is_console_host(&self) -> bool {
        self.executable.ends_with(r"\system32\conhost.exe")
    }
}

/// Returns a process's resident bytes, now and at their peak. The peak outlasts the process.
pub fn memory_of(process: BorrowedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the true size of the structure is given.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}
