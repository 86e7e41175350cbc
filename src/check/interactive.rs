//! Runs an interactive case, in which an interactor talks with the submission and checks it as it
//! runs.

use anyhow::{Context, Result};
use harness_base::excerpt::Excerpt;
use harness_base::text;
use harness_sandbox::{Cancel, Side, Transcript};

use super::difference::{Difference, Ruling};
use super::program::BuiltChecker;
use crate::exercise::{Answer, Channel, Data, Trial};
use crate::run::{Run, Runner};

/// Runs the submission with the interactor. If the submission crashes or exceeds a limit, that
/// failure is the result, whatever the interactor says afterwards.
pub fn run(
    interactor: &BuiltChecker,
    student: &Runner,
    trial: &Trial,
    cancel: &Cancel,
) -> Result<(Run, Ruling)> {
    let nothing = Answer::Output(Data::default());
    let answer = trial.expected.first().map_or(&nothing, |expected| &expected.answer);
    let mut held = None;
    let verdict = interactor.ask_by(&trial.input, answer, &nothing, |interactor, _| {
        Ok(held.insert(student.converse(interactor, &trial.input, cancel)?).interactor.clone())
    });
    let Some(talk) = held else { return Err(verdict.err().context("the interactor was not run")?) };
    let mut run = student.read_conversation(&talk);
    if run.failure.is_some() {
        return Ok((run, Ruling::default()));
    }
    let mut ruling = verdict?;
    let mut said = answered_part(&talk.transcript);
    if let Some(Difference::Refused { message, got, .. }) = ruling.difference.as_deref_mut() {
        let last = talk.transcript.lines().rfind(|said| said.side == Side::Student);
        *got = last.map_or(Excerpt::start_of("«nothing»"), |last| {
            Excerpt::start_of(&text::from_output(&last.text))
        });
        said.extend(message.bytes());
    }
    run.observed.answers.insert(Channel::Stdout, Answer::Output(Data::new(said)));
    Ok((run, ruling))
}

/// Returns the conversation up to the interactor's last line, with the lines in reverse order. This
/// text is used to recognise known mistakes.
fn answered_part(transcript: &Transcript) -> Vec<u8> {
    let answered = transcript.answered.iter().rev();
    answered.flat_map(|said| said.text.iter().chain(b"\n")).copied().collect()
}
