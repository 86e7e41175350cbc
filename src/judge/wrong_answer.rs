//! Makes the advice on a wrong answer that needs the whole output. This is done straight after the
//! run, because an outcome keeps only excerpts.

use std::collections::HashSet;

use harness_base::text;
use harness_base::value::Value;
use harness_languages::{Program, Remark};

use crate::advice::resemblance::{self, Medium};
use crate::advice::stray;
use crate::check::{Check, Difference, Ruling};
use crate::exercise::{Answer, Channel, Data, Exercise, Stdin, Trial};
use crate::outcome::{CaseFailure, Detail, Given};
use crate::run::{Observed, Run};

/// The size in bytes of the largest wrong answer that is analysed to guess at its cause.
const LARGEST_ANSWER: usize = 64 << 10;

pub struct WrongAnswer<'a> {
    pub exercise: &'a Exercise,
    pub check: &'a Check<'a>,
    pub trial: &'a Trial,
    pub run: &'a Run,
    /// The channel on which the answer differs.
    pub channel: &'a Channel,
}

impl WrongAnswer<'_> {
    /// Adds the best guess at the cause that can be made from the output. `program` is `None` for
    /// an executable.
    pub fn add_guess(&self, program: Option<&Program>, detail: &mut Detail) {
        if let Some(remark) = self.on_other_stream().or_else(|| self.stray_text(program?)) {
            detail.suspects.push(remark);
        } else if !detail.printed_answer {
            detail.resemblance = self.resemblance(detail);
        }
    }

    /// Whether a function seems to have printed its answer instead of returning it. That is so if
    /// it returned null, zero, false or an empty value, and printed every word of the expected
    /// answer.
    pub fn is_printed_instead(&self) -> bool {
        let (Some(Answer::Value(expected)), Some(Answer::Value(got))) =
            (self.expected(), self.got())
        else {
            return false;
        };
        let is_nothing = match got {
            Value::Null | Value::Other(_) | Value::Int(0) | Value::Bool(false) => true,
            Value::Double(x) => *x == 0.0,
            Value::Text(text) => text.is_empty(),
            Value::List(items) => items.is_empty(),
            Value::Map(entries) => entries.is_empty(),
            Value::Int(_) | Value::Bool(true) | Value::Cycle { .. } => false,
        };
        if !is_nothing {
            return false;
        }
        let wanted = words(&expected.to_string());
        !wanted.is_empty() && wanted.is_subset(&words(&self.run.stdout))
    }

    fn expected(&self) -> Option<&Answer> {
        let expected = self.trial.expected.iter().find(|it| it.channel == *self.channel)?;
        Some(&expected.answer)
    }

    fn got(&self) -> Option<&Answer> {
        self.run.observed.answers.get(self.channel)
    }

    /// Checks `output` as if the program had given it on `channel`.
    fn check_instead(&self, channel: &Channel, output: &str) -> Option<Ruling> {
        let answers = [(channel.clone(), Answer::Output(Data::new(output)))].into();
        let observed = Observed { answers, ..Observed::default() };
        self.check.ruling_on_channel(self.trial, channel, &observed)
    }

    /// Notices an answer that went to stderr in place of stdout, or the other way round.
    fn on_other_stream(&self) -> Option<Remark> {
        let stdout = self.run.observed.answers.get(&Channel::Stdout).and_then(as_text);
        let stdout = stdout.as_ref().unwrap_or(&self.run.stdout);
        let is_right = |channel: Channel, output: &str| {
            let wanted = self.trial.expected.iter().find(|it| it.channel == channel);
            let is_wanted =
                wanted.and_then(|it| as_text(&it.answer)).is_some_and(|it| !it.trim().is_empty());
            is_wanted
                && !output.trim().is_empty()
                && self.check_instead(&channel, output).is_some_and(|it| it.difference.is_none())
        };
        let words = match self.channel {
            Channel::Stdout if is_right(Channel::Stdout, &self.run.stderr) => {
                "the right text went to standard error (stderr), but it must go to standard output"
            }
            Channel::Stdout | Channel::Stderr
                if self.run.stderr.is_empty() && is_right(Channel::Stderr, stdout) =>
            {
                "the right text went to standard output, but it must go to standard error (stderr)"
            }
            _ => return None,
        };
        Some(Remark::new(words))
    }

    fn stray_text(&self, program: &Program) -> Option<Remark> {
        let is_printed = matches!(self.got()?, Answer::Output(_))
            && matches!(self.channel, Channel::Stdout | Channel::Call(_));
        if !is_printed {
            return None;
        }
        let output = stray::WrongOutput {
            expected: &as_text(self.expected()?)?,
            got: &as_text(self.got()?)?,
            vocabulary: &visible_answers(self.exercise),
            allows_prompts: matches!(self.trial.input.stdin, Stdin::Typed(_)),
            check: &|output| self.check_instead(self.channel, output),
        };
        stray::find(program, &output)
    }

    /// Describes how the wrong answer resembles the expected one. This is done only if the two were
    /// compared directly. With other checkers many answers may be right, so a resemblance to the
    /// expected one means little.
    fn resemblance(&self, detail: &Detail) -> Option<String> {
        let Some(CaseFailure::Answer(difference)) = &detail.fault else { return None };
        let input = match &detail.input {
            Some(Given::Call(input) | Given::Stdin(input)) => input,
            _ => "",
        };
        let (expected, got) = (as_text(self.expected()?)?, as_text(self.got()?)?);
        match **difference {
            Difference::Text { .. } | Difference::Value { .. } => {}
            Difference::Pictured { .. } => {
                return resemblance::beside_input(input, &expected, &got);
            }
            Difference::Format { .. } if resemblance::is_double_spaced(&expected, &got) => {}
            _ => return None,
        }
        let medium = match (self.got()?, self.channel) {
            (_, Channel::File(_)) => Medium::File,
            (Answer::Output(_), _) => Medium::Printed,
            _ => Medium::Returned,
        };
        resemblance::describe(input, &expected, &got, medium)
    }
}

/// Returns a value or an output as text, or `None` if it is longer than `LARGEST_ANSWER`.
fn as_text(answer: &Answer) -> Option<String> {
    match answer {
        Answer::Value(value) => Some(value.to_string()).filter(|it| it.len() <= LARGEST_ANSWER),
        Answer::Output(data) => {
            let bytes = data.bytes().ok().filter(|bytes| bytes.len() <= LARGEST_ANSWER)?;
            Some(text::from_output(&bytes))
        }
        _ => None,
    }
}

/// Joins the answers of the first visible cases. Hidden cases are left out, so that advice cannot
/// reveal their answers.
fn visible_answers(exercise: &Exercise) -> String {
    const MOST_CASES: usize = 30;
    let visible = exercise.cases.iter().filter(|case| !case.hidden).take(MOST_CASES);
    let expected = visible.filter_map(|case| exercise.known_trial(case)).flat_map(|it| it.expected);
    expected.filter_map(|it| as_text(&it.answer)).collect()
}

fn words(text: &str) -> HashSet<String> {
    let words = text.split(|c: char| c.is_whitespace() || "[](){},:='\"".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
