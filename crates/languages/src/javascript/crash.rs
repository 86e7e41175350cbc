//! Puts Node's errors in plain words.

use anyhow::anyhow;
use harness_base::path::SlashPath;
use harness_base::source::{SourceFile, Sources};
use harness_base::text;

use crate::crash::{ENDLESS, Explanation, OUT_OF_MEMORY, any_error, look_up};
use crate::script::report::{self, Report};
use crate::{BuildError, CompileError, Crash, ErrorKind, Exhausted, SourceLine};

/// Each row gives advice, which is shown after the error's message.
const EXPLANATIONS: &[Explanation] = &[
    any_error("Invalid array length", "a length must be a whole number, from 0 to 2**32 - 1"),
    any_error("properties of undefined", "look for an index outside an array, or a missing return"),
    any_error(
        "undefined is not iterable",
        "look for an index outside an array, or a missing return",
    ),
    any_error("of string '", "a string cannot be changed, so use an array of characters"),
    any_error(
        "_ is not defined",
        "online editors supply the library lodash as _, but it is not here",
    ),
    any_error("is not defined", "check its spelling, and that it is declared"),
    any_error("before initialization", "it is used before its let or const has run"),
    any_error("Assignment to constant", "declare it with let, not const"),
    any_error("Cannot mix BigInt", "convert with BigInt(x), and write constants as 1n"),
    any_error("EACCES", "the sandbox keeps a program to its own folder"),
    any_error("EPERM", "the sandbox refuses this; it allows no sockets, so no network"),
    any_error("Cannot find module", "only Node's own modules and your files are there"),
    any_error("Cannot find package", "only Node's own modules and your files are there"),
];

/// These functions came after Node.js 18. Each is listed with the release that added it.
const ADDITIONS: [(&str, u32); 7] = [
    ("Object.groupBy", 21),
    ("Map.groupBy", 21),
    ("Array.fromAsync", 22),
    ("Promise.withResolvers", 22),
    ("Promise.try", 23),
    ("Error.isError", 24),
    ("RegExp.escape", 24),
];
/// Node.js 22 gave these methods to `Set`.
const SET_METHODS: [&str; 7] = [
    "difference",
    "intersection",
    "isDisjointFrom",
    "isSubsetOf",
    "isSupersetOf",
    "symmetricDifference",
    "union",
];

/// V8's report of a fatal error starts with one of these.
const FATAL_SIGNS: [&str; 3] = ["<--- Last few GCs --->", "FATAL ERROR: ", "#\n# Fatal "];
/// V8's report of a fatal error has one of these phrases when the heap, or one object, cannot grow.
const FULL_SIGNS: [&str; 3] = ["out of memory", "invalid size", "invalid array length"];

/// Reads what `node --check` said of `file`: a place, the line with a pointer, then the error.
pub(crate) fn rejection(stderr: &str, file: &SourceFile) -> BuildError {
    let lines: Vec<&str> = stderr.lines().collect();
    let is_error =
        |line: &&str| line.starts_with("SyntaxError: ") || line.starts_with("RangeError: ");
    let Some(last) = lines.iter().rposition(is_error) else {
        return anyhow!("Node.js does not work: {}", text::first_lines(stderr, 8)).into();
    };
    let (error, message) = lines[last].split_once(": ").unwrap_or_default();
    let line = match lines[0].rsplit_once(':') {
        Some((_, line)) if error == "SyntaxError" => Some(line),
        _ => None,
    };
    let message = format!("{message} ({error})");
    let Some(line) = line.and_then(|line| line.parse().ok()) else {
        let name = &file.name;
        return CompileError::new(format!("{name}: {message}"), format!("{name}\n{}", lines[last]))
            .into();
    };
    let place = SourceLine::of(file, line);
    let output = format!("{place}\n{}", lines[last.min(1)..=last].join("\n"));
    CompileError::new(message, output).at(place).of_kind(ErrorKind::Syntax).into()
}

pub(crate) fn diagnose(stderr: &str, sources: &Sources) -> Crash {
    let Some(report) = Report::find(stderr, sources) else {
        return fatal_error(stderr);
    };
    let message = report.message;
    let (exhausted, plain) = match message {
        "Maximum call stack size exceeded" => (Some(Exhausted::Stack), Some(ENDLESS.to_owned())),
        _ if is_too_large(message) => (Some(Exhausted::Heap), Some(OUT_OF_MEMORY.to_owned())),
        _ => {
            let advice = look_up(EXPLANATIONS, Some(report.error), message);
            (None, advice.map(|advice| format!("{}: {advice}", message.trim_end_matches('.'))))
        }
    };
    let cause = Some(report.cause(plain));
    let place = SourceLine::blamed(&report.frames, exhausted);
    let place = place.or_else(|| place_of_import(message, sources));
    // Online editors supply lodash without an import.
    let code = place.as_ref().and_then(|place| place.code(sources)).unwrap_or_default();
    let uses_lodash = message == "_ is not defined" && code.contains("_.");
    let kind = match (missing_module(message), first_release_with(message, sources)) {
        (Some(name), _) => ErrorKind::missing_import(name),
        (None, Some(release)) => ErrorKind::needs_newer(format!("Node.js {release}")),
        (None, None) if uses_lodash => ErrorKind::missing_import("lodash"),
        (None, None) => ErrorKind::Other,
    };
    Crash { cause, kind, exhausted, place, printed: report.printed.to_owned() }
}

/// If the message says that a newer built-in is not a function, returns the release that added it.
fn first_release_with(message: &str, sources: &Sources) -> Option<u32> {
    let (called, _) = message.split_once(" is not a function")?;
    if let Some((_, release)) = ADDITIONS.iter().find(|(name, _)| *name == called) {
        return Some(*release);
    }
    // The message does not name the receiver's class, so the code must show that it is a `Set`.
    let (receiver, method) = called.rsplit_once('.')?;
    let making = format!("{receiver} = new Set(");
    let is_set = sources.all().any(|file| file.text.contains(&making));
    (is_set && SET_METHODS.contains(&method)).then_some(22)
}

/// Returns the module that a failed `require` or `import` names.
fn missing_module(message: &str) -> Option<&str> {
    let starts = ["Cannot find module '", "Cannot find package '"];
    let rest = starts.iter().find_map(|start| message.strip_prefix(start))?;
    rest.split('\'').next()
}

/// Finds the line of a failed `import`. Its error has no stack frames, since it fails before any
/// code runs. The message names the importing file, so that file is searched for the module's name.
fn place_of_import(message: &str, sources: &Sources) -> Option<SourceLine> {
    let module = SlashPath::new(missing_module(message)?).file_name();
    let (_, importer) = message.rsplit_once(" imported from ")?;
    let mut place = report::place(importer, "1", sources)?;
    let file = sources.all().find(|file| file.name == place.file)?;
    place.line += file.text.lines().position(|line| line.contains(module)).unwrap_or(0);
    Some(place)
}

fn is_too_large(message: &str) -> bool {
    let length = message.strip_prefix("Invalid typed array length: ");
    matches!(message, "Array buffer allocation failed" | "Invalid string length")
        || length.is_some_and(|length| length.parse::<u64>().is_ok())
}

fn fatal_error(stderr: &str) -> Crash {
    let start = FATAL_SIGNS.iter().filter_map(|sign| stderr.find(sign)).min();
    let (printed, dump) = stderr.split_at(start.unwrap_or(stderr.len()));
    let is_full = FULL_SIGNS.iter().any(|sign| dump.contains(sign));
    Crash {
        cause: is_full.then(|| OUT_OF_MEMORY.to_owned()),
        exhausted: is_full.then_some(Exhausted::Heap),
        kind: ErrorKind::Other,
        place: None,
        printed: printed.to_owned(),
    }
}
