//! The reasons why a run can fail to give an answer.

use std::fmt;
use std::time::Duration;

use harness_base::text;
use harness_languages::{CompileError, ErrorKind, SourceLine};
use harness_sandbox::{CrashKind, Termination};
use serde::{Deserialize, Serialize};

use super::assertion::Assertion;

/// Every message about a fault of the course, the machine or the harness says this.
pub const NOT_THE_SUBMISSION: &str = "This is not a fault of the submission.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunFailure {
    Cpu {
        limit: Duration,
    },
    Asleep {
        limit: Duration,
    },
    /// A course's test exceeded the timeout that it sets for itself.
    TimedOut {
        /// This is the framework's own message.
        said: String,
    },
    /// The program and the interactive judge were both waiting to read.
    Deadlock {
        /// This line came out only after the program's input was closed, so it was never flushed.
        withheld: Option<String>,
        /// The program sent its last line without a newline.
        lacks_newline: bool,
    },
    Memory {
        limit: u64,
    },
    Output {
        limit: u64,
    },
    Disk {
        limit: u64,
    },
    Crash(Crashed),
    /// The driver found nothing to call, or a test file does not compile with the submission.
    NoEntry(CompileError),
    Assertion(Box<Assertion>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crashed {
    pub cause: String,
    pub place: Option<SourceLine>,
    pub kind: ErrorKind,
    /// This is the text of the line that `place` names.
    pub code: Option<String>,
}

/// A cell of a notebook that an error stopped, while the later cells ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoppedCell {
    /// The cell's own line. The error may have been raised in a function that this line calls.
    pub place: SourceLine,
    pub error: Crashed,
}

impl fmt::Display for StoppedCell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "An error stopped {}", self.place)?;
        match &self.error.place {
            Some(inner) if *inner != self.place => write!(f, ", in {}", inner.within_file())?,
            _ => {}
        }
        write!(f, ": {}. The other cells still ran.", self.error.cause)
    }
}

impl Crashed {
    /// Makes a crash that has only a cause.
    pub fn saying(cause: String) -> Self {
        Self { cause, place: None, kind: ErrorKind::Other, code: None }
    }
}

impl RunFailure {
    /// Tells whether this failure gets the verdict `time-limit`.
    pub fn is_late(&self) -> bool {
        matches!(
            self,
            Self::Cpu { .. } | Self::Asleep { .. } | Self::TimedOut { .. } | Self::Deadlock { .. }
        )
    }
}

/// Describes the failure in one line.
impl fmt::Display for RunFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cpu { limit } => {
                write!(f, "used more than {} s of CPU time", limit.as_secs_f64())
            }
            Self::Asleep { limit } => {
                write!(f, "still asleep or waiting after {} s", limit.as_secs_f64())
            }
            Self::TimedOut { said } => write!(f, "it took longer than the test allows: {said}"),
            Self::Deadlock { withheld, lacks_newline } => {
                f.write_str("it and the interactor waited for each other")?;
                match withheld {
                    _ if *lacks_newline => f.write_str(": its last line has no newline"),
                    Some(line) => write!(f, ": it seems that `{line}` was never flushed"),
                    None => Ok(()),
                }
            }
            Self::Memory { limit } => {
                write!(f, "needed more than {} of memory", text::size(*limit))
            }
            Self::Output { limit } => write!(f, "gave more than {} of output", text::size(*limit)),
            Self::Disk { limit } => write!(f, "wrote more than {} to files", text::size(*limit)),
            Self::Crash(crashed) => crashed.fmt(f),
            Self::Assertion(assertion) => assertion.fmt(f),
            Self::NoEntry(error) => f.write_str(&error.summary()),
        }
    }
}

impl fmt::Display for Crashed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

pub(super) fn crash_cause(termination: Termination) -> String {
    let known = match termination.kind {
        CrashKind::BadAddress => {
            "segmentation fault: a bad index or pointer, or recursion that never ends"
        }
        CrashKind::BadArithmetic => "an integer was divided by zero (SIGFPE)",
        CrashKind::Abort => {
            "aborted: a failed assertion, an uncaught exception or damaged memory (SIGABRT)"
        }
        CrashKind::BadInstruction => {
            "illegal instruction: often an index outside a container, a function that ends without `return`, or a null pointer"
        }
        CrashKind::StackOverflow => "the stack overflowed: recursion never ends, or goes too deep",
        CrashKind::Other => return format!("ended by {termination}"),
    };
    known.to_owned()
}
