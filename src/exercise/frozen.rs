//! Reads and writes `answers.json`, which saves ("freezes") what an exercise's references,
//! generator and wrong solutions gave. With it, a submission is judged without running any of
//! those.
//!
//! The file is a stored format: one JSON object with these fields. A digest is 16 hexadecimal
//! digits, and `digest.rs` says how an input's digest is made.
//!
//! | Field | Key of each entry | Value |
//! |---|---|---|
//! | `format` | | The number 1 |
//! | `answers` | An input's digest | A `FrozenAnswer`: `case`, `answer` and perhaps `raises` |
//! | `digests` | An input's digest | An `AnswersDigest`: `case`, `digest` and `bytes` |
//! | `inputs` | `Exercise::generation_digest` | The text that the generator printed |
//! | `mistakes` | None; it is a list | A `KnownMistake`: `advice` and `outputs` |
//! | `tests` | `Exercise::listing_digest` or `command_digest` | A `Listing`: `skipped` and `tests` |
//!
//! Only `format` and `answers` must be present. `digests` and `tests` are not written when empty.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use harness_base::draft;
use harness_base::text::MIB;
use harness_base::value::{Claim, Raised, Value};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::digest::digest;
use super::interface::answer_of;
use super::{
    Answer, AnswersDigest, Case, Channel, Data, Exercise, Folder, Input, Listing, Origin, Trial,
};

/// The largest input or answer that is frozen. A larger one is made again when it is needed, so
/// that the file stays quick to read.
const MAX_FROZEN_BYTES: usize = 4 * MIB as usize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Frozen {
    pub format: u32,
    /// The reference's answers by `Input::digest`, so that an edited case never gets a stale
    /// answer. For a file that the program writes, the key is the digest, a space and the file's
    /// name.
    pub answers: BTreeMap<String, FrozenAnswer>,
    /// Hashes that stand in for expected answers that are too long to store, by `Input::digest`.
    /// They are used only for cases whose calls come from a template.
    #[serde(default)]
    pub digests: BTreeMap<String, AnswersDigest>,
    /// The generated inputs, by `Exercise::generation_digest`.
    #[serde(default)]
    pub inputs: BTreeMap<String, String>,
    #[serde(default)]
    pub mistakes: Vec<KnownMistake>,
    /// The tests of each test file, by `Exercise::listing_digest`.
    #[serde(default)]
    pub tests: BTreeMap<String, Listing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrozenAnswer {
    /// The case's name, which is stored only for people who read the file.
    pub case: String,
    /// For a program, this is the text that it printed, or `{"base64": ...}` if that is not UTF-8.
    /// For a single call of an exercise's only function, it is that call's answer. For any other
    /// calls, it is a list with the answer of each.
    pub answer: Value,
    /// The indices of the calls that raise an error, in ascending order. Their answers are null.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub raises: Vec<usize>,
}

/// The outputs of a solution in `wrong/`. A submission that gives the same outputs gets its advice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KnownMistake {
    pub advice: String,
    pub outputs: OutputDigests,
}

/// Maps the digest of each input to the digest of a solution's output for it.
pub type OutputDigests = BTreeMap<String, String>;

impl Default for Frozen {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            answers: BTreeMap::new(),
            digests: BTreeMap::new(),
            inputs: BTreeMap::new(),
            mistakes: Vec::new(),
            tests: BTreeMap::new(),
        }
    }
}

impl Frozen {
    pub const FILE: &str = "answers.json";
    const FORMAT: u32 = 1;

    pub fn read(folder: &Folder) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(text) = folder.read_if_present(Self::FILE)? else { return Ok(Self::default()) };
        let path = folder.path(Self::FILE);
        let damaged = || {
            format!("{} is damaged; delete it and run `harness verify --update`", path.display())
        };
        let Version { format } = serde_json::from_str(&text).with_context(damaged)?;
        ensure!(
            format == Self::FORMAT,
            "{} has format {format}; install a newer harness",
            path.display()
        );
        serde_json::from_str(&text).with_context(damaged)
    }

    /// Returns the JSON with one entry on each line, so that a change is easy to read in a diff.
    pub fn text(&self) -> String {
        let block = |lines: Vec<String>| match lines.as_slice() {
            [] => String::new(),
            lines => format!("\n    {}\n  ", lines.join(",\n    ")),
        };
        let mut answers: Vec<_> = self.answers.iter().collect();
        answers.sort_by_cached_key(|(_, answer)| super::order::natural_order(&answer.case));
        let answers =
            answers.iter().map(|(key, answer)| format!("{}: {}", json!(key), json!(answer)));
        let inputs = self.inputs.iter().map(|(key, text)| format!("\"{key}\": {}", json!(text)));
        let mistakes = self.mistakes.iter().map(|mistake| json!(mistake).to_string());
        let tests = self.tests.iter().map(|(key, Listing { tests, skipped })| {
            let lines = block(tests.iter().map(|test| json!(test).to_string()).collect())
                .replace('\n', "\n  ");
            format!("\"{key}\": {{\"skipped\": {skipped}, \"tests\": [{lines}]}}")
        });
        let tests = (!self.tests.is_empty())
            .then(|| format!(",\n  \"tests\": {{{}}}", block(tests.collect())));
        let digests = self.digests.iter().map(|(key, it)| format!("\"{key}\": {}", json!(it)));
        let digests = (!self.digests.is_empty())
            .then(|| format!(",\n  \"digests\": {{{}}}", block(digests.collect())));
        format!(
            "{{\n  \"format\": {},\n  \"answers\": {{{}}}{},\n  \"inputs\": {{{}}},\n  \"mistakes\": [{}]{}\n}}\n",
            self.format,
            block(answers.collect()),
            digests.unwrap_or_default(),
            block(inputs.collect()),
            block(mistakes.collect()),
            tests.unwrap_or_default()
        )
    }

    /// Replaces the file at `path`. If that fails, the old file is left as it was.
    pub fn write(&self, path: &Path) -> Result<()> {
        draft::replace(path, self.text().as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Makes a trial from the answers in the spec and the frozen ones. Returns `None` if an answer
    /// is missing.
    pub fn trial(&self, case: &Case, input: &Input) -> Option<Trial> {
        let digest = std::cell::LazyCell::new(|| input.digest().ok());
        Trial::answered(case, input, |channel| {
            self.answers.get(&key(digest.as_ref()?, channel))?.on(channel, input)
        })
    }

    /// Makes a trial that is judged by a digest, if a digest was frozen in place of the case's
    /// answers.
    pub fn digested_trial(&self, case: &Case, input: &Input) -> Option<Trial> {
        if !matches!(case.origin, Origin::Templated { .. }) {
            return None;
        }
        let digest = Arc::new(self.digests.get(&input.digest().ok()?)?.clone());
        Trial::answered(case, input, |_| Some(Answer::Digested(digest.clone())))
    }

    /// Freezes a trial's generated input, and the answers that a reference gave for it.
    pub fn add(&mut self, exercise: &Exercise, trial: &Trial) -> Result<()> {
        let Trial { case, input, expected } = trial;
        if let Origin::Generated { args, .. } = &case.origin
            && let Ok(text) = String::from_utf8(input.bytes()?.into_owned())
            && text.len() <= MAX_FROZEN_BYTES
        {
            self.inputs.insert(exercise.generation_digest(args), text);
        }
        let frozen = |answer, raises| FrozenAnswer { case: case.name.clone(), answer, raises };
        let mut due = Vec::new();
        match &input.script {
            Some(script) if trial.unwritten().next().is_some() => {
                let (mut values, mut raises) = (Vec::new(), Vec::new());
                for (index, expectation) in expected.iter().enumerate() {
                    values.push(match expectation.answer.claim()? {
                        Claim::Answers(value) => value,
                        Claim::Raises(_) => {
                            raises.push(index);
                            Value::Null
                        }
                    });
                }
                let sole = if script.sole_args().is_some() { values.pop() } else { None };
                due.push((Channel::Call(0), frozen(sole.unwrap_or(Value::List(values)), raises)));
            }
            Some(_) => {}
            None => {
                for expectation in trial.unwritten() {
                    let value = output_value(expectation.answer.bytes()?.into_owned());
                    due.push((expectation.channel.clone(), frozen(value, Vec::new())));
                }
            }
        }
        for (channel, answer) in due {
            if answer.answer.to_string().len() <= MAX_FROZEN_BYTES {
                self.answers.entry(key(&input.digest()?, &channel)).or_insert(answer);
            }
        }
        Ok(())
    }
}

fn key(digest: &str, channel: &Channel) -> String {
    if let Channel::File(name) = channel { format!("{digest} {name}") } else { digest.to_owned() }
}

fn output_value(bytes: Vec<u8>) -> Value {
    String::from_utf8(bytes).map(Value::Text).unwrap_or_else(|binary| {
        let encoded = BASE64_STANDARD.encode(binary.as_bytes());
        Value::Map(vec![(Value::Text("base64".to_owned()), Value::Text(encoded))])
    })
}

impl FrozenAnswer {
    fn on(&self, channel: &Channel, input: &Input) -> Option<Answer> {
        let (Channel::Call(index), Some(script)) = (channel, &input.script) else {
            let Value::Map(fields) = &self.answer else {
                return answer_of(None, self.answer.clone()).ok();
            };
            let [(_, Value::Text(encoded))] = fields.as_slice() else { return None };
            return Some(Answer::Output(Data::new(BASE64_STANDARD.decode(encoded).ok()?)));
        };
        if self.raises.binary_search(index).is_ok() {
            return Some(Answer::Raised(Raised::default()));
        }
        let value = match &self.answer {
            Value::List(values) if script.sole_args().is_none() => values.get(*index)?,
            sole => sole,
        };
        answer_of(Some(script.signature(*index)), value.clone()).ok()
    }
}

impl Exercise {
    /// Returns the key of a generated input. It is the digest of the generator's source files and
    /// then its arguments, each followed by a NUL byte.
    fn generation_digest(&self, args: &[String]) -> String {
        let sources = (self.generator_program().into_iter())
            .flat_map(|generator| generator.sources.all())
            .map(|file| &file.text);
        digest(&sources.chain(args).flat_map(|part| part.bytes().chain([0])).collect::<Vec<u8>>())
    }

    /// Returns the case's input, or `None` if a generator or a template must be run to get it.
    pub fn known_input(&self, case: &Case) -> Option<Input> {
        match &case.origin {
            Origin::Given(input) => Some(input.clone()),
            Origin::Generated { args, rest } => self
                .generated_input(self.frozen.inputs.get(&self.generation_digest(args))?, rest)
                .ok(),
            Origin::Templated { .. } => None,
        }
    }

    /// Makes an input from the text that the generator printed and the `rest` that the spec gives.
    pub fn generated_input(&self, printed: &str, rest: &Input) -> Result<Input, String> {
        let Input { stdin, script, .. } = self.interface.read_input(printed)?;
        Ok(Input { stdin, script, ..rest.clone() })
    }

    /// Returns the case as a trial, if its input and all its answers are in the spec or frozen.
    pub fn known_trial(&self, case: &Case) -> Option<Trial> {
        self.frozen.trial(case, &self.known_input(case)?)
    }
}
