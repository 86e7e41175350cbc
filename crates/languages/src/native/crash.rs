//! Reads what guard.c, the C library and the C++ library write to stderr as a program dies.

use harness_base::source::Sources;

use super::causes::{NULL_POINTER, OUT_OF_MEMORY, STACK_OVERFLOW};
use super::{leaks, sanitizer};
use crate::{Crash, ErrorKind, Exhausted, Remark};

const BAD_RESULT: &str = "the function returned, but its result holds a bad pointer or a size that is too large [segmentation fault]";
const LIBRARY_ASSERTION: &str = ": Assertion '";

/// libc++ reports a failed assertion with one of these markers, followed by the condition and a
/// message that names the container.
const LIBCXX_ASSERTIONS: [&str; 3] =
    [": _LIBCPP_ASSERT ", ": assertion ", ": libc++ Hardening assertion "];

/// glibc's messages about a damaged heap start with one of these.
const HEAP_DAMAGE: [&str; 8] = [
    "free(): ",
    "malloc(): ",
    "realloc(): ",
    "munmap_chunk(): ",
    "double free or corruption",
    "corrupted size",
    "corrupted double-linked",
    "Fatal glibc error: malloc",
];

pub(crate) fn diagnose(stderr: &str, sources: &Sources) -> Crash {
    let (before, report) = sanitizer::split(stderr, sources);
    let found = sanitizer::read(report, sources);
    let mut start = 0;
    for line in before.split_inclusive('\n') {
        if let Some((offset, crash)) = library_report(line, &before[start..], sources) {
            // If the library's message has no source line, take the line from the sanitizer's stack
            // trace.
            let place = crash.place.or(found.place);
            return Crash { place, printed: before[..start + offset].to_owned(), ..crash };
        }
        start += line.len();
    }
    match leaks::split(before, sources) {
        Some((printed, leaks)) if found.cause.is_none() => {
            let (cause, place) =
                leaks.first().map(|leak| (leak.words(), leak.place.clone())).unzip();
            Crash { cause, place: place.flatten(), printed: printed.to_owned(), ..Crash::default() }
        }
        _ => Crash { printed: before.to_owned(), ..found },
    }
}

/// Finds the first invalid use of memory. Running out of memory does not count as one.
pub(crate) fn memory_error(stderr: &str, sources: &Sources) -> Option<Remark> {
    let (before, reports) = sanitizer::split(stderr, sources);
    let crash = match sanitizer::first_memory_error(reports) {
        Some(report) => {
            // If the error happened in the course's code, show the student's line that freed or
            // allocated the memory.
            let found = sanitizer::read(report, sources);
            let other = || report.lines().find_map(|line| sanitizer::place_in(line, sources));
            Crash { place: found.place.clone().or_else(other), ..found }
        }
        None if before.contains(LIBRARY_ASSERTION) && !reports.is_empty() => {
            diagnose(stderr, sources)
        }
        None => return None,
    };
    if crash.exhausted.is_some() {
        return None;
    }
    let cause = crash.cause?;
    Some(
        crash
            .place
            .and_then(|place| Remark::at(&cause, &place, sources))
            .unwrap_or_else(|| Remark::new(cause)),
    )
}

/// Returns the crash that `line` reports, and the offset at which the report starts. `rest` is
/// stderr from that line on.
fn library_report(line: &str, rest: &str, sources: &Sources) -> Option<(usize, Crash)> {
    let line = line.trim_end();
    let crash =
        |cause: String, exhausted| Crash { cause: Some(cause), exhausted, ..Crash::default() };
    let find = |marks: &[&str]| marks.iter().find_map(|mark| line.find(mark));
    if let Some(fault) = line.strip_prefix("harness-crash: ") {
        let (cause, exhausted) = match fault {
            "stack" => (STACK_OVERFLOW, Some(Exhausted::Stack)),
            "heap" => (OUT_OF_MEMORY, Some(Exhausted::Heap)),
            "result" => (BAD_RESULT, None),
            _ => (NULL_POINTER, None),
        };
        Some((0, crash(cause.to_owned(), exhausted)))
    } else if let Some(at) = find(&["terminate called ", "libc++abi: terminating"]) {
        let (cause, exhausted) = uncaught(&rest[at..]);
        Some((at, crash(cause, exhausted)))
    } else if let Some(at) = find(&["*** stack smashing detected", "*** buffer overflow detected"])
    {
        Some((
            at,
            crash("something was written past the end of an array [buffer overflow]".into(), None),
        ))
    } else if let Some(at) = find(&HEAP_DAMAGE) {
        let cause = "memory was freed twice, or something was written outside an allocated block";
        Some((at, crash(format!("{cause} [{}]", &line[at..]), None)))
    } else if let Some((place, condition)) = line.split_once(LIBRARY_ASSERTION) {
        Some((0, broken_precondition(place, condition)))
    } else if let Some((_, check)) = LIBCXX_ASSERTIONS.iter().find_map(|mark| line.split_once(mark))
        && line.contains("/c++/v1/")
    {
        Some((0, broken_precondition(check, check)))
    } else if let Some(at) = line.find("Assertion failed: ")
        && let Some((condition, place)) = line[at..].split_once(": ")?.1.rsplit_once(", file ")
    {
        // This is the format of a failed `assert` on Windows and macOS.
        let place = place.trim_end_matches('.').replace(", line ", ":");
        let condition = condition.split(", function ").next().unwrap_or(condition);
        let cause = format!("assert({condition}) failed");
        Some((at, Crash { place: sanitizer::place_in(&place, sources), ..crash(cause, None) }))
    } else {
        let (place, condition) = line.split_once(": Assertion `")?;
        let cause = format!("assert({}) failed", condition.strip_suffix("' failed.")?);
        Some((0, Crash { place: sanitizer::place_in(place, sources), ..crash(cause, None) }))
    }
}

fn uncaught(report: &str) -> (String, Option<Exhausted>) {
    let first = report.lines().next().unwrap_or_default();
    let (kind, what) = if let Some((_, kind)) = first.split_once("an instance of ") {
        let what = report.lines().nth(1).and_then(|line| line.trim().strip_prefix("what():"));
        (kind.trim_matches('\''), what.unwrap_or_default().trim())
    } else if let Some((_, rest)) = first.split_once("exception of type ") {
        rest.split_once(": ").unwrap_or((rest, ""))
    } else {
        return (
            "the program was ended, as by a thread never joined [std::terminate]".into(),
            None,
        );
    };
    let numbers: Vec<&str> =
        what.split("(which is ").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    let cause = match (kind, numbers.as_slice()) {
        ("std::bad_alloc", _) => {
            return (format!("{OUT_OF_MEMORY} [{kind}]"), Some(Exhausted::Heap));
        }
        ("std::out_of_range", [index, size]) => {
            // A negative index was converted to a huge `size_t`. Convert it back.
            let index =
                index.parse::<u64>().map_or(index.to_string(), |n| n.cast_signed().to_string());
            format!("index {index} is outside a container of size {size}")
        }
        ("std::length_error" | "std::bad_array_new_length", _) => {
            "an array, vector or string was given a negative or huge size".to_owned()
        }
        _ if what.is_empty() => "an exception was thrown and never caught".to_owned(),
        _ => format!("an exception was thrown and never caught: {what}"),
    };
    (format!("{cause} [{kind}]"), None)
}

/// Describes a failed check of the C++ library (see bounds.rs).
fn broken_precondition(function: &str, condition: &str) -> Crash {
    let condition = condition.trim_end_matches("' failed.");
    let containers = ["vector", "string", "array", "deque", "stack", "queue", "list"];
    let named = containers.into_iter().filter_map(|name| Some((function.find(name)?, name)));
    let container = match named.min().map_or("container", |(_, name)| name) {
        "array" => "an array".to_owned(),
        name => format!("a {name}"),
    };
    let cause = if condition.contains("empty()") {
        format!("an item was taken from {container} that is empty")
    } else if function.contains("operator[]") || condition.contains("out of bounds") {
        format!("an index is outside {container}: it is negative, or not less than its size")
    } else {
        format!("the standard library was used wrongly [{condition}]")
    };
    Crash { cause: Some(cause), kind: ErrorKind::LibraryCheck, ..Crash::default() }
}
