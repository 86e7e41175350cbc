//! The parts of the Java starter file that are computed in Rust. `starter.jinja` lays them out.

use harness_base::text::capitalised;
use harness_base::value::{Api, Signature, Type};

use super::types::{TYPES, result_type, unboxed};
use super::{supplied, unit};
use crate::nodes::Shape;
use crate::starter::{Starters, Stub, avoid_keywords};

pub(crate) static STARTERS: Starters = Starters {
    template: include_str!("starter.jinja"),
    stub,
    define_node,
    shares_classes: true,
    class_name: identifier,
    identifier,
    how_to_print: "System.out.println",
    how_to_raise: "throw an exception",
    file_stem: capitalised,
    fit_to_file,
    first_argument: "args[0]",
};

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile while";

fn stub(api: &Api, index: usize) -> Stub {
    let entry = &api.entries[index];
    let is_constructor = api.is_class && index == 0;
    let mut notes = Vec::new();
    if let Some(modified) = entry.modified() {
        let written = unboxed(&entry.params[modified].kind);
        if written.ends_with("[]") {
            notes.push("To change its length, declare it as a List.".to_owned());
        } else if written == "String" {
            notes.push("For that, declare it as a StringBuilder.".to_owned());
        }
    }
    Stub {
        head: if is_constructor { constructor(entry) } else { declaration(entry) },
        notes,
        result: zero(entry),
        ..Stub::default()
    }
}

pub(crate) fn constructor(class: &Signature) -> String {
    format!("public {}", name_and_parameters(class))
}

pub(crate) fn declaration(function: &Signature) -> String {
    format!("public {} {}", result_type(function), name_and_parameters(function))
}

fn name_and_parameters(entry: &Signature) -> String {
    let params = entry.params.iter();
    let params: Vec<_> = params
        .map(|param| format!("{} {}", unboxed(&param.kind), identifier(&param.name)))
        .collect();
    format!("{}({})", identifier(&entry.name), params.join(", "))
}

fn zero(entry: &Signature) -> Option<String> {
    let (kind, written) = (&entry.returns, result_type(entry));
    if matches!(kind, Type::List(_)) && written.ends_with("[]") {
        return Some(format!("new {}", written.replacen("[]", "[0]", 1)));
    }
    TYPES.zero(kind)
}

fn define_node(shape: &Shape) -> String {
    let source =
        if shape.kind == Type::ListNode { supplied::LIST_NODE } else { supplied::TREE_NODE };
    source.to_owned()
}

/// Names the starter's class like its file, because `java NAME` looks for the class of that name.
fn fit_to_file(starter: &str, file: &str) -> String {
    let name = unit::compiled_name(file);
    starter.replacen("class Solution {", &format!("class {} {{", name.trim_end_matches(".java")), 1)
}

fn identifier(name: &str) -> String {
    avoid_keywords(name, KEYWORDS)
}
