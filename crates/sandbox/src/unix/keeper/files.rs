//! Collects the files that a command leaves. They may be hostile, so nothing here follows a link,
//! or opens anything but a folder or an ordinary file.

use std::fs::File;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::{AtFlags, FileType, Mode, OFlags, openat, statat};
use rustix::io::Errno;

use crate::LeftFile;

pub fn collect(folder: &Path, name: &str, most: u64) -> LeftFile {
    let read = || {
        let mut bytes = Vec::new();
        let mut file = File::from(open_inside(folder, name)?).take(most.saturating_add(1));
        let length = file.read_to_end(&mut bytes).or(Err(LeftFile::Unreadable))?;
        if length as u64 > most { Err(LeftFile::TooLarge) } else { Ok(bytes) }
    };
    read().map_or_else(|instead| instead, LeftFile::Bytes)
}

/// Opens `name` inside `folder` one path component at a time, and checks each one's file type
/// first.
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
