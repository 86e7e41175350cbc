//! Slips that only C and C++ have.

use harness_languages::syntax::field;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::ancestors;
use super::slip::{ANY_FAILURE, Slip, WRONG};
use super::types::ValueKind;

pub const SLIPS: &[Slip] = &[
    Slip::guess("strings-compared-by-address", ANY_FAILURE, strings_compared_by_address),
    Slip::guess("never-initialised", ANY_FAILURE, never_initialised),
    Slip::guess("container-passed-by-value", WRONG, container_passed_by_value),
    Slip::guess("vector-filled-twice", WRONG, vector_filled_twice),
    Slip::guess("size-below-zero", ANY_FAILURE, size_below_zero),
    Slip::guess("malloc-without-sizeof", ANY_FAILURE, malloc_without_sizeof),
];

const CONTAINERS: [&str; 6] =
    ["vector<", "string", "set<", "map<", "unordered_set<", "unordered_map<"];
const CHANGING_METHODS: [&str; 6] =
    ["push_back", "emplace_back", "pop_back", "erase", "insert", "clear"];

/// Finds `text == "yes"` on a C string.
fn strings_compared_by_address(node: Node, context: &LintContext) -> Option<String> {
    let (left, "==" | "!=", right) = context.operation(node)? else { return None };
    let is_array = |side: Node| context.is_string(side) || context.type_of(side) == Some("char[]");
    let is_c_string = |side: Node| is_array(side) || context.type_of(side) == Some("char*");
    // Two pointers may be compared on purpose, and so may a pointer and an array.
    let is_meant_as_text =
        context.is_string(left) || context.is_string(right) || (is_array(left) && is_array(right));
    if !is_c_string(left) || !is_c_string(right) || !is_meant_as_text {
        return None;
    }
    Some("this compares where two strings are, and not what they hold; use `strcmp`".to_owned())
}

/// Finds a `void` function that changes a container passed by value, so that the change is lost.
fn container_passed_by_value(node: Node, context: &LintContext) -> Option<String> {
    let variable = context.variable(node).filter(|it| it.is_parameter && it.node == node)?;
    let (name, function) = (context.text(node), variable.scope);
    let written_type = variable.written_type.trim_start_matches("std::");
    let is_copy = CONTAINERS.iter().any(|it| written_type.starts_with(it))
        && !written_type.ends_with(['&', '*', ']']);
    if !is_copy || field(function, "type", context.source) != Some("void") {
        return None;
    }
    let prints = ["cout", "printf"].iter().any(|word| context.text(function).contains(word));
    if prints || !context.descendants(function).any(|it| changes_container(it, name, context)) {
        return None;
    }
    let own_name = context.function_name(function);
    let is_passed_to_itself = |used: &Node| {
        let call = used.parent().and_then(|arguments| context.call(arguments.parent()?));
        call.is_some_and(|call| Some(call.name) == own_name && call.arguments.contains(used))
    };
    let is_only_changed = |used: &Node| {
        ancestors(*used).nth(1).is_some_and(|outer| changes_container(outer, name, context))
    };
    let is_handed_on = |used: &Node| {
        used.parent().is_some_and(|it| it.kind() == "argument_list" || context.write(it).is_some())
    };
    let uses: Vec<_> = context.uses(node).into_iter().filter(|used| *used != node).collect();
    // A recursive function may pass a copy on purpose. But if no call ever reads the container, the
    // copy is still a mistake.
    let is_never_read = uses.iter().all(|it| is_passed_to_itself(it) || is_only_changed(it));
    if uses.iter().any(is_handed_on) && !is_never_read {
        return None;
    }
    Some(format!(
        "`{name}` is a copy, so the caller never sees it change; take a reference, with `&` before `{name}`"
    ))
}

/// Whether a node changes the container of this name.
fn changes_container(node: Node, name: &str, context: &LintContext) -> bool {
    match context.call(node) {
        Some(call) if call.receiver.is_some_and(|it| context.text(it) == name) => {
            CHANGING_METHODS.contains(&call.name)
        }
        Some(call) => {
            matches!(call.name, "swap" | "sort" | "reverse")
                && call.arguments.first().is_some_and(|it| !context.mentions(name, *it).is_empty())
        }
        None => context.write(node).is_some_and(|write| {
            context.subscript(write.target).is_some()
                && context.text(write.target).starts_with(&format!("{name}["))
        }),
    }
}

/// Finds `int sum;` whose first use is `sum += x`. The compiler often gives no warning, since its
/// optimiser has assumed a value by then.
fn never_initialised(node: Node, context: &LintContext) -> Option<String> {
    let write = context.write(node).filter(|write| write.operator != "=")?;
    let name = context.subscript(write.target).map_or(write.target, |(list, _)| list);
    let variable = context.variable(name).filter(|it| !it.is_parameter)?;
    let declaration =
        ancestors(variable.node).find(|it| !it.kind().ends_with("array_declarator"))?;
    let has_no_value = declaration.kind() == "declaration"
        && context.function_of(declaration).is_some()
        && !context.text(declaration).contains("static");
    let is_number = ValueKind::of_type(variable.written_type.trim_end_matches("[]")).is_some();
    let is_first_use = context.uses(name).get(1) == Some(&name);
    if !has_no_value || !is_number || !is_first_use {
        return None;
    }
    let is_array = name != write.target;
    let remedy =
        if is_array { "declare it with `= {0}`" } else { "give it one where it is declared" };
    Some(format!("{} is read before it is given a value; {remedy}", context.quote(name)))
}

/// Finds `vector<int> v(n)`, and then `push_back` in a loop that counts to `n`.
fn vector_filled_twice(node: Node, context: &LintContext) -> Option<String> {
    let vector = context.call(node).filter(|call| call.name == "push_back")?.receiver?;
    let after_name = &context.source[context.uses(vector).first()?.end_byte()..];
    let initialiser: String = after_name.split([';', ',']).next()?.split_whitespace().collect();
    let size = initialiser.strip_prefix('(')?.strip_suffix(')')?;
    let condition = context.enclosing_loop(node)?.child_by_field_name("condition")?;
    if !context.text_without_spaces(condition).ends_with(&format!("<{size}")) {
        return None;
    }
    Some(format!(
        "{} already has `{size}` items, and `push_back` adds more after them; declare it empty",
        context.quote(vector)
    ))
}

/// Finds `i < v.size() - 1`, after a failure on an empty argument.
fn size_below_zero(node: Node, context: &LintContext) -> Option<String> {
    let (_, "<" | "<=", bound) = context.operation(context.loop_condition(node)?)? else {
        return None;
    };
    let (size, "-", _) = context.operation(bound)? else { return None };
    if context.length_operand(size).is_none() || !context.evidence.has_empty_argument {
        return None;
    }
    let function = context.text(context.enclosing_scope(node));
    if ["empty()", "== 0", "==0"].iter().any(|guard| function.contains(guard)) {
        return None;
    }
    Some(format!(
        "a size is unsigned, so when it is 0, {} is a huge number; add to the other side instead",
        context.quote(bound)
    ))
}

/// Finds `int *values = malloc(count)`, which asks for bytes where items are meant.
fn malloc_without_sizeof(node: Node, context: &LintContext) -> Option<String> {
    let write = context.assignment(node)?;
    let mut value = write.value?;
    if value.kind() == "cast_expression" {
        value = value.child_by_field_name("value")?;
    }
    let call = context.call(value).filter(|call| call.name == "malloc")?;
    let [size] = call.arguments[..] else { return None };
    let pointer = match write.target.kind() {
        "pointer_declarator" => write.target.child_by_field_name("declarator")?,
        _ => write.target,
    };
    let item = context.variable(pointer)?.written_type.strip_suffix('*')?;
    // A product, or a variable that was computed with `sizeof`, may already count bytes.
    let scope = context.text(context.enclosing_scope(node));
    let may_count_bytes = context.text(size).contains('*') || scope.contains("sizeof");
    let is_wider_than_a_byte = matches!(item, "int" | "long" | "double" | "float");
    if !is_wider_than_a_byte || may_count_bytes || context.number(size).is_some() {
        return None;
    }
    let count = context.text(size);
    let count = if context.operation(size).is_some() { format!("({count})") } else { count.into() };
    Some(format!("`malloc` counts bytes, not items; ask for `{count} * sizeof({item})`"))
}
