//! The facts that advice needs about Go.

use harness_base::source::Sources;
use harness_sandbox::StackRequest;

use super::crash;
use crate::{Channels, Clues, Interruption, SourceLine};

pub(crate) const CLUES: Clues = Clues {
    channels: Channels {
        arguments: &["os.Args["],
        opens: &["os.Open(", "os.ReadFile(", "ioutil.ReadFile("],
        reads: &["os.Stdin", "fmt.Scan(", "fmt.Scanf(", "fmt.Scanln("],
    },
    to_stderr: "fmt.Fprintln(os.Stderr, ...)",
    flush: "your writer's Flush()",
    interruption: Interruption {
        flags: &[],
        request: StackRequest::Quit,
        heading: "SIGQUIT: quit",
        frame,
    },
    written_for_newer: |sources, toolchain, _| {
        super::versions::written_for_newer(sources, toolchain)
    },
    raised_at: |place, sources| crash::place(&format!("\t{place}"), sources),
};

/// Parses a stack frame, but ignores a false line 1. When the compiler optimises away the body of
/// an endless loop, it attributes the loop to line 1, wherever the loop really is.
fn frame(line: &str, sources: &Sources) -> Option<SourceLine> {
    let place = crash::place(line, sources)?;
    let first_line = sources.all().find(|file| file.name == place.file)?.text.lines().next()?;
    (place.line > 1 || first_line.contains('{')).then_some(place)
}
