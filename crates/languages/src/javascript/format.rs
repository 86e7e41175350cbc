//! Tells a CommonJS file from an ES module.

use harness_base::source::SourceFile;
use tree_sitter::Node;

use super::outline::{self, is_function};
use crate::syntax;

#[derive(Clone, Copy, PartialEq)]
pub enum ModuleFormat {
    CommonJs,
    Module,
}

impl ModuleFormat {
    /// Decides by the extension, or else by whether the file has syntax that only an ES module may
    /// have.
    pub fn of(file: &SourceFile) -> Self {
        let is_module = match file.extension().as_str() {
            "mjs" => true,
            "cjs" => false,
            _ => outline::parse(&file.text)
                .is_some_and(|tree| is_module(tree.root_node(), &file.text)),
        };
        if is_module { Self::Module } else { Self::CommonJs }
    }

    pub fn manifest(self) -> &'static str {
        match self {
            Self::CommonJs => r#"{"type": "commonjs"}"#,
            Self::Module => r#"{"type": "module"}"#,
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Module { ".mjs" } else { ".cjs" }
    }

    /// Adds an extension to `name`, if Node needs one to load the file in this format.
    pub fn file_name(self, name: &str, package: Self) -> String {
        let extension = self.extension();
        let is_right = name.ends_with(extension) || (name.ends_with(".js") && self == package);
        format!("{name}{}", if is_right { "" } else { extension })
    }
}

fn is_module(root: Node, text: &str) -> bool {
    let mut function_end = 0;
    syntax::descendants(root).any(|node| {
        if is_function(node) {
            function_end = function_end.max(node.end_byte());
        }
        match node.kind() {
            "import_statement" | "export_statement" => true,
            "meta_property" => syntax::text_of(node, text).starts_with("import"),
            "await" => node.start_byte() >= function_end,
            _ => false,
        }
    })
}
