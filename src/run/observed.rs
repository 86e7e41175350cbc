//! Collects what a run produced on each channel.

use std::collections::BTreeMap;

use harness_base::value::wire::PRINT_MARK;
use harness_base::value::{CallResult, Script, Signature, Type, Value};

use crate::exercise::{Answer, Channel, Data, Expectation, Trial};

/// Says what must be collected from a run. It never holds the expected answers.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// If the exit status is judged, a status other than 0 is not a failure in itself.
    pub judges_exit: bool,
    /// Whether the program must wait for another line after the last typed one.
    pub must_ask: bool,
    /// These files are fetched when the run has ended.
    pub files: Vec<String>,
    /// The size of the expected answers, which decides how much extra time the driver gets to pass
    /// values.
    pub answer_bytes: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// The answer on each channel, such as stdout or a file. A channel is left out if the run ended
    /// before its answer was complete.
    pub answers: BTreeMap<Channel, Answer>,
    /// These values were left in the wrong place. Either a call returned what it should have put in
    /// its argument, or it changed its argument and returned nothing.
    pub misplaced: BTreeMap<Channel, Value>,
    /// This says why a wanted answer is missing, as for a file that could not be read.
    pub unusable: BTreeMap<Channel, String>,
    /// If the program ended before it had read every typed line, this is the index of the first
    /// unread one.
    pub unasked: Option<usize>,
}

impl Watch {
    pub fn over<A>(expected: &[Expectation<A>]) -> Self {
        let judges_exit = expected.iter().any(|expectation| expectation.channel == Channel::Exit);
        let file = |e: &Expectation<A>| {
            if let Channel::File(name) = &e.channel { Some(name.clone()) } else { None }
        };
        let must_ask = expected.iter().any(|expectation| expectation.channel == Channel::Asks);
        Self {
            judges_exit,
            must_ask,
            files: expected.iter().filter_map(file).collect(),
            answer_bytes: 0,
        }
    }

    pub fn of(trial: &Trial) -> Self {
        Self { answer_bytes: trial.answer_bytes(), ..Self::over(&trial.expected) }
    }
}

/// Builds the `Observed` of a submission that gives exactly the expected answers.
impl From<&Trial> for Observed {
    fn from(trial: &Trial) -> Self {
        let answers = trial.expected.iter().map(|e| (e.channel.clone(), e.answer.clone()));
        Self { answers: answers.collect(), ..Self::default() }
    }
}

impl Observed {
    /// Collects the answers from a driver's results and from what the calls printed. `null` is the
    /// language's word for no value, such as `None`.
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
            // An argument that still has its first value was not changed in place.
            let given = match signature.watched() {
                Some(watched) if signature.modifies.is_none() => {
                    Some(&script.calls[index].args[watched])
                }
                _ => None,
            };
            if let Some(value) = misplaced
                && value != Value::Null
                && Some(&value) != given
            {
                observed.misplaced.insert(channel.clone(), value);
            }
            observed.answers.insert(channel, answer);
        }
        observed
    }
}

/// Returns a call's answer, and a value that the student may have meant as the answer. That second
/// value is the return value if the argument should have changed, or the argument if a value should
/// have been returned.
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
