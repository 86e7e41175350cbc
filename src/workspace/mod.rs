//! A workspace is a folder to practise in. It has a subfolder for each exercise that was begun, and
//! a record of progress. `loose` deals with a student's files in any other folder.

pub mod curriculum;
pub mod loose;
mod progress;

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::platform::{self, Canonical};
use harness_base::{draft, text};

use self::progress::FILE;
pub use self::progress::{KnownLanguage, Progress, Record, Status};
use crate::exercise::{Catalog, SPEC};

/// VS Code reads the tasks of a folder from this file.
pub const EDITOR_TASKS: &str = ".vscode/tasks.json";

#[derive(Clone)]
pub struct Workspace {
    /// The workspace's folder, as an absolute path that is free of links.
    root: PathBuf,
    /// The working directory, as an absolute path.
    here: PathBuf,
}

impl Workspace {
    /// Returns the workspace that holds the working directory.
    pub fn find() -> Option<Self> {
        Self::around(Path::new("."))
    }

    /// Returns the nearest workspace at or above `path`. That path need not exist.
    pub fn around(path: &Path) -> Option<Self> {
        let here = std::env::current_dir().ok()?;
        let known = here.join(path).ancestors().find_map(|folder| folder.canonical().ok())?;
        let root = known.ancestors().find(|folder| folder.join(FILE).is_file())?;
        Some(Self { root: root.to_owned(), here })
    }

    pub fn create(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        ensure!(!folder.is_file(), "{shown} is a file; give the name of a new folder");
        fs::create_dir_all(folder).with_context(|| {
            format!("cannot make {shown}; choose a place that you can write to")
        })?;
        Progress::default().write(&folder.join(FILE))?;
        Self::around(folder).with_context(|| format!("{shown} is gone; try again"))
    }

    /// Writes the tasks for VS Code, unless the workspace has a file of tasks already. Returns
    /// whether that file now runs the harness.
    pub fn add_editor_tasks(&self) -> Result<bool> {
        let path = self.path(EDITOR_TASKS);
        let write = || {
            fs::create_dir_all(path.with_file_name(""))?;
            draft::create(&path, include_bytes!("tasks.json"))
        };
        write().with_context(|| {
            format!("cannot write {}; make room, or fix its folder's permissions", path.display())
        })?;
        Ok(text::read(&path, text::MIB).is_ok_and(|tasks| tasks.contains("harness")))
    }

    /// Moves the progress and the exercises' folders into a new folder, which it returns. Only the
    /// choice of language and course stays.
    pub fn start_over(&self, catalog: &Catalog) -> Result<PathBuf> {
        let old = self.progress().unwrap_or_default();
        let mut names: Vec<_> = catalog.all().into_keys().collect();
        names.retain(|id| self.root.join(id).is_dir() && !self.root.join(id).join(SPEC).exists());
        ensure!(
            self.folder_holding(&self.here).is_none_or(|folder| !names.contains(&folder)),
            "the folder that you are in would move; first go up to the workspace's own"
        );
        let earlier = first_unused(|number| self.path(format!("earlier-{number}")));
        let put_away = || {
            fs::create_dir(&earlier)?;
            fs::copy(self.path(FILE), earlier.join(FILE))?;
            names.iter().try_for_each(|name| platform::rename(self.path(name), earlier.join(name)))
        };
        put_away().with_context(|| {
            format!("cannot move your work to {}; none of it was deleted", earlier.display())
        })?;
        let mut new = Progress::default();
        (new.language, new.exercises) = (old.language, old.exercises);
        new.write(&self.path(FILE))?;
        Ok(earlier)
    }

    /// Returns the path from the working directory to a file of the workspace.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        relative(&self.here, &self.root.join(name))
    }

    pub fn is_at(&self, folder: &Path) -> bool {
        folder.canonical().is_ok_and(|folder| folder == self.root)
    }

    pub fn lies_in(&self, folder: &Path) -> bool {
        folder.canonical().is_ok_and(|folder| self.root.starts_with(folder))
    }

    /// Returns the relative path from the workspace to a folder. The progress file stores this
    /// path, so it stays valid if the workspace and the folder are moved together.
    pub fn path_from_root(&self, folder: &Path) -> PathBuf {
        relative(&self.root, &folder.canonical().unwrap_or_else(|_| self.here.join(folder)))
    }

    /// Returns the name of the workspace's subfolder in which `path` lies.
    pub fn folder_holding(&self, path: &Path) -> Option<String> {
        let path = path.canonical().ok()?;
        let name = path.strip_prefix(&self.root).ok()?.iter().next()?;
        if self.root.join(name).is_dir() { Some(name.to_string_lossy().into_owned()) } else { None }
    }

    pub fn progress(&self) -> Result<Progress> {
        Progress::read(&self.path(FILE))
    }

    /// Changes the progress file. If that file cannot be read, this fails and leaves it as it is.
    pub fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        // Another command may be updating the file too, as when `--watch` runs in a second terminal.
        let _lock = platform::lock_folder(&self.root);
        let before = self.progress()?;
        let mut after = before.clone();
        change(&mut after);
        if after == before { Ok(()) } else { after.write(&self.path(FILE)) }
    }

    /// Returns the course's folder of exercises, if the workspace was started with one.
    pub fn course(&self) -> Result<Option<PathBuf>> {
        let stored = self.progress().ok().and_then(|progress| progress.exercises);
        let Some(folder) = stored.map(|folder| self.path(folder)) else { return Ok(None) };
        ensure!(
            folder.is_dir(),
            "this workspace takes exercises from {}, which is gone; say where they are now with: harness start {} --exercises DIR",
            folder.display(),
            text::shell_word(&self.path("").to_string_lossy())
        );
        Ok(Some(folder))
    }
}

/// Returns the first of `numbered(1)`, `numbered(2)` and so on that does not exist.
fn first_unused(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    let mut number = 1;
    while numbered(number).symlink_metadata().is_ok() {
        number += 1;
    }
    numbered(number)
}

/// Returns the relative path from one absolute path to another. On Windows there is none between two
/// drives, and the result is then `to` itself.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(to.components().skip(shared)).collect();
    if path.as_os_str().is_empty() { ".".into() } else { path }
}
