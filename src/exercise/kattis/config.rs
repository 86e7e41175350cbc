//! Reads a package's settings files. Each type accepts the keys of every version of the format.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use harness_base::text::{self, GuessLog};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;

use super::{METADATA, unsupported};

/// The contents of `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    name: Value,
    pub validation: Words,
    pub validator_flags: Words,
    #[serde(deserialize_with = "or_default")]
    pub limits: PackageLimits,
    #[serde(alias = "scoring")]
    grading: Value,
    pub keywords: Words,
    pub languages: Words,
    pub constants: Constants,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// The keys of `problem.yaml` that have no bearing on a verdict.
const IGNORED_KEYS: [&str; 11] = [
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "allow_file_writing",
    "libraries",
];

#[derive(Default, Deserialize)]
pub struct PackageLimits {
    pub time_limit: Option<f64>,
    pub time_resolution: Option<f64>,
    pub time_multiplier: Option<f64>,
    pub time_safety_margin: Option<f64>,
    #[serde(default, deserialize_with = "or_default")]
    pub time_multipliers: TimeMultipliers,
    pub memory: Option<u64>,
    pub output: Option<u64>,
    pub code: Option<u64>,
    pub validation_time: Option<f64>,
    pub validation_memory: Option<u64>,
    pub validation_output: Option<u64>,
}

#[derive(Default, Deserialize)]
pub struct TimeMultipliers {
    pub ac_to_time_limit: Option<f64>,
    pub time_limit_to_tle: Option<f64>,
}

/// The contents of `testdata.yaml`, `test_group.yaml`, or a case's own `.yaml` file.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<Words>,
    pub args: Option<Words>,
    pub full_feedback: Option<bool>,
    pub on_reject: Option<String>,
    pub grading: Option<String>,
    pub grader_flags: Option<Words>,
    pub accept_score: Option<Words>,
    pub reject_score: Option<Words>,
    pub range: Option<Words>,
    #[serde(flatten)]
    score: ScoreSettings,
    /// The drafts of the format put the score settings under this key.
    scoring: Option<ScoreSettings>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ScoreSettings {
    #[serde(alias = "score")]
    pub max_score: Option<Words>,
    #[serde(alias = "aggregation")]
    pub score_aggregation: Option<String>,
    pub require_pass: Words,
}

/// A list of words. It is written as a list, as one string with blanks between the words, or as a
/// legacy map whose `flags` hold the words.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Value")]
pub struct Words(pub Vec<String>);

/// A package's constants. The keys are `name` and `name.variant`, and the values are the text that
/// replaces them.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "Option<BTreeMap<String, Value>>")]
pub struct Constants(BTreeMap<String, String>);

/// Reads a YAML file, after filling in the constants. An absent or empty file gives the defaults.
pub fn read<T: DeserializeOwned + Default>(
    path: &Path,
    constants: &Constants,
    log: &GuessLog,
) -> Result<T> {
    if !path.is_file() {
        return Ok(T::default());
    }
    let text = constants.applied_to(&log.read(path, text::MIB)?);
    // The last of two equal keys wins, as it does in the tools that packages are written with.
    let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins };
    serde_saphyr::from_str_with_options(&text, options)
        .map(Option::unwrap_or_default)
        .map_err(|error| anyhow!("{} is not valid: {error}", path.display()))
}

/// Reads the time limit from the files that DOMjudge and other tools keep beside `problem.yaml`.
pub fn time_limit_beside(folder: &Path, log: &GuessLog) -> Result<Option<f64>> {
    let read = |name| {
        let path = folder.join(name);
        path.is_file().then(|| log.read(&path, text::MIB)).transpose()
    };
    let from_ini = |ini: String| {
        let mut pairs = ini.lines().filter_map(|line| line.split_once('='));
        pairs.find(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value.to_owned())
    };
    let (file, written) = match read(".timelimit")? {
        Some(written) => (".timelimit", Some(written)),
        None => ("domjudge-problem.ini", read("domjudge-problem.ini")?.and_then(from_ini)),
    };
    let seconds = written.map(|written| written.trim().trim_matches(['\'', '"']).parse());
    seconds.transpose().with_context(|| format!("the time limit in {file} is not a number"))
}

impl Metadata {
    pub fn is_legacy(&self) -> Result<bool> {
        match self.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => Ok(true),
            Some("2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" | "draft") => Ok(false),
            Some(other) => unsupported(&format!("version {other} of the format")),
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.kind.has("interactive") || self.validation.has("interactive")
    }

    pub fn is_scoring(&self) -> bool {
        self.kind.has("scoring")
    }

    pub fn refuse_unsupported(&self) -> Result<()> {
        for word in self.kind.0.iter().chain(&self.validation.0) {
            match word.as_str() {
                "pass-fail" | "scoring" | "default" | "custom" | "score" | "interactive" => {}
                "multi-pass" | "submit-answer" => {
                    return unsupported(&format!("{word} judging"));
                }
                _ => bail!("`{word}` in {METADATA} is neither a `type` nor a kind of `validation`"),
            }
        }
        if self.is_scoring() && self.grading["objective"] == "min" {
            return unsupported("custom scoring (`objective: min`)");
        }
        Ok(())
    }

    pub fn warnings(&self) -> Vec<String> {
        let unknown = self.others.keys().filter(|key| !IGNORED_KEYS.contains(&key.as_str()));
        unknown
            .map(|key| format!("{METADATA} has the unknown key `{key}`, which is ignored"))
            .collect()
    }

    pub fn title(&self) -> Option<String> {
        match &self.name {
            Value::Null => None,
            Value::Object(names) => names.get("en").or(names.values().next()).map(plain),
            name => Some(plain(name)),
        }
    }
}

impl Settings {
    /// Fills in the settings that a group or case leaves out from those of its parent. The score
    /// settings are never inherited.
    pub fn under(self, parent: &Self) -> Self {
        let parent = parent.clone();
        // A group that sets its own `accept_score` does not inherit its parent's `range`, since
        // `accept_score` says more exactly what the group's cases are worth.
        let inherited_range = if self.accept_score.is_none() { parent.range } else { None };
        Self {
            range: self.range.or(inherited_range),
            output_validator_args: self.output_validator_args.or(parent.output_validator_args),
            args: self.args.or(parent.args),
            full_feedback: self.full_feedback.or(parent.full_feedback),
            on_reject: self.on_reject.or(parent.on_reject),
            grading: self.grading.or(parent.grading),
            grader_flags: self.grader_flags.or(parent.grader_flags),
            accept_score: self.accept_score.or(parent.accept_score),
            reject_score: self.reject_score.or(parent.reject_score),
            ..self
        }
    }

    pub fn score(&self) -> &ScoreSettings {
        self.scoring.as_ref().unwrap_or(&self.score)
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

impl From<Value> for Words {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::default(),
            Value::Array(items) => Self(items.iter().map(plain).collect()),
            Value::Object(mut map) => map.remove("flags").unwrap_or_default().into(),
            scalar => Self(plain(&scalar).split_whitespace().map(str::to_owned).collect()),
        }
    }
}

impl Constants {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Replaces each `{{name}}` in the text with that constant's value.
    pub fn applied_to(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (name, value)| {
            text.replace(&["{{", name, "}}"].concat(), value)
        })
    }
}

impl From<Option<BTreeMap<String, Value>>> for Constants {
    fn from(written: Option<BTreeMap<String, Value>>) -> Self {
        let mut all = BTreeMap::new();
        for (name, value) in written.unwrap_or_default() {
            let own = plain(value.get("value").unwrap_or(&value));
            for (variant, value) in value.as_object().into_iter().flatten() {
                all.insert(format!("{name}.{variant}"), plain(value));
            }
            all.insert(format!("{name}.value"), own.clone());
            all.insert(name, own);
        }
        Self(all)
    }
}

fn plain(scalar: &Value) -> String {
    scalar.as_str().map_or_else(|| scalar.to_string(), str::to_owned)
}

/// Reads a null as the default. Package templates often leave a key with all its entries commented
/// out, which YAML reads as null.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
