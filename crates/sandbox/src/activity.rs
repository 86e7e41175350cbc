//! What a command's processes are doing at one moment, as far as its input is concerned.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// Whether a thread is blocked until there is input, if the system tells.
    pub reading: Option<bool>,
    /// A thread is on a core, or will be without anyone's help.
    pub running: bool,
    /// A thread has asked to be woken soon.
    pub wakes_soon: bool,
}

impl Activity {
    /// Whether nothing more will happen until there is input.
    pub fn only_waits(self) -> bool {
        self.reading == Some(true) && !self.running && !self.wakes_soon
    }
}

/// Returns how long to wait before looking at a command again. The longer it has been since its
/// last input, the less often it is looked at.
pub fn next_look(since_input: Duration) -> Duration {
    (since_input / 4).clamp(Duration::from_micros(100), Duration::from_millis(5))
}
