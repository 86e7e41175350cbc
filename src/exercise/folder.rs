//! A folder of an exercise's files, on disk or inside the binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::path::SlashPath;
use harness_base::source::{self, Neighbours, SourceFile};
use harness_base::text::{self, GuessLog};
use harness_languages::{Language, Program};
use include_dir::Dir;
use toml::Spanned;

use super::data::{Data, MAX_FILE_BYTES};
use super::problem::Problem;

#[derive(Clone, Debug)]
pub enum Folder {
    /// A folder on disk. The log records each file whose encoding had to be guessed.
    Disk(PathBuf, GuessLog),
    BuiltIn(&'static Dir<'static>),
}

impl Folder {
    pub fn on_disk(path: PathBuf) -> Self {
        Folder::Disk(path, GuessLog::default())
    }

    /// Returns the log of guessed encodings. The log of a built-in folder is always empty.
    pub fn log(&self) -> GuessLog {
        match self {
            Folder::Disk(_, log) => log.clone(),
            Folder::BuiltIn(_) => GuessLog::default(),
        }
    }
    /// Returns the path of a file in this folder. For a built-in folder, the path serves in
    /// messages and is not on disk.
    pub fn path(&self, name: &str) -> PathBuf {
        match self {
            Folder::Disk(folder, _) => folder.join(name),
            Folder::BuiltIn(folder) => folder.path().join(name),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Folder::Disk(..) => self.path(name).exists(),
            Folder::BuiltIn(folder) => folder.contains(self.path(name)),
        }
    }

    pub fn read(&self, name: &str) -> Result<String> {
        let path = self.path(name);
        match self {
            Folder::Disk(_, log) => log.read(&path, MAX_FILE_BYTES),
            Folder::BuiltIn(folder) => {
                let file = folder
                    .get_file(&path)
                    .with_context(|| format!("{} is not built in", path.display()))?;
                Ok(text::decode(file.contents()))
            }
        }
    }

    /// Reads the code in a source file. A notebook is converted to a script.
    pub fn code(&self, name: &str) -> Result<String> {
        source::code_in(name, self.read(name)?)
    }

    /// Returns a file's bytes without decoding them. A file on disk is read only when it is needed.
    pub fn data(&self, name: &str) -> Result<Data> {
        let path = self.path(name);
        let absent = || format!("there is no file {}; check its name", path.display());
        match self {
            Folder::Disk(..) => {
                anyhow::ensure!(path.is_file(), absent());
                Ok(Data::File(path))
            }
            Folder::BuiltIn(folder) => {
                Ok(Data::new(folder.get_file(&path).with_context(absent)?.contents()))
            }
        }
    }

    pub fn read_if_present(&self, name: &str) -> Result<Option<String>> {
        if !self.has(name) {
            return Ok(None);
        }
        self.read(name).map(Some)
    }

    /// Returns the sorted names of the files that lie directly in a subfolder.
    pub fn files(&self, subfolder: &str) -> Vec<String> {
        self.neighbours(subfolder).siblings()
    }

    /// Returns the files in a subfolder, at any depth.
    pub fn neighbours(&self, subfolder: &str) -> Neighbours {
        let Folder::BuiltIn(folder) = self else {
            return Neighbours::logged_in(&self.path(subfolder), self.log());
        };
        let top =
            if subfolder.is_empty() { Some(*folder) } else { folder.get_dir(self.path(subfolder)) };
        let (mut files, mut waiting) = (BTreeMap::new(), Vec::from_iter(top));
        while let Some(inner) = waiting.pop() {
            waiting.extend(inner.dirs());
            for file in inner.files() {
                let name = file.path().strip_prefix(self.path(subfolder)).unwrap_or(file.path());
                files.insert(name.to_string_lossy().into_owned(), text::decode(file.contents()));
            }
        }
        Neighbours::held(files)
    }

    /// Reads a source file, and names it by its file name without the folders.
    pub fn source(&self, name: &str) -> Result<SourceFile> {
        Ok(SourceFile { name: file_name(Path::new(name)), text: self.code(name)? })
    }

    /// Reads the program that a spec names. An error points at that name in the spec.
    pub fn named_program(&self, name: &Spanned<String>) -> Result<Program, Problem> {
        self.program(inside(name)?).map_err(|error| Problem::at(name, error))
    }

    /// Reads a source file, and the files that it includes or imports.
    pub fn program(&self, name: &str) -> Result<Program> {
        let language = Language::of_file(name).with_context(|| {
            format!(
                "no language has the extension `.{}`; use {}",
                SlashPath::new(name).extension(),
                harness_languages::extensions(harness_languages::ALL)
            )
        })?;
        let subfolder = SlashPath::new(name).folder().as_str();
        Ok(Program::gather(language, self.source(name)?, &self.neighbours(subfolder)))
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns a path that a spec gives. Fails if the path leads out of the exercise's folder.
pub fn inside(name: &Spanned<String>) -> Result<&str, Problem> {
    match SlashPath::new(name.get_ref()).normalised() {
        Some(_) => Ok(name.get_ref()),
        None => Err(Problem::at(
            name,
            "this must name something inside the exercise's folder; move it there",
        )),
    }
}
