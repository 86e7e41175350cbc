//! Slips that make a recursion slow or deep.

use tree_sitter::Node;

use super::context::LintContext;
use super::slip::Slip;
use crate::advice::evidence::Symptom;

pub const SLIPS: &[Slip] =
    &[Slip::guess("pivot-at-an-end", &[Symptom::Limit, Symptom::Crash], pivot_at_an_end)];

/// Finds a quicksort whose pivot is the first or the last item, after a large input has failed.
fn pivot_at_an_end(node: Node, context: &LintContext) -> Option<String> {
    if !context.evidence.is_input_large {
        return None;
    }
    let write = context.assignment(node)?;
    let (_, index) = context.subscript(write.value?)?;
    let function = context.function_of(node)?;
    // A parameter that is used as the index is one end of the range that is being sorted.
    let is_at_an_end = matches!(context.text(index), "0" | "-1")
        || context.variable(index).is_some_and(|variable| variable.is_parameter);
    let is_compared = context.uses(write.target).iter().any(|used| {
        let operation = used.parent().and_then(|outer| context.operation(outer));
        matches!(operation, Some((_, "<" | "<=" | ">" | ">=", _)))
    });
    let may_choose_well = ["rand", "shuffle", "median"]
        .iter()
        .any(|word| context.source.to_lowercase().contains(word));
    if !is_at_an_end
        || !is_compared
        || may_choose_well
        || context.enclosing_loop(node).is_some()
        || !is_part_of_quicksort(function, context)
    {
        return None;
    }
    Some(format!(
        "{} comes from one end, so on sorted or reversed values nearly all of them fall on one side \
         of each split; take a random item, and set aside all that equal it",
        context.quote(write.target)
    ))
}

/// Whether a function calls itself twice, or is called by one that does.
fn is_part_of_quicksort(function: Node, context: &LintContext) -> bool {
    let Some(name) = context.function_name(function) else { return false };
    let calls_itself_twice = |caller: Node| {
        let own_name = context.function_name(caller);
        let calls = context.descendants(caller).filter_map(|it| context.call(it));
        calls.filter(|call| Some(call.name) == own_name).count() == 2
    };
    let calls = context.descendants(context.root);
    calls
        .filter(|it| context.call(*it).is_some_and(|call| call.name == name))
        .filter_map(|call| context.function_of(call))
        .any(calls_itself_twice)
}
