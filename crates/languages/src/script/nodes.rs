//! The student's own class of nodes, in a language whose functions do not declare their types.

use harness_base::source::Sources;
use harness_base::value::Api;
use serde_json::{Map, Value, json};
use tree_sitter::Node;

use super::statements::ScriptSyntax;
use crate::nodes::{self, Shape};
use crate::syntax;

/// Only so many fields of a class are looked at.
const MAX_FIELDS: usize = 32;
/// Functions may nest without end, so only the start of each statement is searched for fields.
const MAX_NODES: usize = 400;

pub struct OwnClass {
    pub name: String,
    number: String,
    links: Vec<String>,
}

/// For a driver: by the name of each supplied class that the student has one in place of, the name
/// of theirs, its number's field and its links' fields.
pub fn described(language: &ScriptSyntax, sources: &Sources, api: &Api) -> Value {
    let own = own_classes(language, sources, api).into_iter();
    let entry = |(shape, own): (&Shape, OwnClass)| {
        (shape.name.to_owned(), json!([own.name, own.number, own.links]))
    };
    Value::Object(own.map(entry).collect::<Map<_, _>>())
}

/// Each kind of node that the exercise passes and the files have a class for, with that class.
pub fn own_classes(
    language: &ScriptSyntax,
    sources: &Sources,
    api: &Api,
) -> Vec<(&'static Shape, OwnClass)> {
    let shapes: Vec<_> = nodes::used_by(api).collect();
    if shapes.is_empty() {
        return Vec::new();
    }
    let (mut classes, mut reads_val, mut called) = (Vec::new(), false, Vec::new());
    for file in sources.all() {
        let Some(tree) = (language.parse)(&file.text) else { continue };
        for node in syntax::descendants(tree.root_node()) {
            classes.extend(class_at(node, &file.text));
            reads_val |= member_at(node, &file.text).is_some_and(|(_, field)| field == "val");
            called.extend(callee_at(node, &file.text));
        }
    }
    let own_for = |shape: &'static Shape| {
        let ((name, _), layout) = shape.own_class(&classes, |(name, fields)| (name, fields))?;
        // Code that makes the supplied node, or reads a `val` that this class lacks, has the class
        // only as a helper.
        let is_helper = called.contains(&shape.name) || (reads_val && layout.number != "val");
        if is_helper && name != shape.name {
            return None;
        }
        let links = layout.links.iter().map(ToString::to_string).collect();
        Some((shape, OwnClass { name: name.clone(), number: layout.number.to_owned(), links }))
    };
    shapes.into_iter().filter_map(own_for).collect()
}

/// The name and the fields of a class, or of a JavaScript function that is used as one.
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

/// The `next` of `self.next = ...`, which may be one of several on the left.
fn assigned_field<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    let (object, field) = member_at(node, text)?;
    let parent = node.parent()?;
    let is_target =
        parent.kind() == "pattern_list" || parent.child_by_field_name("left") == Some(node);
    (is_target && ["self", "this"].contains(&object)).then_some(field)
}

/// A field that stands in the class's body, as in a dataclass.
fn declared_field<'a>(member: Node, text: &'a str) -> Option<&'a str> {
    match member.kind() {
        "field_definition" => syntax::field(member, "property", text),
        "expression_statement" => syntax::field(member.named_child(0)?, "left", text),
        _ => None,
    }
}

/// The two sides of `object.field`.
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
