//! The file that a student starts from.

use harness_base::text::{capitalised, snake_case};
use harness_base::value::{Api, Signature, Type};

use crate::nodes::{self, Shape};
use crate::starter::Starters;

pub static STARTERS: Starters = Starters {
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    write: starter,
    first_argument: "std::env::args().nth(1)",
};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// A kind of node, as online editors define it.
pub struct NodeText {
    pub kind: Type,
    pub name: &'static str,
    pub shape: &'static Shape,
    /// The fields that lead to other nodes.
    pub links: &'static [&'static str],
    pub definition: &'static str,
    pub constructor: &'static str,
}

pub static NODES: [NodeText; 2] = [
    NodeText {
        kind: Type::ListNode,
        name: "ListNode",
        shape: &nodes::LIST,
        links: &["next"],
        definition: "#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}
",
        constructor: "impl ListNode {
    pub fn new(val: i32) -> Self {
        ListNode { val, next: None }
    }
}
",
    },
    NodeText {
        kind: Type::TreeNode,
        name: "TreeNode",
        shape: &nodes::TREE,
        links: &["left", "right"],
        definition: "#[derive(Debug, PartialEq, Eq)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}
",
        constructor: "impl TreeNode {
    pub fn new(val: i32) -> Self {
        TreeNode { val, left: None, right: None }
    }
}
",
    },
];

pub fn starter(api: Option<&Api>) -> String {
    let Some(api) = api else {
        return "fn main() {\n    // Write your program here.\n}\n".to_owned();
    };
    let nodes = || NODES.iter().filter(|node| api.entries.iter().any(|e| uses(e, &node.kind)));
    let heads: Vec<_> = (0..api.entries.len()).map(|index| declaration(api, index)).collect();
    let imports: String =
        [("RefCell<", "cell::RefCell"), ("HashMap<", "collections::HashMap"), ("Rc<", "rc::Rc")]
            .iter()
            .filter(|(word, _)| heads.iter().any(|head| head.contains(word)))
            .map(|(_, path)| format!("use std::{path};\n"))
            .collect();
    let mut parts = Vec::from_iter((!imports.is_empty()).then_some(imports));
    parts.extend(nodes().flat_map(|node| [node.definition, node.constructor]).map(str::to_owned));
    let functions = heads.iter().enumerate().map(|(index, head)| {
        let end = placeholder(api, index).map(|value| format!("    {value}\n")).unwrap_or_default();
        format!("pub {head} {{\n    // Write your solution here.\n{end}}}\n")
    });
    let allow = "#[allow(unused_variables)]\n";
    if let Some(class) = api.class() {
        let name = capitalised(&class.name);
        let methods = functions.collect::<Vec<_>>().join("\n");
        let indent =
            |line: &str| if line.len() > 1 { format!("    {line}") } else { line.to_owned() };
        let methods: String = methods.split_inclusive('\n').map(indent).collect();
        parts.push(format!("pub struct {name} {{}}\n\n{allow}impl {name} {{\n{methods}}}\n"));
    } else {
        parts.extend(functions.map(|function| format!("{allow}{function}")));
    }
    parts.join("\n")
}

pub fn uses(entry: &Signature, wanted: &Type) -> bool {
    entry
        .params
        .iter()
        .map(|param| &param.kind)
        .chain([&entry.returns])
        .any(|kind| kind.holds(wanted))
}

/// How the entry at this index is declared, up to its body.
pub fn declaration(api: &Api, index: usize) -> String {
    let entry = &api.entries[index];
    let is_constructor = api.is_class && index == 0;
    let params = entry.params.iter().map(|param| {
        let borrow = if Some(&param.name) == entry.modifies.as_ref() { "&mut " } else { "" };
        format!("{}: {borrow}{}", identifier(&param.name), type_name(&param.kind))
    });
    let receiver = (api.is_class && !is_constructor).then(|| "&mut self".to_owned());
    let params = receiver.into_iter().chain(params).collect::<Vec<_>>().join(", ");
    let (name, value) = if is_constructor {
        ("new".to_owned(), "Self".to_owned())
    } else {
        (identifier(&entry.name), type_name(&entry.returns))
    };
    match (entry.raises, value.as_str()) {
        (true, _) => format!("fn {name}({params}) -> Result<{value}, String>"),
        (false, "()") => format!("fn {name}({params})"),
        (false, _) => format!("fn {name}({params}) -> {value}"),
    }
}

/// What the unwritten entry returns.
fn placeholder(api: &Api, index: usize) -> Option<String> {
    let entry = &api.entries[index];
    let value = match entry.returns {
        Type::Nothing if api.is_class && index == 0 => "Self {}",
        Type::Nothing => return entry.raises.then(|| "Ok(())".to_owned()),
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String => "String::new()",
        Type::List(_) => "Vec::new()",
        Type::Map(..) => "HashMap::new()",
        Type::Optional(_) | Type::ListNode | Type::TreeNode => "None",
    };
    Some(if entry.raises { format!("Ok({value})") } else { value.to_owned() })
}

fn identifier(name: &str) -> String {
    let name = snake_case(name);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { name + "_" } else { name }
}

pub fn type_name(kind: &Type) -> String {
    match kind {
        Type::Nothing => "()".to_owned(),
        Type::Int => "i32".to_owned(),
        Type::Long => "i64".to_owned(),
        Type::Double => "f64".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char => "char".to_owned(),
        Type::String => "String".to_owned(),
        Type::List(item) => format!("Vec<{}>", type_name(item)),
        Type::Optional(item) => format!("Option<{}>", type_name(item)),
        Type::Map(key, item) => format!("HashMap<{}, {}>", type_name(key), type_name(item)),
        Type::ListNode => "Option<Box<ListNode>>".to_owned(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".to_owned(),
    }
}
