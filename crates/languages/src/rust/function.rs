//! Turns a file of functions into a program, without moving any of the student's lines. An unwanted
//! item is disabled by inserting `#[cfg(any())]` before it. Generated items are added by inserting
//! an `include!`.

use std::collections::BTreeSet;
use std::path::Path;

use harness_base::source::{SourceFile, Sources};

use super::entries::Entries;
use super::items::ModuleFile;
use super::nodes;
use super::outline::{Import, Outline, Struct};
use super::{call, modules};
use crate::SourceLine;
use crate::nodes::{SHAPES, Shape};
use crate::syntax::{Edit, edited, erase};

pub(crate) const GENERATED: &str = "harness-generated";
const SWITCH_OFF: &str = "#[cfg(any())] ";
const SOLUTION: &str = "Solution";
/// The standard types that are imported where they are used, by module.
const IMPORTS: &[(&str, &[&str])] = &[
    ("cell", &["RefCell"]),
    ("rc", &["Rc"]),
    (
        "collections",
        &["BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet", "LinkedList", "VecDeque"],
    ),
];
const STANDARD_CRATES: &[&str] = &["std", "core", "alloc"];

#[derive(Default)]
pub(crate) struct Adapted {
    /// The submission's files and the generated ones, by name.
    pub files: Vec<(String, String)>,
    /// The pieces of text that were inserted into the submission. Messages must not show them.
    pub marks: BTreeSet<String>,
    /// The place and first name of each import or module that was switched off because it needs
    /// absent code.
    pub absent: Vec<(SourceLine, String)>,
}

impl Adapted {
    pub(crate) fn line(&self, file: &str, number: usize) -> Option<&str> {
        let (_, text) = self.files.iter().find(|(name, _)| Path::new(name).ends_with(file))?;
        text.lines().nth(number.checked_sub(1)?)
    }
}

pub(crate) fn adapt(sources: &Sources, entries: &Entries) -> Adapted {
    let outlines = entries.outlines;
    let mut whole = Crate { sources, outlines, entries, defined: BTreeSet::new() };
    for (index, (file, outline)) in sources.all().zip(outlines).enumerate() {
        let modules = outline.module_files.iter().filter(|m| whole.has_module(index, file, m));
        let modules: Vec<_> = modules.map(|module| module.name).collect();
        whole
            .defined
            .extend(outline.scopes.iter().flat_map(|scope| &scope.defines).chain(&modules));
    }
    let mut adapted = Adapted::default();
    adapted.marks.insert(SWITCH_OFF.to_owned());
    for (index, file) in sources.all().enumerate() {
        let mut edits = whole.detach(index, file, &mut adapted);
        edits.extend(whole.supply(index, file, &mut adapted));
        adapted.files.push((file.name.clone(), edited(&file.text, edits)));
    }
    adapted
}

/// Returns the types that the crate's root is given if the student has not defined them.
fn supplied_names() -> impl Iterator<Item = &'static str> {
    SHAPES.into_iter().map(|node| node.name).chain([SOLUTION])
}

/// The student's crate. A file is known by its index in `Sources::all`, and a scope by its index in
/// `Outline::scopes`.
struct Crate<'a> {
    sources: &'a Sources,
    outlines: &'a [Outline<'a>],
    entries: &'a Entries<'a>,
    /// The names of the student's items, in any module.
    defined: BTreeSet<&'a str>,
}

impl Crate<'_> {
    /// Returns the edits that switch off a file's tests, its `main`, and whatever needs the rest of
    /// its project.
    fn detach(&self, index: usize, file: &SourceFile, adapted: &mut Adapted) -> Vec<Edit> {
        let outline = &self.outlines[index];
        let mut starts = outline.tests.clone();
        for import in outline.imports.iter().filter(|import| !self.resolves(index, import)) {
            starts.push(import.start);
            if !supplied_names().any(|name| import.words.contains(&name)) {
                let name = import.words.first().copied().unwrap_or_default();
                adapted.absent.push((SourceLine::of(file, import.line), name.to_owned()));
            }
        }
        for module in outline.module_files.iter().filter(|m| !self.has_module(index, file, m)) {
            starts.push(module.start);
            adapted.absent.push((SourceLine::of(file, module.line), module.name.to_owned()));
        }
        let mut edits: Vec<_> =
            outline.project_attributes.iter().map(|rule| erase(&file.text, rule.clone())).collect();
        if index == 0 {
            starts.extend(outline.functions.iter().filter(|f| f.is_main()).map(|main| main.start));
            edits.extend(outline.supers.iter().map(|word| (word.clone(), "crate".to_owned())));
        }
        edits.extend(starts.into_iter().map(|start| (start..start, SWITCH_OFF.to_owned())));
        edits
    }

    /// Returns the edits that make each of a file's modules include the items that it lacks.
    fn supply(&self, index: usize, file: &SourceFile, adapted: &mut Adapted) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (number, scope) in self.outlines[index].scopes.iter().enumerate() {
            let items = self.items_for(index, number);
            if items.is_empty() {
                continue;
            }
            let Some(end) = scope.end else { continue };
            let name = format!("{GENERATED}-{index}-{number}.rs");
            let mark = format!("::std::include!{{\"{name}\"}}");
            // Start a new line at the end of the file, in case its last line is a `//` comment.
            let gap = if number == 0 { "\n" } else { "" };
            edits.push((end..end, format!("{gap}{mark}")));
            adapted.marks.insert(mark);
            adapted.files.push((file.path().folder().join(&name), items));
        }
        edits
    }

    fn items_for(&self, index: usize, scope: usize) -> String {
        let outline = &self.outlines[index];
        let is_unknown = |name| {
            let mut imports = outline.imports.iter().filter(|import| import.scope == scope);
            !self.defined.contains(name)
                && !imports
                    .any(|import| import.words.contains(&name) && self.resolves(index, import))
        };
        let lacks = |name| outline.scopes[scope].mentions.contains(name) && is_unknown(name);
        let mut items = String::new();
        for (module, names) in IMPORTS {
            let lacking = names.iter().filter(|name| lacks(name));
            items.extend(lacking.map(|name| format!("use ::std::{module}::{name};\n")));
        }
        for found in outline.structs.iter().filter(|found| found.scope == scope) {
            let nodes = SHAPES.into_iter().filter(|node| self.struct_for(node) == found.name);
            items.extend(nodes.map(|node| call::node_traits(self.entries, node, found)));
        }
        let calls = call::calls(self.entries, (index, scope));
        if (index, scope) != (0, 0) {
            let lacking = supplied_names().filter(|name| lacks(name));
            items.extend(lacking.map(|name| format!("use crate::{name};\n")));
            return items + &calls;
        }
        if is_unknown(SOLUTION) {
            items += "#[derive(Default)] pub struct Solution;\n";
        }
        let scopes = || self.outlines.iter().flat_map(|outline| &outline.scopes);
        let is_used = |name| scopes().any(|scope| scope.mentions.contains(name));
        let nodes = SHAPES.into_iter().filter(|node| is_unknown(node.name) && is_used(node.name));
        items.extend(nodes.map(|node| self.usual_node(node)));
        // Nothing is above the root, so `super::` becomes `crate::` here, as it does in `detach`.
        items
            + &calls.replace("super::", "crate::")
            + &call::main(self.entries, &self.deliberate_panics())
    }

    /// Returns the name of the struct that serves as this kind of node. If any file mentions
    /// `ListNode` or `TreeNode`, that is it. Otherwise a struct of the student's with suitable
    /// fields is chosen.
    fn struct_for(&self, node: &Shape) -> &str {
        let mut scopes = self.outlines.iter().flat_map(|outline| &outline.scopes);
        if self.defined.contains(node.name)
            || scopes.any(|scope| scope.mentions.contains(node.name))
        {
            return node.name;
        }
        let structs = self.outlines.iter().flat_map(|outline| &outline.structs);
        let own = node.own_class(structs, |found| (found.name, &found.fields));
        own.map_or(node.name, |(found, _)| found.name)
    }

    /// Returns the node that online editors supply. It goes in the student's own crate, so that
    /// they can implement traits for it.
    fn usual_node(&self, node: &Shape) -> String {
        let has_new = self.entries.functions().any(|(_, function)| {
            function.name == "new"
                && function.owner.is_some_and(|owner| owner.type_name() == node.name)
        });
        let fields = ["val"].into_iter().chain(node.link_names()).map(str::to_owned).collect();
        let outline = Struct { name: node.name, scope: 0, generic: false, fields };
        call::in_full(&nodes::definition(node))
            + &if has_new { String::new() } else { nodes::constructor(node) }
            + &call::node_traits(self.entries, node, &outline)
    }

    /// Returns each file and line at which a panic may be on purpose. There are none unless an
    /// entry may raise.
    fn deliberate_panics(&self) -> Vec<(&str, usize)> {
        if !self.entries.api.entries.iter().any(|entry| entry.raises) {
            return Vec::new();
        }
        self.sources
            .all()
            .zip(self.outlines)
            .flat_map(|(file, outline)| {
                outline.deliberate_panic_lines.iter().map(|&line| (&*file.name, line))
            })
            .collect()
    }

    fn has_module(&self, index: usize, file: &SourceFile, module: &ModuleFile) -> bool {
        let names = modules::file_names(module, file, index == 0);
        self.sources.others.iter().any(|other| names.contains(&other.name))
    }

    /// Whether the root declares a module of this name, in a file that is here.
    fn is_module(&self, name: &str) -> bool {
        let mut modules = self.outlines[0].module_files.iter();
        modules.any(|module| module.name == name && self.has_module(0, &self.sources.main, module))
    }

    /// Whether an import can be resolved from the submitted files and the standard library alone.
    fn resolves(&self, index: usize, import: &Import) -> bool {
        let at_root = (index, import.scope) == (0, 0);
        let is_standard =
            |import: &Import| STANDARD_CRATES.iter().any(|c| import.words.starts_with(&[c]));
        let comes_from_standard = |file: usize, name: &str| {
            (self.outlines[file].imports.iter().filter(|other| is_standard(other)))
                .any(|other| other.words.contains(&name) || other.words == ["std", "*"])
        };
        match import.words[..] {
            ["super", name, ..] if at_root => self.is_module(name),
            ["super", ..] | ["crate", "*"] => !at_root,
            ["crate", name, ..] => {
                self.defined.contains(name) || (!at_root && comes_from_standard(0, name))
            }
            ["self" | "Option" | "Result", ..] | [] => true,
            [name, ..] => {
                is_standard(import)
                    || self.defined.contains(name)
                    || comes_from_standard(index, name)
            }
        }
    }
}
