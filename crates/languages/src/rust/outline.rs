//! Reads what a Rust file defines, imports and mentions outside its tests.

use std::collections::BTreeSet;
use std::ops::Range;

use harness_base::source::SourceFile;
use harness_base::value::Api;
use tree_sitter::Node;

use super::items::{self, Attribute, Item, Items, ModuleFile};
use crate::syntax::{
    Element, Elements, Parsed, Role, children, descendants, field, grammars, line_of, text_of,
};

const PANICS: &[&str] = &["panic", "panic_any", "assert", "assert_eq", "assert_ne", "expect"];

#[derive(Default)]
pub(crate) struct Outline<'a> {
    /// The file itself, then each `mod name { ... }` in it.
    pub scopes: Vec<Scope<'a>>,
    pub functions: Vec<Function<'a>>,
    pub structs: Vec<Struct<'a>>,
    pub imports: Vec<Import<'a>>,
    pub module_files: Vec<ModuleFile<'a>>,
    /// The offsets of the functions that a test framework's attribute marks.
    pub tests: Vec<usize>,
    /// The ranges of the attributes that serve only a project's tests and style: `deny`, `forbid`
    /// and `feature(test)`.
    pub project_attributes: Vec<Range<usize>>,
    /// The range of each `super` that reaches out of the file.
    pub supers: Vec<Range<usize>>,
    /// The lines that may panic on purpose.
    pub deliberate_panic_lines: Vec<usize>,
    pub has_syntax_error: bool,
}

#[derive(Default)]
pub(crate) struct Scope<'a> {
    /// The inline modules that lead here.
    pub path: Vec<&'a str>,
    /// The offset at which more items can go. A module with no closing brace has none.
    pub end: Option<usize>,
    pub defines: BTreeSet<&'a str>,
    /// The names that the module's items mention, other than in imports and inner modules.
    pub mentions: BTreeSet<&'a str>,
}

pub(crate) struct Function<'a> {
    pub name: &'a str,
    pub scope: usize,
    pub start: usize,
    pub owner: Option<Owner<'a>>,
    /// If the function takes `self`, this is what to write before the object: nothing, or `&mut `.
    pub receiver: Option<&'static str>,
    pub parameters: Vec<Parameter<'a>>,
    /// The result's type, or "" if the function returns nothing.
    pub result: &'a str,
}

/// The `impl` that holds a function.
#[derive(Clone, Copy)]
pub(crate) struct Owner<'a> {
    /// The type, without its generic arguments, which the compiler infers.
    pub kind: &'a str,
    pub implements: Option<&'a str>,
}

pub(crate) struct Parameter<'a> {
    pub kind: &'a str,
    /// Whether the caller chooses the type, as with `T` or `impl AsRef<str>`.
    pub generic: bool,
}

pub(crate) struct Struct<'a> {
    pub name: &'a str,
    pub scope: usize,
    pub generic: bool,
    /// The names of the fields, or their numbers in a tuple struct.
    pub fields: Vec<String>,
}

/// A `use`, an `extern crate`, or an `impl` of a trait from elsewhere in the project.
pub(crate) struct Import<'a> {
    pub scope: usize,
    pub start: usize,
    pub line: usize,
    /// Every name and `*` in the import, in order, such as `crate`, `board`, `Board`.
    pub words: Vec<&'a str>,
}

impl Function<'_> {
    pub(crate) fn is_main(&self) -> bool {
        self.name == "main" && self.scope == 0 && self.owner.is_none()
    }
}

impl<'a> Owner<'a> {
    /// Returns the type's last name, such as `Solution` for `super::Solution`.
    pub(crate) fn type_name(self) -> &'a str {
        self.kind.rsplit("::").next().unwrap_or(self.kind)
    }
}

impl Parameter<'_> {
    /// Whether the type is `&mut T` or `&'a mut T`.
    pub(crate) fn is_mutable(&self) -> bool {
        let rest = self.kind.strip_prefix('&').unwrap_or_default();
        rest.split([' ', '[']).take(2).any(|word| word == "mut")
    }
}

impl<'a> Outline<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        let Some(parsed) = grammars::RUST.parse(text) else {
            let file = Scope { end: Some(text.len()), ..Scope::default() };
            return Self { scopes: vec![file], has_syntax_error: true, ..Self::default() };
        };
        let (items, elements) = (Items::of(&parsed), parsed.elements());
        let scopes = items.modules.iter().map(|module| Scope {
            path: module.path.clone(),
            end: module.end,
            ..Scope::default()
        });
        let mut outline = Self {
            scopes: scopes.collect(),
            module_files: items.module_files(),
            deliberate_panic_lines: deliberate_panic_lines(&parsed, &elements),
            has_syntax_error: parsed.has_error(),
            ..Self::default()
        };
        for item in &items.items {
            outline.add_item(item, &elements, text);
        }
        outline
    }

    fn add_item(&mut self, item: &Item, elements: &Elements, text: &'a str) {
        let (node, scope) = (item.node, item.scope);
        match elements.at(node).map(|element| (element.role, element)) {
            Some((Role::Import, _)) => {
                self.imports.push(Import::of(node, scope, text));
                self.add_supers(item);
                return;
            }
            Some((Role::Module, module)) => {
                if module.body.is_some() {
                    self.scopes[scope].defines.insert(items::module_name(node, text));
                }
                return;
            }
            Some((Role::Function, _)) if item.attributes.iter().any(Attribute::marks_test) => {
                self.tests.push(node.start_byte());
                return;
            }
            Some((Role::Function, function)) => {
                self.functions.extend(Function::of(function, scope, None, text));
            }
            Some((Role::Impl, block)) => self.add_impl(block, scope, elements, text),
            Some((Role::Class, _)) => self.structs.extend(Struct::of(node, scope, text)),
            None if node.kind() == "inner_attribute_item" => {
                let Attribute { name, rest } = Attribute::of(node, text);
                if ["deny", "forbid"].contains(&name) || (name, rest) == ("feature", "(test)") {
                    self.project_attributes.push(node.byte_range());
                }
            }
            _ => {}
        }
        self.scopes[scope].defines.extend(field(node, "name", text));
        let names = descendants(node).filter(|part| part.kind().ends_with("identifier"));
        self.scopes[scope].mentions.extend(names.map(|name| text_of(name, text)));
        self.add_supers(item);
    }

    /// Records each `super` in an item at the file's top level. Inside an inline module, `super`
    /// refers to this same file, so it is not recorded.
    fn add_supers(&mut self, item: &Item) {
        if item.scope == 0 {
            let supers = descendants(item.node).filter(|node| node.kind() == "super");
            self.supers.extend(supers.map(|node| node.byte_range()));
        }
    }

    fn add_impl(&mut self, block: &Element, scope: usize, elements: &Elements, text: &'a str) {
        let without_arguments = |written: &'a str| written.split('<').next();
        let (Some(kind), Some(body)) =
            (block.name_in(text).and_then(without_arguments), block.body)
        else {
            return;
        };
        let implements = field(block.node, "trait", text).and_then(without_arguments);
        if implements.is_some_and(|of| of.starts_with("super::") || of.starts_with("crate::")) {
            self.imports.push(Import::of(block.node, scope, text));
        }
        let owner = Owner { kind, implements };
        for item in items::items_in(body, scope, text) {
            if let Some(function) = elements.at(item.node)
                && function.role == Role::Function
            {
                self.functions.extend(Function::of(
                    function,
                    scope,
                    Some((owner, block.node)),
                    text,
                ));
            }
        }
    }
}

impl<'a> Function<'a> {
    /// `block` is the `impl` that holds the function, with its node.
    fn of(
        function: &Element,
        scope: usize,
        block: Option<(Owner<'a>, Node)>,
        text: &'a str,
    ) -> Option<Self> {
        let (node, (owner, block)) = (function.node, block.unzip());
        let generics: Vec<_> = (block.into_iter().chain([node]))
            .filter_map(|item| item.child_by_field_name("type_parameters"))
            .flat_map(children)
            .filter_map(|generic| field(generic, "name", text))
            .collect();
        let is_generic = |node: Node| {
            node.kind() == "abstract_type"
                || (node.kind() == "type_identifier" && generics.contains(&text_of(node, text)))
        };
        let (mut receiver, mut parameters) = (None, Vec::new());
        for parameter in children(function.parameters?) {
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
        let name = function.name_in(text)?;
        let result =
            field(node, "return_type", text).filter(|kind| *kind != "()").unwrap_or_default();
        Some(Self { name, scope, start: node.start_byte(), owner, receiver, parameters, result })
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
        Self { scope, start: item.start_byte(), line: line_of(item), words }
    }
}

/// Returns the lines that have a `panic!`, an assertion or an `expect`. A use of one of the file's
/// own macros counts too, since the macro may hold one of those.
fn deliberate_panic_lines(parsed: &Parsed, elements: &Elements) -> Vec<usize> {
    let macros = elements.iter().filter(|element| element.role == Role::Macro);
    let own_macros: BTreeSet<_> = macros.filter_map(|it| it.name_in(parsed.text)).collect();
    let may_panic = |node: &Node| {
        let name = text_of(*node, parsed.text);
        node.kind().ends_with("identifier") && (PANICS.contains(&name) || own_macros.contains(name))
    };
    parsed.nodes().filter(may_panic).map(line_of).collect()
}

pub(crate) fn has_entry(file: &SourceFile, api: Option<&Api>) -> bool {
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
