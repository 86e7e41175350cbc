//! Helpers that walk a syntax tree and read its nodes.

use tree_sitter::Node;

/// Returns a node and all the nodes below it, in the order of the text. The walk does not recurse,
/// so deep nesting cannot overflow the stack.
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

/// Returns the named nodes directly below `node`, without comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.kind().contains("comment"))
        .collect()
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// Returns the text of the child in a field, such as `name`.
pub fn field<'a>(node: Node, name: &str, text: &'a str) -> Option<&'a str> {
    node.child_by_field_name(name).map(|child| text_of(child, text))
}

/// Returns the line on which a node starts, counting from 1.
pub fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}
