//! The file that a student starts from.

use harness_base::text::capitalised;
use harness_base::value::{Api, Signature, Type};

use crate::starter::Starters;

pub static STARTERS: Starters = Starters {
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    write: starter,
    first_argument: "os.Args[1], with import \"os\"",
};

const KEYWORDS: &str = "break case chan const continue default defer else fallthrough for func go \
    goto if import interface map package range return select struct switch type var nil false \
    true bool byte float64 int int64 string error";

/// Each kind of node, and its definition.
pub const NODES: [(Type, &str); 2] = [
    (Type::ListNode, "type ListNode struct {\n\tVal  int\n\tNext *ListNode\n}\n"),
    (
        Type::TreeNode,
        "type TreeNode struct {\n\tVal   int\n\tLeft  *TreeNode\n\tRight *TreeNode\n}\n",
    ),
];

pub fn starter(api: Option<&Api>) -> String {
    let Some(api) = api else {
        return "package main\n\nfunc main() {\n\t// Write your program here.\n}\n".to_owned();
    };
    let uses = |node: &Type| {
        let params = api.entries.iter().flat_map(|entry| &entry.params).map(|param| &param.kind);
        params.chain(api.entries.iter().map(|entry| &entry.returns)).any(|kind| kind.holds(node))
    };
    let mut parts = vec!["package main\n".to_owned()];
    parts.extend(NODES.iter().filter(|(node, _)| uses(node)).map(|(_, text)| text.to_string()));
    parts
        .extend(api.class().map(|class| format!("type {} struct {{\n}}\n", exported(&class.name))));
    for index in 0..api.entries.len() {
        let zeros: Vec<_> = results(api, index).into_iter().map(|(_, zero)| zero).collect();
        let end = if zeros.is_empty() {
            String::new()
        } else {
            format!("\treturn {}\n", zeros.join(", "))
        };
        let head = declaration(api, index);
        parts.push(format!("{head} {{\n\t// Write your solution here.\n{end}}}\n"));
    }
    parts.join("\n")
}

/// How the entry at this index is declared, up to its body.
pub fn declaration(api: &Api, index: usize) -> String {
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

/// The class's initial, unless a parameter has that name.
fn receiver(api: &Api) -> String {
    let mut name = api.entries[0].name[..1].to_lowercase();
    while api.entries.iter().flat_map(|entry| &entry.params).any(|param| param.name == name) {
        name.push('_');
    }
    name
}

fn parameters(entry: &Signature) -> String {
    let params = entry.params.iter().map(|param| {
        let escape = if KEYWORDS.split(' ').any(|word| word == param.name) { "_" } else { "" };
        let is_changed = Some(&param.name) == entry.modifies.as_ref();
        let pointer = if is_changed && zero(&param.kind) != "nil" { "*" } else { "" };
        format!("{}{escape} {pointer}{}", param.name, type_name(&param.kind))
    });
    params.collect::<Vec<_>>().join(", ")
}

/// The type and the zero value of each result.
fn results(api: &Api, index: usize) -> Vec<(String, String)> {
    let entry = &api.entries[index];
    let value = if api.is_class && index == 0 {
        Some((exported(&entry.name), exported(&entry.name) + "{}"))
    } else {
        (entry.returns != Type::Nothing)
            .then(|| (type_name(&entry.returns), zero(&entry.returns).to_owned()))
    };
    value.into_iter().chain(entry.raises.then(|| ("error".to_owned(), "nil".to_owned()))).collect()
}

/// `add_all` and `addAll` as `AddAll`.
fn exported(name: &str) -> String {
    name.split('_').map(capitalised).collect()
}

fn zero(kind: &Type) -> &'static str {
    match kind {
        Type::Int | Type::Long | Type::Double | Type::Char => "0",
        Type::Bool => "false",
        Type::String => "\"\"",
        Type::Nothing
        | Type::List(_)
        | Type::Optional(_)
        | Type::Map(..)
        | Type::ListNode
        | Type::TreeNode => "nil",
    }
}

pub fn type_name(kind: &Type) -> String {
    match kind {
        Type::Nothing => String::new(),
        Type::Int => "int".to_owned(),
        Type::Long => "int64".to_owned(),
        Type::Double => "float64".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char => "byte".to_owned(),
        Type::String => "string".to_owned(),
        Type::List(item) => format!("[]{}", type_name(item)),
        Type::Optional(item) => format!("*{}", type_name(item)),
        Type::Map(key, item) => format!("map[{}]{}", type_name(key), type_name(item)),
        Type::ListNode | Type::TreeNode => format!("*{kind}"),
    }
}
