//! Slips that keep a loop's condition from ever becoming false.

use harness_base::notebook;
use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{ancestors, condition_of, holds, line_of};
use super::slip::{LIMIT, Slip};

pub const SLIPS: &[Slip] = &[
    Slip::guess("unchanging-condition", LIMIT, unchanging_condition),
    Slip::guess("continue-skips-step", LIMIT, continue_skips_step),
    Slip::guess("stuck-halving", LIMIT, stuck_halving),
];

/// These functions change neither their arguments nor their object.
const HARMLESS: [&str; 14] = [
    "len", "size", "length", "strlen", "empty", "isEmpty", "charAt", "abs", "sqrt", "print",
    "printf", "println", "log", "str",
];
const WAYS_OUT: [&str; 6] = ["break", "return", "goto", "throw", "raise", "yield"];

/// Returns the variables that a loop's condition tests, if nothing else can end the loop.
fn tested_variables<'n>(node: Node<'n>, context: &LintContext<'n>) -> Option<Vec<Node<'n>>> {
    let condition = context.loop_condition(node)?;
    let has_effect = |inner: Node| {
        context.write(inner).is_some()
            || context.call(inner).is_some_and(|call| !HARMLESS.contains(&call.name))
            || context.operation(inner).is_some_and(|(_, sign, _)| sign == ">>")
    };
    let leaves_loop = |inner: Node| {
        WAYS_OUT.contains(&inner.kind())
            || context.call(inner).is_some_and(|call| call.name == "exit")
    };
    let is_field_name = |name: Node| {
        name.parent().and_then(|it| context.member(it)).is_some_and(|(owner, _)| owner != name)
    };
    let names: Vec<_> = context
        .descendants(condition)
        .filter(|inner| context.name(*inner).is_some_and(|name| !HARMLESS.contains(&name)))
        .filter(|name| !is_field_name(*name))
        .collect();
    if names.is_empty()
        || names.iter().any(|name| context.variable(*name).is_none())
        || context.descendants(condition).any(has_effect)
        || context.descendants(node).any(leaves_loop)
    {
        return None;
    }
    Some(names)
}

/// Whether `outer` is an access to `part`, so that changing `outer` changes `part` too. For
/// example, assigning to `a[i]` or `a.next` changes `a`.
fn is_access_to(part: Node, outer: Node, context: &LintContext) -> bool {
    let is_owner = |(owner, _): (Node, &str)| owner == part || context.text(owner) == "this";
    context.subscript(outer).is_some_and(|(list, _)| list == part)
        || context.member(outer).is_some_and(is_owner)
        || outer.kind().ends_with("pattern")
        || matches!(outer.kind(), "pattern_list" | "parenthesized_expression")
        || (outer.kind() == "pointer_expression" && context.operator(outer) == Some("*"))
}

/// Whether a function surely gets a copy of a number that is passed to it.
fn takes_copies(function_name: &str, context: &LintContext) -> bool {
    if context.source.contains(&format!("define {function_name}(")) {
        return false;
    }
    let head = context
        .function_named(function_name)
        .and_then(|function| field(function, "declarator", context.source));
    !context.language.changes_any_argument || head.is_some_and(|head| !head.contains('&'))
}

/// Whether this use of a variable may change it. A scalar is a number or the like, which a function
/// cannot change through a copy.
fn may_change(name: Node, is_scalar: bool, context: &LintContext) -> bool {
    let mut part = name;
    for outer in ancestors(name) {
        if is_access_to(part, outer, context) {
            part = outer;
            continue;
        }
        if let Some(method) = context.call(outer) {
            return !HARMLESS.contains(&method.name);
        }
        if let Some(call) = outer.parent().and_then(|it| context.call(it)) {
            let is_copied = is_scalar && takes_copies(call.name, context);
            return !HARMLESS.contains(&call.name) && !is_copied;
        }
        let is_read_into =
            context.operation(outer).is_some_and(|(_, sign, right)| sign == ">>" && right == part);
        return is_read_into
            || context.write(outer).is_some_and(|write| write.target == part)
            || matches!(outer.kind(), "pointer_expression" | "delete_statement")
            || (context.is_loop(outer) && outer.child_by_field_name("left") == Some(part));
    }
    false
}

/// Whether this use of a list only indexes it, as in `a[i]`, and so cannot change its length.
fn keeps_length(list: Node, context: &LintContext) -> bool {
    let written_type = context.type_of(list).unwrap_or_default();
    let Some(item) = list.parent().filter(|item| context.subscript(*item).is_some()) else {
        return false;
    };
    let is_set_or_deleted = item.parent().is_some_and(|outer| {
        matches!(outer.kind(), "delete_statement" | "assignment" | "assignment_expression")
    });
    // Without a written type, the list may be a dictionary that gains a key.
    let may_resize = written_type.contains("map") || (is_set_or_deleted && written_type.is_empty());
    !may_resize
}

/// Returns the places where a loop, or a function that it may call, could change these variables.
fn possible_changes<'n>(
    the_loop: Node<'n>,
    names: &[Node],
    context: &LintContext<'n>,
) -> Vec<Node<'n>> {
    // The initialiser of a `for` runs only once, so only the code from the condition onwards counts
    // as repeated.
    let repeated_from = match the_loop.child_by_field_name("condition") {
        Some(condition) if the_loop.kind() != "do_statement" => condition.start_byte(),
        _ => the_loop.start_byte(),
    };
    let may_run_in_loop = |it: Node| {
        let is_declaration = context.variable(it).is_some_and(|variable| variable.node == it);
        let is_in_other_function = context.enclosing_scope(it) != context.enclosing_scope(the_loop);
        (holds(the_loop, it) && it.start_byte() >= repeated_from)
            || (is_in_other_function && !is_declaration)
    };
    let mut found = Vec::new();
    for &name in names {
        let operation = name.parent().and_then(|outer| context.operation(outer));
        let is_scalar = context.kind(name).is_some()
            || operation
                .is_some_and(|(_, sign, _)| !matches!(sign, "in" | "not in" | "and" | "or"));
        let only_length_is_tested = ancestors(name).take(2).any(|outer| {
            context.length_operand(outer) == Some(name)
                && !context.text(outer).starts_with("strlen")
        });
        for used in context.uses(name) {
            let is_irrelevant = only_length_is_tested && keeps_length(used, context);
            if may_run_in_loop(used) && !is_irrelevant && may_change(used, is_scalar, context) {
                found.push(used);
            }
        }
    }
    found
}

/// Finds a loop that changes none of the variables that it tests.
fn unchanging_condition(node: Node, context: &LintContext) -> Option<String> {
    let names = tested_variables(node, context)?;
    if !possible_changes(node, &names, context).is_empty() {
        return None;
    }
    let mut quoted: Vec<_> = names.iter().map(|name| context.quote(*name)).collect();
    quoted.dedup();
    let names = quoted.join(" or ");
    Some(format!("nothing in this loop changes {names}, so once it starts it never ends"))
}

/// Whether a node may make a loop's next round differ from this one. Copying an item, as in
/// `c = text[i]`, does not.
fn changes_state(node: Node, context: &LintContext) -> bool {
    if let Some(call) = context.call(node) {
        return !HARMLESS.contains(&call.name) && !call.name.starts_with("is");
    }
    let Some(write) = context.write(node) else { return false };
    let (Some(name), "=", Some(value)) = (context.name(write.target), write.operator, write.value)
    else {
        return true;
    };
    let is_item = context.subscript(value).is_some()
        || context.call(value).is_some_and(|call| call.name == "charAt");
    !is_item || !context.mentions(name, value).is_empty()
}

/// Finds a `continue` that comes before the `i += 1` of a `while` loop.
fn continue_skips_step(node: Node, context: &LintContext) -> Option<String> {
    if node.kind() != "continue_statement" {
        return None;
    }
    let the_loop = context.enclosing_loop(node).filter(|it| it.kind() == "while_statement")?;
    let changes = possible_changes(the_loop, &tested_variables(the_loop, context)?, context);
    let comes_later = |it: &Node| holds(the_loop, *it) && it.start_byte() > node.start_byte();
    let mut earlier = context.descendants(the_loop).take_while(|it| *it != node);
    if !changes.iter().all(comes_later) || earlier.any(|it| changes_state(it, context)) {
        return None;
    }
    let step = *changes.first()?;
    Some(format!(
        "`continue` skips {}, which changes {}, so the same round comes again for ever",
        notebook::line_name(context.source, line_of(step)),
        context.quote(step)
    ))
}

/// Finds `low = middle` in a binary search whose middle is rounded down.
fn stuck_halving(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let (target, middle) = (context.name(write.target)?, context.name(write.value?)?);
    let the_loop = context.enclosing_loop(node)?;
    let (low, sign @ ("<" | "<="), high) = context.operation(condition_of(the_loop)?)? else {
        return None;
    };
    let (low, high) = (context.name(low)?, context.name(high)?);
    let halves = [format!("({low}+{high})/2"), format!("{low}+({high}-{low})/2")];
    let is_half =
        |value: Node| halves.contains(&context.text_without_spaces(value).replace("//", "/"));
    let is_halved =
        context.writes(middle, the_loop).iter().any(|(_, it)| it.value.is_some_and(is_half));
    let can_stick = target == low || (target == high && sign == "<=");
    if !is_halved || !can_stick {
        return None;
    }
    Some(format!(
        "near the end `{middle}` equals `{target}`, so this changes nothing and the loop never ends"
    ))
}
