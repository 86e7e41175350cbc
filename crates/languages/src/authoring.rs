//! What `harness new` needs from each language: a way to read signatures from code, and a way to
//! write a placeholder reference solution.

use harness_base::value::{Signature, Type};
use tree_sitter::Node;

use crate::syntax::{self, Element, Elements, Grammar, Role};
use crate::type_table::spec_type;

pub struct Authoring {
    /// This program reads a number n and then n numbers, and prints their sum.
    pub sample_program: &'static str,
    /// Returns code that turns a starter into a placeholder reference solution, by replacing the
    /// starter's last statement. The code returns a different value than the starter does, so that
    /// the starter fails the new exercise's cases.
    pub placeholder: fn(&Signature) -> Option<String>,
    /// Reads the signature of a function or constructor. Returns `None` if no exercise could call
    /// it.
    pub declare: fn(&Element, &Elements, text: &str) -> Option<Declaration>,
    /// Adds a dummy body to a signature that the author pasted, such as `int f(int n)`, so that it
    /// parses as a function definition.
    pub with_body: fn(&str) -> String,
    /// If a function's text contains one of these strings, the function probably prints.
    pub print_words: &'static [&'static str],
}

#[derive(Debug, Default)]
pub struct Declaration {
    pub name: String,
    /// If the function is a constructor or a method, this is its class.
    pub class: Option<String>,
    pub is_constructor: bool,
    pub is_public: bool,
    pub params: Vec<(String, SourceType)>,
    pub returns: SourceType,
    /// This is true if the type of the result can hold an error.
    pub raises: bool,
    /// This is the whole text of the definition.
    pub code: String,
}

/// A type as written in the source, and the matching type of an exercise spec, if there is one.
#[derive(Clone, Debug, Default)]
pub struct SourceType {
    /// The text is empty if the code names no type.
    pub text: String,
    pub kind: Option<Type>,
}

impl Authoring {
    /// Returns the functions that a text defines, except those that are inside other functions.
    pub fn declarations(&self, grammar: &'static Grammar, text: &str) -> Vec<Declaration> {
        let Some(parsed) = grammar.parse(text) else { return Vec::new() };
        let elements = parsed.elements();
        let (mut found, mut end_of_last) = (Vec::new(), 0);
        for element in elements.iter() {
            let is_function = matches!(element.role, Role::Function | Role::Constructor);
            let is_nested = element.node.start_byte() < end_of_last;
            if !is_function || is_nested || element.parameters.is_some_and(|it| it.has_error()) {
                continue;
            }
            if let Some(declaration) = (self.declare)(element, &elements, text) {
                end_of_last = element.node.end_byte();
                found.push(declaration);
            }
        }
        found
    }
}

impl SourceType {
    pub fn nothing() -> Self {
        Self { text: String::new(), kind: Some(Type::Nothing) }
    }

    /// Converts the type at `node` to a spec's type by calling `read`. A very long type is left
    /// unconverted, since it could be nested deeply enough for `read` to overflow the stack.
    pub(super) fn of(node: Option<Node>, text: &str, read: fn(Node, &str) -> Option<Type>) -> Self {
        let Some(node) = node else { return Self::default() };
        let kind = (node.byte_range().len() < 500).then(|| read(node, text)).flatten();
        Self { text: syntax::text_of(node, text).to_owned(), kind }
    }

    pub(super) fn in_lists(self, depth: usize) -> Self {
        Self { kind: (0..depth).fold(self.kind, |item, _| spec_type("list", &[item?])), ..self }
    }
}

/// This is `Authoring::with_body` for a language whose bodies stand in braces.
pub(super) fn with_braces(pasted: &str) -> String {
    let text = pasted.trim();
    let bare = text.trim_end_matches(';');
    let text = if bare.ends_with(['{', '}']) { text.to_owned() } else { format!("{bare} {{") };
    let open = text.matches('{').count().saturating_sub(text.matches('}').count());
    // Add `;` before each closing brace, since C++ could read a bare `{}` as a variable's
    // initialiser.
    text + &";}".repeat(open)
}

/// Returns a non-zero literal of the type `kind`, such as `1` for `int` or `{{1}}` for
/// `list<list<int>>`. `open` and `close` are the list brackets, and `text` is the literal to use
/// for a string.
pub(super) fn constant(kind: &Type, [open, close]: [&str; 2], text: &str) -> Option<String> {
    Some(match kind {
        Type::Int | Type::Long => "1".to_owned(),
        Type::Double => "1.0".to_owned(),
        Type::Bool => "true".to_owned(),
        Type::Char => "'a'".to_owned(),
        Type::String => text.to_owned(),
        Type::List(item) => format!("{open}{}{close}", constant(item, [open, close], text)?),
        Type::Nothing | Type::Optional(_) | Type::Map(..) | Type::ListNode | Type::TreeNode => {
            return None;
        }
    })
}
