//! Puts a file or folder in place whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};

use crate::platform;

/// In a draft's folder, the name of what the draft is about to replace.
const REPLACED: &str = ".replaced";

/// Writes a file that must outlast a power failure. One that is there keeps its permissions.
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

/// Writes a file unless its name is taken, and says whether it did. A full disk leaves no part of it.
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

/// Moves a file to the first free name of those numbered from 1, and returns that name. None if
/// there is no such file. Another process that does the same at once cannot get the same name.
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

/// Takes a name with an empty file. False if something has that name already.
fn reserve(path: &Path) -> io::Result<bool> {
    match fs::File::create_new(path) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}

/// For what is handed out, among which nothing half made may be left. `fill` makes the path that it
/// is given, which then becomes `target`. From here on, a signal to stop waits for the draft to be
/// removed. One that a `kill -9` left goes with the next try.
pub fn save(target: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let is_stopped = platform::catch_stop_signals()?;
    let name = target.file_name().unwrap_or_default();
    let folder = folder_for(target);
    let failed = || format!("cannot write {}", target.display());
    let outer = Path::new(".").join(target).with_file_name("");
    fs::create_dir_all(&outer).with_context(failed)?;
    // Two processes that save the same target would share one draft.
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

/// Puts `target` back, if a `save` was killed after it had moved that out of the way.
pub fn recover(target: &Path) {
    let _lock = platform::lock_folder(&Path::new(".").join(target).with_file_name(""));
    let _ = clear_away(target);
}

fn folder_for(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    target.with_file_name(format!(".draft-of-{}", name.display()))
}

/// Removes the draft of `target`, but never the only copy of what it was to replace.
fn clear_away(target: &Path) -> io::Result<()> {
    let folder = folder_for(target);
    if folder.join(REPLACED).exists() && !target.exists() {
        platform::rename(folder.join(REPLACED), target)?;
    }
    let _ = platform::remove_dir_all(&folder);
    Ok(())
}
