//! Values that are worked out or stored, and then never used.

use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, holds, is_block, is_loop, next_statement};
use super::{ANY, Slip, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[
    (WRONG_OR_CRASH, self_assignment),
    (ANY, hiding_declaration),
    (WRONG, changed_copy),
    (WRONG_OR_CRASH, dropped_recursion),
    (ANY, dropped_result),
];

/// Methods of strings, and functions, that do nothing but return a value.
const PURE_METHODS: [&str; 14] = [
    "upper",
    "lower",
    "strip",
    "lstrip",
    "rstrip",
    "title",
    "capitalize",
    "split",
    "toUpperCase",
    "toLowerCase",
    "trim",
    "substring",
    "concat",
    "replaceAll",
];
const PURE_FUNCTIONS: [&str; 8] =
    ["sorted", "reversed", "abs", "round", "toupper", "tolower", "pow", "sqrt"];

/// Whether an expression is a whole statement.
pub fn stands_alone(node: Node) -> bool {
    node.parent().is_some_and(|outer| outer.kind() == "expression_statement" && bare(outer) == node)
}

fn self_assignment(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "=" && stands_alone(node))?;
    let (name, value) = (context.name(write.target)?, write.value?);
    if context.text_without_spaces(value) == format!("{name}++") {
        return Some(format!("this puts the old value back into `{name}`; write just `{name}++`"));
    }
    (context.name(value) == Some(name)).then(|| {
        let own = if context.language.changes_any_argument {
            "this->"
        } else if node.kind() == "assignment" {
            "self."
        } else {
            "this."
        };
        format!("this assigns `{name}` to itself; to set a field, write `{own}{name} = {name}`")
    })
}

fn hiding_declaration(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "=")?;
    let name = context.name(write.target)?;
    let [.., outer, inner] = context.meanings(write.target)[..] else { return None };
    let is_unread = context.uses(write.target).iter().all(|it| holds(node, *it));
    let advice = match node.kind() {
        "assignment" if outer.scope == context.root => "declare it `global`",
        "assignment" => "declare it `nonlocal`",
        _ => "assign without declaring",
    };
    (inner.node == write.target
        && is_unread
        && (is_block(inner.scope) || context.is_function(inner.scope)))
    .then(|| {
        let line = outer.node.start_position().row + 1;
        format!("this makes a new `{name}`, so the one on line {line} does not change; {advice}")
    })
}

/// A parameter, or the variable of a loop over items, that is set and not read again.
fn changed_copy(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|_| stands_alone(node))?;
    let (name, variable) = (context.name(write.target)?, context.variable(write.target)?);
    let round = ancestors(node).find(|outer| is_loop(*outer));
    let is_item = round.is_some_and(|round| {
        let head =
            ["left", "name", "declarator"].iter().find_map(|it| round.child_by_field_name(it));
        head.is_some_and(|head| context.name(head) == Some(name))
    });
    if !is_item && !variable.is_parameter {
        return None;
    }
    let is_read = context.uses(write.target).iter().any(|it| {
        it.start_byte() >= node.end_byte()
            && (!is_item || round.is_some_and(|round| holds(round, *it)))
    });
    (!is_read && !variable.spelled.contains('&')).then_some(())?;
    if is_item {
        let is_cpp = round?.kind() == "for_range_loop";
        let advice = if is_cpp { "put `&` before its name" } else { "assign by index" };
        return Some(format!(
            "`{name}` is the loop's own copy, so this does not change what the loop goes through; {advice}"
        ));
    }
    let is_own =
        context.enclosing_scope(node) == variable.scope && !context.returns_value(variable.scope);
    (variable.is_parameter && round.is_none() && is_own).then(|| {
        format!("this changes only the function's own `{name}`, and not what the caller passed")
    })
}

/// Whether nothing in its function runs after a statement.
fn is_last(statement: Node, function: Node) -> bool {
    let mut outwards =
        std::iter::successors(Some(statement), Node::parent).take_while(|it| *it != function);
    outwards.all(|it| {
        !is_loop(it) && (next_statement(it).is_none() || !it.parent().is_some_and(is_block))
    })
}

fn dropped_recursion(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|_| stands_alone(node))?;
    let function = context.function_of(node)?;
    let is_own = call.receiver.is_none_or(|it| matches!(context.text(it), "self" | "this"));
    (is_own
        && context.function_name(function)? == call.name
        && context.returns_value(function)
        && is_last(node.parent()?, function))
    .then(|| "what this call returns is thrown away; put `return` before it".to_owned())
}

fn dropped_result(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|_| stands_alone(node))?;
    let is_replace = call.name == "replace"
        && !context.language.changes_any_argument
        && call
            .receiver
            .and_then(|it| context.variable(it))
            .is_some_and(|it| ["", "String"].contains(&it.spelled.as_str()));
    let is_pure = match call.receiver {
        Some(receiver) if context.text(receiver) != "Math" => {
            PURE_METHODS.contains(&call.name) || is_replace
        }
        _ => PURE_FUNCTIONS.contains(&call.name),
    };
    let is_pure =
        context.function_named(call.name).map_or(is_pure, |own| only_returns(own, context));
    is_pure.then(|| {
        format!("`{}` changes nothing itself, and what it returns is thrown away; assign, print or return it", call.name)
    })
}

/// Whether a function of the student's has no effect: it calls nothing, and sets only its own variables.
fn only_returns(function: Node, context: &LintContext) -> bool {
    let has_effect = |inner: Node| match context.write(inner) {
        Some(write) => context
            .variable(write.target)
            .is_none_or(|it| !holds(function, it.scope) || it.spelled.contains('&')),
        None => {
            context
                .call(inner)
                .is_some_and(|call| !matches!(call.name, "len" | "range" | "size" | "length"))
                || matches!(
                    inner.kind(),
                    "<<" | ">>" | "throw" | "raise" | "assert" | "del" | "delete" | "new"
                )
        }
    };
    context.returns_value(function)
        && field(function, "type", context.source) != Some("void")
        && !context.descendants(function).any(has_effect)
}
