//! Slips in conditions and branches that do not mean what they look like.

use harness_base::notebook;
use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{condition_of, is_block, line_of, next_statement, statements};
use super::slip::{ANY_FAILURE, Slip, WRONG};

pub const SLIPS: &[Slip] = &[
    Slip::certain("or-with-constant", ANY_FAILURE, or_with_constant),
    Slip::certain("constant-condition", ANY_FAILURE, constant_condition),
    Slip::guess("unreachable-branch", WRONG, unreachable_branch),
];

/// These slips are possible only in the languages that look like C.
pub const WITH_BRACES: &[Slip] = &[
    Slip::certain("stray-semicolon", ANY_FAILURE, stray_semicolon),
    Slip::guess("missing-braces", ANY_FAILURE, missing_braces),
    Slip::certain("assigning-condition", ANY_FAILURE, assigning_condition),
    Slip::certain("chained-comparison", ANY_FAILURE, chained_comparison),
    Slip::guess("missing-break", WRONG, missing_break),
];

/// Returns the last body of an `if` or a loop, and the keyword before that body.
fn last_body<'n>(node: Node<'n>, context: &LintContext<'n>) -> Option<(Node<'n>, &'n str)> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "if_statement" => match field("alternative") {
            Some(other) if other.kind() == "else_clause" => Some((other.named_child(0)?, "else")),
            Some(other) => Some((other, "else")),
            None => Some((field("consequence")?, "if")),
        },
        "do_statement" => None,
        _ => Some((context.loop_body(node)?, context.operator(node)?)),
    }
}

/// Returns the columns of indentation of the line on which a node starts.
fn indent(node: Node, context: &LintContext) -> usize {
    let line = &context.source[node.start_byte() - node.start_position().column..];
    let blanks = line.chars().take_while(|c| matches!(c, ' ' | '\t'));
    blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

/// Returns the statement after this one, or after the whole chain of `else if` that this one ends.
fn following_statement(node: Node<'_>) -> Option<Node<'_>> {
    let is_in_block =
        |it: &Node| it.parent().is_some_and(|outer| is_block(outer) || outer.parent().is_none());
    next_statement(std::iter::successors(Some(node), Node::parent).find(is_in_block)?)
}

/// Finds `if (n > 0); { ... }`.
fn stray_semicolon(node: Node, context: &LintContext) -> Option<String> {
    let (body, keyword) = last_body(node, context)?;
    if context.text(body) != ";" {
        return None;
    }
    let next = following_statement(node)?;
    let is_meant_as_body = is_block(next) || indent(next, context) > indent(node, context);
    if !is_meant_as_body && keyword != "if" {
        return None;
    }
    Some(format!(
        "the `;` ends this `{keyword}`, so the code after it is no part of it; remove the `;`"
    ))
}

/// Finds two indented statements under an `if` or a loop that has no braces.
fn missing_braces(node: Node, context: &LintContext) -> Option<String> {
    let (body, keyword) = last_body(node, context)?;
    if is_block(body) {
        return None;
    }
    let next = following_statement(node)?;
    let is_aligned = next.start_position().column == body.start_position().column
        && indent(next, context) == indent(body, context);
    if !is_aligned || indent(body, context) <= indent(node, context) {
        return None;
    }
    Some(format!(
        "without braces this `{keyword}` has only one statement, so line {} is no part of it",
        line_of(next)
    ))
}

/// Finds `if (n = 0)` and `while (c = getchar() != EOF)`.
fn assigning_condition(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(condition_of(node)?)?;
    let value = write.value?;
    if let Some((left, sign @ ("==" | "!=" | "<" | ">" | "<=" | ">="), right)) =
        context.operation(value)
    {
        let [name, left, right] = [write.target, left, right].map(|part| context.text(part));
        return Some(format!(
            "`{sign}` binds before `=`, so `{name}` gets only true or false; write \
             `({name} = {left}) {sign} {right}`"
        ));
    }
    if context.number(value).is_none() && !matches!(value.kind(), "true" | "false") {
        return None;
    }
    Some("this condition assigns, with `=`; to compare, write `==`".to_owned())
}

fn is_literal(node: Node, context: &LintContext) -> bool {
    context.number(node).is_some()
        || context.is_string(node)
        || matches!(node.kind(), "char_literal" | "character_literal")
}

/// Finds `c == 'a' or 'e'`.
fn or_with_constant(node: Node, context: &LintContext) -> Option<String> {
    let (left, or @ ("||" | "or"), right) = context.operation(node)? else { return None };
    let (subject, "==", other) = context.operation(left)? else { return None };
    if !is_literal(right, context) || !is_literal(other, context) {
        return None;
    }
    let (subject, value) = (context.text(subject), context.text(right));
    Some(format!("`{or} {value}` compares nothing; write `{or} {subject} == {value}`"))
}

/// Finds `x != 1 || x != 2` and `x == 1 && x == 2`.
fn constant_condition(node: Node, context: &LintContext) -> Option<String> {
    let (left, joiner, right) = context.operation(node)?;
    let (subject, sign, first) = context.operation(left)?;
    let (second_subject, second_sign, second) = context.operation(right)?;
    let tests_one_name = context.name(subject).is_some()
        && context.is_same(subject, second_subject)
        && sign == second_sign;
    let has_two_constants = is_literal(first, context)
        && is_literal(second, context)
        && context.text(first) != context.text(second);
    if !tests_one_name || !has_two_constants {
        return None;
    }
    let (always, meant) = match (sign, joiner) {
        ("!=", "||") => ("true", "&&"),
        ("!=", "or") => ("true", "and"),
        ("==", "&&") => ("false", "||"),
        ("==", "and") => ("false", "or"),
        _ => return None,
    };
    Some(format!("{} is always {always}; is `{meant}` meant?", context.quote(node)))
}

/// Returns `n` and 3 for the condition `n % 3 == 0`.
fn tested_multiple<'n>(condition: Node<'n>, context: &LintContext) -> Option<(Node<'n>, f64)> {
    let (remainder, "==" | "===", zero) = context.operation(condition)? else { return None };
    let (subject, "%", divisor) = context.operation(remainder)? else { return None };
    if context.number(zero)? != 0.0 {
        return None;
    }
    Some((subject, context.number(divisor)?))
}

/// Whether the condition `later` can hold only where `earlier` does.
fn implies(later: Node, earlier: Node, context: &LintContext) -> bool {
    if let Some((subject, divisor)) = tested_multiple(later, context)
        && let Some((earlier_subject, earlier_divisor)) = tested_multiple(earlier, context)
    {
        return context.is_same(subject, earlier_subject) && divisor % earlier_divisor == 0.0;
    }
    let Some((left, sign, right)) = context.operation(later) else { return false };
    if matches!(sign, "&&" | "and") {
        let suffices = |part| context.is_same(part, earlier) || implies(part, earlier, context);
        return suffices(left) || suffices(right);
    }
    if let Some((earlier_left, earlier_sign, earlier_right)) = context.operation(earlier)
        && context.is_same(left, earlier_left)
        && let Some(bound) = context.number(right)
        && let Some(earlier_bound) = context.number(earlier_right)
    {
        return match (sign, earlier_sign) {
            (">" | ">=", ">" | ">=") => bound > earlier_bound,
            ("<" | "<=", "<" | "<=") => bound < earlier_bound,
            _ => false,
        };
    }
    false
}

/// Returns the branch before this one in a chain. Python's branches stand side by side, and in
/// other languages each lies in the `else` of the one before.
fn previous_branch<'n>(branch: &Node<'n>) -> Option<Node<'n>> {
    if branch.kind() == "elif_clause" {
        let sibling = branch.prev_named_sibling().filter(|it| it.kind() == "elif_clause");
        return sibling.or(branch.parent());
    }
    branch.parent().filter(|outer| {
        outer.kind() == "else_clause" || outer.child_by_field_name("alternative") == Some(*branch)
    })
}

/// Finds a test for `n % 15 == 0` in the `else` of a test for `n % 3 == 0`, and the like.
fn unreachable_branch(node: Node, context: &LintContext) -> Option<String> {
    if context.is_loop(node) {
        return None;
    }
    let later = condition_of(node)?;
    let earlier = std::iter::successors(previous_branch(&node), previous_branch)
        .filter_map(condition_of)
        .filter(|earlier| implies(later, *earlier, context))
        .last()?;
    Some(format!(
        "this branch is never reached, as {} on {} takes all its cases; test this one first",
        context.quote(earlier),
        notebook::line_name(context.source, line_of(earlier))
    ))
}

/// Finds `0 < n < 9`.
fn chained_comparison(node: Node, context: &LintContext) -> Option<String> {
    let (_, sign, last) = context.operation(node)?;
    let first = node.named_child(0)?;
    let (_, first_sign, middle) = context.operation(first)?;
    // The signs must point the same way, since in C++ `a < b > c` may be a template.
    if !matches!((first_sign, sign), ("<" | "<=", "<" | "<=") | (">" | ">=", ">" | ">=")) {
        return None;
    }
    let [first, middle, last] = [first, middle, last].map(|part| context.text(part));
    Some(format!("comparisons cannot be chained; write `{first} && {middle} {sign} {last}`"))
}

/// Finds a `switch` case that falls through to the next, with no comment to say that this is
/// intended.
fn missing_break(node: Node, context: &LintContext) -> Option<String> {
    if !matches!(node.kind(), "case_statement" | "switch_block_statement_group" | "switch_case") {
        return None;
    }
    let next = next_statement(node)?;
    let last = *statements(*children(node).last()?).last()?;
    let is_on_purpose =
        context.source[last.end_byte()..next.start_byte()].to_lowercase().contains("fall");
    let is_jump = |inner: Node| {
        ["break", "return", "continue", "throw", "goto", "yield"].contains(&inner.kind())
            || context.call(inner).is_some_and(|call| call.name == "exit")
    };
    if last.kind() != "expression_statement"
        || is_on_purpose
        || context.descendants(node).any(is_jump)
    {
        return None;
    }
    Some("this case has no `break`, so it runs on into the next one".to_owned())
}
