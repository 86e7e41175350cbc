//! Cuts a failed case's input down to what a report shows.

use anyhow::Result;
use harness_base::text;
use harness_base::value::{Script, Separated, Value};

use crate::advice::by_hand;
use crate::exercise::{Answer, Channel, Data, Stdin, Trial};
use crate::outcome::Given;
use crate::run::Run;

const INPUT_LINES: usize = 6;
const CALL_LINES: usize = 12;
const SCREEN_LINES: usize = 12;
const SHOWN_FILES: usize = 3;

/// Returns the case's input as a report shows it, or `None` if it is empty. `failed` is the first
/// channel whose answer was wrong.
pub fn shown(trial: &Trial, run: &Run, failed: Option<&Channel>) -> Result<Option<Given>> {
    if trial.input.test.is_some() {
        let caller = run.test.caller.clone();
        return Ok(caller.map(|(place, code)| Given::Test { place, code }));
    }
    Ok(match (&trial.input.script, failed) {
        (Some(script), Some(Channel::Call(index))) => Some(calls(script, run, *index)?),
        (Some(script), _) => Some(calls(script, run, script.calls.len() - 1)?),
        (None, _) if is_plain(trial) => {
            Some(start_of(&trial.input.bytes()?)).filter(|text| !text.is_empty()).map(Given::Stdin)
        }
        (None, _) => Some(session(trial, run, failed)?),
    })
}

/// Whether the case runs a whole program with no command-line arguments and no input files, and
/// expects it to write no file.
pub fn is_stdin_only(Trial { input, expected, .. }: &Trial) -> bool {
    let is_program = input.script.is_none() && input.test.is_none();
    let writes_file = expected.iter().any(|it| matches!(it.channel, Channel::File(_)));
    is_program && input.argv.is_empty() && input.files.is_empty() && !writes_file
}

/// Whether the program only reads stdin and prints, so that the report need not show its command
/// line.
fn is_plain(Trial { input, expected, case }: &Trial) -> bool {
    let is_piped = matches!(input.stdin, Stdin::Bytes(_)) && !case.binary;
    is_piped
        && !case.checker.is_interactive()
        && input.argv.is_empty()
        && input.files.is_empty()
        && input.commands.run.is_none()
        && expected.iter().all(|e| e.channel == Channel::Stdout)
}

/// Lists the calls up to index `last`. Each call before `last` is shown with its answer. If there
/// are many calls, those in the middle are left out.
fn calls(script: &Script, run: &Run, last: usize) -> Result<Given> {
    let line = |index: usize| -> Result<String> {
        let args = text::shorten(&Separated(&script.calls[index].args).to_string(), 240);
        let call = format!("{}({args})", script.signature(index).name);
        if index == last {
            return Ok(call);
        }
        Ok(match run.observed.answers.get(&Channel::Call(index)) {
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

/// Builds what a report shows of a program's input: the command line, the input files, and either
/// stdin or the whole dialogue with the program.
fn session(trial: &Trial, run: &Run, failed: Option<&Channel>) -> Result<Given> {
    let input = &trial.input;
    let mut parts = Vec::new();
    for (name, data) in input.files.iter().take(SHOWN_FILES) {
        let origin = data.path().map(|path| format!("«a copy of {}»\n", path.display()));
        parts.push((name.clone(), origin.unwrap_or_default() + &start_of(&data.bytes()?)));
    }
    if input.files.len() > SHOWN_FILES {
        parts.push(("files".to_owned(), text::cut_mark(input.files.len() - SHOWN_FILES, "file")));
    }
    let mut command = by_hand::command_line(&[&run.by_hand[..], &input.argv].concat());
    if trial.case.checker.is_interactive() {
        let is_secret =
            trial.case.checker.program().is_some_and(|interactor| interactor.hides_judge_data);
        let given = if is_secret { String::new() } else { start_of(&input.bytes()?) };
        let given = if given.is_empty() { given } else { format!(", and was given\n{given}") };
        parts.push(("interactor".to_owned(), format!("said the lines that end in ⏎{given}")));
    } else if let Stdin::Bytes(data) = &input.stdin {
        let start = start_of(&data.bytes()?);
        if !start.is_empty() {
            parts.push(("input".to_owned(), start));
        }
        if let Some(path) = data.path() {
            command = text::with_input_from(&command, &path.to_string_lossy());
        }
    }
    if let Some(build) = &input.commands.build {
        command = format!("{build}\n{command}");
    }
    let turns = match failed {
        Some(Channel::Turn(turn)) => &run.screen[..run.screen.len().min(turn + 1)],
        _ => &run.screen,
    };
    Ok(Given::Session { command: text::shorten(&command, 400), parts, screen: screen(turns) })
}

/// Returns the text of a dialogue to show: the last lines of the earlier turns, followed by the
/// first lines of the last turn.
fn screen(turns: &[String]) -> String {
    let Some((last, earlier)) = turns.split_last() else { return String::new() };
    let earlier = earlier.concat();
    let lines: Vec<_> = earlier.split_inclusive('\n').collect();
    let cut = lines.len().saturating_sub(SCREEN_LINES);
    let mark = if cut > 0 { text::cut_mark(cut, "line") + "\n" } else { String::new() };
    text::first_lines(&(mark + &lines[cut..].concat() + last), 2 * SCREEN_LINES)
}

fn start_of(bytes: &[u8]) -> String {
    text::first_lines(&Data::shown(bytes), INPUT_LINES)
}

/// Names the turn, stream or file in which the answer differs. Returns `None` for a call, the exit
/// status or stdout, where the report is clear without it.
pub fn place(trial: &Trial, channel: &Channel) -> Option<String> {
    let lines = if let Stdin::Typed(lines) = &trial.input.stdin { lines.as_slice() } else { &[] };
    match channel {
        Channel::Turn(0) => Some("before any input".to_owned()),
        Channel::Turn(typed) => {
            Some(format!("after `{}`", text::shorten(lines.get(typed - 1)?, 24)))
        }
        Channel::Asks => place(trial, &Channel::Turn(lines.len())),
        Channel::Stderr => Some("on stderr".to_owned()),
        Channel::File(name) => Some(name.clone()),
        Channel::Call(_) | Channel::Exit | Channel::Stdout => None,
    }
}
