//! Finds the places at which code makes a list or an array of its own.
//!
//! Only code that certainly makes a new list is reported. A few values in brackets, as in a swap,
//! are not. Nor is a slice or a copy that is assigned straight back into an argument, as in `row[:]
//! = row[::-1]`.

use std::collections::HashSet;

use super::code::{Code, Found, Token};

/// Functions and macros whose only purpose is to make a list.
const MAKERS: &str = "malloc calloc realloc alloca deepcopy structuredClone Array Int32Array \
    ArrayList LinkedList ArrayDeque vec with_capacity make";
/// Functions and methods whose result is a new list. A call is reported only if the result is
/// assigned to a variable.
const COPIERS: &str = "list tuple copy zip sorted slice concat map toReversed copyOf copyOfRange \
    toArray to_vec collect Clone";
/// An array of at most this many items holds a few values, and is no copy of the input.
const FEW: u64 = 4;

pub fn new_lists(code: &Code) -> Vec<Found> {
    let lists = list_parameters(code);
    let mut found = Vec::new();
    for (at, token) in code.tokens.iter().enumerate() {
        if token.within.demo || token.within.parameters || token.within.import {
            continue;
        }
        let is_new = is_written_out(code, at)
            || is_call_of(code, at, MAKERS)
            || declares_vector(code, at)
            || (is_copy(code, at, &lists) && is_kept_in_variable(code, at));
        if is_new {
            let words = "this makes another list or array, but the work must be done in place";
            found.push((code.place(token), words.to_owned()));
        }
    }
    found
}

/// Whether the language's own syntax makes a list at this token.
fn is_written_out(code: &Code, at: usize) -> bool {
    let token = &code.tokens[at];
    let (previous, next) = (code.text(at.wrapping_sub(1)), code.text(at + 1));
    let is_many = |size: &str| !size.parse().is_ok_and(|size: u64| size <= FEW);
    match (token.text.as_str(), token.parent.as_str()) {
        ("[", "list_comprehension") => true,
        ("[", "list" | "array") => next == "]" || next == "..." || next == "*",
        ("]", "list") => next == "*",
        ("[", "array_declarator" | "array_type") => next != "]" && is_many(next),
        ("[", "new_declarator" | "dimensions_expr") | (";", "array_expression") => is_many(next),
        // Go declares a slice with `var merged []int`, or with `merged := []int{}`.
        ("[", "slice_type") => previous == ":=" || code.text(at.wrapping_sub(2)) == "var",
        ("Vec", _) => next == "::",
        // Python's `zip(*rows)` makes a whole grid of new rows.
        ("zip", _) => next == "(" && code.text(at + 2) == "*",
        _ => false,
    }
}

fn is_call_of(code: &Code, at: usize, names: &str) -> bool {
    let token = &code.tokens[at];
    let is_called =
        matches!(code.text(at + 1), "(" | "<" | "!") || matches!(code.text(at + 2), "from" | "<");
    token.is_name()
        && is_called
        && names.split_whitespace().any(|name| name == token.text)
        && !code.functions.iter().any(|own| own.names.contains(&token.text))
}

/// Whether a C++ `vector` that is no reference, iterator or result type starts at this token.
fn declares_vector(code: &Code, at: usize) -> bool {
    if code.text(at) != "vector" || code.text(at + 1) != "<" {
        return false;
    }
    let mut depth = 0;
    for (index, token) in code.tokens.iter().enumerate().skip(at + 1).take(40) {
        match token.text.as_str() {
            "<" => depth += 1,
            ">" => depth -= 1,
            _ => continue,
        }
        if depth == 0 {
            let name = code.tokens.get(index + 1);
            return name.is_some_and(|name| name.is_name() && !name.defines);
        }
    }
    false
}

/// Whether a copy of a list, or of a part of one, is made at this token.
fn is_copy(code: &Code, at: usize, lists: &HashSet<&str>) -> bool {
    let token = &code.tokens[at];
    if token.text == ":" && token.parent == "slice" {
        return true;
    }
    // `x.clone()` and `auto y = x;` may copy a mere number, so they count only if `x` is a list
    // parameter.
    let is_cloned = matches!(code.text(at + 2), "clone" | "to_owned");
    let is_assigned = code.text(at.wrapping_sub(3)) == "auto" && code.text(at + 1) == ";";
    is_call_of(code, at, COPIERS)
        || (lists.contains(token.text.as_str()) && (is_cloned || is_assigned))
}

/// Whether the token follows `name =` in its statement, on the same line.
fn is_kept_in_variable(code: &Code, at: usize) -> bool {
    let line =
        (1..at).rev().take_while(|&index| code.tokens[index].is_on_line_of(&code.tokens[at]));
    for index in line {
        match code.text(index) {
            ";" | "{" | "}" => return false,
            "=" | ":=" => return code.tokens[index - 1].is_name(),
            _ => {}
        }
    }
    false
}

/// The names of the parameters that are declared as lists.
fn list_parameters(code: &Code) -> HashSet<&str> {
    let is_list = |token: &Token| matches!(token.text.as_str(), "vector" | "Vec" | "[");
    let parameters = code.tokens.split(|token| !token.within.parameters || token.text == ",");
    parameters
        .filter(|tokens| tokens.iter().any(is_list))
        .flatten()
        .filter(|token| token.kind == "identifier")
        .map(|token| token.text.as_str())
        .collect()
}
