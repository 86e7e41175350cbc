//! The folders in which a command writes, and the files that it leaves there.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use anyhow::{Context, Result, ensure};
use harness_base::platform::{self, Canonical};
use harness_base::text::MIB;
use walkdir::WalkDir;
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_DELETE_ON_CLOSE, GetDiskFreeSpaceExW};

use super::handles::wide;
use crate::LeftFile;
use crate::given_files::SMALLEST_FILE;

/// The folder, in the user's temporary one, that holds every run's files.
const RUNS: &str = "harness-runs";
const IN_USE: &str = "in-use";

/// A fresh folder, which is removed when this is dropped.
///
/// A harness that is killed cannot remove it. So a marker file lies beside it, which the system
/// deletes when the harness ends, and the next harness removes each folder that has no marker.
pub struct Scratch {
    path: PathBuf,
    _marker: File,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir().join(RUNS);
        let make = || -> io::Result<Self> {
            fs::create_dir_all(&parent)?;
            let path = parent.canonical()?.join(format!("{:016x}", fastrand::u64(..)));
            let mut options = File::options();
            options.write(true).create_new(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
            let marker = options.open(path.with_extension(IN_USE))?;
            fs::create_dir_all(path.join("work"))?;
            Ok(Self { path, _marker: marker })
        };
        make().with_context(|| {
            format!(
                "cannot make a folder in {}; set TMP to a folder that you can write to",
                parent.display()
            )
        })
    }

    /// Returns the command's own folder.
    pub fn work(&self) -> PathBuf {
        self.path.join("work")
    }

    /// Writes a file for the command's use, outside its own folder, and returns its path.
    pub fn add_file(&self, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.path.join(name);
        fs::write(&path, bytes)?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = platform::remove_dir_all(&self.path);
    }
}

/// Removes the scratch folders of harnesses that were killed.
pub fn remove_abandoned() {
    for item in fs::read_dir(std::env::temp_dir().join(RUNS)).into_iter().flatten().flatten() {
        let path = item.path();
        if path.extension().is_none() && !path.with_extension(IN_USE).exists() {
            let _ = fs::remove_dir_all(path);
        }
    }
}

/// Returns the bytes in these folders.
pub fn size_of(folders: &[PathBuf]) -> u64 {
    let items = folders.iter().flat_map(|folder| WalkDir::new(folder).min_depth(1)).flatten();
    // A directory listing gives the size that a file had when it was last closed. So each file's
    // metadata is read separately, to get its current size.
    let sizes = items.map(|item| item.path().symlink_metadata().map_or(0, |about| about.len()));
    sizes.map(|size| size.max(SMALLEST_FILE)).fold(0, u64::saturating_add)
}

/// Fails if the disk is full, since a command that failed there may not be to blame.
pub fn ensure_room(folders: &[PathBuf]) -> Result<()> {
    for folder in folders {
        let (name, mut free) = (wide(folder)?, u64::MAX);
        // SAFETY: the pointers outlive the call, and the last two may be null.
        unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) };
        ensure!(free >= MIB, "the disk that holds {} is full; free some space", folder.display());
    }
    Ok(())
}

/// Reads a file that a command has left, unless it has more than `most` bytes.
pub fn collect(folder: &Path, name: &str, most: u64) -> LeftFile {
    let mut path = folder.to_owned();
    for part in Path::new(name) {
        path.push(part);
        match path.symlink_metadata() {
            Ok(about) if about.is_symlink() => return LeftFile::Link,
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return LeftFile::Unreadable;
            }
            Err(_) => return LeftFile::Missing,
        }
    }
    if path.is_dir() {
        return LeftFile::Folder;
    }
    let mut bytes = Vec::new();
    let read = |file: File| file.take(most.saturating_add(1)).read_to_end(&mut bytes);
    match File::open(path).and_then(read) {
        Ok(length) if length as u64 > most => LeftFile::TooLarge,
        Ok(_) => LeftFile::Bytes(bytes),
        Err(_) => LeftFile::Unreadable,
    }
}
