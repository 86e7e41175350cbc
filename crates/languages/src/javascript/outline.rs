//! Reads JavaScript's top-level statements, and applies its rules for the scope of names.

use tree_sitter::Node;

use crate::nodes::SHAPES;
use crate::script::statements::{
    Ancestry, ScriptSyntax, Statement, StatementKind, Usage, is_field, steps,
};
use crate::syntax::{self, Elements, Parsed, grammars};

pub(crate) static SYNTAX: ScriptSyntax = ScriptSyntax {
    parse,
    statements,
    usage,
    function,
    output: &["console", ".stdout", ".exit"],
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
        "argv",
        ".argv",
        "readFileSync",
        ".readFileSync",
        "document",
    ],
    settings: &[],
};

pub(crate) fn parse(text: &str) -> Option<Parsed<'_>> {
    grammars::JAVASCRIPT.parse(text)
}

const BLOCKS: [&str; 5] =
    ["statement_block", "for_statement", "for_in_statement", "catch_clause", "switch_body"];

/// Returns the statements of the file, in order.
pub(crate) fn statements(parsed: &Parsed) -> Option<Vec<Statement>> {
    let (text, elements) = (parsed.text, &parsed.elements());
    syntax::children(parsed.root())
        .into_iter()
        .map(|node| statement(node, elements, text))
        .collect()
}

fn statement(node: Node, elements: &Elements, text: &str) -> Option<Statement> {
    let mut statement = Statement::of(node, kind(node, elements, text), elements, text, &SYNTAX)?;
    // Loading a module counts as reading its name.
    if statement.functions.is_empty() {
        let loaded = syntax::descendants(node).filter_map(|inner| specifier(inner, text));
        statement.effects.reads.extend(loaded.map(|module| format!("<{module}>")));
        // An immediately invoked function can define members with `return { twice }`.
        let shorthands =
            syntax::descendants(node).filter(|n| n.kind() == "shorthand_property_identifier");
        let names = shorthands.map(|name| syntax::text_of(name, text));
        let local = names.filter(|name| !statement.effects.reads.contains(*name));
        statement.members.extend(local.map(|name| format!(".{name}")));
    }
    // A statement that is cut still declares its names, since other code may assign or export them.
    // Node classes are the exception, because we supply them.
    let is_node = |name: &str| SHAPES.iter().any(|shape| shape.name == name);
    let declared = statement.declares.iter().filter(|name| !is_node(name));
    let declared: String = declared.map(|name| format!("var {name};")).collect();
    statement.stand_in = format!(";{declared}{}", syntax::erase(text, node.byte_range()).1);
    Some(statement)
}

fn kind(node: Node, elements: &Elements, text: &str) -> StatementKind {
    let inner = match node.kind() {
        "expression_statement" => node.named_child(0),
        _ => node.child_by_field_name("declaration"),
    };
    let node = inner.unwrap_or(node);
    match node.kind() {
        "import_statement" => StatementKind::Import,
        "class_declaration" | "export_statement" => StatementKind::Definition,
        "string" | "empty_statement" | "hash_bang_line" => StatementKind::Constant,
        "lexical_declaration" | "variable_declaration" => {
            let values = syntax::children(node).into_iter().map(|d| d.child_by_field_name("value"));
            let kinds = values.map(|value| kind_of_value(value, elements, text));
            kinds
                .reduce(|a, b| if a == b { a } else { StatementKind::Variable })
                .unwrap_or(StatementKind::Variable)
        }
        "assignment_expression" => match syntax::field(node, "left", text) {
            Some(left) if left.starts_with("module.exports") || left.starts_with("exports.") => {
                StatementKind::Definition
            }
            _ => kind_of_value(node.child_by_field_name("right"), elements, text),
        },
        _ if elements.is_callable(node) => StatementKind::Definition,
        _ => StatementKind::Action,
    }
}

fn kind_of_value(value: Option<Node>, elements: &Elements, text: &str) -> StatementKind {
    let Some(value) = value else { return StatementKind::Variable };
    let mut chain = std::iter::successors(Some(value), |part| part.named_child(0));
    match value.kind() {
        "number" | "string" | "true" | "false" => StatementKind::Constant,
        "class" => StatementKind::Definition,
        _ if elements.is_callable(value) => StatementKind::Definition,
        _ if chain.any(|part| specifier(part, text).is_some()) => StatementKind::Import,
        _ => StatementKind::Variable,
    }
}

fn usage(path: Ancestry, elements: &Elements) -> Option<Usage> {
    let (parent, name) = steps(path).next()?;
    match name.kind() {
        "identifier"
        | "shorthand_property_identifier"
        | "shorthand_property_identifier_pattern" => {}
        "property_identifier" | "private_property_identifier" => {
            let defines = match parent.kind() {
                "member_expression" => binding(&path[..path.len() - 1], elements).is_some(),
                kind => kind != "pair_pattern",
            };
            return Some(if defines { Usage::AssignMember } else { Usage::ReadMember });
        }
        _ => return None,
    }
    let is_name = is_field(parent, "name", name);
    let around = &path[..path.len() - 1];
    Some(match parent.kind() {
        "import_specifier" if is_name && parent.child_by_field_name("alias").is_some() => {
            return None;
        }
        "import_specifier" | "import_clause" | "namespace_import" => Usage::Declare,
        "export_specifier" if !is_name => Usage::AssignMember,
        // A function in a block at the top level is global too, outside strict mode.
        "function_declaration" | "generator_function_declaration" if is_name => {
            declared_in(around, Scope::Function, elements)
        }
        "class_declaration" if is_name => declared_in(around, Scope::Block, elements),
        "function_expression" | "generator_function" if is_name => {
            Usage::Local(parent.byte_range())
        }
        _ => binding(path, elements).unwrap_or(if is_altered(path, elements) {
            Usage::Alter
        } else {
            Usage::Read
        }),
    })
}

/// How far a declared name reaches: `var` through its function, and `let` through its block.
#[derive(PartialEq)]
enum Scope {
    Function,
    Block,
}

/// Returns the usage for a declaration of the name at the end of `path`: local to the innermost
/// enclosing scope, or else top-level.
fn declared_in(path: Ancestry, scope: Scope, elements: &Elements) -> Usage {
    let is_scope = |node: Node| {
        elements.is_callable(node) || (scope == Scope::Block && BLOCKS.contains(&node.kind()))
    };
    let innermost = steps(path).find(|&(parent, _)| is_scope(parent));
    innermost.map_or(Usage::Declare, |(scope, _)| Usage::Local(scope.byte_range()))
}

/// If the name at the end of `path` is declared or assigned there, directly or by destructuring,
/// returns which. Otherwise returns `None`.
fn binding(path: Ancestry, elements: &Elements) -> Option<Usage> {
    let in_pattern = |&(parent, child): &(Node, Node)| {
        parent.kind().ends_with("pattern") && !is_field(parent, "right", child)
    };
    let (parent, child) = steps(path).find(|step| !in_pattern(step))?;
    let declared = |keyword: Option<Node>| match keyword.map(|keyword| keyword.kind()) {
        Some("let" | "const") => declared_in(path, Scope::Block, elements),
        _ => declared_in(path, Scope::Function, elements),
    };
    match parent.kind() {
        "variable_declarator" if is_field(parent, "name", child) => {
            let declaration = path.iter().rfind(|node| node.kind().ends_with("declaration"));
            Some(declared(declaration.and_then(|declaration| declaration.child(0))))
        }
        "for_in_statement" if is_field(parent, "left", child) => {
            Some(parent.child_by_field_name("kind").map_or(Usage::Assign, |k| declared(Some(k))))
        }
        "formal_parameters" => Some(declared_in(path, Scope::Function, elements)),
        _ if is_field(parent, "parameter", child) => Some(Usage::Local(parent.byte_range())),
        "assignment_expression" | "augmented_assignment_expression"
            if is_field(parent, "left", child) =>
        {
            Some(Usage::Assign)
        }
        "update_expression" => Some(Usage::Assign),
        _ => None,
    }
}

fn is_altered(path: Ancestry, elements: &Elements) -> bool {
    let parts =
        steps(path).take_while(|&(parent, child)| is_field(parent, "object", child)).count();
    binding(&path[..path.len() - parts], elements).is_some()
}

/// Returns the name of the outermost function around the end of `path`. An anonymous function, such
/// as a callback, gives `None`, so its code counts as run by the statement that contains it.
fn function(path: Ancestry, elements: &Elements, text: &str) -> Option<String> {
    let (end, _) = path.split_last()?;
    let index = path.iter().position(|&node| elements.is_callable(node))?;
    let function = path[index];
    let is_expression = matches!(function.kind(), "function_expression" | "generator_function");
    let own_name = if is_expression { None } else { elements.at(function)?.name };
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

/// Returns the path in `import ... from "path"`, `require("path")` and the like.
pub(crate) fn specifier<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    let string = match syntax::field(node, "function", text) {
        Some("require" | "import") => node.child_by_field_name("arguments")?.named_child(0)?,
        _ => node.child_by_field_name("source")?,
    };
    Some(syntax::text_of(string, text).trim_matches(['"', '\'', '`']))
}
