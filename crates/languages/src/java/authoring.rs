//! Reads signatures in Java for `harness new`.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use super::types::{TYPES, result_type};
use crate::authoring::{Authoring, Declaration, SourceType, constant, with_braces};
use crate::syntax::{Element, Elements, Role, children, field, text_of};

pub(crate) const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.java"),
    placeholder,
    declare,
    with_body: with_braces,
    print_words: &["System.out"],
};

fn declare(function: &Element, elements: &Elements, text: &str) -> Option<Declaration> {
    let node = function.node;
    let modifiers = node.child(0).filter(|first| first.kind() == "modifiers");
    let is = |word| {
        modifiers
            .is_some_and(|all| text_of(all, text).split_whitespace().any(|found| found == word))
    };
    let class = elements.class_around(function).and_then(|class| class.name_in(text));
    let param = |param: Node| {
        let spelled = SourceType::of(param.child_by_field_name("type"), text, kind);
        let name = field(param, "name", text).unwrap_or(text_of(param, text));
        (name.to_owned(), spelled.in_lists(dimensions(param, text)))
    };
    Some(Declaration {
        name: function.name_in(text)?.to_owned(),
        class: if is("static") { None } else { class.map(str::to_owned) },
        is_constructor: function.role == Role::Constructor,
        is_public: is("public"),
        params: children(function.parameters?).into_iter().map(param).collect(),
        returns: SourceType::of(node.child_by_field_name("type"), text, kind),
        code: text_of(node, text).to_owned(),
        ..Declaration::default()
    })
}

fn dimensions(node: Node, text: &str) -> usize {
    field(node, "dimensions", text).map_or(0, |pairs| pairs.matches('[').count())
}

fn kind(node: Node, text: &str) -> Option<Type> {
    match (node.kind(), children(node).as_slice()) {
        ("array_type", &[item, _]) => {
            SourceType::of(Some(item), text, kind).in_lists(dimensions(node, text)).kind
        }
        ("generic_type", &[name, args]) => {
            TYPES.read(text_of(name, text), children(args).into_iter().map(|arg| kind(arg, text)))
        }
        _ => TYPES.read(text_of(node, text), []),
    }
}

fn placeholder(signature: &Signature) -> Option<String> {
    let (returns, written) = (&signature.returns, result_type(signature));
    let value = match returns {
        Type::ListNode | Type::TreeNode => format!("new {returns}(1)"),
        _ if written.ends_with("[]") => {
            format!("new {written} {}", constant(returns, ["{", "}"], "\"a\"")?)
        }
        // Java does not convert an `int` to a `Long`, so the constant needs the `L` suffix.
        _ if *returns.scalar() == Type::Long => {
            constant(returns, ["List.of(", ")"], "")?.replace('1', "1L")
        }
        _ => constant(returns, ["List.of(", ")"], "\"a\"")?,
    };
    Some(format!("return {value};"))
}
