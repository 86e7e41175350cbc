//! `harness test --watch`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use crossterm::{cursor, terminal};
use notify::{RecursiveMode, Watcher};

use super::console;
use crate::sandbox::Cancel;

/// Files are looked at this often even without an event, since network drives and WSL send none.
const POLL: Duration = Duration::from_millis(400);
/// An editor's save can take several steps.
const SETTLE: Duration = Duration::from_millis(40);

/// Runs `test` now, and again whenever one of `files` is saved, cancelling a run under way.
/// `files` is asked afresh each time, as a save can add an include. Only a signal ends this.
pub fn repeat(
    path: &Path,
    files: impl Fn() -> Vec<PathBuf>,
    test: impl Fn(&Cancel) -> anyhow::Result<()> + Sync,
) -> ! {
    let (sender, events) = mpsc::channel();
    let wake = sender.clone();
    let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access()) {
            let _ = wake.send(());
        }
    });
    // The folder is watched, not the file, which an editor may replace by renaming another.
    let folder =
        Path::new(".").join(if path.is_dir() { path } else { path.parent().unwrap_or(path) });
    let _watcher = watcher.and_then(|mut watcher| {
        watcher.watch(&folder, RecursiveMode::NonRecursive).map(|()| watcher)
    });
    let look = || files().into_iter().map(|file| (stamp(&file), file)).collect::<Vec<_>>();

    loop {
        let (tested, cancel) = (look(), Cancel::default());
        if std::io::stdout().is_terminal() {
            console::out(&format!(
                "{}{}",
                terminal::Clear(terminal::ClearType::All),
                cursor::MoveTo(0, 0)
            ));
        }
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let result = test(&cancel);
                if !cancel.is_cancelled() {
                    result.unwrap_or_else(|error| console::error(&error));
                    console::err("\nWatching: save to test again, or press Ctrl-C to stop.\n");
                }
            });
            while look() == tested {
                let _ = events.recv_timeout(POLL);
                std::thread::sleep(SETTLE);
                events.try_iter().for_each(drop);
            }
            cancel.cancel();
        });
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64, u64)> {
    let about = file.metadata().ok()?;
    Some((about.modified().ok()?, about.len(), std::os::unix::fs::MetadataExt::ino(&about)))
}
