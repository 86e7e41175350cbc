//! Reads signatures in JavaScript for `harness new`. Types come from JSDoc, as in `@param
//! {number[]} nums` and `@return {string}`.

use harness_base::value::{MAX_DEPTH, Signature, Type};
use tree_sitter::Node;

use super::types::TYPES;
use crate::authoring::{Authoring, Declaration, SourceType, constant, with_braces};
use crate::syntax::{Element, Elements, children, descendants, field, text_of};

pub(crate) const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.js"),
    placeholder,
    declare,
    with_body: with_braces,
    print_words: &["console.log(", "stdout.write("],
};

fn declare(function: &Element, elements: &Elements, text: &str) -> Option<Declaration> {
    // A function expression is defined by the statement that gives it a name.
    let holder = function.parent;
    let (node, name) = match (function.node.kind(), holder.kind()) {
        ("function_declaration" | "method_definition", _) => {
            (function.node, function.name_in(text)?)
        }
        (_, "variable_declarator") => (holder, field(holder, "name", text)?),
        (_, "assignment_expression") => (holder, field(holder, "left", text)?),
        _ => return None,
    };
    let params = match function.parameters {
        Some(list) => children(list),
        None => vec![function.node.child_by_field_name("parameter")?],
    };
    let around = elements.class_around(function).and_then(|class| class.name_in(text));
    let (class, name) = match name.split_once(".prototype.") {
        Some((class, name)) => (Some(class), name),
        None => (around.or(Some(name).filter(|name| name.starts_with(char::is_uppercase))), name),
    };

    let outward = std::iter::successors(Some(node), Node::parent);
    let before = outward.take(3).find_map(|outer| outer.prev_named_sibling());
    let doc =
        before.filter(|before| before.kind() == "comment").map_or("", |doc| text_of(doc, text));
    let tagged = |tag: &str, name: Option<&str>| {
        doc.split(tag).skip(1).find_map(|after| {
            let (spelled, rest) = after.split_once('{')?.1.split_once('}')?;
            name.is_none_or(|name| rest.split_whitespace().next() == Some(name))
                .then(|| read(spelled))
        })
    };
    let param = |param: Node| {
        let name = field(param, "left", text).unwrap_or(text_of(param, text));
        (name.to_owned(), tagged("@param", Some(name)).unwrap_or_default())
    };
    let gives_value = function.body?.kind() != "statement_block"
        || descendants(function.node)
            .any(|inner| inner.kind() == "return_statement" && inner.named_child_count() > 0);
    Some(Declaration {
        name: name.rsplit('.').next()?.to_owned(),
        class: class.map(str::to_owned),
        is_constructor: name == "constructor" || class == Some(name),
        is_public: !name.starts_with(['_', '#']),
        params: params.into_iter().map(param).collect(),
        returns: tagged("@return", None)
            .or((!gives_value).then(SourceType::nothing))
            .unwrap_or_default(),
        code: text_of(node, text).to_owned(),
        ..Declaration::default()
    })
}

fn read(spelled: &str) -> SourceType {
    let kind = TYPES.read(spelled.trim().trim_end_matches("[]"), []);
    let depth = spelled.matches("[]").count().min(MAX_DEPTH + 1);
    SourceType { text: spelled.to_owned(), kind }.in_lists(depth)
}

fn placeholder(Signature { returns, .. }: &Signature) -> Option<String> {
    let is_node = matches!(returns, Type::ListNode | Type::TreeNode);
    let value =
        if is_node { format!("new {returns}(1)") } else { constant(returns, ["[", "]"], "\"a\"")? };
    Some(format!("return {value};"))
}
