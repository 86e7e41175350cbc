//! The parts of the Go starter file that are computed in Rust. `starter.jinja` lays them out.

use harness_base::text::capitalised;
use harness_base::value::{Api, Signature, Type};

use super::types::TYPES;
use crate::nodes::Shape;
use crate::starter::{Starters, Stub, avoid_keywords};

pub(crate) static STARTERS: Starters = Starters {
    template: include_str!("starter.jinja"),
    stub,
    define_node,
    shares_classes: true,
    class_name: exported,
    identifier,
    how_to_print: "fmt.Println, after import \"fmt\"",
    how_to_raise: "return an error that is not nil",
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    first_argument: "os.Args[1], with import \"os\"",
};

const KEYWORDS: &str = "break case chan const continue default defer else fallthrough for func go \
    goto if import interface map package range return select struct switch type var nil false \
    true bool byte float64 int int64 string error";

fn stub(api: &Api, index: usize) -> Stub {
    let zeros: Vec<_> = results(api, index).into_iter().map(|(_, zero)| zero).collect();
    let result = if zeros.is_empty() { None } else { Some(zeros.join(", ")) };
    Stub { head: declaration(api, index), result, ..Stub::default() }
}

/// Writes the signature of the entry at `index`, without a body.
pub(crate) fn declaration(api: &Api, index: usize) -> String {
    let entry = &api.entries[index];
    let name = match api.class() {
        Some(_) if index == 0 => "Constructor".to_owned(),
        Some(class) => {
            format!("({} *{}) {}", receiver(api), exported(&class.name), exported(&entry.name))
        }
        None => exported(&entry.name),
    };
    let results: Vec<_> = results(api, index).into_iter().map(|(kind, _)| kind).collect();
    let results = match results.as_slice() {
        [] => String::new(),
        [only] => format!(" {only}"),
        several => format!(" ({})", several.join(", ")),
    };
    format!("func {name}({}){results}", parameters(entry))
}

/// Names a method's receiver by the class's initial, with underscores if a parameter has that name.
fn receiver(api: &Api) -> String {
    let mut name = api.entries[0].name[..1].to_lowercase();
    while api.entries.iter().flat_map(|entry| &entry.params).any(|param| param.name == name) {
        name.push('_');
    }
    name
}

fn parameters(entry: &Signature) -> String {
    let params = entry.params.iter().map(|param| {
        let is_changed = Some(&param.name) == entry.modifies.as_ref();
        let is_reference = TYPES.zero(&param.kind).is_some_and(|zero| zero == "nil");
        let pointer = if is_changed && !is_reference { "*" } else { "" };
        format!("{} {pointer}{}", identifier(&param.name), TYPES.write(&param.kind))
    });
    params.collect::<Vec<_>>().join(", ")
}

/// Lists the type and the zero value of each result.
fn results(api: &Api, index: usize) -> Vec<(String, String)> {
    let entry = &api.entries[index];
    let mut results = Vec::new();
    if api.is_class && index == 0 {
        results.push((exported(&entry.name), exported(&entry.name) + "{}"));
    } else if let Some(zero) = TYPES.zero(&entry.returns) {
        results.push((TYPES.write(&entry.returns), zero));
    }
    if entry.raises {
        results.push(("error".to_owned(), "nil".to_owned()));
    }
    results
}

pub(crate) fn define_node(shape: &Shape) -> String {
    let fields = match shape.kind {
        Type::ListNode => "\tVal  int\n\tNext *ListNode\n",
        _ => "\tVal   int\n\tLeft  *TreeNode\n\tRight *TreeNode\n",
    };
    format!("type {} struct {{\n{fields}}}\n", shape.name)
}

/// Turns `add_all` and `addAll` into `AddAll`.
fn exported(name: &str) -> String {
    name.split('_').map(capitalised).collect()
}

fn identifier(name: &str) -> String {
    avoid_keywords(name, KEYWORDS)
}
