//! How Rust writes the types of a spec.

use crate::type_table::{TypeTable, spelling};

pub(crate) static TYPES: TypeTable = TypeTable {
    nothing: spelling("()", "", &[]),
    int: spelling("i32", "0", &["u32", "usize", "isize"]),
    long: spelling("i64", "0", &["u64"]),
    double: spelling("f64", "0.0", &["f32"]),
    bool: spelling("bool", "false", &[]),
    string: spelling("String", "String::new()", &["str"]),
    char: spelling("char", "' '", &[]),
    list: spelling("Vec<{item}>", "Vec::new()", &["VecDeque"]),
    optional: spelling("Option<{item}>", "None", &[]),
    map: spelling("HashMap<{key}, {item}>", "HashMap::new()", &["BTreeMap"]),
    list_node: spelling("Option<Box<ListNode>>", "None", &["ListNode"]),
    tree_node: spelling("Option<Rc<RefCell<TreeNode>>>", "None", &["TreeNode"]),
    wrappers: &["Box", "Rc", "RefCell", "Result"],
};
