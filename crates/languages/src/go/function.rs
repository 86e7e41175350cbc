//! Prepares a student's functions to be built with our driver: removes `main`, demos and tests, and
//! adds missing node types.

use std::collections::{BTreeMap, BTreeSet};

use harness_base::reach;
use harness_base::source::SourceFile;

use super::outline::{Declaration, Import, Outline};
use super::starter::define_node;
use super::unit::Unit;
use crate::nodes::SHAPES;
use crate::syntax;

/// Removes the declarations and imports that the solution does not need. `roots` are the names that
/// the generated calls use. Returns definitions for the node types that the code uses but does not
/// declare.
pub(crate) fn adapt(
    units: &mut [Unit],
    roots: &[&str],
    is_available: impl Fn(&Import) -> bool,
) -> String {
    let outlines: Vec<_> = units.iter().map(|unit| unit.outline).collect();
    let mut remaining = Vec::new();
    for (index, left_out) in left_out(&outlines, roots, &is_available).into_iter().enumerate() {
        let unit = &mut units[index];
        left_out.iter().for_each(|declaration| unit.leave_out(declaration));
        let is_gone = |start| left_out.binary_search_by_key(&start, |d| d.range.start).is_ok();
        let kept: Vec<_> =
            outlines[index].declarations.iter().filter(|d| !is_gone(d.range.start)).collect();
        unit.drop_imports(|import| {
            (import.path == "testing" || !is_available(import))
                && !kept.iter().any(|declaration| declaration.qualifiers.contains(import.name))
        });
        remaining.extend(kept);
    }
    let is_lacking = |name: &str| {
        remaining.iter().any(|declaration| declaration.uses.contains(name))
            && !remaining.iter().any(|declaration| declaration.names.contains(&name))
    };
    SHAPES.into_iter().filter(|shape| is_lacking(shape.name)).map(define_node).collect()
}

/// Returns the declarations to leave out of each file: `main`, demos, and whatever depends on
/// `testing` or on an absent package. What the solution itself needs stays.
fn left_out<'a>(
    outlines: &[&'a Outline<'a>],
    roots: &[&'a str],
    is_available: impl Fn(&Import) -> bool,
) -> Vec<Vec<&'a Declaration<'a>>> {
    let all = || outlines.iter().flat_map(|outline| &outline.declarations);
    let (mut mentions, mut mentioned_by) = (Links::new(), Links::new());
    for declaration in all().filter(|declaration| !is_main(declaration)) {
        let mentioned = declaration.free_names().chain(declaration.members.iter().copied());
        let Some(first) = names_of(declaration).next() else { continue };
        // Link the names of one declaration to each other, so that they are kept or removed
        // together.
        for other in mentioned.chain(names_of(declaration)) {
            mentions.entry(first).or_default().push(other);
            mentioned_by.entry(other).or_default().push(first);
        }
        for name in names_of(declaration) {
            mentions.entry(name).or_default().push(first);
        }
    }
    let needed = follow(roots.iter().copied().chain(["init"]), &mentions);

    let unusable: Vec<&str> = (outlines.iter().flat_map(|outline| &outline.imports))
        .filter(|import| !is_available(import))
        .map(|import| import.name)
        .chain(["testing"])
        .collect();
    let needs_absent_package = |declaration: &Declaration| {
        unusable.iter().any(|package| declaration.qualifiers.contains(package))
    };
    // `type ListNode = structures.ListNode` is left out, and we supply the usual node.
    let is_absent_node = |declaration: &Declaration| {
        let is_node = |name: &&str| SHAPES.iter().any(|shape| shape.name == *name);
        declaration.is_type
            && declaration.names.iter().all(is_node)
            && needs_absent_package(declaration)
    };
    let unbuildable = all()
        .filter(|declaration| needs_absent_package(declaration) && !is_absent_node(declaration));
    let for_tests = &follow(unbuildable.flat_map(names_of), &mentioned_by) - &needed;
    // An `init` that calls an entry and uses nothing else of the package is only a demo.
    let is_demo = |declaration: &Declaration| {
        let is_own = |name: &&str| outlines.iter().any(|outline| outline.declares(name));
        let own: Vec<_> = declaration.free_names().filter(is_own).collect();
        declaration.names == ["init"] && !own.is_empty() && own.iter().all(|n| roots.contains(n))
    };
    let is_left_out = |declaration: &&Declaration| {
        is_main(declaration)
            || is_demo(declaration)
            || is_absent_node(declaration)
            || (!declaration.has_syntax_error
                && names_of(declaration).any(|name| for_tests.contains(name)))
    };
    outlines
        .iter()
        .map(|outline| outline.declarations.iter().filter(is_left_out).collect())
        .collect()
}

type Links<'a> = BTreeMap<&'a str, Vec<&'a str>>;

fn follow<'a>(start: impl Iterator<Item = &'a str>, links: &Links<'a>) -> BTreeSet<&'a str> {
    reach::from(start, |name| links.get(name).into_iter().flatten().copied())
}

/// Returns the names by which other code can mention a declaration.
fn names_of<'a>(declaration: &'a Declaration<'a>) -> impl Iterator<Item = &'a str> {
    let function = declaration.function.as_ref().map(|function| function.name);
    declaration.names.iter().copied().chain(function).filter(|name| *name != "_")
}

fn is_main(declaration: &Declaration) -> bool {
    declaration.function.is_some() && declaration.names == ["main"]
}

/// Disables the student's `main`, so that a course's driver can supply its own. It is renamed to
/// `_`, because erasing it could leave unused imports, which Go rejects.
pub(crate) fn without_main(file: &SourceFile) -> String {
    let outline = Outline::of(&file.text);
    let names = outline
        .declarations
        .iter()
        .filter_map(|declared| Some(declared.function.as_ref()?.name_range.clone()));
    let is_main = |name: &std::ops::Range<usize>| {
        file.text[name.clone()] == *"main" && file.text[..name.start].trim_end().ends_with("func")
    };
    syntax::edited(&file.text, names.filter(is_main).map(|name| (name, "_".to_owned())))
}
