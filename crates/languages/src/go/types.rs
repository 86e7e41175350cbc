//! How Go writes the types of a spec.

use crate::type_table::{TypeTable, spelling};

pub(crate) static TYPES: TypeTable = TypeTable {
    nothing: spelling("", "", &[]),
    int: spelling("int", "0", &["int32"]),
    long: spelling("int64", "0", &[]),
    double: spelling("float64", "0", &["float32"]),
    bool: spelling("bool", "false", &[]),
    string: spelling("string", "\"\"", &[]),
    char: spelling("byte", "0", &["rune"]),
    list: spelling("[]{item}", "nil", &[]),
    optional: spelling("*{item}", "nil", &[]),
    map: spelling("map[{key}]{item}", "nil", &[]),
    list_node: spelling("*ListNode", "nil", &["ListNode"]),
    tree_node: spelling("*TreeNode", "nil", &["TreeNode"]),
    wrappers: &[],
};
