//! Reads signatures in Go for `harness new`.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use super::types::TYPES;
use crate::authoring::{Authoring, Declaration, SourceType, constant, with_braces};
use crate::syntax::{Element, Elements, children, field, text_of};
use crate::type_table::spec_type;

pub(crate) const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.go"),
    placeholder,
    declare,
    with_body: with_braces,
    print_words: &["fmt.Print"],
};

fn declare(function: &Element, _: &Elements, text: &str) -> Option<Declaration> {
    let (node, name) = (function.node, function.name_in(text)?);
    let mut params = Vec::new();
    for group in children(function.parameters?) {
        let is_variadic = group.kind() == "variadic_parameter_declaration";
        let spelled = SourceType::of(group.child_by_field_name("type"), text, kind);
        let spelled = spelled.in_lists(is_variadic.into());
        let mut cursor = group.walk();
        let names = group.children_by_field_name("name", &mut cursor);
        params.extend(names.map(|name| (text_of(name, text).to_owned(), spelled.clone())));
    }
    let types_in = |field| match node.child_by_field_name(field) {
        Some(list) if list.kind() == "parameter_list" => {
            children(list).iter().filter_map(|part| part.child_by_field_name("type")).collect()
        }
        single => Vec::from_iter(single),
    };
    let mut results = types_in("result");
    let raises = results.pop_if(|last| text_of(*last, text) == "error").is_some();
    let returns = match results[..] {
        [] => SourceType::nothing(),
        [only] => SourceType::of(Some(only), text, kind),
        _ => SourceType { text: field(node, "result", text)?.to_owned(), kind: None },
    };
    let is_constructor =
        returns.kind.is_none() && (name == "Constructor" || name.starts_with("New"));
    let receiver = types_in("receiver").first().map(|receiver| text_of(*receiver, text));
    let class = match receiver {
        None if is_constructor => Some(returns.text.as_str()),
        _ => receiver,
    };
    let mut letters = name.chars();
    Some(Declaration {
        name: letters.next()?.to_lowercase().chain(letters).collect(),
        class: class.map(|class| class.trim_start_matches('*').to_owned()),
        is_constructor,
        is_public: name.starts_with(char::is_uppercase),
        params,
        returns,
        raises,
        code: text_of(node, text).to_owned(),
    })
}

fn kind(node: Node, text: &str) -> Option<Type> {
    let ours = match node.kind() {
        "slice_type" => "list",
        "map_type" => "map",
        "pointer_type" => "optional",
        _ => return TYPES.read(text_of(node, text), []),
    };
    spec_type(
        ours,
        &children(node).into_iter().map(|part| kind(part, text)).collect::<Option<Vec<_>>>()?,
    )
}

fn placeholder(signature: &Signature) -> Option<String> {
    if signature.raises {
        return None;
    }
    let returns = &signature.returns;
    if matches!(returns, Type::ListNode | Type::TreeNode) {
        return Some(format!("return &{returns}{{Val: 1}}"));
    }
    let (value, item) = (constant(returns, ["{", "}"], "\"a\"")?, TYPES.write(returns.scalar()));
    Some(match returns.depth() {
        0 => format!("return {value}"),
        depth => format!("return {}{item}{value}", "[]".repeat(depth)),
    })
}
