//! How C writes the types of a spec.

use harness_base::value::Type;

use crate::type_table::{TypeTable, spelling};

/// C has no maps. The `map` row is never used, because `cannot_express` rules out C for exercises
/// with maps.
pub(crate) static TYPES: TypeTable = TypeTable {
    nothing: spelling("void", "", &[]),
    int: spelling("int", "0", &["int32_t", "size_t"]),
    long: spelling("long long", "0", &["long", "long int", "long long int", "int64_t"]),
    double: spelling("double", "0.0", &["float"]),
    bool: spelling("bool", "false", &["_Bool"]),
    string: spelling("char*", "calloc(1, 1)", &[]),
    char: spelling("char", "' '", &[]),
    list: spelling("{item}*", "NULL", &[]),
    optional: spelling("{item}", "NULL", &[]),
    map: spelling("void*", "NULL", &[]),
    list_node: spelling("struct ListNode*", "NULL", &["ListNode"]),
    tree_node: spelling("struct TreeNode*", "NULL", &["TreeNode"]),
    wrappers: &[],
};

/// Writes a type so that a name can be appended directly, as in `int ` or `char **`.
pub(crate) fn before_name(kind: &Type) -> String {
    let written = TYPES.write(kind);
    let (base, stars) = written.split_at(written.trim_end_matches('*').len());
    format!("{base} {stars}")
}
