//! The `value` checker.

use super::difference::{Checked, Difference, Item, Items, Sample};
use super::matching::pair;
use super::number::is_close;
use crate::excerpt::Excerpt;
use crate::exercise::Order;
use crate::text;
use crate::value::{Pairing, Separated, Value};

const SAMPLE_SIZE: usize = 3;

pub struct Rules {
    pub order: Order,
    pub tolerance: Option<f64>,
}

impl Rules {
    pub fn compare(&self, expected: &Value, got: &Value) -> Checked {
        if self.alike(expected, got) {
            return Ok(Vec::new());
        }
        let (Value::List(wanted), Value::List(given)) = (expected, got) else {
            return Err(self.first_difference(expected, got, false));
        };
        let pairing = self.pairing(wanted, given);
        if self.order == Order::Fixed {
            return Err(self.first_difference(expected, got, pairing.is_complete()));
        }
        if pairing.is_complete() {
            return Ok(Vec::new());
        }
        let item = |value: &Value| Item { text: Excerpt::start_of(&value.to_string()).whole() };
        let sample = |items: &[Value], indices: &[usize]| Sample {
            count: indices.len(),
            first: indices.iter().take(SAMPLE_SIZE).map(|&index| item(&items[index])).collect(),
        };
        Err(Box::new(Difference::Items(Items {
            is_drawn: false,
            expected_count: wanted.len(),
            got_count: given.len(),
            expected: Excerpt::start_of(&expected.to_string()),
            got: Excerpt::start_of(&got.to_string()),
            unexpected: sample(given, &pairing.unexpected),
            repeated: sample(given, &pairing.repeated),
            missing: sample(wanted, &pairing.missing),
        })))
    }

    pub fn pairing(&self, wanted: &[Value], given: &[Value]) -> Pairing {
        let loose = self.tolerance.is_some() && self.order != Order::Fixed;
        let partners = if self.order == Order::AllFree {
            let sorted = |items: &[Value]| {
                items.iter().map(|item| canonical(item, self.order)).collect::<Vec<_>>()
            };
            pair(&sorted(wanted), &sorted(given), |e, g| self.alike(e, g), loose)
        } else {
            pair(wanted, given, |e, g| self.alike(e, g), loose)
        };
        let mut found = vec![false; wanted.len()];
        partners.iter().flatten().for_each(|&index| found[index] = true);
        let mut known: Vec<&Value> = wanted.iter().collect();
        known.sort_by(|a, b| a.order(b));
        let spare = (0..given.len()).filter(|&index| partners[index].is_none());
        let (repeated, unexpected) = spare
            .partition(|&index| known.binary_search_by(|known| known.order(&given[index])).is_ok());
        Pairing {
            unexpected,
            repeated,
            missing: (0..wanted.len()).filter(|&index| !found[index]).collect(),
            out_of_order: partners.windows(2).position(|two| two[0] > two[1]),
        }
    }

    fn alike(&self, expected: &Value, got: &Value) -> bool {
        match (expected, got) {
            (Value::Double(e), Value::Double(g)) => is_close(*e, *g, self.tolerance.unwrap_or(0.0)),
            (Value::List(e), Value::List(g)) => {
                e.len() == g.len() && e.iter().zip(g).all(|(e, g)| self.alike(e, g))
            }
            (Value::Map(e), Value::Map(g)) => {
                e.len() == g.len()
                    && e.iter().zip(g).all(|(e, g)| e.0 == g.0 && self.alike(&e.1, &g.1))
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

/// A value in a form that all its equally right orders share.
pub fn canonical(value: &Value, order: Order) -> Value {
    let mut value = match (value, order) {
        (Value::List(items), Order::AllFree) => {
            Value::List(items.iter().map(|item| canonical(item, order)).collect())
        }
        (value, _) => value.clone(),
    };
    if let (Value::List(items), true) = (&mut value, order != Order::Fixed) {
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
        let order = if unordered { Order::OutermostFree } else { Order::Fixed };
        let rules = Rules { order, tolerance };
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
