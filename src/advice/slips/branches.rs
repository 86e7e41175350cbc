//! Conditions and branches that do not mean what they look like.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::{LintContext, bare, is_block, is_loop, next_statement, statements, user_of};
use super::{ANY, Slip, WRONG};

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
fn governed<'n>(node: Node<'n>, context: &LintContext<'n>) -> Option<(Node<'n>, &'n str)> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "if_statement" => match field("alternative") {
            Some(other) if other.kind() == "else_clause" => Some((other.named_child(0)?, "else")),
            Some(other) => Some((other, "else")),
            None => Some((field("consequence")?, "if")),
        },
        "do_statement" => None,
        _ if is_loop(node) => Some((field("body")?, context.operator(node)?)),
        _ => None,
    }
}

fn indent(node: Node, context: &LintContext) -> usize {
    let line = &context.source[node.start_byte() - node.start_position().column..];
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

fn stray_semicolon(node: Node, context: &LintContext) -> Option<String> {
    let (body, keyword) = governed(node, context)?;
    let next = follower(node).filter(|_| context.text(body) == ";")?;
    let is_meant_as_body = is_block(next) || indent(next, context) > indent(node, context);
    (is_meant_as_body || keyword == "if").then(|| {
        format!(
            "the `;` ends this `{keyword}`, so the code after it is no part of it; remove the `;`"
        )
    })
}

fn missing_braces(node: Node, context: &LintContext) -> Option<String> {
    let (body, keyword) = governed(node, context).filter(|(body, _)| !is_block(*body))?;
    let next = follower(node)?;
    let column = |node: Node| node.start_position().column;
    let is_aligned = column(next) == column(body) && indent(next, context) == indent(body, context);
    (is_aligned && indent(body, context) > indent(node, context)).then(|| {
        let line = next.start_position().row + 1;
        format!("without braces this `{keyword}` has only one statement, so line {line} is no part of it")
    })
}

fn assigning_condition(node: Node, context: &LintContext) -> Option<String> {
    let condition = bare(node.child_by_field_name("condition")?);
    let write = context.write(condition).filter(|write| write.operator == "=")?;
    let value = write.value?;
    if let Some((left, sign @ ("==" | "!=" | "<" | ">" | "<=" | ">="), right)) =
        context.operation(value)
    {
        let [name, left, right] = [write.target, left, right].map(|part| context.text(part));
        return Some(format!(
            "`{sign}` binds before `=`, so `{name}` gets only true or false; write `({name} = {left}) {sign} {right}`"
        ));
    }
    let is_constant = context.number(value).is_some() || matches!(value.kind(), "true" | "false");
    is_constant.then(|| "this condition assigns, with `=`; to compare, write `==`".to_owned())
}

fn is_literal(node: Node, context: &LintContext) -> bool {
    context.number(node).is_some()
        || context.is_string(node)
        || matches!(node.kind(), "char_literal" | "character_literal")
}

fn constant_alternative(node: Node, context: &LintContext) -> Option<String> {
    let (left, or @ ("||" | "or"), right) = context.operation(node)? else { return None };
    let (subject, "==", other) = context.operation(left)? else { return None };
    (is_literal(right, context) && is_literal(other, context)).then(|| {
        let (subject, value) = (context.text(subject), context.text(right));
        format!("`{or} {value}` compares nothing; write `{or} {subject} == {value}`")
    })
}

/// `x != 1 || x != 2`
fn never_both(node: Node, context: &LintContext) -> Option<String> {
    let (left, joiner, right) = context.operation(node)?;
    let ((one, sign, first), (same, again, second)) =
        (context.operation(left)?, context.operation(right)?);
    let is_pair = context.name(one).is_some()
        && (context.text(one), sign) == (context.text(same), again)
        && is_literal(first, context)
        && is_literal(second, context)
        && context.text(first) != context.text(second);
    let (always, meant) = match (sign, joiner) {
        ("!=", "||") => ("true", "&&"),
        ("!=", "or") => ("true", "and"),
        ("==", "&&") => ("false", "||"),
        ("==", "and") => ("false", "or"),
        _ => return None,
    };
    is_pair.then(|| format!("{} is always {always}; is `{meant}` meant?", context.quote(node)))
}

/// Whether `later` can hold only where `earlier` does.
fn implies(later: Node, earlier: Node, context: &LintContext) -> bool {
    let (Some(own), other) = (context.operation(later), context.operation(earlier)) else {
        return false;
    };
    let is_same =
        |a: Node, b: Node| context.text_without_spaces(a) == context.text_without_spaces(b);
    let multiple = |(left, sign, right): (Node, &str, Node)| {
        let (subject, "%", divisor) = context.operation(left)? else { return None };
        (sign.starts_with("==") && context.number(right)? == 0.0)
            .then_some((context.text_without_spaces(subject), context.number(divisor)?))
    };
    if let (Some((one, large)), Some((same, small))) = (multiple(own), other.and_then(multiple)) {
        return one == same && large % small == 0.0;
    }
    match (own, other) {
        ((a, "&&" | "and", b), _) => {
            [a, b].into_iter().any(|it| is_same(it, earlier) || implies(it, earlier, context))
        }
        ((one, sign, bound), Some((same, earlier_sign, earlier_bound))) if is_same(one, same) => {
            context.number(bound).zip(context.number(earlier_bound)).is_some_and(
                |(bound, earlier)| match (sign, earlier_sign) {
                    (">" | ">=", ">" | ">=") => bound > earlier,
                    ("<" | "<=", "<" | "<=") => bound < earlier,
                    _ => false,
                },
            )
        }
        _ => false,
    }
}

fn shadowed_branch(node: Node, context: &LintContext) -> Option<String> {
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
    let earlier = conditions.filter(|earlier| implies(later, *earlier, context)).last()?;
    Some(format!(
        "this branch is never reached, as {} on line {} takes all its cases; test this one first",
        context.quote(earlier),
        earlier.start_position().row + 1
    ))
}

fn chained_comparison(node: Node, context: &LintContext) -> Option<String> {
    let is_order = |sign: &str| matches!(sign, "<" | "<=" | ">" | ">=");
    let (_, sign, last) = context.operation(node)?;
    let first = node.named_child(0)?;
    let (_, inner, middle) = context.operation(first)?;
    // In C++ `a < b > c` may be a template.
    let is_chain = is_order(sign) && is_order(inner) && sign[..1] == inner[..1];
    (is_chain && user_of(node).is_some()).then(|| {
        let [first, middle, last] = [first, middle, last].map(|part| context.text(part));
        format!("comparisons cannot be chained; write `{first} && {middle} {sign} {last}`")
    })
}

fn missing_break(node: Node, context: &LintContext) -> Option<String> {
    matches!(node.kind(), "case_statement" | "switch_block_statement_group" | "switch_case")
        .then_some(())?;
    let next = next_statement(node)?;
    let last = *statements(*children(node).last()?).last()?;
    let is_marked =
        context.source[last.end_byte()..next.start_byte()].to_lowercase().contains("fall");
    let is_jump = |inner: Node| {
        ["break", "return", "continue", "throw", "goto", "yield"].contains(&inner.kind())
            || context.call(inner).is_some_and(|call| call.name == "exit")
    };
    (last.kind() == "expression_statement" && !is_marked && !context.descendants(node).any(is_jump))
        .then(|| "this case has no `break`, so it runs on into the next one".to_owned())
}
