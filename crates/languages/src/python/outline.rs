//! Reads Python's top-level statements, and applies its rules for the scope of names.

use tree_sitter::Node;

use crate::script::statements::{
    Ancestry, ScriptSyntax, Statement, StatementKind, Usage, is_field, steps,
};
use crate::syntax::{self, Elements, Parsed, Role, grammars};

pub(crate) static SYNTAX: ScriptSyntax = ScriptSyntax {
    parse,
    statements,
    usage,
    function,
    output: &[
        "print", "pprint", ".pprint", ".stdout", "stdout", "exit", "quit", ".exit", ".testmod",
        ".main",
    ],
    input: &[
        "input",
        "raw_input",
        "stdin",
        ".stdin",
        "fileinput",
        "getpass",
        "argv",
        ".argv",
        ".parse_args",
    ],
    settings: &[
        "setrecursionlimit",
        ".setrecursionlimit",
        ".set_int_max_str_digits",
        ".stack_size",
    ],
};

/// Parses a file with its comment lines blanked. For each line in a block of comments, the grammar
/// rescans the rest of the block. So a long block would exceed the parser's work limit.
pub(crate) fn parse(text: &str) -> Option<Parsed<'_>> {
    let blanked = text.split('\n').map(|line| {
        let may_end_a_string = line.contains("\"\"\"") || line.contains("'''");
        let is_comment = line.trim_start().starts_with('#') && !may_end_a_string;
        if is_comment { " ".repeat(line.len()) } else { line.to_owned() }
    });
    let blanked = blanked.collect::<Vec<_>>().join("\n");
    Some(grammars::PYTHON.parse(&blanked)?.with_original_text(text))
}

/// Returns the statements of the file and of its `if __name__ == "__main__"` blocks, in order.
pub(crate) fn statements(parsed: &Parsed) -> Option<Vec<Statement>> {
    let (text, elements) = (parsed.text, &parsed.elements());
    let mut statements = Vec::new();
    for node in syntax::children(parsed.root()) {
        let Some((condition, block)) = main_guard(node, text) else {
            statements.push(statement(node, elements, text)?);
            continue;
        };
        // The condition is replaced with `True`, so that the needed statements of the block can
        // run.
        let stand_in = format!("(True{})", syntax::erase(text, condition.byte_range()).1);
        let condition =
            Statement::of(condition, StatementKind::MainGuard, elements, text, &SYNTAX)?;
        statements.push(Statement { stand_in, ..condition });
        for node in syntax::children(block) {
            statements.push(statement(node, elements, text)?);
        }
    }
    Some(statements)
}

/// Returns the condition and the block, if the node is a plain `if __name__ == "__main__":`.
fn main_guard<'tree>(node: Node<'tree>, text: &str) -> Option<(Node<'tree>, Node<'tree>)> {
    let condition = node.child_by_field_name("condition")?;
    let written = syntax::text_of(condition, text).replace([' ', '(', ')', '"', '\''], "");
    let is_guard = matches!(written.as_str(), "__name__==__main__" | "__main__==__name__")
        && node.child_by_field_name("alternative").is_none();
    if !is_guard {
        return None;
    }
    Some((condition, node.child_by_field_name("consequence")?))
}

fn statement(node: Node, elements: &Elements, text: &str) -> Option<Statement> {
    let mut statement = Statement::of(node, kind(node, elements), elements, text, &SYNTAX)?;
    let line_ends = syntax::erase(text, node.byte_range()).1;
    // We cannot tell which names `import *` defines. So even if it is cut as unused, it is replaced
    // by an import that ignores a missing module.
    let imports_all = syntax::children(node).iter().any(|part| part.kind() == "wildcard_import");
    let tried = if imports_all { optional_import(node, text) } else { String::new() };
    statement.stand_in = format!("({tried}{line_ends})");
    Some(statement)
}

/// Rewrites an import as one line that does nothing if the module is absent.
fn optional_import(import: Node, text: &str) -> String {
    let quoted = syntax::text_of(import, text).replace('\\', r"\\");
    let quoted = quoted.replace('\n', r"\n").replace('\'', r"\'");
    format!(r"exec('try: {quoted}\nexcept ImportError: pass')")
}

fn kind(statement: Node, elements: &Elements) -> StatementKind {
    let node = match statement.kind() {
        "expression_statement" => statement.named_child(0).unwrap_or(statement),
        _ => statement,
    };
    match elements.role_of(node) {
        Some(Role::Import) => return StatementKind::Import,
        Some(Role::Function | Role::Class) => return StatementKind::Definition,
        _ => {}
    }
    match node.kind() {
        "decorated_definition" => StatementKind::Definition,
        "string" | "future_import_statement" | "pass_statement" => StatementKind::Constant,
        "augmented_assignment" => StatementKind::Variable,
        "assignment" => match node.child_by_field_name("right").map(|value| value.kind()) {
            Some("lambda") => StatementKind::Definition,
            Some("integer" | "float" | "string" | "true" | "false") => StatementKind::Constant,
            _ => StatementKind::Variable,
        },
        _ => StatementKind::Action,
    }
}

fn usage(path: Ancestry, elements: &Elements) -> Option<Usage> {
    let (parent, name) = steps(path).next().filter(|(_, name)| name.kind() == "identifier")?;
    let in_import = || path.iter().any(|node| node.kind().contains("import"));
    let is_defined_name = elements.at(parent).is_some_and(|definition| {
        matches!(definition.role, Role::Function | Role::Class) && definition.name == Some(name)
    });
    Some(match parent.kind() {
        "keyword_argument" if is_field(parent, "name", name) => return None,
        "attribute" if is_field(parent, "attribute", name) => {
            if is_target(&path[..path.len() - 1]) { Usage::AssignMember } else { Usage::ReadMember }
        }
        "global_statement" => Usage::Global(body(path, elements)?.1.byte_range()),
        _ if is_defined_name => declared(path, elements),
        _ if in_import() => return is_imported_name(path).then(|| declared(path, elements)),
        _ if is_parameter(path) => {
            let function = path.iter().rfind(|node| elements.is_callable(**node))?;
            Usage::Local(elements.at(*function)?.body?.byte_range())
        }
        _ if is_target(path) => declared(path, elements),
        _ if is_altered(path) => Usage::Alter,
        _ => Usage::Read,
    })
}

/// Finds the innermost function or class whose body holds the end of the path. Returns its role and
/// that body.
fn body<'tree>(path: Ancestry<'_, 'tree>, elements: &Elements) -> Option<(Role, Node<'tree>)> {
    for (parent, child) in steps(path) {
        if let Some(definition) = elements.at(parent)
            && definition.body == Some(child)
        {
            return Some((definition.role, child));
        }
    }
    None
}

/// Classifies an assignment to the name at the end of `path`: it makes a local variable, a class
/// member or a global.
fn declared(path: Ancestry, elements: &Elements) -> Usage {
    let comprehension = steps(path).find(|(_, child)| child.kind() == "for_in_clause");
    match (comprehension, body(path, elements)) {
        (Some((comprehension, _)), _) => Usage::Local(comprehension.byte_range()),
        (None, Some((Role::Class, _))) => Usage::AssignMember,
        (None, Some((_, body))) => Usage::Local(body.byte_range()),
        (None, None) => Usage::Declare,
    }
}

/// Whether the path ends at the name that an import binds: `a` in `import a.b`, `import x as a` or
/// `from x import a`.
fn is_imported_name(path: Ancestry) -> bool {
    let [.., holder, parent, name] = *path else { return false };
    parent.kind() == "aliased_import"
        || (parent.named_child(0) == Some(name)
            && holder.kind().ends_with("statement")
            && !is_field(holder, "module_name", parent))
}

fn is_parameter(path: Ancestry) -> bool {
    let wraps = |&(parent, child): &(Node, Node)| {
        (parent.kind().ends_with("_parameter") || parent.kind().ends_with("splat_pattern"))
            && parent.named_child(0) == Some(child)
    };
    steps(path)
        .find(|step| !wraps(step))
        .is_some_and(|(list, _)| list.kind().ends_with("parameters"))
}

/// Whether the end of the path is assigned to, alone or as part of a pattern.
fn is_target(path: Ancestry) -> bool {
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

fn is_altered(path: Ancestry) -> bool {
    let is_whole = |&(parent, child): &(Node, Node)| {
        matches!(parent.kind(), "attribute" | "subscript") && parent.named_child(0) == Some(child)
    };
    is_target(&path[..path.len() - steps(path).take_while(is_whole).count()])
}

fn function(path: Ancestry, elements: &Elements, text: &str) -> Option<String> {
    let mut class = None;
    for (parent, child) in steps(path).rev() {
        let Some(element) = elements.at(parent) else { continue };
        let name = match element.role {
            Role::Class => {
                class = element.name_in(text);
                continue;
            }
            Role::Function => element.name_in(text),
            Role::Closure if element.parent.kind() == "assignment" => {
                syntax::field(element.parent, "left", text)
            }
            _ => None,
        };
        if let Some(name) = name
            && (element.body == Some(child) || is_parameter(path))
        {
            // A method may have been pasted without its class line.
            let takes_self = element
                .parameters
                .is_some_and(|list| syntax::text_of(list, text).starts_with("(self"));
            return Some(match class {
                Some(class) if name.starts_with("__") && name.ends_with("__") => class.to_owned(),
                None if !takes_self => name.to_owned(),
                _ => format!(".{name}"),
            });
        }
    }
    None
}
