//! `answers.json`: what the references, the generator and the known mistakes gave.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Answer, Case, Exercise, Folder, Input, Origin};
use crate::value::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frozen {
    pub format: u32,
    /// By `Input::digest`, so that an edited case never meets a stale answer.
    pub answers: BTreeMap<String, FrozenAnswer>,
    /// Generated inputs, by `Exercise::generation_digest`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrozenAnswer {
    /// For people who read the file.
    pub case: String,
    /// The value returned, or the text printed.
    pub answer: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
            inputs: BTreeMap::new(),
            mistakes: Vec::new(),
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
}

pub fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

impl Exercise {
    /// Ties a generated input to the generator's source and arguments.
    pub fn generation_digest(&self, args: &[String]) -> String {
        let sources = self
            .generator
            .iter()
            .flat_map(|generator| generator.sources.all())
            .map(|file| &file.text);
        digest(&sources.chain(args).flat_map(|part| part.bytes().chain([0])).collect::<Vec<u8>>())
    }

    /// The case's input, unless the generator has to be run for it.
    pub fn known_input(&self, case: &Case) -> Option<Input> {
        match &case.origin {
            Origin::Given(input) => Some(input.clone()),
            Origin::Generated(args) => {
                self.task.read_input(self.frozen.inputs.get(&self.generation_digest(args))?).ok()
            }
        }
    }

    /// The answer that is written or frozen for a case with this input.
    pub fn known_answer(&self, case: &Case, input: &Input) -> Option<Answer> {
        let frozen = || {
            self.task.answer_of(self.frozen.answers.get(&input.digest().ok()?)?.answer.clone()).ok()
        };
        case.expect.clone().or_else(frozen)
    }
}
