//! Decides which submissions may run in a fork of the shared `host.py`. The code must not import
//! any module that reads the clock, random numbers or process state, and must not depend on the
//! addresses of its objects.

use harness_base::path::SlashPath;
use harness_base::source::Sources;
use tree_sitter::Node;

use super::{companions, outline};
use crate::syntax::{self, Parsed};

#[rustfmt::skip]
const HARMLESS_MODULES: &[&str] = &[
    "__future__", "abc", "array", "bisect", "cmath", "collections", "contextlib", "copy",
    "dataclasses", "decimal", "enum", "fractions", "functools", "graphlib", "heapq", "io",
    "itertools", "json", "math", "numbers", "operator", "pprint", "re", "sortedcontainers",
    "statistics", "string", "sys", "textwrap", "typing",
];
const HARMFUL_BUILTINS: &[&str] = &["eval", "exec", "open", "breakpoint", "help", "id"];
/// Code with one of these words may have objects that are hashed by address, so that the order of a
/// set of them can vary.
const HASHED_BY_ADDRESS: &[&str] = &["class ", "object", "ListNode", "TreeNode", "lambda"];
/// Code that uses one of these, as a name or as an attribute, may not run in a host.
#[rustfmt::skip]
const HARMFUL_NAMES: &[&str] = &[
    "__builtins__", "__del__", "__globals__", "__import__", "__subclasses__", "_getframe",
    "_xoptions", "modules", "orig_argv", "os", "random", "samples",
];

/// Whether a submission may run in a host. `main` is its parsed main file.
pub(crate) fn admits(sources: &Sources, main: &Parsed) -> bool {
    let own = |name: &str| {
        let mut paths = sources.others.iter().filter_map(|file| file.name.strip_suffix(".py"));
        paths.any(|path| SlashPath::new(path).parts().any(|part| part == name))
    };
    let is_harmless = |module: &str| {
        let package = module.split('.').next().unwrap_or_default();
        package.is_empty() || HARMLESS_MODULES.contains(&package) || own(package)
    };
    let mut others = sources.others.iter().filter(|file| file.extension() == "py");
    let mut files = std::iter::once(&sources.main).chain(others.clone());
    let has_objects = files.any(|file| HASHED_BY_ADDRESS.iter().any(|it| file.text.contains(it)));
    let is_admitted = |file: &Parsed| {
        !file.has_error()
            && file.nodes().all(|node| {
                let shows_an_address = has_objects && hashes(node, file.text);
                !is_harmful_name(node, file.text)
                    && !shows_an_address
                    && companions::modules_of(node, file.text).all(|module| is_harmless(&module))
            })
    };
    is_admitted(main)
        && others.all(|file| outline::parse(&file.text).is_some_and(|file| is_admitted(&file)))
}

fn hashes(node: Node, text: &str) -> bool {
    let is_name = node.kind() == "identifier";
    matches!(node.kind(), "set" | "set_comprehension")
        || (is_name && matches!(syntax::text_of(node, text), "set" | "frozenset" | "hash"))
}

fn is_harmful_name(node: Node, text: &str) -> bool {
    let name = if node.kind() == "identifier" { syntax::text_of(node, text) } else { "" };
    let opens_stdin = || name == "open" && text[node.end_byte()..].starts_with("(0)");
    HARMFUL_NAMES.contains(&name) || (HARMFUL_BUILTINS.contains(&name) && !opens_stdin())
}

/// Returns the modules that a file imports before it does anything else. A host may import these
/// once for all cases.
pub(crate) fn leading_imports(parsed: &Parsed) -> Vec<String> {
    let statements = syntax::children(parsed.root());
    let is_docstring = |node: &&Node| {
        node.kind() == "expression_statement"
            && node.child(0).is_some_and(|it| it.kind() == "string")
    };
    let leading = statements
        .iter()
        .skip_while(is_docstring)
        .take_while(|node| node.kind().contains("import"));
    let modules = leading.flat_map(|node| companions::modules_of(*node, parsed.text));
    modules.take_while(|module| !module.starts_with('.')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_imports_before_any_other_code_lead() {
        let text =
            "'''Doc.'''\nimport re, os.path as p\nfrom typing import List\nx = 1\nimport json\n";
        assert_eq!(leading_imports(&outline::parse(text).unwrap()), ["re", "os.path", "typing"]);
    }
}
