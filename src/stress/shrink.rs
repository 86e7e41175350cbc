//! Inputs that are a little simpler than a given one, the boldest simplification first.

use super::domain::whole_range;
use crate::value::{Param, Value};

type Simpler<'a> = Box<dyn Iterator<Item = Value> + 'a>;

/// Some may break the bounds; the caller drops those.
pub fn smaller<'a>(
    params: &'a [Param],
    values: &'a [Value],
) -> impl Iterator<Item = Vec<Value>> + 'a {
    let singly = params.iter().zip(values).enumerate().flat_map(move |(index, (param, value))| {
        simpler(param, value).map(move |value| replaced(values, index, value))
    });
    // Values that must stay equal, or keep their sum, get smaller only together.
    let together = [|_| 0, |n| n / 2].into_iter().map(move |change| {
        values.iter().map(|value| with_numbers(value, change)).collect::<Vec<_>>()
    });
    singly.chain(together).filter(move |candidate| candidate != values)
}

fn simpler<'a>(param: &'a Param, value: &'a Value) -> Simpler<'a> {
    match value {
        Value::Bool(true) => Box::new([Value::Bool(false)].into_iter()),
        &Value::Int(n) => {
            let range = whole_range(param);
            let distance = i128::from(n) - i128::from(0.max(*range.start()).min(*range.end()));
            let steps = std::iter::successors(Some(distance), |step| Some(step / 2))
                .take_while(|&step| step != 0);
            Box::new(steps.map(move |step| Value::Int((i128::from(n) - step) as i64)))
        }
        &Value::Double(x) => {
            let plainer = [
                0.0,
                1.0,
                (x / 2.0).trunc(),
                x.trunc(),
                (x * 10.0).trunc() / 10.0,
                (x * 1000.0).trunc() / 1000.0,
            ];
            Box::new(plainer.into_iter().filter(move |y| y.abs() < x.abs()).map(Value::Double))
        }
        Value::Text(text) => {
            let chars: Vec<char> = text.chars().collect();
            let first =
                param.alphabet.as_ref().and_then(|alphabet| alphabet.chars().next()).unwrap_or('a');
            let plainer: Vec<_> = (0..chars.len())
                .filter(|&index| chars[index] != first)
                .take(50)
                .map(|index| replaced(&chars, index, first))
                .collect();
            Box::new(
                shorter(chars).chain(plainer).map(|chars| Value::Text(chars.into_iter().collect())),
            )
        }
        Value::List(items) => {
            let plainer = items.iter().enumerate().flat_map(move |(index, item)| {
                simpler(param, item).map(move |item| replaced(items, index, item))
            });
            Box::new(shorter(items.clone()).chain(plainer).map(Value::List))
        }
        Value::Null
        | Value::Bool(false)
        | Value::Map(_)
        | Value::Cycle { .. }
        | Value::Other(_) => Box::new(std::iter::empty()),
    }
}

/// The sequence without all of it, each half, each quarter, and so on down to each item.
fn shorter<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let length = items.len();
    let sizes =
        std::iter::successors(Some(length), |size| Some(size / 2)).take_while(|&size| size > 0);
    let cuts = sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| (start, (start + size).min(length)))
    });
    cuts.map(move |(start, end)| [&items[..start], &items[end..]].concat())
}

fn replaced<T: Clone>(items: &[T], index: usize, item: T) -> Vec<T> {
    [&items[..index], &[item], &items[index + 1..]].concat()
}

fn with_numbers(value: &Value, change: fn(i64) -> i64) -> Value {
    match value {
        Value::Int(n) => Value::Int(change(*n)),
        Value::List(items) => {
            Value::List(items.iter().map(|item| with_numbers(item, change)).collect())
        }
        other => other.clone(),
    }
}
