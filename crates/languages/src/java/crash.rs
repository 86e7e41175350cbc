//! Reads what driver/Guard.java writes when a run, or one of its threads, crashes.

use harness_base::source::Sources;

use super::unit;
use crate::crash::ENDLESS;
use crate::{Crash, ErrorKind, Exhausted, SourceLine};

const THREAD_DIED: &str = "Exception in thread \"";

/// Describes an exception that was not caught.
struct Uncaught<'a> {
    class: &'a str,
    message: &'a str,
    /// Each frame is written as `File.java:12`, and the innermost is first.
    frames: Vec<&'a str>,
    /// The stack grew along with the heap, so endless recursion is what filled the memory.
    is_runaway: bool,
}

/// Reads the line that Guard.java writes at the end of a run, and what was printed before it.
fn final_report(stderr: &str) -> Option<(Uncaught<'_>, String)> {
    let (printed, report) = stderr.rsplit_once("\nUncaught\t")?;
    let fields: Vec<_> = report.lines().next()?.splitn(4, '\t').collect();
    let [class, is_runaway, frames, message] = fields[..] else { return None };
    let frames = frames.split('/').collect();
    Some((
        Uncaught { class, message, frames, is_runaway: is_runaway == "true" },
        printed.to_owned(),
    ))
}

/// Parses the stack trace of the first thread that died without ending the run. Also returns stderr
/// without that trace.
fn thread_report(stderr: &str) -> Option<(Uncaught<'_>, String)> {
    let (before, trace) = stderr.split_once(THREAD_DIED)?;
    let (_, trace) = trace.split_once("\" ")?;
    let body = trace.find("\n\tat ")? + 1;
    let is_trace = |line: &&str| line.starts_with('\t') || line.starts_with("Caused by: ");
    let length: usize =
        trace[body..].split_inclusive('\n').take_while(is_trace).map(str::len).sum();
    let (trace, after) = trace.split_at(body + length);
    let mut lines = trace.rsplit("\nCaused by: ").next()?.lines();
    let head = lines.next()?;
    let (class, message) = head.split_once(": ").unwrap_or((head, ""));
    // A frame in the JDK starts with its module and a slash.
    let own = lines.filter(|line| line.starts_with("\tat ") && !line.contains('/'));
    let frames = own.filter_map(|line| line.rsplit_once('(')?.1.strip_suffix(')')).collect();
    Some((Uncaught { class, message, frames, is_runaway: false }, [before, after].concat()))
}

pub(crate) fn diagnose(stderr: &str, sources: &Sources) -> Crash {
    let Some((report, printed)) = final_report(stderr).or_else(|| thread_report(stderr)) else {
        return Crash { printed: without_driver_frames(stderr), ..Crash::default() };
    };
    let Uncaught { class, message, frames, is_runaway } = report;
    let printed = without_driver_frames(&printed);
    let name = class.rsplit(['.', '$']).next().unwrap_or(class);
    let (words, exhausted) = match name {
        "StackOverflowError" => (ENDLESS.to_owned(), Some(Exhausted::Stack)),
        "OutOfMemoryError" if is_runaway => (ENDLESS.to_owned(), Some(Exhausted::Stack)),
        "OutOfMemoryError" if message.contains("native thread") => {
            ("too many threads were started".to_owned(), None)
        }
        "OutOfMemoryError" => ("the memory ran out".to_owned(), Some(Exhausted::Heap)),
        _ => (explain(name, message), None),
    };
    let frames: Vec<_> = frames.iter().filter_map(|frame| place(frame, sources)).collect();
    let place = SourceLine::blamed(&frames, exhausted);
    // Only a missing class that is in a package counts as a missing import. A class with no package
    // is one that the student should have written.
    let kind = match name {
        "ClassNotFoundException" | "NoClassDefFoundError" if is_class_in_package(message) => {
            ErrorKind::missing_import(&message.replace('/', "."))
        }
        _ => ErrorKind::Other,
    };
    Crash { cause: Some(format!("{words} ({name})")), kind, place, exhausted, printed }
}

fn is_class_in_package(message: &str) -> bool {
    message.contains(['.', '/']) && !message.contains(' ')
}

pub(crate) fn place(frame: &str, sources: &Sources) -> Option<SourceLine> {
    let (file, line) = frame.rsplit_once(':')?;
    let source = sources.all().find(|source| unit::compiled_name(&source.name) == file)?;
    Some(SourceLine::of(source, line.parse().ok()?))
}

fn explain(exception: &str, message: &str) -> String {
    let plain = match exception {
        "ArithmeticException" if message == "/ by zero" => return "division by zero".to_owned(),
        "NoSuchElementException" if !message.is_empty() => "there was nothing left to read or take",
        "NoSuchElementException" => "there was no more input to read, or no element left to take",
        "NullPointerException" if message.contains("Map.get(Object)\" is null") => {
            return "the key is not in the map, so `get` gave null; test `containsKey` first, or use `getOrDefault`".to_owned();
        }
        "NullPointerException" => "a value is null",
        "InputMismatchException" => "the next input is not of the kind that was asked for",
        "NumberFormatException" => "text that is no number was read as one",
        "NegativeArraySizeException" => "an array was given a negative size",
        "EmptyStackException" => "the stack is empty",
        "ConcurrentModificationException" => "a collection was changed during a loop over it",
        "UnsupportedOperationException" if message.is_empty() => {
            "the operation is not supported; a list from List.of or Arrays.asList cannot grow"
        }
        _ if message.is_empty() => "an exception was not caught",
        _ if exception.ends_with("OutOfBoundsException") => return lower_first(message),
        _ => "an exception was not caught",
    };
    if message.is_empty() {
        plain.to_owned()
    } else {
        format!("{plain}: {}", lower_first(message.trim()))
    }
}

/// Lowers the first letter of one of the JDK's own messages, so that it can stand inside a
/// sentence.
fn lower_first(message: &str) -> String {
    let is_jdks = ["Index ", "String ", "Cannot ", "For ", "No ", "Range "];
    match is_jdks.iter().find(|start| message.starts_with(*start)) {
        Some(start) => start.to_lowercase() + &message[start.len()..],
        None => message.to_owned(),
    }
}

/// Removes the driver's frames from the stack traces that the student printed.
fn without_driver_frames(printed: &str) -> String {
    let ours =
        ["harness_tools.", "java.base/jdk.internal.reflect.", "java.base/java.lang.reflect."];
    let is_ours = |line: &str| {
        line.strip_prefix("\tat ").is_some_and(|at| ours.iter().any(|start| at.starts_with(start)))
    };
    printed.split_inclusive('\n').filter(|line| !is_ours(line)).collect()
}
