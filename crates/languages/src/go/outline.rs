//! Reads what a Go file imports, declares and mentions. The search for companions needs this before
//! every run, so it does not use the outline query.

use std::collections::BTreeSet;
use std::ops::Range;

use harness_base::source::SourceFile;
use harness_base::value::Api;
use tree_sitter::Node;

use crate::syntax::{children, descendants, field, grammars, text_of};

#[derive(Default)]
pub(crate) struct Outline<'a> {
    /// The range of the name in the package line.
    pub package: Option<Range<usize>>,
    /// The ranges of the `//go:build` lines.
    pub constraints: Vec<Range<usize>>,
    pub imports: Vec<Import<'a>>,
    pub declarations: Vec<Declaration<'a>>,
    pub has_syntax_error: bool,
}

pub(crate) struct Import<'a> {
    pub path: &'a str,
    /// The name by which the file refers to the package.
    pub name: &'a str,
    pub line: usize,
    /// The range to remove in order to delete the import.
    pub whole: Range<usize>,
}

/// A declaration at the top level.
pub(crate) struct Declaration<'a> {
    pub names: Vec<&'a str>,
    pub function: Option<Function<'a>>,
    pub is_type: bool,
    /// The names that the declaration uses and does not declare itself, other than `qualifiers`.
    pub uses: BTreeSet<&'a str>,
    /// The names before a dot, which may be packages.
    pub qualifiers: BTreeSet<&'a str>,
    /// The names after a dot.
    pub members: BTreeSet<&'a str>,
    pub range: Range<usize>,
    pub has_syntax_error: bool,
}

/// A function, a method, or a variable that holds a function.
pub(crate) struct Function<'a> {
    pub name: &'a str,
    pub name_range: Range<usize>,
    /// The type of a method's receiver, without any `*`.
    pub receiver: Option<&'a str>,
    /// The type of each parameter, as written.
    pub parameters: Vec<&'a str>,
    /// The function's own type parameters, or those of its receiver.
    pub type_parameters: Vec<&'a str>,
    pub results: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        let Some(parsed) = grammars::GO.parse(text) else {
            return Self { has_syntax_error: true, ..Self::default() };
        };
        let root = parsed.root();
        let mut outline = Self { has_syntax_error: root.has_error(), ..Self::default() };
        let mut pending: Vec<Node> = root.named_children(&mut root.walk()).collect();
        pending.reverse();
        while let Some(node) = pending.pop() {
            match node.kind() {
                "package_clause" if outline.package.is_none() => {
                    outline.package = children(node).first().map(Node::byte_range);
                }
                "comment" if text_of(node, text).starts_with("//go:build") => {
                    outline.constraints.push(node.byte_range());
                }
                "import_declaration" => outline.imports.extend(
                    (descendants(node).filter(|spec| spec.kind() == "import_spec"))
                        .filter_map(|spec| Import::of(spec, node, text)),
                ),
                "ERROR" => pending.extend(children(node).into_iter().rev()),
                kind if kind.ends_with("_declaration") => {
                    outline.declarations.push(Declaration::of(node, text));
                }
                _ => {}
            }
        }
        outline
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &'a str> {
        self.declarations.iter().filter_map(|declaration| Some(declaration.function.as_ref()?.name))
    }

    /// Returns the names that are declared in the package's scope. Methods are not among them.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.declarations.iter().flat_map(|declaration| declaration.names.iter().copied())
    }

    pub(crate) fn types(&self) -> impl Iterator<Item = &'a str> {
        let types = self.declarations.iter().filter(|declaration| declaration.is_type);
        types.flat_map(|declaration| declaration.names.iter().copied())
    }

    pub(crate) fn declares(&self, name: &str) -> bool {
        self.names().any(|declared| declared == name)
    }
}

impl<'a> Import<'a> {
    fn of(spec: Node, declaration: Node, text: &'a str) -> Option<Self> {
        let path = field(spec, "path", text)?.trim_matches(['"', '`']);
        let is_version = |part: &&str| {
            part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let last_part = || path.rsplit(['/', '.']).find(|part| !is_version(part));
        Some(Self {
            path,
            name: field(spec, "name", text).or_else(last_part)?,
            line: spec.start_position().row + 1,
            whole: if spec.parent()? == declaration { declaration } else { spec }.byte_range(),
        })
    }
}

impl<'a> Declaration<'a> {
    fn of(node: Node, text: &'a str) -> Self {
        let (mut uses, mut qualifiers, mut members, mut locals) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let mut qualifier = None;
        for part in descendants(node) {
            match part.kind() {
                "selector_expression" | "qualified_type" => qualifier = part.child(0),
                "identifier" | "package_identifier" if qualifier == Some(part) => {
                    qualifiers.insert(text_of(part, text));
                }
                "identifier" | "type_identifier" => {
                    uses.insert(text_of(part, text));
                }
                "field_identifier" => {
                    members.insert(text_of(part, text));
                }
                _ => locals.extend(declared_by(part, text)),
            }
        }
        let specs = children(node).into_iter().flat_map(|child| {
            if child.kind() == "var_spec_list" { children(child) } else { vec![child] }
        });
        let specs: Vec<Node> = match node.kind() {
            "function_declaration" | "method_declaration" => vec![node],
            _ => specs.collect(),
        };
        Self {
            names: specs.iter().flat_map(|&spec| declared_by(spec, text)).collect(),
            function: specs.iter().find_map(|&spec| Function::of(spec, text)),
            is_type: node.kind() == "type_declaration",
            uses: &uses - &locals,
            qualifiers: &qualifiers - &locals,
            members,
            range: node.byte_range(),
            has_syntax_error: node.has_error(),
        }
    }

    /// Returns the names that the declaration may take from the rest of the package, or from
    /// imports.
    pub(crate) fn free_names(&self) -> impl Iterator<Item = &'a str> {
        self.uses.iter().chain(&self.qualifiers).copied()
    }
}

impl<'a> Function<'a> {
    fn of(node: Node, text: &'a str) -> Option<Self> {
        let name = node.child_by_field_name("name")?;
        let shape = match node.kind() {
            "var_spec" => (node.child_by_field_name("type"))
                .or_else(|| node.child_by_field_name("value")?.named_child(0))?,
            _ => node,
        };
        let types = |list: Node| -> Vec<&str> {
            let repeated = |group| {
                let count = declared_by(group, text).len().max(1);
                vec![field(group, "type", text).unwrap_or_default(); count]
            };
            match list.kind() {
                "parameter_list" => children(list).into_iter().flat_map(repeated).collect(),
                _ => vec![text_of(list, text)],
            }
        };
        let mut receiver = (node.child_by_field_name("receiver").into_iter().flat_map(descendants))
            .filter(|part| part.kind() == "type_identifier")
            .map(|part| text_of(part, text));
        let own = node.child_by_field_name("type_parameters").into_iter().flat_map(children);
        Some(Self {
            name: text_of(name, text),
            name_range: name.byte_range(),
            receiver: receiver.next(),
            parameters: types(shape.child_by_field_name("parameters")?),
            type_parameters: receiver
                .chain(own.flat_map(|group| declared_by(group, text)))
                .collect(),
            results: shape.child_by_field_name("result").map(types).unwrap_or_default(),
        })
    }

    /// Returns `Stack` for a plain function whose first result is a `Stack`, `*Stack` or
    /// `Stack[T]`.
    pub(crate) fn constructed_type(&self) -> Option<&'a str> {
        if self.receiver.is_some() {
            return None;
        }
        let result = self.results.first()?;
        result.trim_start_matches('*').split('[').next()
    }
}

/// Returns the names that this node declares, without those of the nodes below it.
fn declared_by<'a>(node: Node, text: &'a str) -> Vec<&'a str> {
    let list = |name| node.child_by_field_name(name).map(children).unwrap_or_default();
    let names = match node.kind() {
        "function_declaration"
        | "var_spec"
        | "const_spec"
        | "type_spec"
        | "type_alias"
        | "parameter_declaration"
        | "variadic_parameter_declaration"
        | "type_parameter_declaration" => {
            node.children_by_field_name("name", &mut node.walk()).filter(Node::is_named).collect()
        }
        "short_var_declaration" | "range_clause" => list("left"),
        "type_switch_statement" => list("alias"),
        _ => Vec::new(),
    };
    names.into_iter().map(|name| text_of(name, text)).collect()
}

pub(crate) fn has_entry(file: &SourceFile, api: Option<&Api>) -> bool {
    let outline = Outline::of(&file.text);
    let Some(api) = api else { return outline.declares("main") };
    match api.class() {
        Some(class) => {
            outline.declares("Constructor")
                || outline.types().any(|name| class.rank(name).is_some())
        }
        None => (outline.functions())
            .any(|name| api.entries.iter().any(|entry| entry.rank(name).is_some())),
    }
}
