//! `harness-progress.toml`: what a workspace remembers.
//!
//! ```toml
//! format = 1
//! language = "java"
//! current = "hanoi"
//!
//! [exercise.hanoi]
//! status = "started"
//! language = "java"
//! hints = 2
//! ```
//!
//! The exercises are sorted by name and no time is recorded, so that git shows only real changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::draft;
use harness_base::platform::Canonical;
use harness_base::text;
use harness_languages::Language;
use serde::{Deserialize, Serialize};

use crate::exercise::spec::Problem;

pub(super) const FILE: &str = "harness-progress.toml";
const FORMAT: u32 = 1;
const HEAD: &str =
    "# Your progress. Keep it in git with your code. harness rewrites it, without comments.\n";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    /// The language in which new starters are written.
    pub language: Option<KnownLanguage>,
    /// A course's folder of exercises, as a path from the workspace.
    pub exercises: Option<PathBuf>,
    /// The exercise that was set up last.
    pub current: Option<String>,
    #[serde(default, rename = "exercise", skip_serializing_if = "BTreeMap::is_empty")]
    records: BTreeMap<String, Record>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub status: Status,
    /// The language of the exercise's latest starter or pass.
    pub language: Option<KnownLanguage>,
    /// How many hints were given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: usize,
    /// Whether `next` is to leave the exercise until the others are passed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skipped: bool,
}

#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    New,
    Started,
    Passed,
}

/// A language, stored as its id.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct KnownLanguage(pub &'static Language);

impl TryFrom<String> for KnownLanguage {
    type Error = anyhow::Error;

    fn try_from(id: String) -> Result<Self> {
        Language::by_id(&id).map(Self)
    }
}

impl From<KnownLanguage> for String {
    fn from(language: KnownLanguage) -> Self {
        language.0.id.to_owned()
    }
}

impl Default for Progress {
    fn default() -> Self {
        let records = BTreeMap::new();
        Self { format: FORMAT, language: None, exercises: None, current: None, records }
    }
}

impl Progress {
    pub fn of(&self, id: &str) -> Record {
        self.records.get(id).copied().unwrap_or_default()
    }

    pub fn record(&mut self, id: &str) -> &mut Record {
        self.records.entry(id.to_owned()).or_default()
    }

    /// Lists the exercises that have a record.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.records.keys().map(String::as_str)
    }

    /// Returns the language that the exercise was last written in, or else the workspace's.
    pub fn language_for(&self, id: &str) -> Option<&'static Language> {
        self.of(id).language.or(self.language).map(|known| known.0)
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let (text, shown) = (text::read(path, text::MIB)?, path.to_string_lossy());
        let damaged = |error: toml::de::Error| {
            let is_merging = text.lines().any(|line| line.starts_with("<<<<<<<"));
            let cause = if is_merging { "has a merge conflict" } else { "is damaged" };
            anyhow!(
                "{shown} {cause}, and was left as it is: {}\nMend it, or restore it from git. \
                 Or rename it and run `harness start` on its folder: your code stays.",
                Problem::from(error).shown_in(&shown, &text)
            )
        };
        // The version is read first, so that a newer format is reported as such. Otherwise its
        // unknown keys would be reported as damage.
        let Version { format } = toml::from_str(&text).map_err(damaged)?;
        ensure!(
            format == FORMAT,
            "{shown} has format {format}, and this harness reads format {FORMAT}; install a newer harness"
        );
        toml::from_str(&text).map_err(damaged)
    }

    /// Replaces the file atomically.
    pub(super) fn write(&self, path: &Path) -> Result<()> {
        // The file may be a symbolic link, such as into a folder that is backed up. Write to its
        // target, so that the link is not replaced.
        let target = path.canonical().unwrap_or_else(|_| path.to_owned());
        let text = format!("{HEAD}{}", toml::to_string(self)?);
        draft::replace(&target, text.as_bytes()).with_context(|| {
            format!("cannot write {}; make room, or fix its folder's permissions", path.display())
        })
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
