//! The facts that advice needs about Rust.

use harness_sandbox::StackRequest;

use super::crash;
use crate::{Channels, Clues, Interruption};

/// An instrumented build gets these flags after the usual ones.
pub(crate) const FLAGS: [&str; 4] =
    ["-Copt-level=0", "-Cdebuginfo=1", "-Cstrip=none", "-Coverflow-checks=on"];
/// An instrumented build has this code after its main file.
pub(crate) const INTERRUPT: &str = include_str!("driver/interrupt.rs");

pub(crate) const CLUES: Clues = Clues {
    channels: Channels {
        arguments: &["env::args("],
        opens: &["File::open(", "fs::File::open(", "fs::read_to_string("],
        reads: &["stdin"],
    },
    to_stderr: "eprintln!",
    flush: "io::stdout().flush()",
    interruption: Interruption {
        flags: &[],
        request: StackRequest::Quit,
        heading: "\nharness-interrupted\n",
        frame: |line, sources| {
            let path =
                line.trim().strip_prefix("at ").filter(|path| !path.contains("/library/"))?;
            path.match_indices('/').find_map(|(at, _)| crash::place(&path[at + 1..], sources))
        },
    },
    raised_at: super::crash::place,
    ..Clues::NONE
};
