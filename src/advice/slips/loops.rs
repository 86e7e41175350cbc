//! Loops that end too soon, go too far or lose what they gather.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, holds, is_loop, statements};
use super::{ANY, Slip, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[
    (ANY, wrong_step),
    (WRONG, single_round),
    (WRONG, reset_each_round),
    (WRONG, overwritten_each_round),
    (WRONG_OR_CRASH, kept_without_copy),
];

fn wrong_step(node: Node, context: &LintContext) -> Option<String> {
    let field = |name| node.child_by_field_name(name);
    let step = field("update").or(field("increment"))?;
    let (write, condition) = (context.write(step)?, bare(field("condition")?));
    let (counter, sign, bound) = context.operation(condition)?;
    let (name, stepped) = (context.name(counter)?, context.name(write.target)?);
    let is_unsigned =
        context.type_of(counter).is_some_and(|it| it.contains("unsigned") || it.contains("size_t"));
    context.writes(name, field("body")?).is_empty().then_some(())?;
    let [step, test] = [step, condition].map(|part| context.quote(part));
    match (sign, write.operator) {
        _ if name != stepped => {
            let is_own = context.variable(counter).is_some_and(|variable| variable.scope == node);
            (is_own
                && context.mentions(stepped, bound).is_empty()
                && context.writes(name, node).len() == 1)
                .then(|| format!("this loop tests `{name}`, but {step} changes `{stepped}`"))
        }
        (">=", "--") if is_unsigned && context.number(bound) == Some(0.0) => {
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

fn single_round(node: Node, context: &LintContext) -> Option<String> {
    let body = node.child_by_field_name("body").filter(|_| is_loop(node))?;
    let goes_on = context.descendants(body).any(|inner| inner.kind() == "continue_statement");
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
fn is_read_after(round: Node, name: Node, context: &LintContext) -> bool {
    let next = context.uses(name).into_iter().find(|it| it.start_byte() >= round.end_byte());
    next.and_then(|it| Some((it, it.parent()?))).is_some_and(|(it, outer)| {
        !context.write(outer).is_some_and(|write| write.target == it && write.operator == "=")
    })
}

fn reset_each_round(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "=")?;
    let (name, value) = (context.name(write.target)?, write.value?);
    (context.number(value).is_some() || ["\"\"", "''", "[]"].contains(&context.text(value)))
        .then_some(())?;
    let round = each_round_of(node)?;
    // It is only ever added to, and in the same loop.
    let adds = |mention: &Node| {
        let is_own = |outer: Node| match (context.write(outer), context.call(outer)) {
            (Some(write), _) => context.name(write.target) == Some(name),
            (_, Some(call)) => call.name == "append" && call.receiver == Some(*mention),
            _ => false,
        };
        mention.start_byte() > node.end_byte()
            && loop_of(*mention) == Some(round)
            && ancestors(*mention).take(2).any(is_own)
    };
    let others: Vec<_> =
        context.mentions(name, round).into_iter().filter(|it| *it != write.target).collect();
    let is_flag = context
        .writes(name, round)
        .iter()
        .filter(|(_, it)| {
            it.value.is_some_and(|v| it.operator == "=" && context.number(v).is_some())
        })
        .count()
        > 1;
    (!others.is_empty()
        && !is_flag
        && others.iter().all(adds)
        && is_read_after(round, write.target, context))
    .then(|| {
        format!("`{name}` starts again in every round of the loop; set it once, before the loop")
    })
}

fn overwritten_each_round(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "=")?;
    let (name, round) = (context.name(write.target)?, each_round_of(node)?);
    let is_only_mention = context.mentions(name, round).len() == 1;
    let may_stop = context.descendants(round).any(|inner| inner.kind() == "break_statement");
    let starts_empty =
        context.writes(name, context.enclosing_scope(node)).first().is_some_and(|(first, it)| {
            !holds(round, *first)
                && it
                    .value
                    .and_then(|value| context.number(value))
                    .is_some_and(|n| n == 0.0 || n == 1.0)
        });
    let is_alone = statements(round.child_by_field_name("body")?).len() == 1;
    let is_typo = context.text(node).contains("=+");
    (is_only_mention
        && !may_stop
        && starts_empty
        && (is_alone || is_typo)
        && is_read_after(round, write.target, context))
    .then(|| {
        format!(
            "each round replaces `{name}`, so only the last one counts; to add to it, write `+=`"
        )
    })
}

/// A list that goes into another, and is then taken apart again. C++ copies it by itself.
fn kept_without_copy(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| matches!(call.name, "append" | "add" | "push"))?;
    let ([kept], false) = (&call.arguments[..], context.language.changes_any_argument) else {
        return None;
    };
    let name = context.name(*kept)?;
    let is_made_here = !context.writes(name, context.enclosing_scope(node)).is_empty();
    let shrinks = |inner: Node| {
        context.call(inner).is_some_and(|call| {
            matches!(call.name, "pop" | "remove" | "removeLast" | "clear")
                && call.receiver.and_then(|it| context.name(it)) == Some(name)
        })
    };
    (!is_made_here && context.descendants(context.enclosing_scope(node)).any(shrinks)).then(|| {
        format!("this keeps `{name}` itself, so later changes to it show there too; keep a copy")
    })
}
