//! Tells a CommonJS file from an ES module.

use harness_base::source::SourceFile;

use super::outline;
use crate::syntax::{self, Parsed};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ModuleFormat {
    CommonJs,
    Module,
}

impl ModuleFormat {
    pub(crate) fn of(file: &SourceFile) -> Self {
        Self::of_parsed(file, outline::parse(&file.text).as_ref())
    }

    /// A `.mjs` or `.cjs` extension decides the format. Any other file is an ES module if it uses
    /// syntax that only a module may use.
    pub(crate) fn of_parsed(file: &SourceFile, parsed: Option<&Parsed>) -> Self {
        let is_module = match file.extension().as_str() {
            "mjs" => true,
            "cjs" => false,
            _ => parsed.is_some_and(has_module_syntax),
        };
        if is_module { Self::Module } else { Self::CommonJs }
    }

    pub(crate) fn manifest(self) -> &'static str {
        match self {
            Self::CommonJs => r#"{"type": "commonjs"}"#,
            Self::Module => r#"{"type": "module"}"#,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        if self == Self::Module { ".mjs" } else { ".cjs" }
    }

    /// Adds an extension to `name`, if Node needs one to load the file in this format.
    pub(crate) fn file_name(self, name: &str, package: Self) -> String {
        let extension = self.extension();
        let is_right = name.ends_with(extension) || (name.ends_with(".js") && self == package);
        format!("{name}{}", if is_right { "" } else { extension })
    }
}

fn has_module_syntax(parsed: &Parsed) -> bool {
    let imports_or_exports = parsed.nodes().any(|node| match node.kind() {
        "import_statement" | "export_statement" => true,
        "meta_property" => syntax::text_of(node, parsed.text).starts_with("import"),
        _ => false,
    });
    imports_or_exports || (parsed.text.contains("await") && awaits_outside_functions(parsed))
}

fn awaits_outside_functions(parsed: &Parsed) -> bool {
    let (elements, mut function_end) = (parsed.elements(), 0);
    parsed.nodes().any(|node| {
        if elements.is_callable(node) {
            function_end = function_end.max(node.end_byte());
        }
        node.kind() == "await" && node.start_byte() >= function_end
    })
}
