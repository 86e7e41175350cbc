//! The submissions of past terms, which a class is compared with. They are never graded or run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::platform::Canonical;
use harness_base::source::SourceFile;
use harness_base::{parallel, text};
use serde::{Deserialize, Serialize};

use super::asked_names::AskedNames;
use super::roster::Roster;
use super::store::{self, Store};

pub(super) const FILE: &str = "past.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct PastTerms {
    format: u32,
    pub submissions: Vec<PastWork>,
    /// A sentence for each thing that was left out of the comparison.
    #[serde(skip)]
    pub notices: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct PastWork {
    pub student: String,
    /// The name of the download or folder that the work came from.
    pub term: String,
    pub files: Vec<SourceFile>,
}

impl PastWork {
    /// Returns a name that cannot be mistaken for that of a student in this class.
    pub fn label(&self) -> String {
        format!("{} (past: {})", self.student, self.term)
    }
}

impl PastTerms {
    fn none() -> Self {
        Self { format: FORMAT, submissions: Vec::new(), notices: Vec::new() }
    }

    /// Reads each path as a download, or as the results folder of an earlier `grade`.
    pub fn read(paths: &[PathBuf], jobs: usize) -> Result<Self> {
        let mut past = Self::none();
        for (at, path) in paths.iter().enumerate() {
            Self::refuse_overlap(&paths[..at], path)?;
            let has_namesake =
                paths.iter().any(|other| other != path && other.file_name() == path.file_name());
            let term = match path.file_name() {
                Some(name) if !has_namesake => name.to_string_lossy(),
                _ => path.to_string_lossy(),
            };
            past.add(path, &term, jobs).with_context(|| format!("--against {}", path.display()))?;
        }
        Ok(past)
    }

    /// Refuses a past term that is, holds or lies in `own`. Work would be compared with itself.
    pub fn refuse_overlap(paths: &[PathBuf], own: &Path) -> Result<()> {
        for path in paths {
            if let (Ok(past), Ok(real)) = (path.canonical(), own.canonical()) {
                ensure!(
                    !past.starts_with(&real) && !real.starts_with(&past),
                    "--against {} overlaps {}, so work would be compared with itself; keep each term in a folder or download of its own",
                    path.display(),
                    own.display()
                );
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, term: &str, jobs: usize) -> Result<()> {
        let path = if store::is_in(path) { &path.join("submissions") } else { path };
        let roster = Roster::read(path, Path::new(""), &AskedNames::default(), None, None)?;
        self.notices.extend(roster.notices.iter().map(|notice| format!("In {term}: {notice}")));
        let code = parallel::try_map(&roster.students, jobs, |student| roster.code_of(student))?;
        let before = self.submissions.len();
        for (student, code) in roster.distinct_names().into_iter().zip(code) {
            let work = PastWork { student, term: term.to_owned(), files: code.files };
            for why in code.refused {
                self.notices.push(format!("Not compared, from {}: {why}", work.label()));
            }
            if !work.files.is_empty() {
                self.submissions.push(work);
            }
        }
        ensure!(
            self.submissions.len() > before,
            "it holds no code; give a past term's download, or a folder with a folder or file for each student"
        );
        Ok(())
    }

    /// Keeps these submissions with the results, in place of any from an earlier run.
    pub fn save(self, store: &Store) -> Result<()> {
        let path = store.path(FILE);
        if !self.submissions.is_empty() {
            return store.replace(&path, &serde_json::to_vec(&self)?);
        }
        if path.exists() {
            fs::remove_file(path).with_context(|| store.unwritable())?;
        }
        Ok(())
    }

    pub(super) fn recall(store: &Store) -> Result<Self> {
        Ok(store.recall(FILE, FORMAT, |_, _| {})?.unwrap_or_else(Self::none))
    }

    /// Returns a sentence that says what the class was compared with, if anything.
    pub fn summary(&self) -> Option<String> {
        let mut terms: Vec<_> = self.submissions.iter().map(|work| &work.term).collect();
        terms.dedup();
        if terms.is_empty() {
            return None;
        }
        Some(format!(
            "The class was also compared with {}, from {}.",
            text::count(self.submissions.len(), "past submission"),
            text::list(&terms)
        ))
    }
}
