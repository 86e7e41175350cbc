//! The facts that advice needs about C and C++.

use harness_sandbox::StackRequest;

use super::sanitizer;
use crate::{Channels, Clues, Interruption};

pub(crate) const C: Clues = Clues {
    // A C++ exception does not know where it was thrown.
    raised_at: |_, _| None,
    written_for_newer: super::standards::written_for_c23,
    channels: Channels {
        arguments: &["argv["],
        opens: &["fopen(", "ifstream", "fstream"],
        reads: &["scanf(", "cin", "stdin", "getchar(", "gets(", "read(0", "STDIN_FILENO"],
    },
    to_stderr: "fprintf(stderr, ...)",
    flush: "fflush(stdout)",
    interruption: Interruption {
        flags: &[],
        request: StackRequest::Quit,
        heading: "\nharness-interrupted\n",
        frame: sanitizer::place_in,
    },
};

pub(crate) const CPP: Clues =
    Clues { to_stderr: "std::cerr", flush: "std::flush", written_for_newer: |_, _, _| None, ..C };
