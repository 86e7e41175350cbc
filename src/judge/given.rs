//! A failed case's input, as a report shows it.

use anyhow::Result;

use crate::exercise::{Answer, Channel, Trial};
use crate::outcome::Given;
use crate::run::Run;
use crate::text;
use crate::value::{Script, Separated, Value};

const INPUT_LINES: usize = 6;
const CALL_LINES: usize = 12;

/// None if it is empty. `failed` is the first channel that went wrong.
pub fn shown(trial: &Trial, run: &Run, failed: Option<&Channel>) -> Result<Option<Given>> {
    Ok(match (&trial.input.script, failed) {
        (Some(script), Some(Channel::Call(index))) => Some(calls(script, run, *index)?),
        (Some(script), _) => Some(calls(script, run, script.calls.len() - 1)?),
        (None, _) => Some(text::first_lines(&trial.input.text()?, INPUT_LINES))
            .filter(|text| !text.is_empty())
            .map(Given::Stdin),
    })
}

/// The calls up to `last`, each earlier one with its answer. A long middle is cut.
fn calls(script: &Script, run: &Run, last: usize) -> Result<Given> {
    let line = |index: usize| -> Result<String> {
        let args = text::shorten(&Separated(&script.calls[index].args).to_string(), 240);
        let call = format!("{}({args})", script.signature(index).name);
        Ok(match run.observed.answers.get(&Channel::Call(index)).filter(|_| index < last) {
            Some(Answer::Value(Value::Null)) if script.signature(index).has_no_answer() => call,
            Some(Answer::Raised(_)) => format!("{call} raises"),
            Some(answer) => format!("{call} {}", text::shorten(&answer.claim()?.to_string(), 60)),
            None => call,
        })
    };
    let cut = (last + 1).saturating_sub(CALL_LINES);
    let mut lines =
        (0..=last).take(1).chain(cut + 1..=last).map(line).collect::<Result<Vec<_>>>()?;
    if cut > 0 {
        lines.insert(1, text::cut_mark(cut, "call"));
    }
    Ok(Given::Call(lines.join("\n")))
}
