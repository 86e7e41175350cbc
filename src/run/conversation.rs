//! Runs a program that talks with an interactor.

use anyhow::{Result, ensure};
use harness_base::text;
use harness_sandbox::{
    Cancel, Close, Conversation, Ending, Limit, Parties, Said, Sandbox, Side, Transcript,
};

use super::failure::RunFailure;
use super::runner::{Run, Runner};
use crate::exercise::{Input, Stdin};

/// In the Kattis protocol, an interactor exits with status 42 to accept the answer.
const ACCEPTING: Ending = Ending::Exited(42);

impl Runner<'_> {
    /// Runs the program and the interactor together. The interactor reads the case's stdin, so the program
    /// gets only the arguments and files.
    pub fn converse(
        &self,
        interactor: &Runner,
        input: &Input,
        cancel: &Cancel,
    ) -> Result<Conversation> {
        let attempt = |sandbox: &Sandbox, is_alone: bool| {
            let (_place, command, policy) = self.launch_for(input, cancel)?;
            let parties = Parties {
                student: (&command, &policy),
                interactor: (&interactor.command, &interactor.policy),
                accepting: ACCEPTING,
            };
            let converse = if is_alone { Sandbox::converse_alone } else { Sandbox::converse };
            converse(sandbox, parties, cancel)
        };
        let talk = self.confirming_sleep(
            |sandbox| attempt(sandbox, false),
            |sandbox| attempt(sandbox, true),
            |talk| talk.student.ending,
        )?;
        ensure!(!cancel.is_cancelled(), "the run was cancelled");
        Ok(talk)
    }

    /// Turns the student's side of a conversation into a `Run`. If that has no failure, the
    /// interactor's verdict decides the case.
    pub fn read_conversation(&self, talk: &Conversation) -> Run {
        let student = &talk.student;
        let has_interactor_passed_limit = matches!(talk.interactor.ending, Ending::Exceeded(_));
        let run = match (&talk.close, student.ending) {
            // A program that sends queries without end makes the interactor exceed its own output
            // or CPU limit. That counts as the program's failure.
            (_, Ending::Exceeded(Limit::Output | Limit::Cpu)) if has_interactor_passed_limit => {
                self.failed(student, false)
            }
            // The interactor rejected the program first, so a later crash of the program is not
            // reported.
            (Close::InteractorEnded, _) if talk.interactor.ending != ACCEPTING => {
                Run { side_crash: None, ..self.ended(student) }
            }
            (Close::Deadlock { withheld }, ending) if ending != Ending::Exceeded(Limit::Wall) => {
                let failure = Some(deadlock(&talk.transcript, withheld));
                Run { failure, side_crash: None, ..self.ended(student) }
            }
            (_, Ending::Exited(0)) => self.ended(student),
            _ => self.failed(student, false),
        };
        Run { screen: vec![screen(&talk.transcript)], ..run }
    }
}

fn deadlock(transcript: &Transcript, withheld: &[u8]) -> RunFailure {
    let withheld = text::from_output(withheld);
    let last = transcript.lines().next_back().filter(|said| said.side == Side::Student);
    RunFailure::Deadlock {
        withheld: withheld.trim().lines().next().map(|line| text::shorten(line, 40)),
        lacks_newline: last.is_some_and(|said| !said.has_newline),
    }
}

/// Writes the conversation as a terminal would show it if a person played the interactor.
fn screen(Transcript { first, skipped, last, .. }: &Transcript) -> String {
    let line = |said: &Said| {
        let mut line = text::from_output(&said.text).trim_end_matches('\r').to_owned();
        if said.cut > 0 {
            line += &text::cut_mark(said.cut, "byte");
        }
        match said.side {
            Side::Interactor => Stdin::as_typed(&line),
            Side::Student => line + "\n",
        }
    };
    let cut = (*skipped > 0).then(|| text::cut_mark(*skipped, "line") + "\n");
    first.iter().map(line).chain(cut).chain(last.iter().map(line)).collect()
}
