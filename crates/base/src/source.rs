//! Source files, held in memory so that no compiler ever sees the folder that they came from.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::path::{LetterCase, SlashPath};
use crate::platform::Canonical;
use crate::{junk, notebook, text};

/// The largest source file that is accepted.
pub const MAX_FILE_BYTES: u64 = text::MIB;
/// The listing of a submission's folder stops after this many files and folders. The least deeply
/// nested are listed first.
const MAX_NEIGHBOURS: usize = 2000;
/// The deepest folder that is searched. Java's package folders can be nested deeply.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path from the submission's folder, with `/` between its parts.
    pub name: String,
    /// The decoded text, with `\n` line ends. For a notebook, this is its code as a script.
    pub text: String,
}

impl SourceFile {
    pub fn path(&self) -> SlashPath<'_> {
        SlashPath::new(&self.name)
    }

    /// Returns the extension, in lower case.
    pub fn extension(&self) -> String {
        self.path().extension()
    }

    /// Names a line for a message, as in `hw1.py:12` or `hw1.ipynb, cell 3, line 2`.
    pub fn place(&self, line: usize) -> String {
        match notebook::place_of(&self.text, line) {
            Some(place) => format!("{}, {place}", place.notebook),
            None => format!("{}:{line}", self.name),
        }
    }
}

/// Returns the size limit of the source file that is called `name`.
pub fn max_bytes(name: &str) -> u64 {
    if notebook::is_notebook(without_txt(name)) { notebook::MAX_BYTES } else { MAX_FILE_BYTES }
}

/// Reads the code in a source file. A notebook is converted to a script.
pub fn read(path: &Path) -> Result<String> {
    read_logged(path, &text::GuessLog::default())
}

/// Reads as `read` does, and records in `log` if the file's encoding had to be guessed.
pub fn read_logged(path: &Path, log: &text::GuessLog) -> Result<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    code_in(without_txt(&name), log.read(path, max_bytes(&name))?)
}

/// Returns the code in the text of the file `name`, which differs from the text only for a notebook.
pub fn code_in(name: &str, saved: String) -> Result<String> {
    if !notebook::is_notebook(name) {
        return Ok(saved);
    }
    let script = notebook::to_script(name, &saved)?;
    ensure!(
        script.len() as u64 <= MAX_FILE_BYTES,
        "the code cells of {name} are larger than the limit of {}; keep large data in a file of its own",
        text::size(MAX_FILE_BYTES)
    );
    Ok(script)
}

/// Removes the `.txt` that some editors and browsers add to a file's name.
fn without_txt(name: &str) -> &str {
    name.strip_suffix(".txt").unwrap_or(name)
}

/// A submission's main file and what it includes or imports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    pub main: SourceFile,
    pub others: Vec<SourceFile>,
}

impl Sources {
    pub fn single(main: SourceFile) -> Self {
        Self { main, others: Vec::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = &SourceFile> {
        std::iter::once(&self.main).chain(&self.others)
    }

    /// Returns the source file that a path in a tool's output refers to, such as `src/a.c` for
    /// `/tmp/build/src/a.c`. The file that shares the most trailing components with the path is
    /// chosen.
    pub fn at_path(&self, path: &str) -> Option<&SourceFile> {
        let in_common = |file: &&SourceFile| {
            file.path().shared_ending(SlashPath::new(path), LetterCase::Matters)
        };
        let namesakes = self.all().filter(|file| in_common(file) > 0);
        namesakes.min_by_key(|file| (std::cmp::Reverse(in_common(file)), file.name.len()))
    }
}

/// The files in and below a submission's folder: all that it can include or import.
pub struct Neighbours {
    storage: Storage,
    names: OnceCell<Vec<String>>,
    /// Records each file that `read` decoded by a guess.
    pub log: text::GuessLog,
}

enum Storage {
    Folder(PathBuf),
    /// Each file's text, by its name.
    Memory(BTreeMap<String, String>),
}

impl Neighbours {
    pub fn of(folder: &Path) -> Self {
        Self::logged_in(folder, text::GuessLog::default())
    }

    pub fn logged_in(folder: &Path, log: text::GuessLog) -> Self {
        Self { storage: Storage::Folder(folder.to_owned()), names: OnceCell::new(), log }
    }

    pub fn held(files: BTreeMap<String, String>) -> Self {
        Self {
            storage: Storage::Memory(files),
            names: OnceCell::new(),
            log: text::GuessLog::default(),
        }
    }

    /// Returns the sorted names of the files that lie directly in the folder. This is cheaper than
    /// `names`.
    pub fn siblings(&self) -> Vec<String> {
        self.list("").0
    }

    /// Whether this file is all that there is, junk included.
    pub fn holds_only(&self, name: &str) -> bool {
        match &self.storage {
            Storage::Memory(files) => files.keys().eq([name]),
            Storage::Folder(folder) => std::fs::read_dir(folder).is_ok_and(|mut items| {
                items.all(|item| item.is_ok_and(|item| item.file_name() == name))
            }),
        }
    }

    /// Returns the files and the folders that lie directly under `prefix`. Each folder's name ends
    /// in `/`.
    fn list(&self, prefix: &str) -> (Vec<String>, Vec<String>) {
        let files = match &self.storage {
            Storage::Folder(folder) => return list(folder, prefix),
            Storage::Memory(files) => files,
        };
        let next = |name: &String| {
            Some(format!("{prefix}{}", name.strip_prefix(prefix)?.split_inclusive('/').next()?))
        };
        let mut names: Vec<_> = files.keys().filter_map(next).collect();
        names.dedup();
        names.into_iter().partition(|name| !name.ends_with('/'))
    }

    /// Returns the path of every file, in the form of `SourceFile::name`. The least deeply nested
    /// come first.
    pub fn names(&self) -> &[String] {
        self.names.get_or_init(|| {
            let (mut names, mut level, mut seen) = (Vec::new(), vec![String::new()], 0);
            for _ in 0..MAX_DEPTH {
                for prefix in std::mem::take(&mut level) {
                    if seen > MAX_NEIGHBOURS {
                        return names;
                    }
                    let (files, folders) = self.list(&prefix);
                    seen += files.len() + folders.len();
                    names.extend(files);
                    level.extend(folders);
                }
            }
            names
        })
    }

    /// Reads a file, unless it is absent, too large, a damaged notebook, or leads out of the folder.
    pub fn read(&self, name: &str) -> Option<SourceFile> {
        let folder = match &self.storage {
            Storage::Folder(folder) => folder.canonical().ok()?,
            Storage::Memory(files) => {
                let (name, text) = files.get_key_value(&SlashPath::new(name).normalised()?)?;
                return Some(SourceFile { name: name.clone(), text: text.clone() });
            }
        };
        let path = folder.join(name).canonical().ok()?;
        if !path.starts_with(&folder) || !path.is_file() {
            return None;
        }
        let name = SlashPath::new(name).normalised()?;
        Some(SourceFile { name, text: read_logged(&path, &self.log).ok()? })
    }
}

/// Returns the files and the folders in `folder/prefix`, without junk. Each folder's name ends in
/// `/`.
fn list(folder: &Path, prefix: &str) -> (Vec<String>, Vec<String>) {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for entry in std::fs::read_dir(folder.join(prefix)).into_iter().flatten().flatten() {
        let (Ok(name), Ok(kind)) = (entry.file_name().into_string(), entry.file_type()) else {
            continue;
        };
        if junk::is_by_name(&name) || junk::is_by_mark(&entry.path()) {
            continue;
        }
        if kind.is_dir() {
            folders.push(format!("{prefix}{name}/"));
        } else {
            files.push(format!("{prefix}{name}"));
        }
    }
    files.sort();
    folders.sort();
    (files, folders)
}
