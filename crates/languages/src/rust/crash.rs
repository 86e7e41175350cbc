//! Reads Rust's report of a panic, a stack overflow or a failed allocation.

use harness_base::source::Sources;

use crate::crash::{Explanation, OUT_OF_MEMORY, any_error, look_up};
use crate::{Crash, ErrorKind, Exhausted, SourceLine};

/// Each row says what a message means. The message itself is shown after it.
const EXPLANATIONS: &[Explanation] = &[
    any_error("divide by zero", "a whole number was divided by zero"),
    any_error("divisor of zero", "a whole number was divided by zero"),
    any_error(
        "subtract with overflow",
        "a subtraction went below the least number that its type holds",
    ),
    any_error("with overflow", "a number became too large for its type"),
    any_error("on a `None` value", "unwrap was called on None"),
    any_error("ParseIntError", "text that is no whole number was parsed as one; trim it first"),
    any_error("on an `Err` value", "unwrap was called on an Err"),
    any_error(
        "capacity overflow",
        "a size was impossibly large, as a negative number is once it is a usize",
    ),
    any_error("out of range for slice", "a range reaches outside its slice"),
    any_error("not yet implemented", "a todo!() is still in the code"),
    any_error("not implemented", "an unimplemented!() is still in the code"),
];

pub(crate) fn diagnose(stderr: &str, sources: &Sources) -> Crash {
    let before = |start: usize| stderr[..start].strip_suffix('\n').unwrap_or(&stderr[..start]);
    let thread_line = |words| stderr[..stderr.find(words)?].rfind("thread '");
    let exhausted = |what, cause: &str, start| Crash {
        cause: Some(cause.to_owned()),
        kind: ErrorKind::Other,
        place: None,
        exhausted: Some(what),
        printed: before(start).to_owned(),
    };
    if let Some(start) = thread_line(" has overflowed its stack") {
        let cause = "the stack is full: a recursion never ends, or a local array is too large (stack overflow)";
        return exhausted(Exhausted::Stack, cause, start);
    }
    if let Some(start) = stderr.rfind("memory allocation of ")
        && let Some(line) = stderr[start..].lines().next().filter(|line| line.ends_with(" failed"))
    {
        let cause = format!("{OUT_OF_MEMORY} ({line})");
        return exhausted(Exhausted::Heap, &cause, start);
    }
    let Some((start, (location, message))) =
        thread_line(" panicked at ").and_then(|start| Some((start, panic(&stderr[start..])?)))
    else {
        return Crash { printed: stderr.to_owned(), ..Crash::default() };
    };
    Crash {
        cause: Some(explain(message)),
        place: place(location, sources),
        kind: ErrorKind::Other,
        exhausted: None,
        printed: before(start).to_owned(),
    }
}

/// Returns the location and the message of a panic.
fn panic(report: &str) -> Option<(&str, &str)> {
    let (_, rest) = report.split_once(" panicked at ")?;
    let rest = rest.split("\nnote: run with").next()?;
    match rest.split_once(":\n") {
        Some((location, message)) if !location.contains('\n') => Some((location, message)),
        // Before Rust 1.73 the message came first, in quotes.
        _ => rest.strip_prefix('\'')?.rsplit_once("', ").map(|(message, at)| (at, message)),
    }
}

pub(crate) fn place(location: &str, sources: &Sources) -> Option<SourceLine> {
    let location = crate::system::with_slashes(location);
    sources.all().find_map(|file| {
        let line = location.strip_prefix(&file.name)?.split(':').nth(1)?.parse().ok()?;
        Some(SourceLine::of(file, line))
    })
}

fn explain(message: &str) -> String {
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some(rest) = message.strip_prefix("index out of bounds: the len is ")
        && let Some((length, index)) = rest.split_once(" but the index is ")
        && let Ok(index) = index.parse::<u64>()
    {
        // A subtraction that goes below zero wraps round to a huge usize.
        let index = index.cast_signed();
        return format!(
            "index {index} is outside a vector, slice or array of length {length} (index out of bounds)"
        );
    }
    match look_up(EXPLANATIONS, None, &message) {
        Some(meaning) => format!("{meaning} ({message})"),
        None => format!("it panicked: {message}"),
    }
}
