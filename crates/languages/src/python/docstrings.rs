//! Reduces a course's Python file to the docstrings that hold doctest's examples.
//!
//! The file may be a solution, so none of its code may reach a student or a student's run.

use tree_sitter::Node;

use super::outline;
use crate::syntax;

/// A piece of the result, with the row at which it stood.
struct Piece {
    row: usize,
    depth: usize,
    text: String,
}

/// Returns a Python file that has only the docstrings with examples, and a bare heading for each
/// function or class that holds one. No docstring changes its line. Returns `None` if the text is
/// not valid Python.
pub fn only_examples(text: &str) -> Option<String> {
    let parsed = outline::parse(text).filter(|parsed| !parsed.has_error())?;
    let (mut result, mut row) = (String::new(), 0);
    for piece in pieces_of_body(parsed.root(), text, 0, true) {
        // A docstring may share the line of its heading.
        if piece.row > row {
            result += &"\n".repeat(piece.row - row);
            result += &"    ".repeat(piece.depth);
        }
        result += &piece.text;
        row = piece.row + piece.text.matches('\n').count();
    }
    Some(result + "\n")
}

/// Returns the pieces of a module, a class or a function. As in doctest, what a function defines is
/// not searched.
fn pieces_of_body(body: Node, text: &str, depth: usize, has_members: bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    if let Some(docstring) = docstring_of(body) {
        let written = syntax::text_of(docstring, text);
        if written.contains(">>>") {
            let row = docstring.start_position().row;
            pieces.push(Piece { row, depth, text: written.to_owned() });
        }
    }
    if !has_members {
        return pieces;
    }
    for definition in definitions_in(body) {
        let is_class = definition.kind() == "class_definition";
        let Some(inner) = definition.child_by_field_name("body") else { continue };
        let inner = pieces_of_body(inner, text, depth + 1, is_class);
        if !inner.is_empty() {
            let name = syntax::field(definition, "name", text).unwrap_or_default();
            let heading =
                if is_class { format!("class {name}:") } else { format!("def {name}():") };
            pieces.push(Piece { row: definition.start_position().row, depth, text: heading });
            pieces.extend(inner);
        }
    }
    pieces
}

/// Returns the string with which a body starts, if it starts with one.
pub(crate) fn docstring_of(body: Node) -> Option<Node> {
    let statement = *syntax::children(body).first()?;
    let value = statement.named_child(0)?;
    let is_string = matches!(value.kind(), "string" | "concatenated_string");
    if statement.kind() == "expression_statement" && is_string { Some(value) } else { None }
}

/// Lists the functions and classes of a body, also those under a decorator, an `if` or a `try`.
fn definitions_in(body: Node) -> Vec<Node> {
    let (mut found, mut waiting) = (Vec::new(), vec![body]);
    while let Some(node) = waiting.pop() {
        if matches!(node.kind(), "function_definition" | "class_definition") {
            found.push(node);
        } else {
            waiting.extend(syntax::children(node).into_iter().rev());
        }
    }
    found
}
