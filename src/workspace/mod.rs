//! Where a student's files lie: in a workspace, which has a folder for each exercise begun and a
//! record of progress, or `loose` in any folder.

pub mod loose;
mod progress;
pub mod route;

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
    /// Both are absolute, and free of links.
    root: PathBuf,
    here: PathBuf,
}

impl Workspace {
    /// The one that holds the working directory.
    pub fn find() -> Option<Self> {
        Self::around(Path::new("."))
    }

    /// The nearest at or above `path`, which need not exist.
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
        let earlier = unused(|number| self.path(format!("earlier-{number}")));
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

    /// From the working directory, as are all the paths that a workspace gives.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        relative(&self.here, &self.root.join(name))
    }

    pub fn is_at(&self, folder: &Path) -> bool {
        folder.canonical().is_ok_and(|folder| folder == self.root)
    }

    pub fn lies_in(&self, folder: &Path) -> bool {
        folder.canonical().is_ok_and(|folder| self.root.starts_with(folder))
    }

    /// A folder as the progress file names it, so that both can move together.
    pub fn way_to(&self, folder: &Path) -> PathBuf {
        relative(&self.root, &folder.canonical().unwrap_or_else(|_| self.here.join(folder)))
    }

    /// The name of the folder of this workspace in which `path` lies.
    pub fn folder_holding(&self, path: &Path) -> Option<String> {
        let path = path.canonical().ok()?;
        let name = path.strip_prefix(&self.root).ok()?.iter().next()?;
        self.root.join(name).is_dir().then(|| name.to_string_lossy().into_owned())
    }

    pub fn progress(&self) -> Result<Progress> {
        Progress::read(&self.path(FILE))
    }

    /// A file that cannot be read is never replaced.
    pub fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        // A watch and a command in another terminal may both be here.
        let _lock = platform::lock_folder(&self.root);
        let before = self.progress()?;
        let mut after = before.clone();
        change(&mut after);
        if after == before { Ok(()) } else { after.write(&self.path(FILE)) }
    }

    /// The course's folder of exercises, if the workspace was started with one.
    pub fn course(&self) -> Result<Option<PathBuf>> {
        let stored = self.progress().ok().and_then(|progress| progress.exercises);
        let Some(folder) = stored.map(|folder| self.path(folder)) else { return Ok(None) };
        ensure!(
            folder.is_dir(),
            "this workspace takes exercises from {}, which is gone; say where they are now with: harness start {} --exercises DIR",
            folder.display(),
            harness_base::text::shell_word(&self.path("").to_string_lossy())
        );
        Ok(Some(folder))
    }
}

/// The first of the paths numbered from 1 that nothing has.
fn unused(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    let mut number = 1;
    while numbered(number).symlink_metadata().is_ok() {
        number += 1;
    }
    numbered(number)
}

/// The way from one absolute path to another.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(to.components().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way }
}
