//! What a language can tell of a failure beyond its verdict.

use harness_base::source::Sources;
use harness_sandbox::StackRequest;

use super::{CompileError, SourceLine, Toolchain};

pub struct Clues {
    pub channels: Channels,
    /// How to print to stderr.
    pub to_stderr: &'static str,
    pub interruption: Interruption,
    /// A sign that the code means something else to a later toolchain than to this one, although no
    /// error need say so. Its kind is `NeedsNewer`. `flags` are the exercise's.
    pub written_for_newer: fn(&Sources, &Toolchain, flags: &[String]) -> Option<CompileError>,
    /// Reads the place that the function driver gives for an error (see value/wire.rs).
    pub raised_at: fn(place: &str, &Sources) -> Option<SourceLine>,
}

/// How a language's code starts, without blanks, where it does each of these.
pub struct Channels {
    /// Takes an argument of the command line.
    pub arguments: &'static [&'static str],
    pub opens: &'static [&'static str],
    /// Reads standard input.
    pub reads: &'static [&'static str],
}

/// How to have a program that met a limit say where it is. It applies to an instrumented build, if
/// the language has one.
pub struct Interruption {
    /// For the runtime, before its other arguments.
    pub flags: &'static [&'static str],
    pub request: StackRequest,
    /// How the answer starts, on stderr.
    pub heading: &'static str,
    /// The student's line in one line of the answer, which lists the innermost call first.
    pub frame: fn(line: &str, &Sources) -> Option<SourceLine>,
}

impl Clues {
    pub const NONE: Self = Self {
        channels: Channels { arguments: &[], opens: &[], reads: &[] },
        to_stderr: "",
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
    /// What the program itself printed, and the calls that were under way. None if it did not answer.
    pub fn read<'a>(
        &self,
        stderr: &'a str,
        sources: &Sources,
    ) -> Option<(&'a str, Vec<SourceLine>)> {
        let (printed, answer) = stderr.rsplit_once(self.heading)?;
        Some((printed, answer.lines().filter_map(|line| (self.frame)(line, sources)).collect()))
    }
}
