//! Slips that only JavaScript has.

use tree_sitter::Node;

use super::context::LintContext;
use super::{Slip, WRONG};

pub const SLIPS: &[Slip] = &[(WRONG, sorted_as_text)];

fn sorted_as_text(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "sort" && call.receiver.is_some())?;
    (call.arguments.is_empty() && context.evidence.numbers.is_some() && !context.source.contains("Array("))
        .then(|| "`sort()` orders even numbers as text, so 10 comes before 9; for numbers write `sort((a, b) => a - b)`".to_owned())
}
