//! Runs a program that talks with a judge.

use anyhow::{Result, ensure};
use harness_base::text;
use harness_sandbox::{
    Cancel, Close, Conversation, Ending, Limit, Parties, Said, Side, Transcript,
};

use super::failure::RunFailure;
use super::runner::{Run, Runner};
use crate::exercise::{Input, Stdin};

/// How a judge of the Kattis protocol ends when it is satisfied.
const ACCEPTING: Ending = Ending::Exited(42);

impl Runner<'_> {
    /// The case's stdin is the judge's to read, so the program gets only its arguments and files.
    pub fn converse(&self, judge: &Runner, input: &Input, cancel: &Cancel) -> Result<Conversation> {
        let command = self.command_for(input)?;
        let parties = Parties {
            student: (&command, &self.policy),
            judge: (&judge.command, &judge.policy),
            accepting: ACCEPTING,
        };
        let talk = self.confirming_sleep(
            |sandbox| sandbox.converse(parties, cancel),
            |sandbox| sandbox.converse_alone(parties, cancel),
            |talk| talk.student.ending,
        )?;
        ensure!(!cancel.is_cancelled(), "the run was cancelled");
        Ok(talk)
    }

    /// It has no failure if the judge's verdict is to stand.
    pub fn read_conversation(&self, talk: &Conversation) -> Run {
        let student = &talk.student;
        let is_judge_worn_out = matches!(talk.judge.ending, Ending::Exceeded(_));
        let run = match (&talk.close, student.ending) {
            // A program that asks without end leaves the judge more than it can answer in time.
            (_, Ending::Exceeded(Limit::Output | Limit::Cpu)) if is_judge_worn_out => {
                self.failed(student, false)
            }
            // What a program does once the judge has given up on it is not the first fault.
            (Close::JudgeEnded, _) if talk.judge.ending != ACCEPTING => {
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

/// As a terminal would show it to someone who plays the judge.
fn screen(Transcript { first, skipped, last }: &Transcript) -> String {
    let line = |said: &Said| {
        let mut line = text::from_output(&said.text).trim_end_matches('\r').to_owned();
        line.extend((said.cut > 0).then(|| text::cut_mark(said.cut, "byte")));
        match said.side {
            Side::Judge => Stdin::as_typed(&line),
            Side::Student => line + "\n",
        }
    };
    let cut = (*skipped > 0).then(|| text::cut_mark(*skipped, "line") + "\n");
    first.iter().map(line).chain(cut).chain(last.iter().map(line)).collect()
}
