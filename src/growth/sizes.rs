//! Makes inputs of doubling sizes by cutting a large case short.
//!
//! Random inputs are unsuitable. They violate a task's preconditions, such as that a list is
//! sorted, and they often let a slow algorithm finish early. A prefix of a real case keeps that
//! case's properties.

use anyhow::Result;
use harness_base::value::{Call, Param, Script, Type, Value};

use crate::exercise::{Exercise, Input, Trial};

/// A case is halved at most this many times. Of the still smaller sizes, only the smallest is kept,
/// to measure the start-up time.
const MOST_HALVINGS: usize = 11;
/// If no list or string in the input is at least this long, the input's greatest number is used as
/// its size instead.
const SHORTEST_LONG: usize = 16;
/// One size shows the start-up time, and a trend needs three more.
const FEWEST_SIZES: usize = 4;

/// Inputs that differ in size.
pub struct SizedInputs {
    /// What the sizes count, such as "length of nums".
    pub measure: String,
    /// The case that the inputs were cut from, or `None` if they are the exercise's own.
    pub case: Option<String>,
    /// Each size with its input, the smallest first.
    pub inputs: Vec<(usize, Input)>,
}

/// What is halved to make an input smaller.
enum SizeKind<'a> {
    Calls(&'a Script),
    /// Every list and string is cut. The size is the length of the argument at this index.
    Lengths(InputValues<'a>, usize),
    /// The argument at this index is a whole number, and is the size.
    Number(InputValues<'a>, usize),
}

/// The values that make up an input: one call's arguments, or the few that a program reads.
struct InputValues<'a> {
    params: &'a [Param],
    values: Vec<Value>,
}

/// Returns how large a trial's input is, or `None` if it cannot be cut.
pub fn size_of(exercise: &Exercise, trial: &Trial) -> Option<usize> {
    SizeKind::of(exercise, &trial.input).map(|kind| kind.size())
}

/// Makes inputs of doubling sizes by truncating the trial's input. Returns `None` if that input is
/// too small, or cannot be truncated.
pub fn by_cutting(exercise: &Exercise, trial: &Trial) -> Option<SizedInputs> {
    let kind = SizeKind::of(exercise, &trial.input)?;
    let mut sizes = vec![kind.size()];
    while let Some(&last @ 2..) = sizes.last() {
        sizes.push(last.div_ceil(2));
    }
    let cut = |&size: &usize| Some((size, kind.cut(exercise, &trial.input, size)?));
    let (large, small) = sizes.split_at(sizes.len().min(MOST_HALVINGS + 1));
    let smallest = small.iter().rev().find_map(cut);
    let inputs: Vec<_> = smallest.into_iter().chain(large.iter().rev().filter_map(cut)).collect();
    if inputs.len() < FEWEST_SIZES {
        return None;
    }
    Some(SizedInputs { measure: kind.measure(), case: Some(trial.case.name.clone()), inputs })
}

/// Chooses existing cases so that each has about twice the bytes of the previous one, or more.
/// Returns `None` if there are too few. This is for a program whose input format the harness does
/// not know, and so cannot shorten.
pub fn by_choosing(trials: &[&Trial]) -> Result<Option<SizedInputs>> {
    let mut sized = Vec::new();
    for trial in trials {
        let mut bytes = trial.input.bytes()?.len();
        for data in trial.input.files.values() {
            bytes += data.bytes()?.len();
        }
        sized.push((bytes.max(1), &trial.input));
    }
    sized.sort_by_key(|(bytes, _)| std::cmp::Reverse(*bytes));
    let mut inputs: Vec<(usize, Input)> = Vec::new();
    for (bytes, input) in sized {
        // A case with twice the items may have a little less than twice the bytes.
        if inputs.last().is_none_or(|(larger, _)| bytes * 9 <= larger * 5) {
            inputs.push((bytes, input.clone()));
        }
    }
    inputs.reverse();
    if inputs.len() < FEWEST_SIZES {
        return Ok(None);
    }
    Ok(Some(SizedInputs { measure: "bytes of input".to_owned(), case: None, inputs }))
}

impl<'a> SizeKind<'a> {
    fn of(exercise: &'a Exercise, input: &'a Input) -> Option<Self> {
        let arguments = match &input.script {
            Some(script) if script.calls.len() > 1 => return Some(Self::Calls(script)),
            Some(script) => InputValues {
                params: &script.signature(0).params,
                values: script.calls[0].args.clone(),
            },
            None => {
                let (params, text) = (exercise.interface.params()?, input.text().ok()?);
                let value = |(word, param): (&str, &Param)| match word.parse() {
                    Ok(number) if param.kind != Type::String => Value::Int(number),
                    _ => Value::Text(word.to_owned()),
                };
                InputValues {
                    params,
                    values: text.split_whitespace().zip(params).map(value).collect(),
                }
            }
        };
        let indices = || 0..arguments.values.len();
        let longest = indices().max_by_key(|&index| arguments.length(index))?;
        if arguments.length(longest) >= Some(SHORTEST_LONG) {
            return Some(Self::Lengths(arguments, longest));
        }
        let greatest = indices().max_by_key(|&index| arguments.number(index))?;
        arguments.number(greatest)?;
        // If the input also has a short list, the number counts as the size only if its bounds
        // forbid negative values, as for an amount of money.
        let is_count = arguments.params[greatest].min.as_ref().and_then(Value::number) >= Some(0.0);
        if arguments.length(longest).is_some() && !is_count {
            return None;
        }
        Some(Self::Number(arguments, greatest))
    }

    fn size(&self) -> usize {
        match self {
            Self::Calls(script) => script.calls.len(),
            Self::Lengths(arguments, index) => arguments.length(*index).unwrap_or(0),
            Self::Number(arguments, index) => arguments.number(*index).unwrap_or(0),
        }
    }

    fn measure(&self) -> String {
        match self {
            Self::Calls(_) => "calls".to_owned(),
            Self::Lengths(arguments, index) => {
                format!("length of {}", arguments.params[*index].name)
            }
            Self::Number(arguments, index) => arguments.params[*index].name.clone(),
        }
    }

    /// Returns the input at this size, or `None` if that breaks the exercise's bounds.
    fn cut(&self, exercise: &Exercise, whole: &Input, size: usize) -> Option<Input> {
        let (arguments, values) = match self {
            Self::Calls(script) => {
                let script = Script { api: script.api.clone(), calls: script.calls[..size].into() };
                return Some(Input { script: Some(script), ..whole.clone() });
            }
            Self::Lengths(arguments, index) => (arguments, arguments.shortened(*index, size)),
            Self::Number(arguments, index) => {
                let mut values = arguments.values.clone();
                values[*index] = Value::Int(size as i64);
                (arguments, values)
            }
        };
        let Some(script) = &whole.script else {
            let stdin = exercise.interface.input_of(values).ok()?.stdin;
            return Some(Input { stdin, ..whole.clone() });
        };
        let args = Param::check_all(arguments.params, values).ok()?;
        let call = Call { entry: script.calls[0].entry, args };
        let script = Script { api: script.api.clone(), calls: [call].into() };
        Some(Input { script: Some(script), ..whole.clone() })
    }
}

impl InputValues<'_> {
    fn length(&self, index: usize) -> Option<usize> {
        self.params[index].kind.length_of(&self.values[index])
    }

    fn number(&self, index: usize) -> Option<usize> {
        let Value::Int(number) = self.values[index] else { return None };
        usize::try_from(number).ok()
    }

    /// Cuts the argument at `longest` to `size`, and the other long ones in proportion.
    fn shortened(&self, longest: usize, size: usize) -> Vec<Value> {
        let whole = self.length(longest).unwrap_or(size);
        let scaled =
            |amount: usize| (amount as u128 * size as u128).div_ceil(whole as u128) as usize;
        let most_items = self.params[longest].max_len.map(|most| most as f64);
        let shorten = |(index, param): (usize, &Param)| {
            let value = &self.values[index];
            if let Some(length @ SHORTEST_LONG..) = self.length(index) {
                return start_of(&param.kind, value, scaled(length));
            }
            // A number whose maximum equals the list's maximum length is assumed to count items, as
            // a sliding window's width does. So it is scaled down too.
            let has_same_bound =
                most_items.is_some() && param.max.as_ref().and_then(Value::number) == most_items;
            match self.number(index) {
                Some(count) if has_same_bound && count <= whole => Value::Int(scaled(count) as i64),
                _ => value.clone(),
            }
        };
        self.params.iter().enumerate().map(shorten).collect()
    }
}

/// Returns the first `length` items, characters or nodes of a value.
fn start_of(kind: &Type, value: &Value, length: usize) -> Value {
    match value {
        Value::List(slots) if *kind == Type::TreeNode => {
            let mut nodes = slots.iter().enumerate().filter(|(_, slot)| **slot != Value::Null);
            let end = nodes.nth(length - 1).map_or(slots.len(), |(index, _)| index + 1);
            Value::List(slots[..end].to_vec())
        }
        Value::List(items) => Value::List(items[..length].to_vec()),
        Value::Map(entries) => Value::Map(entries[..length].to_vec()),
        Value::Text(text) => Value::Text(text.chars().take(length).collect()),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use harness_base::value::arbitrary::param;

    use super::*;

    #[test]
    fn long_arguments_and_their_counts_shrink_together() {
        let params = [
            param("type = 'list<int>'; max_len = 500"),
            param("type = 'string'"),
            param("type = 'int'; max = 500"),
            param("type = 'int'; max = 9999"),
            param("type = 'string'"),
        ];
        let list = |length: i64| Value::List((0..length).map(Value::Int).collect());
        let text = |length| Value::Text("é".repeat(length));
        let values = vec![list(100), text(40), Value::Int(50), Value::Int(50), text(3)];
        let cut = InputValues { params: &params, values }.shortened(0, 25);
        assert_eq!(cut, [list(25), text(10), Value::Int(13), Value::Int(50), text(3)]);
    }

    #[test]
    fn a_tree_is_cut_by_its_nodes() {
        let tree = |json| serde_json::from_str::<Value>(json).unwrap();
        let chain = tree("[1, null, 2, null, 3, null, 4]");
        assert_eq!(start_of(&Type::TreeNode, &chain, 2), tree("[1, null, 2]"));
    }
}
