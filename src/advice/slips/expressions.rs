//! Slips in expressions and assignments that do not mean what they appear to mean.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{next_statement, stands_alone, statements, unwrapped, user_of};
use super::slip::{Slip, WRONG};
use super::types::ValueKind;

pub const SLIPS: &[Slip] = &[
    Slip::guess("swap-without-spare", WRONG, swap_without_spare),
    Slip::guess("last-round-decides", WRONG, last_round_decides),
    Slip::guess("mean-of-last-term", WRONG, mean_of_last_term),
    Slip::guess("numbers-joined-as-text", WRONG, numbers_joined_as_text),
    Slip::guess("character-code-as-digit", WRONG, character_code_as_digit),
    Slip::guess("character-printed-as-code", WRONG, character_printed_as_code),
];

/// Finds `a = b; b = a;`.
fn swap_without_spare(node: Node, context: &LintContext) -> Option<String> {
    let first = context.assignment(node)?;
    if !stands_alone(node) {
        return None;
    }
    let second = context.assignment(unwrapped(next_statement(node.parent()?)?))?;
    if !context.is_same(first.target, second.value?)
        || !context.is_same(first.value?, second.target)
    {
        return None;
    }
    Some(format!(
        "this overwrites {} before the next line copies it; to swap, keep it in a third variable first",
        context.quote(first.target)
    ))
}

/// Returns the variable, if all that a body does is to set it to a constant.
fn flag_set_by<'a>(body: Node<'a>, context: &LintContext<'a>) -> Option<&'a str> {
    let [only] = statements(body)[..] else { return None };
    let write = context.assignment(unwrapped(only))?;
    let value = write.value?;
    if !matches!(value.kind(), "true" | "false") && context.number(value).is_none() {
        return None;
    }
    context.name(write.target)
}

/// Finds a loop that sets `found = true` in one branch, and `found = false` in the other.
fn last_round_decides(node: Node, context: &LintContext) -> Option<String> {
    if node.kind() != "if_statement" {
        return None;
    }
    let other = node.child_by_field_name("alternative")?;
    let other = if other.kind() == "else_clause" { *children(other).last()? } else { other };
    let name = flag_set_by(node.child_by_field_name("consequence")?, context)?;
    let the_loop = context.enclosing_loop(node)?;
    if flag_set_by(other, context) != Some(name)
        || context.mentions(name, the_loop).len() != 2
        || context.contains_kind(the_loop, &["break", "return"])
    {
        return None;
    }
    Some(format!(
        "every round sets `{name}` afresh, so only the last one counts; set it before the loop, \
         and drop one branch"
    ))
}

/// Finds `a + b / 2` and `a + b + c / 3`.
fn mean_of_last_term(node: Node, context: &LintContext) -> Option<String> {
    let (mut rest, "+", last) = context.operation(node)? else { return None };
    let (divided, "/" | "//", divisor) = context.operation(last)? else { return None };
    let mut terms = vec![divided];
    while let Some((left, "+", right)) = context.operation(rest) {
        terms.push(right);
        rest = left;
    }
    terms.push(rest);
    let are_alike = terms.iter().all(|term| {
        term.kind() == divided.kind()
            && (context.name(*term).is_some() || context.subscript(*term).is_some())
    });
    let has_parentheses = children(node).last() != Some(&last);
    if !are_alike || has_parentheses || context.number(divisor) != Some(terms.len() as f64) {
        return None;
    }
    Some(format!(
        "only {} is divided here; to divide the whole sum, put it in parentheses",
        context.quote(divided)
    ))
}

/// Finds `"Sum: " + a + b`.
fn numbers_joined_as_text(node: Node, context: &LintContext) -> Option<String> {
    let (_, "+", second) = context.operation(node)? else { return None };
    let (text, "+", first) = context.operation(node.named_child(0)?)? else { return None };
    let is_number = |term: Node| context.kind(term).is_some_and(ValueKind::is_number);
    if !context.is_string(text) || !is_number(first) || !is_number(second) {
        return None;
    }
    let (first, second) = (context.text(first), context.text(second));
    Some(format!(
        "after a string, `+` joins the numbers as text; to add them write `({first} + {second})`"
    ))
}

/// Finds `sum += text[i]`, where the answer is too large by a multiple of the code of '0'.
fn character_code_as_digit(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "+=")?;
    let (value, (expected, got)) = (write.value?, context.evidence.numbers?);
    let is_too_large = got > expected && (got - expected) % f64::from(b'0') == 0.0;
    if !is_too_large || !context.is_character(value) || !context.kind(write.target)?.is_whole() {
        return None;
    }
    Some(format!(
        "{} is a character, so this adds its code, 48 for '0'; subtract '0' to get the digit",
        context.quote(value)
    ))
}

/// Finds `text += 'a' + shift` in Java, and `cout << c + 1` in C++, where letters were expected.
fn character_printed_as_code(node: Node, context: &LintContext) -> Option<String> {
    let (left, sign @ ("+" | "-"), right) = context.operation(node)? else { return None };
    // One character minus another is meant to be a number.
    let shift = match (context.is_character(left), context.is_character(right)) {
        (true, false) => right,
        (false, true) if sign == "+" => left,
        _ => return None,
    };
    if context.evidence.is_about_numbers || !is_arithmetic(shift, context) {
        return None;
    }
    if !becomes_text(node, context) {
        return None;
    }
    Some(format!(
        "arithmetic on a character gives an `int`, so {} comes out as a number; put it in \
         parentheses, with `(char)` before them",
        context.quote(node)
    ))
}

/// Whether an expression surely gives a whole number, and not a string.
fn is_arithmetic(node: Node, context: &LintContext) -> bool {
    matches!(context.operation(node), Some((_, "%" | "-" | "*" | "/", _)))
        || context.kind(node).is_some_and(ValueKind::is_whole)
}

/// Whether the value of an expression is printed, or is joined to a Java string.
fn becomes_text(node: Node, context: &LintContext) -> bool {
    let Some(user) = user_of(node) else { return false };
    let is_text = |side: Node| context.kind(side) == Some(ValueKind::Text);
    if let Some(write) = context.write(user) {
        return write.operator == "+=" && is_text(write.target);
    }
    match context.operation(user) {
        Some((_, "<<", _)) => context.text(user).trim_start_matches("std::").starts_with("cout"),
        Some((left, "+", _)) => context.language.id == "java" && is_text(left),
        Some(_) => false,
        None => user.parent().and_then(|outer| context.call(outer)).is_some_and(|call| {
            call.arguments.len() == 1
                && context.language.id == "java"
                && matches!(call.name, "print" | "println" | "append")
        }),
    }
}
