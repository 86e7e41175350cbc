//! Reads Go's report of a panic or a fatal error.

use harness_base::source::Sources;

use super::unit::compiled_name;
use crate::crash::{ENDLESS, Explanation, OUT_OF_MEMORY, any_error, look_up};
use crate::{Crash, ErrorKind, Exhausted, SourceLine};

const FATAL: &str = "fatal error: ";
const PANIC: &str = "panic: ";

/// Each row says what a message means. The message itself is shown after it.
const EXPLANATIONS: &[Explanation] = &[
    any_error("integer divide by zero", "a whole number was divided by zero"),
    any_error("nil pointer dereference", "a nil pointer or function was used"),
    any_error("assignment to entry in nil map", "a map was written to before make created it"),
    any_error(
        "slice bounds out of range",
        "a slice expression reaches outside its slice or string",
    ),
    any_error("makeslice: ", "make was given a negative or impossibly large size"),
    any_error("negative shift amount", "a number was shifted by a negative amount"),
    any_error("negative Repeat count", "Repeat was given a negative count"),
    any_error("interface conversion", "a type assertion met a value of another type"),
    any_error(
        "all goroutines are asleep",
        "deadlock: every goroutine is waiting, so none can go on",
    ),
    any_error("concurrent map", "two goroutines used one map at the same time"),
    any_error("stack overflow", ENDLESS),
    any_error("out of memory", OUT_OF_MEMORY),
    any_error("cannot allocate memory", OUT_OF_MEMORY),
];

pub(crate) fn diagnose(stderr: &str, sources: &Sources) -> Crash {
    let Some(start) = report_start(stderr) else {
        return Crash { printed: stderr.to_owned(), ..Crash::default() };
    };
    let (mut printed, report) = stderr.split_at(start);
    let opening = report.lines().next().unwrap_or_default();
    let exhausted = opening.strip_prefix(FATAL).and_then(|message| match message {
        "stack overflow" => Some(Exhausted::Stack),
        _ if message.contains("out of memory") || message.contains("cannot allocate memory") => {
            Some(Exhausted::Heap)
        }
        _ => None,
    });
    // When the stack or heap is full, Go prints `runtime: ...` statistics before the report. Remove
    // them from what counts as the student's output.
    if exhausted.is_some() {
        printed = printed.split("runtime: ").next().unwrap_or(printed);
    }
    let frames: Vec<_> = report.lines().filter_map(|line| place(line, sources)).collect();
    Crash {
        cause: opening.split_once(": ").map(|(_, message)| explain(message)),
        place: SourceLine::blamed(&frames, exhausted),
        kind: ErrorKind::Other,
        exhausted,
        printed: printed.to_owned(),
    }
}

/// Finds the last `panic: ` or `fatal error: ` before the list of goroutines. It can be in the
/// middle of a line, since the student's last line may have no newline.
fn report_start(stderr: &str) -> Option<usize> {
    let listing = ["\n\nruntime stack:\n", "\n\ngoroutine "].iter().find_map(|h| stderr.find(h))?;
    [FATAL, PANIC].iter().filter_map(|opening| stderr[..listing].rfind(opening)).max()
}

fn explain(message: &str) -> String {
    let message = message.strip_prefix("runtime error: ").unwrap_or(message);
    if let Some(rest) = message.strip_prefix("index out of range [")
        && let Some((index, rest)) = rest.split_once(']')
    {
        return match rest.strip_prefix(" with length ") {
            Some(length) => format!(
                "index {index} is outside a slice, array or string of length {length} (index out of range)"
            ),
            None => format!("index {index} is negative (index out of range)"),
        };
    }
    match look_up(EXPLANATIONS, None, message) {
        Some(meaning) => format!("{meaning} ({message})"),
        None => format!("it panicked: {message}"),
    }
}

/// Reads a frame's second line: a tab, then `/folder/submitted0.go:12 +0x1d`.
pub(crate) fn place(line: &str, sources: &Sources) -> Option<SourceLine> {
    let (name, rest) = line.strip_prefix('\t')?.rsplit('/').next()?.split_once(':')?;
    let (_, file) = sources.all().enumerate().find(|(index, _)| compiled_name(*index) == name)?;
    Some(SourceLine::of(file, rest.split(' ').next()?.parse().ok()?))
}
