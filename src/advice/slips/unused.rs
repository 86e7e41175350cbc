//! Slips in which a value is worked out or stored, and then never used.

use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{holds, is_block, line_of, next_statement, stands_alone};
use super::slip::{ANY_FAILURE, Slip, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[
    Slip::certain("self-assignment", WRONG_OR_CRASH, self_assignment),
    Slip::guess("hiding-declaration", ANY_FAILURE, hiding_declaration),
    Slip::guess("changed-copy", WRONG, changed_copy),
    Slip::guess("dropped-recursive-result", WRONG_OR_CRASH, dropped_recursive_result),
    Slip::guess("dropped-result", ANY_FAILURE, dropped_result),
];

/// These methods of strings do nothing but return a value.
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
/// These functions do nothing but return a value.
const PURE_FUNCTIONS: [&str; 8] =
    ["sorted", "reversed", "abs", "round", "toupper", "tolower", "pow", "sqrt"];

/// Finds `n = n` and `n = n++`.
fn self_assignment(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let (name, value) = (context.name(write.target)?, write.value?);
    if !stands_alone(node) {
        return None;
    }
    if context.text_without_spaces(value) == format!("{name}++") {
        return Some(format!("this puts the old value back into `{name}`; write just `{name}++`"));
    }
    if context.name(value) != Some(name) {
        return None;
    }
    let object = match context.language.id {
        "c" | "cpp" => "this->",
        "python" => "self.",
        _ => "this.",
    };
    Some(format!(
        "this assigns `{name}` to itself; to set a field, write `{object}{name} = {name}`"
    ))
}

/// Finds a new variable that is never read, and has the name of an outer one.
fn hiding_declaration(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let name = context.name(write.target)?;
    let [.., outer, inner] = context.meanings(write.target)[..] else { return None };
    let is_local = is_block(inner.scope) || context.is_function(inner.scope);
    if inner.node != write.target
        || !is_local
        || context.uses(write.target).iter().any(|it| !holds(node, *it))
    {
        return None;
    }
    let remedy = match node.kind() {
        "assignment" if outer.scope == context.root => "declare it `global`",
        "assignment" => "declare it `nonlocal`",
        _ => "assign without declaring",
    };
    Some(format!(
        "this makes a new `{name}`, so the one on line {} does not change; {remedy}",
        line_of(outer.node)
    ))
}

/// Finds a parameter, or the variable of a loop over items, that is set and not read again.
fn changed_copy(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node)?;
    let (name, variable) = (context.name(write.target)?, context.variable(write.target)?);
    if !stands_alone(node) || variable.written_type.contains('&') {
        return None;
    }
    let is_read_later_in = |scope: Node| {
        let mut uses = context.uses(write.target).into_iter();
        uses.any(|it| it.start_byte() >= node.end_byte() && holds(scope, it))
    };
    if let Some(the_loop) = context.enclosing_loop(node) {
        let mut roles = ["left", "name", "declarator"].into_iter();
        let item = roles.find_map(|role| the_loop.child_by_field_name(role))?;
        if context.name(item) != Some(name) || is_read_later_in(the_loop) {
            return None;
        }
        let is_cpp = the_loop.kind() == "for_range_loop";
        let remedy = if is_cpp { "put `&` before its name" } else { "assign by index" };
        return Some(format!(
            "`{name}` is the loop's own copy, so this does not change what the loop goes through; {remedy}"
        ));
    }
    let function = variable.scope;
    if !variable.is_parameter
        || context.enclosing_scope(node) != function
        || is_read_later_in(function)
        || context.returns_value(function)
    {
        return None;
    }
    Some(format!("this changes only the function's own `{name}`, and not what the caller passed"))
}

/// Whether nothing in its function runs after a statement.
fn runs_last(statement: Node, function: Node, context: &LintContext) -> bool {
    let is_followed = |it: Node| next_statement(it).is_some() && it.parent().is_some_and(is_block);
    let outwards = std::iter::successors(Some(statement), Node::parent);
    outwards.take_while(|it| *it != function).all(|it| !context.is_loop(it) && !is_followed(it))
}

/// Finds a function that ends by calling itself, without `return`.
fn dropped_recursive_result(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node)?;
    let function = context.function_of(node)?;
    let is_recursive = context.function_name(function)? == call.name
        && call.receiver.is_none_or(|it| matches!(context.text(it), "self" | "this"));
    if !is_recursive
        || !stands_alone(node)
        || !context.returns_value(function)
        || !runs_last(node.parent()?, function, context)
    {
        return None;
    }
    Some("what this call returns is thrown away; put `return` before it".to_owned())
}

/// Finds `text.upper()` as a statement of its own.
fn dropped_result(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node)?;
    if !stands_alone(node) {
        return None;
    }
    // `replace` does change a C++ string, and a Java `StringBuilder`.
    let is_fixed_string = |receiver: Node| {
        let written_type = context.variable(receiver).map(|it| it.written_type.as_str());
        !context.language.changes_any_argument && matches!(written_type, Some("" | "String"))
    };
    let is_pure = match (context.function_named(call.name), call.receiver) {
        (Some(own), _) => only_returns(own, context),
        (None, Some(receiver)) if context.text(receiver) != "Math" => {
            PURE_METHODS.contains(&call.name)
                || (call.name == "replace" && is_fixed_string(receiver))
        }
        (None, _) => PURE_FUNCTIONS.contains(&call.name),
    };
    if !is_pure {
        return None;
    }
    Some(format!(
        "`{}` changes nothing itself, and what it returns is thrown away; assign, print or return it",
        call.name
    ))
}

/// Whether a student's function has no effect: it calls nothing, and sets only its own variables.
fn only_returns(function: Node, context: &LintContext) -> bool {
    const EFFECTS: [&str; 8] = ["<<", ">>", "throw", "raise", "assert", "del", "delete", "new"];
    let has_effect = |inner: Node| {
        if let Some(write) = context.write(inner) {
            let target = context.variable(write.target);
            return target
                .is_none_or(|it| !holds(function, it.scope) || it.written_type.contains('&'));
        }
        if let Some(call) = context.call(inner) {
            return !matches!(call.name, "len" | "range" | "size" | "length");
        }
        EFFECTS.contains(&inner.kind())
    };
    context.returns_value(function)
        && field(function, "type", context.source) != Some("void")
        && !context.descendants(function).any(has_effect)
}
