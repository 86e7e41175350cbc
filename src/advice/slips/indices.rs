//! Slips of loops that count one too far, or one too few.

use harness_languages::syntax::{self, Parsed};
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{condition_of, holds};
use super::slip::{Slip, WRONG, WRONG_OR_CRASH};
use crate::advice::evidence::Symptom;

pub const SLIPS: &[Slip] = &[
    Slip::guess(
        "ends-past-the-end",
        &[Symptom::WrongAnswer, Symptom::Crash, Symptom::Pass],
        ends_past_the_end,
    ),
    Slip::guess("starts-past-the-end", WRONG_OR_CRASH, starts_past_the_end),
    Slip::guess("skipped-item", WRONG, skipped_item),
    Slip::guess("skipped-number", WRONG, skipped_number),
];

/// A loop that counts up in ones: C's `for`, or Python's over a `range`.
struct CountingLoop<'n> {
    counter: &'n str,
    /// The counter's first value, if that is a constant.
    first: Option<f64>,
    /// The loop stops when the counter reaches `bound + offset`. The body does not run for that
    /// value.
    bound: Node<'n>,
    offset: f64,
    body: Node<'n>,
}

impl<'n> CountingLoop<'n> {
    fn of(node: Node<'n>, context: &LintContext<'n>) -> Option<Self> {
        let body = context.loop_body(node)?;
        let mut counting = match node.child_by_field_name("right").and_then(|it| context.call(it)) {
            Some(call) if call.name == "range" => {
                let counter = context.name(node.child_by_field_name("left")?)?;
                let (first, bound) = match call.arguments[..] {
                    [end] => (0.0, end),
                    [first, end] => (context.number(first)?, end),
                    _ => return None,
                };
                Self { counter, first: Some(first), bound, offset: 0.0, body }
            }
            Some(_) => return None,
            None => Self::with_condition(node, body, context)?,
        };
        if let Some((bound, sign @ ("+" | "-"), constant)) = context.operation(counting.bound) {
            let constant = context.number(constant)?;
            counting.bound = bound;
            counting.offset += if sign == "+" { constant } else { -constant };
        }
        Some(counting)
    }

    /// Reads `for (i = first; i < bound; i++)`.
    fn with_condition(node: Node<'n>, body: Node<'n>, context: &LintContext<'n>) -> Option<Self> {
        let (counter, sign @ ("<" | "<="), bound) = context.operation(condition_of(node)?)? else {
            return None;
        };
        let counter = context.name(counter)?;
        let [(_, start), (_, step)] = &context.writes(counter, node)[..] else { return None };
        if step.operator != "++" || holds(body, step.target) {
            return None;
        }
        let first = context.number(start.value?);
        Some(Self { counter, first, bound, offset: f64::from(sign == "<="), body })
    }

    /// Returns `list` for each `list[counter]` in the loop's body.
    fn indexed_lists(&self, context: &LintContext<'n>) -> Vec<Node<'n>> {
        let mut items = items(self.body, context);
        items.retain(|(_, index)| context.name(*index) == Some(self.counter));
        items.into_iter().map(|(list, _)| list).collect()
    }
}

/// Returns the list and the index of each `list[index]` or `list.get(index)` below a node.
fn items<'n>(within: Node<'n>, context: &LintContext<'n>) -> Vec<(Node<'n>, Node<'n>)> {
    let item = |node: Node<'n>| {
        let call = context.call(node).filter(|call| matches!(call.name, "get" | "at" | "charAt"));
        let by_method = call.and_then(|call| call.receiver.zip(call.arguments.first().copied()));
        context.subscript(node).or(by_method)
    };
    context.descendants(within).filter_map(item).collect()
}

/// Whether the expression `length` is the length of `list`. It may be a call such as `len(list)`, a
/// variable that is assigned that length once, or a counter of the items added to the list.
fn is_length_of(length: Node, list: Node, context: &LintContext) -> bool {
    let measures_list =
        |node: Node| context.length_operand(node).is_some_and(|it| context.is_same(it, list));
    let scope = context.enclosing_scope(length);
    let stores_at_length = |node: Node| {
        let item = context.write(node).and_then(|write| context.subscript(write.target));
        item.is_some_and(|(filled, index)| {
            context.is_same(filled, list)
                && context.text(index).trim_end_matches("++") == context.text(length)
        })
    };
    match context.name(length).map(|name| context.writes(name, scope)).as_deref() {
        Some([(_, only)]) => only.value.is_some_and(measures_list),
        Some([(_, start), (_, step)]) => {
            start.value.and_then(|it| context.number(it)) == Some(0.0)
                && step.operator == "++"
                && context.descendants(scope).any(stores_at_length)
        }
        _ => measures_list(length),
    }
}

/// Whether a file has a `for` loop whose bound contains `<=` or `+`. This is a quick pre-check:
/// without such a loop, `ends_past_the_end` cannot find anything.
pub fn may_end_past_the_end(parsed: &Parsed) -> bool {
    let loops = parsed.nodes().filter(|node| node.kind() == "for_statement");
    let mut bounds = loops.filter_map(|node| {
        syntax::field(node, "condition", parsed.text).or(syntax::field(node, "right", parsed.text))
    });
    bounds.any(|bound| bound.contains("<=") || bound.contains('+'))
}

/// Finds `list[i]` in a loop that runs while `i <= length`.
fn ends_past_the_end(node: Node, context: &LintContext) -> Option<String> {
    let counting = CountingLoop::of(node, context).filter(|it| it.offset > 0.0)?;
    let mut lists = counting.indexed_lists(context).into_iter();
    let list = lists.find(|list| is_length_of(counting.bound, *list, context))?;
    // In C and C++ a string has a 0 after its last character.
    let is_terminated = context.text(context.enclosing_scope(node)).contains("strlen")
        || context.type_of(list).is_some_and(|it| it.trim_end_matches('&').ends_with("string"));
    let is_counter_tested = context.mentions(counting.counter, counting.body).iter().any(|it| {
        let operation = it.parent().and_then(|outer| context.operation(outer));
        operation.is_some_and(|(_, sign, _)| sign.contains(['<', '>', '=']))
    });
    if is_terminated || is_counter_tested {
        return None;
    }
    Some(format!(
        "`{}` reaches {}, one past the last index of {}; stop one sooner",
        counting.counter,
        context.quote(counting.bound),
        context.quote(list)
    ))
}

/// Returns the counter and the first value of a loop that counts down.
fn counting_down<'n>(node: Node<'n>, context: &LintContext<'n>) -> Option<(Node<'n>, Node<'n>)> {
    if let Some(call) = node.child_by_field_name("right").and_then(|it| context.call(it)) {
        let ("range", &[first, _, _]) = (call.name, &call.arguments[..]) else { return None };
        return Some((node.child_by_field_name("left")?, first));
    }
    let body = context.loop_body(node)?;
    let head = context.descendants(node).take_while(|it| *it != body);
    let writes: Vec<_> = head.filter_map(|it| context.write(it)).collect();
    match &writes[..] {
        [start, step] if step.operator == "--" => Some((start.target, start.value?)),
        _ => None,
    }
}

/// Finds `list[n - i]` from `i = 0`, and `list[i]` from `i = n`.
fn starts_past_the_end(node: Node, context: &LintContext) -> Option<String> {
    let body = context.loop_body(node)?;
    let upwards = CountingLoop::of(node, context).filter(|it| it.first == Some(0.0));
    let downwards = counting_down(node, context);
    for (list, index) in items(body, context) {
        let first_index = match (context.operation(index), &upwards, downwards) {
            (Some((length, "-", counter)), Some(upwards), _)
                if context.name(counter) == Some(upwards.counter) =>
            {
                length
            }
            (None, _, Some((counter, first))) if context.is_same(counter, index) => first,
            _ => continue,
        };
        if is_length_of(first_index, list, context) {
            return Some(format!(
                "in the first round {} is the length of {}, one past its last index; take 1 off that index",
                context.quote(index),
                context.quote(list)
            ));
        }
    }
    None
}

/// Finds a loop over a list that skips the first or the last item, where no other code handles that
/// item.
fn skipped_item(node: Node, context: &LintContext) -> Option<String> {
    let counting = CountingLoop::of(node, context)?;
    let lists = counting.indexed_lists(context);
    let name = context.name(*lists.first()?)?;
    let problem = match (counting.first?, counting.offset) {
        (1.0, 0.0) => "starts at 1, so it skips the first item, whose index is 0,",
        (0.0, -1.0) if is_length_of(counting.bound, lists[0], context) => {
            "stops one early, so it skips the last item"
        }
        _ => return None,
    };
    let scope = context.enclosing_scope(node);
    let has_other_use = context.mentions(counting.counter, counting.body).len() != lists.len();
    let may_be_the_end = |index: Node| match context.name(index) {
        Some(index_name) => holds(node, index) && index_name != counting.counter,
        None => true,
    };
    let is_taken_elsewhere = items(scope, context)
        .into_iter()
        .any(|(list, index)| context.name(list) == Some(name) && may_be_the_end(index))
        || [".front()", ".back()"].iter().any(|end| context.text(scope).contains(end));
    if has_other_use || is_taken_elsewhere {
        return None;
    }
    Some(format!("this loop {problem} of `{name}`"))
}

/// Finds a loop from 1 that stops before `n`, and adds, multiplies or prints the numbers themselves.
fn skipped_number(node: Node, context: &LintContext) -> Option<String> {
    let counting = CountingLoop::of(node, context)?;
    let bound = context.name(counting.bound)?;
    if (counting.first, counting.offset) != (Some(1.0), 0.0)
        || context.mentions(counting.counter, counting.body).is_empty()
        || !items(counting.body, context).is_empty()
        || !context.mentions(bound, counting.body).is_empty()
    {
        return None;
    }
    Some(format!(
        "this loop starts at 1 but stops before `{bound}`, so `{bound}` itself is left out"
    ))
}
