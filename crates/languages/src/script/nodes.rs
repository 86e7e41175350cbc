//! Finds the student's own class of nodes, in a language whose functions declare no types.

use harness_base::source::Sources;
use harness_base::value::Api;
use serde_json::{Map, Value, json};
use tree_sitter::Node;

use super::statements::ScriptSyntax;
use crate::nodes::{self, Shape};
use crate::syntax::{self, Parsed};

/// Only this many fields of a class are looked at.
const MAX_FIELDS: usize = 32;
/// Only this many syntax nodes of each statement are searched for fields, since nested functions
/// can make a statement arbitrarily large.
const MAX_NODES: usize = 400;

/// A class of the student's that takes the place of a supplied node.
pub(crate) struct OwnClass {
    pub name: String,
    /// The supplied node.
    shape: &'static Shape,
    number: String,
    links: Vec<String>,
}

/// Describes the classes to a driver. The JSON maps each supplied node's name to the name of the
/// student's class, its field for the number, and its fields for the links.
pub(crate) fn described(classes: &[OwnClass]) -> Value {
    let entry =
        |own: &OwnClass| (own.shape.name.to_owned(), json!([own.name, own.number, own.links]));
    Value::Object(classes.iter().map(entry).collect::<Map<_, _>>())
}

/// Finds the student's class for each kind of node that the exercise passes. `main` is the parsed
/// main file.
pub(crate) fn own_classes(
    language: &ScriptSyntax,
    sources: &Sources,
    main: Option<&Parsed>,
    api: &Api,
) -> Vec<OwnClass> {
    let shapes: Vec<_> = nodes::used_by(api).collect();
    if shapes.is_empty() {
        return Vec::new();
    }
    let (mut classes, mut reads_val, mut called) = (Vec::new(), false, Vec::new());
    let others: Vec<_> =
        sources.others.iter().filter_map(|it| (language.parse)(&it.text)).collect();
    for parsed in main.into_iter().chain(&others) {
        for node in parsed.nodes() {
            classes.extend(class_at(node, parsed.text));
            reads_val |= member_at(node, parsed.text).is_some_and(|(_, field)| field == "val");
            called.extend(callee_at(node, parsed.text));
        }
    }
    let own_for = |shape: &'static Shape| {
        let ((name, _), layout) = shape.own_class(&classes, |(name, fields)| (name, fields))?;
        // The student's class is only a helper, and not the node type, if the code constructs our
        // `ListNode` or `TreeNode`, or reads a `val` field that the class lacks.
        let is_helper = called.contains(&shape.name) || (reads_val && layout.number != "val");
        if is_helper && name != shape.name {
            return None;
        }
        let links = layout.links.iter().map(ToString::to_string).collect();
        Some(OwnClass { name: name.clone(), shape, number: layout.number.to_owned(), links })
    };
    shapes.into_iter().filter_map(own_for).collect()
}

/// Returns the name and the fields of a class, or of a JavaScript function that is used as one.
fn class_at(node: Node, text: &str) -> Option<(String, Vec<String>)> {
    let name = match node.kind() {
        "class_definition" | "class_declaration" | "function_declaration" => node,
        "class" | "function_expression" => node.parent()?,
        _ => return None,
    };
    let name = syntax::field(name, "name", text)?;
    let body = node.child_by_field_name("body")?;
    let mut fields = Vec::new();
    for member in syntax::children(body) {
        let is_constructor = ["__init__", "constructor"]
            .contains(&syntax::field(member, "name", text).unwrap_or_default());
        if is_constructor || node.kind().starts_with("function") {
            fields.extend(
                syntax::descendants(member)
                    .take(MAX_NODES)
                    .filter_map(|it| assigned_field(it, text)),
            );
        } else {
            fields.extend(declared_field(member, text));
        }
    }
    let mut distinct: Vec<String> = Vec::new();
    for field in fields.into_iter().take(MAX_FIELDS) {
        if !field.starts_with("__") && !distinct.iter().any(|known| known == field) {
            distinct.push(field.to_owned());
        }
    }
    Some((name.to_owned(), distinct))
}

/// Returns the `next` of `self.next = ...`, which may be one of several targets.
fn assigned_field<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    let (object, field) = member_at(node, text)?;
    let parent = node.parent()?;
    let is_target =
        parent.kind() == "pattern_list" || parent.child_by_field_name("left") == Some(node);
    if is_target && ["self", "this"].contains(&object) { Some(field) } else { None }
}

/// Returns the field that a member of a class's body declares, as in a dataclass.
fn declared_field<'a>(member: Node, text: &'a str) -> Option<&'a str> {
    match member.kind() {
        "field_definition" => syntax::field(member, "property", text),
        "expression_statement" => syntax::field(member.named_child(0)?, "left", text),
        _ => None,
    }
}

/// Returns the two sides of `object.field`.
fn member_at<'a>(node: Node, text: &'a str) -> Option<(&'a str, &'a str)> {
    let field = match node.kind() {
        "attribute" => "attribute",
        "member_expression" => "property",
        _ => return None,
    };
    syntax::field(node, "object", text).zip(syntax::field(node, field, text))
}

fn callee_at<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    match node.kind() {
        "call" => syntax::field(node, "function", text),
        "new_expression" => syntax::field(node, "constructor", text),
        _ => None,
    }
}
