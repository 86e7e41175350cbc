//! Reads what C and C++ files include, declare and define outside the bodies of their functions.
//! The search for companions needs this before every run, so it does not use the outline query.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use harness_base::source::{SourceFile, Sources};
use tree_sitter::Node;

use super::Dialect;
use crate::SourceLine;
use crate::syntax::{self, Declarator, Grammar, Parsed, children, field, text_of};

/// Scopes and aliases that nest deeper than this are not followed.
const MAX_NESTING: usize = 32;
const RECORDS: [&str; 3] = ["struct", "class", "union"];

#[derive(Default)]
pub(crate) struct Outline {
    pub functions: Vec<Function>,
    pub includes: Vec<Include>,
    /// The classes and structs, by their bare names.
    pub classes: BTreeMap<String, Class>,
    /// The functions that the program's other source files define.
    pub linked: Vec<Function>,
    /// Every name that is declared outside classes and namespaces.
    pub globals: BTreeSet<String>,
    /// The variables that are declared `extern`.
    pub externs: BTreeSet<String>,
    /// The global variables that are defined.
    pub variables: BTreeSet<String>,
    /// The typedefs, and the macros that have no parameters.
    pub aliases: BTreeMap<String, CType>,
    /// The ranges of test blocks such as `TEST(Queens, Four) { ... }`.
    pub tests: Vec<Range<usize>>,
    /// Every identifier in the files. We search these when macros have kept the parser from finding
    /// a declaration.
    pub words: BTreeSet<String>,
    /// The identifiers that look like the names of functions, because parameters and a body follow
    /// them.
    pub apparent_functions: BTreeSet<String>,
    pub has_syntax_error: bool,
}

#[derive(Default)]
pub(crate) struct Class {
    /// The names of the scopes around the class, then its own name.
    pub path: Vec<String>,
    /// The names of the fields, in the order of their declaration.
    pub fields: Vec<String>,
}

pub(crate) struct Include {
    pub name: String,
    pub quoted: bool,
    /// Whether only comments and standard headers come before this include.
    pub leading: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Function {
    /// The namespaces and classes around the function, outermost first.
    pub scope: Vec<String>,
    pub name: String,
    pub params: Vec<CType>,
    /// The parameters as they are written, with their brackets.
    pub parameter_list: String,
    /// How many parameters have no default value.
    pub required: usize,
    pub returns: CType,
    pub is_static: bool,
    pub is_private: bool,
    /// Whether the function is written inside the braces of its class.
    pub is_in_class: bool,
    /// The range of the definition in the text. A function that is only declared has none.
    pub definition: Option<Range<usize>>,
    pub place: SourceLine,
}

/// A type as C spells it, without `const`. An array parameter counts as a pointer.
#[derive(Clone, Default)]
pub(crate) struct CType {
    pub base: String,
    pub pointers: usize,
    /// Whether the rows lie in one block and are not pointers, as in `int grid[][8]`.
    pub has_inline_rows: bool,
}

impl CType {
    pub(crate) fn void() -> Self {
        Self { base: "void".to_owned(), ..Self::default() }
    }

    pub(crate) fn is_void(&self) -> bool {
        self.base == "void" && self.pointers == 0
    }
}

#[derive(Clone, Default)]
struct Surroundings {
    scope: Vec<String>,
    is_private: bool,
    is_in_class: bool,
    /// How many blocks and `#if`s are around the node.
    nesting: usize,
}

/// The files of a build, each parsed once for all the outlines that the build needs.
pub(crate) struct ParsedSources<'a>(Vec<(&'a SourceFile, Parsed<'a>)>);

impl<'a> ParsedSources<'a> {
    pub(crate) fn of(grammar: &'static Grammar, sources: &'a Sources) -> Self {
        Self(sources.all().filter_map(|file| Some((file, grammar.parse(&file.text)?))).collect())
    }

    /// Reads the chosen files into one outline.
    pub(crate) fn outline(&self, is_chosen: impl Fn(&SourceFile) -> bool) -> Outline {
        let mut outline = Outline::default();
        for (file, parsed) in self.0.iter().filter(|(file, _)| is_chosen(file)) {
            outline.add_file(file, parsed);
        }
        outline
    }
}

impl Outline {
    /// Parses the files, and reads them into one outline.
    pub(crate) fn of<'a>(
        dialect: &Dialect,
        files: impl IntoIterator<Item = &'a SourceFile>,
    ) -> Self {
        let mut outline = Self::default();
        for file in files {
            if let Some(parsed) = dialect.grammar.parse(&file.text) {
                outline.add_file(file, &parsed);
            }
        }
        outline
    }

    fn add_file(&mut self, file: &SourceFile, parsed: &Parsed) {
        self.has_syntax_error |= parsed.has_error();
        self.scan_tokens(parsed.root(), &file.text);
        self.visit_children(parsed.root(), file, Surroundings::default());
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| function.definition.is_some())
    }

    pub(crate) fn defined_names(&self) -> impl Iterator<Item = &str> {
        self.definitions().map(|function| function.name.as_str())
    }

    /// Whether a call of the function would link.
    pub(crate) fn is_defined(&self, function: &Function) -> bool {
        let is_same = |other: &Function| {
            other.name == function.name && other.scope.last() == function.scope.last()
        };
        self.definitions().chain(&self.linked).any(is_same)
            || (self.has_syntax_error && self.apparent_functions.contains(&function.name))
    }

    pub(crate) fn is_member(&self, function: &Function) -> bool {
        function.scope.last().is_some_and(|last| self.classes.contains_key(last))
    }

    /// Whether the base of a resolved type is a struct, class or union.
    pub(crate) fn is_record(&self, base: &str) -> bool {
        let is_named = |base: &str| RECORDS.contains(&base.split(' ').next().unwrap_or(base));
        is_named(base)
            || self.classes.contains_key(base)
            || self.aliases.get(base).map_or(base.ends_with("Node"), |meant| is_named(&meant.base))
    }

    pub(crate) fn main(&self) -> Option<&Function> {
        self.definitions().find(|function| function.name == "main" && function.scope.is_empty())
    }

    /// Returns the type with its typedefs and macros replaced by what they stand for.
    pub(crate) fn resolve(&self, written: &CType) -> CType {
        let mut kind = written.clone();
        for _ in 0..MAX_NESTING {
            // An alias is not expanded if the expansion would not compile. That applies to an enum,
            // an anonymous struct, and a macro such as `#define double long double`.
            let can_spell = |meant: &&CType| {
                !meant.base.starts_with("enum")
                    && !RECORDS.contains(&meant.base.as_str())
                    && meant.base.split(' ').all(|w| w != kind.base)
            };
            let Some(meant) = self.aliases.get(&kind.base).filter(can_spell) else { break };
            kind = CType {
                base: meant.base.clone(),
                pointers: kind.pointers + meant.pointers,
                has_inline_rows: kind.has_inline_rows || meant.has_inline_rows,
            };
        }
        kind
    }

    fn scan_tokens(&mut self, root: Node, text: &str) {
        let is_standard = |node: &Node| {
            node.kind() == "preproc_include"
                && field(*node, "path", text)
                    .is_some_and(|path| path.starts_with('<') || path == "\"bits/stdc++.h\"")
        };
        let first_other = children(root).into_iter().find(|node| !is_standard(node));
        let leading_end = first_other.map_or(text.len(), |node| node.start_byte());
        for node in syntax::descendants(root) {
            if node.kind().ends_with("identifier") && node.child_count() == 0 {
                let word = text_of(node, text).to_owned();
                if starts_definition(&text[node.end_byte()..]) {
                    self.apparent_functions.insert(word.clone());
                }
                self.words.insert(word);
            } else if node.kind() == "preproc_include"
                && let Some(path) = field(node, "path", text)
            {
                self.includes.push(Include {
                    name: path.trim_matches(['"', '<', '>']).to_owned(),
                    quoted: path.starts_with('"'),
                    leading: node.start_byte() < leading_end,
                });
            }
        }
    }

    fn visit_children(&mut self, parent: Node, file: &SourceFile, mut around: Surroundings) {
        around.nesting += 1;
        if around.nesting > MAX_NESTING {
            return;
        }
        let nodes = children(parent);
        for (index, &node) in nodes.iter().enumerate() {
            let text = text_of(node, &file.text);
            if node.kind() == "access_specifier" {
                around.is_private = text != "public";
            } else if let Some(end) = test_end(node, nodes.get(index + 1), text) {
                self.tests.push(node.start_byte()..end);
            } else {
                self.visit(node, file, &around);
            }
        }
    }

    fn visit(&mut self, node: Node, file: &SourceFile, around: &Surroundings) {
        let text = &file.text;
        match node.kind() {
            "preproc_if" if field(node, "condition", text) == Some("0") => {
                if let Some(otherwise) = node.child_by_field_name("alternative") {
                    self.visit_children(otherwise, file, around.clone());
                }
            }
            "preproc_def" => self.add_macro(node, text),
            "namespace_definition" | "class_specifier" | "struct_specifier" => {
                self.visit_scope(node, file, around);
            }
            "alias_declaration" => {
                let meant = field(node, "type", text).map(spelled_type);
                self.aliases.extend(field(node, "name", text).map(str::to_owned).zip(meant));
            }
            "enumerator" => self.globals.extend(field(node, "name", text).map(str::to_owned)),
            "function_definition" | "declaration" | "field_declaration" | "type_definition" => {
                if let Some(kind) = node.child_by_field_name("type") {
                    self.visit(kind, file, around);
                }
                for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
                    self.add_declaration(node, &Declarator::read(declarator), file, around);
                }
            }
            "compound_statement" | "friend_declaration" | "expression_statement" => {}
            _ => self.visit_children(node, file, around.clone()),
        }
    }

    fn visit_scope(&mut self, node: Node, file: &SourceFile, around: &Surroundings) {
        let Some(body) = node.child_by_field_name("body") else { return };
        let name = field(node, "name", &file.text);
        let mut inner = around.clone();
        inner.scope.extend(name.into_iter().flat_map(path_of));
        inner.is_private |= node.kind() == "class_specifier";
        if node.kind() != "namespace_definition" {
            inner.is_in_class = true;
            if let Some(name) = name.and_then(|name| path_of(name).pop()) {
                let class = Class { path: inner.scope.clone(), ..Class::default() };
                self.classes.entry(name).or_insert(class);
            }
        }
        self.visit_children(body, file, inner);
    }

    fn add_macro(&mut self, node: Node, text: &str) {
        let (Some(name), Some(value)) = (field(node, "name", text), field(node, "value", text))
        else {
            return;
        };
        let value = value.split('/').next().unwrap_or(value);
        self.aliases.insert(name.to_owned(), spelled_type(value));
    }

    fn add_declaration(
        &mut self,
        node: Node,
        declarator: &Declarator,
        file: &SourceFile,
        around: &Surroundings,
    ) {
        let text = &file.text;
        let mut path = declarator.name.map_or(Vec::new(), |name| path_of(text_of(name, text)));
        let Some(name) = path.pop() else { return };
        let scope = [around.scope.clone(), path].concat();
        let is_stored =
            |how| children(node).into_iter().any(|specifier| text_of(specifier, text) == how);
        if scope.is_empty() {
            self.globals.insert(name.clone());
        }
        if node.kind() == "type_definition" {
            self.aliases.insert(name, declared_type(declarator, node, text));
        } else if let Some(list) = declarator.parameters {
            let mut params = children(list);
            params.retain(|param| text_of(*param, text) != "void");
            let is_required = |param: &&Node| param.kind() != "optional_parameter_declaration";
            self.functions.push(Function {
                scope,
                name,
                parameter_list: text_of(list, text).to_owned(),
                required: params.iter().filter(is_required).count(),
                params: params.into_iter().map(|param| parameter_type(param, text)).collect(),
                returns: declared_type(declarator, node, text),
                is_static: is_stored("static"),
                is_private: around.is_private,
                is_in_class: around.is_in_class,
                definition: (node.kind() == "function_definition").then(|| node.byte_range()),
                place: SourceLine::of(file, node.start_position().row + 1),
            });
        } else if is_stored("extern") {
            self.externs.insert(name);
        } else if node.kind() == "declaration" {
            self.variables.insert(name);
        } else if let Some(class) = scope.last().and_then(|last| self.classes.get_mut(last)) {
            class.fields.push(name);
        }
    }
}

/// Whether `rest` starts like `(int n) const {`.
fn starts_definition(rest: &str) -> bool {
    let after_parameters = || {
        let inside = rest.trim_start().strip_prefix('(')?;
        inside[inside.find(['(', ')', ';'])?..].strip_prefix(')')
    };
    let is_passed = |c: char| c.is_alphanumeric() || c.is_whitespace();
    after_parameters().is_some_and(|after| after.trim_start_matches(is_passed).starts_with('{'))
}

/// Returns where a test framework's block ends, if this node starts one. The macro makes the block
/// look like a function, or like a call and a separate body.
fn test_end(node: Node, next: Option<&Node>, text: &str) -> Option<usize> {
    let name = &text[..text.find(|c: char| !c.is_ascii_uppercase() && c != '_')?];
    let is_test = name.split('_').any(|word| word == "TEST" || word == "SCENARIO");
    if !is_test || !text[name.len()..].trim_start().starts_with('(') {
        return None;
    }
    let body = next.filter(|next| next.kind() == "compound_statement").unwrap_or(&node);
    Some(body.end_byte())
}

fn spelled_type(text: &str) -> CType {
    let base = text.replace('*', " ").trim().trim_start_matches("const ").to_owned();
    CType { base, pointers: text.matches('*').count(), has_inline_rows: false }
}

fn path_of(qualified: &str) -> Vec<String> {
    let parts = qualified.split("::").map(str::trim).filter(|part| !part.is_empty());
    parts.map(str::to_owned).collect()
}

fn parameter_type(param: Node, text: &str) -> CType {
    declared_type(&Declarator::in_declaration(param), param, text)
}

/// Returns the type that a declaration gives to the name in one of its declarators.
fn declared_type(declarator: &Declarator, declaration: Node, text: &str) -> CType {
    let written = field(declaration, "type", text).unwrap_or("int");
    let without_body = written.split('{').next().unwrap_or(written);
    CType {
        base: without_body.split_whitespace().collect::<Vec<_>>().join(" "),
        pointers: declarator.pointers + declarator.arrays,
        has_inline_rows: declarator.arrays > 1,
    }
}
