//! Slips in arithmetic that lose a fraction, overflow, or start from the wrong number.

use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{ancestors, condition_of, user_of};
use super::slip::{ANY_FAILURE, Slip, WRONG, WRONG_OR_CRASH};
use super::types::ValueKind;

pub const SLIPS: &[Slip] = &[
    Slip::guess("caret-as-power", WRONG_OR_CRASH, caret_as_power),
    Slip::guess("wrong-start-at-zero", WRONG, wrong_start_at_zero),
];

/// These slips are possible only in the languages in which a variable has a type.
pub const TYPED: &[Slip] = &[
    Slip::guess("whole-division", WRONG, whole_division),
    Slip::guess("fraction-added-to-int", WRONG, fraction_added_to_int),
    Slip::guess("overflowing-product", ANY_FAILURE, overflowing_product),
    Slip::guess("overflowing-total", WRONG, overflowing_total),
];

/// Returns the numeric type that the value of `node` is eventually converted to, whether by a wider
/// operand, an assignment, a cast or a `return`. For `double x = a / b + 1` and the node `a / b`,
/// it is `Real`. The value is followed only through the listed `operators`.
fn destination(node: Node, operators: &[&str], context: &LintContext) -> Option<ValueKind> {
    let outer = user_of(node)?;
    if let Some((_, sign, _)) = context.operation(outer) {
        if !operators.contains(&sign) {
            return None;
        }
        let wider = context.kind(outer).filter(|kind| Some(*kind) > context.kind(node));
        return wider.or_else(|| destination(outer, operators, context));
    }
    match outer.kind() {
        "return_statement" => context.result_kind(context.function_of(outer)?),
        "cast_expression" => context.kind(outer),
        "argument_list" => match context.call(outer.parent()?)?.name {
            "sqrt" | "pow" | "ceil" | "round" => Some(ValueKind::Real),
            _ => None,
        },
        _ => context.kind(context.write(outer).filter(|write| write.value == Some(node))?.target),
    }
}

/// Finds `9 / 5`, and `sum / count` where a fraction is wanted.
fn whole_division(node: Node, context: &LintContext) -> Option<String> {
    let (left, "/", right) = context.operation(node)? else { return None };
    if !context.kind(node)?.is_whole() {
        return None;
    }
    let is_wrong = match context.number(left).zip(context.number(right)) {
        Some((above, below)) => above % below != 0.0,
        None => {
            let is_index = ancestors(node).any(|outer| context.subscript(outer).is_some());
            let answer_lacks_fraction = (context.evidence.numbers)
                .is_some_and(|(expected, got)| expected.fract() != 0.0 && got == expected.trunc());
            (answer_lacks_fraction && !is_index)
                || destination(node, &["+", "-", "*", "/"], context) == Some(ValueKind::Real)
        }
    };
    if !is_wrong {
        return None;
    }
    Some(format!(
        "{} divides whole numbers, so the fraction is dropped; make one side a `double` first",
        context.quote(node)
    ))
}

/// Finds `sum += price`, where `sum` is an `int` and `price` a `double`.
fn fraction_added_to_int(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "+=")?;
    if !context.kind(write.target)?.is_whole() || context.kind(write.value?)? != ValueKind::Real {
        return None;
    }
    Some(format!(
        "{} holds whole numbers, so it loses the fraction of all that is added; make it a `double`",
        context.quote(write.target)
    ))
}

/// Whether the answer may be large enough to have overflowed. A hidden case's numbers are not
/// known, and a hidden case is often the large one.
fn may_be_large(context: &LintContext) -> bool {
    let is_large = |(expected, got): (f64, f64)| expected.abs() > 1e6 || got.abs() > 1e6;
    let redefines_int = context.source.contains("define int");
    context.evidence.is_about_numbers
        && context.evidence.numbers.is_none_or(is_large)
        && !redefines_int
}

/// Finds `long area = width * height`, where both factors are of type `int`.
fn overflowing_product(node: Node, context: &LintContext) -> Option<String> {
    let (left, "*", right) = context.operation(node)? else { return None };
    let has_constant = context.number(left).is_some() || context.number(right).is_some();
    if has_constant
        || context.kind(node)? != ValueKind::Int
        || !may_be_large(context)
        || destination(node, &["+", "-", "*", "/", "%"], context)? != ValueKind::Long
    {
        return None;
    }
    Some(format!(
        "{} is worked out as an `int`, and can overflow before it is widened; cast one side first",
        context.quote(node)
    ))
}

/// Finds a loop that accumulates a sum or a product in an `int`, when the answer may be too large
/// for an `int`.
fn overflowing_total(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node)?;
    let (name, value) = (context.name(write.target)?, write.value?);
    let grows = match context.operation(value) {
        Some((left, "+" | "*", _)) if context.name(left) == Some(name) => true,
        _ => matches!(write.operator, "+=" | "*="),
    };
    let is_total =
        grows && context.number(value).is_none() && context.enclosing_loop(node).is_some();
    if !is_total || context.kind(write.target)? != ValueKind::Int || !may_be_large(context) {
        return None;
    }
    let is_returned_as_long = context.uses(write.target).into_iter().any(|it| {
        user_of(it).is_some_and(|outer| outer.kind() == "return_statement")
            && destination(it, &[], context) == Some(ValueKind::Long)
    });
    let answer_is_too_large =
        context.evidence.numbers.is_some_and(|(expected, _)| expected.abs() > f64::from(i32::MAX));
    if !is_returned_as_long && !answer_is_too_large {
        return None;
    }
    Some(format!("`{name}` is an `int`, which overflows above 2147483647; give it a 64-bit type"))
}

/// Finds `x ^ 2` and `10 ^ n`.
fn caret_as_power(node: Node, context: &LintContext) -> Option<String> {
    let (base, "^", right) = context.operation(node)? else { return None };
    // `^` binds loosely, so in `a^2 + b^2` the exponent is only the start of the right operand.
    let exponent = context.descendants(right).find(|inner| inner.child_count() == 0)?;
    let is_power = matches!(context.number(exponent), Some(2.0 | 3.0))
        || matches!(context.number(base), Some(2.0 | 10.0));
    if !is_power {
        return None;
    }
    Some("`^` is exclusive or, not a power; multiply, or use `pow`".to_owned())
}

/// Finds a greatest value, a least value or a product that starts at 0, and stays there.
fn wrong_start_at_zero(node: Node, context: &LintContext) -> Option<String> {
    let (expected, got) = context.evidence.numbers?;
    let start = context.assignment(node)?;
    let name = context.name(start.target)?;
    if context.number(start.value?)? != 0.0 {
        return None;
    }
    let writes = context.writes(name, context.enclosing_scope(node));
    let [(first, _), (update_node, update)] = &writes[..] else { return None };
    if *first != node || context.enclosing_loop(*update_node).is_none() {
        return None;
    }
    let value = update.value?;
    let is_product = match context.operation(value) {
        Some((left, "*", right)) if [left, right].iter().any(|it| context.text(*it) == name) => {
            true
        }
        _ => update.operator == "*=",
    };
    if is_product && got == 0.0 {
        return Some(format!("`{name}` starts at 0, and 0 times anything stays 0; start it at 1"));
    }
    let side = match extreme_kept(name, *update_node, value, context)? {
        "max" if got == 0.0 && expected < 0.0 => "above",
        "min" if (got == 0.0 && expected > 0.0) || context.evidence.is_input_positive => "below",
        _ => return None,
    };
    Some(format!(
        "`{name}` starts at 0, so it stays 0 if no value is {side} that; start with the first value"
    ))
}

/// Returns "max" if an update is `best = max(best, x)` or `if (x > best) best = x`, and "min" for
/// the opposite.
fn extreme_kept<'a>(
    name: &str,
    update: Node<'a>,
    value: Node<'a>,
    context: &LintContext<'a>,
) -> Option<&'a str> {
    let is_the_variable = |side: Node| context.name(side) == Some(name);
    if let Some(call) = context.call(value)
        && call.arguments.iter().copied().any(is_the_variable)
    {
        return Some(call.name);
    }
    let test = ancestors(update).find(|outer| outer.kind() == "if_statement")?;
    let (greater, lesser) = match context.operation(condition_of(test)?)? {
        (left, ">" | ">=", right) => (left, right),
        (left, "<" | "<=", right) => (right, left),
        _ => return None,
    };
    if is_the_variable(lesser) && context.is_same(greater, value) {
        Some("max")
    } else if is_the_variable(greater) && context.is_same(lesser, value) {
        Some("min")
    } else {
        None
    }
}
