//! Makes calls that are a little simpler than given ones, with the greatest simplification first.

use std::iter;

use harness_base::value::{Api, Call, Param, Tree, Type, Value};

use super::domain::whole_range;

type Simpler<'a, T = Value> = Box<dyn Iterator<Item = T> + 'a>;

/// Lists simpler versions of the calls. Some may break the bounds, and the caller drops those.
pub fn smaller<'a>(api: &'a Api, calls: &'a [Call]) -> impl Iterator<Item = Vec<Call>> + 'a {
    // The first call is kept, because it is the only one or it makes the object.
    let fewer = shorter(calls[1..].to_vec(), 0).map(|rest| [&calls[..1], &rest].concat());
    let singly = one_changed(calls, move |_, call| {
        let params = &api.entries[call.entry].params;
        let args = one_changed(&call.args, move |index, value| {
            let param = &params[index];
            simpler(param, &param.kind, param.min_len.unwrap_or(0), value)
        });
        Box::new(args.map(|args| Call { entry: call.entry, args }))
    });
    // Some failures need values to stay equal or in proportion, so also try changing several values
    // together.
    let scaled = [|_| 0, |n| n / 2].into_iter().map(move |change: fn(i64) -> i64| {
        with_each(calls, &|value| {
            if let Value::Int(n) = value { Value::Int(change(*n)) } else { value.clone() }
        })
    });
    let scalars =
        calls.iter().flat_map(|call| iter::zip(&api.entries[call.entry].params, &call.args));
    let is_repeated = move |value: &Value| {
        calls.iter().flat_map(|call| &call.args).filter(|arg| *arg == value).count() > 1
    };
    let renamed = scalars
        .filter(move |(param, old)| !param.kind.is_mutable() && is_repeated(old))
        .flat_map(move |(param, old)| {
            let changed = move |new: Value| {
                with_each(calls, &|value| if value == old { &new } else { value }.clone())
            };
            simpler(param, &param.kind, param.min_len.unwrap_or(0), old).map(changed)
        });
    fewer.chain(renamed).chain(singly).chain(scaled).filter(move |candidate| candidate != calls)
}

/// Lists simpler versions of a value. `least` is the length that the value must keep.
fn simpler<'a>(param: &'a Param, kind: &'a Type, least: usize, value: &'a Value) -> Simpler<'a> {
    if let (Type::Optional(inner), false) = (kind, *value == Value::Null) {
        return Box::new(iter::once(Value::Null).chain(simpler(param, inner, least, value)));
    }
    let inside = move |item| simpler(param, kind.item(), 0, item);
    match value {
        Value::Bool(true) => Box::new(iter::once(Value::Bool(false))),
        &Value::Int(n) => {
            let range = whole_range(param, kind);
            let distance = i128::from(n) - i128::from(0.max(*range.start()).min(*range.end()));
            let steps = iter::successors(Some(distance), |step| Some(step / 2))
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
            let others = (0..chars.len()).filter(|&index| chars[index] != first);
            let (others, fewer): (Vec<_>, _) =
                (others.take(50).collect(), shorter(chars.clone(), least));
            let plainer = others.into_iter().map(move |index| replaced(&chars, index, first));
            Box::new(fewer.chain(plainer).map(|chars| Value::Text(chars.into_iter().collect())))
        }
        Value::List(items) => {
            let fewer: Simpler<_> = match kind {
                Type::TreeNode => Box::new(pruned(Tree::of(items), least)),
                _ => Box::new(shorter(items.clone(), least)),
            };
            Box::new(fewer.chain(one_changed(items, move |_, item| inside(item))).map(Value::List))
        }
        Value::Map(entries) => {
            let plainer = one_changed(entries, move |_, (key, item)| {
                let keys = simpler(param, kind.key(), 0, key).map(|key| (key, item.clone()));
                Box::new(keys.chain(inside(item).map(|item| (key.clone(), item))))
            });
            Box::new(shorter(entries.clone(), least).chain(plainer).map(Value::Map))
        }
        Value::Null | Value::Bool(false) | Value::Cycle { .. } | Value::Other(_) => {
            Box::new(iter::empty())
        }
    }
}

/// Lists smaller trees: first the upper levels alone, and then, from the root down, the tree with
/// each node removed or replaced by a child.
fn pruned(tree: Tree, least: usize) -> impl Iterator<Item = Vec<Value>> {
    let (slots, count) = (tree.slots_from(0), tree.nodes.len());
    let tops = iter::successors(Some(count / 2), |kept| Some(kept / 2))
        .take_while(move |&kept| kept > least);
    let tops: Vec<_> = tops.map(|kept| slots[..=tree.nodes[kept - 1].slot].to_vec()).collect();
    let choices = (0..if count > least { count } else { 0 })
        .flat_map(|index| [None, Some(0), Some(1)].map(|side| (index, side)));
    tops.into_iter().chain(choices.filter_map(move |(index, side)| {
        let replacement = match side {
            Some(side) => Some(tree.nodes[index].children[side]?),
            None => None,
        };
        let Some((parent, side)) = harness_base::value::tree::owner(tree.nodes[index].slot) else {
            return Some(
                replacement.map_or(Vec::new(), |replacement| tree.slots_from(replacement)),
            );
        };
        let mut tree = tree.clone();
        tree.nodes[parent].children[side] = replacement;
        Some(tree.slots_from(0))
    }))
}

/// Lists the sequence with pieces removed: all of it, each half, each quarter, and so on down to
/// each item.
fn shorter<T: Clone>(items: Vec<T>, least: usize) -> impl Iterator<Item = Vec<T>> {
    let length = items.len();
    let sizes = iter::successors(Some(length.saturating_sub(least)), |size| Some(size / 2));
    let cuts = sizes.take_while(|&size| size > 0).flat_map(move |size| {
        (0..length).step_by(size).map(move |start| (start, (start + size).min(length)))
    });
    cuts.map(move |(start, end)| [&items[..start], &items[end..]].concat())
}

/// Lists the sequence with one item changed, for each change of each item in turn.
fn one_changed<'a, T: Clone>(
    items: &'a [T],
    changes: impl Fn(usize, &'a T) -> Simpler<'a, T> + 'a,
) -> impl Iterator<Item = Vec<T>> + 'a {
    (items.iter().enumerate()).flat_map(move |(index, item)| {
        changes(index, item).map(move |item| replaced(items, index, item))
    })
}

fn replaced<T: Clone>(items: &[T], index: usize, item: T) -> Vec<T> {
    [&items[..index], &[item], &items[index + 1..]].concat()
}

/// Returns the calls with every scalar changed, also inside lists.
fn with_each(calls: &[Call], change: &dyn Fn(&Value) -> Value) -> Vec<Call> {
    fn changed(values: &[Value], change: &dyn Fn(&Value) -> Value) -> Vec<Value> {
        let one = |value: &Value| {
            if let Value::List(items) = value {
                Value::List(changed(items, change))
            } else {
                change(value)
            }
        };
        values.iter().map(one).collect()
    }
    calls.iter().map(|call| Call { entry: call.entry, args: changed(&call.args, change) }).collect()
}
