//! A run that a person takes part in, by typing its input and reading its output.

use std::time::{Duration, Instant};

use crate::{Ending, Limit, Recording};

/// The wall limit of an interactive run. It is a whole day, so that a person has time to think.
pub const WALL_LIMIT: Duration = Duration::from_secs(24 * 60 * 60);
/// A command's stderr is held back this long before it is shown. If the command ends meanwhile, the
/// text may be a raw stack trace, which the caller replaces with a plain explanation.
const STDERR_DELAY: Duration = Duration::from_millis(150);

pub struct Attended {
    /// The recording has all of stderr, and none of stdout.
    pub recording: Recording,
    pub typed: Vec<u8>,
    /// How many bytes of stderr were shown.
    pub stderr_shown: usize,
}

/// Shows the person what a command prints.
pub struct Screen<'a> {
    show: &'a mut dyn FnMut(&[u8]),
    output_limit: u64,
    stdout_length: usize,
    stderr: Vec<u8>,
    stderr_shown: usize,
    /// When the first byte of stderr arrived that has not been shown.
    held_since: Option<Instant>,
}

impl<'a> Screen<'a> {
    pub fn new(show: &'a mut dyn FnMut(&[u8]), output_limit: u64) -> Self {
        let stderr = Vec::new();
        Self { show, output_limit, stdout_length: 0, stderr, stderr_shown: 0, held_since: None }
    }

    /// Returns the time until stderr is to be shown, if any is being held back.
    pub fn until_due(&self) -> Option<Duration> {
        Some(STDERR_DELAY.saturating_sub(self.held_since?.elapsed()))
    }

    /// Takes what the command has printed since the last call.
    pub fn update(&mut self, stdout: &[u8], stderr: &[u8], has_ended: bool) {
        if !has_ended && (self.until_due() == Some(Duration::ZERO) || !stdout.is_empty()) {
            (self.show)(&self.stderr[self.stderr_shown..]);
            (self.stderr_shown, self.held_since) = (self.stderr.len(), None);
        }
        (self.show)(stdout);
        self.stdout_length += stdout.len();
        self.stderr.extend(stderr);
        if self.stderr.len() > self.stderr_shown {
            self.held_since.get_or_insert_with(Instant::now);
        }
    }

    pub fn is_past_limit(&self) -> bool {
        self.stdout_length.max(self.stderr.len()) as u64 > self.output_limit
    }

    pub fn finish(self, mut recording: Recording, typed: Vec<u8>) -> Attended {
        if self.is_past_limit() {
            recording.measured.ending = Ending::Exceeded(Limit::Output);
        }
        recording.measured.stdout.clear();
        recording.measured.stderr = self.stderr;
        Attended { recording, typed, stderr_shown: self.stderr_shown }
    }
}
