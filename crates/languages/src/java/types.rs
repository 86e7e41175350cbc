//! How Java writes the types of a spec.

use harness_base::value::{Signature, Type};

use crate::type_table::{TypeTable, spelling};

/// The table has the classes, as they are written in type arguments.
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

/// Writes the type of a result. A function seldom knows beforehand how many items it will find, so
/// it returns a `List`. But one that is given an array and returns the same type returns an array.
pub(crate) fn result_type(entry: &Signature) -> String {
    let is_list = matches!(entry.returns.present(), Type::List(_));
    let is_like_a_parameter =
        entry.params.iter().any(|param| param.kind.present() == entry.returns.present());
    if is_list && !is_like_a_parameter {
        return TYPES.write(&entry.returns);
    }
    unboxed(&entry.returns)
}
