//! The `value` checker, which finds the first place where two values differ.

use harness_base::excerpt::Excerpt;
use harness_base::text;
use harness_base::value::{Pairing, Separated, Type, Value};

use super::difference::{Checked, Difference, Item, ItemSample, Items};
use super::equivalence::Equivalence;
use super::nodes;
use crate::exercise::Order;

const SAMPLE_SIZE: usize = 3;

/// The place that the search for the first difference has reached inside two values.
#[derive(Default)]
struct Trail {
    /// The indices that lead to the place, as code would write them: `[2]["a"]`.
    path: String,
    /// The byte offset of the place in the text of the expected value, and in that of the actual
    /// value.
    offsets: [usize; 2],
}

impl Equivalence<'_> {
    /// Compares two values. If an answer has several parts, `part` names this one, as in "the
    /// returned value: ".
    pub fn compare(&self, expected: &Value, got: &Value, part: &str) -> Checked {
        if self.alike(expected, got) {
            return Ok(Vec::new());
        }
        let mut trail = Trail::default();
        let (mut rules, mut e, mut g) = (*self, expected, got);
        let is_node = |kind: &Type| matches!(kind, Type::ListNode | Type::TreeNode);
        while !rules.is_free()
            && !is_node(rules.kind)
            && let Some(inside) = rules.step(e, g, &mut trail)
        {
            (rules, (e, g)) = (rules.inner(), inside);
        }
        let Trail { path, mut offsets } = trail;
        let place = if path.is_empty() { part.to_owned() } else { format!("{part}at {path}: ") };
        let summary = match (e, g) {
            (Value::List(e), Value::List(g)) if rules.is_free() => {
                let items = Difference::Items(items(e, g, &rules.pairing(e, g)));
                if place.is_empty() {
                    return Err(Box::new(items));
                }
                format!("{place}{items}")
            }
            (Value::List(e), Value::List(g)) if is_node(rules.kind) => {
                return Err(Box::new(nodes::difference(rules.kind, e, g, &place)));
            }
            _ if self.is_reordered(expected, got) => {
                format!("{part}the right items, in another order from {path} on")
            }
            _ => format!("{place}{}", rules.contrast(e, g)),
        };
        if let (Value::Text(_), Value::Text(_)) = (e, g) {
            let shared = text::common_start(&e.to_string(), &g.to_string());
            offsets = offsets.map(|offset| offset + shared);
        }
        let expected = Excerpt::around(&expected.to_string(), offsets[0]);
        let got = Excerpt::around(&got.to_string(), offsets[1]);
        Err(Box::new(Difference::Value { summary, expected, got }))
    }

    fn is_reordered(&self, expected: &Value, got: &Value) -> bool {
        let (Value::List(e), Value::List(g)) = (expected, got) else { return false };
        e.len() == g.len() && self.pairing(e, g).is_complete()
    }

    /// Returns the first pair of differing items in two lists or maps, and moves `trail` there.
    /// Returns `None` if one side has no item at that place.
    fn step<'v>(
        &self,
        e: &'v Value,
        g: &'v Value,
        trail: &mut Trail,
    ) -> Option<(&'v Value, &'v Value)> {
        let inner = self.inner();
        // The text before the item at `index` is a bracket, the earlier items and a comma.
        let lead = |earlier: usize, index: usize, count: usize| {
            1 + earlier + if index > 0 && index < count { ", ".len() } else { 0 }
        };
        match (e, g) {
            (Value::List(e), Value::List(g)) => {
                let index = e.iter().zip(g).take_while(|(e, g)| inner.alike(e, g)).count();
                for (offset, items) in trail.offsets.iter_mut().zip([e, g]) {
                    *offset +=
                        lead(Separated(&items[..index]).to_string().len(), index, items.len());
                }
                let inside = e.get(index).zip(g.get(index))?;
                trail.path += &format!("[{index}]");
                Some(inside)
            }
            (Value::Map(e), Value::Map(g)) => {
                let index = e
                    .iter()
                    .zip(g)
                    .take_while(|(e, g)| e.0 == g.0 && inner.alike(&e.1, &g.1))
                    .count();
                let written = |entries: &[(Value, Value)]| {
                    Value::Map(entries.to_vec()).to_string().len() - "{}".len()
                };
                for (offset, entries) in trail.offsets.iter_mut().zip([e, g]) {
                    *offset += lead(written(&entries[..index]), index, entries.len());
                }
                let ((key, e), (_, g)) =
                    e.get(index).zip(g.get(index)).filter(|(e, g)| e.0 == g.0)?;
                let label = written(&[(key.clone(), Value::Other(String::new()))]);
                trail.offsets = trail.offsets.map(|offset| offset + label);
                trail.path += &format!("[{}]", text::shorten(&key.to_string(), 24));
                Some((e, g))
            }
            _ => None,
        }
    }

    /// Describes the difference at the place where `step` stopped: two unequal scalars, lists of
    /// different lengths, or maps with different keys.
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
            (Value::List(e), Value::List(g), _) => {
                format!("expected {}, got {}", text::count(e.len(), "item"), g.len())
            }
            (Value::Map(e), Value::Map(g), _) => {
                let index = e.iter().zip(g).take_while(|(e, g)| e.0 == g.0).count();
                match (e.get(index), g.get(index)) {
                    (Some((key, _)), other)
                        if other.is_none_or(|other| key.order(&other.0).is_lt()) =>
                    {
                        format!("the key {} is missing", short(key))
                    }
                    (_, Some((key, _))) => format!("the key {} should not be there", short(key)),
                    (_, None) => "the maps differ".to_owned(),
                }
            }
            _ => format!("expected {}, got {}", short(expected), short(got)),
        }
    }
}

fn short(value: &Value) -> String {
    text::shorten(&value.to_string(), 40)
}

fn items(wanted: &[Value], given: &[Value], pairing: &Pairing) -> Items {
    let item = |value: &Value| Item { text: Excerpt::start_of(&value.to_string()).whole() };
    let sample = |items: &[Value], indices: &[usize]| ItemSample {
        count: indices.len(),
        first: indices.iter().take(SAMPLE_SIZE).map(|&index| item(&items[index])).collect(),
    };
    Items {
        expected_count: wanted.len(),
        got_count: given.len(),
        expected: Excerpt::start_of(&format!("[{}]", Separated(wanted))),
        got: Excerpt::start_of(&format!("[{}]", Separated(given))),
        unexpected: sample(given, &pairing.unexpected),
        repeated: sample(given, &pairing.repeated),
        missing: sample(wanted, &pairing.missing),
    }
}

/// Returns the value with its unordered lists sorted, so that all right orders give the same
/// result.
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
    use harness_base::value::arbitrary::{seeded, value};
    use proptest::prelude::*;

    use super::*;

    fn passes(expected: &[Value], got: &[Value], unordered: bool, tolerance: Option<f64>) -> bool {
        let order = if unordered { Order::OutermostFree } else { Order::Fixed };
        // Only the nesting of this type matters.
        let kind = "list<list<list<list<double>>>>".parse().unwrap();
        let rules = Equivalence { kind: &kind, order, tolerance };
        rules.compare(&Value::List(expected.to_vec()), &Value::List(got.to_vec()), "").is_ok()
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
    fn a_free_order_reaches_the_lists_that_it_should() {
        use Order::{AllFree, OutermostFree};
        for (kind, order, expected, got, is_right) in [
            ("list<list<int>>", OutermostFree, "[[1, 2], [3]]", "[[3], [2, 1]]", false),
            ("list<list<int>>", AllFree, "[[1, 2], [3]]", "[[3], [2, 1]]", true),
            ("list<list<int>>", AllFree, "[[1, 2], [3]]", "[[1], [2, 3]]", false),
            ("list<TreeNode>", AllFree, "[[1, 2, 3], []]", "[[], [1, 2, 3]]", true),
            ("list<TreeNode>", AllFree, "[[1, 2, 3]]", "[[1, 3, 2]]", false),
            ("map<int, list<int>>", OutermostFree, r#"{"1": [1, 2]}"#, r#"{"1": [2, 1]}"#, true),
            (
                "list<list<list<double>>>",
                AllFree,
                "[[[0, 5], [0, 2]]]",
                "[[[5, -1e-9], [2, 1e-9]]]",
                true,
            ),
            (
                "list<list<list<double>>>",
                AllFree,
                "[[[0, 1], [2, 3]]]",
                "[[[0, 2], [1, 3]]]",
                false,
            ),
        ] {
            let kind: Type = kind.parse().unwrap();
            let [e, g] = [expected, got]
                .map(|json| kind.admit(serde_json::from_str(json).unwrap()).unwrap());
            let rules = Equivalence { kind: &kind, order, tolerance: Some(1e-6) };
            assert_eq!(rules.compare(&e, &g, "").is_ok(), is_right, "{expected} {got}");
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
