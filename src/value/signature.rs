//! A function's name, parameters and bounds.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Type, Value};
use crate::text;

/// The function that a submission must define.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    /// Matched ignoring letter case and underscores.
    pub name: String,
    /// Other names that are accepted.
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub params: Vec<Param>,
    /// A type, as for a parameter. Without it, the function returns nothing.
    #[serde(default)]
    #[schemars(with = "String")]
    pub returns: Type,
    /// The parameter whose argument, after the call, is the answer.
    pub modifies: Option<String>,
    /// What it prints is the answer.
    #[serde(default)]
    pub prints: bool,
    /// It signals an error for some arguments. Implied by a call that `raises`.
    #[serde(default)]
    pub raises: bool,
}

/// A parameter, and the bounds of its values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Param {
    pub name: String,
    /// int, long, double, bool, char, string, `list<T>`, `optional<T>`, `map<K, V>`, ListNode or TreeNode.
    #[serde(rename = "type")]
    #[schemars(with = "String")]
    pub kind: Type,
    /// The least number, in a list too.
    #[schemars(with = "Option<f64>")]
    pub min: Option<Value>,
    /// The greatest number, in a list too.
    #[schemars(with = "Option<f64>")]
    pub max: Option<Value>,
    /// The least length of the outermost list or string.
    pub min_len: Option<usize>,
    /// The greatest length of any list or string.
    pub max_len: Option<usize>,
    /// The characters that strings and chars may hold.
    pub alphabet: Option<String>,
}

impl Signature {
    /// How well a name found in a submission matches, lowest best: an exact name or alias, then
    /// one that differs in letter case and underscores.
    pub fn rank(&self, found: &str) -> Option<usize> {
        let fold = |name: &str| name.replace('_', "").to_lowercase();
        let loose = || self.names().position(|name| fold(name) == fold(found));
        self.names()
            .position(|name| name == found)
            .or_else(|| Some(self.names().count() + loose()?))
    }

    /// Says what is wrong with a signature that an instructor wrote.
    pub fn check(&self) -> Result<(), String> {
        let param_names = || self.params.iter().map(|param| param.name.as_str());
        let is_identifier = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if let Some(name) = self.names().chain(param_names()).find(|name| !is_identifier(name)) {
            return Err(format!(
                "`{name}` cannot be a name; use a letter, then letters, digits and underscores"
            ));
        }
        if let Some(name) =
            param_names().find(|name| param_names().filter(|other| other == name).count() > 1)
        {
            return Err(format!("two parameters are named `{name}`; rename one"));
        }
        self.params.iter().try_for_each(Param::check_bounds)
    }

    /// The index of the parameter that `modifies` names.
    pub fn modified(&self) -> Option<usize> {
        self.params.iter().position(|param| Some(&param.name) == self.modifies.as_ref())
    }

    /// The parameter whose argument a driver looks at after the call: the one to be modified, or
    /// else one that a student might have changed in place instead of returning it.
    pub fn watched(&self) -> Option<usize> {
        let is_mutable =
            matches!(self.returns, Type::List(_) | Type::Map(..) | Type::ListNode | Type::TreeNode);
        let alike =
            || self.params.iter().position(|param| is_mutable && param.kind == self.returns);
        self.modified().or_else(alike)
    }

    /// The name, then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let params: Vec<_> =
            self.params.iter().map(|p| format!("{}: {}", p.name, p.kind)).collect();
        write!(f, "{}({}) -> {}", self.name, params.join(", "), self.returns)
    }
}

impl Param {
    pub fn unbounded(name: &str, kind: Type) -> Self {
        let name = name.to_owned();
        Self { name, kind, min: None, max: None, min_len: None, max_len: None, alphabet: None }
    }

    /// Takes `value` as this parameter's type, or says how it breaks the type or the bounds.
    pub fn check(&self, value: Value) -> Result<Value, String> {
        let name = &self.name;
        let value = self.kind.admit(value).map_err(|part| {
            let shown = text::shorten(&part.to_string(), 40);
            format!("{name} must be of type {}, but {shown} is {}", self.kind, part.kind())
        })?;
        if let (Some(least), Some(length)) = (self.min_len, self.length_of(&value))
            && length < least
        {
            return Err(format!("{name} must have a length of at least {least}, not {length}"));
        }
        self.check_parts(&value).map_err(|rule| format!("{name} must {rule}"))?;
        Ok(value)
    }

    fn length_of(&self, value: &Value) -> Option<usize> {
        match value {
            Value::List(items) => Some(items.len()),
            Value::Text(text) if *self.kind.scalar() == Type::String => Some(text.chars().count()),
            _ => None,
        }
    }

    fn check_parts(&self, value: &Value) -> Result<(), String> {
        if let (Some(most), Some(length)) = (self.max_len, self.length_of(value))
            && length > most
        {
            return Err(format!("have a length of at most {most}, not {length}"));
        }
        match value {
            Value::List(items) => items.iter().try_for_each(|item| self.check_parts(item)),
            Value::Text(text) => self.check_text(text),
            Value::Int(n) if *self.kind.scalar() == Type::Int && i32::try_from(*n).is_err() => {
                Err(format!("fit the 32 bits of an int, and {n} does not"))
            }
            Value::Double(x) if !x.is_finite() => Err(format!("be finite, not {x}")),
            Value::Int(_) | Value::Double(_) => self.check_range(value),
            Value::Map(entries) => entries.iter().try_for_each(|(_, item)| self.check_parts(item)),
            Value::Null | Value::Bool(_) | Value::Cycle { .. } | Value::Other(_) => Ok(()),
        }
    }

    fn check_text(&self, text: &str) -> Result<(), String> {
        if *self.kind.scalar() == Type::Char && text.len() != 1 {
            return Err(format!("be one ASCII character, not {:?}", text::shorten(text, 20)));
        }
        if text.contains('\0') {
            return Err("hold no NUL, which would end a string in C".to_owned());
        }
        let Some(alphabet) = &self.alphabet else { return Ok(()) };
        match text.chars().find(|&c| !alphabet.contains(c)) {
            Some(c) => Err(format!("hold only characters from {alphabet:?}, not {c:?}")),
            None => Ok(()),
        }
    }

    fn check_range(&self, value: &Value) -> Result<(), String> {
        let low = self.min.as_ref().is_some_and(|min| is_less(value, min));
        let high = self.max.as_ref().is_some_and(|max| is_less(max, value));
        match (&self.min, &self.max) {
            (Some(min), Some(max)) if low || high => {
                Err(format!("be from {min} to {max}, not {value}"))
            }
            (Some(min), None) if low => Err(format!("be at least {min}, not {value}")),
            (None, Some(max)) if high => Err(format!("be at most {max}, not {value}")),
            _ => Ok(()),
        }
    }

    /// Says what is wrong with the bounds themselves.
    pub fn check_bounds(&self) -> Result<(), String> {
        let bounds = || self.min.iter().chain(&self.max);
        if let Some(bound) =
            bounds().find(|bound| !matches!(bound, Value::Int(_) | Value::Double(_)))
        {
            return Err(format!("the min and max of {} must be numbers, not {bound}", self.name));
        }
        let crossed = matches!((&self.min, &self.max), (Some(min), Some(max)) if is_less(max, min))
            || matches!((self.min_len, self.max_len), (Some(min), Some(max)) if max < min);
        if crossed {
            return Err(format!("the bounds of {} allow no value; swap them", self.name));
        }
        Ok(())
    }
}

/// Whole numbers are compared as such, since a double cannot hold every long.
fn is_less(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a < b,
        (Value::Int(a), Value::Double(b)) => (*a as f64) < *b,
        (Value::Double(a), Value::Int(b)) => *a < *b as f64,
        (Value::Double(a), Value::Double(b)) => a < b,
        _ => false,
    }
}
