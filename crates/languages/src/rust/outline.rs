//! The items of a Rust file that are compiled outside tests, and where they are.

use std::collections::BTreeSet;
use std::ops::Range;

use harness_base::source::SourceFile;
use harness_base::value::Api;
use tree_sitter::Node;

use crate::syntax::{Parsed, children, descendants, field, grammars, text_of};

/// Inline modules below this depth are left to the compiler alone.
const MAX_MODULE_DEPTH: usize = 16;
const PANICS: &[&str] = &["panic", "panic_any", "assert", "assert_eq", "assert_ne", "expect"];

#[derive(Default)]
pub struct Outline<'a> {
    /// The file itself, then each `mod name { ... }` in it.
    pub scopes: Vec<Scope<'a>>,
    pub functions: Vec<Function<'a>>,
    pub structs: Vec<Struct<'a>>,
    pub imports: Vec<Import<'a>>,
    pub module_files: Vec<ModuleFile<'a>>,
    /// The files named by `include!` and `include_str!`.
    pub includes: Vec<&'a str>,
    /// The starts of functions that a test framework's attribute marks.
    pub tests: Vec<usize>,
    /// Inner attributes that serve a project's tests and style: `deny`, `forbid`, `feature(test)`.
    pub project_attributes: Vec<Range<usize>>,
    /// Each `super` that reaches out of the file.
    pub supers: Vec<Range<usize>>,
    /// The lines that may panic on purpose.
    pub deliberate_panic_lines: Vec<usize>,
    /// The parser did not understand all of the file.
    pub has_syntax_error: bool,
}

#[derive(Default)]
pub struct Scope<'a> {
    /// The inline modules that lead here.
    pub path: Vec<&'a str>,
    /// Where more items can go; nowhere if the end of the module is uncertain.
    pub end: Option<usize>,
    pub defines: BTreeSet<&'a str>,
    /// The names in its items, other than in imports and inner modules.
    pub mentions: BTreeSet<&'a str>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub scope: usize,
    pub start: usize,
    pub owner: Option<Owner<'a>>,
    /// What goes before a value to pass it as `self`: nothing or `&mut `.
    pub receiver: Option<&'static str>,
    pub parameters: Vec<Parameter<'a>>,
    /// Empty if it returns nothing.
    pub result: &'a str,
}

/// The `impl` that holds a function.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// Without generic arguments, which the compiler infers.
    pub kind: &'a str,
    pub implements: Option<&'a str>,
}

pub struct Parameter<'a> {
    pub kind: &'a str,
    /// The caller chooses the type, as with `T` or `impl AsRef<str>`.
    pub generic: bool,
}

pub struct Struct<'a> {
    pub name: &'a str,
    pub scope: usize,
    pub generic: bool,
    /// Their names, or their numbers in a tuple struct.
    pub fields: Vec<String>,
}

/// A `use`, an `extern crate`, or an `impl` of a trait from elsewhere in the project.
pub struct Import<'a> {
    pub scope: usize,
    pub start: usize,
    pub line: usize,
    /// Every name and `*` in it, in order: `crate`, `board`, `Board`.
    pub words: Vec<&'a str>,
}

/// A `mod name;`.
pub struct ModuleFile<'a> {
    pub name: &'a str,
    pub scope: usize,
    pub start: usize,
    pub line: usize,
    /// From a `#[path = "..."]`.
    pub path: Option<&'a str>,
}

impl Function<'_> {
    pub fn is_main(&self) -> bool {
        self.name == "main" && self.scope == 0 && self.owner.is_none()
    }
}

impl<'a> Owner<'a> {
    /// `Solution`, of `super::Solution`.
    pub fn type_name(self) -> &'a str {
        self.kind.rsplit("::").next().unwrap_or(self.kind)
    }
}

impl Parameter<'_> {
    /// `&mut T` or `&'a mut T`.
    pub fn is_mutable(&self) -> bool {
        let rest = self.kind.strip_prefix('&').unwrap_or_default();
        rest.split([' ', '[']).take(2).any(|word| word == "mut")
    }
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let file = Scope { end: Some(text.len()), ..Scope::default() };
        let mut outline = Self { scopes: vec![file], ..Self::default() };
        let parsed = grammars::RUST.parse(text);
        outline.has_syntax_error = parsed.as_ref().is_none_or(Parsed::has_error);
        if let Some(parsed) = parsed {
            outline.read_items(parsed.root(), 0, text);
            outline.includes = parsed.nodes().filter_map(|node| included(node, text)).collect();
            outline.deliberate_panic_lines = deliberate_lines(parsed.root(), text);
        }
        outline
    }

    fn read_items(&mut self, list: Node, scope: usize, text: &'a str) {
        for (item, attributes) in items(list, text) {
            let name = field(item, "name", text);
            match item.kind() {
                "use_declaration" | "extern_crate_declaration" => {
                    self.imports.push(Import::of(item, scope, text));
                    let supers =
                        descendants(item).filter(|node| node.kind() == "super" && scope == 0);
                    self.supers.extend(supers.map(|node| node.byte_range()));
                    continue;
                }
                "mod_item" => {
                    self.read_module(item, &attributes, scope, text);
                    continue;
                }
                "function_item" if attributes.iter().any(Attribute::marks_test) => {
                    self.tests.push(item.start_byte());
                    continue;
                }
                "function_item" => self.functions.extend(Function::of(item, scope, None, text)),
                "impl_item" => self.read_impl(item, scope, text),
                "struct_item" => self.structs.extend(Struct::of(item, scope, text)),
                "inner_attribute_item" => {
                    let Attribute { name, rest } = Attribute::of(item, text);
                    if ["deny", "forbid"].contains(&name) || (name, rest) == ("feature", "(test)") {
                        self.project_attributes.push(item.byte_range());
                    }
                }
                _ => {}
            }
            self.scopes[scope].defines.extend(name);
            for node in descendants(item) {
                if node.kind().ends_with("identifier") {
                    self.scopes[scope].mentions.insert(text_of(node, text));
                } else if node.kind() == "super" && scope == 0 {
                    self.supers.push(node.byte_range());
                }
            }
        }
    }

    fn read_module(
        &mut self,
        item: Node,
        attributes: &[Attribute<'a>],
        scope: usize,
        text: &'a str,
    ) {
        let name = field(item, "name", text).unwrap_or_default().trim_start_matches("r#");
        let Some(body) = item.child_by_field_name("body") else {
            let path = attributes.iter().find(|attribute| attribute.name == "path");
            let path = path.map(|path| path.rest.trim_matches(['=', ' ', '"']));
            let (start, line) = (item.start_byte(), item.start_position().row + 1);
            return self.module_files.push(ModuleFile { name, scope, start, line, path });
        };
        self.scopes[scope].defines.insert(name);
        let path = [&self.scopes[scope].path[..], &[name]].concat();
        if path.len() <= MAX_MODULE_DEPTH {
            let end = text_of(body, text).ends_with('}').then(|| body.end_byte() - 1);
            self.scopes.push(Scope { path, end, ..Scope::default() });
            self.read_items(body, self.scopes.len() - 1, text);
        }
    }

    fn read_impl(&mut self, item: Node, scope: usize, text: &'a str) {
        let bare = |name| field(item, name, text).and_then(|kind| kind.split('<').next());
        let (Some(kind), Some(body)) = (bare("type"), item.child_by_field_name("body")) else {
            return;
        };
        let implements = bare("trait");
        if implements.is_some_and(|of| of.starts_with("super::") || of.starts_with("crate::")) {
            self.imports.push(Import::of(item, scope, text));
        }
        let owner = Some(Owner { kind, implements });
        let functions = items(body, text).filter(|(item, _)| item.kind() == "function_item");
        self.functions
            .extend(functions.filter_map(|(item, _)| Function::of(item, scope, owner, text)));
    }
}

/// The items of a file, module or `impl` with their attributes, but not those configured away.
fn items<'tree, 'a>(
    list: Node<'tree>,
    text: &'a str,
) -> impl Iterator<Item = (Node<'tree>, Vec<Attribute<'a>>)> {
    let nodes = children(list).into_iter();
    let nodes = nodes.flat_map(|node| if node.is_error() { children(node) } else { vec![node] });
    let mut pending = Vec::new();
    nodes.filter_map(move |node| {
        if node.kind() == "attribute_item" {
            pending.push(Attribute::of(node, text));
            return None;
        }
        let attributes = std::mem::take(&mut pending);
        (!attributes.iter().any(Attribute::turns_off)).then_some((node, attributes))
    })
}

struct Attribute<'a> {
    name: &'a str,
    /// What follows the name: `(test)`, `= "board.rs"`.
    rest: &'a str,
}

impl<'a> Attribute<'a> {
    fn of(item: Node, text: &'a str) -> Self {
        let whole = item.named_child(0).map_or("", |attribute| text_of(attribute, text));
        let (name, rest) = whole.split_at(whole.find(['(', '=']).unwrap_or(whole.len()));
        Self { name: name.trim(), rest }
    }

    /// A build is no test, and has no features.
    fn turns_off(&self) -> bool {
        let condition = self.rest.trim_start_matches("(all");
        let first = condition.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        self.name == "cfg" && matches!(first, Some("test" | "feature"))
    }

    fn marks_test(&self) -> bool {
        self.name.contains("test") || self.name == "bench"
    }
}

impl<'a> Function<'a> {
    fn of(item: Node, scope: usize, owner: Option<Owner<'a>>, text: &'a str) -> Option<Self> {
        let holder = owner.and_then(|_| item.parent()?.parent());
        let generics: Vec<_> = (holder.into_iter().chain([item]))
            .filter_map(|item| item.child_by_field_name("type_parameters"))
            .flat_map(children)
            .filter_map(|generic| field(generic, "name", text))
            .collect();
        let is_generic = |node: Node| {
            node.kind() == "abstract_type"
                || (node.kind() == "type_identifier" && generics.contains(&text_of(node, text)))
        };
        let (mut receiver, mut parameters) = (None, Vec::new());
        for parameter in children(item.child_by_field_name("parameters")?) {
            let kind = parameter.child_by_field_name("type").unwrap_or(parameter);
            if parameter.kind() == "self_parameter"
                || field(parameter, "pattern", text) == Some("self")
            {
                receiver = Some(if text_of(kind, text).starts_with('&') { "&mut " } else { "" });
            } else if parameter.kind() == "parameter" {
                let generic = descendants(kind).any(is_generic);
                parameters.push(Parameter { kind: text_of(kind, text), generic });
            }
        }
        let name = field(item, "name", text)?;
        let result =
            field(item, "return_type", text).filter(|kind| *kind != "()").unwrap_or_default();
        Some(Self { name, scope, start: item.start_byte(), owner, receiver, parameters, result })
    }
}

impl<'a> Struct<'a> {
    fn of(item: Node, scope: usize, text: &'a str) -> Option<Self> {
        let fields = match item.child_by_field_name("body") {
            Some(body) if body.kind() == "ordered_field_declaration_list" => {
                let count = body.children_by_field_name("type", &mut body.walk()).count();
                (0..count).map(|index| index.to_string()).collect()
            }
            body => (body.into_iter().flat_map(children))
                .filter_map(|declaration| Some(field(declaration, "name", text)?.to_owned()))
                .collect(),
        };
        let generic = item.child_by_field_name("type_parameters").is_some();
        Some(Self { name: field(item, "name", text)?, scope, generic, fields })
    }
}

impl<'a> Import<'a> {
    fn of(item: Node, scope: usize, text: &'a str) -> Self {
        let target =
            ["argument", "name", "trait"].iter().find_map(|name| item.child_by_field_name(name));
        let words = (target.into_iter().flat_map(descendants))
            .filter(|node| {
                matches!(
                    node.kind(),
                    "identifier" | "type_identifier" | "crate" | "super" | "self" | "*"
                )
            })
            .map(|node| text_of(node, text))
            .collect();
        Self { scope, start: item.start_byte(), line: item.start_position().row + 1, words }
    }
}

/// The lines with a `panic!`, an assertion, an `expect` or a macro of the file's own, which may
/// hold one of those.
fn deliberate_lines(root: Node, text: &str) -> Vec<usize> {
    let own: BTreeSet<_> = (descendants(root).filter(|node| node.kind() == "macro_definition"))
        .filter_map(|node| field(node, "name", text))
        .collect();
    let raises = |node: &Node| {
        let name = text_of(*node, text);
        node.kind().ends_with("identifier") && (PANICS.contains(&name) || own.contains(name))
    };
    descendants(root).filter(raises).map(|node| node.start_position().row + 1).collect()
}

fn included<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    if node.kind() != "macro_invocation" || !field(node, "macro", text)?.contains("include") {
        return None;
    }
    let name = descendants(node).find(|part| part.kind() == "string_content")?;
    Some(text_of(name, text))
}

pub fn has_entry(file: &SourceFile, api: Option<&Api>) -> bool {
    Outline::of(&file.text).functions.iter().any(|function| {
        match api.map(|api| (api, api.class())) {
            Some((_, Some(class))) => {
                function.owner.is_some_and(|of| class.rank(of.type_name()).is_some())
            }
            Some((api, None)) => {
                api.entries.iter().any(|entry| entry.rank(function.name).is_some())
            }
            None => function.is_main(),
        }
    })
}
