//! Turns on AddressSanitizer and UBSan, and puts their reports in plain words.

use harness_base::platform::CAPABILITIES;
use harness_base::source::{SourceFile, Sources};

use super::causes::{NULL_POINTER, OUT_OF_MEMORY, STACK_OVERFLOW};
use crate::{Crash, Exhausted, Job, SourceLine};

/// Some checks are left out, because they fire on code that works everywhere and would hide the
/// real fault.
pub(crate) const FLAGS: [&str; 8] = [
    "-O0",
    "-g1",
    "-w",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,undefined",
    "-fno-sanitize=shift-base,nonnull-attribute,vla-bound,vptr,alignment,pointer-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// These flags are added after `FLAGS` when only memory errors are wanted. The program continues
/// after an error, so that its leaks can be found at exit.
pub(crate) const MEMORY_FLAGS: [&str; 4] = [
    "-fno-sanitize=undefined",
    "-fsanitize=bounds",
    "-fsanitize-recover=address,bounds",
    "-DHARNESS_SEEKS_LEAKS",
];
const ADDRESS_OPTIONS: &str = "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:print_legend=0:quarantine_size_mb=16:color=never";
pub(crate) const UNDEFINED_OPTIONS: &str = "print_stacktrace=1:color=never";

const DIVIDED_BY_ZERO: &str = "a number was divided by zero";
const UNDEFINED: &str = ": runtime error: ";
const ADDRESS: &str = "ERROR: AddressSanitizer: ";

pub(crate) fn address_options(job: &Job) -> Vec<String> {
    let seeks_all = job.instrumented && seeks_leaks(job);
    let options = [
        Some(ADDRESS_OPTIONS),
        seeks_all.then_some("detect_stack_use_after_return=1"),
        seeks_all.then_some("halt_on_error=0"),
        // Check for a `malloc`/`delete` mismatch only in whole programs. In a function exercise,
        // the student cannot know how our driver allocated the arguments.
        (seeks_all && job.api.is_none()).then_some("alloc_dealloc_mismatch=1"),
    ];
    options.into_iter().flatten().map(str::to_owned).collect()
}

/// Splits stderr into what the program printed and the report that follows it.
pub(crate) fn split<'a>(stderr: &'a str, sources: &Sources) -> (&'a str, &'a str) {
    let mut start = 0;
    for line in stderr.split_inclusive('\n') {
        let is_undefined = line
            .split_once(UNDEFINED)
            .is_some_and(|(place, _)| place.starts_with('/') || place_in(place, sources).is_some());
        let next = stderr[start + line.len()..].lines().next().unwrap_or_default();
        let is_banner = line.starts_with("AddressSanitizer:DEADLYSIGNAL")
            || (line.starts_with("=====") && next.contains(ADDRESS));
        if is_undefined || is_banner || line.contains(ADDRESS) {
            break;
        }
        start += line.len();
    }
    stderr.split_at(start)
}

/// Returns the first of the reports, if it is about memory that was used wrongly.
pub(crate) fn first_memory_error(reports: &str) -> Option<&str> {
    let summary = reports.find("\nSUMMARY: AddressSanitizer: ").map_or(reports.len(), |at| at + 1);
    let (report, last) = reports.split_at(summary);
    let last = last.lines().next().unwrap_or_default();
    let is_other = ["ABRT", "FPE", "ILL"].iter().any(|kind| last.contains(&format!(": {kind} ")));
    let is_error = report.contains(UNDEFINED) || (report.contains(ADDRESS) && !is_other);
    is_error.then(|| &reports[..summary + last.len()])
}

pub(crate) fn read(report: &str, sources: &Sources) -> Crash {
    // Read only the first stack trace. Later ones show where the memory was allocated or freed.
    let first_stack = report.lines().take_while(|line| !line.contains(" by thread "));
    let frames: Vec<_> = first_stack.filter_map(|line| place_in(line, sources)).collect();
    let after = |mark| report.lines().find_map(|line| line.split_once(mark));
    let (cause, exhausted) = if let Some((at, message)) = after(UNDEFINED) {
        (Some(undefined_behaviour(message, at, sources)), None)
    } else if let Some((_, message)) = after(ADDRESS) {
        bad_address(message, report)
    } else {
        (None, None)
    };
    Crash { cause, place: SourceLine::blamed(&frames, exhausted), exhausted, ..Crash::default() }
}

/// Finds the student's file and line in one line of a report.
pub(crate) fn place_in(line: &str, sources: &Sources) -> Option<SourceLine> {
    let (file, numbers) = mention(line, sources)?;
    Some(SourceLine::of(file, *numbers.first()?))
}

/// Finds the student's file that `line` names, with the line and column that follow its name.
fn mention<'a>(line: &str, sources: &'a Sources) -> Option<(&'a SourceFile, Vec<usize>)> {
    let found = sources.all().filter_map(|file| {
        let (before, after) = line.rsplit_once(&format!("{}:", file.name))?;
        let is_whole = before.is_empty() || before.ends_with([' ', '/']);
        let is_system = before.contains("/include/c++/") || before.contains("/libsanitizer/");
        let numbers = after.split(':').map_while(|number| number.parse().ok()).collect();
        (is_whole && !is_system).then_some((file, numbers))
    });
    found.max_by_key(|(file, _)| file.name.len())
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

fn undefined_behaviour(message: &str, at: &str, sources: &Sources) -> String {
    if let Some(index) = between(message, "index ", " out of bounds") {
        let size = between(message, "[", "]").filter(|size| size.parse::<u64>().is_ok());
        match (indexed_array(at, sources), size) {
            (Some(name), Some(size)) if name.ends_with(']') => {
                format!("index {index} is outside {name}, which has {size} items")
            }
            (Some(name), Some(size)) => format!("index {index} is outside {name}[{size}]"),
            (None, Some(size)) => format!("index {index} is outside an array of {size} items"),
            (name, None) => format!("index {index} is outside {}", name.unwrap_or("an array")),
        }
    } else if let Some(sum) = between(message, "overflow: ", " cannot be") {
        let kind = between(message, "type '", "'").unwrap_or("its type");
        format!("{sum} is too large for {kind} [signed integer overflow]")
    } else if message.contains("null pointer") {
        NULL_POINTER.to_owned()
    } else if message.contains("division by zero") {
        DIVIDED_BY_ZERO.to_owned()
    } else if message.contains("without returning a value") {
        "this function ended without returning a value; every path needs a `return`, unless it is `void`".to_owned()
    } else if message.contains("not a valid value for type") {
        format!("a variable was read before it was given a value [{message}]")
    } else {
        message.to_owned()
    }
}

/// Finds the array in the subscript that a report points at. GCC points at its `]` or `[`, and
/// Clang at the start of the whole expression.
fn indexed_array<'a>(at: &str, sources: &'a Sources) -> Option<&'a str> {
    let (file, numbers) = mention(at, sources)?;
    let &[line, column] = numbers.as_slice() else { return None };
    let line = file.text.lines().nth(line.checked_sub(1)?)?;
    let (before, after) = line.split_at_checked(column.checked_sub(1)?)?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    if after.starts_with(is_word) {
        let (name, subscript) = after.split_at(after.find(|c| !is_word(c))?);
        let is_single = subscript.split_once(']').is_some_and(|(_, rest)| !rest.starts_with('['));
        return (subscript.starts_with('[') && is_single).then_some(name);
    }
    let array = match after.chars().next()? {
        '[' => before,
        ']' => before_subscript(before)?,
        _ => return None,
    };
    let mut head = array.trim_end();
    while let Some(open) = head.strip_suffix(']') {
        head = before_subscript(open)?;
    }
    let name = array[head.trim_end_matches(is_word).len()..].trim_end();
    name.starts_with(is_word).then_some(name)
}

/// Returns what precedes the `[` that is still open at the end of `code`.
fn before_subscript(code: &str) -> Option<&str> {
    let mut open = 1;
    let at = code.rfind(|c| {
        open += i32::from(c == ']') - i32::from(c == '[');
        open == 0
    })?;
    Some(&code[..at])
}

fn bad_address(message: &str, report: &str) -> (Option<String>, Option<Exhausted>) {
    let kind = between(report, "SUMMARY: AddressSanitizer: ", " ");
    let kind = kind.or_else(|| message.split(' ').next()).unwrap_or_default();
    let used = if report.contains("WRITE") { "written" } else { "read" };
    let variable = between(report, "global variable '", "'").or_else(|| {
        between(report.lines().find(|line| line.contains("<== Memory access"))?, "'", "'")
    });
    let variable = variable.filter(|name| !name.starts_with(['*', '<']));
    let cause = match kind {
        "stack-overflow" => return (Some(STACK_OVERFLOW.to_owned()), Some(Exhausted::Stack)),
        "allocation-size-too-big" | "out-of-memory" | "calloc-overflow" => {
            return (Some(OUT_OF_MEMORY.to_owned()), Some(Exhausted::Heap));
        }
        // The program called `abort`. The C library's message or the signal explains that better
        // than this report.
        "ABRT" => return (None, None),
        "SEGV" if report.contains("zero page") => return (Some(NULL_POINTER.to_owned()), None),
        "SEGV" | "BUS" => format!("memory was {used} through a bad pointer or a wild index"),
        "FPE" => DIVIDED_BY_ZERO.to_owned(),
        "heap-buffer-overflow" => {
            let size = report.split_once("-byte region").and_then(|(a, _)| a.rsplit(' ').next());
            let block = size.map_or(String::new(), |size| format!(" of {size} bytes"));
            format!("memory was {used} outside an allocated block{block}")
        }
        _ if kind.contains("buffer-") => {
            format!("memory was {used} outside {}", variable.unwrap_or("an array"))
        }
        "heap-use-after-free" => format!("memory was {used} after it had been freed"),
        "stack-use-after-return" | "stack-use-after-scope" => {
            format!(
                "{} was {used} after its block had ended",
                variable.unwrap_or("a local variable")
            )
        }
        "alloc-dealloc-mismatch" => {
            "memory was freed in the wrong way: `new` needs `delete`, `new[]` needs `delete[]`, and `malloc` needs `free`".to_owned()
        }
        "double-free" => "memory was freed twice".to_owned(),
        "bad-free" => "memory was freed that had not been allocated".to_owned(),
        _ => "memory was used wrongly".to_owned(),
    };
    (Some(format!("{cause} [{kind}]")), None)
}

/// Tells whether a job searches for leaks. The search reads ELF's tables, so it works only on
/// Linux.
pub(crate) fn seeks_leaks(job: &Job) -> bool {
    let mut lists = job.flags.iter().filter_map(|flag| flag.strip_prefix("-fsanitize="));
    CAPABILITIES.leak_search && lists.any(|list| list.split(',').any(|name| name == "leak"))
}
