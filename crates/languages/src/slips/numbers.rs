//! Arithmetic that loses a fraction, overflows, or starts from the wrong number.

use tree_sitter::Node;

use super::scene::{Scene, ancestors, bare, is_loop, user_of};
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
fn destination(node: Node, through: &[&str], scene: &Scene) -> Option<Kind> {
    let outer = user_of(node)?;
    if let Some((_, sign, _)) = scene.operation(outer) {
        through.contains(&sign).then_some(())?;
        let wider = scene.kind(outer).filter(|kind| Some(*kind) > scene.kind(node));
        return wider.or_else(|| destination(outer, through, scene));
    }
    match outer.kind() {
        "return_statement" => scene.result_kind(scene.function_of(outer)?),
        "cast_expression" => scene.kind(outer),
        "argument_list" => {
            let call = scene.call(outer.parent()?)?;
            matches!(call.name, "sqrt" | "pow" | "ceil" | "round").then_some(Kind::Real)
        }
        _ => scene.kind(scene.write(outer).filter(|write| write.value == Some(node))?.target),
    }
}

fn whole_division(node: Node, scene: &Scene) -> Option<String> {
    let (left, "/", right) = scene.operation(node)? else { return None };
    scene.kind(node).filter(|kind| *kind <= Kind::Long)?;
    let constants = scene.number(left).zip(scene.number(right));
    let goes_to_real = || destination(node, &["+", "-", "*", "/"], scene) == Some(Kind::Real);
    let shows_fraction = scene.evidence.numbers.is_some_and(|(expected, got)| {
        expected.fract() != 0.0 && got == expected.trunc() && !is_index(node, scene)
    });
    let is_wrong = match constants {
        Some((above, below)) => above % below != 0.0,
        None => goes_to_real() || shows_fraction,
    };
    is_wrong.then(|| {
        format!(
            "{} divides whole numbers, so the fraction is dropped; make one side a `double` first",
            scene.quote(node)
        )
    })
}

fn is_index(node: Node, scene: &Scene) -> bool {
    ancestors(node).any(|outer| scene.subscript(outer).is_some())
}

fn lost_fraction(node: Node, scene: &Scene) -> Option<String> {
    let write = scene.write(node).filter(|write| write.operator == "+=")?;
    let is_cut = scene.kind(write.target)? <= Kind::Long && scene.kind(write.value?)? == Kind::Real;
    is_cut.then(|| {
        let total = scene.quote(write.target);
        format!("{total} holds whole numbers, so it loses the fraction of all that is added; make it a `double`")
    })
}

/// Of a hidden case the numbers are not known, and it is often the large one.
fn may_be_large(scene: &Scene) -> bool {
    let is_large = |number: f64| number.abs() > 1e6;
    !scene.source.contains("define int")
        && scene.evidence.numbers.is_none_or(|(expected, got)| is_large(expected) || is_large(got))
        && scene.evidence.is_about_numbers
}

fn narrow_product(node: Node, scene: &Scene) -> Option<String> {
    let (left, "*", right) = scene.operation(node)? else { return None };
    let are_variables = scene.number(left).is_none() && scene.number(right).is_none();
    (are_variables && scene.kind(node)? == Kind::Int && may_be_large(scene)).then_some(())?;
    (destination(node, &["+", "-", "*", "/", "%"], scene)? == Kind::Long).then(|| {
        format!(
            "{} is worked out as an `int`, and can overflow before it is widened; cast one side first",
            scene.quote(node)
        )
    })
}

fn narrow_total(node: Node, scene: &Scene) -> Option<String> {
    let write = scene.write(node)?;
    let (name, value) = (scene.name(write.target)?, write.value?);
    let grows = matches!(write.operator, "+=" | "*=")
        || matches!(scene.operation(value), Some((left, "+" | "*", _)) if scene.name(left) == Some(name));
    let is_total = grows && scene.number(value).is_none() && ancestors(node).any(is_loop);
    (is_total && scene.kind(write.target)? == Kind::Int && may_be_large(scene)).then_some(())?;
    let is_widened = scene.uses(write.target).into_iter().any(|it| {
        user_of(it).is_some_and(|outer| outer.kind() == "return_statement")
            && destination(it, &[], scene) == Some(Kind::Long)
    });
    let is_too_large =
        scene.evidence.numbers.is_some_and(|(expected, _)| expected.abs() > f64::from(i32::MAX));
    (is_widened || is_too_large).then(|| {
        format!("`{name}` is an `int`, which overflows above 2147483647; give it a 64-bit type")
    })
}

fn caret_as_power(node: Node, scene: &Scene) -> Option<String> {
    let (left, "^", right) = scene.operation(node)? else { return None };
    // `^` binds loosely, so `a^2 + b^2` has sums beside it.
    let exponent = scene.descendants(right).find(|inner| inner.child_count() == 0)?;
    let is_power = scene.number(exponent).is_some_and(|n| n == 2.0 || n == 3.0)
        || scene.number(left).is_some_and(|n| n == 2.0 || n == 10.0);
    is_power.then(|| "`^` is exclusive or, not a power; multiply, or use `pow`".to_owned())
}

/// A greatest, a least or a product that starts at 0, and stays there.
fn wrong_start(node: Node, scene: &Scene) -> Option<String> {
    let (expected, got) = scene.evidence.numbers?;
    let write = scene.write(node).filter(|write| write.operator == "=")?;
    let name = scene
        .name(write.target)
        .filter(|_| write.value.and_then(|it| scene.number(it)) == Some(0.0))?;
    let all = scene.writes(name, scene.home(node));
    let [(first, _), (later, change)] = &all[..] else { return None };
    (*first == node && ancestors(*later).any(is_loop)).then_some(())?;
    let value = change.value?;
    let is_own = |side: Node| scene.name(side) == Some(name);
    if change.operator == "*="
        || matches!(scene.operation(value), Some((a, "*", b)) if is_own(a) || is_own(b))
    {
        return (got == 0.0)
            .then(|| format!("`{name}` starts at 0, and 0 times anything stays 0; start it at 1"));
    }
    let by_call = scene.call(value).filter(|call| call.arguments.iter().any(|it| is_own(*it)));
    let by_test = || {
        let test = ancestors(*later).find(|outer| outer.kind() == "if_statement")?;
        let (left, sign, right) = scene.operation(bare(test.child_by_field_name("condition")?))?;
        let other = if is_own(right) { left } else { is_own(left).then_some(right)? };
        let is_greatest = sign.starts_with('>') == is_own(right);
        (scene.dense(other) == scene.dense(value) && sign.starts_with(['<', '>']))
            .then_some(if is_greatest { "max" } else { "min" })
    };
    let side = match by_call.map(|call| call.name).or_else(by_test)? {
        "max" if got == 0.0 && expected < 0.0 => "above",
        "min" if (got == 0.0 && expected > 0.0) || scene.evidence.is_input_positive => "below",
        _ => return None,
    };
    Some(format!(
        "`{name}` starts at 0, so it stays 0 if no value is {side} that; start with the first value"
    ))
}
