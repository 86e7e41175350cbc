//! Draws random calls within their parameters' bounds: many small inputs, then a few large ones up
//! to the bounds.

use std::ops::RangeInclusive;

use fastrand::Rng;
use harness_base::value::tree::Node;
use harness_base::value::{Api, Call, Param, Tree, Type, Value};

use super::domain::{real_range, whole_range};

/// A list with no `max_len` is at most this much longer than its least length.
const OPEN_LENGTH: usize = 20;
const MOST_CALLS: f64 = 60.0;
/// The most items in one argument of a small input, and of a large one.
const SMALL_ITEMS: usize = 2000;
const LARGE_ITEMS: usize = 1_000_000;
/// Each large input has the greatest allowed size divided by one of these numbers.
const LARGE_STEPS: [usize; 6] = [1, 1, 3, 10, 30, 100];
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

pub struct Drawn {
    pub calls: Vec<Call>,
    pub is_large: bool,
}

pub fn draw(api: &Api, count: usize, seed: u64) -> Vec<Drawn> {
    growing(api, count, seed).collect()
}

/// Draws inputs that stay short enough to read. They are the same each time.
pub fn draw_smallest(api: &Api, count: usize) -> Vec<Vec<Call>> {
    growing(api, 3 * count, 0).take(count).map(|drawn| drawn.calls).collect()
}

fn growing(api: &Api, count: usize, seed: u64) -> impl Iterator<Item = Drawn> {
    let mut rng = Rng::with_seed(seed);
    let can_grow =
        api.entries.iter().flat_map(|entry| &entry.params).any(|param| param.max_len.is_some());
    // Unless the exercise is a class, each input calls a single function. So each large size needs
    // one input for every function.
    let turns = if api.is_class { 1 } else { api.entries.len() };
    let large = if can_grow { (LARGE_STEPS.len() * turns).min(count / 2) } else { 0 };
    let small = count - large;
    let input = move |index: usize| {
        let size = match index.checked_sub(small) {
            None => Size::Small { growth: (index + 1) as f64 / small as f64 },
            Some(step) => Size::Large { divisor: LARGE_STEPS[step / turns] },
        };
        let mut maker = Maker { narrow: rng.bool(), size, rng: rng.fork(), earlier: Vec::new() };
        let calls = if api.is_class {
            maker.calls_on_an_object(api)
        } else {
            vec![maker.call(api, index % turns, 1)]
        };
        Drawn { calls, is_large: index >= small }
    };
    (0..count).map(input)
}

#[derive(Clone, Copy)]
enum Size {
    /// `growth` rises from 0 to 1 over the small inputs.
    Small {
        growth: f64,
    },
    Large {
        divisor: usize,
    },
}

struct Maker {
    rng: Rng,
    /// Whether the input uses only a few distinct values. Half of the inputs do, so that duplicates
    /// and exact sums occur.
    narrow: bool,
    size: Size,
    /// The arguments of the object's earlier calls. They are reused so that, for example, a `get`
    /// asks for a key that a `put` stored.
    earlier: Vec<Value>,
}

impl Maker {
    fn calls_on_an_object(&mut self, api: &Api) -> Vec<Call> {
        let growth = match self.size {
            Size::Small { growth } => growth,
            Size::Large { .. } => 1.0,
        };
        let count = MOST_CALLS.powf(growth) as usize + 1;
        // Each input has its own mix of methods, so that a container fills up in some inputs and
        // empties in others.
        let mix: Vec<_> =
            api.functions().flat_map(|(entry, _)| vec![entry; self.rng.usize(1..=4)]).collect();
        let mut calls = vec![self.call(api, 0, 1)];
        for _ in 0..count {
            let entry = self.rng.choice(&mix);
            calls.extend(entry.map(|&entry| self.call(api, entry, count)));
        }
        calls
    }

    /// Generates one random call. The input has `sharers` calls in all, and the limit on its number
    /// of items is divided among them.
    fn call(&mut self, api: &Api, entry: usize, sharers: usize) -> Call {
        let args: Vec<_> =
            api.entries[entry].params.iter().map(|param| self.argument(param, sharers)).collect();
        if api.is_class && entry > 0 {
            self.earlier.extend(args.iter().cloned());
        }
        Call { entry, args }
    }

    fn argument(&mut self, param: &Param, sharers: usize) -> Value {
        if let Some(earlier) = self.rng.choice(&self.earlier)
            && self.rng.bool()
            && let Ok(value) = param.check(earlier.clone())
        {
            return value;
        }
        let room = match self.size {
            Size::Small { .. } => SMALL_ITEMS,
            Size::Large { divisor } => {
                let longest = param.max_len.unwrap_or(OPEN_LENGTH);
                let all = longest.saturating_pow(levels(&param.kind));
                (all.min(longest.max(LARGE_ITEMS / 5)).min(LARGE_ITEMS) / divisor)
                    .min(LARGE_ITEMS / sharers)
            }
        };
        self.value(param, &param.kind, param.min_len.unwrap_or(0), room)
    }

    /// Draws a value whose length is at least `least`. Counting nested items, it holds at most
    /// about `room` items.
    fn value(&mut self, param: &Param, kind: &Type, least: usize, room: usize) -> Value {
        let mut length = || self.length(param, kind, least, room);
        match kind {
            Type::Nothing => Value::Null,
            Type::Bool => Value::Bool(self.rng.bool()),
            Type::Int | Type::Long => Value::Int(self.whole(whole_range(param, kind))),
            Type::Double => Value::Double(self.double(real_range(param))),
            Type::Char => self.text(param, 1),
            Type::String => {
                let length = length();
                self.text(param, length)
            }
            Type::Optional(inner) => match self.rng.u8(..4) {
                0 => Value::Null,
                _ => self.value(param, inner, least, room),
            },
            Type::List(_) | Type::ListNode | Type::TreeNode => {
                let length = length();
                let items =
                    (0..length).map(|_| self.value(param, kind.item(), 0, room / length)).collect();
                Value::List(if *kind == Type::TreeNode { self.tree(items) } else { items })
            }
            Type::Map(key, item) => {
                let length = length();
                let mut keys: Vec<_> =
                    (0..2 * length).map(|_| self.value(param, key, 0, OPEN_LENGTH)).collect();
                keys.sort_by(Value::order);
                keys.dedup();
                let mut keys = self.rng.choose_multiple(keys, length);
                keys.sort_by(Value::order);
                Value::Map(
                    keys.into_iter()
                        .map(|key| (key, self.value(param, item, 0, room / length)))
                        .collect(),
                )
            }
        }
    }

    fn length(&mut self, param: &Param, kind: &Type, least: usize, room: usize) -> usize {
        let spare = param.max_len.unwrap_or(least + OPEN_LENGTH).min(room).saturating_sub(least);
        let reach = match self.size {
            Size::Small { growth } => ((spare as f64).powf(growth).ceil() as usize + 2).min(spare),
            // A nested list with only a few rows leaves room for long rows.
            Size::Large { .. } if self.narrow && levels(kind) > 1 => spare.isqrt(),
            Size::Large { .. } => return least + spare,
        };
        least + if self.rng.u8(..8) == 0 { reach } else { self.rng.usize(..=reach) }
    }

    /// Arranges the values as a random tree, in level order. It may be a search tree, and may be
    /// bushy or nearly a chain.
    fn tree(&mut self, mut values: Vec<Value>) -> Vec<Value> {
        let (is_chain, is_search_tree) = (self.rng.u8(..4) == 0, self.rng.bool());
        if is_search_tree {
            values.sort_by(Value::order);
        }
        let mut tree = Tree::default();
        let mut pending = vec![(0..values.len(), None)];
        while let Some((span, link)) = pending.pop() {
            if span.is_empty() {
                continue;
            }
            let middle = match is_chain {
                true => [span.start, span.end - 1][self.rng.usize(..2)],
                false => self.rng.usize(span.clone()),
            };
            let index = tree.nodes.len();
            tree.nodes.push(Node { value: values[middle].clone(), slot: 0, children: [None; 2] });
            if let Some((parent, side)) = link {
                let parent: &mut Node = &mut tree.nodes[parent];
                parent.children[side] = Some(index);
            }
            pending.extend([
                (span.start..middle, Some((index, 0))),
                (middle + 1..span.end, Some((index, 1))),
            ]);
        }
        tree.slots_from(0)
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

    fn double(&mut self, range: RangeInclusive<f64>) -> f64 {
        let ((low, high), share) = (range.into_inner(), self.rng.f64());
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

    fn text(&mut self, param: &Param, length: usize) -> Value {
        let alphabet = param.alphabet.as_deref().unwrap_or(LETTERS).chars();
        let letters: Vec<_> = alphabet.take(if self.narrow { 3 } else { usize::MAX }).collect();
        Value::Text((0..length).filter_map(|_| self.rng.choice(&letters)).collect())
    }
}

/// Counts the nested levels of a type that have a length. For example, `list<int>` has 1, and
/// `list<string>` has 2.
fn levels(kind: &Type) -> u32 {
    match kind.present() {
        Type::String => 1,
        kind if kind.is_mutable() => 1 + levels(kind.item()),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use harness_base::value::Signature;
    use harness_base::value::arbitrary::param;

    use super::*;

    #[test]
    fn random_values_keep_their_bounds_and_reach_them() {
        for (spec, longest) in [
            ("type = 'long'; min = -9223372036854775808; max = 9223372036854775807", None),
            ("type = 'int'; max = -5000", None),
            ("type = 'char'", None),
            (
                "type = 'list<list<double>>'; min = 0.25; max = 0.5; min_len = 2; max_len = 70",
                Some(70),
            ),
            ("type = 'list<string>'; alphabet = 'é('; max_len = 3", Some(3)),
            ("type = 'TreeNode'; min = 1; min_len = 1; max_len = 30000", Some(30_000)),
            ("type = 'optional<list<ListNode>>'; max_len = 4", Some(4)),
            ("type = 'map<string, optional<int>>'; max_len = 5", Some(5)),
        ] {
            let param = param(spec);
            let api = Api::function(Signature::new("f", vec![param.clone()], Type::Int));
            let values = draw(&api, 100, 7)
                .into_iter()
                .flat_map(|drawn| drawn.calls)
                .flat_map(|call| call.args);
            let lengths = values.map(|value| {
                assert_eq!(param.check(value.clone()).as_ref(), Ok(&value));
                param.kind.length_of(&value)
            });
            assert_eq!(lengths.max().flatten(), longest, "{spec}");
        }
    }
}
