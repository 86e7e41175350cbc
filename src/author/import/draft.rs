//! An imported exercise that is not yet on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::platform;

use super::files::File;
use super::spec_text;
use crate::exercise::SPEC;

/// The names in an exercise's folder that have a meaning of their own, so that no `support` file can
/// have them.
pub const RESERVED_NAMES: &[&str] =
    &[SPEC, "statement.md", "approaches.md", "answers.json", "starter", "reference"];

#[derive(Default)]
pub struct Draft {
    pub hand_in: Vec<String>,
    pub support: Vec<String>,
    pub(super) hidden_support: Vec<String>,
    pub(super) project: Option<Project>,
    pub(super) cases: Vec<Case>,
    pub(super) tests: Vec<Tests>,
    /// The files of the exercise's folder, apart from the spec.
    pub(super) files: BTreeMap<String, File>,
    /// The files of the reference's folder.
    pub(super) reference: BTreeMap<String, File>,
    pub notes: Notes,
}

/// What the instructor is told. Each note is a sentence without its full stop.
#[derive(Default)]
pub struct Notes {
    pub to_install: Vec<String>,
    pub to_check: Vec<String>,
    pub left_out: Vec<String>,
}

impl Notes {
    /// Returns each kind of note that there is, under its heading.
    pub fn sections(&self) -> Vec<(&'static str, &[String])> {
        let mut sections = vec![
            ("Install on the machine that grades:", self.to_install.as_slice()),
            ("Check:", &self.to_check),
            ("Not carried over:", &self.left_out),
        ];
        sections.retain(|(_, notes)| !notes.is_empty());
        sections
    }

    pub(super) fn why_nothing_runs(&self) -> String {
        if self.left_out.is_empty() {
            return "it sets no test; import a copy that has its tests".to_owned();
        }
        format!("none of its tests can run here:{}", self.left_out_as_lines())
    }

    /// Returns what was left out, to be added to an error's message.
    pub(super) fn left_out_as_lines(&self) -> String {
        self.left_out.iter().map(|note| format!("\n  - {note}")).collect()
    }
}

#[derive(Default)]
pub struct Project {
    pub tools: BTreeSet<String>,
    /// The Debian packages that were installed.
    pub packages: BTreeSet<String>,
    /// Shell lines that all succeed once the machine has what the tests need.
    pub ready: Vec<String>,
    pub build: Vec<String>,
    pub has_shared_folder: bool,
}

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub build: String,
    pub run: String,
    pub stdin: String,
    /// Without this, only the exit status counts.
    pub output: Option<ExpectedOutput>,
    pub points: f64,
    pub seconds: f64,
    pub is_hidden: bool,
}

pub struct ExpectedOutput {
    pub text: String,
    /// The checker's `kind`.
    pub kind: &'static str,
    pub is_strict: bool,
}

pub enum Tests {
    /// A file of unittest's.
    File { path: String, is_hidden: bool },
    /// A command whose tests share its points equally. It writes JUnit XML to `report`.
    Command { case: Case, report: &'static str },
}

impl Draft {
    pub fn has_reference(&self) -> bool {
        !self.reference.is_empty()
    }

    /// Whether nothing can be graded without a reference, since its run gives the list of tests.
    pub fn needs_reference(&self) -> bool {
        !self.tests.is_empty()
    }

    pub fn has_starter(&self) -> bool {
        self.files.keys().any(|path| path.starts_with("starter/"))
    }

    /// Writes the exercise into `folder`, and its reference, if it has one, into `references`. If
    /// this fails, it leaves neither folder behind.
    pub fn write(&self, title: &str, folder: &Path, references: &Path) -> Result<()> {
        for taken in [folder, references] {
            ensure!(
                taken.symlink_metadata().is_err(),
                "{} already exists, and was left as it is; choose another name with --id",
                taken.display()
            );
        }
        let spec = File::of_text(spec_text::of(self, title));
        let files = self.files.iter().map(|(path, file)| (path.as_str(), file));
        write_folder(folder, files.chain([(SPEC, &spec)]))?;
        if !self.has_reference() {
            return Ok(());
        }
        let files = self.reference.iter().map(|(path, file)| (path.as_str(), file));
        write_folder(references, files).inspect_err(|_| _ = fs::remove_dir_all(folder))
    }
}

fn write_folder<'a>(
    folder: &Path,
    mut files: impl Iterator<Item = (&'a str, &'a File)>,
) -> Result<()> {
    let cannot_write = |path: &Path| {
        format!(
            "cannot write {}; check the folder's permissions and the space left",
            path.display()
        )
    };
    fs::create_dir_all(folder.parent().unwrap_or(folder))
        .and_then(|()| fs::create_dir(folder))
        .with_context(|| cannot_write(folder))?;
    let written = files.try_for_each(|(name, file)| {
        let path = folder.join(name);
        write_file(&path, file).with_context(|| cannot_write(&path))
    });
    written.inspect_err(|_| _ = fs::remove_dir_all(folder))
}

fn write_file(path: &Path, file: &File) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::File::create_new(path)?.write_all(&file.bytes)?;
    if file.is_executable {
        platform::make_executable(path)?;
    }
    Ok(())
}
