//! What explains a failure in Go, whose compiler refuses most slips by itself.

use super::crash;
use crate::language::slips::Channels;
use crate::language::{Clues, Interruption};
use crate::sandbox::platform::Signal;

pub const CLUES: Clues = Clues {
    channels: Channels {
        arguments: &["os.Args["],
        opens: &["os.Open(", "os.ReadFile(", "ioutil.ReadFile("],
        reads: &["os.Stdin", "fmt.Scan(", "fmt.Scanf(", "fmt.Scanln("],
    },
    to_stderr: "fmt.Fprintln(os.Stderr, ...)",
    interruption: Interruption {
        flags: &[],
        signals: &[Signal::Quit],
        heading: "SIGQUIT: quit",
        frame: crash::place,
    },
    ..Clues::NONE
};
