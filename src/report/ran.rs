//! Shows what a run returned, printed and wrote to files, without comparing it with an expected
//! answer.

use anyhow::Result;
use harness_base::text;
use harness_base::value::{Script, Separated, Signature, Value};
use unicode_width::UnicodeWidthStr;

use super::{LABEL_WIDTH, labelled, pad, wrap};
use crate::exercise::{Answer, Channel, Data, ExitStatus, Input};
use crate::run::{Observed, Run};

const ARGUMENT_CHARACTERS: usize = 240;
const ANSWER_CHARACTERS: usize = 100_000;
/// `brief` shows at most this many lines of each output.
const BRIEF_LINES: usize = 20;

/// Lists each call that finished with its result, and then any call that did not finish.
pub fn calls(script: &Script, observed: &Observed, width: usize) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (index, call) in script.calls.iter().enumerate() {
        let signature = script.signature(index);
        let args = text::shorten(&Separated(&call.args).to_string(), ARGUMENT_CHARACTERS);
        lines.extend(labelled("call", &format!("{}({args})", signature.name), width));
        let channel = Channel::Call(index);
        let Some(answer) = observed.answers.get(&channel) else { break };
        lines.extend(result(signature, answer, observed.misplaced.get(&channel), width)?);
    }
    Ok(lines)
}

fn result(
    signature: &Signature,
    answer: &Answer,
    aside: Option<&Value>,
    width: usize,
) -> Result<Vec<String>> {
    let shown = |value: &Value| text::shorten(&value.to_string(), ANSWER_CHARACTERS);
    let returned = |value: &Value| labelled("returned", &shown(value), width);
    let left =
        |name: &str, value: &Value| labelled("left", &format!("{name} = {}", shown(value)), width);
    let aside = aside.map(returned).unwrap_or_default();
    Ok(match (answer, &signature.modifies) {
        (Answer::Raised(raised), _) => {
            let said = raised.kinds.first().into_iter().chain([&raised.message]);
            let said: Vec<_> = said.map(String::as_str).filter(|part| !part.is_empty()).collect();
            labelled("raised", &said.join(": "), width)
        }
        // Neither can occur here: a call has no exit status, and only expected answers are stored
        // as digests.
        (Answer::Status(_) | Answer::Digested(_), _) => Vec::new(),
        (Answer::Output(_), _) => {
            [quoted("printed", &text::from_output(&answer.bytes()?), width), aside].concat()
        }
        (Answer::Value(_), None) if signature.has_no_answer() => Vec::new(),
        (Answer::Value(value), None) => returned(value),
        (Answer::Value(Value::List(pair)), Some(name)) if signature.answer_types().len() == 2 => {
            pair.iter()
                .take(1)
                .flat_map(returned)
                .chain(pair.iter().skip(1).flat_map(|it| left(name, it)))
                .collect()
        }
        (Answer::Value(value), Some(name)) => [left(name, value), aside].concat(),
    })
}

/// Shows a program's arguments, files and stdin, each cut to `most_lines` lines.
pub fn given(input: &Input, most_lines: usize, width: usize) -> Result<Vec<String>> {
    let start = |bytes: &[u8]| text::first_lines(&Data::shown(bytes), most_lines);
    let words: Vec<_> = input.argv.iter().map(|word| text::shell_word(word)).collect();
    let mut lines = Vec::new();
    if !words.is_empty() {
        lines.extend(labelled(
            "arguments",
            &text::shorten(&words.join(" "), ARGUMENT_CHARACTERS),
            width,
        ));
    }
    for (name, data) in &input.files {
        lines.extend(quoted(name, &start(&data.bytes()?), width));
    }
    let stdin = input.bytes()?;
    if input.script.is_none() && !stdin.is_empty() {
        lines.extend(quoted("input", &start(&stdin), width));
    }
    Ok(lines)
}

/// Returns what a program printed, even if it did not finish.
pub fn stdout(run: &Run) -> Result<Vec<u8>> {
    Ok(match run.observed.answers.get(&Channel::Stdout) {
        Some(answer) => answer.bytes()?.into_owned(),
        None => run.stdout.clone().into_bytes(),
    })
}

/// Returns the name and the text of each file that was collected from the run.
pub fn files(observed: &Observed) -> Result<Vec<(&str, String)>> {
    let files = observed.answers.iter().filter_map(|(channel, answer)| match channel {
        Channel::File(name) => Some((name.as_str(), answer)),
        _ => None,
    });
    files.map(|(name, answer)| Ok((name, Data::shown(&answer.bytes()?)))).collect()
}

/// Shows a whole run in a few lines, to go under a case that passed.
pub fn brief(input: &Input, run: &Run, width: usize) -> Result<Vec<String>> {
    let cut = |text: &str| text::first_lines(text, BRIEF_LINES);
    let part = |label: &str, text: &str| match text {
        "" => Vec::new(),
        text => quoted(label, &cut(text), width),
    };
    let mut lines = match &input.script {
        Some(script) => {
            let calls = cut(&calls(script, &run.observed, width)?.join("\n"));
            calls.lines().map(str::to_owned).chain(part("printed", &run.stdout)).collect()
        }
        None if run.screen.is_empty() => {
            quoted("printed", &cut(&Data::shown(&stdout(run)?)), width)
        }
        None => part("terminal", &run.screen.concat()),
    };
    lines.extend(part("stderr", &run.stderr));
    for (name, text) in files(&run.observed)? {
        lines.extend(quoted(name, &cut(&text), width));
    }
    if let Some(status) = status(&run.observed) {
        lines.extend(labelled("ended", &format!("with {status}"), width));
    }
    Ok(lines)
}

/// Returns the exit status, unless it is 0.
pub fn status(observed: &Observed) -> Option<ExitStatus> {
    match observed.answers.get(&Channel::Exit)? {
        Answer::Status(status) => Some(*status).filter(|it| *it != ExitStatus::Exactly(0)),
        Answer::Output(_) | Answer::Value(_) | Answer::Raised(_) | Answer::Digested(_) => None,
    }
}

/// Quotes a program's output under a label, with a vertical bar before each line. Whitespace is
/// preserved.
pub fn quoted(label: &str, output: &str, width: usize) -> Vec<String> {
    if output.is_empty() {
        return labelled(label, "«nothing»", width);
    }
    if label.width() >= LABEL_WIDTH {
        return [wrap(label, width), quoted("", output, width)].concat();
    }
    let (label, indent) = (pad(&text::printable(label), LABEL_WIDTH), pad("", LABEL_WIDTH));
    let lines = output.lines().flat_map(|line| wrap(line, width.saturating_sub(indent.len() + 2)));
    let leads = std::iter::once(&label).chain(std::iter::repeat(&indent));
    leads.zip(lines).map(|(lead, line)| format!("{lead}| {line}")).collect()
}
