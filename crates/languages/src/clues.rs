//! The facts about each language that the harness needs to advise a student after a failure.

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
    /// Looks for code that was written for a newer toolchain, and that would behave differently
    /// with the installed one even if it compiles. Returns an error of the kind `NeedsNewer` if
    /// there is any. `flags` are the exercise's compiler flags.
    pub written_for_newer: fn(&Sources, &Toolchain, flags: &[String]) -> Option<CompileError>,
    /// Parses the source location that the function driver reports for a raised error. The format
    /// is in value/wire.rs.
    pub raised_at: fn(place: &str, &Sources) -> Option<SourceLine>,
}

/// Snippets of source code that show where a program gets its input: its arguments, a file or
/// stdin. Each is the start of an expression, written without whitespace.
pub struct Channels {
    /// Code with these prefixes takes an argument of the command line.
    pub arguments: &'static [&'static str],
    /// Code with these prefixes opens a file.
    pub opens: &'static [&'static str],
    /// Code with these prefixes reads standard input.
    pub reads: &'static [&'static str],
}

/// How to get a stack trace from a program that has reached a limit, to show where it was stuck. If
/// the language has an instrumented build, that build is the one interrupted.
pub struct Interruption {
    /// Flags for the interpreter or virtual machine, which go before its other arguments.
    pub flags: &'static [&'static str],
    pub request: StackRequest,
    /// The stack trace on stderr starts with this text.
    pub heading: &'static str,
    /// Parses one line of the stack trace, and returns its place if it is in the student's code.
    /// The trace lists the innermost call first.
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
    /// Splits stderr into what the program itself printed and the frames of the stack trace.
    /// Returns `None` if there is no trace.
    pub fn read<'a>(
        &self,
        stderr: &'a str,
        sources: &Sources,
    ) -> Option<(&'a str, Vec<SourceLine>)> {
        let (printed, answer) = stderr.rsplit_once(self.heading)?;
        Some((printed, answer.lines().filter_map(|line| (self.frame)(line, sources)).collect()))
    }
}
