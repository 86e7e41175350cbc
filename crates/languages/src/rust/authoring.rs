//! Reads signatures in Rust for `harness new`.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use super::types::TYPES;
use crate::authoring::{Authoring, Declaration, SourceType, constant, with_braces};
use crate::syntax::{Element, Elements, Role, children, field, text_of};
use crate::type_table::spec_type;

pub(crate) const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.rs"),
    placeholder,
    declare,
    with_body: with_braces,
    print_words: &["print!", "println!"],
};

fn declare(function: &Element, elements: &Elements, text: &str) -> Option<Declaration> {
    let (node, name) = (function.node, function.name_in(text)?);
    let all = children(function.parameters?);
    let has_self = all.first().is_some_and(|first| first.kind() == "self_parameter");
    let block = elements.around(function).find(|it| matches!(it.role, Role::Impl | Role::Module));
    let class = match block {
        Some(module) if module.role == Role::Module => return None,
        Some(block) if block.node.child_by_field_name("trait").is_some() => return None,
        Some(block) if has_self || name == "new" => block.name_in(text),
        _ => None,
    };
    let param = |param: &Node| {
        let spelled = SourceType::of(param.child_by_field_name("type"), text, kind);
        Some((field(*param, "pattern", text)?.to_owned(), spelled))
    };
    let returns = node.child_by_field_name("return_type");
    let returns =
        returns.map_or(SourceType::nothing(), |node| SourceType::of(Some(node), text, kind));
    Some(Declaration {
        name: name.to_owned(),
        class: class.map(str::to_owned),
        is_constructor: class.is_some() && !has_self,
        is_public: node.child(0)?.kind() == "visibility_modifier",
        params: all.iter().filter_map(param).collect(),
        raises: returns.text.starts_with("Result<"),
        returns,
        code: text_of(node, text).to_owned(),
    })
}

fn kind(node: Node, text: &str) -> Option<Type> {
    let inner = |name| kind(node.child_by_field_name(name)?, text);
    match node.kind() {
        "reference_type" => inner("type"),
        "array_type" => spec_type("list", &[inner("element")?]),
        "generic_type" => {
            let (name, args) =
                (field(node, "type", text)?, children(node.child_by_field_name("type_arguments")?));
            let count = if name == "Result" { 1 } else { args.len() };
            TYPES.read(name, args.into_iter().take(count).map(|arg| kind(arg, text)))
        }
        _ => TYPES.read(text_of(node, text), []),
    }
}

fn placeholder(signature: &Signature) -> Option<String> {
    if signature.raises {
        return None;
    }
    let returns = &signature.returns;
    if matches!(returns, Type::ListNode | Type::TreeNode) {
        let node = if *returns == Type::TreeNode {
            "std::cell::RefCell::new(TreeNode::new(1))"
        } else {
            "ListNode::new(1)"
        };
        return Some(format!("Some({node}.into())"));
    }
    constant(returns, ["vec![", "]"], "\"a\".to_owned()")
}
