//! The values that functions take and return, and their types.

#[cfg(test)]
pub mod arbitrary;
mod signature;
pub mod wire;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use signature::{Param, Signature};

/// The deepest nesting of lists in a type or a value.
pub const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Type {
    /// 32 bits.
    Int,
    /// 64 bits.
    Long,
    Double,
    Bool,
    /// One ASCII character, which is all that `char` holds in every language.
    Char,
    String,
    List(Box<Type>),
}

impl Type {
    /// The type inside all the lists.
    pub fn scalar(&self) -> &Type {
        match self {
            Type::List(item) => item.scalar(),
            scalar => scalar,
        }
    }

    /// How many lists deep the type is.
    pub fn depth(&self) -> usize {
        match self {
            Type::List(item) => 1 + item.depth(),
            _ => 0,
        }
    }

    /// Takes `value` as this type, or returns the part of it that is of another kind.
    /// A whole number is a fine `double`. Ranges are for `Param::check`.
    pub fn admit(&self, value: Value) -> Result<Value, Value> {
        match (self, value) {
            (Type::Double, Value::Int(n)) => Ok(Value::Double(n as f64)),
            (Type::List(item), Value::List(items)) => items
                .into_iter()
                .map(|value| item.admit(value))
                .collect::<Result<_, _>>()
                .map(Value::List),
            (Type::Int | Type::Long, value @ Value::Int(_))
            | (Type::Double, value @ Value::Double(_))
            | (Type::Bool, value @ Value::Bool(_))
            | (Type::Char | Type::String, value @ Value::Text(_)) => Ok(value),
            (_, other) => Err(other),
        }
    }
}

const SCALARS: [(&str, Type); 6] = [
    ("int", Type::Int),
    ("long", Type::Long),
    ("double", Type::Double),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("string", Type::String),
];

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let compact: String = text.split_whitespace().collect();
        let (mut inner, mut depth) = (compact.as_str(), 0);
        while let Some(item) = inner.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
            (inner, depth) = (item, depth + 1);
        }
        if depth > MAX_DEPTH {
            return Err(format!("lists may be nested at most {MAX_DEPTH} deep"));
        }
        let (_, scalar) =
            SCALARS.into_iter().find(|(name, _)| *name == inner).ok_or_else(|| {
                format!(
                    "unknown type `{inner}`; use int, long, double, bool, char, string or list<T>"
                )
            })?;
        Ok((0..depth).fold(scalar, |item, _| Type::List(Box::new(item))))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::List(item) => write!(f, "list<{item}>"),
            scalar => {
                f.write_str(SCALARS.iter().find(|(_, t)| t == scalar).map_or("", |(name, _)| name))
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

/// Read from and written as plain JSON or TOML.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, a boolean, a string or a list")]
pub enum Value {
    Bool(bool),
    Int(i64),
    Double(f64),
    /// A string or a char.
    Text(String),
    List(Vec<Value>),
    /// Something returned that no signature can name, in the driver's words: `None`, `a dict`.
    #[serde(skip_deserializing)]
    Other(String),
}

impl Value {
    /// The kind of value, as a sentence would name it.
    pub fn kind(&self) -> &str {
        match self {
            Value::Bool(_) => "a boolean",
            Value::Int(_) => "a whole number",
            Value::Double(_) => "a floating-point number",
            Value::Text(_) => "a string",
            Value::List(_) => "a list",
            Value::Other(description) => description,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Bool(b) => write!(f, "{b}"),
            Value::Int(n) => write!(f, "{n}"),
            Value::Double(x) => write!(f, "{x:?}"),
            Value::Text(text) => write!(f, "{}", serde_json::Value::from(text.as_str())),
            Value::List(items) => write!(f, "[{}]", Separated(items)),
            Value::Other(description) => f.write_str(description),
        }
    }
}

/// Values with commas between them, as in a list or a call.
pub struct Separated<'a>(pub &'a [Value]);

impl fmt::Display for Separated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, value) in self.0.iter().enumerate() {
            write!(f, "{}{value}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}
