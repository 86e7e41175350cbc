//! What the system tells of a process.

use std::time::Duration;

/// One look at a live process.
#[derive(Default)]
pub struct Process {
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    pub threads: u32,
    /// A thread is on a core, or waiting for one.
    pub runnable: bool,
}
