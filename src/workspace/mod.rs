//! Where a student's files lie: in a workspace, which has a folder for each exercise begun and a
//! record of progress, or `loose` in any folder.

pub mod loose;
mod progress;

use std::fs::File;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

pub use progress::{FILE, KnownLanguage, Progress, Record, Status};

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
        let known = here.join(path).ancestors().find_map(|folder| folder.canonicalize().ok())?;
        let root = known.ancestors().find(|folder| folder.join(FILE).is_file())?;
        Some(Self { root: root.to_owned(), here })
    }

    /// From the working directory, as are all the paths that a workspace gives.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        relative(&self.here, &self.root.join(name))
    }

    pub fn is_at(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| folder == self.root)
    }

    /// The name of the folder of this workspace in which `path` lies.
    pub fn folder_holding(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        let name = path.strip_prefix(&self.root).ok()?.iter().next()?;
        self.root.join(name).is_dir().then(|| name.to_string_lossy().into_owned())
    }

    pub fn progress(&self) -> Result<Progress> {
        Progress::read(&self.path(FILE))
    }

    /// A file that cannot be read is never replaced.
    pub fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        // A watch and a command in another terminal may both be here. Some network drives cannot lock.
        let _lock = File::open(&self.root).inspect(|folder| _ = folder.lock());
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
            crate::text::shell_word(&self.path("").to_string_lossy())
        );
        Ok(Some(folder))
    }
}

/// The way from one absolute path to another.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(to.components().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way }
}
