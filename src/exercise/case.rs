//! A test case: the input that the code is given, and the answer expected on each channel.
//! Programs, functions, classes and unit tests all use this one model.

use std::sync::Arc;

use harness_base::value::{Claim, Script, Value};

use super::answer::{Answer, AnswersDigest, Channel};
use super::checker::{Checker, Method};
use super::data::Data;
use super::input::Input;
use super::project::CommandTest;
use super::rule::Rule;
use super::score::Scoring;
use super::template::Template;
use super::test_file::Test;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub origin: Origin,
    /// The expected answers, in the order in which they are judged. A reference supplies any that
    /// the spec leaves out.
    pub expect: Expect,
    pub checker: Arc<Checker>,
    /// The case's points. In a group, this is the case's share of the group's points.
    pub points: f64,
    pub scoring: Scoring,
    /// The name of the case's group. If one case of a group fails, all of them score nothing.
    pub group: Option<String>,
    /// The case is skipped, and scores nothing, if an earlier case of one of these groups failed.
    pub needs: Vec<String>,
    pub hidden: bool,
    /// Whether a student saved the case. If so, it has no points, and it is left out when rules are
    /// judged and when known mistakes are matched.
    pub is_saved: bool,
    /// Whether the case's input and answer files hold bytes rather than text.
    pub binary: bool,
    pub explanation: Option<String>,
}

/// Where a case's input comes from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The spec gives the whole input.
    Given(Input),
    /// The exercise's generator prints the calls or stdin.
    Generated {
        /// The generator's arguments. The first is the seed.
        args: Vec<String>,
        /// The parts of the input that are not generated, such as `argv` and files.
        rest: Input,
    },
    /// The calls or stdin come from rendering a template. Rendering is quick and needs no
    /// toolchain, so the input is never saved in `answers.json`.
    Templated { template: Template, seed: u64, rest: Input },
}

impl Origin {
    /// Returns the part of the input that is written in the spec.
    pub fn written(&self) -> &Input {
        let (Self::Given(input)
        | Self::Generated { rest: input, .. }
        | Self::Templated { rest: input, .. }) = self;
        input
    }

    pub fn written_mut(&mut self) -> &mut Input {
        let (Self::Given(input)
        | Self::Generated { rest: input, .. }
        | Self::Templated { rest: input, .. }) = self;
        input
    }
}

#[derive(Clone, Debug)]
pub enum Expect {
    /// A reference supplies the answer of each call, or the text on stdout.
    Usual,
    /// These channels are judged. A reference supplies each answer that is `None`.
    Listed(Vec<Expectation<Option<Answer>>>),
    /// The case checks a rule on the code, and has no run of its own. Such cases come after all
    /// others.
    Rule(Rule),
}

/// The answer that is expected on one channel, and the checker that compares it.
#[derive(Clone, Debug)]
pub struct Expectation<A = Answer> {
    pub channel: Channel,
    pub answer: A,
    pub checker: Arc<Checker>,
}

/// A case that is ready to run, because its input and all its expected answers are known.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub input: Input,
    pub expected: Vec<Expectation>,
}

impl Case {
    /// Makes a visible case that is worth one point, and whose answers come from a reference.
    pub fn new(name: impl Into<String>, origin: Origin, checker: Arc<Checker>) -> Self {
        Self {
            name: name.into(),
            origin,
            expect: Expect::Usual,
            checker,
            points: 1.0,
            scoring: Scoring::default(),
            group: None,
            needs: Vec::new(),
            hidden: false,
            is_saved: false,
            binary: false,
            explanation: None,
        }
    }

    pub fn test(&self) -> Option<&Test> {
        self.origin.written().test.as_ref()
    }

    pub fn command_test(&self) -> Option<&CommandTest> {
        self.origin.written().command_test.as_ref()
    }

    /// Whether the case gives the code an input, and so is neither a course's test nor a rule.
    pub fn is_plain(&self) -> bool {
        self.test().is_none() && self.command_test().is_none() && self.rule().is_none()
    }

    /// Returns the case with one expectation only: this answer on stdout.
    pub fn printing(self, answer: Answer) -> Self {
        let expect = Expect::Listed(vec![self.checker.on(Channel::Stdout, Some(answer))]);
        Self { expect, ..self }
    }

    pub fn rule(&self) -> Option<&Rule> {
        if let Expect::Rule(rule) = &self.expect { Some(rule) } else { None }
    }

    /// Returns the channels that are judged for this input, with each answer that is known without
    /// a reference.
    pub fn expectations(&self, input: &Input) -> Vec<Expectation<Option<Answer>>> {
        match (&self.expect, &input.script) {
            (Expect::Listed(listed), _) => listed.clone(),
            (Expect::Rule(_), _) => Vec::new(),
            (Expect::Usual, None) if matches!(self.checker.method, Method::Any) => Vec::new(),
            (Expect::Usual, None) if self.checker.is_interactive() => {
                vec![self.checker.on(Channel::Stdout, Some(Answer::Output(Data::default())))]
            }
            (Expect::Usual, None) => vec![self.checker.on(Channel::Stdout, None)],
            (Expect::Usual, Some(script)) => (0..script.calls.len())
                .map(|index| {
                    let signature = script.signature(index);
                    let is_certain = signature.has_no_answer() && !signature.raises;
                    self.checker
                        .on(Channel::Call(index), is_certain.then_some(Answer::Value(Value::Null)))
                })
                .collect(),
        }
    }
}

impl Expect {
    /// Makes the expectations for a script's calls. A claim is the `-> VALUE` or `raises` that is
    /// written after a call. A reference supplies the answer of each call that has no claim.
    pub fn of_claims(checker: &Arc<Checker>, script: &Script, claims: Vec<Option<Claim>>) -> Self {
        let expectations = claims.into_iter().enumerate().map(|(index, mut claim)| {
            let signature = script.signature(index);
            if signature.has_no_answer() {
                claim.get_or_insert(Claim::Answers(Value::Null));
            }
            checker.on(Channel::Call(index), claim.map(|claim| Answer::claimed(signature, claim)))
        });
        Self::Listed(expectations.collect())
    }
}

impl Checker {
    /// Makes an expectation that this checker judges.
    pub fn on<A>(self: &Arc<Self>, channel: Channel, answer: A) -> Expectation<A> {
        Expectation { channel, answer, checker: self.clone() }
    }
}

impl Trial {
    /// Makes a trial. `answer` supplies the answers that the spec does not give. Returns `None` if
    /// `answer` cannot supply one of them.
    pub fn answered(
        case: &Case,
        input: &Input,
        mut answer: impl FnMut(&Channel) -> Option<Answer>,
    ) -> Option<Self> {
        let expected = case.expectations(input).into_iter().map(|open| {
            let answer = open.answer.or_else(|| answer(&open.channel))?;
            Some(open.checker.on(open.channel, answer))
        });
        let expected = expected.collect::<Option<_>>()?;
        Some(Self { case: case.clone(), input: input.clone(), expected })
    }

    /// Returns the length in bytes of the calls' answers, written as JSON. For a program this is 0.
    pub fn answer_bytes(&self) -> usize {
        if let Some(digest) = self.digest() {
            return digest.bytes;
        }
        if self.input.script.is_none() {
            return 0;
        }
        self.expected.iter().filter_map(|expected| Some(expected.answer.bytes().ok()?.len())).sum()
    }

    /// Returns the hash that stands in for the expected answers, if they were too long to store in
    /// `answers.json`.
    pub fn digest(&self) -> Option<&AnswersDigest> {
        self.expected.iter().find_map(|expected| match &expected.answer {
            Answer::Digested(digest) => Some(&**digest),
            _ => None,
        })
    }

    /// Returns the expectations whose answers came from a reference, and not from the spec.
    pub fn unwritten(&self) -> impl Iterator<Item = &Expectation> {
        let written = self.case.expectations(&self.input).into_iter().map(|e| e.answer.is_some());
        self.expected
            .iter()
            .zip(written)
            .filter(|(_, written)| !written)
            .map(|(expected, _)| expected)
    }
}
