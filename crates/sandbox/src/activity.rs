//! What a command's processes are doing at one moment, as far as its input is concerned.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// Whether a thread is blocked until there is input. None where the system does not tell.
    pub reading: Option<bool>,
    /// A thread is on a core, or will be without anyone's help.
    pub running: bool,
    /// A thread has asked to be woken soon.
    pub dozing: bool,
}

impl Activity {
    /// Whether nothing more will happen until there is input.
    pub fn only_waits(self) -> bool {
        self.reading == Some(true) && !self.running && !self.dozing
    }
}

/// How long to leave a command before the next look, when it has been left this long in all.
pub fn next_look(since_input: Duration) -> Duration {
    (since_input / 4).clamp(Duration::from_micros(100), Duration::from_millis(5))
}
