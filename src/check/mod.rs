//! The checkers. Each compares an answer with the expected one, and describes any mismatch as a
//! `Difference`.

mod board;
mod bytes;
mod calls;
mod close_pairs;
mod difference;
mod digest;
mod equivalence;
mod interactive;
mod kattis;
mod layout;
mod nodes;
mod number;
mod program;
mod search;
mod sketch;
mod tokens;
mod trimmed;
mod value;

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
pub use difference::{Checked, Difference, Items, Ruling};
pub use digest::of_expected as digest_of;
use harness_base::text;
use harness_base::value::{Signature, Value};
use harness_sandbox::Cancel;
pub use trimmed::trim_like_javascript;
pub use value::canonical;

use crate::compile::{Build, Engine};
use crate::exercise::{
    Answer, Channel, Checker, Exercise, ExitStatus, Expectation, Input, Method, Puzzle, Stdin,
    Trial,
};
use crate::queens;
use crate::run::{Observed, Run, Runner, Watch};

/// An exercise's checkers, ready for use.
pub struct Check<'a> {
    engine: &'a Engine,
    exercise: &'a Exercise,
    strict: bool,
    /// The build of each checker program, by `CheckerProgram::path`.
    programs: HashMap<&'a str, Build>,
}

impl<'a> Check<'a> {
    pub fn new(engine: &'a Engine, exercise: &'a Exercise, strict: bool) -> Result<Self> {
        let mut programs = HashMap::new();
        for checker in exercise.checker_programs() {
            programs.insert(checker.path.as_str(), engine.build_tool(&checker.program, "checker")?);
        }
        Ok(Self { engine, exercise, strict, programs })
    }

    /// Runs a case. For an interactive case this also returns the ruling, because the interactor
    /// gives it during the run.
    pub fn run(
        &self,
        runner: &Runner,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<(Run, Option<Ruling>)> {
        let checker = &trial.case.checker;
        if !checker.is_interactive() {
            return Ok((runner.run(&trial.input, &Watch::of(trial), cancel)?, None));
        }
        let (run, ruling) = interactive::run(&self.call_of(checker)?, runner, trial, cancel)?;
        Ok((run, Some(ruling.scored(&trial.case)?)))
    }

    pub fn accepts(&self, trial: &Trial, observed: &Observed) -> bool {
        self.ruling_for(trial, observed).is_ok_and(|(ruling, _)| ruling.difference.is_none())
    }

    /// Returns the ruling on a whole case, and the channel whose answer differs. `Err` means that a
    /// checker itself failed.
    pub fn ruling_for(
        &self,
        trial: &Trial,
        observed: &Observed,
    ) -> Result<(Ruling, Option<Channel>)> {
        if let Some(wanted) = trial.digest() {
            let (difference, channel) = digest::compare(trial, wanted, observed).unzip();
            return Ok((difference.into(), channel.flatten()));
        }
        let (mut whole, mut differing) = (Ruling::default(), None);
        // If the program ended without reading a line, nothing that is expected after that line can
        // be judged.
        let was_reached = |expected: &&Expectation| {
            observed
                .unasked
                .is_none_or(|line| matches!(expected.channel, Channel::Turn(turn) if turn < line))
        };
        for expected in trial.expected.iter().take_while(was_reached) {
            let ruling = self.ruling_on(expected, &trial.input, observed)?.scored(&trial.case)?;
            if whole.add(ruling.with_format_credit(expected.checker.format_credit)) {
                differing = Some(expected.channel.clone());
            }
            if whole.is_final() {
                return Ok((whole, differing));
            }
        }
        if let (Some(index), Stdin::Typed(lines)) = (observed.unasked, &trial.input.stdin) {
            let (number, line) = (index + 1, text::shorten(&lines[index], 40));
            let unasked =
                format!("it ended without asking for line {number} of the input, `{line}`");
            whole.add(Difference::Said(unasked).into());
            differing = None;
        }
        Ok((whole, differing))
    }

    /// Returns the ruling on one channel of a case, or `None` if the checker itself fails.
    pub fn ruling_on_channel(
        &self,
        trial: &Trial,
        channel: &Channel,
        observed: &Observed,
    ) -> Option<Ruling> {
        let mut whole = Ruling::default();
        for expected in trial.expected.iter().filter(|expected| expected.channel == *channel) {
            whole.add(self.ruling_on(expected, &trial.input, observed).ok()?);
        }
        Some(whole)
    }

    fn ruling_on(
        &self,
        expected: &Expectation,
        input: &Input,
        observed: &Observed,
    ) -> Result<Ruling> {
        let Some(got) = observed.answers.get(&expected.channel) else {
            let why = observed.unusable.get(&expected.channel).cloned();
            return Ok(why.map_or(Difference::Absent, Difference::Said).into());
        };
        let called = match (&expected.channel, &input.script) {
            (Channel::Call(index), Some(script)) => Some(script.signature(*index)),
            _ => None,
        };
        let ruling = self.compare(expected, input, called, got)?;
        if let (Some(Difference::NoOutput), Some(words)) =
            (ruling.difference.as_deref(), empty_answer_message(&expected.channel, input))
        {
            return Ok(Difference::Said(words.to_owned()).into());
        }
        if ruling.difference.is_some()
            && let Some((signature, value)) = called.zip(observed.misplaced.get(&expected.channel))
        {
            let instead =
                Answer::claimed(signature, harness_base::value::Claim::Answers(value.clone()));
            if self
                .compare(expected, input, called, &instead)
                .is_ok_and(|other| other.difference.is_none())
            {
                return Ok(calls::misplaced(signature).into());
            }
        }
        Ok(ruling)
    }

    fn compare(
        &self,
        expected: &Expectation,
        input: &Input,
        called: Option<&Signature>,
        got: &Answer,
    ) -> Result<Ruling> {
        let Expectation { answer: wanted, checker, .. } = expected;
        Ok(match (wanted, got, called) {
            (Answer::Raised(wanted), Answer::Raised(got), _) => {
                calls::raised(wanted, Some(got)).into()
            }
            (Answer::Raised(wanted), ..) => calls::raised(wanted, None).into(),
            (_, Answer::Raised(got), _) => calls::unwanted_error(got).into(),
            (Answer::Status(wanted), Answer::Status(got), _) => status(*wanted, *got).into(),
            (Answer::Value(_), _, Some(signature)) if signature.has_no_answer() => {
                Ruling::default()
            }
            (Answer::Value(value), Answer::Value(got), Some(signature)) => {
                match calls::admit(signature, value, got) {
                    Err(difference) => Err(difference).into(),
                    Ok(got) if checker.program().is_some() => {
                        self.ask(checker, input, wanted, &Answer::Value(got))?
                    }
                    Ok(got) => self.values(checker, input, signature, value, &got).into(),
                }
            }
            (Answer::Output(_), Answer::Output(_), _) => {
                self.outputs(checker, input, wanted, got)?
            }
            (
                Answer::Status(_) | Answer::Value(_) | Answer::Output(_) | Answer::Digested(_),
                ..,
            ) => Difference::Absent.into(),
        })
    }

    fn values(
        &self,
        checker: &Checker,
        input: &Input,
        signature: &Signature,
        expected: &Value,
        got: &Value,
    ) -> Checked {
        let checked = calls::compare(signature, checker, expected, got);
        if checked.is_ok() || self.exercise.puzzle != Some(Puzzle::Queens) {
            return checked;
        }
        // Wrong lists of queens' boards are explained with drawings, rather than as plain values.
        let (order, tolerance) = (checker.order, checker.tolerance);
        let rules = equivalence::Equivalence { kind: &signature.returns, order, tolerance };
        match input.sole_number().and_then(|size| board::listed(&rules, size, expected, got)) {
            Some(drawn) => Err(Box::new(drawn)),
            None => checked,
        }
    }

    fn outputs(
        &self,
        checker: &Checker,
        input: &Input,
        expected: &Answer,
        got: &Answer,
    ) -> Result<Ruling> {
        let strict = checker.strict || self.strict;
        let bytes = || -> Result<_> { Ok((expected.bytes()?, got.bytes()?)) };
        let as_text = |compare: &dyn Fn(&str, &str) -> Checked| {
            bytes().map(|(expected, got)| layout::as_text(&expected, &got, compare))
        };
        Ok(match &checker.method {
            Method::Equal => as_text(&|expected, got| tokens::compare(expected, got, checker))?,
            Method::Exact if checker.ignores_final_blank_lines && !strict => {
                let trimmed = |text: &str| format!("{}\n", text.trim_ascii_end());
                as_text(&|expected, got| {
                    layout::exact(&trimmed(expected), &trimmed(got), strict, checker.ignore_case)
                })?
            }
            Method::Exact => {
                as_text(&|expected, got| layout::exact(expected, got, strict, checker.ignore_case))?
            }
            Method::Bytes => bytes().map(|(expected, got)| bytes::compare(&expected, &got))?,
            Method::Contains => {
                as_text(&|wanted, got| search::contains(wanted, got, checker.ignore_case))?
            }
            Method::Regex => {
                search::matches(&text::from_output(&expected.bytes()?), &got.bytes()?, checker)?
            }
            Method::Trimmed(test) => {
                trimmed::compare(*test, &expected.bytes()?, &got.bytes()?, strict)?
            }
            Method::Any => Ok(Vec::new()),
            Method::QueensBoard { size } => {
                let size = size
                    .or_else(|| input.sole_number())
                    .filter(|size| (1..=queens::MAX_SIZE).contains(size));
                let size = size.context(
                    "the queens-board checker needs `size`, or an input that is just the size",
                )?;
                board::printed(size, &text::from_output(&got.bytes()?), strict)
            }
            Method::Kattis(flags) => {
                bytes().map(|(expected, got)| kattis::compare(*flags, &expected, &got))?
            }
            Method::Program(_) => return self.ask(checker, input, expected, got),
            Method::Interactive(_) => bail!(
                "the program talks with an interactor, so it has to be run: harness test {}",
                text::shell_word(&self.exercise.id)
            ),
        }
        .into())
    }

    fn ask(
        &self,
        checker: &Checker,
        input: &Input,
        expected: &Answer,
        got: &Answer,
    ) -> Result<Ruling> {
        self.call_of(checker)?.ask(input, expected, got)
    }

    fn call_of<'c>(&'c self, checker: &'c Checker) -> Result<program::BuiltChecker<'c>> {
        let built =
            checker.program().and_then(|own| Some((own, self.programs.get(own.path.as_str())?)));
        let Some((own, build)) = built else { bail!("the checker was not built") };
        let is_verifying = self.exercise.package.as_ref().is_some_and(|it| it.is_being_verified);
        Ok(program::BuiltChecker {
            sandbox: &self.engine.sandbox,
            build,
            protocol: own.protocol,
            args: &own.args,
            guarantee: own.guarantee,
            withholds_judges_words: own.hides_judge_data && !is_verifying,
        })
    }
}

/// Returns the message for an empty answer on this channel, if the usual "nothing was printed"
/// would mislead.
fn empty_answer_message(channel: &Channel, input: &Input) -> Option<&'static str> {
    match (channel, &input.stdin) {
        (Channel::File(_), _) => Some("it is empty; check that it is written to, and closed"),
        (Channel::Stderr, _) => Some("nothing was printed there"),
        (Channel::Turn(_) | Channel::Stdout, Stdin::Typed(_)) => {
            Some("no answer was printed; an unfinished line before a read counts as a prompt")
        }
        (
            Channel::Call(_) | Channel::Asks | Channel::Exit | Channel::Turn(_) | Channel::Stdout,
            _,
        ) => None,
    }
}

fn status(wanted: ExitStatus, got: ExitStatus) -> Option<Difference> {
    let fits = wanted == got || (wanted == ExitStatus::NonZero && got != ExitStatus::Exactly(0));
    (!fits).then(|| Difference::Said(format!("it must end with {wanted}, but it ended with {got}")))
}
