//! Python's top-level statements, and its rules for names.

use tree_sitter::{Node, Tree};

use crate::language::script::outline::{Dialect, Kind, Path, Statement, Usage, is_field, steps};
use crate::language::syntax;

pub static DIALECT: Dialect = Dialect {
    usage,
    scopes,
    function,
    input: &["input", "raw_input", "stdin", ".stdin", "fileinput", "getpass"],
    program: &[
        "argv",
        ".argv",
        ".parse_args",
        "exit",
        ".exit",
        "._exit",
        "quit",
        "SystemExit",
        "unittest",
        "pytest",
        "doctest",
        "timeit",
        "cProfile",
    ],
    output: &["print", "pprint", ".stdout", ".stderr"],
    settings: &[
        "setrecursionlimit",
        ".setrecursionlimit",
        ".set_int_max_str_digits",
        ".stack_size",
    ],
    reflection: &["eval", "exec", "globals"],
};

const COMPREHENSIONS: [&str; 4] =
    ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];

/// The statements of the file and of its `if __name__ == "__main__"` blocks, in order.
pub fn of(tree: &Tree, text: &str) -> Option<Vec<Statement>> {
    let mut statements = Vec::new();
    for node in syntax::children(tree.root_node()) {
        let Some((condition, block)) = main_guard(node, text) else {
            statements.push(statement(node, text)?);
            continue;
        };
        // The condition gives way, so that the statements of the block that are needed can run.
        let stand_in = "(True)".to_owned();
        let condition = Statement::of(condition, Kind::Check, text, &DIALECT)?;
        statements.push(Statement { stand_in, ..condition });
        for node in syntax::children(block) {
            statements.push(Statement { guarded: true, ..statement(node, text)? });
        }
    }
    Some(statements)
}

/// The condition and the block of a plain `if __name__ == "__main__":`.
fn main_guard<'tree>(node: Node<'tree>, text: &str) -> Option<(Node<'tree>, Node<'tree>)> {
    let condition = node.child_by_field_name("condition")?;
    let written = syntax::text_of(condition, text).replace([' ', '(', ')', '"', '\''], "");
    let is_guard = matches!(written.as_str(), "__name__==__main__" | "__main__==__name__")
        && node.child_by_field_name("alternative").is_none();
    is_guard.then_some((condition, node.child_by_field_name("consequence")?))
}

pub fn statement(node: Node, text: &str) -> Option<Statement> {
    let mut statement = Statement::of(node, kind(node, text), text, &DIALECT)?;
    statement.stand_in = "pass".to_owned();
    let imports_all = syntax::descendants(node).any(|inner| inner.kind() == "wildcard_import");
    if imports_all && statement.kind == Kind::Import {
        // Nothing tells what it defines, so it is tried, and forgiven if only the demo could use it.
        statement.stand_in = lenient(node, text);
    } else {
        let is_future = node.kind() == "future_import_statement";
        statement.pinned = imports_all || is_future || is_loose_method(node, text);
        statement.lenient =
            (statement.kind == Kind::Import && !is_future).then(|| lenient(node, text));
    }
    Some(statement)
}

/// An import, on one line, that does nothing if its module is absent.
fn lenient(import: Node, text: &str) -> String {
    let quoted = syntax::text_of(import, text).replace('\\', r"\\");
    let quoted = quoted.replace('\n', r"\n").replace('\'', r"\'");
    format!(r"exec('try: {quoted}\nexcept ImportError: pass')")
}

/// A method that was pasted without its class line, and that others reach through `self`.
fn is_loose_method(node: Node, text: &str) -> bool {
    let function = node.child_by_field_name("definition").unwrap_or(node);
    let first = function.child_by_field_name("parameters").and_then(|list| list.named_child(0));
    first.is_some_and(|first| syntax::text_of(first, text) == "self")
}

fn kind(node: Node, text: &str) -> Kind {
    let inner = match node.kind() {
        "decorated_definition" => node.child_by_field_name("definition"),
        "expression_statement" => node.named_child(0),
        _ => None,
    };
    let node = inner.unwrap_or(node);
    match node.kind() {
        "import_statement" | "import_from_statement" | "future_import_statement" => Kind::Import,
        "function_definition" => Kind::Function,
        "class_definition" => Kind::Class,
        "assert_statement" => Kind::Check,
        "string" => Kind::Constant,
        "augmented_assignment" => Kind::Variable,
        "assignment" if replaces_its_function(node, text) => Kind::Outcome,
        "assignment" => match node.child_by_field_name("right").map(|value| value.kind()) {
            Some("lambda") => Kind::Function,
            Some("integer" | "float" | "string" | "true" | "false") => Kind::Constant,
            _ => Kind::Variable,
        },
        _ => Kind::Action,
    }
}

fn replaces_its_function(assignment: Node, text: &str) -> bool {
    let called = assignment.child_by_field_name("right");
    let called = called.and_then(|value| syntax::field(value, "function", text));
    called.is_some() && called == syntax::field(assignment, "left", text)
}

fn usage(path: Path) -> Option<Usage> {
    let (parent, name) = steps(path).next().filter(|(_, name)| name.kind() == "identifier")?;
    let in_import = || path.iter().any(|node| node.kind().contains("import"));
    Some(match parent.kind() {
        "keyword_argument" if is_field(parent, "name", name) => return None,
        "attribute" if is_field(parent, "attribute", name) => {
            if is_target(&path[..path.len() - 1]) { Usage::DefineMember } else { Usage::ReadMember }
        }
        "global_statement" => Usage::Global(*scopes(path).first()?),
        "function_definition" | "class_definition" if is_field(parent, "name", name) => {
            declared(path)
        }
        _ if in_import() => return is_imported_name(path).then(|| declared(path)),
        _ if is_parameter(path) => {
            let is_function =
                |node: &&Node| matches!(node.kind(), "function_definition" | "lambda");
            Usage::Declare(path.iter().rfind(is_function).map(Node::id))
        }
        _ if is_target(path) => declared(path),
        _ if is_changed(path) => Usage::Change,
        _ => Usage::Read,
    })
}

/// What binding a name means where this path ends.
fn declared(path: Path) -> Usage {
    let in_body = |&(parent, child): &(Node, Node)| {
        matches!(parent.kind(), "function_definition" | "class_definition" | "lambda")
            && is_field(parent, "body", child)
    };
    let is_loop_variable = steps(path)
        .any(|(parent, child)| parent.kind() == "for_in_clause" && is_field(parent, "left", child));
    match steps(path).find(in_body) {
        _ if is_loop_variable => Usage::Declare(scopes(path).first().copied()),
        Some((holder, _)) if holder.kind() == "class_definition" => Usage::DefineMember,
        holder => Usage::Declare(holder.map(|(function, _)| function.id())),
    }
}

/// `a` in `import a.b`, `import x as a` and `from x import a`.
fn is_imported_name(path: Path) -> bool {
    let [.., holder, parent, name] = *path else { return false };
    parent.kind() == "aliased_import"
        || (parent.named_child(0) == Some(name)
            && holder.kind().ends_with("statement")
            && !is_field(holder, "module_name", parent))
}

fn is_parameter(path: Path) -> bool {
    let wraps = |&(parent, child): &(Node, Node)| {
        (parent.kind().ends_with("_parameter") || parent.kind().ends_with("splat_pattern"))
            && parent.named_child(0) == Some(child)
    };
    steps(path)
        .find(|step| !wraps(step))
        .is_some_and(|(list, _)| list.kind().ends_with("parameters"))
}

/// Whether the end of the path is assigned to, alone or as part of a pattern.
fn is_target(path: Path) -> bool {
    const PATTERNS: [&str; 4] =
        ["pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"];
    let outside = steps(path).find(|(parent, _)| !PATTERNS.contains(&parent.kind()));
    outside.is_some_and(|(parent, child)| match parent.kind() {
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => {
            is_field(parent, "left", child)
        }
        "named_expression" => is_field(parent, "name", child),
        "as_pattern_target" | "delete_statement" => true,
        _ => false,
    })
}

/// `a` in `a[i].b = 1` and `a[i].append(1)`.
fn is_changed(path: Path) -> bool {
    let is_whole = |&(parent, child): &(Node, Node)| {
        matches!(parent.kind(), "attribute" | "subscript") && parent.named_child(0) == Some(child)
    };
    let parts = steps(path).take_while(is_whole).count();
    let path = &path[..path.len() - parts];
    parts > 0 && (is_target(path) || steps(path).next().is_some_and(|(up, _)| up.kind() == "call"))
}

fn scopes(path: Path) -> Vec<usize> {
    let mut scopes = Vec::new();
    let mut in_iterable = false;
    for (parent, child) in steps(path) {
        let sees_locals = match parent.kind() {
            // Defaults and annotations are worked out in the scope around the function.
            "function_definition" | "lambda" => {
                is_field(parent, "body", child) || is_parameter(path)
            }
            // So is the first iterable of a comprehension.
            kind if COMPREHENSIONS.contains(&kind) => {
                !(in_iterable && parent.named_child(1) == Some(child))
            }
            _ => false,
        };
        scopes.extend(sees_locals.then_some(parent.id()));
        in_iterable = parent.kind() == "for_in_clause" && !is_field(parent, "left", child);
    }
    scopes
}

fn function(path: Path, text: &str) -> Option<String> {
    let (mut class, mut variable) = (None, None);
    for (parent, child) in steps(path).rev() {
        let name = match parent.kind() {
            "class_definition" => {
                class = syntax::field(parent, "name", text);
                continue;
            }
            "function_definition" => syntax::field(parent, "name", text),
            "lambda" => variable,
            _ => None,
        };
        variable =
            (parent.kind() == "assignment").then(|| syntax::field(parent, "left", text)).flatten();
        if let Some(name) = name.filter(|_| is_field(parent, "body", child) || is_parameter(path)) {
            return Some(match class {
                Some(class) if name.starts_with("__") && name.ends_with("__") => class.to_owned(),
                Some(_) => format!(".{name}"),
                None => name.to_owned(),
            });
        }
    }
    None
}
