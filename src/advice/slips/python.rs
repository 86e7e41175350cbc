//! Slips that only Python has.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::{LintContext, ancestors};
use super::unused::stands_alone;
use super::{ANY, Slip, Symptom, WRONG, WRONG_OR_CRASH};

pub const SLIPS: &[Slip] = &[
    (ANY, unconverted_input),
    (WRONG_OR_CRASH, used_none),
    (ANY, idle_expression),
    (WRONG, never_called),
    (ANY, uncalled_method),
    (WRONG, spacing_comma),
    (WRONG_OR_CRASH, shared_rows),
    (WRONG, shared_default),
    (WRONG_OR_CRASH, changed_while_looping),
    (WRONG, same_object),
    (WRONG_OR_CRASH, item_as_index),
    (WRONG, plain_string_with_field),
    (WRONG, second_name),
];
const TEXT_METHODS: [&str; 10] = [
    "isalnum",
    "isalpha",
    "isdigit",
    "islower",
    "isnumeric",
    "isspace",
    "isupper",
    "lower",
    "strip",
    "upper",
];
const RETURN_NONE: [&str; 6] = ["sort", "reverse", "append", "extend", "insert", "shuffle"];

/// Whether this is what `input()` gave, or a word of that, never converted.
fn is_typed_text(node: Node, context: &LintContext) -> bool {
    let is_input = |value: Node| {
        let dense = context.text_without_spaces(value);
        let read = ["input(", "sys.stdin.readline("].iter().any(|start| dense.starts_with(start));
        read && context
            .call(value)
            .is_some_and(|call| matches!(call.name, "input" | "readline" | "strip" | "split"))
    };
    if context.name(node).is_none() {
        return is_input(node);
    }
    let sources: Vec<_> = (context.uses(node).into_iter())
        .filter_map(|name| {
            let target = name.parent().filter(|it| it.kind() == "pattern_list").unwrap_or(name);
            let binder =
                target.parent().filter(|it| it.child_by_field_name("left") == Some(target))?;
            let binds = matches!(binder.kind(), "assignment" | "for_statement" | "for_in_clause");
            binder.child_by_field_name("right").filter(|_| binds)
        })
        .collect();
    let is_parameter = context.variable(node).is_some_and(|variable| variable.is_parameter);
    !is_parameter && !sources.is_empty() && sources.into_iter().all(is_input)
}

fn unconverted_input(node: Node, context: &LintContext) -> Option<String> {
    let is_text = |side: Node| is_typed_text(side, context);
    let is_number = |side: Node| context.number(side).is_some();
    let is_due = context.evidence.numbers.is_some();
    let text = match (context.operation(node), context.call(node)) {
        (
            Some((
                left,
                "==" | "!=" | "<" | ">" | "<=" | ">=" | "+" | "-" | "/" | "//" | "%" | "**",
                right,
            )),
            _,
        ) if is_number(right) && is_text(left) => left,
        (Some((left, "+" | "<" | ">" | "<=" | ">=", right)), _)
            if is_due && is_text(left) && is_text(right) =>
        {
            left
        }
        (Some((left, "*", right)), _) if is_due && is_number(right) && is_text(left) => left,
        (Some((left, "*", right)), _) if is_due && is_number(left) && is_text(right) => right,
        (_, Some(call)) if call.name == "range" => {
            call.arguments.into_iter().find(|it| is_text(*it))?
        }
        (_, Some(call)) if is_due && matches!(call.name, "max" | "min" | "sorted" | "sort") => {
            let given: Vec<_> = call.receiver.into_iter().chain(call.arguments).collect();
            *given.first().filter(|_| given.iter().all(|it| is_text(*it)))?
        }
        _ => return None,
    };
    Some(format!(
        "{} holds text, as all that `input()` reads does; convert it with `int(...)` or `float(...)` to use it as a number",
        context.quote(text)
    ))
}

fn used_none(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node)?;
    let user = node.parent()?;
    let is_used = matches!(
        user.kind(),
        "assignment" | "argument_list" | "binary_operator" | "comparison_operator"
    );
    match context.function_named(call.name) {
        Some(own)
            if is_used
                && call.receiver.is_none_or(|it| context.text(it) == "self")
                && !context.returns_value(own) =>
        {
            Some(format!(
                "`{}` has no `return` with a value, so this gets None; return its answer, rather than print it",
                call.name
            ))
        }
        None if (is_used || user.kind() == "return_statement")
            && call.receiver.is_some()
            && RETURN_NONE.contains(&call.name) =>
        {
            Some(format!(
                "`{}` changes the list itself and returns None; call it on a line of its own",
                call.name
            ))
        }
        _ => None,
    }
}

fn idle_expression(node: Node, context: &LintContext) -> Option<String> {
    matches!(node.kind(), "comparison_operator" | "binary_operator" | "attribute" | "identifier")
        .then_some(())?;
    let is_probe = || ancestors(node).any(|outer| outer.kind() == "try_statement");
    (stands_alone(node) && !is_probe()).then_some(())?;
    let advice = match context.operation(node) {
        Some((_, "==", _)) => "`==` only compares, so to assign write `=`",
        Some(_) => "is an assignment or a `return` missing?",
        None => "to call a function, put `()` after it",
    };
    Some(format!("{} does nothing by itself: {advice}", context.quote(node)))
}

fn never_called(node: Node, context: &LintContext) -> Option<String> {
    (context.evidence.is_silent
        && node.kind() == "function_definition"
        && node.parent()? == context.root)
        .then_some(())?;
    let name = context.function_name(node)?;
    let is_used =
        context.mentions(name, context.root).iter().any(|it| context.enclosing_scope(*it) != node);
    (!is_used)
        .then(|| format!("`{name}` is defined but never called; call it at the end of the file"))
}

fn uncalled_method(node: Node, context: &LintContext) -> Option<String> {
    let (owner, name) = context.member(node).filter(|(_, name)| TEXT_METHODS.contains(name))?;
    let is_used_as_value = matches!(
        node.parent()?.kind(),
        "if_statement"
            | "elif_clause"
            | "while_statement"
            | "boolean_operator"
            | "not_operator"
            | "comparison_operator"
            | "binary_operator"
            | "augmented_assignment"
    );
    let is_own_field = context.source.contains(&format!("self.{name}"));
    (is_used_as_value && !is_own_field).then(|| {
        format!("`{name}` is named here but not called; write `{}.{name}()`", context.text(owner))
    })
}

fn spacing_comma(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "print")?;
    let values = call.arguments.iter().filter(|it| it.kind() != "keyword_argument").count();
    let is_plain =
        !["sep=", "file="].iter().any(|word| context.text_without_spaces(node).contains(word));
    (context.evidence.has_extra_space && values > 1 && is_plain).then(|| {
        "`print` puts a space at each comma; where none is wanted, add `sep=\"\"`".to_owned()
    })
}

/// `[[0] * n] * m`
fn shared_rows(node: Node, context: &LintContext) -> Option<String> {
    let (outer, "*", _) = context.operation(node)? else { return None };
    let [row] = children(outer)[..] else { return None };
    let row = context.operation(row).map_or(row, |(list, ..)| list);
    (outer.kind() == "list" && matches!(row.kind(), "list" | "list_comprehension")).then(|| {
        "`*` repeats one and the same row, so a change to one shows in all; write `[[...] for _ in range(...)]`".to_owned()
    })
}

fn changes_list(name: &str, within: Node, methods: &[&str], context: &LintContext) -> bool {
    context.descendants(within).filter_map(|it| context.call(it)).any(|call| {
        methods.contains(&call.name) && call.receiver.is_some_and(|it| context.text(it) == name)
    })
}

fn shared_default(node: Node, context: &LintContext) -> Option<String> {
    node.kind().ends_with("default_parameter").then_some(())?;
    let name = context.text(node.child_by_field_name("name")?);
    let is_list = node.child_by_field_name("value")?.kind() == "list";
    (is_list && changes_list(name, context.function_of(node)?, &["append", "extend"], context)).then(|| {
        format!("every call shares this one default list, so `{name}` keeps what earlier calls added; make the default None")
    })
}

fn changed_while_looping(node: Node, context: &LintContext) -> Option<String> {
    (node.kind() == "for_statement").then_some(())?;
    let (name, body) =
        (context.name(node.child_by_field_name("right")?)?, node.child_by_field_name("body")?);
    let stops = context.descendants(body).any(|it| matches!(it.kind(), "break" | "return"));
    (!stops && changes_list(name, body, &["remove", "pop"], context)).then(|| {
        format!("this loop takes items out of `{name}` as it goes through it, which skips some; loop over a copy, `{name}[:]`")
    })
}

fn same_object(node: Node, context: &LintContext) -> Option<String> {
    let (_, "is" | "is not", right) = context.operation(node)? else { return None };
    (context.number(right).is_some() || context.is_string(right) || right.kind() == "list")
        .then(|| "`is` compares the objects and not what they hold; write `==` or `!=`".to_owned())
}

fn item_as_index(node: Node, context: &LintContext) -> Option<String> {
    let field = |name| node.child_by_field_name(name).filter(|_| node.kind() == "for_statement");
    let (item, list) = (context.name(field("left")?)?, context.name(field("right")?)?);
    let is_indexed =
        context.descendants(field("body")?).any(|it| context.text(it) == format!("{list}[{item}]"));
    // A loop over a dict does give its keys.
    let is_dict = |value: Node| {
        matches!(value.kind(), "dictionary" | "dictionary_comprehension" | "call")
            && !context.text(value).starts_with("list(")
    };
    let may_be_dict =
        context.writes(list, context.root).iter().any(|(_, it)| it.value.is_some_and(is_dict))
            || (context.evidence.symptom != Symptom::Crash
                && context.writes(list, context.root).is_empty());
    (is_indexed && !may_be_dict).then(|| {
        format!("if `{list}` is a list or a string, the values of `{item}` are its items, not their indexes; use `{item}` itself")
    })
}

fn plain_string_with_field(node: Node, context: &LintContext) -> Option<String> {
    let text = Some(context.text(node))
        .filter(|text| node.kind() == "string" && text.starts_with(['"', '\'']))?;
    let is_shown = matches!(node.parent()?.kind(), "argument_list" | "return_statement");
    let is_known = |name: &&str| !context.mentions(name, context.enclosing_scope(node)).is_empty();
    let name =
        text.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next()).find(is_known)?;
    is_shown.then(|| {
        format!(
            "`{{{name}}}` is filled in only in an f-string; put an `f` before the opening quote"
        )
    })
}

/// `copy = items`, where one is then changed and the other still used.
fn second_name(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator == "=")?;
    let (new, old, home) =
        (context.name(write.target)?, context.name(write.value?)?, context.enclosing_scope(node));
    let is_set_once = |name| context.writes(name, home).len() <= 1;
    let is_used_later =
        context.mentions(old, home).iter().any(|it| it.start_byte() > node.end_byte());
    let changes = ["sort", "reverse", "append", "remove", "pop"];
    (is_set_once(new) && is_set_once(old) && is_used_later && changes_list(new, home, &changes, context)).then(|| {
        format!("this gives `{old}` a second name, so a change to `{new}` changes both; copy it with `{old}[:]`")
    })
}
