//! Turning a function into a program, with every line of the student's in its place. One mark
//! switches an item off, and another includes a file of generated items.

use std::collections::BTreeSet;

use super::outline::{Function, Import, ModuleFile, Outline};
use super::{call, modules};
use crate::language::syntax::{Edit, edited, erase};
use crate::source::{SourceFile, Sources};
use crate::value::Signature;

pub const GENERATED: &str = "harness-generated";
const SWITCH_OFF: &str = "#[cfg(any())] ";
const SOLUTION: &str = "Solution";
const COLLECTIONS: &[&str] =
    &["BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet", "LinkedList", "VecDeque"];
const STANDARD_CRATES: &[&str] = &["std", "core", "alloc"];

#[derive(Default)]
pub struct Adapted {
    /// The submission's files and the generated ones, by name.
    pub files: Vec<(String, String)>,
    /// What was added to the submission's text, to be hidden from messages.
    pub marks: BTreeSet<String>,
    /// `file:line` of each import or module that was switched off, as it needs absent code.
    pub absent: Vec<String>,
    pub has_entry: bool,
}

pub fn adapt(sources: &Sources, outlines: &[Outline], signature: &Signature) -> Adapted {
    let mut whole = Crate {
        sources,
        outlines,
        signature,
        entry: call::entry(outlines, signature),
        defined: BTreeSet::new(),
    };
    for (index, (file, outline)) in sources.all().zip(outlines).enumerate() {
        let modules = outline.module_files.iter().filter(|m| whole.has_module(index, file, m));
        let modules: Vec<_> = modules.map(|module| module.name).collect();
        whole
            .defined
            .extend(outline.scopes.iter().flat_map(|scope| &scope.defines).chain(&modules));
    }
    let mut adapted = Adapted { has_entry: whole.entry.is_some(), ..Adapted::default() };
    adapted.marks.insert(SWITCH_OFF.to_owned());
    for (index, file) in sources.all().enumerate() {
        let mut edits = whole.detach(index, file, &mut adapted);
        edits.extend(whole.supply(index, file, &mut adapted));
        adapted.files.push((file.name.clone(), edited(&file.text, edits)));
    }
    adapted
}

/// Files go by their index in `Sources::all`, and scopes by theirs in `Outline::scopes`.
struct Crate<'a> {
    sources: &'a Sources,
    outlines: &'a [Outline<'a>],
    signature: &'a Signature,
    entry: Option<(usize, &'a Function<'a>)>,
    /// The names of the student's items, in any module.
    defined: BTreeSet<&'a str>,
}

impl Crate<'_> {
    /// Frees a file from the project that it was written in, with its tests and its `main`.
    fn detach(&self, index: usize, file: &SourceFile, adapted: &mut Adapted) -> Vec<Edit> {
        let outline = &self.outlines[index];
        let mut starts = outline.tests.clone();
        for import in outline.imports.iter().filter(|import| !self.resolves(index, import)) {
            starts.push(import.start);
            if !import.words.contains(&SOLUTION) {
                adapted.absent.push(format!("{}:{}", file.name, import.line));
            }
        }
        for module in outline.module_files.iter().filter(|m| !self.has_module(index, file, m)) {
            starts.push(module.start);
            adapted.absent.push(format!("{}:{}", file.name, module.line));
        }
        let mut edits: Vec<_> =
            outline.house_rules.iter().map(|rule| erase(&file.text, rule.clone())).collect();
        if index == 0 {
            starts.extend(outline.functions.iter().filter(|f| f.is_main()).map(|main| main.start));
            edits.extend(outline.supers.iter().map(|word| (word.clone(), "crate".to_owned())));
        }
        edits.extend(starts.into_iter().map(|start| (start..start, SWITCH_OFF.to_owned())));
        edits
    }

    /// Makes each of a file's modules include what it lacks.
    fn supply(&self, index: usize, file: &SourceFile, adapted: &mut Adapted) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (number, scope) in self.outlines[index].scopes.iter().enumerate() {
            let items = self.items_for(index, number);
            let Some(end) = scope.end.filter(|_| !items.is_empty()) else { continue };
            let name = format!("{GENERATED}-{index}-{number}.rs");
            let mark = format!("::std::include!{{\"{name}\"}}");
            // The file may end in a comment.
            let gap = if number == 0 { "\n" } else { "" };
            edits.push((end..end, format!("{gap}{mark}")));
            adapted.marks.insert(mark);
            adapted.files.push((format!("{}/{name}", modules::split(file).0), items));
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
        let mut items: String = (COLLECTIONS.iter().filter(|name| lacks(name)))
            .map(|name| format!("use ::std::collections::{name};\n"))
            .collect();
        if (index, scope) == (0, 0) {
            if is_unknown(SOLUTION) {
                items += "#[derive(Default)] pub struct Solution;\n";
            }
            let main = self.entry.map(|(_, entry)| call::main(entry, self.signature));
            items += main.as_deref().unwrap_or("fn main() {}\n");
        } else if lacks(SOLUTION) {
            items += "use crate::Solution;\n";
        }
        match self.entry {
            Some((file, entry)) if (file, entry.scope) == (index, scope) => {
                let call = call::call(entry, self.outlines, self.signature);
                // As in `detach`, the root has nothing above it.
                items
                    + &if (index, scope) == (0, 0) {
                        call.replace("super::", "crate::")
                    } else {
                        call
                    }
            }
            _ => items,
        }
    }

    fn has_module(&self, index: usize, file: &SourceFile, module: &ModuleFile) -> bool {
        let names = modules::file_names(module, file, &self.outlines[index], index == 0);
        self.sources.others.iter().any(|other| names.contains(&other.name))
    }

    /// Whether the root declares a module of this name, in a file that is here.
    fn is_module(&self, name: &str) -> bool {
        let mut modules = self.outlines[0].module_files.iter();
        modules.any(|module| module.name == name && self.has_module(0, &self.sources.main, module))
    }

    /// Whether an import can lead anywhere, away from the project and crates it was written for.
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
