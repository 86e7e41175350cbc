//! Puts a file or folder in place whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};

use crate::platform;

/// While `save` replaces a folder, the old folder is moved into the draft's folder under this name.
const REPLACED: &str = ".replaced";

/// Writes a file atomically, and syncs it to disk. If the file exists, it keeps its permissions.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut draft = platform::ordinary_temporary(&Path::new(".").join(path).with_file_name(""))?;
    if let Ok(earlier) = path.metadata() {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(earlier.permissions());
    }
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    platform::persist(draft, path)
}

/// Writes a file unless the name is taken, and returns whether it did. If the disk fills up, no
/// partial file is left.
pub fn create(path: &Path, content: &[u8]) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let mut draft = platform::ordinary_temporary(&Path::new(".").join(path).with_file_name(""))?;
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    let Err(refused) = draft.persist_noclobber(path) else { return Ok(true) };
    // Either the name has just been taken, or this file system cannot rename without replacing.
    if !reserve(path)? {
        return Ok(false);
    }
    platform::persist(refused.file, path).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(true)
}

/// Renames a file to the first free name among `numbered(1)`, `numbered(2)` and so on, and returns
/// that name. Returns `None` if `path` does not exist. Two processes that do this at once never get
/// the same name.
pub fn move_aside(path: &Path, numbered: impl Fn(u32) -> PathBuf) -> io::Result<Option<PathBuf>> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let mut number = 1;
    while !reserve(&numbered(number))? {
        number += 1;
    }
    let aside = numbered(number);
    let Err(error) = platform::rename(path, &aside) else { return Ok(Some(aside)) };
    let _ = fs::remove_file(&aside);
    if error.kind() == io::ErrorKind::NotFound { Ok(None) } else { Err(error) }
}

/// Reserves a name by creating an empty file there. Returns false if the name is already taken.
fn reserve(path: &Path) -> io::Result<bool> {
    match fs::File::create_new(path) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}

/// Writes a file or folder that will be handed out, so that no partial copy is left beside it.
/// `fill` creates the draft at the path that it is given, and the draft is then renamed to
/// `target`. From this call on, signals such as SIGINT are caught, so that the draft can be removed
/// first. A draft left by `kill -9` is removed by the next `save`.
pub fn save(target: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let is_stopped = platform::catch_stop_signals()?;
    let name = target.file_name().unwrap_or_default();
    let folder = folder_for(target);
    let failed = || format!("cannot write {}", target.display());
    let outer = Path::new(".").join(target).with_file_name("");
    fs::create_dir_all(&outer).with_context(failed)?;
    // Without the lock, two processes that save the same target would write to the same draft.
    let _lock = platform::lock_folder(&outer);
    let place = || {
        clear_away(target)?;
        fs::create_dir_all(&folder)?;
        fill(&folder.join(name))?;
        ensure!(!is_stopped.load(Ordering::Relaxed), "interrupted; run the command again");
        if target.is_dir() {
            platform::rename(target, folder.join(REPLACED))?;
        }
        Ok(platform::rename(folder.join(name), target)?)
    };
    let placed = place();
    let _ = clear_away(target);
    placed.with_context(failed)
}

/// Restores `target`, if a `save` was killed after moving the old `target` aside.
pub fn recover(target: &Path) {
    let _lock = platform::lock_folder(&Path::new(".").join(target).with_file_name(""));
    let _ = clear_away(target);
}

fn folder_for(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    target.with_file_name(format!(".draft-of-{}", name.display()))
}

/// Removes the draft of `target`. If the draft's folder holds the only copy of the old `target`,
/// that copy is moved back first.
fn clear_away(target: &Path) -> io::Result<()> {
    let folder = folder_for(target);
    if folder.join(REPLACED).exists() && !target.exists() {
        platform::rename(folder.join(REPLACED), target)?;
    }
    let _ = platform::remove_dir_all(&folder);
    Ok(())
}
