//! The folders in which a command writes. Whatever is in them is hostile: nothing here follows a
//! link or opens anything but a folder.

use std::ffi::CStr;
use std::fs::{self, Permissions};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness_base::platform::Canonical;
use harness_base::text::MIB;
use rustix::fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags, Stat, openat, statat};
use rustix::io::Errno;
use rustix::path::Arg;

use crate::given_files::SMALLEST_FILE;

const DEEPEST: u32 = 64;
/// The size given to a folder that cannot be measured, so that it exceeds any disk limit.
const UNMEASURABLE: u64 = u64::MAX;

/// A fresh private folder, which is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir();
        let make = || -> io::Result<Self> {
            let path = fresh_name(&parent.canonical()?);
            fs::DirBuilder::new().mode(0o700).create(&path)?;
            Ok(Self(path))
        };
        make().with_context(|| {
            format!(
                "cannot make a folder in {}; set TMPDIR to a folder that you can write to",
                parent.display()
            )
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Deletes the folder's contents. Each subfolder is moved up to the top before it is emptied,
    /// so that even very deeply nested folders can be deleted.
    fn empty(&self) -> io::Result<()> {
        let unlock = |folder: &Path| fs::set_permissions(folder, Permissions::from_mode(0o700));
        unlock(&self.0)?;
        let mut folders = vec![self.0.clone()];
        while let Some(folder) = folders.pop() {
            for item in fs::read_dir(&folder)? {
                let item = item?;
                if !item.file_type()?.is_dir() {
                    fs::remove_file(item.path())?;
                    continue;
                }
                unlock(&item.path())?;
                let at_top = if folder == self.0 { item.path() } else { fresh_name(&self.0) };
                fs::rename(item.path(), &at_top)?;
                folders.push(at_top);
            }
            if folder != self.0 {
                fs::remove_dir(folder)?;
            }
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir(&self.0).is_err() {
            let _ = self.empty().and_then(|()| fs::remove_dir(&self.0));
        }
    }
}

pub fn remove_folder(folder: &Path) {
    drop(Scratch(folder.to_owned()));
}

fn fresh_name(parent: &Path) -> PathBuf {
    parent.join(format!("harness-{:016x}", fastrand::u64(..)))
}

/// Returns the bytes in these folders.
pub fn size_of(folders: &[PathBuf]) -> u64 {
    folders.iter().map(|folder| measure(CWD, folder, 0)).fold(0, u64::saturating_add)
}

fn measure(parent: BorrowedFd, name: impl Arg + Copy, depth: u32) -> u64 {
    let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    let about = || statat(parent, name, AtFlags::SYMLINK_NOFOLLOW);
    let folder = match openat(parent, name, flags, Mode::empty()) {
        Ok(_) if depth > DEEPEST => return UNMEASURABLE,
        Ok(folder) => folder,
        Err(Errno::ACCESS) if about().is_ok_and(|it| can_be_filled(&it)) => return UNMEASURABLE,
        Err(_) => return 0,
    };
    let size_of_item = |name: &CStr| {
        let Ok(item) = statat(&folder, name, AtFlags::SYMLINK_NOFOLLOW) else { return 0 };
        let inside = match FileType::from_raw_mode(item.st_mode) {
            FileType::Directory => measure(folder.as_fd(), name, depth + 1),
            _ => 0,
        };
        inside.saturating_add(SMALLEST_FILE.max(item.st_size as u64))
    };
    (Dir::read_from(&folder).into_iter().flatten().flatten())
        .filter(|item| ![c".", c".."].contains(&item.file_name()))
        .map(|item| size_of_item(item.file_name()))
        .fold(0, u64::saturating_add)
}

fn can_be_filled(folder: &Stat) -> bool {
    Mode::from_raw_mode(folder.st_mode).contains(Mode::WUSR | Mode::XUSR)
}

/// Fails if the disk is full, since a command that failed there may not be to blame.
pub fn ensure_room(folders: &[PathBuf]) -> Result<()> {
    for folder in folders {
        let Ok(disk) = rustix::fs::statvfs(folder) else { continue };
        let free = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
        let no_bytes = disk.f_blocks > 0 && free.saturating_mul(disk.f_frsize) < MIB;
        if no_bytes || (disk.f_files > 0 && disk.f_ffree == 0) {
            let parent = folder.parent().unwrap_or(folder);
            bail!("the disk that holds {} is full; free some space", parent.display());
        }
    }
    Ok(())
}
