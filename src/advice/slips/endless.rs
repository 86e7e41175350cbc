//! Loops whose condition cannot become false.

use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, holds, is_loop};
use super::{Slip, Symptom};

const NO_END: &[Symptom] = &[Symptom::Limit];
pub const SLIPS: &[Slip] = &[(NO_END, unchanging), (NO_END, skipped_step), (NO_END, stuck_halving)];

/// Functions that change neither their arguments nor their object.
const HARMLESS: [&str; 14] = [
    "len", "size", "length", "strlen", "empty", "isEmpty", "charAt", "abs", "sqrt", "print",
    "printf", "println", "log", "str",
];
const WAYS_OUT: [&str; 6] = ["break", "return", "goto", "throw", "raise", "yield"];

/// The variables on which a loop's end depends, and on nothing else.
fn tested<'n>(node: Node<'n>, context: &LintContext<'n>) -> Option<Vec<Node<'n>>> {
    let condition = node.child_by_field_name("condition").filter(|_| is_loop(node))?;
    let is_active = |inner: Node| {
        context.write(inner).is_some()
            || context.call(inner).is_some_and(|call| !HARMLESS.contains(&call.name))
            || context.operation(inner).is_some_and(|(_, sign, _)| sign == ">>")
    };
    let leaves = |inner: Node| {
        WAYS_OUT.contains(&inner.kind())
            || context.call(inner).is_some_and(|call| call.name == "exit")
    };
    let names: Vec<_> = context
        .descendants(condition)
        .filter(|inner| context.name(*inner).is_some_and(|name| !HARMLESS.contains(&name)))
        .filter(|name| {
            name.parent().and_then(|it| context.member(it)).is_none_or(|(owner, _)| owner == *name)
        })
        .collect();
    let is_known = names.iter().all(|name| context.variable(*name).is_some());
    (!names.is_empty()
        && is_known
        && !context.descendants(condition).any(is_active)
        && !context.descendants(node).any(leaves))
    .then_some(names)
}

/// `is_scalar` says that no function can change the variable through a copy of its value.
fn may_change(name: Node, is_scalar: bool, context: &LintContext) -> bool {
    let mut part = name;
    for outer in ancestors(name) {
        let is_whole = context.subscript(outer).is_some_and(|(list, _)| list == part)
            || context
                .member(outer)
                .is_some_and(|(owner, _)| owner == part || context.text(owner) == "this")
            || outer.kind().ends_with("pattern")
            || matches!(outer.kind(), "pattern_list" | "parenthesized_expression")
            || (outer.kind() == "pointer_expression" && context.operator(outer) == Some("*"));
        if is_whole {
            part = outer;
            continue;
        }
        if let Some(call) = context.call(outer) {
            return !HARMLESS.contains(&call.name);
        }
        if let Some(call) = outer.parent().and_then(|it| context.call(it)) {
            let takes_copies = !context.language.changes_any_argument
                || context.function_named(call.name).is_some_and(|function| {
                    field(function, "declarator", context.source)
                        .is_some_and(|head| !head.contains('&'))
                });
            let is_macro = context.source.contains(&format!("define {}(", call.name));
            return !(HARMLESS.contains(&call.name) || (is_scalar && takes_copies && !is_macro));
        }
        return context.write(outer).is_some_and(|write| write.target == part)
            || matches!(outer.kind(), "pointer_expression" | "delete_statement")
            || (is_loop(outer) && outer.child_by_field_name("left") == Some(part))
            || context
                .operation(outer)
                .is_some_and(|(_, sign, right)| sign == ">>" && right == part);
    }
    false
}

/// Whether a list is only indexed here.
fn keeps_length(list: Node, context: &LintContext) -> bool {
    let is_map = context.type_of(list).is_some_and(|it| it.contains("map"));
    let may_resize = |item: Node| {
        item.parent().is_some_and(|outer| {
            matches!(outer.kind(), "delete_statement" | "assignment" | "assignment_expression")
        }) && context.type_of(list).is_none_or(str::is_empty)
    };
    !is_map
        && list.parent().is_some_and(|item| context.subscript(item).is_some() && !may_resize(item))
}

/// Where the loop, or a function that it may call, could change what its condition tests.
fn changes<'n>(node: Node<'n>, names: &[Node], context: &LintContext<'n>) -> Vec<Node<'n>> {
    let start = node.child_by_field_name("condition").filter(|_| node.kind() != "do_statement");
    let start = start.unwrap_or(node).start_byte();
    let mut found = Vec::new();
    for &name in names {
        let sign =
            name.parent().and_then(|outer| context.operation(outer)).map(|(_, sign, _)| sign);
        let is_scalar = context.kind(name).is_some()
            || sign.is_some_and(|sign| !matches!(sign, "in" | "not in" | "and" | "or"));
        let is_measured = ancestors(name).take(2).any(|outer| {
            context.length_operand(outer) == Some(name)
                && !context.text(outer).starts_with("strlen")
        });
        let is_in_reach = |it: &Node| {
            let is_declaration = context.variable(*it).is_some_and(|variable| variable.node == *it);
            (holds(node, *it) && it.start_byte() >= start)
                || (context.enclosing_scope(*it) != context.enclosing_scope(node)
                    && !is_declaration)
        };
        let uses = context.uses(name).into_iter().filter(is_in_reach);
        let uses = uses.filter(|it| !(is_measured && keeps_length(*it, context)));
        found.extend(uses.filter(|it| may_change(*it, is_scalar, context)));
    }
    found
}

fn unchanging(node: Node, context: &LintContext) -> Option<String> {
    let names = tested(node, context)?;
    let mut quoted: Vec<_> = names.iter().map(|name| context.quote(*name)).collect();
    quoted.dedup();
    changes(node, &names, context).is_empty().then(|| {
        format!(
            "nothing in this loop changes {}, so once it starts it never ends",
            quoted.join(" or ")
        )
    })
}

fn skipped_step(node: Node, context: &LintContext) -> Option<String> {
    (node.kind() == "continue_statement").then_some(())?;
    let round = ancestors(node)
        .find(|outer| is_loop(*outer))
        .filter(|it| it.kind() == "while_statement")?;
    let changes = changes(round, &tested(round, context)?, context);
    let comes_later = |it: &Node| holds(round, *it) && it.start_byte() > node.start_byte();
    let has_other_effect = context.descendants(round).take_while(|it| *it != node).any(|it| {
        let takes_item = |value: Node| {
            context.subscript(value).is_some()
                || context.call(value).is_some_and(|call| call.name == "charAt")
        };
        let is_harmless =
            |name: &str| HARMLESS.contains(&name) || name.starts_with("is") || name == "charAt";
        context.write(it).is_some_and(|write| {
            let is_own =
                context.name(write.target).zip(write.value).is_some_and(|(name, value)| {
                    takes_item(value) && context.mentions(name, value).is_empty()
                });
            write.operator != "=" || !is_own
        }) || context.call(it).is_some_and(|call| !is_harmless(call.name))
    });
    let first = changes.first().filter(|_| changes.iter().all(comes_later) && !has_other_effect)?;
    Some(format!(
        "`continue` skips line {}, which changes {}, so the same round comes again for ever",
        first.start_position().row + 1,
        context.quote(*first)
    ))
}

/// `low = middle`, where the middle is rounded down.
fn stuck_halving(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "=")?;
    let (low, middle) = (context.name(write.target)?, context.name(write.value?)?);
    let round = ancestors(node).find(|outer| is_loop(*outer))?;
    let (left, sign @ ("<" | "<="), high) =
        context.operation(bare(round.child_by_field_name("condition")?))?
    else {
        return None;
    };
    let (left, high) = (context.name(left)?, context.name(high)?);
    let halves = [format!("({left}+{high})/2"), format!("{left}+({high}-{left})/2")];
    let is_half =
        |value: Node| halves.contains(&context.text_without_spaces(value).replace("//", "/"));
    let is_halved =
        context.writes(middle, round).iter().any(|(_, it)| it.value.is_some_and(is_half));
    (is_halved && (low == left || (low == high && sign == "<="))).then(|| {
        format!("near the end `{middle}` equals `{low}`, so this changes nothing and the loop never ends")
    })
}
