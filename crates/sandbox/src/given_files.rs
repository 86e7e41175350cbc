//! The files that a command finds in its scratch folder, and which files it has changed since.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use harness_base::platform;

/// A file counts as at least this many bytes, so that the disk limit also bounds the number of
/// files.
pub const SMALLEST_FILE: u64 = 4096;
const MOST_LISTED: usize = 50;
/// The modification time of each given file is set this far in the past. A later write then changes
/// that time, even on a file system with coarse timestamps.
const BACKDATED: Duration = Duration::from_secs(4);

/// The time of modification that each given file started with.
pub struct GivenFiles(HashMap<PathBuf, SystemTime>);

impl GivenFiles {
    pub fn write(
        folder: &Path,
        files: impl Iterator<Item = (String, impl AsRef<[u8]>)>,
    ) -> Result<Self> {
        let write = |path: PathBuf, bytes: &[u8]| -> io::Result<_> {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = File::create(&path)?;
            file.write_all(bytes)?;
            // A test may run a script directly, but a downloaded script has lost its executable
            // bit.
            if bytes.starts_with(b"#!") {
                platform::make_executable(&path)?;
            }
            file.set_modified(SystemTime::now() - BACKDATED)?;
            Ok((path, file.metadata()?.modified()?))
        };
        let each = files.map(|(name, bytes)| {
            write(folder.join(&name), bytes.as_ref())
                .with_context(|| format!("cannot put {name} in a program's folder"))
        });
        each.collect::<Result<_>>().map(Self)
    }

    /// Returns the names of the files that the command has made or changed.
    pub fn written_since(&self, folder: &Path) -> Vec<String> {
        let is_new = |item: &walkdir::DirEntry| {
            let changed = || item.metadata().ok()?.modified().ok();
            self.0.get(item.path()).is_none_or(|given| changed() != Some(*given))
        };
        let items = walkdir::WalkDir::new(folder).follow_root_links(false).sort_by_file_name();
        (items.min_depth(1).into_iter().flatten())
            .filter(|item| !item.file_type().is_dir() && is_new(item))
            .filter_map(|item| Some(item.path().strip_prefix(folder).ok()?.display().to_string()))
            .map(|name| name.replace(MAIN_SEPARATOR, "/"))
            .take(MOST_LISTED)
            .collect()
    }
}
