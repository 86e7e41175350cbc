//! Slips in loops that end too soon, step the wrong way, or lose the result that they accumulate.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{ancestors, condition_of, holds, statements, unwrapped};
use super::slip::{ANY_FAILURE, Slip, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[
    Slip::guess("wrong-step", ANY_FAILURE, wrong_step),
    Slip::guess("single-round", WRONG, single_round),
    Slip::guess("reset-each-round", WRONG, reset_each_round),
    Slip::guess("overwritten-each-round", WRONG, overwritten_each_round),
    Slip::guess("kept-without-copy", WRONG_OR_CRASH, kept_without_copy),
];

/// Finds a `for` loop whose step does not bring its counter nearer to the end.
fn wrong_step(node: Node, context: &LintContext) -> Option<String> {
    let field = |name| node.child_by_field_name(name);
    let step = field("update").or(field("increment"))?;
    let (write, condition) = (context.write(step)?, condition_of(node)?);
    let (counter, sign, bound) = context.operation(condition)?;
    let (name, stepped) = (context.name(counter)?, context.name(write.target)?);
    if !context.writes(name, field("body")?).is_empty() {
        return None;
    }
    let [step, test] = [step, condition].map(|part| context.quote(part));
    if name != stepped {
        let never_changes = context.variable(counter).is_some_and(|it| it.scope == node)
            && context.writes(name, node).len() == 1;
        if !never_changes || !context.mentions(stepped, bound).is_empty() {
            return None;
        }
        return Some(format!("this loop tests `{name}`, but {step} changes `{stepped}`"));
    }
    let is_unsigned =
        context.type_of(counter).is_some_and(|it| it.contains("unsigned") || it.contains("size_t"));
    match (sign, write.operator) {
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
    let consequence = last.child_by_field_name("consequence");
    match last.kind() {
        "return_statement" => true,
        "else_clause" => children(last).last().is_some_and(|inner| always_returns(*inner)),
        "elif_clause" => consequence.is_some_and(always_returns),
        "if_statement" => {
            let others: Vec<_> =
                last.children_by_field_name("alternative", &mut last.walk()).collect();
            let has_else = others.last().is_some_and(|other| other.kind() != "elif_clause");
            has_else && others.into_iter().chain(consequence).all(always_returns)
        }
        _ => false,
    }
}

/// Finds a loop that returns in its first round, whichever branch it takes.
fn single_round(node: Node, context: &LintContext) -> Option<String> {
    let body = context.loop_body(node)?;
    if !always_returns(body) || context.contains_kind(body, &["continue_statement"]) {
        return None;
    }
    let advice = "this loop never has a second round, as every path through it ends in `return`; \
        should the last `return` come after the loop?";
    Some(advice.to_owned())
}

/// Returns the loop that runs this assignment in every round.
fn loop_that_always_runs<'n>(node: Node<'n>, context: &LintContext) -> Option<Node<'n>> {
    let the_loop = context.enclosing_loop(node)?;
    let body = statements(context.loop_body(the_loop)?);
    if body.into_iter().any(|statement| unwrapped(statement) == node) {
        Some(the_loop)
    } else {
        None
    }
}

/// Whether the first use of a variable after a loop reads it.
fn is_read_after(the_loop: Node, name: Node, context: &LintContext) -> bool {
    let mut uses = context.uses(name).into_iter();
    let Some(next) = uses.find(|it| it.start_byte() >= the_loop.end_byte()) else { return false };
    let assignment = next.parent().and_then(|outer| context.assignment(outer));
    assignment.is_none_or(|write| write.target != next)
}

/// Finds `sum = 0` inside the loop that adds to `sum`.
fn reset_each_round(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let (name, value) = (context.name(write.target)?, write.value?);
    if context.number(value).is_none() && !["\"\"", "''", "[]"].contains(&context.text(value)) {
        return None;
    }
    let the_loop = loop_that_always_runs(node, context)?;
    let adds_later = |mention: &Node| {
        let changes_it = |outer: Node| match (context.write(outer), context.call(outer)) {
            (Some(write), _) => context.name(write.target) == Some(name),
            (_, Some(call)) => call.name == "append" && call.receiver == Some(*mention),
            _ => false,
        };
        mention.start_byte() > node.end_byte()
            && context.enclosing_loop(*mention) == Some(the_loop)
            && ancestors(*mention).take(2).any(changes_it)
    };
    let mut others = context.mentions(name, the_loop);
    others.retain(|it| *it != write.target);
    // A variable that is set to several constants is a flag, and a flag may well be reset.
    let mut constants = context.writes(name, the_loop);
    constants.retain(|(_, it)| {
        it.operator == "=" && it.value.is_some_and(|value| context.number(value).is_some())
    });
    if others.is_empty()
        || constants.len() > 1
        || !others.iter().all(adds_later)
        || !is_read_after(the_loop, write.target, context)
    {
        return None;
    }
    Some(format!("`{name}` starts again in every round of the loop; set it once, before the loop"))
}

/// Finds `sum = x` or `sum =+ x` in a loop, where `sum += x` was meant.
fn overwritten_each_round(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let (name, the_loop) = (context.name(write.target)?, loop_that_always_runs(node, context)?);
    let writes = context.writes(name, context.enclosing_scope(node));
    let (first_node, first) = writes.first()?;
    let starts_like_a_total = !holds(the_loop, *first_node)
        && matches!(first.value.and_then(|value| context.number(value)), Some(0.0 | 1.0));
    let is_whole_body = statements(context.loop_body(the_loop)?).len() == 1;
    let looks_like_adding = is_whole_body || context.text(node).contains("=+");
    if !starts_like_a_total
        || !looks_like_adding
        || context.mentions(name, the_loop).len() != 1
        || context.contains_kind(the_loop, &["break_statement"])
        || !is_read_after(the_loop, write.target, context)
    {
        return None;
    }
    Some(format!(
        "each round replaces `{name}`, so only the last one counts; to add to it, write `+=`"
    ))
}

/// Finds `found.append(path)`, where items are later taken out of `path` again.
fn kept_without_copy(node: Node, context: &LintContext) -> Option<String> {
    // C++ containers copy what is added to them, so this slip cannot occur there.
    if context.language.changes_any_argument {
        return None;
    }
    let call = context.call(node).filter(|call| matches!(call.name, "append" | "add" | "push"))?;
    let [kept] = call.arguments[..] else { return None };
    let (name, scope) = (context.name(kept)?, context.enclosing_scope(node));
    let takes_item_out = |inner: Node| {
        context.call(inner).is_some_and(|call| {
            matches!(call.name, "pop" | "remove" | "removeLast" | "clear")
                && call.receiver.and_then(|it| context.name(it)) == Some(name)
        })
    };
    let is_made_here = !context.writes(name, scope).is_empty();
    if is_made_here || !context.descendants(scope).any(takes_item_out) {
        return None;
    }
    Some(format!("this keeps `{name}` itself, so later changes to it show there too; keep a copy"))
}
