//! What keeps a command from the rest of the machine.

use serde::{Deserialize, Serialize};

/// The layers of protection that are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protection {
    /// A command reads and changes only what its policy names.
    pub files: bool,
    pub network: bool,
    /// It cannot signal or trace a process that it did not start.
    pub signals: bool,
    /// Its processes and threads are counted as they start, and none outlives it.
    pub processes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    /// Every layer that this machine has.
    Full,
    /// The same, and commands run under user ids of their own. Only root can have this.
    OtherUser,
    /// Limits alone.
    Portable,
}

/// What came of trying one layer of protection.
#[derive(Clone, Debug)]
pub struct LayerReport {
    /// The name of a field of `Protection`.
    pub name: &'static str,
    pub held: bool,
    pub reason: String,
}
