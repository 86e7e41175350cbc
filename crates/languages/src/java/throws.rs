//! Finds where the source creates an exception. With that, driver/Errors.java can tell `throw new
//! NullPointerException()` from a bug for which the JVM throws the same class.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::outline::JavaFile;
use super::unit::{self, Unit};
use crate::syntax;

/// Lists the sites as `/Stack.java:12:IndexOutOfBoundsException/...`, with a slash on both sides of
/// each.
pub(crate) fn sites(units: &[Unit]) -> String {
    let mut sites = BTreeSet::new();
    for unit in units {
        let (outline, file) = (JavaFile::of(&unit.code), unit::compiled_name(&unit.file.name));
        for node in outline.nodes().filter(|node| node.kind() == "object_creation_expression") {
            let path = syntax::field(node, "type", &unit.code).unwrap_or_default();
            let class = path.rsplit('.').next().unwrap_or_default();
            let is_stub = class == "UnsupportedOperationException" && is_whole_method(node);
            if class.ends_with("Exception") && !is_stub {
                // javac may give the line of the statement, or of any argument.
                let first = node.parent().unwrap_or(node).start_position().row;
                let rows = first..=node.end_position().row;
                sites.extend(rows.map(|row| format!("{file}:{}:{class}/", row + 1)));
            }
        }
    }
    std::iter::once("/".to_owned()).chain(sites).collect()
}

/// Tells whether throwing this exception is all that a method or constructor does.
fn is_whole_method(exception: Node) -> bool {
    let body = exception.parent().and_then(|statement| statement.parent());
    body.is_some_and(|body| {
        let holder = body.parent().map_or("", |holder| holder.kind());
        matches!(holder, "method_declaration" | "constructor_declaration")
            && syntax::children(body).len() == 1
    })
}
