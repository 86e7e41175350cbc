//! The two formats of module, and the student's own modules that a file loads.

use tree_sitter::Node;

use crate::language::{script, syntax};
use crate::source::{Neighbours, SourceFile};

/// What Node tries after a path.
const ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    CommonJs,
    Module,
}

impl Format {
    /// By the extension, or else by whether the file has syntax that only a module may have.
    pub fn of(file: &SourceFile) -> Self {
        let is_module = match file.extension().as_str() {
            "mjs" => true,
            "cjs" => false,
            _ => {
                super::parse(&file.text).is_some_and(|tree| is_module(tree.root_node(), &file.text))
            }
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

    /// `name`, extended if that is what it takes to load it in this format.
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

pub fn companions(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    script::companions(main, neighbours, loaded_files)
}

/// Every file that the relative paths in the imports of `file` could mean.
fn loaded_files(file: &SourceFile) -> Vec<String> {
    let Some(tree) = super::parse(&file.text) else { return Vec::new() };
    let folder = script::folder_of(&file.name);
    syntax::descendants(tree.root_node())
        .filter_map(|node| specifier(node, &file.text))
        .filter(|path| path.starts_with('.'))
        .flat_map(|path| ENDINGS.map(|ending| format!("{folder}{path}{ending}")))
        .collect()
}

/// The path in `import ... from "path"`, `require("path")` and the like.
pub fn specifier<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    let string = match syntax::field(node, "function", text) {
        Some("require" | "import") => node.child_by_field_name("arguments")?.named_child(0)?,
        _ => node.child_by_field_name("source")?,
    };
    Some(syntax::text_of(string, text).trim_matches(['"', '\'', '`']))
}

pub fn is_function(node: Node) -> bool {
    node.is_named() && (node.kind().contains("function") || node.kind() == "method_definition")
}
