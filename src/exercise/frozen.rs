//! `answers.json`: what the references, the generator and the known mistakes gave.

use std::collections::BTreeMap;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Answer, Case, Exercise, Folder, Input, Origin, Task};
use crate::value::Value;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Frozen {
    pub format: u32,
    /// By `Input::digest`, so that an edited case never meets a stale answer.
    pub answers: BTreeMap<String, FrozenAnswer>,
    /// Generated inputs, by `Exercise::generation_digest`.
    #[serde(default)]
    pub inputs: BTreeMap<String, String>,
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrozenAnswer {
    /// For people who read the file.
    pub case: String,
    /// The value returned, or the text printed.
    pub answer: Value,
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

    /// JSON with a line for each entry, so that a change reads well in a diff.
    pub fn text(&self) -> String {
        let block = |lines: Vec<String>| match lines.as_slice() {
            [] => String::new(),
            lines => format!("\n    {}\n  ", lines.join(",\n    ")),
        };
        let mut answers: Vec<_> = self.answers.iter().collect();
        answers.sort_by_cached_key(|(_, answer)| super::cases::natural_order(&answer.case));
        let answers = answers.iter().map(|(key, answer)| format!("\"{key}\": {}", json!(answer)));
        let inputs = self.inputs.iter().map(|(key, text)| format!("\"{key}\": {}", json!(text)));
        let mistakes = self.mistakes.iter().map(|mistake| json!(mistake).to_string());
        format!(
            "{{\n  \"format\": {},\n  \"answers\": {{{}}},\n  \"inputs\": {{{}}},\n  \"mistakes\": [{}]\n}}\n",
            self.format,
            block(answers.collect()),
            block(inputs.collect()),
            block(mistakes.collect())
        )
    }

    /// Replaces the file whole, or not at all.
    pub fn write(&self, path: &Path) -> Result<()> {
        let replace = || -> Result<()> {
            let mut draft = tempfile::Builder::new()
                .permissions(PermissionsExt::from_mode(0o666))
                .tempfile_in(Path::new(".").join(path).with_file_name(""))?;
            draft.write_all(self.text().as_bytes())?;
            draft.persist(path)?;
            Ok(())
        };
        replace().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn answer(&self, task: &Task, input: &Input) -> Option<Answer> {
        task.answer_of(self.answers.get(&input.digest().ok()?)?.answer.clone()).ok()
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
        case.expect.clone().or_else(|| self.frozen.answer(&self.task, input))
    }
}
