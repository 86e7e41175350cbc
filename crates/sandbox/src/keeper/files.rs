//! The files that a command is given, and those that it leaves. What it leaves is hostile: nothing
//! here follows a link, or opens anything but a folder or an ordinary file.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use rustix::fs::{AtFlags, FileType, Mode, OFlags, openat, statat};
use rustix::io::Errno;

use crate::LeftFile;

const MOST_LISTED: usize = 50;
/// Given files are dated this far back, so that a change shows under the coarsest clock.
const BACKDATED: Duration = Duration::from_secs(4);

/// When each file that was given was last changed.
pub struct Given(HashMap<PathBuf, SystemTime>);

impl Given {
    pub fn write(folder: &Path, names: &[String], contents: Vec<Vec<u8>>) -> Result<Self> {
        let write = |path: PathBuf, bytes: &[u8]| -> io::Result<_> {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = File::create(&path)?;
            file.write_all(bytes)?;
            // A test may start a script by its name, and a download does not keep files' modes.
            if bytes.starts_with(b"#!") {
                rustix::fs::fchmod(&file, Mode::from_raw_mode(0o755))?;
            }
            file.set_modified(SystemTime::now() - BACKDATED)?;
            Ok((path, file.metadata()?.modified()?))
        };
        let each = names.iter().zip(contents).map(|(name, bytes)| {
            write(folder.join(name), &bytes)
                .with_context(|| format!("cannot put {name} in a program's folder"))
        });
        each.collect::<Result<_>>().map(Self)
    }

    /// The names of what the command has made or changed, other than folders.
    pub fn written_since(&self, folder: &Path) -> Vec<String> {
        let is_new = |item: &walkdir::DirEntry| {
            let changed = || item.metadata().ok()?.modified().ok();
            self.0.get(item.path()).is_none_or(|given| changed() != Some(*given))
        };
        let items = walkdir::WalkDir::new(folder).follow_root_links(false).sort_by_file_name();
        (items.min_depth(1).into_iter().flatten())
            .filter(|item| !item.file_type().is_dir() && is_new(item))
            .filter_map(|item| Some(item.path().strip_prefix(folder).ok()?.display().to_string()))
            .take(MOST_LISTED)
            .collect()
    }
}

pub fn collect(folder: &Path, name: &str, most: u64) -> LeftFile {
    let read = || {
        let mut bytes = Vec::new();
        let mut file = File::from(open_inside(folder, name)?).take(most.saturating_add(1));
        let length = file.read_to_end(&mut bytes).or(Err(LeftFile::Unreadable))?;
        if length as u64 > most { Err(LeftFile::TooLarge) } else { Ok(bytes) }
    };
    read().map_or_else(|instead| instead, LeftFile::Bytes)
}

/// Goes down one name at a time, and looks at each before opening it.
fn open_inside(folder: &Path, name: &str) -> Result<OwnedFd, LeftFile> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let failed = |error| match error {
        Errno::NOENT => LeftFile::Missing,
        _ => LeftFile::Unreadable,
    };
    let mut held = rustix::fs::open(folder, flags, Mode::empty()).map_err(failed)?;
    let mut parts = Path::new(name).iter().peekable();
    while let Some(part) = parts.next() {
        let about = statat(&held, part, AtFlags::SYMLINK_NOFOLLOW).map_err(failed)?;
        match (FileType::from_raw_mode(about.st_mode), parts.peek()) {
            (FileType::Directory, Some(_)) | (FileType::RegularFile, None) => {}
            (FileType::Symlink, _) => return Err(LeftFile::Link),
            (FileType::Directory, None) => return Err(LeftFile::Folder),
            (_, None) => return Err(LeftFile::Special),
            (_, Some(_)) => return Err(LeftFile::Missing),
        }
        held = openat(&held, part, flags, Mode::empty()).map_err(failed)?;
    }
    Ok(held)
}
