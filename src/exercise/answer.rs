//! Where a run is observed, and what is or should be seen there.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use anyhow::{Result, bail};
use harness_base::text;
use harness_base::value::{Claim, Raised, Script, Signature, Value};
use serde::{Deserialize, Serialize};

use super::data::Data;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    /// The call at this index of the script.
    Call(usize),
    /// What is printed after this many typed lines, before the next.
    Turn(usize),
    /// Without it, the status must be 0.
    Exit,
    /// Where lines are typed, what follows the last.
    Stdout,
    Stderr,
    File(String),
}

/// What a submission gave on one channel, or should have.
#[derive(Clone, Debug)]
pub enum Answer {
    /// Printed or written.
    Output(Data),
    /// What a call returned, the argument that it modified, or the pair of them.
    Value(Value),
    /// Where it is expected, any one of the kinds will do, or any error if there is none.
    Raised(Raised),
    Status(Status),
    /// Only ever expected: this call's share in the digest of all its case's answers.
    Digested(Arc<AnswersDigest>),
}

/// What is frozen of a case's calls when their answers are long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnswersDigest {
    /// For people who read the file.
    pub case: String,
    pub digest: String,
    /// How long the answers are as JSON.
    pub bytes: usize,
}

const DIGESTED: &str = "this answer is too long to be stored, so only `harness test` can judge it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Exactly(i32),
    NonZero,
}

impl Answer {
    /// A call's answer, from a claim whose value `Signature::check_answer` has taken.
    pub fn claimed(signature: &Signature, claim: Claim) -> Self {
        match claim {
            Claim::Answers(Value::Text(text)) if signature.prints => {
                Answer::Output(Data::new(text))
            }
            Claim::Answers(value) => Answer::Value(value),
            Claim::Raises(kinds) => Answer::Raised(Raised { kinds, ..Raised::default() }),
        }
    }

    /// As a script or a spec writes it.
    pub fn claim(&self) -> Result<Claim> {
        Ok(match self {
            Answer::Output(data) => Claim::Answers(Value::Text(text::from_output(&data.bytes()?))),
            Answer::Value(value) => Claim::Answers(value.clone()),
            Answer::Raised(raised) => Claim::Raises(raised.kinds.clone()),
            Answer::Status(Status::Exactly(status)) => Claim::Answers(Value::Int((*status).into())),
            Answer::Status(Status::NonZero) => Claim::Answers(Value::Text("nonzero".to_owned())),
            Answer::Digested(_) => bail!(DIGESTED),
        })
    }

    /// The script as a spec writes it, with each answer that there is after its call.
    pub fn script<'a>(
        script: &Script,
        mut answers: impl Iterator<Item = Option<&'a Answer>>,
    ) -> Result<String> {
        let mut text = String::new();
        for index in 0..script.calls.len() {
            text += &script.line(index);
            match answers.next().flatten() {
                Some(Answer::Value(_)) if script.signature(index).has_no_answer() => {}
                Some(answer) => text += &format!(" {}", answer.claim()?),
                None => {}
            }
            text.push('\n');
        }
        Ok(text)
    }

    /// As a checker program reads it: a value is JSON.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        let line = match self {
            Answer::Output(data) => return data.bytes(),
            Answer::Value(value) => format!("{value}\n"),
            Answer::Raised(_) => "raises\n".to_owned(),
            Answer::Status(status) => format!("{status}\n"),
            Answer::Digested(_) => bail!(DIGESTED),
        };
        Ok(line.into_bytes().into())
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Status::Exactly(status) => write!(f, "status {status}"),
            Status::NonZero => f.write_str("a status other than 0"),
        }
    }
}
