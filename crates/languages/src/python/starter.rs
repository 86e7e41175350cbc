//! The parts of the Python starter file that are computed in Rust. `starter.jinja` lays them out.

use harness_base::text::snake_case;
use harness_base::value::Api;

use super::types::TYPES;
use crate::nodes::Shape;
use crate::starter::{Starters, Stub, avoid_keywords};

pub(crate) static STARTERS: Starters = Starters {
    template: include_str!("starter.jinja"),
    stub,
    define_node,
    shares_classes: false,
    class_name: str::to_owned,
    identifier,
    how_to_print: "print",
    how_to_raise: "raise an exception",
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    first_argument: "sys.argv[1], after import sys",
};

const KEYWORDS: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";

fn stub(api: &Api, index: usize) -> Stub {
    let entry = &api.entries[index];
    let is_constructor = api.is_class && index == 0;
    let name = if is_constructor { "__init__".to_owned() } else { identifier(&entry.name) };
    let mut params = Vec::new();
    if api.is_class {
        params.push("self".to_owned());
    }
    for param in &entry.params {
        params.push(format!("{}: {}", identifier(&param.name), TYPES.write(&param.kind)));
    }
    Stub {
        head: format!("def {name}({}) -> {}", params.join(", "), TYPES.write(&entry.returns)),
        result: TYPES.zero(&entry.returns),
        ..Stub::default()
    }
}

fn define_node(shape: &Shape) -> String {
    let name = shape.name;
    let params = shape.for_each_link(|link| format!(", {link}=None"));
    let fields = shape.for_each_link(|link| format!("        self.{link} = {link}\n"));
    format!(
        "class {name}:
    def __init__(self, val=0{params}):
        self.val = val
{fields}
    def __repr__(self):
        return f\"{name}({{self.val!r}})\"
"
    )
}

pub(crate) fn identifier(name: &str) -> String {
    avoid_keywords(&snake_case(name), KEYWORDS)
}
