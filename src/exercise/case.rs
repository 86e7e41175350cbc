//! The one model of a case: what the code is given, and what must be seen on each channel.

use std::sync::Arc;

use harness_base::value::{Claim, Script, Value};

use super::answer::{Answer, AnswersDigest, Channel};
use super::checker::{Checker, Method};
use super::data::Data;
use super::input::Input;
use super::rule::Rule;
use super::score::Scoring;
use super::template::Template;
use super::test_file::Test;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub origin: Origin,
    /// In the order in which they are judged. A reference gives the answers that are absent.
    pub expect: Expect,
    pub checker: Arc<Checker>,
    /// In a group, this case's share of the group's points.
    pub points: f64,
    pub scoring: Scoring,
    /// The cases of a group score all or nothing.
    pub group: Option<String>,
    /// The case is skipped, and scores nothing, if an earlier case of one of these groups failed.
    pub needs: Vec<String>,
    pub hidden: bool,
    /// A student saved it. It is worth no points, and has no say in a rule or a known mistake.
    pub is_saved: bool,
    /// Its files of input and answers are bytes, not text.
    pub binary: bool,
    pub explanation: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Given(Input),
    /// The generator prints the calls or stdin.
    Generated {
        /// The generator's arguments, the seed first.
        args: Vec<String>,
        /// The rest of the input.
        rest: Input,
    },
    /// Likewise a template. That is quick and needs no toolchain, so the input is never frozen.
    Templated {
        template: Template,
        seed: u64,
        rest: Input,
    },
}

impl Origin {
    /// As much of the input as the spec writes out.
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
    /// A reference answers each call, or stdout.
    Usual,
    Listed(Vec<Expectation<Option<Answer>>>),
    /// Nothing is run for it. Such cases follow all others.
    Rule(Rule),
}

#[derive(Clone, Debug)]
pub struct Expectation<A = Answer> {
    pub channel: Channel,
    pub answer: A,
    pub checker: Arc<Checker>,
}

/// A case with its input and every answer at hand.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub input: Input,
    pub expected: Vec<Expectation>,
}

impl Case {
    /// A visible case worth one point, which a reference answers.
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

    /// The case with just this answer, on stdout.
    pub fn printing(self, answer: Answer) -> Self {
        let expect = Expect::Listed(vec![self.checker.on(Channel::Stdout, Some(answer))]);
        Self { expect, ..self }
    }

    pub fn rule(&self) -> Option<&Rule> {
        if let Expect::Rule(rule) = &self.expect { Some(rule) } else { None }
    }

    /// What is judged when the input turns out to be this.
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
    /// Expects what a script claims of each call. A reference answers the calls with no claim.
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
    pub fn on<A>(self: &Arc<Self>, channel: Channel, answer: A) -> Expectation<A> {
        Expectation { channel, answer, checker: self.clone() }
    }
}

impl Trial {
    /// None if an answer is neither written nor given by `answer`.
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

    /// How long its calls' answers are as JSON.
    pub fn answer_bytes(&self) -> usize {
        let of_calls = self.expected.iter().filter(|_| self.input.script.is_some());
        let sizes = of_calls.filter_map(|expected| Some(expected.answer.bytes().ok()?.len()));
        self.digest().map_or_else(|| sizes.sum(), |digest| digest.bytes)
    }

    /// What stands for its answers, if they were too long to freeze.
    pub fn digest(&self) -> Option<&AnswersDigest> {
        self.expected.iter().find_map(|expected| match &expected.answer {
            Answer::Digested(digest) => Some(&**digest),
            _ => None,
        })
    }

    /// The expectations whose answers came from a reference.
    pub fn unwritten(&self) -> impl Iterator<Item = &Expectation> {
        let written = self.case.expectations(&self.input).into_iter().map(|e| e.answer.is_some());
        self.expected
            .iter()
            .zip(written)
            .filter(|(_, written)| !written)
            .map(|(expected, _)| expected)
    }
}
