//! Slips that only JavaScript has.

use tree_sitter::Node;

use super::context::LintContext;
use super::slip::{Slip, WRONG};

pub const SLIPS: &[Slip] = &[Slip::guess("numbers-sorted-as-text", WRONG, numbers_sorted_as_text)];

/// Finds `values.sort()`, where the answer is wrong in a number.
fn numbers_sorted_as_text(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "sort" && call.receiver.is_some())?;
    // A typed array, such as an `Int32Array`, does sort by value.
    let may_be_typed_array = context.source.contains("Array(");
    if !call.arguments.is_empty() || context.evidence.numbers.is_none() || may_be_typed_array {
        return None;
    }
    let advice = "`sort()` compares numbers as text, so 10 comes before 9; for numbers write \
        `sort((a, b) => a - b)`";
    Some(advice.to_owned())
}
