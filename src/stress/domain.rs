//! The range of values that each parameter can take. If there are few enough possible inputs, this
//! module can list them all.

use std::ops::RangeInclusive;

use harness_base::value::{Param, Type, Value};

/// If a parameter lacks a lower or an upper bound, numbers go only about this far in that
/// direction, so that sums do not overflow.
const OPEN_REACH: i64 = 1000;

/// Lists every input with the smallest first, or returns `None` if there are more than `most`.
pub fn every(params: &[Param], most: usize) -> Option<Vec<Vec<Value>>> {
    let mut all = vec![Vec::new()];
    for param in params {
        all = extended(
            &all,
            &every_value(param, &param.kind, param.min_len.unwrap_or(0), most)?,
            most,
        )?;
    }
    all.sort_by_cached_key(|values| weight(values));
    Some(all)
}

fn every_value(param: &Param, kind: &Type, min_len: usize, most: usize) -> Option<Vec<Value>> {
    let characters = || {
        Some(param.alphabet.as_ref()?.chars().map(|c| Value::Text(c.into())).collect::<Vec<_>>())
    };
    let sequences = |items: Vec<Value>| {
        let (mut all, mut of_length) = (Vec::new(), vec![Vec::new()]);
        for length in 0..=param.max_len.filter(|&longest| longest <= most)? {
            if length > 0 {
                of_length = extended(&of_length, &items, most)?;
            }
            if length >= min_len {
                all.extend(of_length.iter().cloned());
            }
        }
        Some(all)
    };
    let all: Vec<_> = match kind {
        Type::Bool => vec![Value::Bool(false), Value::Bool(true)],
        Type::Int | Type::Long if param.min.is_some() && param.max.is_some() => {
            whole_range(param, kind).take(most + 1).map(Value::Int).collect()
        }
        Type::Int | Type::Long | Type::Double => return None,
        Type::Char => characters()?,
        Type::Nothing | Type::Map(..) | Type::TreeNode => return None,
        Type::Optional(inner) => {
            [vec![Value::Null], every_value(param, inner, min_len, most)?].concat()
        }
        Type::String => sequences(characters()?)?
            .iter()
            .map(|letters| Value::Text(letters.iter().map(text_of).collect()))
            .collect(),
        Type::List(_) | Type::ListNode => sequences(every_value(param, kind.item(), 0, most)?)?
            .into_iter()
            .map(Value::List)
            .collect(),
    };
    if all.len() <= most { Some(all) } else { None }
}

/// Returns every sequence made by appending one of `items` to one of the prefixes in `starts`.
/// Returns `None` if there would be more than `most`.
fn extended(starts: &[Vec<Value>], items: &[Value], most: usize) -> Option<Vec<Vec<Value>>> {
    if starts.len().saturating_mul(items.len()) > most {
        return None;
    }
    let longer = starts.iter().flat_map(|start| {
        items.iter().map(move |item| [start, std::slice::from_ref(item)].concat())
    });
    Some(longer.collect())
}

fn text_of(value: &Value) -> &str {
    if let Value::Text(text) = value { text } else { "" }
}

/// Orders inputs by how many items they hold, then by the size of their numbers.
fn weight(values: &[Value]) -> (usize, u128) {
    let of_one = |value: &Value| match value {
        Value::List(items) => weight(items),
        Value::Text(text) => (text.len(), 0),
        Value::Int(n) => (0, n.unsigned_abs().into()),
        Value::Null
        | Value::Bool(_)
        | Value::Double(_)
        | Value::Map(_)
        | Value::Cycle { .. }
        | Value::Other(_) => (0, 0),
    };
    values
        .iter()
        .map(of_one)
        .fold((values.len(), 0), |(items, size), (more, larger)| (items + more, size + larger))
}

/// Returns the range of doubles to draw from.
pub fn real_range(param: &Param) -> RangeInclusive<f64> {
    let (min, max) =
        (param.min.as_ref().and_then(Value::number), param.max.as_ref().and_then(Value::number));
    let low = min.unwrap_or(max.unwrap_or(0.0).min(0.0) - OPEN_REACH as f64);
    low..=max.unwrap_or(low.max(0.0) + OPEN_REACH as f64)
}

/// Returns the range of whole numbers to draw from.
pub fn whole_range(param: &Param, kind: &Type) -> RangeInclusive<i64> {
    let bound = |value: &Option<Value>, round: fn(f64) -> f64| match value.as_ref()? {
        Value::Int(n) => Some(*n),
        other => Some(round(other.number()?) as i64),
    };
    let (min, max) = (bound(&param.min, f64::ceil), bound(&param.max, f64::floor));
    let low = min.unwrap_or(max.unwrap_or(0).min(0).saturating_sub(OPEN_REACH));
    let high = max.unwrap_or(low.max(0).saturating_add(OPEN_REACH));
    if *kind == Type::Int {
        low.max(i32::MIN.into())..=high.min(i32::MAX.into())
    } else {
        low..=high
    }
}

#[cfg(test)]
mod tests {
    use harness_base::value::arbitrary::param;

    use super::*;

    #[test]
    fn a_small_domain_is_listed_whole_and_smallest_first() {
        let lists =
            every(&[param("type = 'list<int>'; min = 0; max = 1; min_len = 1; max_len = 2")], 100)
                .unwrap();
        let shown: Vec<_> = lists.iter().map(|values| values[0].to_string()).collect();
        assert_eq!(shown, ["[0]", "[1]", "[0, 0]", "[0, 1]", "[1, 0]", "[1, 1]"]);
        assert_eq!(every(&[param("type = 'int'; min = 1; max = 101")], 100), None);
        assert_eq!(every(&[param("type = 'int'; min = 1")], 100_000), None);
    }
}
