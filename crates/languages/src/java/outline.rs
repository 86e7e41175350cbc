//! Reads a Java file before javac has seen it.

use std::ops::Range;

use harness_base::source::SourceFile;
use harness_base::value::Api;
use tree_sitter::Node;

use crate::syntax::{self, Element, Parsed, Role, grammars};

pub(crate) struct JavaFile<'a> {
    pub text: &'a str,
    parsed: Option<Parsed<'a>>,
}

impl<'a> JavaFile<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        Self { text, parsed: grammars::JAVA.parse(text) }
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.parsed.iter().flat_map(Parsed::nodes)
    }

    pub(crate) fn top_level(&self) -> Vec<Node<'_>> {
        self.parsed.iter().flat_map(|parsed| syntax::children(parsed.root())).collect()
    }

    /// Returns the name that a declaration gives, or "" if it gives none.
    pub(crate) fn name(&self, node: Node) -> &'a str {
        let named = node.child_by_field_name("declarator").unwrap_or(node);
        syntax::field(named, "name", self.text).unwrap_or_default()
    }

    pub(crate) fn type_names(&self) -> Vec<&'a str> {
        self.top_level().into_iter().filter(is_type).map(|node| self.name(node)).collect()
    }

    /// Returns the range of the package line. Editors make that line from folder names, so it may
    /// not be valid Java.
    pub(crate) fn package_line(&self) -> Option<Range<usize>> {
        let first = self
            .nodes()
            .find(|node| node.child_count() == 0 && !node.kind().contains("comment"))?;
        if syntax::text_of(first, self.text) != "package" {
            return None;
        }
        let start = first.start_byte();
        let line = self.text[start..].lines().next()?;
        let whole = first.parent().filter(|node| !node.has_error()).map(|node| node.end_byte());
        let end = line.find(';').map(|end| start + end + 1).or(whole);
        Some(start..end.unwrap_or(start + line.len()))
    }

    /// Returns the package's name, or "" if the file has none.
    pub(crate) fn package(&self) -> &'a str {
        let line = self.package_line().map_or("", |line| &self.text[line]);
        line.trim_start_matches("package").trim_end_matches(';').trim()
    }

    /// Returns the declarations of the exercise's class, or of its functions, or else of `main`.
    pub(crate) fn entries(&self, api: Option<&Api>) -> Vec<Node<'_>> {
        let Some(parsed) = &self.parsed else { return Vec::new() };
        let is_entry = |element: &&Element| {
            let name = element.name_in(self.text).unwrap_or_default();
            let is_method = element.role == Role::Function;
            let Some(api) = api else { return is_method && name == "main" };
            match api.class() {
                Some(class) => element.role.can_have_methods() && class.rank(name).is_some(),
                None => is_method && api.entries.iter().any(|entry| entry.rank(name).is_some()),
            }
        };
        parsed.elements().iter().filter(is_entry).map(|element| element.node).collect()
    }
}

pub(crate) fn has_entry(file: &SourceFile, api: Option<&Api>) -> bool {
    !JavaFile::of(&file.text).entries(api).is_empty()
}

pub(crate) fn is_type(node: &Node) -> bool {
    let kind = node.kind().strip_suffix("_declaration");
    matches!(kind, Some("class" | "interface" | "enum" | "record" | "annotation_type"))
}

pub(crate) fn is_name(node: &Node) -> bool {
    matches!(node.kind(), "identifier" | "type_identifier")
}

/// Whether `text` names this class through its package, as an import does.
pub(crate) fn names_in_full(text: &str, package: &str, class: &str) -> bool {
    [class, "*"].iter().any(|last| text.contains(&format!("{package}.{last}")))
}
