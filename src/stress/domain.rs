//! The values that parameters can take: all of them, or a random few.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::value::{Param, Type, Value};

/// How far numbers go on a side that has no bound, so that sums stay clear of overflow.
const OPEN_REACH: i64 = 1000;
const OPEN_LENGTH: usize = 20;
/// Keeps a failing input short enough to give to `--input`.
const MAX_ITEMS: usize = 2000;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// Every input, the smallest first, if there are at most `most`.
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
            all.extend(of_length.iter().filter(|_| length >= min_len).cloned());
        }
        Some(all)
    };
    let all: Vec<_> = match kind {
        Type::Bool => vec![Value::Bool(false), Value::Bool(true)],
        Type::Int | Type::Long if param.min.is_some() && param.max.is_some() => {
            whole_range(param).take(most + 1).map(Value::Int).collect()
        }
        Type::Int | Type::Long | Type::Double => return None,
        Type::Char => characters()?,
        Type::Nothing | Type::Optional(_) | Type::Map(..) | Type::ListNode | Type::TreeNode => {
            return None;
        } // TRANSITION
        Type::String => sequences(characters()?)?
            .iter()
            .map(|letters| Value::Text(letters.iter().map(text_of).collect()))
            .collect(),
        Type::List(item) => {
            sequences(every_value(param, item, 0, most)?)?.into_iter().map(Value::List).collect()
        }
    };
    (all.len() <= most).then_some(all)
}

/// Each start followed by each item, unless that makes more than `most`.
fn extended(starts: &[Vec<Value>], items: &[Value], most: usize) -> Option<Vec<Vec<Value>>> {
    let longer = starts.iter().flat_map(|start| {
        items.iter().map(move |item| [start, std::slice::from_ref(item)].concat())
    });
    (starts.len().saturating_mul(items.len()) <= most).then(|| longer.collect())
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
        _ => (0, 0),
    };
    values
        .iter()
        .map(of_one)
        .fold((values.len(), 0), |(items, size), (more, larger)| (items + more, size + larger))
}

/// Inputs that grow from tiny to as large as the bounds allow.
pub fn random(params: &[Param], count: usize, seed: u64) -> Vec<Vec<Value>> {
    let mut rng = Rng::with_seed(seed);
    let mut input = |index: usize| {
        // Half of the inputs keep to a few values, so that equal items and exact sums occur.
        let mut maker = Maker {
            narrow: rng.bool(),
            growth: (index + 1) as f64 / count as f64,
            items_left: MAX_ITEMS,
            rng: rng.fork(),
        };
        params
            .iter()
            .map(|param| maker.value(param, &param.kind, param.min_len.unwrap_or(0)))
            .collect()
    };
    (0..count).map(&mut input).collect()
}

struct Maker {
    rng: Rng,
    narrow: bool,
    /// From 0 to 1.
    growth: f64,
    items_left: usize,
}

impl Maker {
    fn value(&mut self, param: &Param, kind: &Type, min_len: usize) -> Value {
        match kind {
            Type::Bool => Value::Bool(self.rng.bool()),
            Type::Nothing | Type::Optional(_) | Type::Map(..) | Type::ListNode | Type::TreeNode => {
                Value::Null
            } // TRANSITION
            Type::Int | Type::Long => Value::Int(self.whole(whole_range(param))),
            Type::Double => Value::Double(self.double(param)),
            Type::Char => Value::Text(self.character(param).into_iter().collect()),
            Type::String => Value::Text(
                (0..self.length(param, min_len)).filter_map(|_| self.character(param)).collect(),
            ),
            Type::List(item) => Value::List(
                (0..self.length(param, min_len)).map(|_| self.value(param, item, 0)).collect(),
            ),
        }
    }

    fn whole(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = (*range.start(), *range.end().max(range.start()));
        let origin = 0.clamp(low, high);
        match self.rng.u8(..8) {
            _ if self.narrow => {
                self.rng.i64(origin.saturating_sub(3).max(low)..=origin.saturating_add(6).min(high))
            }
            0 => low,
            1 => high,
            _ => self.rng.i64(low..=high),
        }
    }

    fn double(&mut self, param: &Param) -> f64 {
        let (min, max) = (param.min.as_ref().and_then(number), param.max.as_ref().and_then(number));
        let low = min.unwrap_or(max.unwrap_or(0.0).min(0.0) - OPEN_REACH as f64);
        let high = max.unwrap_or(low.max(0.0) + OPEN_REACH as f64);
        let share = self.rng.f64();
        let any = match self.rng.u8(..8) {
            _ if self.narrow && high - low > 4.0 => {
                0f64.max(low).min(high) + f64::from(self.rng.i8(-4..=8)) / 2.0
            }
            0 => low,
            1 => high,
            _ => low * (1.0 - share) + high * share,
        };
        any.max(low).min(high)
    }

    fn character(&mut self, param: &Param) -> Option<char> {
        let alphabet: Vec<_> = param.alphabet.as_deref().unwrap_or(LETTERS).chars().collect();
        self.rng
            .choice(&alphabet[..if self.narrow { alphabet.len().min(3) } else { alphabet.len() }])
            .copied()
    }

    fn length(&mut self, param: &Param, least: usize) -> usize {
        let room =
            param.max_len.unwrap_or(least + OPEN_LENGTH).saturating_sub(least).min(self.items_left);
        let reach = ((room as f64).powf(self.growth).ceil() as usize + 2).min(room);
        let length = least + if self.rng.u8(..8) == 0 { reach } else { self.rng.usize(..=reach) };
        self.items_left = self.items_left.saturating_sub(length);
        length
    }
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Int(n) => Some(*n as f64),
        Value::Double(x) => Some(*x),
        _ => None,
    }
}

/// The whole numbers to draw from.
pub fn whole_range(param: &Param) -> RangeInclusive<i64> {
    let bound = |value: &Option<Value>, round: fn(f64) -> f64| match value.as_ref()? {
        Value::Int(n) => Some(*n),
        other => Some(round(number(other)?) as i64),
    };
    let (min, max) = (bound(&param.min, f64::ceil), bound(&param.max, f64::floor));
    let low = min.unwrap_or(max.unwrap_or(0).min(0).saturating_sub(OPEN_REACH));
    let high = max.unwrap_or(low.max(0).saturating_add(OPEN_REACH));
    if *param.kind.scalar() == Type::Int {
        low.max(i32::MIN.into())..=high.min(i32::MAX.into())
    } else {
        low..=high
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn param(toml: &str) -> Param {
        toml::from_str(&format!("name = 'x'\n{}", toml.replace("; ", "\n"))).unwrap()
    }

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

    #[test]
    fn random_values_keep_their_bounds() {
        let params = [
            "type = 'long'; min = -9223372036854775808; max = 9223372036854775807",
            "type = 'int'; max = -5000",
            "type = 'list<list<double>>'; min = 0.25; max = 0.5; min_len = 2; max_len = 100000",
            "type = 'list<string>'; alphabet = 'é('; max_len = 3",
            "type = 'char'",
        ]
        .map(param);
        for values in random(&params, 200, 7) {
            for (param, value) in params.iter().zip(values) {
                param.check(value).unwrap();
            }
        }
    }
}
