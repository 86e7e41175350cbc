//! Lists the functions, methods and types that a file declares, in any language. Each is given by
//! its head: the declaration without its body.

use harness_base::source::SourceFile;
use harness_base::text;
use tree_sitter::Node;

use crate::language::Language;
use crate::syntax::{self, Element, Role};

const MAX_HEAD_CHARACTERS: usize = 200;

/// The part of a declaration that stands before its body.
#[derive(PartialEq)]
pub struct Head {
    pub name: String,
    /// The head on one line, without default values and comments.
    pub text: String,
}

impl Language {
    pub fn heads(&self, file: &SourceFile) -> Vec<Head> {
        let Some(parsed) = self.grammar.parse(&file.text) else { return Vec::new() };
        parsed.elements().iter().filter_map(|element| head_of(element, &file.text)).collect()
    }

    /// Whether the grammar finds a syntax error in a file.
    #[cfg(test)]
    pub fn looks_broken(&self, file: &SourceFile) -> bool {
        self.grammar.parse(&file.text).is_some_and(|parsed| parsed.has_error())
    }

    /// Returns the file's text with the top-level definitions of `names` erased. The remaining code
    /// keeps its line numbers.
    pub(crate) fn without(&self, file: &SourceFile, names: &[&str]) -> String {
        // This runs before every test with a course's driver. Usually the file has none of the
        // names, so return early and skip the slow outline query.
        if !names.iter().any(|name| file.text.contains(name)) {
            return file.text.clone();
        }
        let Some(parsed) = self.grammar.parse(&file.text) else { return file.text.clone() };
        let mut edits = Vec::new();
        for element in parsed.elements().iter() {
            let is_named = declared_name(element, &file.text).is_some_and(|it| names.contains(&it));
            if is_named && element.body.is_some() && is_at_top_level(element) {
                edits.push(syntax::erase(&file.text, element.node.byte_range()));
            }
        }
        syntax::edited(&file.text, edits)
    }
}

/// Code inside an `#if` is still at the top level.
fn is_at_top_level(element: &Element) -> bool {
    std::iter::successors(Some(element.parent), Node::parent)
        .all(|outer| outer.parent().is_none() || outer.kind().starts_with("preproc"))
}

/// Returns the element's unqualified name, such as `push` for `Stack::push`. Returns `None` unless
/// the element declares a type or something that can be called.
fn declared_name<'a>(element: &Element, text: &'a str) -> Option<&'a str> {
    let declares = match element.role {
        Role::Function | Role::Constructor | Role::Prototype | Role::Interface | Role::Type => true,
        Role::Macro => element.parameters.is_some(),
        // In C and C++, `struct Node` without a body only mentions the type.
        Role::Class | Role::Struct => {
            element.body.is_some() || !element.node.kind().ends_with("specifier")
        }
        _ => false,
    };
    if !declares {
        return None;
    }
    element.name_in(text)?.rsplit("::").next()
}

fn head_of(element: &Element, text: &str) -> Option<Head> {
    let (name, node) = (declared_name(element, text)?, element.node);
    // A C++ constructor's initialisers and a Python function's first comments belong to the body.
    let starts_body = |child: &Node| {
        matches!(child.kind(), "field_initializer_list" | "comment") || Some(*child) == element.body
    };
    let first_of_body = node.children(&mut node.walk()).find(starts_body);
    let end = first_of_body.map_or(node.end_byte(), |first| first.start_byte());
    let head = without_values(node, end, text).split_whitespace().collect::<Vec<_>>().join(" ");
    Some(Head {
        name: name.to_owned(),
        text: text::shorten(head.trim_end_matches([';', ':']), MAX_HEAD_CHARACTERS),
    })
}

/// Returns the text of `node` up to `end`, without default values and comments. Students are shown
/// the heads of a reference solution, and its default values or comments could give the solution
/// away.
fn without_values(node: Node, end: usize, text: &str) -> String {
    let (mut head, mut copied_to) = (String::new(), node.start_byte());
    for inner in syntax::descendants(node).take_while(|inner| inner.start_byte() < end) {
        let (secret, shown) = match inner.kind() {
            "default_parameter" | "typed_default_parameter" => {
                (inner.child_by_field_name("value"), "...")
            }
            "optional_parameter_declaration" => (inner.child_by_field_name("default_value"), "..."),
            "assignment_pattern" | "object_assignment_pattern" => {
                (inner.child_by_field_name("right"), "...")
            }
            kind if kind.contains("comment") => (Some(inner), " "),
            _ => continue,
        };
        if let Some(secret) = secret
            && secret.start_byte() >= copied_to
        {
            head += &text[copied_to..secret.start_byte()];
            head += shown;
            copied_to = secret.end_byte().min(end);
        }
    }
    head + &text[copied_to..end]
}
