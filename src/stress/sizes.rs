//! How large the inputs of a plan are, in words.

use harness_base::value::{Api, Call, Value};

/// Describes each parameter's sizes, as in `nums of length 0 to 1000` or `target = -9 to 9`.
pub fn of_calls(api: &Api, inputs: &[&[Call]]) -> Vec<String> {
    let mut sizes = Vec::new();
    if api.is_class
        && let Some(counts) = span(inputs.iter().map(|calls| calls.len()))
    {
        sizes.push(format!("{counts} calls"));
    }
    let params = || api.entries.iter().flat_map(|entry| &entry.params);
    for (index, param) in params().enumerate() {
        // Parameters that share a name are described once, whichever functions take them.
        if params().take(index).any(|earlier| earlier.name == param.name) {
            continue;
        }
        let given = || {
            let calls = inputs.iter().copied().flatten();
            let pairs =
                calls.flat_map(|call| api.entries[call.entry].params.iter().zip(&call.args));
            pairs.filter(|(other, _)| other.name == param.name)
        };
        let lengths = span(given().filter_map(|(param, value)| param.kind.length_of(value)));
        let numbers = span(
            given().filter_map(|(_, value)| if let Value::Int(n) = value { Some(n) } else { None }),
        );
        sizes.extend(lengths.map(|span| format!("{} of length {span}", param.name)));
        sizes.extend(numbers.map(|span| format!("{} = {span}", param.name)));
    }
    sizes
}

/// Writes the range of some numbers, as in `3 to 8` or just `3`.
pub fn span<T: Ord + Copy + std::fmt::Display>(all: impl Iterator<Item = T>) -> Option<String> {
    let (least, most) = all.map(|n| (n, n)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(if least == most { least.to_string() } else { format!("{least} to {most}") })
}
