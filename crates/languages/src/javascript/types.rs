//! How JSDoc, in JavaScript, writes the types of a spec.

use crate::type_table::{TypeTable, spelling};

pub(crate) static TYPES: TypeTable = TypeTable {
    nothing: spelling("void", "", &["undefined"]),
    int: spelling("number", "0", &[]),
    long: spelling("(number|bigint)", "0", &["bigint"]),
    double: spelling("number", "0", &[]),
    bool: spelling("boolean", "false", &[]),
    string: spelling("string", "\"\"", &[]),
    char: spelling("string", "\" \"", &["character"]),
    list: spelling("{item}[]", "[]", &[]),
    optional: spelling("({item}|null)", "null", &[]),
    map: spelling("Map<{key}, {item}>", "new Map()", &[]),
    list_node: spelling("(ListNode|null)", "null", &["ListNode"]),
    tree_node: spelling("(TreeNode|null)", "null", &["TreeNode"]),
    wrappers: &[],
};
