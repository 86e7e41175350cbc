//! Loops that end too soon, go too far or lose what they gather.

use tree_sitter::Node;

use super::scene::{Scene, ancestors, bare, holds, is_loop, statements};
use super::{ANY, Slip, WRONG, WRONG_OR_CRASH};
use crate::syntax::children;

pub const SLIPS: &[Slip] = &[
    (ANY, wrong_step),
    (WRONG, single_round),
    (WRONG, reset_each_round),
    (WRONG, overwritten_each_round),
    (WRONG_OR_CRASH, kept_without_copy),
];

fn wrong_step(node: Node, scene: &Scene) -> Option<String> {
    let field = |name| node.child_by_field_name(name);
    let step = field("update").or(field("increment"))?;
    let (write, condition) = (scene.write(step)?, bare(field("condition")?));
    let (counter, sign, bound) = scene.operation(condition)?;
    let (name, stepped) = (scene.name(counter)?, scene.name(write.target)?);
    let is_unsigned =
        scene.type_of(counter).is_some_and(|it| it.contains("unsigned") || it.contains("size_t"));
    scene.writes(name, field("body")?).is_empty().then_some(())?;
    let [step, test] = [step, condition].map(|part| scene.quote(part));
    match (sign, write.operator) {
        _ if name != stepped => {
            let is_own = scene.variable(counter).is_some_and(|variable| variable.scope == node);
            (is_own
                && scene.mentions(stepped, bound).is_empty()
                && scene.writes(name, node).len() == 1)
                .then(|| format!("this loop tests `{name}`, but {step} changes `{stepped}`"))
        }
        (">=", "--") if is_unsigned && scene.number(bound) == Some(0.0) => {
            Some(format!("`{name}` is unsigned, so {test} is always true; make it an `int`"))
        }
        ("<" | "<=", "--") | (">" | ">=", "++") if !is_unsigned => Some(format!(
            "{step} moves `{name}` away from the end of this loop, which runs while {test}"
        )),
        _ => None,
    }
}

fn always_returns(body: Node) -> bool {
    let Some(&last) = statements(body).last() else { return false };
    let field = |name| last.child_by_field_name(name);
    match last.kind() {
        "return_statement" => true,
        "else_clause" => children(last).last().is_some_and(|inner| always_returns(*inner)),
        "elif_clause" => field("consequence").is_some_and(always_returns),
        "if_statement" => {
            let others: Vec<_> =
                last.children_by_field_name("alternative", &mut last.walk()).collect();
            others.last().is_some_and(|other| other.kind() != "elif_clause")
                && others.into_iter().chain(field("consequence")).all(always_returns)
        }
        _ => false,
    }
}

fn single_round(node: Node, scene: &Scene) -> Option<String> {
    let body = node.child_by_field_name("body").filter(|_| is_loop(node))?;
    let goes_on = scene.descendants(body).any(|inner| inner.kind() == "continue_statement");
    (always_returns(body) && !goes_on).then(|| {
        "this loop never has a second round, as every path through it ends in `return`; should the \
         last `return` come after the loop?"
            .to_owned()
    })
}

fn loop_of(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|outer| is_loop(*outer))
}

/// The loop that runs this assignment in every round.
fn each_round_of(node: Node<'_>) -> Option<Node<'_>> {
    let round = loop_of(node)?;
    statements(round.child_by_field_name("body")?)
        .into_iter()
        .any(|it| bare(it) == node)
        .then_some(round)
}

/// Whether a variable is next read, not set, after a loop.
fn is_read_after(round: Node, name: Node, scene: &Scene) -> bool {
    let next = scene.uses(name).into_iter().find(|it| it.start_byte() >= round.end_byte());
    next.and_then(|it| Some((it, it.parent()?))).is_some_and(|(it, outer)| {
        !scene.write(outer).is_some_and(|write| write.target == it && write.operator == "=")
    })
}

fn reset_each_round(node: Node, scene: &Scene) -> Option<String> {
    let write = scene.write(node).filter(|write| write.operator == "=")?;
    let (name, value) = (scene.name(write.target)?, write.value?);
    (scene.number(value).is_some() || ["\"\"", "''", "[]"].contains(&scene.text(value)))
        .then_some(())?;
    let round = each_round_of(node)?;
    // It is only ever added to, and in the same loop.
    let adds = |mention: &Node| {
        let is_own = |outer: Node| match (scene.write(outer), scene.call(outer)) {
            (Some(write), _) => scene.name(write.target) == Some(name),
            (_, Some(call)) => call.name == "append" && call.receiver == Some(*mention),
            _ => false,
        };
        mention.start_byte() > node.end_byte()
            && loop_of(*mention) == Some(round)
            && ancestors(*mention).take(2).any(is_own)
    };
    let others: Vec<_> =
        scene.mentions(name, round).into_iter().filter(|it| *it != write.target).collect();
    let is_flag = scene
        .writes(name, round)
        .iter()
        .filter(|(_, it)| it.value.is_some_and(|v| it.operator == "=" && scene.number(v).is_some()))
        .count()
        > 1;
    (!others.is_empty()
        && !is_flag
        && others.iter().all(adds)
        && is_read_after(round, write.target, scene))
    .then(|| {
        format!("`{name}` starts again in every round of the loop; set it once, before the loop")
    })
}

fn overwritten_each_round(node: Node, scene: &Scene) -> Option<String> {
    let write = scene.write(node).filter(|write| write.operator == "=")?;
    let (name, round) = (scene.name(write.target)?, each_round_of(node)?);
    let is_only_mention = scene.mentions(name, round).len() == 1;
    let may_stop = scene.descendants(round).any(|inner| inner.kind() == "break_statement");
    let starts_empty = scene.writes(name, scene.home(node)).first().is_some_and(|(first, it)| {
        !holds(round, *first)
            && it.value.and_then(|value| scene.number(value)).is_some_and(|n| n == 0.0 || n == 1.0)
    });
    let is_alone = statements(round.child_by_field_name("body")?).len() == 1;
    let is_typo = scene.text(node).contains("=+");
    (is_only_mention
        && !may_stop
        && starts_empty
        && (is_alone || is_typo)
        && is_read_after(round, write.target, scene))
    .then(|| {
        format!(
            "each round replaces `{name}`, so only the last one counts; to add to it, write `+=`"
        )
    })
}

/// A list that goes into another, and is then taken apart again. C++ copies it by itself.
fn kept_without_copy(node: Node, scene: &Scene) -> Option<String> {
    let call = scene.call(node).filter(|call| matches!(call.name, "append" | "add" | "push"))?;
    let ([kept], false) = (&call.arguments[..], scene.language.changes_any_argument) else {
        return None;
    };
    let name = scene.name(*kept)?;
    let is_made_here = !scene.writes(name, scene.home(node)).is_empty();
    let shrinks = |inner: Node| {
        scene.call(inner).is_some_and(|call| {
            matches!(call.name, "pop" | "remove" | "removeLast" | "clear")
                && call.receiver.and_then(|it| scene.name(it)) == Some(name)
        })
    };
    (!is_made_here && scene.descendants(scene.home(node)).any(shrinks)).then(|| {
        format!("this keeps `{name}` itself, so later changes to it show there too; keep a copy")
    })
}
