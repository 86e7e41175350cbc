//! Whether a submission is run as a program or called by a driver, and how its inputs and answers
//! are read from text.

use std::sync::Arc;

use harness_base::value::{Api, Claim, Param, Script, Signature, Type, Value};

use super::answer::Answer;
use super::data::Data;
use super::input::{Input, Stdin};

#[derive(Debug)]
pub enum Interface {
    Program(ProgramInterface),
    /// Functions or a class, which a driver calls.
    Calls(Arc<Api>),
}

#[derive(Debug, Default)]
pub struct ProgramInterface {
    /// The values that the program reads, if its input is only a few values with blanks between
    /// them.
    pub params: Option<Vec<Param>>,
    /// Whether the input is typed on a terminal, so that only the output after the last line is
    /// judged.
    pub ignores_prompts: bool,
}

impl Interface {
    pub fn api(&self) -> Option<&Arc<Api>> {
        match self {
            Interface::Calls(api) => Some(api),
            Interface::Program(_) => None,
        }
    }

    /// Returns the parameters of the exercise's only function, or the values that its program
    /// reads. Returns `None` if an input is not just a fixed list of values.
    pub fn params(&self) -> Option<&[Param]> {
        match self {
            Interface::Calls(api) => api.sole().map(|signature| signature.params.as_slice()),
            Interface::Program(program) => program.params.as_deref(),
        }
    }

    /// Makes an input from a value for each of `params`. The error says which type or bound a value
    /// breaks.
    pub fn input_of(&self, values: Vec<Value>) -> Result<Input, String> {
        match self {
            Interface::Calls(api) => Script::of_args(api, values).map(Input::from),
            Interface::Program(_) => {
                let word = |value: Value| {
                    if let Value::Text(text) = value { text } else { value.to_string() }
                };
                self.typed_input(&values.into_iter().map(word).collect::<Vec<_>>().join(" "))
            }
        }
    }

    /// Reads an input from a file's text or a generator's output, in the form that `Input::bytes`
    /// writes.
    pub fn read_input(&self, text: &str) -> Result<Input, String> {
        match self {
            Interface::Calls(api) if is_script(api, text) => script(api, text),
            Interface::Calls(_) => {
                let args = serde_json::from_str(text)
                    .map_err(|error| format!("the arguments must be a JSON array: {error}"))?;
                self.input_of(args)
            }
            Interface::Program(program) => {
                if let Some(params) = &program.params {
                    let kinds = params.iter().map(|param| &param.kind);
                    let kinds = kinds.chain(std::iter::repeat(&Type::String));
                    let words = text.split_whitespace().zip(kinds);
                    Param::check_all(
                        params,
                        words.map(|(word, kind)| typed_value(word, kind)).collect(),
                    )?;
                }
                Ok(if program.ignores_prompts {
                    Stdin::Typed(typed_lines(text)?)
                } else {
                    Stdin::Bytes(Data::new(text))
                }
                .into())
            }
        }
    }

    /// Reads an input from `--input`. The text is calls, a function's arguments with commas between
    /// them, or stdin.
    pub fn typed_input(&self, text: &str) -> Result<Input, String> {
        let signature = match self {
            Interface::Calls(api) if is_script(api, text) => return script(api, text),
            Interface::Calls(api) => match Script::of_named_args(api, text) {
                Some(Ok(script)) => return Ok(script.into()),
                // A function of one string takes a bare `a=b` as that string.
                Some(Err(error))
                    if !matches!(self.params(), Some([Param { kind: Type::String, .. }])) =>
                {
                    return Err(error);
                }
                Some(Err(_)) | None => &api.entries[0],
            },
            Interface::Program(_) if text.is_empty() || text.ends_with('\n') => {
                return self.read_input(text);
            }
            Interface::Program(_) => return self.read_input(&format!("{text}\n")),
        };
        let spaced = || serde_json::Deserializer::from_str(text).into_iter().collect();
        let args = serde_json::from_str(&format!("[{text}]")).or_else(|_| spaced());
        match (args, signature.params.as_slice()) {
            (Ok(args), _) => {
                self.input_of(args).or_else(|error| self.read_input(text).map_err(|_| error))
            }
            (Err(_), [param]) => self.input_of(vec![typed_value(text, &param.kind)]),
            (Err(_), _) => {
                Err(format!("write the arguments of {signature} as JSON, with commas between them"))
            }
        }
    }
}

/// Converts a value from a spec or `answers.json` into an answer. `called` is the function that
/// gives the answer, or `None` for a program.
pub fn answer_of(called: Option<&Signature>, value: Value) -> Result<Answer, String> {
    match (called, value) {
        (Some(signature), value) => {
            Ok(Answer::claimed(signature, Claim::Answers(signature.check_answer(value)?)))
        }
        (None, Value::Text(text)) => Ok(Answer::Output(Data::new(text))),
        (None, other) => {
            Err(format!("a program's answer is the text that it prints, not {}", other.kind()))
        }
    }
}

/// Reads an answer from a file's text, in the form that `Answer::bytes` writes.
pub fn read_answer(called: Option<&Signature>, text: &str) -> Result<Answer, String> {
    let value = match called.filter(|signature| !signature.prints) {
        Some(_) => serde_json::from_str(text)
            .map_err(|error| format!("the answer must be JSON: {error}"))?,
        None => Value::Text(text.to_owned()),
    };
    answer_of(called, value)
}

pub fn typed_lines(text: &str) -> Result<Vec<String>, String> {
    match text.lines().find_map(|line| harness_sandbox::untypable(line.as_bytes())) {
        Some(byte) => Err(format!(
            "the control character {byte:#04x} cannot be typed on a terminal; remove it"
        )),
        None => Ok(text.lines().map(str::to_owned).collect()),
    }
}

/// Whether the text must be read as calls. If an exercise has only one function, the text may be
/// its bare arguments instead.
fn is_script(api: &Api, text: &str) -> bool {
    let called = text.split_once('(').map(|(name, _)| name.trim());
    api.sole().is_none_or(|signature| called.is_some_and(|name| signature.rank(name).is_some()))
}

/// Reads calls as an input. Any answers after the calls are dropped, because a reference answers
/// every input that is not a case of the spec.
fn script(api: &Arc<Api>, text: &str) -> Result<Input, String> {
    match Script::parse(api, text) {
        Ok((script, _)) => Ok(script.into()),
        Err(error) if text.trim().contains('\n') => {
            Err(format!("line {}: {}", error.line + 1, error.message))
        }
        Err(error) => Err(error.message),
    }
}

/// Reads a bare word as a value. A word that is not JSON stays text, which `Param::check` refuses
/// if the type is wrong.
fn typed_value(word: &str, kind: &Type) -> Value {
    let is_text = matches!(kind, Type::String | Type::Char);
    if !is_text && let Ok(value) = serde_json::from_str(word) {
        return value;
    }
    Value::Text(word.to_owned())
}
