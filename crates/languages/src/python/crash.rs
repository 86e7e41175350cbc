//! Puts Python's errors in plain words.

use anyhow::anyhow;
use harness_base::source::Sources;
use harness_base::text;

use super::{newer, notebook, outline, python2};
use crate::crash::{ENDLESS, Explanation, OUT_OF_MEMORY, look_up, named_error};
use crate::script::SOURCE_FOLDER;
use crate::script::report::{self, Report};
use crate::{BuildError, CompileError, Crash, ErrorKind, Exhausted, SourceLine, Toolchain};

const NOT_RUN: &str = "the line that sets it has not run";
const WHY_NOT_RUN: &str = " (a function is tested without the code that reads input or calls it)";
const SORTED_CONTAINERS: &str = "online editors supply the library sortedcontainers, but it is not \
    installed for this Python (pip install sortedcontainers)";
const SORTED_NAMES: [&str; 5] =
    ["SortedList", "SortedKeyList", "SortedDict", "SortedSet", "sortedcontainers"];
const TEXT_AND_NUMBER: &str =
    "text is not a number, and input() gives text; convert it with int() or float()";
const TEXT_PLUS_NUMBER: &str = "+ cannot join text and a number; to add, convert the text with int() or float(), and to join, convert the number with str()";

/// Each row gives advice, which is shown after the error's message.
const EXPLANATIONS: &[Explanation] = &[
    named_error("NameError", "'Sorted", SORTED_CONTAINERS),
    named_error("NameError", "'sortedcontainers'", SORTED_CONTAINERS),
    named_error("ModuleNotFoundError", "'sortedcontainers'", SORTED_CONTAINERS),
    named_error("IndexError", "out of range", "an index must be less than the length"),
    named_error(
        "TypeError",
        "'str' object does not support item",
        "a string cannot be changed, so use a list of characters",
    ),
    named_error(
        "TypeError",
        "'NoneType'",
        "a value is None, as when a function ends without return",
    ),
    named_error(
        "AttributeError",
        "'NoneType'",
        "a value is None, as happens past the last node, or when a function ends without return",
    ),
    named_error(
        "TypeError",
        "unhashable type: 'list'",
        "a set or a dict key needs a tuple, not a list",
    ),
    named_error("TypeError", "not float", "/ gives a float, so use // for whole numbers"),
    named_error(
        "TypeError",
        "'float' object cannot be",
        "/ gives a float, so use // for whole numbers",
    ),
    named_error("TypeError", "can only concatenate str", TEXT_PLUS_NUMBER),
    named_error("TypeError", "for +: 'int' and 'str'", TEXT_PLUS_NUMBER),
    named_error("TypeError", "for +: 'float' and 'str'", TEXT_PLUS_NUMBER),
    named_error("TypeError", "'float' and 'str'", TEXT_AND_NUMBER),
    named_error("TypeError", "can't multiply sequence by non-int of type 'float'", TEXT_AND_NUMBER),
    named_error("TypeError", "'str' and 'int'", TEXT_AND_NUMBER),
    named_error("TypeError", "'int' and 'str'", TEXT_AND_NUMBER),
    named_error("TypeError", "'str' and 'float'", TEXT_AND_NUMBER),
    named_error("TypeError", "'str' object cannot be interpreted", TEXT_AND_NUMBER),
    named_error("TypeError", "can't multiply sequence by non-int of type 'str'", TEXT_AND_NUMBER),
    named_error(
        "TypeError",
        "expected str instance",
        "join takes strings, so write map(str, items)",
    ),
    named_error(
        "TypeError",
        "'int' object is not iterable",
        "to count up to a number, loop over range(n)",
    ),
    named_error(
        "TypeError",
        "object is not callable",
        "a variable may have taken a function's name, or a * or [ ] may be missing",
    ),
    named_error(
        "UnboundLocalError",
        "",
        "give it a value first or, to assign an outer variable, declare it nonlocal or global",
    ),
    named_error("NameError", "", "check its spelling, and that it is given a value first"),
    named_error(
        "ValueError",
        "invalid literal for int",
        "the text is not one whole number; split a line that has several, and read decimals with float()",
    ),
    named_error(
        "ValueError",
        "values to unpack",
        "the names before = must be as many as the values; check how many a line of the input holds",
    ),
    named_error(
        "TypeError",
        "positional argument",
        "compare the call with the def, where a method starts with self",
    ),
    named_error("TypeError", "indices must be integers or slices, not str", TEXT_AND_NUMBER),
    named_error("EOFError", "", "the code reads more input than it is given"),
    named_error(
        "PermissionError",
        "Operation not permitted",
        "the sandbox refuses this; it allows no sockets, so no network, \
        multiprocessing.Manager or forkserver",
    ),
    named_error(
        "PermissionError",
        "Permission denied",
        "the sandbox keeps a program to its own folder",
    ),
    named_error("ModuleNotFoundError", "", "it is neither installed nor a file beside yours"),
];

/// Reads what `build.py` said when it failed.
pub(crate) fn rejection(stderr: &str, sources: &Sources, toolchain: &Toolchain) -> BuildError {
    let Some(report) = Report::find(stderr, sources) else {
        return anyhow!("Python does not work: {}", text::first_lines(stderr, 8)).into();
    };
    let place = report.frames.first();
    let file = place.and_then(|place| sources.at_path(&place.file)).unwrap_or(&sources.main);
    let details = notebook::naming_cells(report.details, file);
    let (_, minor) = toolchain.release();
    if let Some(feature) = place.and_then(|place| newer::in_syntax(place, sources, minor)) {
        let error = CompileError::new(feature.told(), details).at(place.cloned());
        return error.of_kind(ErrorKind::needs_newer(feature.version())).into();
    }
    let old = place.and_then(|place| python2::explain_syntax(place, sources));
    let kind = if old.is_some() { ErrorKind::Obsolete } else { ErrorKind::Syntax };
    let message = match place {
        Some(_) => notebook::naming_cells(&report.cause(old), file),
        None => format!("{}: {}", sources.main.name, report.cause(old)),
    };
    CompileError::new(message, details).at(place.cloned()).of_kind(kind).into()
}

pub(crate) fn diagnose(stderr: &str, sources: &Sources) -> Crash {
    match Report::find(stderr, sources) {
        Some(report) => explained(&report, sources),
        None => fatal_error(stderr, sources),
    }
}

pub(super) fn explained(report: &Report, sources: &Sources) -> Crash {
    let innermost = report.frames.first();
    let is_in_notebook = innermost.is_some_and(|frame| frame.cell.is_some());
    // Under a course's tests, the main file is the course's, so its names say nothing of the
    // student's.
    let is_in_main = innermost.is_some_and(|frame| frame.file == sources.main.name);
    let message = report.message;
    if let Some(feature) = newer::in_error(report.error, message, report.frames.first(), sources) {
        return Crash {
            cause: Some(report.cause(Some(feature.told()))),
            kind: ErrorKind::needs_newer(feature.version()),
            exhausted: None,
            place: report.frames.first().cloned(),
            printed: report.printed.to_owned(),
        };
    }
    let (exhausted, plain) = match report.error {
        "RecursionError" => (Some(Exhausted::Stack), Some(ENDLESS.to_owned())),
        error if error.ends_with("MemoryError") => {
            (Some(Exhausted::Heap), Some(OUT_OF_MEMORY.to_owned()))
        }
        "SystemExit" => (None, Some("the function exited instead of returning".to_owned())),
        "NameError" if is_in_main && is_set_at_top_level(message, &sources.main.text) => {
            let why = if is_in_notebook { "" } else { WHY_NOT_RUN };
            (None, Some(format!("{message}: {NOT_RUN}{why}")))
        }
        // Only a doctest's example raises an error with no line in any file.
        "NameError" if innermost.is_none() => {
            (None, Some(format!("{message}: your code must define it, with this spelling")))
        }
        "KeyError" if message.contains("getpwuid()") => {
            (None, Some("the sandbox hides the list of users; use getpass.getuser()".to_owned()))
        }
        "KeyError" => (None, Some(format!("the key {message} is not in the dict or set"))),
        "AssertionError" if message.is_empty() => (None, Some("an assert failed".to_owned())),
        error => {
            let advice = look_up(EXPLANATIONS, Some(error), message);
            let advised = advice.map(|advice| match message {
                "" => advice.to_owned(),
                _ => format!("{message}: {advice}"),
            });
            (None, python2::explain_error(message).or(advised))
        }
    };
    let cause = Some(report.cause(plain));
    let place = SourceLine::blamed(&report.frames, exhausted);
    let kind = if is_in_notebook && works_in_jupyter(report.error, message) {
        ErrorKind::NeedsJupyter
    } else {
        kind_of(report.error, message)
    };
    Crash { cause, kind, exhausted, place, printed: report.printed.to_owned() }
}

/// Whether a notebook's error may come from the sandbox, or from running its cells as plain Python.
fn works_in_jupyter(error: &str, message: &str) -> bool {
    const PHRASES: [&str; 6] = [
        "Permission denied",
        "Operation not permitted",
        "Read-only file system",
        "name resolution",
        "'await' outside",
        "'get_ipython' is not defined",
    ];
    ["PermissionError", "URLError", "gaierror", "ConnectionError"].contains(&error)
        || PHRASES.iter().any(|phrase| message.contains(phrase))
}

/// Finds the kind of an uncaught error, from the name of its class and its message.
pub(crate) fn kind_of(error: &str, message: &str) -> ErrorKind {
    if python2::explain_error(message).is_some() {
        return ErrorKind::Obsolete;
    }
    let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
    match (error, &quoted[..]) {
        ("ModuleNotFoundError", [name, ..]) => ErrorKind::missing_import(name),
        ("ImportError", [_, module, ..]) if message.starts_with("cannot import name") => {
            ErrorKind::MissingMember { module: (*module).to_owned() }
        }
        // Online editors supply this library without an import, and so do we if it is installed.
        ("NameError", [name, ..]) if SORTED_NAMES.contains(name) => {
            ErrorKind::missing_import("sortedcontainers")
        }
        _ => ErrorKind::Other,
    }
}

/// Tells whether the name in a `NameError` message is assigned by a top-level statement of the
/// file.
fn is_set_at_top_level(message: &str, text: &str) -> bool {
    let name = message.split('\'').nth(1).unwrap_or_default();
    let statements = outline::parse(text).and_then(|parsed| outline::statements(&parsed));
    statements.into_iter().flatten().any(|statement| statement.effects.binds.contains(name))
}

/// Parses the stack trace that `faulthandler` prints. It lists the innermost frame first. A very
/// long trace ends in `...`, which we take to mean a stack overflow.
fn fatal_error(stderr: &str, sources: &Sources) -> Crash {
    let starts = ["Fatal Python error: ", "Windows fatal exception: "];
    let Some((printed, dump)) = starts.iter().find_map(|start| stderr.split_once(start)) else {
        return Crash { printed: stderr.to_owned(), ..Crash::default() };
    };
    let frames = dump.lines().filter_map(|frame| dumped_frame(frame, sources));
    let overflowed = dump.lines().any(|line| line == "  ...");
    let exhausted = overflowed.then_some(Exhausted::Stack);
    Crash {
        cause: overflowed.then(|| format!("{ENDLESS} (stack overflow)")),
        kind: ErrorKind::Other,
        exhausted,
        place: SourceLine::blamed(&Vec::from_iter(frames), exhausted),
        printed: printed.to_owned(),
    }
}

pub(crate) fn dumped_frame(line: &str, sources: &Sources) -> Option<SourceLine> {
    let (path, rest) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
    if path.contains("/lib/python") && within_build(path) == path {
        return None;
    }
    report::place(&sources.at_path(path)?.name, rest.split(' ').next()?, sources)
}

/// Reads `path:line`.
pub(crate) fn raised_at(place: &str, sources: &Sources) -> Option<SourceLine> {
    let (path, line) = place.rsplit_once(':')?;
    report::place(within_build(path), line, sources)
}

fn within_build(path: &str) -> &str {
    path.rsplit_once(&format!("/{SOURCE_FOLDER}/")).map_or(path, |(_, file)| file)
}
