//! Moves about a syntax tree, in terms that the grammars share.
//!
//! No node kind means different things in different grammars, so each list of kinds here combines
//! the kinds of all the languages.

use harness_languages::syntax::children;
use tree_sitter::Node;

const BLOCKS: [&str; 4] = ["compound_statement", "block", "statement_block", "constructor_body"];
const WRAPPERS: [&str; 3] =
    ["parenthesized_expression", "condition_clause", "expression_statement"];

/// Returns the number of a node's first line, counting from 1.
pub fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

/// Lists the nodes around a node, from its parent outwards.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// Strips any parentheses or expression statement from around an expression.
pub fn unwrapped(mut node: Node<'_>) -> Node<'_> {
    while WRAPPERS.contains(&node.kind())
        && let [inner] = children(node)[..]
    {
        node = inner;
    }
    node
}

/// Returns the condition of an `if` or a loop, without its parentheses.
pub fn condition_of(node: Node<'_>) -> Option<Node<'_>> {
    node.child_by_field_name("condition").map(unwrapped)
}

/// Returns the node that uses an expression's value, looking past any parentheses.
pub fn user_of(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|outer| outer.kind() != "parenthesized_expression")
}

/// Whether an expression is a whole statement.
pub fn stands_alone(node: Node) -> bool {
    node.parent()
        .is_some_and(|outer| outer.kind() == "expression_statement" && unwrapped(outer) == node)
}

pub fn is_block(node: Node) -> bool {
    BLOCKS.contains(&node.kind())
}

/// Returns the statements of a body, which may or may not have braces.
pub fn statements(body: Node<'_>) -> Vec<Node<'_>> {
    if is_block(body) { children(body) } else { vec![body] }
}

pub fn next_statement(node: Node<'_>) -> Option<Node<'_>> {
    std::iter::successors(node.next_named_sibling(), Node::next_named_sibling)
        .find(|next| !next.kind().contains("comment"))
}

pub fn holds(outer: Node, inner: Node) -> bool {
    outer.start_byte() <= inner.start_byte() && inner.end_byte() <= outer.end_byte()
}
