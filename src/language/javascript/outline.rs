//! JavaScript's top-level statements, and its rules for names.

use tree_sitter::{Node, Tree};

use super::modules;
use crate::language::script::outline::{Dialect, Kind, Path, Statement, Usage, is_field, steps};
use crate::language::syntax;

pub static DIALECT: Dialect = Dialect {
    usage,
    scopes,
    function,
    input: &[
        "stdin",
        ".stdin",
        ".createInterface",
        ".question",
        "prompt",
        "readline",
        "readLine",
        "<prompt-sync>",
        "<readline-sync>",
    ],
    program: &[
        "argv",
        ".argv",
        ".exit",
        ".main",
        ".readFileSync",
        "describe",
        "it",
        "test",
        "suite",
        "expect",
        "document",
        "window",
        "alert",
    ],
    output: &["console", ".stdout", ".stderr", "assert"],
    settings: &[".prototype", "globalThis", "global"],
    reflection: &["eval"],
};

const BLOCKS: [&str; 5] =
    ["statement_block", "for_statement", "for_in_statement", "catch_clause", "switch_body"];

/// The statements of the file, in order. Each variable of a declaration counts as one.
pub fn of(tree: &Tree, text: &str) -> Option<Vec<Statement>> {
    let mut statements = Vec::new();
    for outer in syntax::children(tree.root_node()) {
        let node = outer.child_by_field_name("declaration").unwrap_or(outer);
        if matches!(node.kind(), "lexical_declaration" | "variable_declaration") {
            for declarator in syntax::children(node) {
                statements.push(variable(declarator, node, text)?);
            }
            continue;
        }
        let mut statement = outline(outer, kind(node, text), text)?;
        // Its names stay declared, for the code that assigns or exports them.
        let declared = statement.declares.iter().map(|name| format!("var {name};"));
        statement.stand_in = format!(";{}", declared.collect::<String>());
        let is_directive = node.named_child(0).is_some_and(|inner| inner.kind() == "string");
        statement.pinned = is_directive && node.kind() == "expression_statement";
        statements.push(statement);
    }
    Some(statements)
}

fn variable(declarator: Node, declaration: Node, text: &str) -> Option<Statement> {
    let statement = outline(declarator, kind(declarator, text), text)?;
    let unset: Vec<_> = statement.declares.iter().map(|name| format!("{name} = void 0")).collect();
    // The `;` that a line break implied after the old value may not follow the new one.
    let end = if declarator.end_byte() == declaration.end_byte() { ";" } else { "" };
    let is_import =
        statement.kind == Kind::Import && !syntax::text_of(declarator, text).contains('\n');
    let parts =
        syntax::field(declarator, "name", text).zip(syntax::field(declarator, "value", text));
    let lenient = parts.filter(|(_, value)| is_import && value.starts_with("require(")).map(
        |(name, value)| {
            format!(
                "{name} = (() => {{ try {{ return {value} }} catch {{ return {{}} }} }})(){end}"
            )
        },
    );
    let stand_in = unset.join(", ") + end;
    Some(Statement { pinned: unset.is_empty(), stand_in, lenient, ..statement })
}

/// Loading a module counts as a mention of its name.
fn outline(node: Node, kind: Kind, text: &str) -> Option<Statement> {
    let mut statement = Statement::of(node, kind, text, &DIALECT)?;
    if statement.functions.is_empty() {
        let loaded = syntax::descendants(node).filter_map(|inner| modules::specifier(inner, text));
        statement.effects.mentions.extend(loaded.map(|module| format!("<{module}>")));
    }
    Some(statement)
}

fn kind(node: Node, text: &str) -> Kind {
    let inner = node.named_child(0).filter(|_| node.kind() == "expression_statement");
    let node = inner.unwrap_or(node);
    let value = match node.kind() {
        "import_statement" => return Kind::Import,
        "class_declaration" => return Kind::Class,
        "export_statement" | "string" | "empty_statement" | "hash_bang_line" => {
            return Kind::Constant;
        }
        "variable_declarator" => node.child_by_field_name("value"),
        "assignment_expression" => node.child_by_field_name("right"),
        _ if is_function(node) => return Kind::Function,
        _ => return Kind::Action,
    };
    let Some(value) = value else { return Kind::Variable };
    let mut chain = std::iter::successors(Some(value), |part| part.named_child(0));
    match value.kind() {
        "number" | "string" | "true" | "false" => Kind::Constant,
        "class" => Kind::Class,
        _ if is_function(value) => Kind::Function,
        _ if chain.any(|part| modules::specifier(part, text).is_some()) => Kind::Import,
        _ => Kind::Variable,
    }
}

pub fn is_function(node: Node) -> bool {
    node.is_named() && (node.kind().contains("function") || node.kind() == "method_definition")
}

fn usage(path: Path) -> Option<Usage> {
    let (parent, name) = steps(path).next()?;
    match name.kind() {
        "identifier"
        | "shorthand_property_identifier"
        | "shorthand_property_identifier_pattern" => {}
        "property_identifier" | "private_property_identifier" => {
            let defines = match parent.kind() {
                "member_expression" => binding(&path[..path.len() - 1]).is_some(),
                kind => kind != "pair_pattern",
            };
            return Some(if defines { Usage::DefineMember } else { Usage::ReadMember });
        }
        _ => return None,
    }
    let is_name = is_field(parent, "name", name);
    Some(match parent.kind() {
        "import_specifier" if is_name && parent.child_by_field_name("alias").is_some() => {
            return None;
        }
        "import_specifier" | "import_clause" | "namespace_import" => Usage::Declare(None),
        "export_specifier" if !is_name => Usage::DefineMember,
        "function_declaration" | "generator_function_declaration" if is_name => {
            // A function in a block at the top level is global too, outside strict mode.
            Usage::Declare(enclosing_function(&path[..path.len() - 1]))
        }
        "class_declaration" if is_name => Usage::Declare(scopes(path).first().copied()),
        "function_expression" | "generator_function" if is_name => {
            Usage::Declare(Some(parent.id()))
        }
        _ => binding(path).unwrap_or(if is_changed(path) { Usage::Change } else { Usage::Read }),
    })
}

/// How the end of the path gets a value, alone or as part of a pattern, if it does.
fn binding(path: Path) -> Option<Usage> {
    let in_pattern = |&(parent, child): &(Node, Node)| {
        parent.kind().ends_with("pattern") && !is_field(parent, "right", child)
    };
    let (parent, child) = steps(path).find(|step| !in_pattern(step))?;
    let declared = |keyword: Option<Node>| match keyword.map(|keyword| keyword.kind()) {
        Some("let" | "const") => Usage::Declare(scopes(path).first().copied()),
        _ => Usage::Declare(enclosing_function(path)),
    };
    match parent.kind() {
        "variable_declarator" if is_field(parent, "name", child) => {
            let declaration = path.iter().rfind(|node| node.kind().ends_with("declaration"));
            Some(declared(declaration.and_then(|declaration| declaration.child(0))))
        }
        "for_in_statement" if is_field(parent, "left", child) => {
            Some(parent.child_by_field_name("kind").map_or(Usage::Assign, |k| declared(Some(k))))
        }
        "formal_parameters" => Some(Usage::Declare(enclosing_function(path))),
        _ if is_field(parent, "parameter", child) => Some(Usage::Declare(Some(parent.id()))),
        "assignment_expression" | "augmented_assignment_expression" => {
            is_field(parent, "left", child).then_some(Usage::Assign)
        }
        "update_expression" => Some(Usage::Assign),
        _ => None,
    }
}

/// `a` in `a[i].b = 1` and `a[i].push(1)`.
fn is_changed(path: Path) -> bool {
    let parts =
        steps(path).take_while(|&(parent, child)| is_field(parent, "object", child)).count();
    let path = &path[..path.len() - parts];
    let is_called = steps(path).next().is_some_and(|(up, part)| is_field(up, "function", part));
    parts > 0 && (is_called || binding(path).is_some())
}

fn enclosing_function(path: Path) -> Option<usize> {
    steps(path).map(|(parent, _)| parent).find(|&node| is_function(node)).map(|node| node.id())
}

fn scopes(path: Path) -> Vec<usize> {
    let holders = steps(path).map(|(parent, _)| parent);
    let scopes = holders.filter(|&node| is_function(node) || BLOCKS.contains(&node.kind()));
    scopes.map(|node| node.id()).collect()
}

/// A function with no name, such as a callback, counts as run by the statement that holds it.
fn function(path: Path, text: &str) -> Option<String> {
    let (end, _) = path.split_last()?;
    let index = path.iter().position(|&node| is_function(node))?;
    let function = path[index];
    let is_expression = matches!(function.kind(), "function_expression" | "generator_function");
    let own_name = function.child_by_field_name("name").filter(|_| !is_expression);
    if own_name == Some(*end) {
        return None;
    }
    let holder = index.checked_sub(1).map(|index| path[index]);
    let given = holder.and_then(|holder| match holder.kind() {
        "variable_declarator" => holder.child_by_field_name("name"),
        "pair" => holder.child_by_field_name("key"),
        "field_definition" => holder.child_by_field_name("property"),
        "assignment_expression"
            if syntax::field(holder, "left", text) != Some("module.exports") =>
        {
            let target = holder.child_by_field_name("left")?;
            target.child_by_field_name("property").or(Some(target))
        }
        _ => None,
    });
    let name = given.or(own_name)?;
    Some(match syntax::text_of(name, text) {
        "constructor" => syntax::field(path[index.checked_sub(2)?], "name", text)?.to_owned(),
        written if name.kind() == "identifier" => written.to_owned(),
        written => format!(".{written}"),
    })
}
