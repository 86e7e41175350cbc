//! The functions that a template can call. Frozen answers depend on their results, so each must
//! always use the same random numbers in the same order.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use minijinja::{Environment, Error, ErrorKind, Value};

use super::random::SeededRandom;

const MAX_ITEMS: usize = 5_000_000;
/// The most list items that all the function calls of one template may create in total. The
/// template engine's step limit does not cover this, because it counts a call as one step however
/// many items the call creates.
const MAX_ITEMS_IN_ALL: usize = 40_000_000;

type Made<T> = Result<T, Error>;

pub fn add_all(engine: &mut Environment, seed: u64) {
    let random = Arc::new(SeededRandom::new(seed));
    let made = Arc::new(AtomicUsize::new(0));
    macro_rules! with_random {
        ($function:ident($($name:ident: $kind:ty),*)) => {{
            let (random, made) = (random.clone(), made.clone());
            move |$($name: $kind),*| counted(&made, $function(&random, $($name),*)?)
        }};
    }
    engine.add_function("number", with_random!(number(low: i64, high: i64)));
    engine.add_function("numbers", with_random!(numbers(count: usize, low: i64, high: i64)));
    engine.add_function("distinct", with_random!(distinct(count: usize, low: i64, high: i64)));
    engine.add_function("steps", with_random!(steps(count: usize, first: i64, step: i64)));
    engine.add_function("word", with_random!(word(length: usize, alphabet: &str)));
    engine.add_function(
        "words",
        with_random!(words(count: usize, shortest: u32, longest: u32, alphabet: &str)),
    );
    // `pick` is not counted: it makes no new items, even when the one that it picks is a long list.
    let own_random = random.clone();
    engine.add_function("pick", move |choices: &Value| pick(&own_random, choices));
    engine.add_function("picks", with_random!(picks(count: usize, choices: &Value)));
    engine.add_function("tree", with_random!(tree(in_order: &Value, shape: &str)));
    engine.add_filter("shuffle", with_random!(shuffle(list: &Value)));
}

/// Adds the items of a call's result to the template's total, and fails if the total is over the
/// limit.
fn counted(made: &AtomicUsize, result: impl Into<Value>) -> Made<Value> {
    let result: Value = result.into();
    let count = result.len().unwrap_or(1);
    if made.fetch_add(count, Ordering::Relaxed) + count > MAX_ITEMS_IN_ALL {
        return Err(refusal(format!(
            "its calls make over {MAX_ITEMS_IN_ALL} items in all; make fewer"
        )));
    }
    Ok(result)
}

pub fn refusal(why: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, why)
}

fn allowed(count: usize) -> Made<usize> {
    match count {
        ..=MAX_ITEMS => Ok(count),
        _ => Err(refusal(format!("a call makes at most {MAX_ITEMS} items, not {count}"))),
    }
}

fn items(list: &Value) -> Made<Vec<Value>> {
    allowed(list.len().unwrap_or_default())?;
    Ok(list.try_iter()?.collect())
}

fn number(random: &SeededRandom, low: i64, high: i64) -> Made<i64> {
    match low <= high {
        true => Ok(random.between(low, high)),
        false => Err(refusal(format!("no number is from {low} to {high}; swap the bounds"))),
    }
}

fn numbers(random: &SeededRandom, count: usize, low: i64, high: i64) -> Made<Vec<i64>> {
    (0..allowed(count)?).map(|_| number(random, low, high)).collect()
}

/// Returns `count` different numbers in random order. It uses Floyd's sampling algorithm, which
/// never has to draw again, even when `count` is close to the size of the range.
fn distinct(random: &SeededRandom, count: usize, low: i64, high: i64) -> Made<Vec<i64>> {
    if i128::from(high) - i128::from(low) + 1 < allowed(count)? as i128 {
        return Err(refusal(format!("fewer than {count} numbers are from {low} to {high}")));
    }
    let mut taken = HashSet::with_capacity(count);
    let draw = |top| {
        let drawn = Some(random.between(low, top)).filter(|drawn| !taken.contains(drawn));
        taken.insert(drawn.unwrap_or(top));
        drawn.unwrap_or(top)
    };
    Ok(random.shuffled((0..count as i64).rev().map(|spare| high - spare).map(draw).collect()))
}

fn steps(_: &SeededRandom, count: usize, first: i64, step: i64) -> Made<Vec<i64>> {
    let at = |index| step.checked_mul(index)?.checked_add(first);
    let all = (0..allowed(count)? as i64).map(at).collect::<Option<_>>();
    all.ok_or_else(|| refusal("these steps do not fit in 64 bits".to_owned()))
}

fn chosen<T: Clone, Many: FromIterator<T>>(
    random: &SeededRandom,
    count: usize,
    choices: &[T],
) -> Made<Many> {
    if choices.is_empty() && count > 0 {
        return Err(refusal("there is nothing to pick from".to_owned()));
    }
    Ok((0..allowed(count)?).map(|_| choices[random.index(choices.len())].clone()).collect())
}

fn word(random: &SeededRandom, length: usize, alphabet: &str) -> Made<String> {
    chosen(random, length, &Vec::from_iter(alphabet.chars()))
}

fn words(
    random: &SeededRandom,
    count: usize,
    shortest: u32,
    longest: u32,
    alphabet: &str,
) -> Made<Vec<String>> {
    allowed(count.saturating_mul(longest as usize))?;
    let letters = Vec::from_iter(alphabet.chars());
    let lengths = numbers(random, count, shortest.into(), longest.into())?;
    lengths.into_iter().map(|length| chosen(random, length as usize, &letters)).collect()
}

fn pick(random: &SeededRandom, choices: &Value) -> Made<Value> {
    match choices.len() {
        Some(length @ 1..) => choices.get_item_by_index(random.index(length)),
        _ => Ok(picks(random, 1, choices)?.remove(0)),
    }
}

fn picks(random: &SeededRandom, count: usize, choices: &Value) -> Made<Vec<Value>> {
    chosen(random, count, &items(choices)?)
}

fn shuffle(random: &SeededRandom, list: &Value) -> Made<Vec<Value>> {
    Ok(random.shuffled(items(list)?))
}

/// Builds a binary tree from its values in in-order, and returns its slots in level order.
fn tree(random: &SeededRandom, in_order: &Value, shape: &str) -> Made<Vec<Value>> {
    let root_among: &dyn Fn(usize) -> usize = match shape {
        "balanced" => &|count| count / 2,
        "random" => &|count| random.index(count),
        "left" => &|count| count - 1,
        "right" => &|_| 0,
        _ => return Err(refusal("a tree's shape is balanced, random, left or right".to_owned())),
    };
    let values = items(in_order)?;
    let (mut slots, mut subtrees) = (Vec::new(), VecDeque::from([values.as_slice()]));
    while let Some(subtree) = subtrees.pop_front() {
        if subtree.is_empty() {
            slots.push(Value::from(()));
            continue;
        }
        let root = root_among(subtree.len());
        slots.push(subtree[root].clone());
        subtrees.extend([&subtree[..root], &subtree[root + 1..]]);
    }
    while slots.pop_if(|slot| slot.is_none()).is_some() {}
    Ok(slots)
}
