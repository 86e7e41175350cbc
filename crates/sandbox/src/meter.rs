//! Adds up what a command's processes use, and says when they have passed a limit.

use std::time::{Duration, Instant};

use harness_base::text::MIB;

use crate::{Ending, Limit, Limits, Measurements};

/// A run that is shorter than this is never sampled.
const PERIOD: Duration = Duration::from_millis(10);
/// The sampling period for a command with very wide limits, such as a compiler. Sampling a tree of
/// processes is slow, and such a command can use only a small part of its limits in one period.
const SLOW_PERIOD: Duration = Duration::from_millis(40);
/// The most wall time that is charged between two samples. A longer gap means that the sampler was
/// suspended or the machine was asleep, which is not the command's fault.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// One look at all of a command's processes.
pub struct Sample {
    /// The CPU time since the command started.
    pub cpu: Duration,
    pub memory: u64,
    pub tasks: u32,
    /// A thread is on a core, or is waiting for one.
    pub wants_core: bool,
}

pub struct Meter {
    pub limits: Limits,
    period: Duration,
    sampled: Instant,
    tasks: u32,
    /// Whether the command has waited for the harness to type a line since the last sample. That
    /// wait is not charged as wall time.
    is_excused: bool,
    pub cpu: Duration,
    pub wall: Duration,
    peak_memory: u64,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        let has_wide_limits = limits.cpu >= Duration::from_secs(30) && limits.memory >= 2048 * MIB;
        Self {
            limits,
            period: if has_wide_limits { SLOW_PERIOD } else { PERIOD },
            sampled: Instant::now(),
            tasks: 0,
            is_excused: false,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            peak_memory: 0,
        }
    }

    /// Sets the limits for a new request: `cpu` beyond the CPU time at the last sample, and a wall
    /// clock that restarts from zero.
    ///
    /// The time of the next sample is not postponed. If it were, a series of short requests would
    /// never be sampled, and a later request would be charged for all their CPU time.
    pub fn renew(&mut self, cpu: Duration, wall: Option<Duration>) {
        self.limits.cpu = self.cpu + cpu;
        self.limits.wall = wall.unwrap_or(self.limits.wall);
        self.wall = Duration::ZERO;
    }

    pub fn excuse_waiting(&mut self) {
        self.is_excused = true;
    }

    pub fn until_due(&self) -> Duration {
        self.period.saturating_sub(self.sampled.elapsed())
    }

    pub fn record(&mut self, sample: Sample) {
        let cpu_used = sample.cpu.saturating_sub(self.cpu);
        self.cpu += cpu_used;
        self.peak_memory = self.peak_memory.max(sample.memory);
        self.tasks = sample.tasks;
        // If the command was ready to run, or was waiting for the harness to type, only its CPU
        // time counts as wall time. A busy machine then cannot cause a timeout.
        let gap = self.take_gap();
        let is_excused = std::mem::take(&mut self.is_excused);
        self.wall += if is_excused || sample.wants_core { gap.min(cpu_used) } else { gap };
    }

    /// Records the exact CPU time and peak memory that the system reports once a command has ended.
    pub fn close(&mut self, cpu: Duration, peak_memory: u64) {
        self.cpu = self.cpu.max(cpu);
        self.peak_memory = self.peak_memory.max(peak_memory);
        // The time since the last sample may have been spent waiting for a core. It is added to the
        // wall time, but never so as to exceed the limit.
        let gap = self.take_gap();
        self.wall += gap.min(self.limits.wall.saturating_sub(self.wall));
    }

    pub fn exceeded(&self) -> Option<Limit> {
        let checks = [
            (Limit::Memory, self.peak_memory > self.limits.memory),
            (Limit::Tasks, self.tasks > self.limits.tasks),
            (Limit::Cpu, self.cpu > self.limits.cpu),
            (Limit::Wall, self.wall > self.limits.wall),
        ];
        checks.into_iter().find(|(_, is_passed)| *is_passed).map(|(limit, _)| limit)
    }

    /// Puts the meter's readings together with a command's stdout, stderr and reply.
    pub fn measurements(&self, ending: Ending, streams: [Vec<u8>; 3]) -> Measurements {
        let Self { cpu, wall, peak_memory, .. } = *self;
        let [stdout, stderr, reply] = streams;
        Measurements { ending, cpu, wall, peak_memory, stdout, stderr, reply }
    }

    /// Returns the time since the last sample, and starts to count to the next.
    fn take_gap(&mut self) -> Duration {
        std::mem::replace(&mut self.sampled, Instant::now()).elapsed().min(LONGEST_GAP)
    }
}
