//! The parts of the C starter file that are computed in Rust. `starter.jinja` lays them out.

use harness_base::value::{Api, Signature};

use super::names::spelled;
use super::types::{TYPES, before_name};
use crate::native::identifier;
use crate::nodes::Shape;
use crate::starter::{Starters, Stub};

pub(crate) static STARTERS: Starters = Starters {
    template: include_str!("starter.jinja"),
    stub,
    define_node,
    shares_classes: false,
    class_name: identifier,
    identifier,
    how_to_print: "printf",
    // C is not offered for an exercise whose functions signal errors.
    how_to_raise: "",
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    first_argument: "argv[1], in int main(int argc, char *argv[])",
};

/// A parameter. `kind` ends in a space or `*`, so `name` can be appended directly.
struct Parameter {
    kind: String,
    name: String,
}

fn stub(api: &Api, index: usize) -> Stub {
    let entry = &api.entries[index];
    let names = |params: Vec<Parameter>| params.into_iter().map(|param| param.name).collect();
    let is_constructor = api.is_class && index == 0;
    Stub {
        head: declaration(api, index),
        notes: notes_on_lengths(entry),
        unused: names(inputs(api, index)),
        outputs: names(outputs(entry)),
        result: if is_constructor { Some("obj".to_owned()) } else { TYPES.zero(&entry.returns) },
    }
}

fn notes_on_lengths(entry: &Signature) -> Vec<String> {
    let mut notes = Vec::new();
    for param in entry.params.iter().filter(|param| param.kind.depth() == 2) {
        notes.push(format!("{0} has {0}Size rows, and row i has {0}ColSize[i] items.", param.name));
    }
    if entry.returns.depth() > 0 {
        notes.push("Return an array from malloc, and put its length in *returnSize.".to_owned());
    }
    if entry.returns.depth() > 1 {
        let note = "Point *returnColumnSizes at an array that holds the length of each row.";
        notes.push(note.to_owned());
    }
    notes
}

/// Writes the signature of the entry at `index`, without a body.
pub(crate) fn declaration(api: &Api, index: usize) -> String {
    let signature = spelled(api, index);
    let params = inputs(api, index).into_iter().chain(outputs(&signature));
    let params: Vec<_> = params.map(|param| param.kind + &param.name).collect();
    let params = if params.is_empty() { "void".to_owned() } else { params.join(", ") };
    let returns = match api.class() {
        Some(class) if index == 0 => pointer_to(class),
        _ => before_name(&signature.returns),
    };
    format!("{returns}{}({params})", identifier(&signature.name))
}

fn pointer_to(class: &Signature) -> String {
    format!("{} *", identifier(&class.name))
}

/// Lists the input parameters: `obj` if the entry is a method, then each argument, followed by its
/// lengths if it is an array.
fn inputs(api: &Api, index: usize) -> Vec<Parameter> {
    let entry = &api.entries[index];
    let mut inputs = Vec::new();
    if let Some(class) = api.class()
        && index > 0
    {
        inputs.push(Parameter { kind: pointer_to(class), name: "obj".to_owned() });
    }
    for param in &entry.params {
        let (name, mut kind) = (&param.name, before_name(&param.kind));
        if entry.modifies.as_ref() == Some(name) && !kind.ends_with('*') {
            kind.push('*');
        }
        inputs.push(Parameter { kind, name: identifier(name) });
        for level in 0..param.kind.depth() {
            let name = match level {
                0 => format!("{name}Size"),
                1 => format!("{name}ColSize"),
                _ => format!("{name}Sizes{}", level + 1),
            };
            inputs.push(length(name, level));
        }
    }
    inputs
}

/// Lists the parameters through which a function gives back the lengths of its result.
fn outputs(entry: &Signature) -> Vec<Parameter> {
    let output = |pointers| {
        let name = match pointers {
            1 => "returnSize".to_owned(),
            2 => "returnColumnSizes".to_owned(),
            _ => format!("returnSizes{pointers}"),
        };
        length(name, pointers)
    };
    (1..=entry.returns.depth()).map(output).collect()
}

fn length(name: String, pointers: usize) -> Parameter {
    Parameter { kind: format!("int {}", "*".repeat(pointers)), name }
}

pub(crate) fn define_node(shape: &Shape) -> String {
    let name = shape.name;
    let links = shape.for_each_link(|link| format!("    struct {name} *{link};\n"));
    format!("struct {name} {{\n    int val;\n{links}}};\n")
}
