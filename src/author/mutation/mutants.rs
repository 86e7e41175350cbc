//! Makes mutants of a source file: copies that each have one small change.
//!
//! The grammars of all the languages give operators, numbers and statements much the same names, so
//! one walk over the syntax tree serves them all. If a change is not valid in some language, the
//! mutant does not build, and is ignored.

use std::ops::Range;

use harness_languages::{Language, syntax};
use tree_sitter::Node;

/// Each operator, with those that may take its place.
const OPERATORS: &[(&str, &[&str])] = &[
    ("<", &["<=", ">"]),
    ("<=", &["<", "=="]),
    (">", &[">=", "<"]),
    (">=", &[">", "=="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", "<", ">"]),
    ("===", &["!==", "<=", ">="]),
    ("!==", &["===", "<", ">"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["*"]),
    ("//", &["*"]),
    ("%", &["+"]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("*=", &["+=", "="]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("not", &[""]),
    ("!", &[""]),
];
/// A token in `OPERATORS` is changed only if the kind of its parent node contains one of these
/// words. This leaves out, for example, the `<` in `List<T>`.
const OPERATIONS: [&str; 8] = [
    "binary",
    "operator",
    "unary",
    "assignment",
    "update",
    "inc_statement",
    "dec_statement",
    "compound",
];
/// Pairs of words, of which each may take the other's place.
const OPPOSITES: [(&str, &str); 5] =
    [("true", "false"), ("True", "False"), ("min", "max"), ("any", "all"), ("break", "continue")];
const STATEMENTS: [&str; 9] = [
    "expression_statement",
    "assignment_statement",
    "inc_statement",
    "dec_statement",
    "delete_statement",
    "if_statement",
    "for_statement",
    "break_statement",
    "continue_statement",
];
/// The text that replaces a dropped statement. It is an empty block in most languages, and an
/// unused dictionary in Python.
const EMPTY_STATEMENT: &str = "{}";

pub struct Mutant {
    range: Range<usize>,
    replacement: String,
    /// The line of the change, counted from 1.
    pub line: usize,
    /// The change in words, such as "`<` becomes `<=`".
    pub change: String,
}

impl Mutant {
    /// Returns `text` with the change. No line moves.
    pub fn applied_to(&self, text: &str) -> String {
        let lines = |text: &str| text.matches('\n').count();
        let lost = lines(&text[self.range.clone()]).saturating_sub(lines(&self.replacement));
        // Newlines are added to make up for lost lines only after a dropped statement. Inside a
        // Python expression, a newline would end the statement.
        let padding = if self.replacement == EMPTY_STATEMENT { lost } else { 0 };
        let replacement = self.replacement.clone() + &"\n".repeat(padding);
        syntax::edited(text, [(self.range.clone(), replacement)])
    }
}

/// Lists the mutants of a file in the order of its text. There are none if it cannot be parsed.
pub fn all(language: &Language, text: &str) -> Vec<Mutant> {
    let Some(parsed) = language.grammar.parse(text) else { return Vec::new() };
    let mut mutants = Vec::new();
    for node in parsed.nodes() {
        let old = quoted(syntax::text_of(node, text));
        for replacement in replacements(node, text) {
            let change = match replacement.as_str() {
                "" | EMPTY_STATEMENT => format!("{old} is dropped"),
                new => format!("{old} becomes {}", quoted(new)),
            };
            let line = node.start_position().row + 1;
            mutants.push(Mutant { range: node.byte_range(), replacement, line, change });
        }
    }
    mutants
}

fn quoted(code: &str) -> String {
    let words: Vec<_> = code.split_whitespace().collect();
    format!("`{}`", harness_base::text::shorten(&words.join(" "), 50))
}

fn replacements(node: Node, text: &str) -> Vec<String> {
    let written = syntax::text_of(node, text);
    if node.child_count() == 0 {
        return of_token(node, written);
    }
    if STATEMENTS.contains(&node.kind()) && !is_docstring(node) {
        return vec![EMPTY_STATEMENT.to_owned()];
    }
    if is_length(node, text) {
        return vec![format!("({written} - 1)")];
    }
    // `a && b` and `a || b` become `a` alone and `b` alone, as if half of the condition had been
    // forgotten.
    if matches!(syntax::field(node, "operator", text), Some("&&" | "||" | "and" | "or")) {
        let halves = ["left", "right"].map(|side| syntax::field(node, side, text));
        return halves.into_iter().flatten().map(str::to_owned).collect();
    }
    Vec::new()
}

fn of_token(token: Node, written: &str) -> Vec<String> {
    let kind = token.kind();
    if kind.contains("string") || kind.contains("comment") {
        return Vec::new();
    }
    if let Ok(number) = written.parse::<u64>() {
        let number = i128::from(number);
        // Without brackets, `x-0` would become `x--1`.
        let lower = if number == 0 { "(-1)".to_owned() } else { (number - 1).to_string() };
        return vec![(number + 1).to_string(), lower];
    }
    for (one, other) in OPPOSITES {
        if written == one || written == other {
            return vec![if written == one { other } else { one }.to_owned()];
        }
    }
    let parent = token.parent().map_or("", |parent| parent.kind());
    match OPERATORS.iter().find(|(operator, _)| *operator == written) {
        Some((_, others)) if OPERATIONS.iter().any(|name| parent.contains(name)) => {
            others.iter().map(|other| (*other).to_owned()).collect()
        }
        _ => Vec::new(),
    }
}

fn is_docstring(statement: Node) -> bool {
    statement.named_child(0).is_some_and(|child| child.kind() == "string")
}

/// Whether the node asks for the length of a list or a text, as the bound of a loop often does.
fn is_length(node: Node, text: &str) -> bool {
    if let Some(function) = syntax::field(node, "function", text) {
        let name = function.rsplit(['.', '>']).next();
        return matches!(name, Some("len" | "strlen" | "size" | "length"));
    }
    let member = match node.kind() {
        "method_invocation" => syntax::field(node, "name", text),
        "field_access" => syntax::field(node, "field", text),
        "member_expression" => syntax::field(node, "property", text),
        _ => None,
    };
    matches!(member, Some("size" | "length"))
}
