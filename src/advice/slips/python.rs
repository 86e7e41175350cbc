//! Slips that only Python has.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::{ancestors, holds, stands_alone};
use super::slip::{ANY_FAILURE, Slip, WRONG, WRONG_OR_CRASH};
use crate::advice::evidence::Symptom;

pub const SLIPS: &[Slip] = &[
    Slip::guess("unconverted-input", ANY_FAILURE, unconverted_input),
    Slip::guess("none-used-as-value", WRONG_OR_CRASH, none_used_as_value),
    Slip::guess("idle-expression", ANY_FAILURE, idle_expression),
    Slip::guess("function-never-called", WRONG, function_never_called),
    Slip::certain("method-not-called", ANY_FAILURE, method_not_called),
    Slip::certain("forgotten-self", ANY_FAILURE, forgotten_self),
    Slip::guess("misspelt-init", ANY_FAILURE, misspelt_init),
    Slip::guess("space-from-comma", WRONG, space_from_comma),
    Slip::guess("shared-rows", WRONG_OR_CRASH, shared_rows),
    Slip::guess("shared-default", WRONG, shared_default),
    Slip::guess("changed-while-looping", WRONG_OR_CRASH, changed_while_looping),
    Slip::guess("is-with-value", WRONG, is_with_value),
    Slip::guess("item-as-index", WRONG_OR_CRASH, item_as_index),
    Slip::guess("missing-f-prefix", WRONG, missing_f_prefix),
    Slip::guess("alias-as-copy", WRONG, alias_as_copy),
];

const STRING_METHODS: [&str; 10] = [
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
const METHODS_THAT_RETURN_NONE: [&str; 6] =
    ["sort", "reverse", "append", "extend", "insert", "shuffle"];

/// Whether an expression is a line of the input, or its words, as text.
fn reads_text(value: Node, context: &LintContext) -> bool {
    let code = context.text_without_spaces(value);
    let last_call = context.call(value).map(|call| call.name);
    (code.starts_with("input(") || code.starts_with("sys.stdin.readline("))
        && matches!(last_call, Some("input" | "readline" | "strip" | "split"))
}

/// Returns the expression that gives a name its value, if this use of the name is the target of an
/// assignment or of a `for`.
fn bound_value(name: Node<'_>) -> Option<Node<'_>> {
    let target = name.parent().filter(|it| it.kind() == "pattern_list").unwrap_or(name);
    let binder = target.parent()?;
    if binder.child_by_field_name("left") != Some(target)
        || !matches!(binder.kind(), "assignment" | "for_statement" | "for_in_clause")
    {
        return None;
    }
    binder.child_by_field_name("right")
}

/// Whether an expression is text from the input, or a variable that never holds anything else.
fn is_input_text(node: Node, context: &LintContext) -> bool {
    if context.name(node).is_none() {
        return reads_text(node, context);
    }
    let values: Vec<_> = context.uses(node).into_iter().filter_map(bound_value).collect();
    let is_parameter = context.variable(node).is_some_and(|variable| variable.is_parameter);
    !is_parameter && !values.is_empty() && values.into_iter().all(|it| reads_text(it, context))
}

/// Returns the operand or argument of this node that is text from the input, but is used as a
/// number. Adding, repeating and sorting also work on text, so they count only if a number is wrong.
fn text_used_as_number<'n>(node: Node<'n>, context: &LintContext<'n>) -> Option<Node<'n>> {
    let is_text = |side: Node| is_input_text(side, context);
    let is_number = |side: Node| context.number(side).is_some();
    let number_is_wrong = context.evidence.numbers.is_some();
    if let Some((left, sign, right)) = context.operation(node) {
        return match sign {
            "==" | "!=" | "<" | ">" | "<=" | ">=" | "+" | "-" | "/" | "//" | "%" | "**"
                if is_number(right) && is_text(left) =>
            {
                Some(left)
            }
            _ if !number_is_wrong => None,
            "+" | "<" | ">" | "<=" | ">=" if is_text(left) && is_text(right) => Some(left),
            "*" if is_number(right) && is_text(left) => Some(left),
            "*" if is_number(left) && is_text(right) => Some(right),
            _ => None,
        };
    }
    let call = context.call(node)?;
    match call.name {
        "range" => call.arguments.into_iter().find(|it| is_text(*it)),
        "max" | "min" | "sorted" | "sort" if number_is_wrong => {
            let given: Vec<_> = call.receiver.into_iter().chain(call.arguments).collect();
            if given.iter().all(|it| is_text(*it)) { given.first().copied() } else { None }
        }
        _ => None,
    }
}

/// Finds `n = input()`, followed by `n == 0`.
fn unconverted_input(node: Node, context: &LintContext) -> Option<String> {
    let text = context.quote(text_used_as_number(node, context)?);
    Some(format!(
        "{text} holds text, as all that `input()` reads does; convert it with `int(...)` or \
         `float(...)` to use it as a number"
    ))
}

/// Finds `items = items.sort()`, and a use of the result of a function that only prints.
fn none_used_as_value(node: Node, context: &LintContext) -> Option<String> {
    let (call, user) = (context.call(node)?, node.parent()?.kind());
    let name = call.name;
    let is_used =
        matches!(user, "assignment" | "argument_list" | "binary_operator" | "comparison_operator");
    if let Some(own) = context.function_named(name) {
        let is_own = call.receiver.is_none_or(|it| context.text(it) == "self");
        if !is_used || !is_own || context.returns_value(own) {
            return None;
        }
        return Some(format!(
            "`{name}` has no `return` with a value, so this gets None; return its answer, rather \
             than print it"
        ));
    }
    let returns_none = call.receiver.is_some() && METHODS_THAT_RETURN_NONE.contains(&name);
    let is_used = is_used || user == "return_statement";
    if !returns_none || !is_used {
        return None;
    }
    Some(format!("`{name}` changes the list itself and returns None; call it on a line of its own"))
}

/// Finds `n == 1` or `main` as a statement of its own.
fn idle_expression(node: Node, context: &LintContext) -> Option<String> {
    let kinds = ["comparison_operator", "binary_operator", "attribute", "identifier"];
    if !kinds.contains(&node.kind()) || !stands_alone(node) {
        return None;
    }
    // Inside a `try`, the expression may be there to see whether it raises.
    if ancestors(node).any(|outer| outer.kind() == "try_statement") {
        return None;
    }
    let remedy = match context.operation(node) {
        Some((_, "==", _)) => "`==` only compares, so to assign write `=`",
        Some(_) => "is an assignment or a `return` missing?",
        None => "to call a function, put `()` after it",
    };
    Some(format!("{} does nothing by itself: {remedy}", context.quote(node)))
}

/// Finds a `main` that nothing calls, in a program that printed nothing.
fn function_never_called(node: Node, context: &LintContext) -> Option<String> {
    let is_top_level_function =
        node.kind() == "function_definition" && node.parent() == Some(context.root);
    if !context.evidence.is_silent || !is_top_level_function {
        return None;
    }
    let name = context.function_name(node)?;
    if context.mentions(name, context.root).iter().any(|it| context.enclosing_scope(*it) != node) {
        return None;
    }
    Some(format!("`{name}` is defined but never called; call it at the end of the file"))
}

/// Finds `if c.isdigit:`.
fn method_not_called(node: Node, context: &LintContext) -> Option<String> {
    let (owner, name) = context.member(node).filter(|(_, name)| STRING_METHODS.contains(name))?;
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
    if !is_used_as_value || is_own_field {
        return None;
    }
    Some(format!("`{name}` is named here but not called; write `{}.{name}()`", context.text(owner)))
}

/// Finds `balance = ...` in a method that never reads it, where the class has a `self.balance`.
fn forgotten_self(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let (name, method) = (context.name(write.target)?, context.function_of(node)?);
    let class = ancestors(method).find(|outer| outer.kind() == "class_definition")?;
    let is_field = |mention: &Node| {
        let member = mention.parent().and_then(|outer| context.member(outer));
        member.is_some_and(|(owner, _)| context.text(owner) == "self")
    };
    let is_read_later = |mention: &Node| match context.enclosing_loop(node) {
        Some(_) => !holds(node, *mention),
        None => mention.start_byte() >= node.end_byte(),
    };
    let mut locals = context.mentions(name, method);
    locals.retain(|mention| !is_field(mention));
    let is_own_variable = context.variable(write.target).is_some_and(|it| it.scope == method);
    if !is_own_variable
        || locals.iter().any(is_read_later)
        || !context.mentions(name, class).iter().any(is_field)
    {
        return None;
    }
    Some(format!(
        "this sets a variable `{name}` that is lost when the method ends; to change the object, \
         write `self.{name}`"
    ))
}

/// Finds `print(a, b)`, where the output has a space too many.
fn space_from_comma(node: Node, context: &LintContext) -> Option<String> {
    let call = context.call(node).filter(|call| call.name == "print")?;
    let values = call.arguments.iter().filter(|it| it.kind() != "keyword_argument").count();
    let code = context.text_without_spaces(node);
    if !context.evidence.has_extra_space
        || values < 2
        || code.contains("sep=")
        || code.contains("file=")
    {
        return None;
    }
    Some("`print` puts a space at each comma; where none is wanted, add `sep=\"\"`".to_owned())
}

/// Finds `[[0] * n] * m`.
fn shared_rows(node: Node, context: &LintContext) -> Option<String> {
    let (outer, "*", _) = context.operation(node)? else { return None };
    let [row] = children(outer)[..] else { return None };
    let row = context.operation(row).map_or(row, |(list, ..)| list);
    if outer.kind() != "list" || !matches!(row.kind(), "list" | "list_comprehension") {
        return None;
    }
    let advice = "`*` repeats one and the same row, so a change to one shows in all; write \
        `[[...] for _ in range(...)]`";
    Some(advice.to_owned())
}

/// Whether code below `within` calls one of these methods on the variable `name`.
fn calls_method_on(name: &str, methods: &[&str], within: Node, context: &LintContext) -> bool {
    context.descendants(within).filter_map(|it| context.call(it)).any(|call| {
        methods.contains(&call.name) && call.receiver.is_some_and(|it| context.text(it) == name)
    })
}

/// Finds `def f(found=[])` in a function that adds to `found`.
fn shared_default(node: Node, context: &LintContext) -> Option<String> {
    if !node.kind().ends_with("default_parameter") {
        return None;
    }
    let name = context.text(node.child_by_field_name("name")?);
    if node.child_by_field_name("value")?.kind() != "list"
        || !calls_method_on(name, &["append", "extend"], context.function_of(node)?, context)
    {
        return None;
    }
    Some(format!(
        "every call shares this one default list, so `{name}` keeps what earlier calls added; make \
         the default None"
    ))
}

/// Finds `items.remove(x)` inside `for x in items`.
fn changed_while_looping(node: Node, context: &LintContext) -> Option<String> {
    let body = context.loop_body(node)?;
    let name = context.name(node.child_by_field_name("right")?)?;
    if context.contains_kind(body, &["break", "return"])
        || !calls_method_on(name, &["remove", "pop"], body, context)
    {
        return None;
    }
    Some(format!(
        "this loop takes items out of `{name}` as it goes through it, which skips some; loop over \
         a copy, `{name}[:]`"
    ))
}

/// Finds `n is 1000`.
fn is_with_value(node: Node, context: &LintContext) -> Option<String> {
    let (_, "is" | "is not", right) = context.operation(node)? else { return None };
    if context.number(right).is_none() && !context.is_string(right) && right.kind() != "list" {
        return None;
    }
    Some("`is` compares the objects and not what they hold; write `==` or `!=`".to_owned())
}

/// Finds `items[i]` inside `for i in items`.
fn item_as_index(node: Node, context: &LintContext) -> Option<String> {
    let body = context.loop_body(node)?;
    let item = context.name(node.child_by_field_name("left")?)?;
    let list = context.name(node.child_by_field_name("right")?)?;
    let subscript = format!("{list}[{item}]");
    if !context.descendants(body).any(|it| context.text(it) == subscript) {
        return None;
    }
    // A loop over a dict does give its keys, and a parameter may be a dict.
    let may_make_dict = |value: Node| {
        matches!(value.kind(), "dictionary" | "dictionary_comprehension" | "call")
            && !context.text(value).starts_with("list(")
    };
    let writes = context.writes(list, context.root);
    if writes.iter().any(|(_, it)| it.value.is_some_and(may_make_dict))
        || (writes.is_empty() && context.evidence.symptom != Symptom::Crash)
    {
        return None;
    }
    Some(format!(
        "if `{list}` is a list or a string, the values of `{item}` are its items, not their \
         indexes; use `{item}` itself"
    ))
}

/// Finds `print("Hello, {name}")`.
fn missing_f_prefix(node: Node, context: &LintContext) -> Option<String> {
    if node.kind() != "string" {
        return None;
    }
    let text = context.text(node);
    let is_shown = matches!(node.parent()?.kind(), "argument_list" | "return_statement");
    if !text.starts_with(['"', '\'']) || !is_shown {
        return None;
    }
    let mut fields = text.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next());
    let scope = context.enclosing_scope(node);
    let name = fields.find(|name| !context.mentions(name, scope).is_empty())?;
    Some(format!(
        "`{{{name}}}` is filled in only in an f-string; put an `f` before the opening quote"
    ))
}

/// Finds `copy = items`, where `copy` is then changed and `items` is still used.
fn alias_as_copy(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let (new, old) = (context.name(write.target)?, context.name(write.value?)?);
    let scope = context.enclosing_scope(node);
    let is_reassigned = |name| context.writes(name, scope).len() > 1;
    let is_used_later =
        context.mentions(old, scope).iter().any(|it| it.start_byte() > node.end_byte());
    let changes = ["sort", "reverse", "append", "remove", "pop"];
    if is_reassigned(new)
        || is_reassigned(old)
        || !is_used_later
        || !calls_method_on(new, &changes, scope, context)
    {
        return None;
    }
    Some(format!(
        "this gives `{old}` a second name, so a change to `{new}` changes both; copy it with `{old}[:]`"
    ))
}

/// Finds a method such as `_init_` or `__int__` in a class that has no `__init__`.
fn misspelt_init(node: Node, context: &LintContext) -> Option<String> {
    if !context.is_function(node) {
        return None;
    }
    let name = context.function_name(node)?;
    let class = node.parent()?.parent().filter(|outer| outer.kind() == "class_definition")?;
    // A real `__int__` returns a number, and a constructor returns nothing.
    let is_like_init = matches!(name.trim_matches('_'), "init" | "int" | "innit" | "Init");
    if !is_like_init || context.returns_value(node) {
        return None;
    }
    let is_called = context.mentions(name, context.root).len() > 1;
    if is_called || !context.mentions("__init__", class).is_empty() {
        return None;
    }
    Some(format!(
        "`{name}` never runs; a constructor is named `__init__`, with two underscores on each side"
    ))
}
