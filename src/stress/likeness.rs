//! Tells whether a new input is like an exercise's own cases.
//!
//! A statement often promises more than its parameters' bounds express, such as that a list is
//! sorted, or that `k` is at most the list's length. The harness cannot interpret the statement. So
//! a new input may have a feature such as "unsorted" only if some visible case has that feature
//! too.

use std::collections::HashSet;

use harness_base::value::{Param, Tree, Type, Value};

use crate::exercise::{Answer, Exercise, Input, Trial};

/// Something about a value that a statement might rule out.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Null,
    Negative,
    Zero,
    Empty,
    Unsorted,
    Repeats,
    Ragged,
    NotSquare,
    Character(char),
    /// The number or length is greater than that of the argument at this index.
    Above(usize),
    /// The number or length equals that of the argument at this index.
    EqualTo(usize),
    /// The value is not among the items of the argument at this index.
    AbsentFrom(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    Argument { entry: usize, index: usize },
    Answer,
}

type Features = HashSet<(Position, Feature)>;

pub struct Likeness {
    /// The parameters, if the exercise asks for a whole program. For a function exercise, each
    /// `Input` carries its own signature instead.
    params: Vec<Param>,
    /// The features of the visible cases.
    usual: Features,
    has_cases: bool,
}

impl Likeness {
    pub fn of_visible_cases(exercise: &Exercise) -> Self {
        let params = exercise.interface.params().unwrap_or_default().to_vec();
        let mut likeness = Self { params, usual: Features::new(), has_cases: false };
        let visible = exercise.cases.iter().filter(|case| !case.hidden && !case.is_saved);
        for trial in visible.filter_map(|case| exercise.known_trial(case)) {
            likeness.usual.extend(likeness.of_input(&trial.input));
            likeness.usual.extend(of_answers(&trial));
            likeness.has_cases = true;
        }
        likeness
    }

    pub fn admits_input(&self, input: &Input) -> bool {
        self.has_cases && self.of_input(input).is_subset(&self.usual)
    }

    /// Whether the reference's answers are like those of the visible cases. A reference often
    /// returns -1, null or an empty list for an invalid input, so those answers are admitted only
    /// if a visible case has them too.
    pub fn admits_answers(&self, trial: &Trial) -> bool {
        of_answers(trial).is_subset(&self.usual)
    }

    fn of_input(&self, input: &Input) -> Features {
        let Some(script) = &input.script else {
            let text = input.text().unwrap_or_default();
            let value = |word: &str| serde_json::from_str(word).unwrap_or(Value::Text(word.into()));
            let values: Vec<_> = text.split_whitespace().map(value).collect();
            return of_arguments(0, &self.params, &values);
        };
        let params = |entry: usize| &script.api.entries[entry].params;
        let calls = script.calls.iter();
        calls.flat_map(|call| of_arguments(call.entry, params(call.entry), &call.args)).collect()
    }
}

fn of_answers(trial: &Trial) -> Features {
    let feature = |answer: &Answer| match answer {
        Answer::Value(Value::Null) => Some(Feature::Null),
        Answer::Value(Value::Int(-1)) => Some(Feature::Negative),
        Answer::Value(Value::List(items)) if items.is_empty() => Some(Feature::Empty),
        _ => None,
    };
    let features = trial.expected.iter().filter_map(|expected| feature(&expected.answer));
    features.map(|feature| (Position::Answer, feature)).collect()
}

fn of_arguments(entry: usize, params: &[Param], values: &[Value]) -> Features {
    let arguments = || params.iter().zip(values).enumerate();
    let mut all = Features::new();
    for (index, (param, value)) in arguments() {
        let mut features = Vec::new();
        match (param.kind.present(), value) {
            (Type::TreeNode, Value::List(slots)) => {
                add_features(&Value::List(in_order(&Tree::of(slots))), &mut features)
            }
            _ => add_features(value, &mut features),
        }
        if param.alphabet.is_some() {
            features.retain(|feature| !matches!(feature, Feature::Character(_)));
        }
        for (other_index, (other_param, other)) in arguments() {
            match magnitude(param, value).zip(magnitude(other_param, other)) {
                Some((own, others)) if own > others => features.push(Feature::Above(other_index)),
                Some((own, others)) if own == others => {
                    features.push(Feature::EqualTo(other_index))
                }
                _ => {}
            }
            if matches!(other, Value::List(items) if !items.contains(value)) {
                features.push(Feature::AbsentFrom(other_index));
            }
        }
        all.extend(features.into_iter().map(|it| (Position::Argument { entry, index }, it)));
    }
    all
}

/// Returns a number's value, or the length of anything that has one.
fn magnitude(param: &Param, value: &Value) -> Option<f64> {
    value.number().or(param.kind.length_of(value).map(|length| length as f64))
}

/// Adds the features of a value, and of all that it holds.
fn add_features(value: &Value, features: &mut Vec<Feature>) {
    match value {
        Value::Null => features.push(Feature::Null),
        Value::Text(text) if text.is_empty() => features.push(Feature::Empty),
        Value::Text(text) => features.extend(text.chars().map(Feature::Character)),
        Value::List(items) => {
            add_features_of_list(items, features);
            items.iter().for_each(|item| add_features(item, features));
        }
        Value::Map(entries) if entries.is_empty() => features.push(Feature::Empty),
        Value::Map(entries) => entries.iter().for_each(|(_, item)| add_features(item, features)),
        _ => match value.number() {
            Some(0.0) => features.push(Feature::Zero),
            Some(..0.0) => features.push(Feature::Negative),
            _ => {}
        },
    }
}

fn add_features_of_list(items: &[Value], features: &mut Vec<Feature>) {
    let row_length =
        |item: &Value| if let Value::List(row) = item { Some(row.len()) } else { None };
    let row_lengths: Vec<_> = items.iter().filter_map(row_length).collect();
    let mut sorted: Vec<_> = items.iter().collect();
    sorted.sort_by(|a, b| a.order(b));
    let tests = [
        (Feature::Empty, items.is_empty()),
        (Feature::Unsorted, !sorted.iter().copied().eq(items)),
        (Feature::Repeats, sorted.windows(2).any(|pair| pair[0] == pair[1])),
        (Feature::Ragged, row_lengths.windows(2).any(|pair| pair[0] != pair[1])),
        (Feature::NotSquare, row_lengths.iter().any(|length| *length != items.len())),
    ];
    features.extend(tests.into_iter().filter(|(_, holds)| *holds).map(|(feature, _)| feature));
}

/// Lists a tree's values from left to right. They are sorted if it is a search tree.
fn in_order(tree: &Tree) -> Vec<Value> {
    let (mut values, mut above) = (Vec::new(), Vec::new());
    let mut next = if tree.nodes.is_empty() { None } else { Some(0) };
    loop {
        while let Some(index) = next {
            above.push(index);
            next = tree.nodes[index].children[0];
        }
        let Some(index) = above.pop() else { return values };
        values.push(tree.nodes[index].value.clone());
        next = tree.nodes[index].children[1];
    }
}
