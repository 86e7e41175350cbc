//! Maps between the types in an exercise's spec and a language's names for them. Starters use it to
//! write a type, and `harness new` uses it to recognise the types in a signature.

use harness_base::value::Type;

/// One language's spelling of each type that a spec can use. If two types are spelled alike, the
/// spelling is read as the earlier field. For example, Python's `int` is read as `int`, not `long`.
pub(crate) struct TypeTable {
    pub nothing: Spelling,
    pub int: Spelling,
    pub long: Spelling,
    pub double: Spelling,
    pub bool: Spelling,
    pub string: Spelling,
    pub char: Spelling,
    pub list: Spelling,
    pub optional: Spelling,
    pub map: Spelling,
    pub list_node: Spelling,
    pub tree_node: Spelling,
    /// These generic types, such as `Box`, are read as the type that they hold.
    pub wrappers: &'static [&'static str],
}

/// How a language writes one type, as listed in its `TypeTable`.
pub(crate) struct Spelling {
    /// A starter writes the type like this. `{item}` and `{key}` stand for the types inside it.
    written: &'static str,
    /// An unfinished function returns this value.
    zero: &'static str,
    /// These other names are also read as this type.
    synonyms: &'static [&'static str],
}

pub(crate) const fn spelling(
    written: &'static str,
    zero: &'static str,
    synonyms: &'static [&'static str],
) -> Spelling {
    Spelling { written, zero, synonyms }
}

impl Spelling {
    fn is_named(&self, name: &str) -> bool {
        let without_arguments = self.written.split(['<', '[']).next().unwrap_or_default();
        name == without_package(without_arguments) || self.synonyms.contains(&name)
    }
}

impl TypeTable {
    pub(crate) fn write(&self, kind: &Type) -> String {
        let written = self.row(kind).written;
        match kind {
            Type::List(item) | Type::Optional(item) => written.replace("{item}", &self.write(item)),
            Type::Map(key, item) => {
                written.replace("{key}", &self.write(key)).replace("{item}", &self.write(item))
            }
            _ => written.to_owned(),
        }
    }

    /// Returns the placeholder value that a starter's function returns for this type, such as `0`.
    /// Returns `None` if the function has no result.
    pub(crate) fn zero(&self, kind: &Type) -> Option<String> {
        if *kind == Type::Nothing {
            return None;
        }
        Some(self.row(kind).zero.to_owned())
    }

    /// Converts a type in source code to a spec's type. `name` may be qualified, as in
    /// `std::vector`, and `args` are its type arguments, already converted.
    pub(crate) fn read(
        &self,
        name: &str,
        args: impl IntoIterator<Item = Option<Type>>,
    ) -> Option<Type> {
        let name = without_package(name).split_whitespace().collect::<Vec<_>>().join(" ");
        let args: Vec<Type> = args.into_iter().collect::<Option<_>>()?;
        if name.is_empty() {
            return None;
        }
        if let [only] = &args[..]
            && self.wrappers.contains(&name.as_str())
        {
            return Some(only.clone());
        }
        let rows = [
            ("nothing", &self.nothing),
            ("int", &self.int),
            ("long", &self.long),
            ("double", &self.double),
            ("bool", &self.bool),
            ("string", &self.string),
            ("char", &self.char),
            ("list", &self.list),
            ("optional", &self.optional),
            ("map", &self.map),
            ("ListNode", &self.list_node),
            ("TreeNode", &self.tree_node),
        ];
        let (name_in_spec, _) = rows.into_iter().find(|(_, row)| row.is_named(&name))?;
        spec_type(name_in_spec, &args)
    }

    fn row(&self, kind: &Type) -> &Spelling {
        match kind {
            Type::Nothing => &self.nothing,
            Type::Int => &self.int,
            Type::Long => &self.long,
            Type::Double => &self.double,
            Type::Bool => &self.bool,
            Type::String => &self.string,
            Type::Char => &self.char,
            Type::List(_) => &self.list,
            Type::Optional(_) => &self.optional,
            Type::Map(..) => &self.map,
            Type::ListNode => &self.list_node,
            Type::TreeNode => &self.tree_node,
        }
    }
}

/// Gives the type that a spec writes as `name<args>`, if a spec allows it.
pub(crate) fn spec_type(name: &str, args: &[Type]) -> Option<Type> {
    match (name, args) {
        // Node types can already be null, so `optional<ListNode>` is just `ListNode`.
        ("optional", [node @ (Type::ListNode | Type::TreeNode)]) => Some(node.clone()),
        (_, []) => name.parse().ok(),
        _ => {
            let inside: Vec<_> = args.iter().map(Type::to_string).collect();
            format!("{name}<{}>", inside.join(",")).parse().ok()
        }
    }
}

fn without_package(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}
