//! Walking tree-sitter's syntax trees.

use std::ops::{ControlFlow, Range};

use rustix::time::{ClockId, clock_gettime};
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::text::MIB;

/// CPU seconds for a parse, and for each MiB of it: several times what real code needs. Recovering
/// from one error after another takes quadratic time, which no count of steps would show.
const BASE_SECONDS: f64 = 0.5;
const SECONDS_PER_MIB: f64 = 4.0;

/// `None` for text so far from the language that parsing it would hold up the run.
pub fn parse(grammar: impl Into<tree_sitter::Language>, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).ok()?;
    let deadline = cpu_seconds() + BASE_SECONDS + SECONDS_PER_MIB * text.len() as f64 / MIB as f64;
    let mut spend = |_: &ParseState| {
        if cpu_seconds() > deadline { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(
        &mut read,
        None,
        Some(ParseOptions::new().progress_callback(&mut spend)),
    )
}

/// This thread's own time, which a busy machine does not inflate.
fn cpu_seconds() -> f64 {
    let now = clock_gettime(ClockId::ThreadCPUTime);
    now.tv_sec as f64 + now.tv_nsec as f64 / 1e9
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
