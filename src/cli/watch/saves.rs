//! Notices that the student has saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use harness_base::platform;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// Files are looked at this often even without an event, since network drives and WSL send none.
pub const POLL: Duration = Duration::from_millis(400);
/// An editor may save in several steps, so the files are read this long after the first event.
const SETTLE: Duration = Duration::from_millis(40);

type Stamps = Vec<(Option<(SystemTime, u64, u64)>, PathBuf)>;

pub struct Saves<'a> {
    /// Lists the files to watch. It is called each time, as a save can add an include.
    files: Box<dyn Fn() -> Vec<PathBuf> + 'a>,
    seen: Stamps,
    looked: Instant,
    events: Receiver<()>,
    /// Keeps the watcher alive. The sender keeps the `events` channel open even if no watcher could
    /// be created.
    _sources: (Option<RecommendedWatcher>, Sender<()>),
}

impl<'a> Saves<'a> {
    /// Starts watching. `path` is the file or folder in which `files` are found.
    pub fn of(path: &Path, files: impl Fn() -> Vec<PathBuf> + 'a) -> Self {
        let (sender, events) = mpsc::channel();
        let wake = sender.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access()) {
                let _ = wake.send(());
            }
        });
        // Watch the folder rather than the file. Some editors save by renaming a new file over the
        // old one, which would end a watch on the file.
        let folder =
            Path::new(".").join(if path.is_dir() { path } else { path.parent().unwrap_or(path) });
        let watcher = watcher.and_then(|mut watcher| {
            watcher.watch(&folder, RecursiveMode::NonRecursive).map(|()| watcher)
        });
        Self {
            seen: stamps(files()),
            files: Box::new(files),
            looked: Instant::now(),
            events,
            _sources: (watcher.ok(), sender),
        }
    }

    /// Waits up to about `patience`, and returns whether a file has been saved since this last
    /// returned true.
    pub fn has_new(&mut self, patience: Duration) -> bool {
        if self.events.recv_timeout(patience).is_ok() {
            std::thread::sleep(SETTLE);
            self.events.try_iter().for_each(drop);
        } else if self.looked.elapsed() < POLL {
            return false;
        }
        self.looked = Instant::now();
        let before = std::mem::replace(&mut self.seen, stamps((self.files)()));
        before != self.seen
    }
}

fn stamps(files: Vec<PathBuf>) -> Stamps {
    let stamp = |file: &Path| {
        let about = file.metadata().ok()?;
        Some((about.modified().ok()?, about.len(), platform::file_id(&about)))
    };
    files.into_iter().map(|file| (stamp(&file), file)).collect()
}
