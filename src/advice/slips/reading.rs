//! Slips in how C, C++ and Java read standard input.

use harness_base::text;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{line_of, stands_alone, statements};
use super::slip::{ANY_FAILURE, LIMIT, Slip, WRONG, WRONG_OR_CRASH};
use super::types::ValueKind;

pub const SLIPS: &[Slip] = &[
    Slip::guess("reads-rest-of-line", WRONG_OR_CRASH, reads_rest_of_line),
    Slip::guess("reads-first-word-only", WRONG, reads_first_word_only),
    Slip::guess("unmet-scanf-format", ANY_FAILURE, unmet_scanf_format),
    Slip::guess("kept-newline", WRONG, kept_newline),
    Slip::guess("eof-tested-before-read", WRONG_OR_CRASH, eof_tested_before_read),
    Slip::guess("stuck-read", LIMIT, stuck_read),
];

#[derive(Clone, Copy, PartialEq)]
enum ReadKind {
    /// The read takes one word, and leaves the end of the line unread.
    Word,
    /// The read skips no blanks, and keeps what it gets.
    Raw,
    /// The read may use up the end of a line.
    Other,
}

fn read_kind(node: Node, context: &LintContext) -> Option<ReadKind> {
    if let Some((_, ">>", last)) = context.operation(node) {
        let outer = node.parent().and_then(|outer| context.operation(outer));
        let is_inside_chain = matches!(outer, Some((_, ">>", _)));
        if is_inside_chain || !context.text(node).trim_start_matches("std::").starts_with("cin") {
            return None;
        }
        let skips_blanks = context.text(last).trim_start_matches("std::") == "ws";
        return Some(if skips_blanks { ReadKind::Other } else { ReadKind::Word });
    }
    let call = context.call(node)?;
    let first = call.arguments.first().map_or("", |it| context.text(*it));
    Some(match call.name {
        "nextInt" | "nextLong" | "nextDouble" | "nextFloat" | "next"
            if first.is_empty() && context.type_of(call.receiver?) == Some("Scanner") =>
        {
            ReadKind::Word
        }
        "nextLine" if !stands_alone(node) => ReadKind::Raw,
        "getline" if first.ends_with("cin") => ReadKind::Raw,
        "fgets" | "gets" => ReadKind::Raw,
        "scanf" if first.starts_with("\"%c") || first.starts_with("\"%[^") => ReadKind::Raw,
        "scanf" if first.trim_end_matches('"').ends_with(['d', 'f', 's', 'u', 'i']) => {
            ReadKind::Word
        }
        "scanf" | "nextLine" | "getline" | "getchar" | "fgetc" | "getc" | "ignore" | "skip" => {
            ReadKind::Other
        }
        "get" if context.text(call.receiver?).ends_with("cin") => ReadKind::Other,
        _ => return None,
    })
}

fn reads_within<'n>(root: Node<'n>, context: &LintContext) -> Vec<Node<'n>> {
    context.descendants(root).filter(|it| read_kind(*it, context).is_some()).collect()
}

/// Finds `nextLine()` straight after `nextInt()`, and `getline` straight after `cin >> n`.
fn reads_rest_of_line(node: Node, context: &LintContext) -> Option<String> {
    if read_kind(node, context)? != ReadKind::Raw {
        return None;
    }
    let reads = reads_within(context.enclosing_scope(node), context);
    let at = reads.iter().position(|it| *it == node)?;
    let before = reads[at.checked_sub(1)?];
    // If the read is repeated at once, or looped until it gets a non-empty line, the student is
    // already discarding the rest of the line on purpose.
    let is_repeated = reads.get(at + 1).is_some_and(|next| context.is_same(*next, node))
        || context.enclosing_loop(node).is_some_and(|it| {
            it.kind() != "for_statement" && context.text(it).to_lowercase().contains("empty")
        });
    if read_kind(before, context)? != ReadKind::Word || is_repeated {
        return None;
    }
    Some(format!(
        "the read on line {} stops before the end of its line, so this gets only the rest of that \
         line; if you want the next line, read that rest away first",
        line_of(before)
    ))
}

/// Finds a program whose only read takes one word, where the input's line has several.
fn reads_first_word_only(node: Node, context: &LintContext) -> Option<String> {
    if read_kind(node, context)? != ReadKind::Word {
        return None;
    }
    let takes_one_string = match (context.call(node), context.operation(node)) {
        (Some(call), _) => {
            call.name == "next"
                || (call.arguments.len() == 2 && context.text(call.arguments[0]).ends_with("s\""))
        }
        (_, Some((stream, _, word))) => {
            context.operation(stream).is_none()
                && context.type_of(word).is_some_and(|it| it.ends_with("string") || it == "char[]")
        }
        _ => false,
    };
    let has_several_words = context.evidence.stdin.lines().next()?.trim().contains(' ');
    let runs_once = context.function_name(context.function_of(node)?) == Some("main")
        && context.enclosing_loop(node).is_none();
    if !takes_one_string
        || !has_several_words
        || !runs_once
        || reads_within(context.root, context).len() != 1
    {
        return None;
    }
    let advice = "this reads only up to the first space; read the whole line, with fgets, getline \
        or nextLine";
    Some(advice.to_owned())
}

/// Finds `scanf("%d,%d", ...)`, where the input has no comma.
fn unmet_scanf_format(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "scanf")?;
    let (format, stdin) = (context.text(*call.arguments.first()?), &context.evidence.stdin);
    let is_all_input_known = !stdin.is_empty() && !stdin.contains('«');
    if !is_all_input_known || format.contains('[') {
        return None;
    }
    let mark = format.chars().find(|mark| ",;:".contains(*mark) && !stdin.contains(*mark))?;
    Some(format!(
        "this format wants a `{mark}` in the input, and there is none, so `scanf` stops early"
    ))
}

/// Finds a line from `fgets` that is printed, compared or measured with its newline.
fn kept_newline(node: Node, context: &LintContext) -> Option<String> {
    const SIGNS_OF_HANDLING: [&str; 10] = [
        "'\\n'", "strcspn", "strtok", "strchr", "sscanf", "strto", "atoi", "isalpha", "isalnum",
        "isspace",
    ];
    let call = context.call(node).filter(|call| call.name == "fgets")?;
    let line = context.text(*call.arguments.first()?);
    let all = || context.descendants(context.root);
    let is_cut_short = all().filter_map(|it| context.write(it)).any(|write| {
        write.value.is_some_and(|value| matches!(context.text(value), "0" | "'\\0'"))
            && context.subscript(write.target).is_some()
    });
    let is_used_whole = all().filter_map(|it| context.call(it)).any(|call| {
        matches!(call.name, "printf" | "strcmp" | "strlen")
            && call.arguments.iter().any(|it| context.text(*it) == line)
    });
    let may_be_handled = SIGNS_OF_HANDLING.iter().any(|sign| context.source.contains(sign));
    if !is_used_whole || is_cut_short || may_be_handled {
        return None;
    }
    Some(format!(
        "`fgets` keeps the newline at the end of `{line}`; remove it with \
         `{line}[strcspn({line}, \"\\n\")] = 0`"
    ))
}

/// Finds `while (!cin.eof()) { cin >> x; ... }`.
fn eof_tested_before_read(node: Node, context: &LintContext) -> Option<String> {
    let test = context.text_without_spaces(context.loop_condition(node)?);
    if !test.starts_with('!') || !test.contains("eof(") {
        return None;
    }
    let reads = |statement: Node| !reads_within(statement, context).is_empty();
    let body = statements(context.loop_body(node)?);
    let first = *body.iter().find(|it| reads(**it) || !it.kind().ends_with("declaration"))?;
    let starts_with_unchecked_read =
        reads(first) && first.child_by_field_name("condition").is_none();
    let has_other_end =
        context.descendants(node).any(|it| it.kind() == "break" || context.text(it) == "EOF");
    if !starts_with_unchecked_read || has_other_end {
        return None;
    }
    let advice = "the end of the input is seen only after a read has failed, so the loop makes one \
        round too many; make the read itself the condition";
    Some(advice.to_owned())
}

/// Finds a loop that reads a number without checking that it did, where the input has a word.
fn stuck_read(node: Node, context: &LintContext) -> Option<String> {
    let wants_number = match (context.operation(node), context.call(node)) {
        (Some((_, _, variable)), _) => context.kind(variable).is_some_and(ValueKind::is_number),
        (_, Some(call)) => {
            call.name == "scanf"
                && !context.text(*call.arguments.first()?).contains(['s', 'c', '['])
        }
        _ => false,
    };
    if !wants_number || !stands_alone(node) || read_kind(node, context)? != ReadKind::Word {
        return None;
    }
    if reads_within(context.enclosing_loop(node)?, context).len() != 1 {
        return None;
    }
    let mut words = context.evidence.stdin.split_whitespace();
    let word = words.find(|word| word.starts_with(char::is_alphabetic))?;
    Some(format!(
        "this read fails on `{}` and leaves it unread, so it fails again in every round; read a \
         whole line as text, and then check it",
        text::shorten(word, 20)
    ))
}
