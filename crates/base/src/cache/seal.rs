//! Detects a cache entry that was half deleted, overwritten, or left full of zeros by a power
//! failure. The seal is a file in the entry, with a line for each `Depth`: a hash of the other
//! files' names, sizes and contents.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::platform;

const SEAL: &str = ".seal";

/// How much of each file is read.
#[derive(Clone, Copy)]
pub enum Depth {
    /// Only the first bytes of each file are hashed, so a small file is hashed in full. This is
    /// cheap enough to do each time that an entry is used.
    Start,
    Whole,
}

pub fn path(folder: &Path) -> PathBuf {
    folder.join(SEAL)
}

pub fn write(folder: &Path) -> io::Result<()> {
    // A build may have left a symbolic link with the seal file's name. It is removed, so that
    // writing the seal does not follow it.
    remove(folder);
    let (glance, whole) = (hash(folder, Depth::Start)?, hash(folder, Depth::Whole)?);
    File::create_new(path(folder))?.write_all(format!("{glance}\n{whole}\n").as_bytes())
}

pub fn holds(folder: &Path, depth: Depth) -> bool {
    let Ok(seal) = fs::read_to_string(folder.join(SEAL)) else { return false };
    hash(folder, depth).is_ok_and(|hash| seal.lines().nth(depth as usize) == Some(&hash))
}

pub fn remove(folder: &Path) {
    let _ = fs::remove_file(folder.join(SEAL));
}

/// A hash that changes when any of a folder's files is written, replaced or deleted.
pub type Stamp = blake3::Hash;

pub fn stamp(folder: &Path) -> Stamp {
    let mut hasher = blake3::Hasher::new();
    hasher.update(folder.as_os_str().as_encoded_bytes());
    for about in sealed_files(folder).filter_map(|file| file.path().symlink_metadata().ok()) {
        let [seconds, nanoseconds] = platform::last_touched(&about);
        hasher.update(&platform::file_id(&about).to_le_bytes());
        hasher.update(&seconds.to_le_bytes()).update(&nanoseconds.to_le_bytes());
    }
    hasher.finalize()
}

/// Lists only the plain files, so that a link which a compiler left is never followed.
pub fn files(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let items = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    items.filter(|item| item.file_type().is_file())
}

fn sealed_files(folder: &Path) -> impl Iterator<Item = DirEntry> {
    files(folder).filter(|item| item.depth() > 1 || item.file_name() != SEAL)
}

fn hash(folder: &Path, depth: Depth) -> io::Result<String> {
    let most = match depth {
        Depth::Start => 16 * 1024,
        Depth::Whole => u64::MAX,
    };
    let mut hasher = blake3::Hasher::new();
    for item in sealed_files(folder) {
        let (name, file) = (item.path().strip_prefix(folder), File::open(item.path())?);
        hasher.update(name.unwrap_or(item.path()).as_os_str().as_encoded_bytes()).update(&[0]);
        hasher.update(&file.metadata()?.len().to_le_bytes()).update_reader(file.take(most))?;
    }
    Ok(hasher.finalize().to_string())
}
