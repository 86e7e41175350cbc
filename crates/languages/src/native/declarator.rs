//! The name and type that a C or C++ declaration gives, for `harness new`.

use tree_sitter::Node;

use crate::syntax::{children, text_of};

pub struct Declared<'a> {
    /// Empty for a parameter that has none.
    pub name: &'a str,
    /// The type, without its pointers and references.
    pub base: Option<Node<'a>>,
    /// Brackets count too.
    pub pointers: usize,
}

/// A function's own name and result, and its parameters.
pub fn function<'a>(node: Node<'a>, text: &'a str) -> Option<(Declared<'a>, Vec<Declared<'a>>)> {
    (node.kind() == "function_definition").then_some(())?;
    let list = layers(node).find_map(|layer| layer.child_by_field_name("parameters"))?;
    let params = children(list).into_iter().filter(|param| text_of(*param, text) != "void");
    (!list.has_error())
        .then(|| (declared(node, text), params.map(|param| declared(param, text)).collect()))
}

fn declared<'a>(node: Node<'a>, text: &'a str) -> Declared<'a> {
    let is_pointer = |layer: &Node| {
        ["pointer_declarator", "array_declarator"].iter().any(|kind| layer.kind().ends_with(kind))
    };
    let name = layers(node).last().filter(|last| !last.kind().ends_with("declarator"));
    Declared {
        name: name.map_or("", |name| text_of(name, text)),
        base: node.child_by_field_name("type"),
        pointers: layers(node).filter(is_pointer).count(),
    }
}

/// From the outermost declarator in to the name.
fn layers(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.child_by_field_name("declarator"), |layer| match layer.kind() {
        "reference_declarator" => layer.named_child(0),
        _ => layer.child_by_field_name("declarator"),
    })
}
