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

/// Returns a Python file that has only the docstrings with examples, and a heading for each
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
            let heading = if is_class {
                format!("class {name}:")
            } else {
                format!("def {name}({}):", parameters_of(definition, text).join(", "))
            };
            pieces.extend(decorator_of(definition, text, depth));
            pieces.push(Piece { row: definition.start_position().row, depth, text: heading });
            pieces.extend(inner);
        }
    }
    pieces
}

/// Lists a function's parameters without their types. A default that is not a plain literal may be
/// part of the solution, so it becomes `None`.
fn parameters_of(function: Node, text: &str) -> Vec<String> {
    let written = |parameter: Node| {
        let whole = syntax::text_of(parameter, text);
        let name = whole.split([':', '=']).next().unwrap_or_default().trim();
        let Some(value) = parameter.child_by_field_name("value") else { return name.to_owned() };
        let default = syntax::text_of(value, text);
        let is_literal = match value.kind() {
            "integer" | "float" | "true" | "false" => true,
            "string" => default.starts_with(['"', '\'']) && !default.contains('\n'),
            _ => default.parse::<i64>().is_ok(),
        };
        format!("{name}={}", if is_literal { default } else { "None" })
    };
    let list = function.child_by_field_name("parameters").map(syntax::children).unwrap_or_default();
    list.into_iter().filter(|node| !node.is_extra()).map(written).collect()
}

/// Returns the built-in decorator that says how a method is called, if it has one.
fn decorator_of(definition: Node, text: &str, depth: usize) -> Option<Piece> {
    let holder = definition.parent().filter(|node| node.kind() == "decorated_definition")?;
    let written = |node: Node| syntax::text_of(node, text).trim();
    let kept = ["@staticmethod", "@classmethod", "@property"];
    let found = syntax::children(holder).into_iter().find(|node| kept.contains(&written(*node)))?;
    Some(Piece { row: found.start_position().row, depth, text: written(found).to_owned() })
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
