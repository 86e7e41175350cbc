//! What a run did.

use std::fmt;
use std::time::Duration;

use harness_base::platform::{SYSTEM, System};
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
    Crashed(Termination),
    /// The command was stopped at a limit, or was found to have passed one when it ended.
    Exceeded(Limit),
    Cancelled,
}

/// Why the system ended a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Termination {
    pub kind: CrashKind,
    /// The number of the signal or Windows exception, for use in messages.
    pub(crate) code: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrashKind {
    BadAddress,
    BadArithmetic,
    BadInstruction,
    Abort,
    /// Only Windows reports this. On other systems a stack overflow appears as `BadAddress`.
    StackOverflow,
    Other,
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match SYSTEM {
            System::Linux | System::MacOs => write!(f, "signal {}", self.code),
            System::Windows => write!(f, "exception {:#010X}", self.code),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurements {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    /// The most bytes that were resident at once.
    pub peak_memory: u64,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// The start and the end of stderr; a long middle is replaced by a line that says so.
    #[serde(skip)]
    pub stderr: Vec<u8>,
    #[serde(skip)]
    pub reply: Vec<u8>,
}
