//! How C++ writes the types of a spec.

use harness_base::value::Type;

use crate::type_table::{TypeTable, spelling};

pub(crate) static TYPES: TypeTable = TypeTable {
    nothing: spelling("void", "", &[]),
    int: spelling("int", "0", &["int32_t", "size_t"]),
    long: spelling("long long", "0", &["long", "long int", "long long int", "int64_t"]),
    double: spelling("double", "0.0", &["float"]),
    bool: spelling("bool", "false", &[]),
    string: spelling("std::string", "\"\"", &["string_view"]),
    char: spelling("char", "' '", &[]),
    list: spelling("std::vector<{item}>", "{}", &["deque", "list"]),
    optional: spelling("std::optional<{item}>", "nullopt", &[]),
    map: spelling("std::map<{key}, {item}>", "{}", &["unordered_map"]),
    list_node: spelling("ListNode*", "nullptr", &["ListNode"]),
    tree_node: spelling("TreeNode*", "nullptr", &["TreeNode"]),
    wrappers: &[],
};

/// Lists the standard headers that a type needs. Each is named like the class that it defines.
pub(crate) fn headers(kind: &Type) -> Vec<&'static str> {
    let written = TYPES.write(kind);
    let all = ["vector", "optional", "map", "string"];
    all.into_iter().filter(|header| written.contains(header)).collect()
}
