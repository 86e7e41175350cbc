//! The facts that advice needs about Python.

use harness_sandbox::StackRequest;

use super::crash;
use crate::{Channels, Clues, Interruption};

pub(crate) const CLUES: Clues = Clues {
    channels: Channels {
        arguments: &["sys.argv[", "argv["],
        opens: &["open("],
        reads: &["input(", "sys.stdin", "stdin", "open(0", "fileinput", "os.read("],
    },
    to_stderr: "print(..., file=sys.stderr)",
    flush: "flush=True",
    interruption: Interruption {
        flags: &["-u"],
        // SIGABRT makes `faulthandler` print a stack trace, even in the middle of a long-running
        // builtin.
        request: StackRequest::Abort,
        heading: "Fatal Python error: Aborted",
        frame: crash::dumped_frame,
    },
    raised_at: super::crash::raised_at,
    ..Clues::NONE
};
