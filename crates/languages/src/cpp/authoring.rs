//! Reads signatures in C++ for `harness new`.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use super::types::TYPES;
use crate::authoring::{Authoring, Declaration, SourceType, constant, with_braces};
use crate::native::declarator::{self, Declared};
use crate::syntax::{Element, Elements, children, field, text_of};

pub(crate) const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.cpp"),
    placeholder,
    declare,
    with_body: with_braces,
    print_words: &["cout", "printf("],
};

fn declare(function: &Element, elements: &Elements, text: &str) -> Option<Declaration> {
    let (node, around) = (function.node, elements.class_around(function));
    let (function, params) = declarator::function(function, text)?;
    let (class, name) = match function.name.rsplit_once("::") {
        Some((class, name)) => (Some(class), name),
        None => (around.and_then(|class| class.name_in(text)), function.name),
    };
    let access = std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling)
        .find(|earlier| earlier.kind() == "access_specifier");
    let is_public = match access {
        Some(access) => text_of(access, text) == "public",
        None => around.is_none_or(|class| class.node.kind() == "struct_specifier"),
    };
    let spelled = |declared: &Declared| {
        let SourceType { text, kind } = SourceType::of(declared.base, text, kind);
        // The only pointer types that an exercise can pass are `ListNode*` and `TreeNode*`.
        let is_node = matches!(kind, Some(Type::ListNode | Type::TreeNode));
        let kind = if declared.pointers <= usize::from(is_node) { kind } else { None };
        SourceType { text: text + &"*".repeat(declared.pointers), kind }
    };
    Some(Declaration {
        name: name.to_owned(),
        class: class.map(str::to_owned),
        is_constructor: class == Some(name),
        is_public: is_public && name.chars().all(|c| c.is_alphanumeric() || c == '_'),
        params: params.iter().map(|param| (param.name.to_owned(), spelled(param))).collect(),
        returns: spelled(&function),
        code: text_of(node, text).to_owned(),
        ..Declaration::default()
    })
}

fn kind(node: Node, text: &str) -> Option<Type> {
    let inner = |name| kind(node.child_by_field_name(name)?, text);
    match node.kind() {
        "qualified_identifier" => inner("name"),
        "type_descriptor" => inner("type"),
        "template_type" => {
            let args = children(node.child_by_field_name("arguments")?);
            TYPES.read(field(node, "name", text)?, args.into_iter().map(|arg| kind(arg, text)))
        }
        _ => TYPES.read(field(node, "name", text).unwrap_or(text_of(node, text)), []),
    }
}

fn placeholder(Signature { returns, .. }: &Signature) -> Option<String> {
    let is_node = matches!(returns, Type::ListNode | Type::TreeNode);
    let value =
        if is_node { format!("new {returns}(1)") } else { constant(returns, ["{", "}"], "\"a\"")? };
    Some(format!("return {value};"))
}
