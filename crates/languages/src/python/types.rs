//! How Python writes the types of a spec.

use crate::type_table::{TypeTable, spelling};

pub(crate) static TYPES: TypeTable = TypeTable {
    nothing: spelling("None", "", &[]),
    int: spelling("int", "0", &[]),
    long: spelling("int", "0", &[]),
    double: spelling("float", "0.0", &[]),
    bool: spelling("bool", "False", &[]),
    string: spelling("str", "\"\"", &[]),
    char: spelling("str", "\" \"", &[]),
    list: spelling("list[{item}]", "[]", &["List", "Sequence", "MutableSequence", "Iterable"]),
    optional: spelling("{item} | None", "None", &["Optional"]),
    map: spelling("dict[{key}, {item}]", "{}", &["Dict", "Mapping", "MutableMapping"]),
    list_node: spelling("ListNode | None", "None", &["ListNode"]),
    tree_node: spelling("TreeNode | None", "None", &["TreeNode"]),
    wrappers: &[],
};
