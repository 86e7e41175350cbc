//! Reads signatures in Python for `harness new`. Types come from annotations.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use super::types::TYPES;
use crate::authoring::{Authoring, Declaration, SourceType};
use crate::syntax::{Element, Elements, Role, children, descendants, text_of};
use crate::type_table::spec_type;

pub(crate) const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.py"),
    placeholder,
    declare,
    with_body: |pasted| format!("{}: pass\n", pasted.trim().trim_end_matches(':')),
    print_words: &["print("],
};

fn declare(function: &Element, elements: &Elements, text: &str) -> Option<Declaration> {
    let (node, name) = (function.node, function.name_in(text)?);
    let mut params = children(function.parameters?);
    params.retain(|param| !param.kind().ends_with("_separator"));
    let name_of = |param: Node| text_of(param.named_child(0).unwrap_or(param), text).to_owned();
    let class = elements.class_around(function).and_then(|class| class.name_in(text));
    let is_static = function.parent.kind() == "decorated_definition"
        && children(function.parent).iter().any(|part| text_of(*part, text) == "@staticmethod");
    let has_self = params
        .first()
        .is_some_and(|&first| class.is_some() && !is_static || name_of(first) == "self");
    let param = |&param: &Node| {
        (name_of(param), SourceType::of(param.child_by_field_name("type"), text, kind))
    };
    let mut end_of_inner_function = 0;
    let gives_value = descendants(function.body?).any(|inner| {
        if elements.role_of(inner) == Some(Role::Function) {
            end_of_inner_function = end_of_inner_function.max(inner.end_byte());
        }
        inner.kind() == "return_statement"
            && inner.start_byte() >= end_of_inner_function
            && inner.named_child(0).is_some_and(|value| value.kind() != "none")
    });
    Some(Declaration {
        name: name.to_owned(),
        class: if is_static { None } else { class.map(str::to_owned) },
        is_constructor: name == "__init__",
        is_public: !name.starts_with('_'),
        params: params[usize::from(has_self)..].iter().map(param).collect(),
        returns: match node.child_by_field_name("return_type") {
            None if !gives_value => SourceType::nothing(),
            annotation => SourceType::of(annotation, text, kind),
        },
        code: text_of(node, text).to_owned(),
        ..Declaration::default()
    })
}

fn kind(node: Node, text: &str) -> Option<Type> {
    let parts = children(node);
    let each = |nodes: &[Node]| nodes.iter().map(|&part| kind(part, text)).collect::<Vec<_>>();
    match (node.kind(), parts.as_slice()) {
        ("type", &[inner]) => kind(inner, text),
        ("generic_type", &[name, args]) => TYPES.read(text_of(name, text), each(&children(args))),
        ("subscript", [name, args @ ..]) => TYPES.read(text_of(*name, text), each(args)),
        ("union_type" | "binary_operator", _) => match each(&parts).as_slice() {
            [Some(inner), Some(Type::Nothing)] | [Some(Type::Nothing), Some(inner)] => {
                spec_type("optional", std::slice::from_ref(inner))
            }
            _ => None,
        },
        _ => TYPES.read(text_of(node, text).trim_matches(['"', '\'']), []),
    }
}

fn placeholder(signature: &Signature) -> Option<String> {
    let change = signature.modified().map(|index| {
        let param = &signature.params[index];
        let is_node = matches!(param.kind, Type::ListNode | Type::TreeNode);
        format!(
            "{}.{}",
            super::starter::identifier(&param.name),
            if is_node { "val += 1" } else { "clear()" }
        )
    });
    let print = signature.prints.then(|| "print(1)".to_owned());
    let result = (signature.returns != Type::Nothing)
        .then(|| format!("return {}", literal(&signature.returns)));
    Some([change, print, result].into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

fn literal(kind: &Type) -> String {
    match kind {
        Type::Nothing => "None".to_owned(),
        Type::Int | Type::Long => "1".to_owned(),
        Type::Double => "1.0".to_owned(),
        Type::Bool => "True".to_owned(),
        Type::Char | Type::String => "\"a\"".to_owned(),
        Type::List(item) => format!("[{}]", literal(item)),
        Type::Optional(inner) => literal(inner),
        Type::Map(key, item) => format!("{{{}: {}}}", literal(key), literal(item)),
        Type::ListNode | Type::TreeNode => format!("{kind}(1)"),
    }
}
