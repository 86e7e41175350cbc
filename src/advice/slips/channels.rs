//! Code that looks for its input, or puts its answer, somewhere else than the exercise does.

use harness_languages::Channels;
use harness_languages::syntax::{children, field};
use tree_sitter::Node;

use super::context::{LintContext, ancestors};
use super::{ANY, Slip};

pub const SLIPS: &[Slip] = &[(ANY, redirect), (ANY, elsewhere), (ANY, function_reads)];

/// Enough of a node's start for any mark.
const MARK_BYTES: usize = 60;

fn starts_with_any(node: Node, marks: &[&str], context: &LintContext) -> bool {
    let text = context.text(node);
    let start: String = text[..text.floor_char_boundary(MARK_BYTES)].split_whitespace().collect();
    let start = start.trim_start_matches("std::");
    let is_code = !["comment", "string"].iter().any(|kind| node.kind().contains(kind));
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_mark = |mark: &&str| {
        start
            .strip_prefix(mark)
            .is_some_and(|rest| !mark.ends_with(is_word) || !rest.starts_with(is_word))
    };
    is_code && marks.iter().any(is_mark)
}

fn elsewhere(node: Node, context: &LintContext) -> Option<String> {
    context.evidence.is_stdin_only.then_some(())?;
    let Channels { arguments, opens, reads } = context.language.clues.channels;
    let what = if starts_with_any(node, arguments, context) {
        "this takes an argument from the command line, but there is none"
    } else if starts_with_any(node, opens, context) && !context.text(node).contains("/dev/std") {
        "this opens a file, but the exercise gives and reads none"
    } else {
        return None;
    };
    let is_innermost = || {
        let marks = [arguments, opens].concat();
        !children(node).into_iter().any(|inner| starts_with_any(inner, &marks, context))
    };
    let reads_stdin =
        || context.descendants(context.root).any(|other| starts_with_any(other, reads, context));
    (is_innermost() && !reads_stdin()).then(|| format!("{what}; the input comes on standard input"))
}

fn redirect(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "freopen")?;
    let stream = context.text(*call.arguments.last()?);
    let is_left_out = |outer: Node| match (outer.kind(), field(outer, "name", context.source)) {
        ("preproc_ifdef", Some(name)) if context.text(outer).starts_with("#ifndef") => {
            context.evidence.flags.iter().any(|flag| flag.starts_with("-D") && flag.contains(name))
        }
        (kind, _) => kind.starts_with("preproc_") || kind == "if_statement",
    };
    let is_judged = context.evidence.is_stdin_only && matches!(stream, "stdin" | "stdout");
    (is_judged && !ancestors(node).any(is_left_out)).then(|| {
        format!(
            "`freopen` puts the file {} in the place of {stream}, but the exercise uses stdin and \
             stdout themselves; remove every `freopen`",
            context.text(call.arguments[0])
        )
    })
}

fn function_reads(node: Node, context: &LintContext) -> Option<String> {
    let api = context.evidence.api?;
    starts_with_any(node, context.language.clues.channels.reads, context).then_some(())?;
    let name = context.function_name(context.function_of(node)?)?;
    api.entries.iter().any(|entry| entry.rank(name).is_some()).then(|| {
        format!(
            "this reads standard input, which is empty; `{name}` gets its input in its parameters"
        )
    })
}
