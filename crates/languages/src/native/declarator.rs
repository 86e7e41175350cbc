//! Reads the names and types in the head of a C or C++ function, for `harness new`.

use tree_sitter::Node;

use crate::syntax::{Declarator, Element, children, text_of};

/// A function and its result, or one of its parameters.
pub(crate) struct Declared<'a> {
    /// The name is empty for a parameter that has none.
    pub name: &'a str,
    /// The type, without its pointers and references.
    pub base: Option<Node<'a>>,
    /// How many `*` and `[]` the type has.
    pub pointers: usize,
}

/// Returns a function's own name and result, and its parameters.
pub(crate) fn function<'a>(
    function: &Element<'a>,
    text: &'a str,
) -> Option<(Declared<'a>, Vec<Declared<'a>>)> {
    let params = children(function.parameters?).into_iter();
    let params = params.filter(|param| text_of(*param, text) != "void");
    Some((declared(function.node, text), params.map(|param| declared(param, text)).collect()))
}

fn declared<'a>(node: Node<'a>, text: &'a str) -> Declared<'a> {
    let declarator = Declarator::in_declaration(node);
    Declared {
        name: declarator.name.map_or("", |name| text_of(name, text)),
        base: node.child_by_field_name("type"),
        pointers: declarator.pointers + declarator.arrays,
    }
}
