//! `ListNode` and `TreeNode`, as online editors define them in Rust.

use harness_base::value::Type;

use crate::nodes::Shape;

pub(crate) fn definition(shape: &Shape) -> String {
    let (derived, link_type) = match shape.kind {
        Type::ListNode => ("Clone, Debug, PartialEq, Eq", "Option<Box<ListNode>>"),
        _ => ("Debug, PartialEq, Eq", "Option<Rc<RefCell<TreeNode>>>"),
    };
    let name = shape.name;
    let links = shape.for_each_link(|link| format!("    pub {link}: {link_type},\n"));
    format!("#[derive({derived})]\npub struct {name} {{\n    pub val: i32,\n{links}}}\n")
}

pub(crate) fn constructor(shape: &Shape) -> String {
    let name = shape.name;
    let links = shape.for_each_link(|link| format!(", {link}: None"));
    format!(
        "impl {name} {{
    pub fn new(val: i32) -> Self {{
        {name} {{ val{links} }}
    }}
}}
"
    )
}
