//! What a command's processes are doing at one moment, as far as its input is concerned.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// Whether a thread is blocked waiting for input. `None` if the operating system does not say.
    pub reading: Option<bool>,
    /// A thread is running, or is ready to run as soon as it gets a core.
    pub running: bool,
    /// A thread is asleep on a timer that expires soon.
    pub wakes_soon: bool,
}

impl Activity {
    /// Whether nothing more will happen until there is input.
    pub fn only_waits(self) -> bool {
        self.reading == Some(true) && !self.running && !self.wakes_soon
    }
}

/// Returns how long to wait before polling a command's state again. The interval grows with the
/// time since the command last got input.
pub fn next_look(since_input: Duration) -> Duration {
    (since_input / 4).clamp(Duration::from_micros(100), Duration::from_millis(5))
}
