//! Reads of standard input that get in each other's way.

use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, is_loop, statements};
use super::unused::stands_alone;
use super::{ANY, Kind, Slip, Symptom, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[
    (WRONG_OR_CRASH, rest_of_line),
    (WRONG, first_word_only),
    (ANY, unmet_format),
    (WRONG, kept_newline),
    (WRONG_OR_CRASH, late_end),
    (&[Symptom::Limit], stuck_read),
];

#[derive(Clone, Copy, PartialEq)]
enum Read {
    /// It stops before the end of the line.
    Word,
    /// It starts wherever the last read stopped.
    Raw,
    /// It may take up the end of a line.
    Other,
}

fn read(node: Node, context: &LintContext) -> Option<Read> {
    if let Some((_, ">>", last)) = context.operation(node) {
        let is_whole =
            node.parent().and_then(|outer| context.operation(outer)).is_none_or(|it| it.1 != ">>");
        let is_input = context.text(node).trim_start_matches("std::").starts_with("cin");
        let skips = context.text(last).trim_start_matches("std::") == "ws";
        return (is_whole && is_input).then_some(if skips { Read::Other } else { Read::Word });
    }
    let call = context.call(node)?;
    let first = call.arguments.first().map_or("", |it| context.text(*it));
    Some(match call.name {
        "nextInt" | "nextLong" | "nextDouble" | "nextFloat" | "next" if first.is_empty() => {
            context.type_of(call.receiver?).filter(|it| *it == "Scanner").map(|_| Read::Word)?
        }
        "nextLine" if !stands_alone(node) => Read::Raw,
        "getline" if first.ends_with("cin") => Read::Raw,
        "fgets" | "gets" => Read::Raw,
        "scanf" if first.starts_with("\"%c") || first.starts_with("\"%[^") => Read::Raw,
        "scanf" if first.trim_end_matches('"').ends_with(['d', 'f', 's', 'u', 'i']) => Read::Word,
        "scanf" | "nextLine" | "getline" | "getchar" | "fgetc" | "getc" | "ignore" | "skip" => {
            Read::Other
        }
        "get" if context.text(call.receiver?).ends_with("cin") => Read::Other,
        _ => return None,
    })
}

fn rest_of_line(node: Node, context: &LintContext) -> Option<String> {
    read(node, context).filter(|kind| *kind == Read::Raw)?;
    let reads: Vec<_> = context
        .descendants(context.enclosing_scope(node))
        .filter_map(|it| Some((it, read(it, context)?)))
        .collect();
    let at = reads.iter().position(|(it, _)| *it == node)?;
    let (before, kind) = reads[at.checked_sub(1)?];
    // A read that is repeated at once, or until it gets something, is there to take up that rest.
    let is_repeated =
        reads.get(at + 1).is_some_and(|(next, _)| context.text(*next) == context.text(node))
            || ancestors(node).find(|outer| is_loop(*outer)).is_some_and(|it| {
                it.kind() != "for_statement" && context.text(it).to_lowercase().contains("empty")
            });
    (kind == Read::Word && !is_repeated).then(|| {
        let line = before.start_position().row + 1;
        format!(
            "the read on line {line} stops before the end of its line, so this gets only the rest of that \
             line; if you want the next line, read that rest away first"
        )
    })
}

/// The only read of a program takes one word, and the input has several.
fn first_word_only(node: Node, context: &LintContext) -> Option<String> {
    read(node, context).filter(|kind| *kind == Read::Word)?;
    let takes_word = match (context.call(node), context.operation(node)) {
        (Some(call), _) => {
            call.name == "next"
                || (call.arguments.len() == 2 && context.text(call.arguments[0]).ends_with("s\""))
        }
        (_, Some((from, _, word))) => {
            context.operation(from).is_none()
                && context.type_of(word).is_some_and(|it| it.ends_with("string") || it == "char[]")
        }
        _ => false,
    };
    let is_only =
        || context.descendants(context.root).filter(|it| read(*it, context).is_some()).count() == 1;
    let is_in_main =
        context.function_of(node).and_then(|it| context.function_name(it)) == Some("main");
    let has_more = context.evidence.stdin.lines().next()?.trim().contains(' ');
    (takes_word && has_more && is_in_main && !ancestors(node).any(is_loop) && is_only()).then(|| {
        "this reads only up to the first space; read the whole line, with fgets, getline or nextLine".to_owned()
    })
}

fn unmet_format(node: Node, context: &LintContext) -> Option<String> {
    let format =
        context.text(*context.call(node).filter(|call| call.name == "scanf")?.arguments.first()?);
    let stdin = context.evidence.stdin;
    let is_absent = |mark: &char| ",;:".contains(*mark) && !stdin.contains(*mark);
    let mark = format
        .chars()
        .find(is_absent)
        .filter(|_| !stdin.is_empty() && !stdin.contains('«') && !format.contains('['))?;
    Some(format!(
        "this format wants a `{mark}` in the input, and there is none, so `scanf` stops early"
    ))
}

fn kept_newline(node: Node, context: &LintContext) -> Option<String> {
    let line =
        context.text(*context.call(node).filter(|call| call.name == "fgets")?.arguments.first()?);
    let signs = [
        "'\\n'", "strcspn", "strtok", "strchr", "sscanf", "strto", "atoi", "isalpha", "isalnum",
        "isspace",
    ];
    let is_trimmed =
        context.descendants(context.root).filter_map(|it| context.write(it)).any(|write| {
            write.value.is_some_and(|value| matches!(context.text(value), "0" | "'\\0'"))
                && context.subscript(write.target).is_some()
        });
    let is_used_whole =
        context.descendants(context.root).filter_map(|it| context.call(it)).any(|call| {
            matches!(call.name, "printf" | "strcmp" | "strlen")
                && call.arguments.iter().any(|it| context.text(*it) == line)
        });
    (is_used_whole && !is_trimmed && !signs.iter().any(|sign| context.source.contains(sign))).then(|| {
        format!("`fgets` keeps the newline at the end of `{line}`; remove it with `{line}[strcspn({line}, \"\\n\")] = 0`")
    })
}

/// `while (!cin.eof())`
fn late_end(node: Node, context: &LintContext) -> Option<String> {
    let test = context.text_without_spaces(bare(
        node.child_by_field_name("condition").filter(|_| is_loop(node))?,
    ));
    let reads =
        |statement: Node| context.descendants(statement).any(|it| read(it, context).is_some());
    let body = statements(node.child_by_field_name("body")?);
    let first = *body.iter().find(|it| reads(**it) || !it.kind().ends_with("declaration"))?;
    let has_other_end =
        context.descendants(node).any(|it| it.kind() == "break" || context.text(it) == "EOF");
    let starts_with_read = reads(first) && first.child_by_field_name("condition").is_none();
    (test.starts_with('!') && test.contains("eof(") && starts_with_read && !has_other_end).then(|| {
        "the end of the input is seen only after a read has failed, so the loop makes one round too many; make the read itself the condition".to_owned()
    })
}

/// A number is read in a loop, whether or not that works, and the input has something else.
fn stuck_read(node: Node, context: &LintContext) -> Option<String> {
    let is_number = |it: Node| context.kind(it).is_some_and(|kind| kind < Kind::Text);
    let wants_number = match (context.operation(node), context.call(node)) {
        (Some((_, _, variable)), _) => is_number(variable),
        (_, Some(call)) => {
            call.name == "scanf"
                && !context.text(*call.arguments.first()?).contains(['s', 'c', '['])
        }
        _ => false,
    };
    let round = ancestors(node).find(|outer| is_loop(*outer))?;
    let is_only =
        || context.descendants(round).filter(|it| read(*it, context).is_some()).count() == 1;
    (wants_number && stands_alone(node) && read(node, context) == Some(Read::Word) && is_only())
        .then_some(())?;
    let word = context
        .evidence
        .stdin
        .split_whitespace()
        .find(|word| word.starts_with(char::is_alphabetic))?;
    Some(format!(
        "this read fails on `{}` and leaves it unread, so it fails again in every round; read a whole line as text, and then check it",
        harness_base::text::shorten(word, 20)
    ))
}
