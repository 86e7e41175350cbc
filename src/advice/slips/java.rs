//! Slips that only Java has.

use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{ancestors, holds};
use super::slip::{ANY_FAILURE, Slip, WRONG_OR_CRASH};
use super::types::ValueKind;

pub const SLIPS: &[Slip] = &[
    Slip::guess("second-scanner", WRONG_OR_CRASH, second_scanner),
    Slip::guess("objects-compared-by-identity", ANY_FAILURE, objects_compared_by_identity),
    Slip::guess("arrays-compared-by-identity", ANY_FAILURE, arrays_compared_by_identity),
];

const STRING_METHODS: [&str; 8] = [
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

/// Finds a `new Scanner(System.in)` that is not the first, or that runs more than once.
fn second_scanner(node: Node, context: &LintContext) -> Option<String> {
    if !makes_reader(node, context) {
        return None;
    }
    let first = context.descendants(context.root).find(|it| makes_reader(*it, context))?;
    let method = context.function_of(node).and_then(|function| context.function_name(function));
    let calls_method = |it: &Node| context.call(*it).is_some_and(|call| Some(call.name) == method);
    let calls: Vec<_> = context.descendants(context.root).filter(calls_method).collect();
    let is_in_loop_body = |it: &Node| {
        ancestors(*it).filter_map(|outer| context.loop_body(outer)).any(|body| holds(body, *it))
    };
    let is_repeated = calls.len() > 1 || calls.iter().chain([&node]).any(is_in_loop_body);
    if first == node && !is_repeated {
        return None;
    }
    let advice = "this makes a second Scanner or reader on `System.in`, but the first has already \
        taken all the input; make one, and use it everywhere";
    Some(advice.to_owned())
}

/// Finds `==` between strings, or between boxed numbers.
fn objects_compared_by_identity(node: Node, context: &LintContext) -> Option<String> {
    let (left, sign @ ("==" | "!="), right) = context.operation(node)? else { return None };
    let is_string = |side: Node| {
        context.kind(side) == Some(ValueKind::Text)
            || context.call(side).is_some_and(|call| STRING_METHODS.contains(&call.name))
    };
    let is_boxed =
        |side: Node| matches!(context.type_of(side), Some("Integer" | "Long" | "Double"));
    let objects = match [left, right] {
        sides if sides.iter().any(|side| side.kind() == "null_literal") => return None,
        sides if sides.into_iter().any(is_string) => "strings",
        sides if sides.into_iter().all(is_boxed) => "boxed numbers",
        _ => return None,
    };
    let not = if sign == "!=" { "!" } else { "" };
    let (left, right) = (context.text(left), context.text(right));
    Some(format!(
        "on {objects}, `{sign}` compares the objects and not what they hold; write \
         `{not}{left}.equals({right})`"
    ))
}

/// Finds `==` or `equals` between arrays.
fn arrays_compared_by_identity(node: Node, context: &LintContext) -> Option<String> {
    let equals = context.call(node).filter(|it| it.name == "equals" && it.arguments.len() == 1);
    let (left, right) = match (equals, context.operation(node)) {
        (Some(call), _) => (call.receiver?, call.arguments[0]),
        (_, Some((left, "==" | "!=", right))) => (left, right),
        _ => return None,
    };
    let is_array = |side: Node| context.type_of(side).is_some_and(|it| it.ends_with("[]"));
    if !is_array(left) || !is_array(right) {
        return None;
    }
    let (left, right) = (context.text(left), context.text(right));
    Some(format!(
        "this asks whether they are one and the same array; to compare their items, use \
         `Arrays.equals({left}, {right})`"
    ))
}
