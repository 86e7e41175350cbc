//! The facts about a language that advice on a failure needs.

use harness_base::source::Sources;
use harness_sandbox::StackRequest;

use super::{CompileError, SourceLine, Toolchain};

pub struct Clues {
    pub channels: Channels,
    /// Code that prints to stderr, for advice to quote.
    pub to_stderr: &'static str,
    /// Code that flushes stdout, for advice to quote.
    pub flush: &'static str,
    pub interruption: Interruption,
    /// Looks for code that a later toolchain would read differently, even if this one gives no
    /// error. What it returns is of the kind `NeedsNewer`. `flags` are the exercise's.
    pub written_for_newer: fn(&Sources, &Toolchain, flags: &[String]) -> Option<CompileError>,
    /// Reads the place that the function driver gives for an error (see value/wire.rs).
    pub raised_at: fn(place: &str, &Sources) -> Option<SourceLine>,
}

/// The prefixes by which code that gets input is recognised. They are written without blanks.
pub struct Channels {
    /// Code with these prefixes takes an argument of the command line.
    pub arguments: &'static [&'static str],
    /// Code with these prefixes opens a file.
    pub opens: &'static [&'static str],
    /// Code with these prefixes reads standard input.
    pub reads: &'static [&'static str],
}

/// How to have a program that met a limit say where it is. It applies to an instrumented build, if
/// the language has one.
pub struct Interruption {
    /// The runtime gets these before its other arguments.
    pub flags: &'static [&'static str],
    pub request: StackRequest,
    /// The stack trace on stderr starts with this text.
    pub heading: &'static str,
    /// Reads the student's line from one line of the trace, which lists the innermost call first.
    pub frame: fn(line: &str, &Sources) -> Option<SourceLine>,
}

impl Clues {
    pub const NONE: Self = Self {
        channels: Channels { arguments: &[], opens: &[], reads: &[] },
        to_stderr: "",
        flush: "",
        interruption: Interruption {
            flags: &[],
            request: StackRequest::Quit,
            heading: "",
            frame: |_, _| None,
        },
        written_for_newer: |_, _, _| None,
        raised_at: |_, _| None,
    };
}

impl Interruption {
    /// Returns what the program itself printed, and the calls that were under way. Returns `None`
    /// if there is no trace.
    pub fn read<'a>(
        &self,
        stderr: &'a str,
        sources: &Sources,
    ) -> Option<(&'a str, Vec<SourceLine>)> {
        let (printed, answer) = stderr.rsplit_once(self.heading)?;
        Some((printed, answer.lines().filter_map(|line| (self.frame)(line, sources)).collect()))
    }
}
