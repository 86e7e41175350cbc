//! Tells the folders that hold software from those in which people keep other things too.

use std::path::{Path, PathBuf};

use harness_base::platform::Canonical;

/// Software is installed under these prefixes, in the folders that `SOFTWARE` names.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SOFTWARE: [&str; 7] = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include"];
/// Shared folders that hold more than software. If a policy names one, only its `SOFTWARE`
/// subfolders become readable, as for a prefix.
const OTHER_SHARED: [&str; 5] = ["/opt", "/opt/homebrew", "/usr/share", "/usr/local/share", "/etc"];

pub struct Software {
    home: Option<PathBuf>,
}

impl Software {
    pub fn new() -> Self {
        Self { home: std::env::home_dir().and_then(|home| home.canonical().ok()) }
    }

    /// Returns the folders that every command may read.
    pub fn of_system() -> impl Iterator<Item = PathBuf> {
        PREFIXES.iter().flat_map(|prefix| software_in(Path::new(prefix)))
    }

    /// Returns what a command may read when its policy names `path`. That is normally `path`
    /// itself. If `path` is a shared folder such as /usr, or the home folder, it is only the
    /// `SOFTWARE` subfolders.
    pub fn narrow(&self, path: &Path) -> Vec<PathBuf> {
        let Ok(path) = path.canonical() else { return Vec::new() };
        let is_shared = PREFIXES.iter().chain(&OTHER_SHARED).any(|it| path == Path::new(it));
        let is_personal = |home: &PathBuf| home.starts_with(&path) || path == home.join(".local");
        if is_shared || self.home.as_ref().is_some_and(is_personal) {
            return software_in(&path).collect();
        }
        vec![path]
    }
}

fn software_in(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    SOFTWARE.iter().map(move |name| prefix.join(name))
}
