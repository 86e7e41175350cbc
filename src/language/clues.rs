//! What a language can tell of a failure beyond its verdict.

use super::slips::{Channels, Slip};
use super::{Place, Warning};
use crate::sandbox::platform::Signal;
use crate::source::Sources;

pub struct Clues {
    /// Plain words for a warning of the compiler's, if it points at a bug.
    pub bug: fn(&Warning) -> Option<String>,
    /// Whether such a bug can let a case pass by luck.
    pub is_lucky: fn(&Warning) -> bool,
    /// The mistakes that its syntax tree shows: its own, then the shared families.
    pub slips: &'static [&'static [&'static [Slip]]],
    pub channels: Channels,
    /// How to print to stderr.
    pub to_stderr: &'static str,
    pub interruption: Interruption,
}

/// How to have a program that met a limit say where it is. It applies to an instrumented build, if
/// the language has one.
pub struct Interruption {
    /// For the runtime, before its other arguments.
    pub flags: &'static [&'static str],
    pub signals: &'static [Signal],
    /// How the answer starts, on stderr.
    pub heading: &'static str,
    /// The student's line in one line of the answer, which lists the innermost call first.
    pub frame: fn(line: &str, &Sources) -> Option<Place>,
}

impl Clues {
    pub const NONE: Self = Self {
        bug: |_| None,
        is_lucky: |_| false,
        slips: &[],
        channels: Channels { arguments: &[], opens: &[], reads: &[] },
        to_stderr: "",
        interruption: Interruption { flags: &[], signals: &[], heading: "", frame: |_, _| None },
    };
}

impl Interruption {
    /// What the program itself printed, and the calls that were under way. None if it did not answer.
    pub fn read<'a>(&self, stderr: &'a str, sources: &Sources) -> Option<(&'a str, Vec<Place>)> {
        let (printed, answer) = stderr.rsplit_once(self.heading)?;
        Some((printed, answer.lines().filter_map(|line| (self.frame)(line, sources)).collect()))
    }
}
