//! Sorts one student's unpacked files into sources, possible code in other languages, and the rest.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::path::SlashPath;
use harness_base::{notebook, platform, source, text};
use harness_languages::Language;

use super::bundle::Bundle;
use super::plain;
use super::student::{Student, Upload};
use super::unpack::{self, UnpackError, Unpacked};
use crate::assignment::Assignment;
use crate::submission::is_build_file;

/// The extensions of text files that are not programs.
const PROSE: &[&str] =
    &["txt", "rtf", "pdf", "htm", "svg", "xml", "cfg", "lock", "iml", "in", "out", "tex"];

/// One student's files, unpacked.
pub struct UnpackedWork<'a> {
    pub(super) student: &'a Student,
    /// The folder that the uploads were unpacked into.
    pub(super) folder: PathBuf,
    /// The folder that holds all of the code.
    pub(super) root: PathBuf,
    /// The path from the folder that the uploads were unpacked into down to `root`, such as
    /// `hw1/src/`.
    pub(super) wrapper: String,
    /// The path of every file, relative to the folder of the uploads.
    pub(super) names: Vec<String>,
    /// The files in a supported language, relative to `root`.
    pub(super) sources: Vec<String>,
    /// The files that may be code in an unsupported language, relative to the folder of the
    /// uploads.
    pub(super) foreign: Vec<String>,
    /// The original names of the files whose `.txt` was removed.
    pub(super) renamed: Vec<String>,
    pub(super) refused: Vec<String>,
}

impl<'a> UnpackedWork<'a> {
    /// Unpacks into the empty `folder`.
    pub fn unpack(
        download: &Bundle,
        student: &'a Student,
        folder: &Path,
        assignment: &Assignment,
    ) -> Result<Self> {
        let Unpacked { mut names, refused } =
            match unpack::unpack(download, &student.files, folder, assignment.has_project()) {
                Ok(unpacked) => unpacked,
                Err(UnpackError::Limit(limit)) => {
                    fs::remove_dir_all(folder).and_then(|()| fs::create_dir(folder))?;
                    let refused = vec![format!("the submission was refused: it has {limit}")];
                    Unpacked { names: Vec::new(), refused }
                }
                Err(UnpackError::Unreadable(error)) => return Err(error.into()),
                Err(UnpackError::Fault(fault)) => return Err(fault),
            };
        let renamed = drop_txt(folder, &mut names)?;
        let wrapper = wrapper(&names).to_owned();
        let sources = (names.iter().filter_map(|name| name.strip_prefix(&wrapper)))
            .filter(|name| Language::of_file(name).is_some())
            .map(str::to_owned)
            .collect();
        let foreign = names
            .iter()
            .filter(|name| !assignment.is_for_project(name) && may_be_foreign_code(folder, name))
            .cloned()
            .collect();
        Ok(Self {
            student,
            folder: folder.to_owned(),
            root: folder.join(&wrapper),
            wrapper,
            names,
            sources,
            foreign,
            renamed,
            refused,
        })
    }

    /// Returns the path of every file, relative to the folder that they were unpacked into.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Returns the upload that a file in `root` came in.
    pub fn upload_of(&self, name: &str) -> Option<&'a Upload> {
        self.student.upload_of(&format!("{}{name}", self.wrapper))
    }
}

/// If the student has no other source file, renames files such as `queens.cpp.txt` to `queens.cpp`.
/// Returns the old names.
fn drop_txt(folder: &Path, names: &mut [String]) -> Result<Vec<String>> {
    let mut renamed = Vec::new();
    if names.iter().all(|name| Language::of_file(name).is_none()) {
        for name in names {
            if let Some(bare) = plain::without_txt(name).filter(|bare| !folder.join(bare).exists())
            {
                platform::rename(folder.join(&*name), folder.join(bare))?;
                renamed.push(SlashPath::new(name).file_name().to_owned());
                name.truncate(bare.len());
            }
        }
    }
    Ok(renamed)
}

/// Returns the deepest folder that holds all of the code and its project files, with a final `/`.
fn wrapper(names: &[String]) -> &str {
    let is_project = |name: &&str| {
        plain::is_code(name)
            || matches!(&*SlashPath::new(name).extension(), "mod" | "toml" | "json" | "inc")
    };
    let project = names.iter().map(String::as_str).filter(is_project);
    let shared = project.reduce(|a, b| &a[..text::common_start(a, b)]).unwrap_or_default();
    &shared[..shared.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Whether a file may be code in an unsupported language. No list of languages is complete, so any
/// text counts unless it is known to be something else.
pub(super) fn may_be_foreign_code(folder: &Path, name: &str) -> bool {
    if notebook::is_notebook(name) {
        return source::read(&folder.join(name)).is_err();
    }
    let (base, extension) = (SlashPath::new(name).file_name(), SlashPath::new(name).extension());
    let is_prose = extension != "sh" && (plain::is_paperwork(base) || PROSE.contains(&&*extension));
    if Language::of_file(name).is_some() || is_prose && extension != "txt" || is_build_file(name) {
        return false;
    }
    let Ok(text) = text::read(&folder.join(name), source::MAX_FILE_BYTES) else { return false };
    let is_like_code =
        |line: &str| line.trim_end().ends_with([';', '{', '}']) || line.trim_end().ends_with("):");
    !text.trim().is_empty() && !text.contains('\0') && (!is_prose || text.lines().any(is_like_code))
}
