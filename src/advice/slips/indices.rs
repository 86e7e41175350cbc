//! Loops that count one too far, or one too few.

use tree_sitter::Node;

use super::context::{LintContext, bare, holds, is_loop};
use super::{Slip, Symptom, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[
    (&[Symptom::WrongAnswer, Symptom::Crash, Symptom::Pass], past_the_end),
    (WRONG_OR_CRASH, from_past_the_end),
    (WRONG, skipped_item),
    (WRONG, skipped_number),
];

/// A loop that counts up in ones: C's `for`, or Python's over a `range`.
struct Count<'n> {
    counter: &'n str,
    /// Not a number, unless it is a constant.
    first: f64,
    /// It stops at `bound + offset`, without a round for that.
    bound: Node<'n>,
    offset: f64,
    body: Node<'n>,
}

impl<'n> Count<'n> {
    fn of(node: Node<'n>, context: &LintContext<'n>) -> Option<Self> {
        let field = |name| node.child_by_field_name(name);
        let body = field("body").filter(|_| is_loop(node))?;
        let (counter, first, end, offset) = match field("right").and_then(|it| context.call(it)) {
            Some(call) => match (call.name, &call.arguments[..]) {
                ("range", [end]) => (field("left")?, 0.0, *end, 0.0),
                ("range", [first, end]) => (field("left")?, context.number(*first)?, *end, 0.0),
                _ => return None,
            },
            None => {
                let (counter, sign @ ("<" | "<="), end) =
                    context.operation(bare(field("condition")?))?
                else {
                    return None;
                };
                let [(_, start), (_, step)] = &context.writes(context.name(counter)?, node)[..]
                else {
                    return None;
                };
                (step.operator == "++" && !holds(body, step.target)).then_some(())?;
                (
                    counter,
                    context.number(start.value?).unwrap_or(f64::NAN),
                    end,
                    f64::from(sign == "<="),
                )
            }
        };
        let (bound, more) = match context.operation(end) {
            Some((bound, "+", more)) => (bound, context.number(more)?),
            Some((bound, "-", less)) => (bound, -context.number(less)?),
            _ => (end, 0.0),
        };
        Some(Self { counter: context.name(counter)?, first, bound, offset: offset + more, body })
    }

    /// The lists that are indexed by the bare counter, once for each time.
    fn lists(&self, context: &LintContext<'n>) -> Vec<Node<'n>> {
        let items = items(self.body, context).into_iter();
        items
            .filter(|(_, index)| context.name(*index) == Some(self.counter))
            .map(|it| it.0)
            .collect()
    }
}

/// Each list and index below a node.
fn items<'n>(within: Node<'n>, context: &LintContext<'n>) -> Vec<(Node<'n>, Node<'n>)> {
    let item = |node: Node<'n>| {
        let call = context.call(node).filter(|call| matches!(call.name, "get" | "at" | "charAt"));
        let taken = call.and_then(|call| call.receiver.zip(call.arguments.first().copied()));
        context.subscript(node).or(taken)
    };
    context.descendants(within).filter_map(item).collect()
}

/// Whether `length` is that of `list`: directly, in a variable that is set once, or in one that
/// counts the items as they are put in.
fn is_length_of(length: Node, list: Node, context: &LintContext) -> bool {
    let measures = |node: Node| {
        context.length_operand(node).is_some_and(|it| context.text(it) == context.text(list))
    };
    let writes =
        context.name(length).map(|name| context.writes(name, context.enclosing_scope(length)));
    let is_filled = || {
        let targets = context
            .descendants(context.enclosing_scope(length))
            .filter_map(|it| context.subscript(context.write(it)?.target));
        targets.into_iter().any(|(filled, index)| {
            context.text(filled) == context.text(list)
                && context.text(index).trim_end_matches("++") == context.text(length)
        })
    };
    match writes.as_deref() {
        Some([(_, only)]) => only.value.is_some_and(measures),
        Some([(_, start), (_, step)]) => {
            start.value.and_then(|it| context.number(it)) == Some(0.0)
                && step.operator == "++"
                && is_filled()
        }
        _ => measures(length),
    }
}

fn past_the_end(node: Node, context: &LintContext) -> Option<String> {
    let count = Count::of(node, context)?;
    let list =
        count.lists(context).into_iter().find(|list| is_length_of(count.bound, *list, context))?;
    // In C and C++ a string has a 0 after its last character.
    let is_terminated = context.text(context.enclosing_scope(node)).contains("strlen")
        || context.type_of(list).is_some_and(|it| it.trim_end_matches('&').ends_with("string"));
    let (bound, list) = (context.quote(count.bound), context.quote(list));
    let is_guarded = context.mentions(count.counter, count.body).iter().any(|it| {
        it.parent()
            .and_then(|outer| context.operation(outer))
            .is_some_and(|(_, sign, _)| sign.contains(['<', '>', '=']))
    });
    (count.offset > 0.0 && !is_terminated && !is_guarded).then(|| {
        format!(
            "`{}` reaches {bound}, one past the last index of {list}; stop one sooner",
            count.counter
        )
    })
}

/// `list[n - i]` from `i = 0`, or `list[i]` from `i = n`.
fn from_past_the_end(node: Node, context: &LintContext) -> Option<String> {
    let body = node.child_by_field_name("body").filter(|_| is_loop(node))?;
    let from_zero =
        Count::of(node, context).filter(|count| count.first == 0.0).map(|it| it.counter);
    let downwards = || match node.child_by_field_name("right").and_then(|it| context.call(it)) {
        Some(call) => Some((
            node.child_by_field_name("left")?,
            *call
                .arguments
                .first()
                .filter(|_| call.name == "range" && call.arguments.len() == 3)?,
        )),
        None => {
            let head = context
                .descendants(node)
                .take_while(|it| *it != body)
                .filter_map(|it| context.write(it));
            let [start, step] = &head.collect::<Vec<_>>()[..] else { return None };
            Some((start.target, start.value.filter(|_| step.operator == "--")?))
        }
    };
    let downwards = downwards();
    items(body, context).into_iter().find_map(|(list, index)| {
        let length = match (context.operation(index), downwards) {
            (Some((length, "-", counter)), _) if from_zero.is_some() && context.name(counter) == from_zero => length,
            (None, Some((counter, length))) if context.text(counter) == context.text(index) => length,
            _ => return None,
        };
        is_length_of(length, list, context).then(|| {
            let (index, list) = (context.quote(index), context.quote(list));
            format!("in the first round {index} is the length of {list}, one past its last index; take 1 off that index")
        })
    })
}

/// A loop takes only single items of a list, leaves out an end, and nothing else takes that.
fn skipped_item(node: Node, context: &LintContext) -> Option<String> {
    let count = Count::of(node, context)?;
    let lists = count.lists(context);
    let (list, name) = (*lists.first()?, context.name(*lists.first()?)?);
    let is_whole = is_length_of(count.bound, list, context);
    let end = match (count.first, count.offset) {
        (1.0, 0.0) => "starts at 1, so it skips the first item, whose index is 0,",
        (0.0, -1.0) if is_whole => "stops one early, so it skips the last item",
        _ => return None,
    };
    let is_only_index = context.mentions(count.counter, count.body).len() == lists.len();
    let is_taken_elsewhere =
        items(context.enclosing_scope(node), context).into_iter().any(|(other, index)| {
            context.name(other) == Some(name)
                && (context.name(index).is_none()
                    || (holds(node, index) && context.name(index) != Some(count.counter)))
        });
    let has_other_start = context.text(context.enclosing_scope(node)).contains(".front()")
        || context.text(context.enclosing_scope(node)).contains(".back()");
    (is_only_index && !is_taken_elsewhere && !has_other_start)
        .then(|| format!("this loop {end} of `{name}`"))
}

/// From 1 up to but without `n`, where the numbers themselves are added, multiplied or printed.
fn skipped_number(node: Node, context: &LintContext) -> Option<String> {
    let count =
        Count::of(node, context).filter(|count| count.first == 1.0 && count.offset == 0.0)?;
    let bound = context.name(count.bound)?;
    let is_used = !context.mentions(count.counter, count.body).is_empty();
    (is_used
        && items(count.body, context).is_empty()
        && context.mentions(bound, count.body).is_empty())
    .then(|| {
        format!("this loop starts at 1 but stops before `{bound}`, so `{bound}` itself is left out")
    })
}
