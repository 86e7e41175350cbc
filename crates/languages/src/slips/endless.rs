//! Loops whose condition cannot become false.

use tree_sitter::Node;

use super::scene::{Scene, ancestors, bare, holds, is_loop};
use super::{Slip, Symptom};
use crate::syntax::field;

const NO_END: &[Symptom] = &[Symptom::Limit];
pub const SLIPS: &[Slip] = &[(NO_END, unchanging), (NO_END, skipped_step), (NO_END, stuck_halving)];

/// Functions that change neither their arguments nor their object.
const HARMLESS: [&str; 14] = [
    "len", "size", "length", "strlen", "empty", "isEmpty", "charAt", "abs", "sqrt", "print",
    "printf", "println", "log", "str",
];
const WAYS_OUT: [&str; 6] = ["break", "return", "goto", "throw", "raise", "yield"];

/// The variables on which a loop's end depends, and on nothing else.
fn tested<'n>(node: Node<'n>, scene: &Scene<'n>) -> Option<Vec<Node<'n>>> {
    let condition = node.child_by_field_name("condition").filter(|_| is_loop(node))?;
    let is_active = |inner: Node| {
        scene.write(inner).is_some()
            || scene.call(inner).is_some_and(|call| !HARMLESS.contains(&call.name))
            || scene.operation(inner).is_some_and(|(_, sign, _)| sign == ">>")
    };
    let leaves = |inner: Node| {
        WAYS_OUT.contains(&inner.kind())
            || scene.call(inner).is_some_and(|call| call.name == "exit")
    };
    let names: Vec<_> = scene
        .descendants(condition)
        .filter(|inner| scene.name(*inner).is_some_and(|name| !HARMLESS.contains(&name)))
        .filter(|name| {
            name.parent().and_then(|it| scene.member(it)).is_none_or(|(owner, _)| owner == *name)
        })
        .collect();
    let is_known = names.iter().all(|name| scene.variable(*name).is_some());
    (!names.is_empty()
        && is_known
        && !scene.descendants(condition).any(is_active)
        && !scene.descendants(node).any(leaves))
    .then_some(names)
}

/// `is_scalar` says that no function can change the variable through a copy of its value.
fn may_change(name: Node, is_scalar: bool, scene: &Scene) -> bool {
    let mut part = name;
    for outer in ancestors(name) {
        let is_whole = scene.subscript(outer).is_some_and(|(list, _)| list == part)
            || scene
                .member(outer)
                .is_some_and(|(owner, _)| owner == part || scene.text(owner) == "this")
            || outer.kind().ends_with("pattern")
            || matches!(outer.kind(), "pattern_list" | "parenthesized_expression")
            || (outer.kind() == "pointer_expression" && scene.operator(outer) == Some("*"));
        if is_whole {
            part = outer;
            continue;
        }
        if let Some(call) = scene.call(outer) {
            return !HARMLESS.contains(&call.name);
        }
        if let Some(call) = outer.parent().and_then(|it| scene.call(it)) {
            let takes_copies = !scene.language.changes_any_argument
                || scene.function_named(call.name).is_some_and(|function| {
                    field(function, "declarator", scene.source)
                        .is_some_and(|head| !head.contains('&'))
                });
            let is_macro = scene.source.contains(&format!("define {}(", call.name));
            return !(HARMLESS.contains(&call.name) || (is_scalar && takes_copies && !is_macro));
        }
        return scene.write(outer).is_some_and(|write| write.target == part)
            || matches!(outer.kind(), "pointer_expression" | "delete_statement")
            || (is_loop(outer) && outer.child_by_field_name("left") == Some(part))
            || scene
                .operation(outer)
                .is_some_and(|(_, sign, right)| sign == ">>" && right == part);
    }
    false
}

/// Whether a list is only indexed here.
fn keeps_length(list: Node, scene: &Scene) -> bool {
    let is_map = scene.type_of(list).is_some_and(|it| it.contains("map"));
    let may_resize = |item: Node| {
        item.parent().is_some_and(|outer| {
            matches!(outer.kind(), "delete_statement" | "assignment" | "assignment_expression")
        }) && scene.type_of(list).is_none_or(str::is_empty)
    };
    !is_map
        && list.parent().is_some_and(|item| scene.subscript(item).is_some() && !may_resize(item))
}

/// Where the loop, or a function that it may call, could change what its condition tests.
fn changes<'n>(node: Node<'n>, names: &[Node], scene: &Scene<'n>) -> Vec<Node<'n>> {
    let start = node.child_by_field_name("condition").filter(|_| node.kind() != "do_statement");
    let start = start.unwrap_or(node).start_byte();
    let mut found = Vec::new();
    for &name in names {
        let sign = name.parent().and_then(|outer| scene.operation(outer)).map(|(_, sign, _)| sign);
        let is_scalar = scene.kind(name).is_some()
            || sign.is_some_and(|sign| !matches!(sign, "in" | "not in" | "and" | "or"));
        let is_measured = ancestors(name).take(2).any(|outer| {
            scene.measured(outer) == Some(name) && !scene.text(outer).starts_with("strlen")
        });
        let is_in_reach = |it: &Node| {
            let is_declaration = scene.variable(*it).is_some_and(|variable| variable.node == *it);
            (holds(node, *it) && it.start_byte() >= start)
                || (scene.home(*it) != scene.home(node) && !is_declaration)
        };
        let uses = scene.uses(name).into_iter().filter(is_in_reach);
        let uses = uses.filter(|it| !(is_measured && keeps_length(*it, scene)));
        found.extend(uses.filter(|it| may_change(*it, is_scalar, scene)));
    }
    found
}

fn unchanging(node: Node, scene: &Scene) -> Option<String> {
    let names = tested(node, scene)?;
    let mut quoted: Vec<_> = names.iter().map(|name| scene.quote(*name)).collect();
    quoted.dedup();
    changes(node, &names, scene).is_empty().then(|| {
        format!(
            "nothing in this loop changes {}, so once it starts it never ends",
            quoted.join(" or ")
        )
    })
}

fn skipped_step(node: Node, scene: &Scene) -> Option<String> {
    (node.kind() == "continue_statement").then_some(())?;
    let round = ancestors(node)
        .find(|outer| is_loop(*outer))
        .filter(|it| it.kind() == "while_statement")?;
    let changes = changes(round, &tested(round, scene)?, scene);
    let comes_later = |it: &Node| holds(round, *it) && it.start_byte() > node.start_byte();
    let has_other_effect = scene.descendants(round).take_while(|it| *it != node).any(|it| {
        let takes_item = |value: Node| {
            scene.subscript(value).is_some()
                || scene.call(value).is_some_and(|call| call.name == "charAt")
        };
        let is_harmless =
            |name: &str| HARMLESS.contains(&name) || name.starts_with("is") || name == "charAt";
        scene.write(it).is_some_and(|write| {
            let is_own = scene.name(write.target).zip(write.value).is_some_and(|(name, value)| {
                takes_item(value) && scene.mentions(name, value).is_empty()
            });
            write.operator != "=" || !is_own
        }) || scene.call(it).is_some_and(|call| !is_harmless(call.name))
    });
    let first = changes.first().filter(|_| changes.iter().all(comes_later) && !has_other_effect)?;
    Some(format!(
        "`continue` skips line {}, which changes {}, so the same round comes again for ever",
        first.start_position().row + 1,
        scene.quote(*first)
    ))
}

/// `low = middle`, where the middle is rounded down.
fn stuck_halving(node: Node, scene: &Scene) -> Option<String> {
    let write = scene.write(node).filter(|write| write.operator == "=")?;
    let (low, middle) = (scene.name(write.target)?, scene.name(write.value?)?);
    let round = ancestors(node).find(|outer| is_loop(*outer))?;
    let (left, sign @ ("<" | "<="), high) =
        scene.operation(bare(round.child_by_field_name("condition")?))?
    else {
        return None;
    };
    let (left, high) = (scene.name(left)?, scene.name(high)?);
    let halves = [format!("({left}+{high})/2"), format!("{left}+({high}-{left})/2")];
    let is_half = |value: Node| halves.contains(&scene.dense(value).replace("//", "/"));
    let is_halved = scene.writes(middle, round).iter().any(|(_, it)| it.value.is_some_and(is_half));
    (is_halved && (low == left || (low == high && sign == "<="))).then(|| {
        format!("near the end `{middle}` equals `{low}`, so this changes nothing and the loop never ends")
    })
}
