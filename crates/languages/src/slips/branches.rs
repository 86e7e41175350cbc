//! Conditions and branches that do not mean what they look like.

use tree_sitter::Node;

use super::scene::{Scene, bare, is_block, is_loop, next_statement, statements, user_of};
use super::{ANY, Slip, WRONG};
use crate::syntax::children;

pub const SLIPS: &[Slip] =
    &[(ANY, constant_alternative), (ANY, never_both), (WRONG, shadowed_branch)];
pub const WITH_BRACES: &[Slip] = &[
    (ANY, stray_semicolon),
    (ANY, missing_braces),
    (ANY, assigning_condition),
    (ANY, chained_comparison),
    (WRONG, missing_break),
];

/// The last statement that an `if` or a loop governs, and the keyword before it.
fn governed<'n>(node: Node<'n>, scene: &Scene<'n>) -> Option<(Node<'n>, &'n str)> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "if_statement" => match field("alternative") {
            Some(other) if other.kind() == "else_clause" => Some((other.named_child(0)?, "else")),
            Some(other) => Some((other, "else")),
            None => Some((field("consequence")?, "if")),
        },
        "do_statement" => None,
        _ if is_loop(node) => Some((field("body")?, scene.operator(node)?)),
        _ => None,
    }
}

fn indent(node: Node, scene: &Scene) -> usize {
    let line = &scene.source[node.start_byte() - node.start_position().column..];
    line.chars()
        .map_while(|c| [(' ', 1), ('\t', 4)].iter().find(|it| it.0 == c).map(|it| it.1))
        .sum()
}

/// What follows a statement, even one that ends a chain of `else if`.
fn follower(node: Node<'_>) -> Option<Node<'_>> {
    let mut outwards = std::iter::successors(Some(node), Node::parent);
    next_statement(
        outwards.find(|it| {
            it.parent().is_some_and(|outer| is_block(outer) || outer.parent().is_none())
        })?,
    )
}

fn stray_semicolon(node: Node, scene: &Scene) -> Option<String> {
    let (body, keyword) = governed(node, scene)?;
    let next = follower(node).filter(|_| scene.text(body) == ";")?;
    let is_meant_as_body = is_block(next) || indent(next, scene) > indent(node, scene);
    (is_meant_as_body || keyword == "if").then(|| {
        format!(
            "the `;` ends this `{keyword}`, so the code after it is no part of it; remove the `;`"
        )
    })
}

fn missing_braces(node: Node, scene: &Scene) -> Option<String> {
    let (body, keyword) = governed(node, scene).filter(|(body, _)| !is_block(*body))?;
    let next = follower(node)?;
    let column = |node: Node| node.start_position().column;
    let is_aligned = column(next) == column(body) && indent(next, scene) == indent(body, scene);
    (is_aligned && indent(body, scene) > indent(node, scene)).then(|| {
        let line = next.start_position().row + 1;
        format!("without braces this `{keyword}` has only one statement, so line {line} is no part of it")
    })
}

fn assigning_condition(node: Node, scene: &Scene) -> Option<String> {
    let condition = bare(node.child_by_field_name("condition")?);
    let write = scene.write(condition).filter(|write| write.operator == "=")?;
    let value = write.value?;
    if let Some((left, sign @ ("==" | "!=" | "<" | ">" | "<=" | ">="), right)) =
        scene.operation(value)
    {
        let [name, left, right] = [write.target, left, right].map(|part| scene.text(part));
        return Some(format!(
            "`{sign}` binds before `=`, so `{name}` gets only true or false; write `({name} = {left}) {sign} {right}`"
        ));
    }
    let is_constant = scene.number(value).is_some() || matches!(value.kind(), "true" | "false");
    is_constant.then(|| "this condition assigns, with `=`; to compare, write `==`".to_owned())
}

fn is_literal(node: Node, scene: &Scene) -> bool {
    scene.number(node).is_some()
        || scene.is_string(node)
        || matches!(node.kind(), "char_literal" | "character_literal")
}

fn constant_alternative(node: Node, scene: &Scene) -> Option<String> {
    let (left, or @ ("||" | "or"), right) = scene.operation(node)? else { return None };
    let (subject, "==", other) = scene.operation(left)? else { return None };
    (is_literal(right, scene) && is_literal(other, scene)).then(|| {
        let (subject, value) = (scene.text(subject), scene.text(right));
        format!("`{or} {value}` compares nothing; write `{or} {subject} == {value}`")
    })
}

/// `x != 1 || x != 2`
fn never_both(node: Node, scene: &Scene) -> Option<String> {
    let (left, joiner, right) = scene.operation(node)?;
    let ((one, sign, first), (same, again, second)) =
        (scene.operation(left)?, scene.operation(right)?);
    let is_pair = scene.name(one).is_some()
        && (scene.text(one), sign) == (scene.text(same), again)
        && is_literal(first, scene)
        && is_literal(second, scene)
        && scene.text(first) != scene.text(second);
    let (always, meant) = match (sign, joiner) {
        ("!=", "||") => ("true", "&&"),
        ("!=", "or") => ("true", "and"),
        ("==", "&&") => ("false", "||"),
        ("==", "and") => ("false", "or"),
        _ => return None,
    };
    is_pair.then(|| format!("{} is always {always}; is `{meant}` meant?", scene.quote(node)))
}

/// Whether `later` can hold only where `earlier` does.
fn implies(later: Node, earlier: Node, scene: &Scene) -> bool {
    let (Some(own), other) = (scene.operation(later), scene.operation(earlier)) else {
        return false;
    };
    let is_same = |a: Node, b: Node| scene.dense(a) == scene.dense(b);
    let multiple = |(left, sign, right): (Node, &str, Node)| {
        let (subject, "%", divisor) = scene.operation(left)? else { return None };
        (sign.starts_with("==") && scene.number(right)? == 0.0)
            .then_some((scene.dense(subject), scene.number(divisor)?))
    };
    if let (Some((one, large)), Some((same, small))) = (multiple(own), other.and_then(multiple)) {
        return one == same && large % small == 0.0;
    }
    match (own, other) {
        ((a, "&&" | "and", b), _) => {
            [a, b].into_iter().any(|it| is_same(it, earlier) || implies(it, earlier, scene))
        }
        ((one, sign, bound), Some((same, earlier_sign, earlier_bound))) if is_same(one, same) => {
            scene.number(bound).zip(scene.number(earlier_bound)).is_some_and(|(bound, earlier)| {
                match (sign, earlier_sign) {
                    (">" | ">=", ">" | ">=") => bound > earlier,
                    ("<" | "<=", "<" | "<=") => bound < earlier,
                    _ => false,
                }
            })
        }
        _ => false,
    }
}

fn shadowed_branch(node: Node, scene: &Scene) -> Option<String> {
    let later = bare(node.child_by_field_name("condition").filter(|_| !is_loop(node))?);
    // Python's branches stand side by side, and elsewhere each lies in the `else` of the last.
    let chain = std::iter::successors(Some(node), |inner| match inner.kind() {
        "elif_clause" => {
            inner.prev_named_sibling().filter(|it| it.kind() == "elif_clause").or(inner.parent())
        }
        _ => inner.parent().filter(|outer| {
            outer.kind() == "else_clause"
                || outer.child_by_field_name("alternative") == Some(*inner)
        }),
    });
    let conditions =
        chain.skip(1).filter_map(|branch| branch.child_by_field_name("condition")).map(bare);
    let earlier = conditions.filter(|earlier| implies(later, *earlier, scene)).last()?;
    Some(format!(
        "this branch is never reached, as {} on line {} takes all its cases; test this one first",
        scene.quote(earlier),
        earlier.start_position().row + 1
    ))
}

fn chained_comparison(node: Node, scene: &Scene) -> Option<String> {
    let is_order = |sign: &str| matches!(sign, "<" | "<=" | ">" | ">=");
    let (_, sign, last) = scene.operation(node)?;
    let first = node.named_child(0)?;
    let (_, inner, middle) = scene.operation(first)?;
    // In C++ `a < b > c` may be a template.
    let is_chain = is_order(sign) && is_order(inner) && sign[..1] == inner[..1];
    (is_chain && user_of(node).is_some()).then(|| {
        let [first, middle, last] = [first, middle, last].map(|part| scene.text(part));
        format!("comparisons cannot be chained; write `{first} && {middle} {sign} {last}`")
    })
}

fn missing_break(node: Node, scene: &Scene) -> Option<String> {
    matches!(node.kind(), "case_statement" | "switch_block_statement_group" | "switch_case")
        .then_some(())?;
    let next = next_statement(node)?;
    let last = *statements(*children(node).last()?).last()?;
    let is_marked =
        scene.source[last.end_byte()..next.start_byte()].to_lowercase().contains("fall");
    let is_jump = |inner: Node| {
        ["break", "return", "continue", "throw", "goto", "yield"].contains(&inner.kind())
            || scene.call(inner).is_some_and(|call| call.name == "exit")
    };
    (last.kind() == "expression_statement" && !is_marked && !scene.descendants(node).any(is_jump))
        .then(|| "this case has no `break`, so it runs on into the next one".to_owned())
}
