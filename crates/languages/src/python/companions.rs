//! Finds the student's own modules that a file imports.

use std::collections::BTreeSet;

use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile, Sources};
use tree_sitter::Node;

use super::outline;
use crate::{script, syntax};

pub(crate) fn find(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    script::companions(main, neighbours, |file| imported_files(file, &main.name))
}

/// Returns the packages from which the student imports their own modules, such as `src` in `import
/// src.board`.
pub(crate) fn own_packages(sources: &Sources) -> BTreeSet<String> {
    let paths = sources.others.iter().filter_map(|file| file.name.strip_suffix(".py"));
    let own: BTreeSet<_> = paths.flat_map(|path| SlashPath::new(path).parts()).collect();
    if own.is_empty() {
        return BTreeSet::new();
    }
    let packages = sources.all().flat_map(imports).filter_map(|import| {
        let (package, rest) = import.in_package()?;
        own.contains(rest.split('.').next()?).then(|| package.to_owned())
    });
    packages.collect()
}

pub(crate) fn has_folder(sources: &Sources, name: &str) -> bool {
    sources.all().any(|file| file.path().folder().parts().any(|part| part == name))
}

/// A dotted name in an import.
struct Import {
    name: String,
    /// This is false for the `a.b` of `from a import b`, where `b` may or may not be a module.
    is_module: bool,
}

impl Import {
    /// Splits the name into its outermost package and the module inside that.
    fn in_package(&self) -> Option<(&str, &str)> {
        self.name.split_once('.').filter(|(package, _)| self.is_module && !package.is_empty())
    }
}

/// Returns every file that the imports of `file` could mean. An absolute import is tried from the
/// main file's folder and from each folder above it. It is also tried without its first package,
/// which may name a folder outside the submission.
fn imported_files(file: &SourceFile, main: &str) -> Vec<String> {
    let roots = || SlashPath::new(main).folder().ancestors().map(SlashPath::as_str);
    let mut files = Vec::new();
    for import in imports(file) {
        let module = import.name.trim_start_matches('.');
        match import.name.len() - module.len() {
            0 => files.extend(roots().flat_map(|root| files_of(module, root))),
            dots => {
                let folder = file.path().folder().join(&"../".repeat(dots - 1));
                files.extend(files_of(module, &folder));
            }
        }
        files.extend(import.in_package().into_iter().flat_map(|(_, rest)| files_of(rest, "")));
    }
    files
}

/// Returns the files of a module below `root`, and of the packages that lead to it.
fn files_of(module: &str, root: &str) -> Vec<String> {
    let (mut path, mut files) = (root.to_owned(), Vec::new());
    for part in module.split('.') {
        path = SlashPath::new(&path).join(part);
        files.extend([format!("{path}.py"), format!("{path}/__init__.py")]);
    }
    files
}

fn imports(file: &SourceFile) -> Vec<Import> {
    let Some(parsed) = outline::parse(&file.text) else { return Vec::new() };
    parsed.nodes().flat_map(|node| named_by(node, &file.text)).collect()
}

/// Returns the modules that a statement names, if it is an import.
pub(crate) fn modules_of(node: Node, text: &str) -> impl Iterator<Item = String> + use<> {
    named_by(node, text).into_iter().filter(|import| import.is_module).map(|import| import.name)
}

fn named_by(node: Node, text: &str) -> Vec<Import> {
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
    let names = names.map(|name| Import { name: qualified(name), is_module: from.is_none() });
    names.chain(from.map(|from| Import { name: from.to_owned(), is_module: true })).collect()
}
