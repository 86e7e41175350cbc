//! The student's own modules that a file imports.

use tree_sitter::Node;

use crate::language::{script, syntax};
use crate::source::{Neighbours, SourceFile};

pub fn companions(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    script::companions(main, neighbours, |file| imported_files(file, script::folder_of(&main.name)))
}

/// Every file that the imports of `file` could mean, when `root` starts the search path.
fn imported_files(file: &SourceFile, root: &str) -> Vec<String> {
    let Some(tree) = super::parse(&file.text) else { return Vec::new() };
    let mut files = Vec::new();
    for module in syntax::descendants(tree.root_node()).flat_map(|node| modules(node, &file.text)) {
        let parts = module.trim_start_matches('.');
        let mut path = match module.len() - parts.len() {
            0 => root.to_owned(),
            dots => script::folder_of(&file.name).to_owned() + &"../".repeat(dots - 1),
        };
        for part in parts.split('.') {
            path += part;
            files.extend([format!("{path}.py"), format!("{path}/__init__.py")]);
            path.push('/');
        }
    }
    files
}

/// The dotted names in an import. In `from a import b`, `b` may be a module too.
fn modules(node: Node, text: &str) -> Vec<String> {
    if !matches!(node.kind(), "import_statement" | "import_from_statement") {
        return Vec::new();
    }
    let from = syntax::field(node, "module_name", text);
    let qualified = |name: Node| {
        let name = syntax::field(name, "name", text).unwrap_or(syntax::text_of(name, text));
        match from {
            Some(from) if !from.ends_with('.') => format!("{from}.{name}"),
            _ => format!("{}{name}", from.unwrap_or_default()),
        }
    };
    let mut cursor = node.walk();
    let names = node.children_by_field_name("name", &mut cursor);
    names.map(qualified).chain(from.map(str::to_owned)).collect()
}
