//! Turning a function into a program. A student's text only gains two marks, which add no line
//! before its end: one switches an item off, and one includes generated items.

use std::collections::BTreeSet;

use super::call;
use super::outline::{Import, Outline};
use crate::language::syntax::{Edit, edited, erase};
use crate::source::Sources;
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
    /// `file:line` of each import of another crate that was switched off.
    pub absent_crates: Vec<String>,
    pub has_entry: bool,
}

pub fn adapt(sources: &Sources, outlines: &[Outline], signature: &Signature) -> Adapted {
    let entry = call::entry(outlines, signature);
    let defined: BTreeSet<&str> = (outlines.iter().flat_map(|outline| &outline.scopes))
        .flat_map(|scope| scope.defines.iter().copied())
        .collect();
    let mut adapted = Adapted { has_entry: entry.is_some(), ..Adapted::default() };
    adapted.marks.insert(SWITCH_OFF.to_owned());
    for (index, (file, outline)) in sources.all().zip(outlines).enumerate() {
        let is_root = |scope| (index, scope) == (0, 0);
        let (kept, unresolved): (Vec<_>, Vec<_>) = (outline.imports.iter())
            .partition(|import| resolves(import, is_root(import.scope), outline, &defined));
        let crates = unresolved.iter().filter(|import| !import.words.contains(&SOLUTION));
        adapted.absent_crates.extend(crates.map(|import| format!("{}:{}", file.name, import.line)));

        let mains = outline.functions.iter().filter(|function| index == 0 && function.is_main());
        let switched_off = (unresolved.iter().map(|import| import.start))
            .chain(mains.map(|main| main.start))
            .chain(outline.tests.iter().copied());
        let mut edits: Vec<Edit> =
            switched_off.map(|start| (start..start, SWITCH_OFF.to_owned())).collect();
        edits.extend(outline.house_rules.iter().map(|rule| erase(&file.text, rule.clone())));

        for (number, scope) in outline.scopes.iter().enumerate() {
            let imported = |name| kept.iter().any(|i| i.scope == number && i.words.contains(&name));
            let lacks =
                |name| scope.mentions.contains(name) && !defined.contains(name) && !imported(name);
            let mut items: String = (COLLECTIONS.iter().filter(|name| lacks(name)))
                .map(|name| format!("use ::std::collections::{name};\n"))
                .collect();
            if is_root(number) {
                if !defined.contains(SOLUTION) && !imported(SOLUTION) {
                    items += "#[derive(Default)] pub struct Solution;\n";
                }
                let main = entry.map(|(_, entry)| call::main(entry, signature));
                items += main.as_deref().unwrap_or("fn main() {}\n");
            } else if lacks(SOLUTION) {
                items += "use crate::Solution;\n";
            }
            if let Some((_, entry)) = entry.filter(|(file, e)| (*file, e.scope) == (index, number))
            {
                items += &call::call(entry, outlines, signature);
            }
            if let Some(end) = scope.end.filter(|_| !items.is_empty()) {
                let name = format!("{GENERATED}-{index}-{number}.rs");
                let mark = format!("::std::include!{{\"{name}\"}}");
                // The file may end in a comment.
                let gap = if number == 0 && !file.text.ends_with('\n') { "\n" } else { "" };
                edits.push((end..end, format!("{gap}{mark}")));
                adapted.marks.insert(mark);
                let folder = file.name.rsplit_once('/').map_or(".", |(folder, _)| folder);
                adapted.files.push((format!("{folder}/{name}"), items));
            }
        }
        adapted.files.push((file.name.clone(), edited(&file.text, edits)));
    }
    adapted
}

/// Whether an import can lead anywhere, away from the project and the crates it was written for.
fn resolves(import: &Import, at_root: bool, outline: &Outline, defined: &BTreeSet<&str>) -> bool {
    let is_standard =
        |import: &Import| STANDARD_CRATES.iter().any(|c| import.words.starts_with(&[c]));
    let comes_from_standard = |name: &str| {
        (outline.imports.iter().filter(|other| is_standard(other)))
            .any(|other| other.words.contains(&name) || (other.words == ["std", "*"]))
    };
    match import.words[..] {
        ["super", ..] => !at_root,
        ["crate", "*"] => !at_root,
        ["crate", name, ..] => defined.contains(name) || (!at_root && comes_from_standard(name)),
        ["self" | "Option" | "Result", ..] | [] => true,
        [name, ..] => is_standard(import) || defined.contains(name) || comes_from_standard(name),
    }
}
