//! The value of an argument or an answer, which is read from and written as plain JSON or TOML.

use std::cmp::Ordering;
use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Double(f64),
    /// A string or a char.
    Text(String),
    /// A list, a linked list or a tree. The value's `Type` says which.
    List(Vec<Value>),
    /// The entries of a map. `Type::admit` sorts them by key.
    Map(Vec<(Value, Value)>),
    /// Returned nodes that form a cycle. `seen` holds the values up to the link that closes the
    /// cycle, and that link points to the node at index `to`.
    Cycle {
        seen: Vec<Value>,
        to: usize,
    },
    /// A returned value that has none of our types. The text is the driver's description, such as
    /// `a set`.
    Other(String),
}

impl Value {
    /// Returns the kind of value in words, for use in a sentence.
    pub fn kind(&self) -> &str {
        match self {
            Value::Null => "nothing",
            Value::Bool(_) => "a boolean",
            Value::Int(_) => "a whole number",
            Value::Double(_) => "a floating-point number",
            Value::Text(_) => "a string",
            Value::List(_) => "a list",
            Value::Map(_) => "a map",
            Value::Cycle { .. } => "a cycle",
            Value::Other(description) => description,
        }
    }

    /// Returns a whole or floating-point number as the nearest double.
    pub fn number(&self) -> Option<f64> {
        if let Value::Int(n) = self {
            return Some(*n as f64);
        }
        if let Value::Double(x) = self { Some(*x) } else { None }
    }

    /// Compares two values by a total order, so that sorting puts equal values side by side.
    pub fn order(&self, other: &Value) -> Ordering {
        fn by_items<T>(a: &[T], b: &[T], order: impl Fn(&T, &T) -> Ordering) -> Ordering {
            let mut orders = a.iter().zip(b).map(|(a, b)| order(a, b));
            orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
        }
        match (self, other) {
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            // Adding zero turns -0.0 into 0.0.
            (Value::Double(a), Value::Double(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => by_items(a, b, Value::order),
            (Value::Map(a), Value::Map(b)) => {
                by_items(a, b, |a, b| a.0.order(&b.0).then_with(|| a.1.order(&b.1)))
            }
            (a, b) => a.kind().cmp(b.kind()),
        }
    }

    /// Returns the value as a map's key, which must be a string in JSON and TOML.
    fn key(&self) -> String {
        if let Value::Text(text) = self { text.clone() } else { self.to_string() }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Null => f.write_str("null"),
            Value::Bool(b) => write!(f, "{b}"),
            Value::Int(n) => write!(f, "{n}"),
            Value::Double(x) => write!(f, "{x:?}"),
            Value::Text(text) => write!(f, "{}", serde_json::Value::from(text.as_str())),
            Value::List(items) => write!(f, "[{}]", Separated(items)),
            Value::Map(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    let comma = if index == 0 { "" } else { ", " };
                    write!(f, "{comma}{}: {value}", Value::Text(key.key()))?;
                }
                f.write_str("}")
            }
            Value::Cycle { seen, .. } => write!(f, "[{}, ...]", Separated(seen)),
            Value::Other(description) => f.write_str(description),
        }
    }
}

/// Displays values with commas between them, as in a list or a call.
pub struct Separated<'a>(pub &'a [Value]);

impl fmt::Display for Separated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, value) in self.0.iter().enumerate() {
            write!(f, "{}{value}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => to.serialize_unit(),
            Value::Bool(b) => to.serialize_bool(*b),
            Value::Int(n) => to.serialize_i64(*n),
            Value::Double(x) => to.serialize_f64(*x),
            Value::Text(text) => to.serialize_str(text),
            Value::List(items) => to.collect_seq(items),
            Value::Map(entries) => {
                to.collect_map(entries.iter().map(|(key, value)| (key.key(), value)))
            }
            Value::Cycle { .. } | Value::Other(_) => to.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AnyValue)
    }
}

/// Deserializes a `Value`. It is written by hand, because a derived untagged enum would buffer a
/// large value once for each variant.
struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, a boolean, a string, a list or a table")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, b: bool) -> Result<Value, E> {
        Ok(Value::Bool(b))
    }

    fn visit_i64<E>(self, n: i64) -> Result<Value, E> {
        Ok(Value::Int(n))
    }

    fn visit_u64<E>(self, n: u64) -> Result<Value, E> {
        Ok(i64::try_from(n).map_or(Value::Double(n as f64), Value::Int))
    }

    fn visit_f64<E>(self, x: f64) -> Result<Value, E> {
        Ok(Value::Double(x))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Value::Map)
    }
}
