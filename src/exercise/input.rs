//! A case's input and answer, and how each is written as text.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::Task;
use super::folder::MAX_FILE_BYTES;
use crate::text;
use crate::value::{Param, Separated, Type, Value, line_wire as wire};

#[derive(Clone, Debug)]
pub enum Input {
    Args(Vec<Value>),
    Stdin(Data),
}

/// What a submission gave, or should have.
#[derive(Clone, Debug)]
pub enum Answer {
    Returned(Value),
    Printed(Data),
}

#[derive(Clone, Debug)]
pub enum Data {
    Held(Arc<Vec<u8>>),
    /// Read when it is needed, since a contest's cases may not fit in memory together.
    File(PathBuf),
}

impl Data {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Data::Held(Arc::new(bytes.into()))
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Data::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Data::File(path) => text::read_bytes(path, MAX_FILE_BYTES).map(Cow::Owned),
        }
    }
}

impl Input {
    /// As a checker program reads it and a generator prints it: arguments are a JSON array.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Input::Args(args) => Ok(format!("[{}]\n", Separated(args)).into_bytes().into()),
            Input::Stdin(data) => data.bytes(),
        }
    }

    /// As `--input` takes it.
    pub fn text(&self) -> Result<String> {
        match self {
            Input::Args(args) => Ok(Separated(args).to_string()),
            Input::Stdin(data) => {
                let text = text::from_output(&data.bytes()?);
                Ok(text.strip_suffix('\n').map(str::to_owned).unwrap_or(text))
            }
        }
    }

    /// Ties a frozen answer to its input. Stored in `answers.json`, so it must never change.
    pub fn digest(&self) -> Result<String> {
        Ok(match self {
            Input::Args(args) => super::frozen::digest(&wire::encode_request(args)),
            Input::Stdin(data) => super::frozen::digest(&data.bytes()?),
        })
    }

    /// The input, if it is just one whole number.
    pub fn sole_number(&self) -> Option<usize> {
        self.text().ok()?.trim().parse().ok()
    }
}

impl Answer {
    /// As a checker program reads it: a returned value is JSON.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Answer::Returned(value) => Ok(format!("{value}\n").into_bytes().into()),
            Answer::Printed(data) => data.bytes(),
        }
    }
}

impl Task {
    /// The input made of these values, or how they break the parameters' types or bounds.
    pub fn input_of(&self, values: Vec<Value>) -> Result<Input, String> {
        match self {
            Task::Function(signature) => check_all(&signature.params, values).map(Input::Args),
            Task::Program(_) => {
                let word = |value: Value| {
                    if let Value::Text(text) = value { text } else { value.to_string() }
                };
                self.typed_input(&values.into_iter().map(word).collect::<Vec<_>>().join(" "))
            }
        }
    }

    /// An input from a file or a generator, as `Input::bytes` writes it.
    pub fn read_input(&self, text: &str) -> Result<Input, String> {
        match self {
            Task::Function(_) => {
                let args = serde_json::from_str(text)
                    .map_err(|error| format!("the arguments must be a JSON array: {error}"))?;
                self.input_of(args)
            }
            Task::Program(params) => {
                if let Some(params) = params {
                    let kinds = params
                        .iter()
                        .map(|param| &param.kind)
                        .chain(std::iter::repeat(&Type::String));
                    check_all(
                        params,
                        text.split_whitespace()
                            .zip(kinds)
                            .map(|(word, kind)| typed_value(word, kind))
                            .collect(),
                    )?;
                }
                Ok(Input::Stdin(Data::new(text)))
            }
        }
    }

    /// An input from `--input`: a function's arguments with commas between, or a program's stdin.
    pub fn typed_input(&self, text: &str) -> Result<Input, String> {
        let Task::Function(signature) = self else {
            return self.read_input(&if text.is_empty() || text.ends_with('\n') {
                text.to_owned()
            } else {
                format!("{text}\n")
            });
        };
        let spaced = || serde_json::Deserializer::from_str(text).into_iter().collect();
        match (
            serde_json::from_str(&format!("[{text}]")).or_else(|_| spaced()),
            signature.params.as_slice(),
        ) {
            (Ok(args), _) => {
                self.input_of(args).or_else(|error| self.read_input(text).map_err(|_| error))
            }
            (Err(_), [param]) => self.input_of(vec![typed_value(text, &param.kind)]),
            (Err(_), _) => {
                Err(format!("write the arguments of {signature} as JSON, with commas between them"))
            }
        }
    }

    /// The answer that a spec or `answers.json` writes as this value.
    pub fn answer_of(&self, value: Value) -> Result<Answer, String> {
        match (self, value) {
            (Task::Function(signature), value) => {
                Param::unbounded("the answer", signature.returns.clone())
                    .check(value)
                    .map(Answer::Returned)
            }
            (Task::Program(_), Value::Text(text)) => Ok(Answer::Printed(Data::new(text))),
            (Task::Program(_), other) => {
                Err(format!("a program's answer is the text that it prints, not {}", other.kind()))
            }
        }
    }

    /// An answer from a file, as `Answer::bytes` writes it.
    pub fn read_answer(&self, text: &str) -> Result<Answer, String> {
        self.answer_of(match self {
            Task::Function(_) => serde_json::from_str(text)
                .map_err(|error| format!("the answer must be JSON: {error}"))?,
            Task::Program(_) => Value::Text(text.to_owned()),
        })
    }
}

/// A bare word as a value. One that is not of the type stays text, for `Param::check` to refuse.
fn typed_value(word: &str, kind: &Type) -> Value {
    let parsed =
        serde_json::from_str(word).ok().filter(|_| !matches!(kind, Type::String | Type::Char));
    parsed.unwrap_or_else(|| Value::Text(word.to_owned()))
}

fn check_all(params: &[Param], values: Vec<Value>) -> Result<Vec<Value>, String> {
    if params.is_empty() && !values.is_empty() {
        return Err("this exercise takes no input".to_owned());
    }
    if params.len() != values.len() {
        let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
        return Err(format!(
            "this exercise takes {} ({}), not {}",
            text::count(params.len(), "value"),
            names.join(", "),
            values.len()
        ));
    }
    params.iter().zip(values).map(|(param, value)| param.check(value)).collect()
}
