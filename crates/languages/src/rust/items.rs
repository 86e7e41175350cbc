//! Lists the items of a Rust file that are compiled outside tests, with the module of each.
//!
//! The search for companions needs this before every run, so it does not use the outline query.

use tree_sitter::Node;

use crate::syntax::{Parsed, children, field, line_of, text_of};

/// Inline modules that nest deeper than this are not read.
const MAX_MODULE_DEPTH: usize = 16;

pub(crate) struct Items<'tree, 'a> {
    /// The file itself, then each `mod name { ... }` in it.
    pub modules: Vec<InlineModule<'a>>,
    /// The items of all those modules, in the order of the text.
    pub items: Vec<Item<'tree, 'a>>,
    text: &'a str,
}

pub(crate) struct InlineModule<'a> {
    /// The names of the inline modules that lead here.
    pub path: Vec<&'a str>,
    /// The offset at which more items can go. A module with no closing brace has none.
    pub end: Option<usize>,
}

pub(crate) struct Item<'tree, 'a> {
    pub node: Node<'tree>,
    pub attributes: Vec<Attribute<'a>>,
    /// The index of the item's module in `Items::modules`.
    pub scope: usize,
}

/// A `mod name;`, whose code is in another file.
pub(crate) struct ModuleFile<'a> {
    pub name: &'a str,
    /// The inline modules around the declaration, with `/` between them.
    pub inline_path: String,
    pub start: usize,
    pub line: usize,
    /// The file that a `#[path = "..."]` names.
    pub path: Option<&'a str>,
}

impl<'tree, 'a> Items<'tree, 'a> {
    pub(crate) fn of(parsed: &'tree Parsed<'a>) -> Self {
        let file = InlineModule { path: Vec::new(), end: Some(parsed.text.len()) };
        let mut found = Self { modules: vec![file], items: Vec::new(), text: parsed.text };
        found.add_list(parsed.root(), 0);
        found
    }

    fn add_list(&mut self, list: Node<'tree>, scope: usize) {
        for item in items_in(list, scope, self.text) {
            let node = item.node;
            self.items.push(item);
            if node.kind() == "mod_item"
                && let Some(body) = node.child_by_field_name("body")
                && self.modules[scope].path.len() < MAX_MODULE_DEPTH
            {
                let path =
                    [&self.modules[scope].path[..], &[module_name(node, self.text)]].concat();
                let end = text_of(body, self.text).ends_with('}').then(|| body.end_byte() - 1);
                self.modules.push(InlineModule { path, end });
                self.add_list(body, self.modules.len() - 1);
            }
        }
    }

    pub(crate) fn module_files(&self) -> Vec<ModuleFile<'a>> {
        let mut found = Vec::new();
        for Item { node, attributes, scope } in &self.items {
            if node.kind() != "mod_item" || node.child_by_field_name("body").is_some() {
                continue;
            }
            let path = attributes.iter().find(|attribute| attribute.name == "path");
            found.push(ModuleFile {
                name: module_name(*node, self.text),
                inline_path: self.modules[*scope].path.join("/"),
                start: node.start_byte(),
                line: line_of(*node),
                path: path.map(|path| path.rest.trim_matches(['=', ' ', '"'])),
            });
        }
        found
    }
}

pub(crate) fn module_name<'a>(module: Node, text: &'a str) -> &'a str {
    field(module, "name", text).unwrap_or_default().trim_start_matches("r#")
}

/// Returns the items directly in a file, a module or an `impl`, except those that a `cfg` turns off.
pub(crate) fn items_in<'tree, 'a>(
    list: Node<'tree>,
    scope: usize,
    text: &'a str,
) -> Vec<Item<'tree, 'a>> {
    let nodes = children(list).into_iter();
    let nodes = nodes.flat_map(|node| if node.is_error() { children(node) } else { vec![node] });
    let (mut items, mut pending) = (Vec::new(), Vec::new());
    for node in nodes {
        if node.kind() == "attribute_item" {
            pending.push(Attribute::of(node, text));
            continue;
        }
        let attributes = std::mem::take(&mut pending);
        if !attributes.iter().any(Attribute::turns_off) {
            items.push(Item { node, attributes, scope });
        }
    }
    items
}

pub(crate) struct Attribute<'a> {
    pub name: &'a str,
    /// The text after the name, such as `(test)` or `= "board.rs"`.
    pub rest: &'a str,
}

impl<'a> Attribute<'a> {
    pub(crate) fn of(item: Node, text: &'a str) -> Self {
        let whole = item.named_child(0).map_or("", |attribute| text_of(attribute, text));
        let (name, rest) = whole.split_at(whole.find(['(', '=']).unwrap_or(whole.len()));
        Self { name: name.trim(), rest }
    }

    /// Our builds are not test builds and have no features, so an item that needs either is off.
    fn turns_off(&self) -> bool {
        let condition = self.rest.trim_start_matches("(all");
        let first = condition.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        self.name == "cfg" && matches!(first, Some("test" | "feature"))
    }

    pub(crate) fn marks_test(&self) -> bool {
        self.name.contains("test") || self.name == "bench"
    }
}
