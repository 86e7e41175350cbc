//! What the system tells of a process.

use std::time::Duration;

/// One look at a live process.
#[derive(Default)]
pub struct Process {
    pub cpu: Duration,
    /// The CPU time of the children that the process has waited for.
    pub children_cpu: Duration,
    /// The bytes that are resident.
    pub memory: u64,
    pub threads: u32,
    /// A thread is on a core, or waiting for one.
    pub runnable: bool,
}
