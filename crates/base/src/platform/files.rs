//! Naming, renaming and removing files in ways that work on every system.
#![expect(clippy::disallowed_methods, reason = "these are the functions to call in their place")]

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use tempfile::NamedTempFile;

use super::system;

/// The pauses between tries on a file that another program holds. They add up to about 2.5 s.
const PAUSES_IN_MS: [u64; 9] = [5, 10, 20, 40, 80, 160, 320, 640, 1280];

pub trait Canonical {
    /// Returns the absolute path with every link resolved. On Windows, `Path::canonicalize` starts
    /// it with `\\?\`, which compilers refuse and people do not recognise.
    fn canonical(&self) -> io::Result<PathBuf>;
}

impl Canonical for Path {
    fn canonical(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}

/// Returns the file name of a program, which on Windows ends in `.exe`.
pub fn exe_name(stem: &str) -> String {
    format!("{stem}{}", std::env::consts::EXE_SUFFIX)
}

/// Joins paths into a search path, such as `PATH` or Java's class path.
pub fn join_paths(paths: impl IntoIterator<Item = impl AsRef<OsStr>>) -> OsString {
    let paths: Vec<OsString> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
    paths.join(OsStr::new(system::PATH_LIST_SEPARATOR))
}

/// Whether `path` still refers to the file `open`, which may have been deleted or replaced since it
/// was opened.
pub fn is_same_file(open: &File, path: &Path) -> bool {
    match (open.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(open), Ok(named)) => open == named,
        _ => false,
    }
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    retry_while_held(|| fs::rename(&from, &to))
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    retry_while_held(|| fs::remove_file(&path))
}

pub fn remove_dir_all(path: impl AsRef<Path>) -> io::Result<()> {
    retry_while_held(|| fs::remove_dir_all(&path))
}

/// Gives a temporary file its final name, in place of any file of that name.
pub fn persist(draft: NamedTempFile, path: impl AsRef<Path>) -> io::Result<()> {
    let mut draft = Some(draft.into_temp_path());
    retry_while_held(|| {
        let Some(unnamed) = draft.take() else { return Ok(()) };
        unnamed.persist(&path).map_err(|refused| {
            draft = Some(refused.path);
            refused.error
        })
    })
}

/// Windows refuses to rename or remove a file that an editor or a virus scanner has open. Most
/// let go within moments, so the operation is tried again.
pub(super) fn retry_while_held(mut operation: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES_IN_MS {
        match operation() {
            Err(error) if system::may_be_held(&error) => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    operation()
}
