//! The answers that a run gives, and the channels on which it gives them.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use anyhow::{Result, bail};
use harness_base::text;
use harness_base::value::{Claim, Raised, Script, Signature, Value};
use serde::{Deserialize, Serialize};

use super::data::Data;

/// A place where a run gives an answer, such as stdout or the result of a call.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    /// The result of the call at this index of the script.
    Call(usize),
    /// The text that is printed after this many typed lines, and before the next one is typed.
    Turn(usize),
    /// Whether the program waits for another line after the last typed one. Its answer is empty,
    /// and is present only if the program waits.
    Asks,
    /// The exit status. If a case expects nothing here, the status must be 0.
    Exit,
    /// Standard output. If lines are typed, this is only the text that follows the last line.
    Stdout,
    Stderr,
    /// The file of this name in the program's working folder.
    File(String),
}

/// What a submission gave on one channel, or what it should have given.
#[derive(Clone, Debug)]
pub enum Answer {
    /// Bytes that were printed, or written to a file.
    Output(Data),
    /// The value that a call returned, the argument that it modified, or a list of both.
    Value(Value),
    /// An error that a call raised. An expected error lists the kinds that are accepted, and an
    /// empty list accepts any error.
    Raised(Raised),
    Status(ExitStatus),
    /// An expected answer that was too long to store. Every call of the case holds the same digest,
    /// which covers all their answers together.
    Digested(Arc<AnswersDigest>),
}

/// What `answers.json` stores for a case in place of answers that are too long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnswersDigest {
    /// The case's name, which is stored only for people who read the file.
    pub case: String,
    pub digest: String,
    /// The length in bytes of the answers, written as JSON.
    pub bytes: usize,
}

const DIGESTED: &str = "this answer is too long to be stored, so only `harness test` can judge it";

/// An exit status. Only an expected status can be `NonZero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Exactly(i32),
    NonZero,
}

impl Answer {
    /// Converts a claim, which is the `-> VALUE` or `raises` written after a call in a spec, into
    /// an `Answer`. `Signature::check_answer` must already have accepted the value.
    pub fn claimed(signature: &Signature, claim: Claim) -> Self {
        match claim {
            Claim::Answers(Value::Text(text)) if signature.prints => {
                Answer::Output(Data::new(text))
            }
            Claim::Answers(value) => Answer::Value(value),
            Claim::Raises(kinds) => Answer::Raised(Raised { kinds, ..Raised::default() }),
        }
    }

    /// Returns the answer in the form that follows a call in a spec: `-> VALUE` or `raises`.
    pub fn claim(&self) -> Result<Claim> {
        Ok(match self {
            Answer::Output(data) => Claim::Answers(Value::Text(text::from_output(&data.bytes()?))),
            Answer::Value(value) => Claim::Answers(value.clone()),
            Answer::Raised(raised) => Claim::Raises(raised.kinds.clone()),
            Answer::Status(ExitStatus::Exactly(status)) => {
                Claim::Answers(Value::Int((*status).into()))
            }
            Answer::Status(ExitStatus::NonZero) => {
                Claim::Answers(Value::Text("nonzero".to_owned()))
            }
            Answer::Digested(_) => bail!(DIGESTED),
        })
    }

    /// Writes a script as the text of a spec's `calls`, with each known answer after its call.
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

    /// Returns the answer as a checker program reads it. A value is written as JSON.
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

impl fmt::Display for ExitStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ExitStatus::Exactly(status) => write!(f, "status {status}"),
            ExitStatus::NonZero => f.write_str("a status other than 0"),
        }
    }
}
