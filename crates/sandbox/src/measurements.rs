//! What a run did.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Tasks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Stopped at a limit, or found to have passed one when it ended.
    Exceeded(Limit),
    Cancelled,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurements {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes.
    pub peak_memory: u64,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// The start and the end of stderr; a long middle is replaced by a line that says so.
    #[serde(skip)]
    pub stderr: Vec<u8>,
    #[serde(skip)]
    pub reply: Vec<u8>,
}
