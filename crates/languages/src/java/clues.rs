//! The facts that advice needs about Java.

use harness_sandbox::StackRequest;

use super::crash;
use crate::{Channels, Clues, Interruption};

pub(crate) const CLUES: Clues = Clues {
    channels: Channels {
        arguments: &["args["],
        opens: &["newFile(", "newFileReader(", "newFileInputStream(", "Files.read", "Files.lines"],
        reads: &["System.in", "FileDescriptor.in", "IO.readln"],
    },
    to_stderr: "System.err.println",
    flush: "System.out.flush()",
    interruption: Interruption {
        // Without these flags, a counted loop has no safepoint, so the JVM cannot take a stack
        // trace until the loop ends.
        flags: &["-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"],
        // SIGQUIT makes the JVM print a thread dump, and SIGTERM then ends it.
        request: StackRequest::QuitThenTerminate,
        heading: "Full thread dump ",
        frame: |line, sources| {
            let own = line
                .strip_prefix("\tat ")
                .filter(|at| !at.contains('/') && !at.starts_with("harness_tools."))?;
            crash::place(own.rsplit_once('(')?.1.strip_suffix(')')?, sources)
        },
    },
    raised_at: super::crash::place,
    ..Clues::NONE
};

/// Explains an error of javac's, where a beginner may not see what it means.
pub(crate) fn advice(error: &str) -> Option<&'static str> {
    const ADVICE: [(&str, &str); 7] = [
        ("binary operator '^'", "`^` is exclusive or, not a power. Multiply, or use `Math.pow`."),
        (
            "missing return statement",
            "Every path needs a `return`, even after the last `else if` or loop.",
        ),
        ("might not have been initialized", "Give the variable a value where it is declared."),
        (
            "int cannot be converted to boolean",
            "A condition must compare, as with `==`; a single `=` assigns.",
        ),
        ("possible lossy conversion", "The value may not fit. Use the larger type, or cast it."),
        ("from a static context", "Declare it `static` too, or use it on an object."),
        ("'else' without 'if'", "Look above for a `;` after `if (...)`, or missing braces."),
    ];
    ADVICE.iter().find(|(sign, _)| error.contains(sign)).map(|(_, advice)| *advice)
}
