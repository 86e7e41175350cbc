//! Arithmetic that loses a fraction, overflows, or starts from the wrong number.

use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, is_loop, user_of};
use super::{ANY, Kind, Slip, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[(WRONG_OR_CRASH, caret_as_power), (WRONG, wrong_start)];
/// For the languages in which a variable has a type.
pub const TYPED: &[Slip] = &[
    (WRONG, whole_division),
    (WRONG, lost_fraction),
    (ANY, narrow_product),
    (WRONG, narrow_total),
];

/// The kind of the variable, result or cast that an expression's value goes to, through `+`, `-`
/// and `*`; or `Real` as soon as it meets such a number.
fn destination(node: Node, through: &[&str], context: &LintContext) -> Option<Kind> {
    let outer = user_of(node)?;
    if let Some((_, sign, _)) = context.operation(outer) {
        through.contains(&sign).then_some(())?;
        let wider = context.kind(outer).filter(|kind| Some(*kind) > context.kind(node));
        return wider.or_else(|| destination(outer, through, context));
    }
    match outer.kind() {
        "return_statement" => context.result_kind(context.function_of(outer)?),
        "cast_expression" => context.kind(outer),
        "argument_list" => {
            let call = context.call(outer.parent()?)?;
            matches!(call.name, "sqrt" | "pow" | "ceil" | "round").then_some(Kind::Real)
        }
        _ => context.kind(context.write(outer).filter(|write| write.value == Some(node))?.target),
    }
}

fn whole_division(node: Node, context: &LintContext) -> Option<String> {
    let (left, "/", right) = context.operation(node)? else { return None };
    context.kind(node).filter(|kind| *kind <= Kind::Long)?;
    let constants = context.number(left).zip(context.number(right));
    let goes_to_real = || destination(node, &["+", "-", "*", "/"], context) == Some(Kind::Real);
    let shows_fraction = context.evidence.numbers.is_some_and(|(expected, got)| {
        expected.fract() != 0.0 && got == expected.trunc() && !is_index(node, context)
    });
    let is_wrong = match constants {
        Some((above, below)) => above % below != 0.0,
        None => goes_to_real() || shows_fraction,
    };
    is_wrong.then(|| {
        format!(
            "{} divides whole numbers, so the fraction is dropped; make one side a `double` first",
            context.quote(node)
        )
    })
}

fn is_index(node: Node, context: &LintContext) -> bool {
    ancestors(node).any(|outer| context.subscript(outer).is_some())
}

fn lost_fraction(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "+=")?;
    let is_cut =
        context.kind(write.target)? <= Kind::Long && context.kind(write.value?)? == Kind::Real;
    is_cut.then(|| {
        let total = context.quote(write.target);
        format!("{total} holds whole numbers, so it loses the fraction of all that is added; make it a `double`")
    })
}

/// Of a hidden case the numbers are not known, and it is often the large one.
fn may_be_large(context: &LintContext) -> bool {
    let is_large = |number: f64| number.abs() > 1e6;
    !context.source.contains("define int")
        && context
            .evidence
            .numbers
            .is_none_or(|(expected, got)| is_large(expected) || is_large(got))
        && context.evidence.is_about_numbers
}

fn narrow_product(node: Node, context: &LintContext) -> Option<String> {
    let (left, "*", right) = context.operation(node)? else { return None };
    let are_variables = context.number(left).is_none() && context.number(right).is_none();
    (are_variables && context.kind(node)? == Kind::Int && may_be_large(context)).then_some(())?;
    (destination(node, &["+", "-", "*", "/", "%"], context)? == Kind::Long).then(|| {
        format!(
            "{} is worked out as an `int`, and can overflow before it is widened; cast one side first",
            context.quote(node)
        )
    })
}

fn narrow_total(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node)?;
    let (name, value) = (context.name(write.target)?, write.value?);
    let grows = matches!(write.operator, "+=" | "*=")
        || matches!(context.operation(value), Some((left, "+" | "*", _)) if context.name(left) == Some(name));
    let is_total = grows && context.number(value).is_none() && ancestors(node).any(is_loop);
    (is_total && context.kind(write.target)? == Kind::Int && may_be_large(context)).then_some(())?;
    let is_widened = context.uses(write.target).into_iter().any(|it| {
        user_of(it).is_some_and(|outer| outer.kind() == "return_statement")
            && destination(it, &[], context) == Some(Kind::Long)
    });
    let is_too_large =
        context.evidence.numbers.is_some_and(|(expected, _)| expected.abs() > f64::from(i32::MAX));
    (is_widened || is_too_large).then(|| {
        format!("`{name}` is an `int`, which overflows above 2147483647; give it a 64-bit type")
    })
}

fn caret_as_power(node: Node, context: &LintContext) -> Option<String> {
    let (left, "^", right) = context.operation(node)? else { return None };
    // `^` binds loosely, so `a^2 + b^2` has sums beside it.
    let exponent = context.descendants(right).find(|inner| inner.child_count() == 0)?;
    let is_power = context.number(exponent).is_some_and(|n| n == 2.0 || n == 3.0)
        || context.number(left).is_some_and(|n| n == 2.0 || n == 10.0);
    is_power.then(|| "`^` is exclusive or, not a power; multiply, or use `pow`".to_owned())
}

/// A greatest, a least or a product that starts at 0, and stays there.
fn wrong_start(node: Node, context: &LintContext) -> Option<String> {
    let (expected, got) = context.evidence.numbers?;
    let write = context.write(node).filter(|write| write.operator == "=")?;
    let name = context
        .name(write.target)
        .filter(|_| write.value.and_then(|it| context.number(it)) == Some(0.0))?;
    let all = context.writes(name, context.enclosing_scope(node));
    let [(first, _), (later, change)] = &all[..] else { return None };
    (*first == node && ancestors(*later).any(is_loop)).then_some(())?;
    let value = change.value?;
    let is_own = |side: Node| context.name(side) == Some(name);
    if change.operator == "*="
        || matches!(context.operation(value), Some((a, "*", b)) if is_own(a) || is_own(b))
    {
        return (got == 0.0)
            .then(|| format!("`{name}` starts at 0, and 0 times anything stays 0; start it at 1"));
    }
    let by_call = context.call(value).filter(|call| call.arguments.iter().any(|it| is_own(*it)));
    let by_test = || {
        let test = ancestors(*later).find(|outer| outer.kind() == "if_statement")?;
        let (left, sign, right) =
            context.operation(bare(test.child_by_field_name("condition")?))?;
        let other = if is_own(right) { left } else { is_own(left).then_some(right)? };
        let is_greatest = sign.starts_with('>') == is_own(right);
        (context.text_without_spaces(other) == context.text_without_spaces(value)
            && sign.starts_with(['<', '>']))
        .then_some(if is_greatest { "max" } else { "min" })
    };
    let side = match by_call.map(|call| call.name).or_else(by_test)? {
        "max" if got == 0.0 && expected < 0.0 => "above",
        "min" if (got == 0.0 && expected > 0.0) || context.evidence.is_input_positive => "below",
        _ => return None,
    };
    Some(format!(
        "`{name}` starts at 0, so it stays 0 if no value is {side} that; start with the first value"
    ))
}
