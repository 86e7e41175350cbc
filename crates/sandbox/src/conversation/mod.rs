//! Two commands, each reading what the other prints.
//!
//! ```text
//! student ⇄ pipes ⇄ harness ⇄ pipes ⇄ interactor
//! ```
//!
//! The harness reads all that either side prints, so neither blocks on a full pipe or dies of a
//! broken one. The harness also measures the wall time of both, since only it knows which side is
//! waiting for the other. It closes the interactor's stdin only when the interactor tries to read
//! more. So whether the interactor reached its verdict before end-of-file does not depend on
//! scheduling.

mod speaker;
mod transcript;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use speaker::{Speaker, State};
pub use transcript::{Said, Side, Transcript};

use crate::activity::next_look;
use crate::system::PipedProcess;
use crate::{Cancel, Command, Ending, Limit, Measurements, Policy, Sandbox};

/// The interval at which the states of the student's program and the interactor are polled.
const PERIOD: Duration = Duration::from_millis(10);
/// The most time that is charged between two polls. A longer gap means that the harness itself was
/// suspended, which is neither program's fault.
const LONGEST_GAP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Parties<'a> {
    pub student: (&'a Command, &'a Policy),
    pub interactor: (&'a Command, &'a Policy),
    /// How the interactor exits when it accepts the answer, such as with status 42. If it ends in
    /// any other way, the student's run is cancelled.
    pub accepting: Ending,
}

#[derive(Debug)]
pub struct Conversation {
    /// The `stdout` of both `student` and `interactor` is empty. What they printed is in
    /// `transcript`.
    pub student: Measurements,
    pub interactor: Measurements,
    pub transcript: Transcript,
    pub close: Close,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Close {
    /// The interactor ended, and had not asked for more than the student printed.
    InteractorEnded,
    /// The interactor asked for more, and got the end of input: the student had ended or closed stdout.
    StudentEnded,
    /// Both programs were blocked reading. The student's stdin was then closed, and `withheld` is
    /// what the program printed after that, such as output that it had not flushed.
    Deadlock { withheld: Vec<u8> },
}

impl Sandbox {
    pub fn converse(&self, parties: Parties, cancel: &Cancel) -> Result<Conversation> {
        self.scheduler.shared(|| self.converse_now(parties, cancel))
    }

    /// Like `converse`, but first waits for every other run to end, and keeps new runs from
    /// starting until it is done.
    pub fn converse_alone(&self, parties: Parties, cancel: &Cancel) -> Result<Conversation> {
        self.scheduler.alone(|| self.converse_now(parties, cancel))
    }

    fn converse_now(&self, parties: Parties, cancel: &Cancel) -> Result<Conversation> {
        let Parties { student, interactor, accepting } = parties;
        let [own, interactors] = [student.1.limits, interactor.1.limits];
        // The relay enforces the real wall limits. This longer limit is a backstop for a program
        // that always seems to be running, but whose CPU time cannot be measured.
        let longest = 2 * (own.wall + interactors.wall + interactors.cpu);
        let backend = self.backend();
        let mut relay = Relay {
            interactor: Speaker::start(backend, interactor.0, interactor.1, Duration::MAX)?,
            student: Speaker::start(backend, student.0, student.1, longest)?,
            accepting,
            transcript: Transcript::default(),
            close: Close::InteractorEnded,
            looked: Instant::now(),
            heard: Instant::now(),
        };
        while relay.student.ending().is_none() || relay.interactor.ending().is_none() {
            if cancel.is_cancelled() {
                relay.student.stop(Ending::Cancelled);
                relay.interactor.stop(Ending::Cancelled);
            }
            relay.step()?;
        }
        let finish = |speaker: Speaker| -> Result<Measurements> {
            let (measured, process) = speaker.finish().context("a program has not ended")?;
            backend.release(process);
            Ok(measured)
        };
        let Relay { student, interactor, transcript, close, .. } = relay;
        Ok(Conversation {
            student: finish(student)?,
            interactor: finish(interactor)?,
            transcript,
            close,
        })
    }
}

struct Relay {
    student: Speaker,
    interactor: Speaker,
    accepting: Ending,
    transcript: Transcript,
    close: Close,
    looked: Instant,
    /// When either side last printed.
    heard: Instant,
}

impl Relay {
    fn step(&mut self) -> Result<()> {
        let interactor_may_ask =
            self.student.has_closed_output() && self.interactor.process.is_input_open();
        let pause = if interactor_may_ask { next_look(self.heard.elapsed()) } else { PERIOD };
        let timeout = pause.saturating_sub(self.looked.elapsed());
        PipedProcess::wait_for_any(
            [&mut self.student.process, &mut self.interactor.process],
            timeout,
        )?;
        self.student.notice_end()?;
        self.interactor.notice_end()?;
        self.relay()?;
        if self.interactor.has_closed_output() {
            self.student.end_input();
        }
        if self.interactor.ending().is_some_and(|ending| ending != self.accepting)
            && self.student.ending().is_none()
            && self.close == Close::InteractorEnded
        {
            self.student.stop(Ending::Cancelled);
        }
        if self.looked.elapsed() >= pause {
            self.look()?;
        }
        Ok(())
    }

    fn relay(&mut self) -> Result<()> {
        let [answer, question] = [self.student.read()?, self.interactor.read()?];
        if !answer.is_empty() || !question.is_empty() {
            self.heard = Instant::now();
        }
        if let Close::Deadlock { withheld } = &mut self.close {
            if !answer.is_empty() {
                *withheld = answer;
                self.student.stop(Ending::Cancelled);
            }
            return Ok(());
        }
        self.transcript.add(Side::Interactor, &question);
        self.transcript.add(Side::Student, &answer);
        self.interactor.send(&answer)?;
        Ok(self.student.send(&question)?)
    }

    /// Finds out which side waits for which, and charges idle time to a side that holds the
    /// conversation up.
    fn look(&mut self) -> Result<()> {
        let student = self.student.state()?;
        let interactor = self.interactor.state()?;
        let gap = std::mem::replace(&mut self.looked, Instant::now()).elapsed().min(LONGEST_GAP);
        let is_quiet = !self.student.process.has_unread_output()?
            && !self.interactor.process.has_unread_output()?;
        match (student, interactor) {
            (_, State::Listening { .. }) if self.student.has_closed_output() => {
                self.interactor.end_input();
                if self.close == Close::InteractorEnded {
                    self.close = Close::StudentEnded;
                }
            }
            (State::Listening { is_certain }, State::Listening { is_certain: interactor_too })
                if is_quiet
                    && ((is_certain && interactor_too) || self.student.charge_idle(gap)) =>
            {
                self.close = Close::Deadlock { withheld: Vec::new() };
                self.interactor.stop(Ending::Cancelled);
                self.student.end_input();
            }
            _ => {}
        }
        for (speaker, state) in [(&mut self.student, student), (&mut self.interactor, interactor)] {
            if state == State::Asleep && speaker.charge_idle(gap) {
                speaker.stop(Ending::Exceeded(Limit::Wall));
            }
        }
        Ok(())
    }
}
