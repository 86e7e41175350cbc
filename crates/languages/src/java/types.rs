//! How Java writes the types of a spec.

use harness_base::value::{Signature, Type};

use crate::type_table::{TypeTable, spelling};

/// This table has the boxed types, as needed in type arguments. `unboxed` gives the primitive
/// types.
pub(crate) static TYPES: TypeTable = TypeTable {
    nothing: spelling("void", "", &[]),
    int: spelling("Integer", "0", &["int"]),
    long: spelling("Long", "0", &["long"]),
    double: spelling("Double", "0", &["double", "float", "Float"]),
    bool: spelling("Boolean", "false", &["boolean"]),
    string: spelling("String", "\"\"", &[]),
    char: spelling("Character", "' '", &["char"]),
    list: spelling("List<{item}>", "new ArrayList<>()", &["ArrayList", "LinkedList", "Collection"]),
    optional: spelling("{item}", "null", &["Optional"]),
    map: spelling(
        "Map<{key}, {item}>",
        "new HashMap<>()",
        &["HashMap", "TreeMap", "LinkedHashMap"],
    ),
    list_node: spelling("ListNode", "null", &[]),
    tree_node: spelling("TreeNode", "null", &[]),
    wrappers: &[],
};

/// Writes a type with primitives and arrays wherever Java allows them. A list of maps stays a
/// `List`, because Java cannot make an array of a generic class.
pub(crate) fn unboxed(kind: &Type) -> String {
    match kind {
        Type::Bool => "boolean".to_owned(),
        Type::Int | Type::Long | Type::Double | Type::Char => kind.to_string(),
        Type::List(item) if !unboxed(item).contains('<') => unboxed(item) + "[]",
        Type::Optional(content) if matches!(**content, Type::List(_)) => unboxed(content),
        _ => TYPES.write(kind),
    }
}

/// Writes an entry's return type. A list is normally a `List`, since a function seldom knows its
/// result's length in advance. If a parameter has the same type as the result, the result is an
/// array, like that parameter.
pub(crate) fn result_type(entry: &Signature) -> String {
    let is_list = matches!(entry.returns.present(), Type::List(_));
    let is_like_a_parameter =
        entry.params.iter().any(|param| param.kind.present() == entry.returns.present());
    if is_list && !is_like_a_parameter {
        return TYPES.write(&entry.returns);
    }
    unboxed(&entry.returns)
}
