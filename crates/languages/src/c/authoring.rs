//! Reads signatures in C for `harness new`. An array is a pointer and its lengths, and a class is a
//! struct and its functions.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use super::types::{TYPES, before_name};
use crate::authoring::{Authoring, Declaration, SourceType, constant, with_braces};
use crate::native::declarator::{self, Declared};
use crate::syntax::{Element, Elements, children, field, text_of};

pub(crate) const AUTHORING: Authoring = Authoring {
    sample_program: include_str!("sample_sum.c"),
    placeholder,
    declare,
    with_body: with_braces,
    print_words: &["printf(", "puts(", "putchar("],
};

fn declare(function: &Element, _: &Elements, text: &str) -> Option<Declaration> {
    let node = function.node;
    let (function, all) = declarator::function(function, text)?;
    // `minStackPush(MinStack *obj, int val)` is the method `push`.
    let member_of = |object: &Declared| {
        let class = type_name(object.base?, text);
        let (start, rest) = function.name.split_at_checked(class.len())?;
        let mut letters = rest.trim_start_matches('_').chars();
        let name: String = letters.next()?.to_lowercase().chain(letters).collect();
        let is_own = object.pointers == 1
            && start.eq_ignore_ascii_case(class)
            && TYPES.read(class, []).is_none();
        is_own.then(|| (class.to_owned(), name))
    };
    let (method, constructor) = (all.first().and_then(member_of), member_of(&function));
    let mut rest = all.get(usize::from(method.is_some())..)?;
    let is_constructor = method.is_none() && constructor.is_some();
    let (class, name) = method.or(constructor).unzip();

    let mut params = Vec::new();
    while let [param, after @ ..] = rest {
        let (spelled, lengths) = spelled(param, text, after, &format!("{}Size", param.name));
        rest = after.get(lengths..).unwrap_or_default();
        if !param.name.starts_with("return") && !param.name.starts_with("retSize") {
            params.push((param.name.to_owned(), spelled));
        }
    }
    if name.as_deref() == Some("free") {
        return None;
    }
    let is_static = children(node).iter().any(|part| text_of(*part, text) == "static");
    Some(Declaration {
        is_public: !is_static,
        name: name.unwrap_or(function.name.to_owned()),
        class,
        is_constructor,
        params,
        returns: spelled(&function, text, &all, "returnSize").0,
        code: text_of(node, text).to_owned(),
        ..Declaration::default()
    })
}

fn type_name<'a>(node: Node, text: &'a str) -> &'a str {
    field(node, "name", text).unwrap_or(text_of(node, text))
}

/// Returns the declared type, and how many of the parameters in `others` hold its array lengths. A
/// `char *` is read as a string, unless a parameter in `others` is named `size`, which makes it an
/// array of characters.
fn spelled(
    declared: &Declared,
    text: &str,
    others: &[Declared],
    size: &str,
) -> (SourceType, usize) {
    let mut spelled =
        SourceType::of(declared.base, text, |node, text| TYPES.read(type_name(node, text), []));
    spelled.text += &"*".repeat(declared.pointers);
    let named = |name: &str| others.iter().any(|other| other.name == name);
    let sizes =
        [size.to_owned(), size.replace("Size", "ColSize"), size.replace("Size", "ColumnSizes")];
    let is_string = spelled.kind == Some(Type::Char)
        && declared.pointers > sizes.iter().filter(|name| named(name)).count();
    let is_node = matches!(spelled.kind, Some(Type::ListNode | Type::TreeNode));
    if is_string {
        spelled.kind = Some(Type::String);
    }
    let depth = declared.pointers.saturating_sub(usize::from(is_string || is_node));
    let is_length = |other: &&Declared| {
        other.base.is_some_and(|base| TYPES.read(text_of(base, text), []) == Some(Type::Int))
    };
    (spelled.in_lists(depth), others.iter().take(depth).take_while(is_length).count())
}

fn placeholder(Signature { returns, .. }: &Signature) -> Option<String> {
    if matches!(returns, Type::ListNode | Type::TreeNode) {
        return Some(format!("return calloc(1, sizeof(struct {returns}));"));
    }
    let value = constant(returns, ["{", "}"], "\"a\"")?;
    let item = before_name(returns.scalar());
    Some(match returns.depth() {
        0 => format!("return {value};"),
        1 => format!("static {item}items[] = {value};\n*returnSize = 1;\nreturn items;"),
        _ => "*returnSize = 1;\n*returnColumnSizes = calloc(1, sizeof(int));\nreturn calloc(1, sizeof(void *));".to_owned(),
    })
}
