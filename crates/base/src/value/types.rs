//! The types of parameters and results, as a spec spells them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Value;
use crate::text;

/// The deepest nesting in a type or a value.
pub const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Type {
    /// The result type of a function that returns nothing. It never appears inside another type.
    #[default]
    Nothing,
    /// A signed 32-bit integer.
    Int,
    /// A signed 64-bit integer.
    Long,
    Double,
    Bool,
    /// One ASCII character, which is all that `char` can hold in every language.
    Char,
    String,
    List(Box<Type>),
    /// A value or null. The inner type is never an optional or a node, since those can be null
    /// already.
    Optional(Box<Type>),
    /// A map, whose key is an `Int`, `Long`, `Char` or `String`.
    Map(Box<Type>, Box<Type>),
    /// A linked list. Its `Value` is the list of its numbers.
    ListNode,
    /// A binary tree. Its `Value` is the list of its numbers and nulls in level order, without the
    /// trailing nulls.
    TreeNode,
}

const NAMED: [(&str, Type); 9] = [
    ("int", Type::Int),
    ("long", Type::Long),
    ("double", Type::Double),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("string", Type::String),
    ("ListNode", Type::ListNode),
    ("TreeNode", Type::TreeNode),
    ("nothing", Type::Nothing),
];

impl Type {
    /// Returns the innermost item type of nested lists, such as `int` for `list<list<int>>`.
    pub fn scalar(&self) -> &Type {
        if let Type::List(item) = self { item.scalar() } else { self }
    }

    /// Returns the number of lists that are nested in the type.
    pub fn depth(&self) -> usize {
        if let Type::List(item) = self { 1 + item.depth() } else { 0 }
    }

    /// Returns the type inside an optional, or else the type itself.
    pub fn present(&self) -> &Type {
        if let Type::Optional(inner) = self { inner } else { self }
    }

    /// Returns the type of a list's items, a map's values or a node's number. For a scalar this is
    /// `Nothing`.
    pub fn item(&self) -> &Type {
        match self {
            Type::List(item) | Type::Map(_, item) => item,
            Type::Optional(inner) => inner.item(),
            Type::ListNode | Type::TreeNode => &Type::Int,
            Type::Nothing
            | Type::Int
            | Type::Long
            | Type::Double
            | Type::Bool
            | Type::Char
            | Type::String => &Type::Nothing,
        }
    }

    /// Returns the type of a map's keys. For any other type this is `Nothing`.
    pub fn key(&self) -> &Type {
        if let Type::Map(key, _) = self.present() { key } else { &Type::Nothing }
    }

    /// Whether a function can change an argument of this type in place, in every language.
    pub fn is_mutable(&self) -> bool {
        matches!(self, Type::List(_) | Type::Map(..) | Type::ListNode | Type::TreeNode)
    }

    /// Counts a value's items, characters, entries or nodes.
    pub fn length_of(&self, value: &Value) -> Option<usize> {
        match value {
            Value::List(slots) if *self == Type::TreeNode => {
                Some(slots.iter().filter(|slot| **slot != Value::Null).count())
            }
            Value::List(items) => Some(items.len()),
            Value::Map(entries) => Some(entries.len()),
            Value::Text(text) => (*self.present() == Type::String).then(|| text.chars().count()),
            Value::Null
            | Value::Bool(_)
            | Value::Int(_)
            | Value::Double(_)
            | Value::Cycle { .. }
            | Value::Other(_) => None,
        }
    }

    /// Whether this type, or any inside it, is `wanted`.
    pub fn holds(&self, wanted: &Type) -> bool {
        self == wanted
            || match self {
                Type::List(inner) | Type::Optional(inner) => inner.holds(wanted),
                Type::Map(key, value) => key.holds(wanted) || value.holds(wanted),
                Type::Nothing
                | Type::Int
                | Type::Long
                | Type::Double
                | Type::Bool
                | Type::Char
                | Type::String
                | Type::ListNode
                | Type::TreeNode => false,
            }
    }

    /// Converts `value` to this type. The error is the part of the value that has the wrong type. A
    /// whole number is accepted as a `double`, and a map is sorted by key. Ranges are checked by
    /// `Param::check`, and not here.
    pub fn admit(&self, value: Value) -> Result<Value, Value> {
        let each = |item: &Type, items: Vec<Value>| -> Result<Vec<Value>, Value> {
            items.into_iter().map(|value| item.admit(value)).collect()
        };
        match (self, value) {
            (Type::Double, Value::Int(n)) => Ok(Value::Double(n as f64)),
            (Type::List(item), Value::List(items)) => each(item, items).map(Value::List),
            (Type::Nothing | Type::Optional(_), Value::Null) => Ok(Value::Null),
            (Type::Optional(inner), value) => inner.admit(value),
            (Type::ListNode | Type::TreeNode, Value::Null) => Ok(Value::List(Vec::new())),
            (Type::ListNode, Value::List(items)) => each(&Type::Int, items).map(Value::List),
            (Type::TreeNode, Value::List(items)) => {
                let mut slots = each(&Type::Optional(Box::new(Type::Int)), items)?;
                while slots.pop_if(|slot| *slot == Value::Null).is_some() {}
                Ok(Value::List(slots))
            }
            (Type::Map(key, item), Value::Map(entries)) => admit_map(key, item, entries),
            (Type::Int | Type::Long, value @ Value::Int(_))
            | (Type::Double, value @ Value::Double(_))
            | (Type::Bool, value @ Value::Bool(_))
            | (Type::Char | Type::String, value @ Value::Text(_)) => Ok(value),
            (_, other) => Err(other),
        }
    }

    fn parse(text: &str, depth: usize) -> Result<Self, String> {
        if depth > MAX_DEPTH {
            return Err(format!("types may be nested at most {MAX_DEPTH} deep"));
        }
        let inner = |text| match Self::parse(text, depth + 1)? {
            Type::Nothing => Err("`nothing` cannot be inside another type".to_owned()),
            kind => Ok(Box::new(kind)),
        };
        let (name, inside) = match text.strip_suffix('>').and_then(|text| text.split_once('<')) {
            Some((name, inside)) => (name, Some(inside)),
            None => (text, None),
        };
        match (name, inside) {
            ("list", Some(item)) => inner(item).map(Type::List),
            ("optional", Some(item)) => match inner(item)? {
                item if matches!(*item, Type::Optional(_) | Type::ListNode | Type::TreeNode) => {
                    Err(format!("{item} may be null already; remove optional<>"))
                }
                item => Ok(Type::Optional(item)),
            },
            ("map", Some(pair)) => {
                let (key, item) = pair.split_once(',').ok_or("write a map as map<K, V>")?;
                let key = inner(key)?;
                if !matches!(*key, Type::Int | Type::Long | Type::Char | Type::String) {
                    return Err(format!("a map's key is an int, long, char or string, not {key}"));
                }
                Ok(Type::Map(key, inner(item)?))
            }
            _ => (NAMED.into_iter().find(|(known, _)| *known == text))
                .map(|(_, kind)| kind)
                .ok_or_else(|| unknown(name)),
        }
    }
}

/// Converts a map's keys and values. Number keys are parsed, because JSON and TOML write every key
/// as a string.
fn admit_map(key: &Type, item: &Type, entries: Vec<(Value, Value)>) -> Result<Value, Value> {
    let entry = |(name, value): (Value, Value)| {
        let number = match (&name, key) {
            (Value::Text(digits), Type::Int | Type::Long) => digits.parse().ok().map(Value::Int),
            _ => None,
        };
        Ok((key.admit(number.unwrap_or(name))?, item.admit(value)?))
    };
    let mut entries = entries.into_iter().map(entry).collect::<Result<Vec<_>, Value>>()?;
    entries.sort_by(|a, b| a.0.order(&b.0));
    Ok(Value::Map(entries))
}

/// Type names that people write by mistake, such as `integer`, each group with the name that a spec
/// requires, such as `int`. The mistaken names are in lower case.
const HABITS: [(&[&str], &str); 8] = [
    (&["integer", "i32", "number"], "int"),
    (&["longlong", "i64", "int64"], "long"),
    (&["float", "f64", "real"], "double"),
    (&["boolean"], "bool"),
    (&["str", "text"], "string"),
    (&["void", "none"], "nothing"),
    (&["list", "vector", "vec", "array"], "list<T>"),
    (&["map", "dict", "hashmap", "unordered_map"], "map<K, V>"),
];

fn unknown(name: &str) -> String {
    let known = NAMED.iter().map(|(name, _)| *name).chain(["list", "optional", "map"]);
    let word = name.split('[').next().unwrap_or(name).trim_end_matches(['*', '&']);
    let word = if name.ends_with("[]") { "list".to_owned() } else { word.to_lowercase() };
    let habit = HABITS.iter().find(|(words, _)| words.contains(&&*word)).map(|(_, meant)| *meant);
    match habit.or_else(|| text::nearest(&word, known)).filter(|near| *near != name) {
        Some(near) => format!("unknown type `{name}`; did you mean `{near}`?"),
        None => format!(
            "unknown type `{name}`; use int, long, double, bool, char, string, list<T>, optional<T>, map<K, V>, ListNode or TreeNode"
        ),
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(&text.split_whitespace().collect::<String>(), 0)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::List(item) => write!(f, "list<{item}>"),
            Type::Optional(item) => write!(f, "optional<{item}>"),
            Type::Map(key, item) => write!(f, "map<{key}, {item}>"),
            named => {
                f.write_str(NAMED.iter().find(|(_, t)| t == named).map_or("", |(name, _)| name))
            }
        }
    }
}

impl TryFrom<String> for Type {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Type> for String {
    fn from(kind: Type) -> String {
        kind.to_string()
    }
}
