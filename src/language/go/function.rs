//! Turning a function into a program: the call, and the code that has to make way for it.

use std::collections::{BTreeMap, BTreeSet};

use super::library::DRIVER_PATH;
use super::outline::{Declaration, Function, Import, Outline};
use super::starter::type_name;
use crate::value::Signature;

/// The function or method that best fits the signature.
pub fn entry<'a>(outlines: &[&'a Outline<'a>], signature: &Signature) -> Option<&'a Function<'a>> {
    functions(outlines)
        .filter(|function| function.parameters.len() == signature.params.len())
        .filter_map(|function| {
            let owner = function.receiver.map(|kind| !kind.eq_ignore_ascii_case("solution"));
            Some(((signature.rank(function.name)?, owner), function))
        })
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, function)| function)
}

/// A file whose `main` hands the entry to the driver. It names no built-in function, since the
/// student may have declared their own.
pub fn call(entry: &Function, outlines: &[&Outline], signature: &Signature) -> String {
    let name = entry.name;
    let (setup, function) = match entry.receiver {
        Some(kind) => {
            let constructors = functions(outlines).filter(|function| {
                let name = function.name.to_lowercase();
                function.receiver.is_none()
                    && (function.parameters.is_empty() || function.parameters == entry.parameters)
                    && function.result.trim_start_matches('*') == kind
                    && (name.starts_with("new") || name == "constructor")
            });
            let setup = match constructors.min_by_key(|function| function.parameters.len()) {
                Some(Function { name, parameters, .. }) if parameters.is_empty() => {
                    format!("harnessReceiver := {name}()")
                }
                Some(Function { name: new, result, .. }) => {
                    format!(
                        "harnessReceiver := harnessDriver.Construct(\"{name}\", {new}).({result})"
                    )
                }
                None => format!("var harnessReceiver {kind}"),
            };
            (setup, format!("harnessReceiver.{name}"))
        }
        // A generic function is no value until a call has settled its types.
        None if entry.generic => {
            let args: Vec<_> =
                (0..entry.parameters.len()).map(|index| format!("harness{index}")).collect();
            let params: Vec<_> = (args.iter().zip(&signature.params))
                .map(|(arg, param)| format!("{arg} {}", type_name(&param.kind)))
                .collect();
            let (params, args) = (params.join(", "), args.join(", "));
            (String::new(), format!("func({params}) interface{{}} {{ return {name}({args}) }}"))
        }
        None => (String::new(), name.to_owned()),
    };
    let (depth, scalar) = (signature.returns.depth(), signature.returns.scalar());
    format!(
        "package main\nimport harnessDriver \"{DRIVER_PATH}\"\nfunc main() {{\n{setup}\n\
         harnessDriver.Run(\"{name}\", {function}, {depth}, \"{scalar}\")\n}}\n"
    )
}

/// For each file, what is left out: its `main`, demos, and whatever leans on `testing` or on a package
/// that is not available, unless the solution itself needs it.
pub fn left_out<'a>(
    outlines: &[&'a Outline<'a>],
    entry: Option<&'a Function<'a>>,
    is_available: impl Fn(&Import) -> bool,
) -> Vec<Vec<&'a Declaration<'a>>> {
    let all = || outlines.iter().flat_map(|outline| &outline.declarations);
    let (mut mentions, mut mentioned_by) = (Links::new(), Links::new());
    for declaration in all().filter(|declaration| !is_main(declaration)) {
        let mentioned = declaration.free_names().chain(declaration.members.iter().copied());
        let Some(first) = labels(declaration).next() else { continue };
        // The names of one declaration stay or go together.
        for other in mentioned.chain(labels(declaration)) {
            mentions.entry(first).or_default().push(other);
            mentioned_by.entry(other).or_default().push(first);
        }
        for label in labels(declaration) {
            mentions.entry(label).or_default().push(first);
        }
    }
    let needed = reach(entry.map(|entry| entry.name).into_iter().chain(["init"]), &mentions);

    let unusable: Vec<&str> = (outlines.iter().flat_map(|outline| &outline.imports))
        .filter(|import| !is_available(import))
        .map(|import| import.name)
        .chain(["testing"])
        .collect();
    let leaning = all().filter(|declaration| {
        unusable.iter().any(|package| declaration.qualifiers.contains(package))
    });
    let for_tests = &reach(leaning.flat_map(labels), &mentioned_by) - &needed;
    // An `init` that calls the entry and touches nothing else of the package sets nothing up.
    let is_demo = |declaration: &Declaration| {
        let is_own = |name: &&str| outlines.iter().any(|outline| outline.declares(name));
        declaration.names == ["init"]
            && entry.is_some_and(|entry| declaration.free_names().filter(is_own).eq([entry.name]))
    };
    let goes = |declaration: &&Declaration| {
        is_main(declaration)
            || is_demo(declaration)
            || (!declaration.broken && labels(declaration).any(|name| for_tests.contains(name)))
    };
    outlines.iter().map(|outline| outline.declarations.iter().filter(goes).collect()).collect()
}

type Links<'a> = BTreeMap<&'a str, Vec<&'a str>>;

fn reach<'a>(start: impl Iterator<Item = &'a str>, links: &Links<'a>) -> BTreeSet<&'a str> {
    let (mut reached, mut pending) = (BTreeSet::new(), start.collect::<Vec<_>>());
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(links.get(name).into_iter().flatten());
        }
    }
    reached
}

/// The names by which other code mentions a declaration.
fn labels<'a>(declaration: &'a Declaration<'a>) -> impl Iterator<Item = &'a str> {
    let function = declaration.function.as_ref().map(|function| function.name);
    declaration.names.iter().copied().chain(function).filter(|name| *name != "_")
}

fn is_main(declaration: &Declaration) -> bool {
    declaration.function.is_some() && declaration.names == ["main"]
}

fn functions<'a>(outlines: &[&'a Outline<'a>]) -> impl Iterator<Item = &'a Function<'a>> {
    (outlines.iter().flat_map(|outline| &outline.declarations))
        .filter_map(|declaration| declaration.function.as_ref())
}
