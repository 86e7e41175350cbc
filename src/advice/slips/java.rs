//! Slips that only Java has.

use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::{LintContext, ancestors, holds, is_loop};
use super::{ANY, Kind, Slip, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] =
    &[(WRONG_OR_CRASH, second_reader), (ANY, same_object), (ANY, same_array)];
const GIVE_STRINGS: [&str; 8] = [
    "substring",
    "nextLine",
    "readLine",
    "toString",
    "trim",
    "toLowerCase",
    "toUpperCase",
    "strip",
];

fn makes_reader(node: Node, context: &LintContext) -> bool {
    node.kind() == "object_creation_expression"
        && field(node, "arguments", context.source).is_some_and(|it| it.starts_with("(System.in"))
}

fn second_reader(node: Node, context: &LintContext) -> Option<String> {
    makes_reader(node, context).then_some(())?;
    let first = context.descendants(context.root).find(|it| makes_reader(*it, context))?;
    let name = context.function_of(node).and_then(|function| context.function_name(function));
    let is_call = |it: &Node| name.is_some() && context.call(*it).map(|call| call.name) == name;
    let calls: Vec<_> = context.descendants(context.root).filter(is_call).collect();
    let is_in_round = |it: &Node| {
        let mut bodies = ancestors(*it).filter(|outer| is_loop(*outer));
        bodies.any(|round| round.child_by_field_name("body").is_some_and(|body| holds(body, *it)))
    };
    let is_repeated = calls.len() > 1 || calls.iter().chain([&node]).any(is_in_round);
    (first != node || is_repeated).then(|| {
        "this makes a second Scanner or reader on `System.in`, but the first has already taken all \
         the input; make one, and use it everywhere"
            .to_owned()
    })
}

fn same_object(node: Node, context: &LintContext) -> Option<String> {
    let (left, sign @ ("==" | "!="), right) = context.operation(node)? else { return None };
    let is_text = |side: Node| {
        context.kind(side) == Some(Kind::Text)
            || context.call(side).is_some_and(|call| GIVE_STRINGS.contains(&call.name))
    };
    let is_boxed =
        |side: Node| matches!(context.type_of(side), Some("Integer" | "Long" | "Double"));
    let kind = match [left, right] {
        sides if sides.iter().any(|side| side.kind() == "null_literal") => return None,
        sides if sides.into_iter().any(is_text) => "strings",
        sides if sides.into_iter().all(is_boxed) => "boxed numbers",
        _ => return None,
    };
    let not = if sign == "!=" { "!" } else { "" };
    let (left, right) = (context.text(left), context.text(right));
    Some(format!(
        "on {kind}, `{sign}` compares the objects and not what they hold; write `{not}{left}.equals({right})`"
    ))
}

fn same_array(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "equals" && call.arguments.len() == 1);
    let (left, right) = match (call, context.operation(node)) {
        (Some(call), _) => (call.receiver?, call.arguments[0]),
        (_, Some((left, "==" | "!=", right))) => (left, right),
        _ => return None,
    };
    let is_array = |side: Node| context.type_of(side).is_some_and(|it| it.ends_with("[]"));
    (is_array(left) && is_array(right)).then(|| {
        let (left, right) = (context.text(left), context.text(right));
        format!("this asks whether they are one and the same array; to compare their items, use `Arrays.equals({left}, {right})`")
    })
}
