//! Reads the declarators of C and C++.
//!
//! In these languages, a declared name is wrapped in the parts of its type: `*rows[8]`,
//! `solve(int n)`. The grammar has a node for each layer, with the name at the bottom.

use tree_sitter::Node;

use super::walk::children;

#[derive(Default)]
pub struct Declarator<'tree> {
    /// A parameter may have no name.
    pub name: Option<Node<'tree>>,
    /// How many `*` the declarator has.
    pub pointers: usize,
    /// How many `[]` the declarator has.
    pub arrays: usize,
    /// The parameter list, if a function is declared. A pointer to a function has none.
    pub parameters: Option<Node<'tree>>,
}

impl<'tree> Declarator<'tree> {
    /// Reads the first declarator of a declaration or a parameter.
    pub fn in_declaration(declaration: Node<'tree>) -> Self {
        declaration.child_by_field_name("declarator").map(Self::read).unwrap_or_default()
    }

    /// Walks from the outermost layer down to the name.
    pub fn read(outermost: Node<'tree>) -> Self {
        let mut found = Self::default();
        let mut next = Some(outermost);
        while let Some(node) = next {
            match node.kind().trim_start_matches("abstract_") {
                "function_declarator" => found.parameters = node.child_by_field_name("parameters"),
                "array_declarator" => found.arrays += 1,
                "pointer_declarator" => {
                    found.pointers += 1;
                    found.parameters = None;
                }
                kind if kind.ends_with("_declarator") => {}
                // An abstract declarator has no name, so this is a qualifier or an array's size.
                _ if outermost.kind().starts_with("abstract_") => break,
                _ => return Self { name: Some(node), ..found },
            }
            // Reference and parenthesized declarators have no `declarator` field, so take their
            // first child.
            next =
                node.child_by_field_name("declarator").or_else(|| children(node).first().copied());
        }
        found
    }
}
