//! Puts a file or folder in place whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};

use crate::sandbox::platform::{self, Signal};

/// Writes a file that must outlast a power failure. One that is there keeps its permissions.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut draft = platform::ordinary_temporary(&Path::new(".").join(path).with_file_name(""))?;
    if let Ok(earlier) = path.metadata() {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(earlier.permissions());
    }
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// For what is handed out, among which nothing half made may be left. `fill` makes the path that it
/// is given, which then becomes `target`. From here on, a signal to stop waits for the draft to be
/// removed. One that a `kill -9` left goes with the next try.
pub fn save(target: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    use Signal::{FileTooLarge, HangUp, Interrupt, Quit, Terminate};
    let is_stopped = platform::catch(&[HangUp, Interrupt, Quit, Terminate, FileTooLarge])?;
    let name = target.file_name().unwrap_or_default();
    let folder = target.with_file_name(format!(".draft-of-{}", name.display()));
    let place = || {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder)?;
        fill(&folder.join(name))?;
        ensure!(!is_stopped.load(Ordering::Relaxed), "interrupted; run the command again");
        if target.is_dir() {
            fs::rename(target, folder.join(".replaced"))?;
        }
        Ok(fs::rename(folder.join(name), target)?)
    };
    let placed = place();
    let _ = fs::remove_dir_all(&folder);
    placed.with_context(|| format!("cannot write {}", target.display()))
}
