//! Decides when two values count as the same answer, and which items of two lists correspond.

use harness_base::value::{Pairing, Type, Value};

use super::close_pairs;
use super::number::is_close;
use crate::exercise::Order;

/// The settings by which two values of type `kind` are compared. `Type::admit` must have converted
/// both values.
#[derive(Clone, Copy)]
pub struct Equivalence<'a> {
    pub kind: &'a Type,
    pub order: Order,
    pub tolerance: Option<f64>,
}

impl Equivalence<'_> {
    /// Whether the value is a list that may be in any order. A tree never is, because the order of
    /// its slots gives its shape.
    pub fn is_free(&self) -> bool {
        self.order != Order::Fixed && matches!(self.kind.present(), Type::List(_) | Type::ListNode)
    }

    /// Returns the settings for a list's items or a map's values.
    pub fn inner(&self) -> Self {
        let is_spent = self.is_free() && self.order == Order::OutermostFree;
        Self {
            kind: self.kind.item(),
            order: if is_spent { Order::Fixed } else { self.order },
            ..*self
        }
    }

    pub fn alike(&self, expected: &Value, got: &Value) -> bool {
        let inner = self.inner();
        match (expected, got) {
            (Value::Double(e), Value::Double(g)) => is_close(*e, *g, self.tolerance.unwrap_or(0.0)),
            (Value::List(e), Value::List(g)) if e.len() == g.len() => {
                e.iter().zip(g).all(|(e, g)| inner.alike(e, g))
                    || (self.is_free() && self.partners(e, g).iter().all(Option::is_some))
            }
            (Value::Map(e), Value::Map(g)) if e.len() == g.len() => {
                e.iter().zip(g).all(|(e, g)| e.0 == g.0 && inner.alike(&e.1, &g.1))
            }
            _ => expected == got,
        }
    }

    pub fn pairing(&self, wanted: &[Value], given: &[Value]) -> Pairing {
        let (partners, inner) = (self.partners(wanted, given), self.inner());
        let mut found = vec![false; wanted.len()];
        partners.iter().flatten().for_each(|&index| found[index] = true);
        let mut known: Vec<_> = wanted.iter().map(|item| inner.sorted(item)).collect();
        known.sort_by(Value::order);
        let (repeated, unexpected) =
            (0..given.len()).filter(|&index| partners[index].is_none()).partition(|&index| {
                let item = inner.sorted(&given[index]);
                known.binary_search_by(|known| known.order(&item)).is_ok()
            });
        Pairing {
            unexpected,
            repeated,
            missing: (0..wanted.len()).filter(|&index| !found[index]).collect(),
            out_of_order: partners.windows(2).position(|two| two[0] > two[1]),
        }
    }

    /// Returns the value with its unordered lists sorted, so that all right orders give the same
    /// result.
    pub fn sorted(&self, value: &Value) -> Value {
        self.rebuilt(value, &mut Value::Double)
    }

    /// Applies `change` to each double in the value, and then sorts its unordered lists.
    fn rebuilt(&self, value: &Value, change: &mut impl FnMut(f64) -> Value) -> Value {
        let inner = self.inner();
        match value {
            Value::List(items) => {
                let mut items: Vec<_> =
                    items.iter().map(|item| inner.rebuilt(item, change)).collect();
                if self.is_free() {
                    items.sort_by(Value::order);
                }
                Value::List(items)
            }
            Value::Map(entries) => Value::Map(
                entries
                    .iter()
                    .map(|(key, item)| (key.clone(), inner.rebuilt(item, change)))
                    .collect(),
            ),
            Value::Double(x) => change(*x),
            Value::Null
            | Value::Bool(_)
            | Value::Int(_)
            | Value::Text(_)
            | Value::Cycle { .. }
            | Value::Other(_) => value.clone(),
        }
    }

    /// Splits a value into its shape, which must be equal in equivalent values, and its doubles,
    /// which need only be close.
    fn split(&self, value: &Value) -> (Value, Vec<f64>) {
        if self.tolerance.is_none() {
            return (self.sorted(value), Vec::new());
        }
        let mut numbers = Vec::new();
        let shape = self.rebuilt(value, &mut |x| {
            numbers.push(x);
            Value::Double(0.0)
        });
        // If two lists of numbers are close in some order, they are also close when both are
        // sorted.
        if self.order != Order::Fixed {
            numbers.sort_by(f64::total_cmp);
        }
        (shape, numbers)
    }

    /// Returns, for each given item, the index of the wanted item that it matches. Each wanted item
    /// is matched at most once.
    fn partners(&self, wanted: &[Value], given: &[Value]) -> Vec<Option<usize>> {
        let inner = self.inner();
        let (shapes, points): (Vec<_>, Vec<_>) =
            wanted.iter().chain(given).map(|item| inner.split(item)).unzip();
        let mut indices: Vec<_> = (0..shapes.len()).collect();
        indices.sort_by(|&a, &b| shapes[a].order(&shapes[b]));
        let mut partners = vec![None; given.len()];
        for group in indices.chunk_by(|&a, &b| shapes[a] == shapes[b]) {
            let (es, gs) = group.split_at(group.partition_point(|&index| index < wanted.len()));
            let within_group = match self.tolerance {
                Some(tolerance) if !points[group[0]].is_empty() => {
                    let [e, g] = [es, gs].map(|side| {
                        side.iter().map(|&index| points[index].clone()).collect::<Vec<_>>()
                    });
                    close_pairs::pair(&e, &g, tolerance, |e, g| {
                        inner.alike(&wanted[es[e]], &given[gs[g] - wanted.len()])
                    })
                }
                // Without doubles to compare, items of the same shape are equal, so any pairing
                // will do.
                _ => (0..es.len()).map(Some).collect(),
            };
            for (g, e) in gs.iter().zip(within_group) {
                partners[g - wanted.len()] = e.map(|e| es[e]);
            }
        }
        partners
    }
}
