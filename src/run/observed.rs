//! What a run showed on each channel.

use std::collections::BTreeMap;

use harness_base::value::wire::PRINT_MARK;
use harness_base::value::{CallResult, Script, Signature, Type, Value};

use crate::exercise::{Answer, Channel, Data, Expectation, Trial};

/// What is wanted of a run, as far as running it must know. Never the answers themselves.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// The status is judged, so one other than 0 is not a failure in itself.
    pub judges_exit: bool,
    /// The files to fetch when it has ended.
    pub files: Vec<String>,
    /// How large the answers are, for the driver is given time to pass them.
    pub answer_bytes: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// Only the channels that were complete when the run ended.
    pub answers: BTreeMap<Channel, Answer>,
    /// What a call left in the wrong place: the value that it returned where its argument was to
    /// change, or that argument where it returned nothing.
    pub misplaced: BTreeMap<Channel, Value>,
    /// Why a file that was wanted could not be had.
    pub unusable: BTreeMap<Channel, String>,
    /// The index of the first line to type that the program ended without asking for.
    pub unasked: Option<usize>,
}

impl Watch {
    pub fn over<A>(expected: &[Expectation<A>]) -> Self {
        let judges_exit = expected.iter().any(|expectation| expectation.channel == Channel::Exit);
        let file = |e: &Expectation<A>| {
            if let Channel::File(name) = &e.channel { Some(name.clone()) } else { None }
        };
        Self { judges_exit, files: expected.iter().filter_map(file).collect(), answer_bytes: 0 }
    }

    pub fn of(trial: &Trial) -> Self {
        Self { answer_bytes: trial.answer_bytes(), ..Self::over(&trial.expected) }
    }
}

/// What a submission that gave just these answers would show.
impl From<&Trial> for Observed {
    fn from(trial: &Trial) -> Self {
        let answers = trial.expected.iter().map(|e| (e.channel.clone(), e.answer.clone()));
        Self { answers: answers.collect(), ..Self::default() }
    }
}

impl Observed {
    /// `null` is the language's word for no value.
    pub fn of_calls(script: &Script, results: Vec<CallResult>, stdout: &[u8], null: &str) -> Self {
        let mut observed = Self::default();
        let mut printed = stdout.split(|&byte| byte == PRINT_MARK).skip(1).step_by(2);
        for (index, result) in results.into_iter().enumerate().take(script.calls.len()) {
            let (signature, channel) = (script.signature(index), Channel::Call(index));
            let output = signature.prints.then(|| printed.next().unwrap_or_default());
            let (answer, misplaced) = match (result, output) {
                (CallResult::Missing(_), _) => break,
                (CallResult::Raised(raised), _) => (Answer::Raised(raised), None),
                (CallResult::Returned { value, .. }, Some(output)) => {
                    (Answer::Output(Data::new(output)), Some(value))
                }
                (CallResult::Returned { value, argument }, None) => {
                    let (answer, misplaced) = answer_of(signature, value, argument, null);
                    (Answer::Value(answer), misplaced)
                }
            };
            // An argument that is as it was given was not changed in place.
            let watched = signature.watched().filter(|_| signature.modifies.is_none());
            let given = watched.map(|watched| &script.calls[index].args[watched]);
            let misplaced = misplaced.filter(|value| *value != Value::Null && Some(value) != given);
            observed.misplaced.extend(misplaced.map(|value| (channel.clone(), value)));
            observed.answers.insert(channel, answer);
        }
        observed
    }
}

/// A call's answer, and whichever of its result and its argument is no part of that.
fn answer_of(
    signature: &Signature,
    value: Value,
    argument: Option<Value>,
    null: &str,
) -> (Value, Option<Value>) {
    let value = match (value, &signature.returns) {
        (Value::Null, kind) if kind.admit(Value::Null).is_err() => Value::Other(null.to_owned()),
        (value, _) => value,
    };
    match (signature.returns == Type::Nothing, signature.modified().is_some()) {
        (true, false) => (Value::Null, None),
        (true, true) => (argument.unwrap_or(Value::Null), Some(value)),
        (false, true) => (Value::List(vec![value, argument.unwrap_or(Value::Null)]), None),
        (false, false) => (value, argument),
    }
}
