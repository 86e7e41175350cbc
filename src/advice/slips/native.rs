//! Slips that only C and C++ have.

use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, is_loop};
use super::{ANY, Kind, Slip, WRONG};

pub const SLIPS: &[Slip] = &[
    (ANY, compared_addresses),
    (ANY, never_set),
    (WRONG, changed_container_copy),
    (WRONG, filled_twice),
    (ANY, size_below_zero),
];

fn compared_addresses(node: Node, context: &LintContext) -> Option<String> {
    let (left, "==" | "!=", right) = context.operation(node)? else { return None };
    let is_array = |side: Node| context.is_string(side) || context.type_of(side) == Some("char[]");
    let is_text = |side: Node| is_array(side) || context.type_of(side) == Some("char*");
    let is_literal = context.is_string(left) || context.is_string(right);
    (is_text(left) && is_text(right) && (is_literal || (is_array(left) && is_array(right)))).then(
        || "this compares where two strings are, and not what they hold; use `strcmp`".to_owned(),
    )
}

/// A function that returns nothing, prints nothing and only changes a container that it was given.
fn changed_container_copy(node: Node, context: &LintContext) -> Option<String> {
    let variable = context.variable(node).filter(|it| it.is_parameter && it.node == node)?;
    let (name, function) = (context.text(node), variable.scope);
    let is_copy = ["vector<", "string"]
        .iter()
        .any(|it| variable.spelled.trim_start_matches("std::").starts_with(it))
        && !variable.spelled.ends_with(['&', '*', ']']);
    (is_copy && field(function, "type", context.source) == Some("void")).then_some(())?;
    let is_item = |part: Node| {
        context.subscript(part).is_some() && context.text(part).starts_with(&format!("{name}["))
    };
    let changes = |inner: Node| match context.call(inner) {
        Some(call) if call.receiver.is_some_and(|it| context.text(it) == name) => {
            matches!(call.name, "push_back" | "pop_back" | "erase" | "insert" | "clear")
        }
        Some(call) => {
            matches!(call.name, "swap" | "sort" | "reverse")
                && call.arguments.first().is_some_and(|it| !context.mentions(name, *it).is_empty())
        }
        None => context.write(inner).is_some_and(|write| is_item(write.target)),
    };
    let is_handed_on = context.uses(node).iter().any(|it| {
        it.parent()
            .is_some_and(|outer| outer.kind() == "argument_list" || context.write(outer).is_some())
    });
    let prints = ["cout", "printf"].iter().any(|word| context.text(function).contains(word));
    (!is_handed_on && !prints && context.descendants(function).any(changes)).then(|| {
        format!("`{name}` is a copy, so the caller never sees it change; take a reference, with `&` before `{name}`")
    })
}

/// The optimiser often assumes a value for it before the compiler comes to warn.
fn never_set(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator != "=")?;
    let name = context.subscript(write.target).map_or(write.target, |(list, _)| list);
    let variable = context.variable(name).filter(|it| !it.is_parameter)?;
    let declaration =
        ancestors(variable.node).find(|it| !it.kind().ends_with("array_declarator"))?;
    let is_bare = declaration.kind() == "declaration"
        && context.function_of(declaration).is_some()
        && !context.text(declaration).contains("static");
    let is_number = Kind::of_type(variable.spelled.trim_end_matches("[]")).is_some();
    (is_bare && is_number && context.uses(name).get(1) == Some(&name)).then(|| {
        let advice = if name == write.target {
            "give it one where it is declared"
        } else {
            "declare it with `= {0}`"
        };
        format!("{} is read before it is given a value; {advice}", context.quote(name))
    })
}

/// `vector<int> v(n)`, and then `push_back` in a loop that counts to `n`.
fn filled_twice(node: Node, context: &LintContext) -> Option<String> {
    let list = context.call(node).filter(|call| call.name == "push_back")?.receiver?;
    let declared: String = context.source[context.uses(list).first()?.end_byte()..]
        .split([';', ','])
        .next()?
        .split_whitespace()
        .collect();
    let size = declared.strip_prefix('(')?.strip_suffix(')')?;
    let test = context.text_without_spaces(
        ancestors(node).find(|outer| is_loop(*outer))?.child_by_field_name("condition")?,
    );
    test.ends_with(&format!("<{size}")).then(|| {
        format!(
            "{} already has `{size}` items, and `push_back` adds more after them; declare it empty",
            context.quote(list)
        )
    })
}

fn size_below_zero(node: Node, context: &LintContext) -> Option<String> {
    let test = node.child_by_field_name("condition").filter(|_| is_loop(node))?;
    let (_, "<" | "<=", bound) = context.operation(bare(test))? else { return None };
    let (size, "-", _) = context.operation(bound)? else { return None };
    context.length_operand(size)?;
    let is_guarded = ["empty()", "== 0", "==0"]
        .iter()
        .any(|it| context.text(context.enclosing_scope(node)).contains(it));
    (context.evidence.has_empty_argument && !is_guarded).then(|| {
        format!("a size is unsigned, so when it is 0, {} is a huge number; add to the other side instead", context.quote(bound))
    })
}
