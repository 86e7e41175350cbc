//! `answers.json`: what the references, the generator and the known mistakes gave.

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

/// A larger input or answer is made again when it is needed, so that the file stays quick to read.
const MAX_FROZEN_BYTES: usize = 4 * MIB as usize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Frozen {
    pub format: u32,
    /// By `Input::digest`, so that an edited case never meets a stale answer. A file's is followed
    /// by a space and the file's name.
    pub answers: BTreeMap<String, FrozenAnswer>,
    /// In place of the long answers of a template's calls, likewise by `Input::digest`.
    #[serde(default)]
    pub digests: BTreeMap<String, AnswersDigest>,
    /// Generated inputs, by `Exercise::generation_digest`.
    #[serde(default)]
    pub inputs: BTreeMap<String, String>,
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
    /// The tests of each test file, by `Exercise::listing_digest`.
    #[serde(default)]
    pub tests: BTreeMap<String, Listing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrozenAnswer {
    /// For people who read the file.
    pub case: String,
    /// The text printed, or `{"base64": ...}` if it is not UTF-8; the answer of the one call of an
    /// exercise's only function; or a list with the answer of each call.
    pub answer: Value,
    /// The indices of the calls that raise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub raises: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mistake {
    pub advice: String,
    pub outputs: Fingerprint,
}

/// A digest of what a solution gave for each `Input::digest`.
pub type Fingerprint = BTreeMap<String, String>;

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

    /// JSON with a line for each entry, so that a change reads well in a diff.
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

    /// Replaces the file whole, or not at all.
    pub fn write(&self, path: &Path) -> Result<()> {
        draft::replace(path, self.text().as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// The case with its written answers and the frozen ones, if that is all of them.
    pub fn trial(&self, case: &Case, input: &Input) -> Option<Trial> {
        let digest = std::cell::LazyCell::new(|| input.digest().ok());
        Trial::answered(case, input, |channel| {
            self.answers.get(&key(digest.as_ref()?, channel))?.on(channel, input)
        })
    }

    /// The case with a digest for its answers, if that is what was frozen.
    pub fn digested_trial(&self, case: &Case, input: &Input) -> Option<Trial> {
        matches!(case.origin, Origin::Drawn { .. }).then_some(())?;
        let digest = Arc::new(self.digests.get(&input.digest().ok()?)?.clone());
        Trial::answered(case, input, |_| Some(Answer::Digested(digest.clone())))
    }

    /// Adds what the generator and a reference gave for a trial.
    pub fn add(&mut self, exercise: &Exercise, trial: &Trial) -> Result<()> {
        let Trial { case, input, expected } = trial;
        if let Origin::Generated { args, .. } = &case.origin {
            let text = String::from_utf8(input.bytes()?.into_owned()).ok();
            let text = text.filter(|text| text.len() <= MAX_FROZEN_BYTES);
            self.inputs.extend(text.map(|text| (exercise.generation_digest(args), text)));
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
                let sole = script.sole_args().and_then(|_| values.pop());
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
    /// Ties a generated input to the generator's source and arguments.
    pub fn generation_digest(&self, args: &[String]) -> String {
        let sources = (self.generator_program().into_iter())
            .flat_map(|generator| generator.sources.all())
            .map(|file| &file.text);
        digest(&sources.chain(args).flat_map(|part| part.bytes().chain([0])).collect::<Vec<u8>>())
    }

    /// The case's input, unless a generator or a template has to be run for it.
    pub fn known_input(&self, case: &Case) -> Option<Input> {
        match &case.origin {
            Origin::Given(input) => Some(input.clone()),
            Origin::Generated { args, rest } => self
                .generated_input(self.frozen.inputs.get(&self.generation_digest(args))?, rest)
                .ok(),
            Origin::Drawn { .. } => None,
        }
    }

    /// What the generator printed, with the rest of its case's input.
    pub fn generated_input(&self, printed: &str, rest: &Input) -> Result<Input, String> {
        let Input { stdin, script, .. } = self.interface.read_input(printed)?;
        Ok(Input { stdin, script, ..rest.clone() })
    }

    /// The case with its input and answers, if they are all written or frozen.
    pub fn known_trial(&self, case: &Case) -> Option<Trial> {
        self.frozen.trial(case, &self.known_input(case)?)
    }
}
