//! Java for `harness new`.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use super::types::{TYPES, result_type};
use crate::authoring::{Authoring, Declaration, SourceType, constant, enclosing, with_braces};
use crate::syntax::{children, field, parse, text_of};

pub const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.java"),
    placeholder,
    parse: |text| parse(tree_sitter_java::LANGUAGE, text),
    declare,
    with_body: with_braces,
    print_words: &["System.out"],
};

fn declare(node: Node, text: &str) -> Option<Declaration> {
    let is_constructor = node.kind() == "constructor_declaration";
    (is_constructor || node.kind() == "method_declaration").then_some(())?;
    let modifiers = node.child(0).filter(|first| first.kind() == "modifiers");
    let is = |word| {
        modifiers
            .is_some_and(|all| text_of(all, text).split_whitespace().any(|found| found == word))
    };
    let class =
        enclosing(node, &["class_declaration"]).and_then(|class| field(class, "name", text));
    let param = |param: Node| {
        let spelled = SourceType::of(param.child_by_field_name("type"), text, kind);
        let name = field(param, "name", text).unwrap_or(text_of(param, text));
        (name.to_owned(), spelled.in_lists(dimensions(param, text)))
    };
    let params = node.child_by_field_name("parameters").filter(|list| !list.has_error())?;
    Some(Declaration {
        name: field(node, "name", text)?.to_owned(),
        class: class.filter(|_| !is("static")).map(str::to_owned),
        is_constructor,
        is_public: is("public"),
        params: children(params).into_iter().map(param).collect(),
        returns: SourceType::of(node.child_by_field_name("type"), text, kind),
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
        // Java does not widen an `int` as it boxes it.
        _ if *returns.scalar() == Type::Long => {
            constant(returns, ["List.of(", ")"], "")?.replace('1', "1L")
        }
        _ => constant(returns, ["List.of(", ")"], "\"a\"")?,
    };
    Some(format!("return {value};"))
}
