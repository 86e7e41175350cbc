//! A parameter, and the check of a value against its type and bounds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Tree, Type, Value};
use crate::text;

/// A parameter, and the bounds of its values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Param {
    pub name: String,
    /// The type: int, long, double, bool, char, string, `list<T>`, `optional<T>`, `map<K, V>`,
    /// ListNode or TreeNode.
    #[serde(rename = "type")]
    #[schemars(with = "String")]
    pub kind: Type,
    /// The smallest number that the value may hold, at any depth.
    #[schemars(with = "Option<f64>")]
    pub min: Option<Value>,
    /// The largest number that the value may hold, at any depth.
    #[schemars(with = "Option<f64>")]
    pub max: Option<Value>,
    /// The smallest size of the outermost list, string, map or tree.
    pub min_len: Option<usize>,
    /// The largest size of any list, string, map or tree in the value.
    pub max_len: Option<usize>,
    /// The characters that strings and chars may hold.
    pub alphabet: Option<String>,
}

impl Param {
    pub fn unbounded(name: &str, kind: Type) -> Self {
        let name = name.to_owned();
        Self { name, kind, min: None, max: None, min_len: None, max_len: None, alphabet: None }
    }

    /// Converts `value` to this parameter's type. The error says how it breaks the type or the
    /// bounds.
    pub fn check(&self, value: Value) -> Result<Value, String> {
        let name = &self.name;
        let value = self.kind.admit(value).map_err(|part| {
            let shown = text::shorten(&part.to_string(), 40);
            format!("{name} must be of type {}, but {shown} is {}", self.kind, part.kind())
        })?;
        if let (Some(least), Some(length)) = (self.min_len, self.kind.length_of(&value))
            && length < least
        {
            return Err(format!("{name} must have a length of at least {least}, not {length}"));
        }
        self.check_part(&self.kind, &value).map_err(|rule| format!("{name} must {rule}"))?;
        Ok(value)
    }

    /// Converts each value to its parameter's type. The error says how the values break the types
    /// or the bounds.
    pub fn check_all(params: &[Param], values: Vec<Value>) -> Result<Vec<Value>, String> {
        if params.is_empty() && !values.is_empty() {
            return Err("this exercise takes no input".to_owned());
        }
        if params.len() != values.len() {
            let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
            return Err(format!(
                "this exercise takes {} ({}), not {}",
                text::count(params.len(), "value"),
                names.join(", "),
                values.len()
            ));
        }
        params.iter().zip(values).map(|(param, value)| param.check(value)).collect()
    }

    fn check_part(&self, kind: &Type, value: &Value) -> Result<(), String> {
        let kind = kind.present();
        if let (Some(most), Some(length)) = (self.max_len, kind.length_of(value))
            && length > most
        {
            return Err(format!("have a length of at most {most}, not {length}"));
        }
        match value {
            Value::List(items) => {
                if *kind == Type::TreeNode {
                    Tree::check(items)?;
                }
                items.iter().try_for_each(|item| self.check_part(kind.item(), item))
            }
            Value::Map(entries) => {
                if let Some([(key, _), _]) = entries.array_windows().find(|[a, b]| a.0 == b.0) {
                    return Err(format!("hold each key once, but {key} is there twice"));
                }
                entries.iter().try_for_each(|(key, item)| {
                    self.check_part(kind.key(), key)?;
                    self.check_part(kind.item(), item)
                })
            }
            Value::Text(text) if *kind == Type::Char && text.len() != 1 => {
                Err(format!("be one ASCII character, not {:?}", text::shorten(text, 20)))
            }
            Value::Text(text) => self.check_text(text),
            Value::Int(n) if *kind == Type::Int && i32::try_from(*n).is_err() => {
                Err(format!("fit the 32 bits of an int, and {n} does not"))
            }
            Value::Double(x) if !x.is_finite() => Err(format!("be finite, not {x}")),
            Value::Int(_) | Value::Double(_) => self.check_range(value),
            Value::Null | Value::Bool(_) | Value::Cycle { .. } | Value::Other(_) => Ok(()),
        }
    }

    fn check_text(&self, text: &str) -> Result<(), String> {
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

    /// Checks that the bounds are numbers, and that no lower bound is above its upper bound.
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

/// Whether `a` is less than `b`. Two whole numbers are compared exactly, since a double cannot hold
/// every long.
fn is_less(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a < b,
        (Value::Int(a), Value::Double(b)) => (*a as f64) < *b,
        (Value::Double(a), Value::Int(b)) => *a < *b as f64,
        (Value::Double(a), Value::Double(b)) => a < b,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::value::arbitrary::param;

    #[test]
    fn bounds_reach_every_part_of_a_value() {
        for (spec, json, complaint) in [
            ("type = 'ListNode'; max = 9", "[1, 10]", Some("at most 9, not 10")),
            ("type = 'ListNode'", "[2147483648]", Some("32 bits")),
            ("type = 'TreeNode'; max_len = 2", "[1, null, 2]", None),
            ("type = 'TreeNode'; min_len = 3", "[1, null, 2]", Some("at least 3, not 2")),
            ("type = 'list<TreeNode>'; min = 0", "[[1, null, -2]]", Some("at least 0, not -2")),
            ("type = 'TreeNode'", "[null, 1]", Some("1 (item 2) has no parent; each node")),
            ("type = 'TreeNode'", "[1, null, 2, null, null, 3]", Some("write [1, null, 2, 3]")),
            ("type = 'optional<string>'; min_len = 1", "null", None),
            ("type = 'optional<string>'; min_len = 1", r#""""#, Some("at least 1, not 0")),
            ("type = 'list<optional<char>>'", r#"[null, "ab"]"#, Some("one ASCII character")),
            ("type = 'map<string, int>'; alphabet = 'ab'", r#"{"c": 1}"#, Some("not 'c'")),
            ("type = 'map<int, long>'", r#"{"1": 2147483648}"#, None),
            ("type = 'map<int, long>'", r#"{"2147483648": 1}"#, Some("32 bits")),
            ("type = 'map<int, int>'", r#"{"1": 1, "01": 2}"#, Some("1 is there twice")),
            ("type = 'map<int, int>'; max_len = 1", r#"{"1": 1, "2": 2}"#, Some("at most 1")),
        ] {
            let checked = param(spec).check(serde_json::from_str(json).unwrap());
            match (&checked, complaint) {
                (Ok(_), None) => {}
                (Err(said), Some(complaint)) if said.contains(complaint) => {}
                _ => panic!("{spec} with {json}: {checked:?}"),
            }
        }
    }
}
