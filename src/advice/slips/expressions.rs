//! Expressions and assignments that say something else than they seem to.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, is_loop, next_statement, statements};
use super::unused::stands_alone;
use super::{Kind, Slip, WRONG};

pub const SLIPS: &[Slip] = &[
    (WRONG, swap_without_spare),
    (WRONG, last_round_decides),
    (WRONG, mean_of_last_term),
    (WRONG, joined_numbers),
    (WRONG, code_as_digit),
];

fn swap_without_spare(node: Node, context: &LintContext) -> Option<String> {
    let first = context.write(node).filter(|write| write.operator == "=" && stands_alone(node))?;
    let second = context
        .write(bare(next_statement(node.parent()?)?))
        .filter(|write| write.operator == "=")?;
    let is_same =
        |a: Node, b: Node| context.text_without_spaces(a) == context.text_without_spaces(b);
    (is_same(first.target, second.value?) && is_same(first.value?, second.target)).then(|| {
        format!("this overwrites {} before the next line copies it; to swap, keep it in a third variable first", context.quote(first.target))
    })
}

/// `found = true` in one branch and `found = false` in the other, in every round.
fn last_round_decides(node: Node, context: &LintContext) -> Option<String> {
    let setting = |body: Node| {
        let [only] = statements(body)[..] else { return None };
        let write = context.write(bare(only)).filter(|write| write.operator == "=")?;
        write
            .value
            .filter(|it| matches!(it.kind(), "true" | "false") || context.number(*it).is_some())?;
        context.name(write.target)
    };
    let other =
        node.child_by_field_name("alternative").filter(|_| node.kind() == "if_statement")?;
    let other = if other.kind() == "else_clause" { *children(other).last()? } else { other };
    let name = setting(node.child_by_field_name("consequence")?)
        .filter(|it| setting(other) == Some(it))?;
    let round = ancestors(node).find(|outer| is_loop(*outer))?;
    let may_stop = context.descendants(round).any(|it| matches!(it.kind(), "break" | "return"));
    (context.mentions(name, round).len() == 2 && !may_stop).then(|| {
        format!("every round sets `{name}` afresh, so only the last one counts; set it before the loop, and drop one branch")
    })
}

/// `a + b / 2`
fn mean_of_last_term(node: Node, context: &LintContext) -> Option<String> {
    let (mut rest, "+", last) = context.operation(node)? else { return None };
    let (term, "/" | "//", divisor) = context.operation(last)? else { return None };
    let mut terms = vec![term];
    while let Some((left, "+", right)) = context.operation(rest) {
        terms.push(right);
        rest = left;
    }
    terms.push(rest);
    let are_alike = terms.iter().all(|it| {
        it.kind() == term.kind()
            && (context.name(*it).is_some() || context.subscript(*it).is_some())
    });
    let is_bare = children(node).last() == Some(&last);
    (are_alike && is_bare && context.number(divisor) == Some(terms.len() as f64)).then(|| {
        format!(
            "only {} is divided here; to divide the whole sum, put it in parentheses",
            context.quote(term)
        )
    })
}

/// `"Sum: " + a + b`
fn joined_numbers(node: Node, context: &LintContext) -> Option<String> {
    let (_, "+", second) = context.operation(node)? else { return None };
    let (text, "+", first) = context.operation(node.named_child(0)?)? else { return None };
    let is_number = |term: Node| context.kind(term).is_some_and(|kind| kind < Kind::Text);
    (context.is_string(text) && is_number(first) && is_number(second)).then(|| {
        let (first, second) = (context.text(first), context.text(second));
        format!("after a string, `+` joins the numbers as text; to add them write `({first} + {second})`")
    })
}

fn code_as_digit(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "+=")?;
    let value = write.value?;
    let is_of_string = context
        .subscript(value)
        .and_then(|(list, _)| context.type_of(list))
        .is_some_and(|it| it.trim_start_matches("std::").trim_end_matches('&') == "string");
    let is_character = is_of_string
        || context.type_of(value) == Some("char")
        || context.call(value).is_some_and(|call| call.name == "charAt");
    let is_too_large = context
        .evidence
        .numbers
        .is_some_and(|(expected, got)| got > expected && (got - expected) % 48.0 == 0.0);
    (is_character && is_too_large && context.kind(write.target)? <= Kind::Long).then(|| {
        format!(
            "{} is a character, so this adds its code, 48 for '0'; subtract '0' to get the digit",
            context.quote(value)
        )
    })
}
