//! Puts a file or folder in place whole, and leaves nothing half made among what is handed out.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

/// `fill` makes the path that it is given, which then becomes `target`. From here on, a signal to
/// stop waits for the draft to be removed. One that a `kill -9` left goes with the next try.
pub fn save(target: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let is_stopped = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ] {
        signal_hook::flag::register(signal, is_stopped.clone())?;
    }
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
