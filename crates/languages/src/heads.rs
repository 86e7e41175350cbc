//! The functions, methods and types that a file declares, in any language.

use harness_base::source::SourceFile;
use harness_base::text;
use tree_sitter::Node;

use super::{Language, syntax};

/// Words in the kinds of node that declare something which other code can call or name.
const DECLARING: [&str; 7] =
    ["function", "method", "constructor", "class", "struct", "interface", "type_spec"];

#[derive(PartialEq)]
pub struct Head {
    pub name: String,
    /// All that stands before its body, on one line, without default values and comments.
    pub text: String,
}

impl Language {
    pub fn heads(&self, file: &SourceFile) -> Vec<Head> {
        let Some(tree) = syntax::parse((self.grammar)(), &file.text) else { return Vec::new() };
        syntax::descendants(tree.root_node())
            .filter_map(|node| declared_by(node, &file.text))
            .collect()
    }

    /// Whether the grammar finds fault with a file. It may be wrong, as with macros.
    #[cfg(test)]
    pub fn looks_broken(&self, file: &SourceFile) -> bool {
        syntax::parse((self.grammar)(), &file.text).is_some_and(|tree| tree.root_node().has_error())
    }

    /// The file with each top-level declaration of one of these names erased. No line moves.
    pub(super) fn without(&self, file: &SourceFile, names: &[&str]) -> String {
        let Some(tree) = syntax::parse((self.grammar)(), &file.text) else {
            return file.text.clone();
        };
        let is_top_level = |node: &Node| {
            std::iter::successors(node.parent(), Node::parent)
                .all(|outer| outer.parent().is_none() || outer.kind().starts_with("preproc"))
        };
        let is_unwanted = |node: &Node| {
            node.child_by_field_name("body").is_some()
                && declared_by(*node, &file.text)
                    .is_some_and(|found| names.contains(&found.name.as_str()))
        };
        let unwanted =
            syntax::descendants(tree.root_node()).filter(is_unwanted).filter(is_top_level);
        syntax::edited(
            &file.text,
            unwanted.map(|node| syntax::erase(&file.text, node.byte_range())),
        )
    }
}

fn declared_by(node: Node, text: &str) -> Option<Head> {
    let mut declarators = std::iter::successors(node.child_by_field_name("declarator"), |outer| {
        outer
            .child_by_field_name("declarator")
            .or_else(|| outer.named_child(0).filter(|_| outer.kind() == "reference_declarator"))
    });
    let name = match declarators.find(|declarator| declarator.kind() == "function_declarator") {
        _ if node.kind().ends_with("declarator") || node.kind().contains("invocation") => {
            return None;
        }
        Some(function) => function.child_by_field_name("declarator")?,
        None if DECLARING.iter().any(|word| node.kind().contains(word)) => {
            node.child_by_field_name("name")?
        }
        None => return None,
    };
    let body = node
        .child_by_field_name("body")
        .or_else(|| node.child_by_field_name("type").filter(|_| node.kind() == "type_spec"));
    if body.is_none() && node.kind().ends_with("specifier") {
        return None;
    }
    // A C++ constructor's initialisers and Python's first comments belong to the body.
    let is_inner = |child: &Node| {
        child.kind() == "field_initializer_list"
            || child.kind() == "comment"
            || Some(*child) == body
    };
    let end = node
        .children(&mut node.walk())
        .find(is_inner)
        .map_or(node.end_byte(), |inner| inner.start_byte());
    let head = without_values(node, end, text).split_whitespace().collect::<Vec<_>>().join(" ");
    Some(Head {
        name: syntax::text_of(name, text).rsplit("::").next()?.to_owned(),
        text: text::shorten(head.trim_end_matches([';', ':']), 200),
    })
}

/// The text of `node` up to `end`. Students are shown the heads of a reference, in which a default
/// value or a comment may give the solution away.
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
