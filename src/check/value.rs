//! The `value` checker.

use super::matching::pair;
use super::{Checked, Difference, Excerpt, Item, Items, Sample, is_close};
use crate::exercise::Answer;
use crate::queens::Inspected;
use crate::text;
use crate::value::{Separated, Type, Value};

const SAMPLE_SIZE: usize = 3;
/// How drivers say that a function returned no value.
const NOTHINGS: [&str; 6] = ["None", "null", "NULL", "nil", "undefined", "nothing"];

pub struct Rules {
    pub unordered: bool,
    pub tolerance: Option<f64>,
    /// The size of the boards, if a list of lists is a list of boards.
    pub board_size: Option<usize>,
}

impl Rules {
    pub fn compare(&self, expected: &Value, got: &Value) -> Checked {
        if self.alike(expected, got) {
            return Ok(Vec::new());
        }
        let (Value::List(wanted), Value::List(given)) = (expected, got) else {
            return Err(self.first_difference(expected, got, false));
        };
        let board_size = self
            .board_size
            .filter(|_| wanted.iter().chain(given).all(|item| matches!(item, Value::List(_))));
        let loose = self.tolerance.is_some() && self.unordered;
        let partners = pair(wanted, given, |e, g| self.alike(e, g), loose);
        let reordered = wanted.len() == given.len() && partners.iter().all(Option::is_some);
        let item = |items: &[Value], index: usize| Item {
            position: index + 1,
            text: Excerpt::start_of(&items[index].to_string()).whole(),
            board: board_size.map(|size| Inspected::of_value(&items[index], size)),
        };
        if reordered && self.unordered {
            return Ok(Vec::new());
        }
        if !self.unordered && board_size.is_none() {
            return Err(self.first_difference(expected, got, reordered));
        }
        if reordered && let Some(index) = partners.windows(2).position(|two| two[0] > two[1]) {
            return Err(Box::new(Difference::Order {
                first: item(given, index),
                second: item(given, index + 1),
            }));
        }

        let mut found = vec![false; wanted.len()];
        partners.iter().flatten().for_each(|&index| found[index] = true);
        let mut known: Vec<&Value> = wanted.iter().collect();
        known.sort_by(|a, b| a.order(b));
        let spare = (0..given.len()).filter(|&index| partners[index].is_none());
        let (repeated, unexpected): (Vec<_>, Vec<_>) = spare
            .partition(|&index| known.binary_search_by(|known| known.order(&given[index])).is_ok());
        let sample = |items: &[Value], indices: Vec<usize>| Sample {
            count: indices.len(),
            first: indices.into_iter().take(SAMPLE_SIZE).map(|index| item(items, index)).collect(),
        };
        Err(Box::new(Difference::Items(Items {
            are_boards: board_size.is_some(),
            expected_count: wanted.len(),
            got_count: given.len(),
            expected: Excerpt::start_of(&expected.to_string()),
            got: Excerpt::start_of(&got.to_string()),
            unexpected: sample(given, unexpected),
            repeated: sample(given, repeated),
            missing: sample(wanted, (0..wanted.len()).filter(|&index| !found[index]).collect()),
        })))
    }

    fn alike(&self, expected: &Value, got: &Value) -> bool {
        match (expected, got) {
            (Value::Double(e), Value::Double(g)) => is_close(*e, *g, self.tolerance.unwrap_or(0.0)),
            (Value::List(e), Value::List(g)) => {
                e.len() == g.len() && e.iter().zip(g).all(|(e, g)| self.alike(e, g))
            }
            _ => expected == got,
        }
    }

    fn first_difference(&self, expected: &Value, got: &Value, reordered: bool) -> Box<Difference> {
        // The offsets follow the difference through the two values as they are written.
        let (mut e, mut g, mut path, mut offsets) = (expected, got, String::new(), [0, 0]);
        let problem = loop {
            let (Value::List(wanted), Value::List(given)) = (e, g) else {
                if let (Value::Text(_), Value::Text(_)) = (e, g) {
                    let shared = text::common_start(&e.to_string(), &g.to_string());
                    offsets = offsets.map(|offset| offset + shared);
                }
                break self.contrast(e, g);
            };
            let index = wanted.iter().zip(given).take_while(|(e, g)| self.alike(e, g)).count();
            for (offset, items) in offsets.iter_mut().zip([wanted, given]) {
                let comma = if index > 0 && index < items.len() { ", ".len() } else { 0 };
                *offset += "[".len() + Separated(&items[..index]).to_string().len() + comma;
            }
            let (Some(next_e), Some(next_g)) = (wanted.get(index), given.get(index)) else {
                break format!(
                    "expected {}, got {}",
                    text::count(wanted.len(), "item"),
                    given.len()
                );
            };
            (e, g) = (next_e, next_g);
            path += &format!("[{index}]");
        };
        let summary = match (reordered, path.is_empty()) {
            (true, _) => format!("the right items, in another order from {path} on"),
            (false, true) => problem,
            (false, false) => format!("at {path}: {problem}"),
        };
        let (expected, got) = (
            Excerpt::around(&expected.to_string(), offsets[0]),
            Excerpt::around(&got.to_string(), offsets[1]),
        );
        Box::new(Difference::Value { summary, expected, got })
    }

    /// Two scalars that differ, told apart however long they are.
    fn contrast(&self, expected: &Value, got: &Value) -> String {
        match (expected, got, self.tolerance) {
            (Value::Text(e), Value::Text(g), _) if e.len().max(g.len()) > 24 => {
                format!(
                    "the strings differ at character {}",
                    e[..text::common_start(e, g)].chars().count() + 1
                )
            }
            (Value::Double(_), _, Some(tolerance)) => {
                format!("expected {expected} within {tolerance:e}, got {got}")
            }
            _ => format!("expected {expected}, got {got}"),
        }
    }
}

/// `part` is what does not fit the type: the whole value that was got, or something in it.
pub fn wrong_kind(returns: &Type, expected: &Answer, got: &Value, part: &Value) -> Box<Difference> {
    let expected = expected.bytes().map(|bytes| text::from_output(&bytes)).unwrap_or_default();
    let (expected, shown) = (Excerpt::start_of(expected.trim_end()), got.to_string());
    if matches!(got, Value::Other(words) if NOTHINGS.iter().any(|nothing| words.starts_with(nothing)))
    {
        return Box::new(Difference::Nothing { got: shown, wanted: returns.clone(), expected });
    }
    let described = match part {
        Value::Other(words) => words.clone(),
        part => format!("{} ({})", part.kind(), text::shorten(&part.to_string(), 30)),
    };
    let summary = if shown == part.to_string() {
        format!("returned {described}, but the answer must be of type {returns}")
    } else {
        format!("the returned list holds {described}, but it must be of type {returns}")
    };
    Box::new(Difference::Value { summary, expected, got: Excerpt::start_of(&shown) })
}

/// A value in a form that all its equally right orders share.
pub fn canonical(value: &Value, unordered: bool) -> Value {
    let mut value = value.clone();
    if let (Value::List(items), true) = (&mut value, unordered) {
        items.sort_by(Value::order);
    }
    value
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::arbitrary::{seeded, value};

    fn passes(expected: &[Value], got: &[Value], unordered: bool, tolerance: Option<f64>) -> bool {
        let rules = Rules { unordered, tolerance, board_size: None };
        rules.compare(&Value::List(expected.to_vec()), &Value::List(got.to_vec())).is_ok()
    }

    fn list_and_shuffle<T: Clone + std::fmt::Debug>(
        item: impl Strategy<Value = T>,
    ) -> impl Strategy<Value = (Vec<T>, Vec<T>)> {
        prop::collection::vec(item, 1..8)
            .prop_flat_map(|items| (Just(items.clone()), Just(items).prop_shuffle()))
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn order_counts_unless_it_is_free((items, shuffled) in list_and_shuffle(value())) {
            prop_assert!(passes(&items, &shuffled, true, None));
            prop_assert_eq!(passes(&items, &shuffled, false, None), items == shuffled);
        }

        #[test]
        fn duplicates_are_counted(a in prop::collection::vec(0i64..3, 0..5), b in prop::collection::vec(0i64..3, 0..5)) {
            let values = |numbers: &[i64]| numbers.iter().copied().map(Value::Int).collect::<Vec<_>>();
            let tally = |numbers: &[i64]| [0, 1, 2].map(|n| numbers.iter().filter(|&&m| m == n).count());
            prop_assert_eq!(passes(&values(&a), &values(&b), true, None), tally(&a) == tally(&b));
        }

        #[test]
        fn noise_within_the_tolerance_passes_in_any_order((points, shuffled) in list_and_shuffle((0i32..3, 0i32..3, -9e-7f64..9e-7))) {
            let point = |x: f64, y: i32| Value::List(vec![Value::Double(x), Value::Double(y.into())]);
            let exact: Vec<_> = points.iter().map(|&(x, y, _)| point(x.into(), y)).collect();
            let mut noisy: Vec<_> = shuffled.iter().map(|&(x, y, noise)| point(f64::from(x) + noise, y)).collect();
            prop_assert!(passes(&exact, &noisy, true, Some(1e-6)));
            noisy[0] = point(0.5, 0);
            prop_assert!(!passes(&exact, &noisy, true, Some(1e-6)));
        }
    }

    #[test]
    fn nan_never_passes_and_infinity_matches_only_itself() {
        let (nan, inf) = (f64::NAN, f64::INFINITY);
        for (expected, got, right) in [
            (1.0, nan, false),
            (nan, nan, false),
            (inf, 0.0, false),
            (0.0, inf, false),
            (inf, -inf, false),
            (inf, inf, true),
            (0.0, -0.0, true),
        ] {
            for unordered in [false, true] {
                assert_eq!(
                    passes(&[Value::Double(expected)], &[Value::Double(got)], unordered, Some(1e9)),
                    right,
                    "{expected} {got}"
                );
            }
        }
    }
}
