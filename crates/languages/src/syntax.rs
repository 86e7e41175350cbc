//! Walking tree-sitter's syntax trees.

use std::cell::{Cell, RefCell};
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// The parser is handed this many bytes at a time, so that what it reads again can be counted.
const CHUNK: usize = 1024;
/// How many times over it may read the text, beyond `SPARE_BYTES`.
const MAX_READINGS: usize = 16;
const SPARE_BYTES: usize = 16 << 20;
/// Each recovery from an error can cost more than the last.
const MAX_RECOVERIES: usize = 5000;
/// Only the parser's log tells of recoveries, and it is slow. A shorter text is quick anyway.
const LOGGED_FROM_BYTES: usize = 16 << 10;

/// No compiler takes brackets that nest this deep, and such a tree is slow to make.
const MAX_BRACKET_DEPTH: usize = 10_000;

thread_local! {
    /// The last long text that was parsed. One file is read for its outline, its companions, its
    /// slips and its rules.
    static LAST_PARSED: RefCell<Option<Parsed>> = const { RefCell::new(None) };
}

struct Parsed {
    grammar: tree_sitter::Language,
    text_hash: blake3::Hash,
    tree: Option<Tree>,
}

/// `None` for text so far from the language that parsing it would hold up the run. Work is counted,
/// not timed, so the answer is the same on every machine.
pub fn parse(grammar: impl Into<tree_sitter::Language>, text: &str) -> Option<Tree> {
    let grammar = grammar.into();
    if text.len() < LOGGED_FROM_BYTES {
        return parse_anew(&grammar, text);
    }
    let text_hash = blake3::hash(text.as_bytes());
    LAST_PARSED.with_borrow_mut(|last| {
        last.take_if(|last| last.grammar != grammar || last.text_hash != text_hash);
        let parsed = || Parsed { tree: parse_anew(&grammar, text), grammar, text_hash };
        last.get_or_insert_with(parsed).tree.clone()
    })
}

/// How deep the brackets nest, without those that stand between quotes on one line.
fn bracket_depth(text: &str) -> usize {
    let (mut depth, mut deepest, mut quote) = (0_usize, 0, None);
    for byte in text.bytes() {
        match (byte, quote) {
            (b'\n', _) => quote = None,
            (_, Some(opening)) if byte == opening => quote = None,
            (b'"' | b'\'' | b'`', None) => quote = Some(byte),
            (b'(' | b'[' | b'{', None) => depth += 1,
            (b')' | b']' | b'}', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn parse_anew(grammar: &tree_sitter::Language, text: &str) -> Option<Tree> {
    if bracket_depth(text) > MAX_BRACKET_DEPTH {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    let (bytes_read, recoveries) = (Cell::new(0), Arc::new(AtomicUsize::new(0)));
    if text.len() >= LOGGED_FROM_BYTES {
        let recoveries = recoveries.clone();
        parser.set_logger(Some(Box::new(move |_, event| {
            if event.starts_with("recover_") || event.starts_with("skip_token") {
                recoveries.fetch_add(1, Ordering::Relaxed);
            }
        })));
    }
    let is_spent = || {
        bytes_read.get() > SPARE_BYTES + MAX_READINGS * text.len()
            || recoveries.load(Ordering::Relaxed) > MAX_RECOVERIES
    };
    // One step can read the whole text, so the text ends at once when the work is spent.
    let mut read = |offset: usize, _| {
        let rest = text.as_bytes().get(offset..).filter(|_| !is_spent()).unwrap_or_default();
        let chunk = &rest[..rest.len().min(CHUNK)];
        bytes_read.set(bytes_read.get() + chunk.len());
        chunk
    };
    let mut go_on = |_: &ParseState| {
        if is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut go_on);
    parser.parse_with_options(&mut read, None, Some(options)).filter(|_| !is_spent())
}

/// A node and all below it, in the order of the text. Deep nesting costs no stack.
pub fn descendants(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = Some(root.walk());
    std::iter::from_fn(move || {
        let walker = cursor.as_mut()?;
        let node = walker.node();
        if !walker.goto_first_child() {
            while !walker.goto_next_sibling() {
                if !walker.goto_parent() {
                    cursor = None;
                    break;
                }
            }
        }
        Some(node)
    })
}

/// The named nodes directly below `node`, without comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.kind().contains("comment"))
        .collect()
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// The text of the child in a field, such as `name`.
pub fn field<'a>(node: Node, name: &str, text: &'a str) -> Option<&'a str> {
    node.child_by_field_name(name).map(|child| text_of(child, text))
}

/// A range of a text, and what takes its place.
pub type Edit = (Range<usize>, String);

/// An edit that starts inside an earlier one is skipped.
pub fn edited(text: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    let mut edits: Vec<Edit> = edits.into_iter().collect();
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if let Some(before) = text.get(copied..range.start) {
            result.extend([before, &replacement]);
            copied = range.end;
        }
    }
    result + &text[copied..]
}

/// Removes a range but for its line ends, so that no line moves.
pub fn erase(text: &str, range: Range<usize>) -> Edit {
    (range.clone(), text[range].matches('\n').collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_past_the_limit_are_not_parsed_unless_they_are_in_a_string() {
        let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        let is_parsed = |text: &str| parse(tree_sitter_python::LANGUAGE, text).is_some();
        assert!(is_parsed(&nested(MAX_BRACKET_DEPTH)));
        assert!(!is_parsed(&nested(MAX_BRACKET_DEPTH + 1)));
        assert!(is_parsed(&format!("'{}'", nested(MAX_BRACKET_DEPTH + 1))));
    }

    #[test]
    fn a_long_text_is_parsed_again_for_another_grammar() {
        let text = "x = 1;\n".repeat(LOGGED_FROM_BYTES / 4);
        let python = parse(tree_sitter_python::LANGUAGE, &text).unwrap();
        let javascript = parse(tree_sitter_javascript::LANGUAGE, &text).unwrap();
        assert_eq!(
            [python.root_node().kind(), javascript.root_node().kind()],
            ["module", "program"]
        );
    }
}
