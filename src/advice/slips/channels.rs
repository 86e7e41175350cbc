//! Slips in which code uses the wrong channel for its input or its answer, such as reading a file
//! when the input is on stdin.

use harness_languages::Channels;
use harness_languages::syntax::{children, field};
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::ancestors;
use super::slip::{ANY_FAILURE, Slip};

pub const SLIPS: &[Slip] = &[
    Slip::guess("redirected-stream", ANY_FAILURE, redirected_stream),
    Slip::guess("input-sought-elsewhere", ANY_FAILURE, input_sought_elsewhere),
    Slip::guess("function-reads-stdin", ANY_FAILURE, function_reads_stdin),
];

/// Only this many bytes of a node's text are compared, which is enough for every prefix in
/// `Channels`.
const PREFIX_BYTES: usize = 60;

/// Whether a node is code that starts with one of these prefixes, blanks aside.
fn starts_with_any(node: Node, prefixes: &[&str], context: &LintContext) -> bool {
    if node.kind().contains("comment") || node.kind().contains("string") {
        return false;
    }
    let text = context.text(node);
    let start: String = text[..text.floor_char_boundary(PREFIX_BYTES)].split_whitespace().collect();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    prefixes.iter().any(|prefix| {
        let rest = start.trim_start_matches("std::").strip_prefix(prefix);
        rest.is_some_and(|rest| !prefix.ends_with(is_in_word) || !rest.starts_with(is_in_word))
    })
}

/// Finds a program that reads its arguments or a file, and never standard input.
fn input_sought_elsewhere(node: Node, context: &LintContext) -> Option<String> {
    if !context.evidence.is_stdin_only {
        return None;
    }
    let Channels { arguments, opens, reads } = context.language.clues.channels;
    let problem = if starts_with_any(node, arguments, context) {
        "this takes an argument from the command line, but there is none"
    } else if starts_with_any(node, opens, context) && !context.text(node).contains("/dev/std") {
        "this opens a file, but the exercise gives and reads none"
    } else {
        return None;
    };
    let either = [arguments, opens].concat();
    let is_innermost = !children(node).into_iter().any(|it| starts_with_any(it, &either, context));
    if !is_innermost
        || context.descendants(context.root).any(|other| starts_with_any(other, reads, context))
    {
        return None;
    }
    Some(format!("{problem}; the input comes on standard input"))
}

/// Finds `freopen("input.txt", "r", stdin)`, unless a condition may switch it off.
fn redirected_stream(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "freopen")?;
    let stream = context.text(*call.arguments.last()?);
    let may_switch_off = |outer: Node| match (outer.kind(), field(outer, "name", context.source)) {
        ("preproc_ifdef", Some(name)) if context.text(outer).starts_with("#ifndef") => {
            context.evidence.flags.iter().any(|flag| flag.starts_with("-D") && flag.contains(name))
        }
        (kind, _) => kind.starts_with("preproc_") || kind == "if_statement",
    };
    let is_judged = context.evidence.is_stdin_only && matches!(stream, "stdin" | "stdout");
    if !is_judged || ancestors(node).any(may_switch_off) {
        return None;
    }
    Some(format!(
        "`freopen` puts the file {} in the place of {stream}, but the exercise uses stdin and \
         stdout themselves; remove every `freopen`",
        context.text(call.arguments[0])
    ))
}

/// Finds a read of standard input in a function that the exercise calls.
fn function_reads_stdin(node: Node, context: &LintContext) -> Option<String> {
    let api = context.evidence.api?;
    if !starts_with_any(node, context.language.clues.channels.reads, context) {
        return None;
    }
    let name = context.function_name(context.function_of(node)?)?;
    if api.entries.iter().all(|entry| entry.rank(name).is_none()) {
        return None;
    }
    Some(format!(
        "this reads standard input, which is empty; `{name}` gets its input in its parameters"
    ))
}
