//! The facts that advice needs about JavaScript.

use harness_base::source::Sources;
use harness_sandbox::StackRequest;

use crate::SourceLine;
use crate::script::{SOURCE_FOLDER, report};
use crate::{Channels, Clues, Interruption};

pub(crate) const CLUES: Clues = Clues {
    channels: Channels {
        arguments: &["process.argv"],
        opens: &[
            "fs.readFileSync(",
            "readFileSync(",
            "require(\"fs\").readFileSync(",
            "require('fs').readFileSync(",
        ],
        reads: &[
            "process.stdin",
            "stdin",
            "fs.readFileSync(0",
            "readFileSync(0",
            "require(\"fs\").readFileSync(0",
            "require('fs').readFileSync(0",
        ],
    },
    to_stderr: "console.error",
    flush: "fs.writeSync(1, ...)",
    interruption: Interruption {
        flags: &["--trace-sigint"],
        request: StackRequest::Interrupt,
        heading: "KEYBOARD_INTERRUPT: ",
        frame,
    },
    raised_at: frame,
    ..Clues::NONE
};

/// Reads one line of a stack trace.
fn frame(line: &str, sources: &Sources) -> Option<SourceLine> {
    let (_, at) = line.rsplit_once(&format!("/{SOURCE_FOLDER}/"))?;
    let (file, line) = at.rsplit_once(':')?.0.rsplit_once(':')?;
    report::place(file, line, sources)
}
