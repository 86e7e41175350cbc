//! The parts of the C++ starter file that are computed in Rust. `starter.jinja` lays them out.

use harness_base::value::{Api, Type};

use super::types::TYPES;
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
    how_to_print: "cout",
    how_to_raise: "throw an exception",
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    first_argument: "argv[1], in int main(int argc, char *argv[])",
};

fn stub(api: &Api, index: usize) -> Stub {
    let entry = &api.entries[index];
    Stub {
        head: declaration(api, index),
        unused: entry.params.iter().map(|param| identifier(&param.name)).collect(),
        result: TYPES.zero(&entry.returns),
        ..Stub::default()
    }
}

/// Writes the signature of the entry at `index`, without a body.
pub(crate) fn declaration(api: &Api, index: usize) -> String {
    let entry = &api.entries[index];
    let mut params = Vec::new();
    for (position, param) in entry.params.iter().enumerate() {
        let is_node = matches!(param.kind, Type::ListNode | Type::TreeNode);
        let is_changed = entry.modified() == Some(position) && !is_node;
        let is_large = matches!(param.kind, Type::List(_) | Type::Map(..));
        let reference = if is_changed || is_large { "&" } else { "" };
        params.push(format!("{}{reference} {}", short_type(&param.kind), identifier(&param.name)));
    }
    let head = format!("{}({})", identifier(&entry.name), params.join(", "));
    if api.is_class && index == 0 {
        return head;
    }
    format!("{} {head}", short_type(&entry.returns))
}

/// Writes a type for a file that has `using namespace std`.
fn short_type(kind: &Type) -> String {
    TYPES.write(kind).replace("std::", "")
}

pub(crate) fn define_node(shape: &Shape) -> String {
    let name = shape.name;
    let fields = shape.for_each_link(|link| format!("    {name} *{link};\n"));
    let params = shape.for_each_link(|link| format!(", {name} *{link} = nullptr"));
    let values = shape.for_each_link(|link| format!(", {link}({link})"));
    format!(
        "struct {name} {{
    int val;
{fields}    {name}(int val = 0{params})
        : val(val){values} {{}}
}};
"
    )
}
