//! The Windows versions of the functions in `unix.rs`, where each is documented.
//!
//! Files have no modes here. A new one takes the access rights of its folder, and the user's own
//! folders, the temporary one among them, are closed to other users.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::time::Duration;

use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_DIR_NOT_EMPTY, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
    GENERIC_READ,
};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_DELETE_ON_CLOSE, FILE_WRITE_ATTRIBUTES};

pub const NULL_DEVICE: &str = "NUL";
pub const PATH_LIST_SEPARATOR: &str = ";";
pub(super) const STOP_SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGBREAK];

const LOCK_FILE: &str = ".harness-lock";
const LOCK_PAUSE: Duration = Duration::from_millis(10);
/// How often to retry a lock file after "access denied". That error is brief if the file is being
/// deleted, but permanent if the folder is read-only.
const MOST_DENIALS: u32 = 20;

pub fn ordinary_temporary(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::NamedTempFile::new_in(folder)
}

pub fn create_private(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn private_folder(prefix: &str) -> io::Result<tempfile::TempDir> {
    tempfile::TempDir::with_prefix(prefix)
}

pub fn open_plain(path: &Path) -> Option<File> {
    if !path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    File::open(path).ok()
}

pub fn open_lock(path: &Path) -> io::Result<File> {
    File::options().access_mode(GENERIC_READ | FILE_WRITE_ATTRIBUTES).open(path)
}

/// A folder cannot be locked. So the lock is a file in it that only one process can have open, and
/// that the system deletes when it is closed.
pub fn lock_folder(folder: &Path) -> Option<File> {
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let mut denials = 0;
    loop {
        match options.open(folder.join(LOCK_FILE)) {
            Ok(lock) => return Some(lock),
            Err(error) if has_code(&error, ERROR_SHARING_VIOLATION) => {}
            Err(error) if has_code(&error, ERROR_ACCESS_DENIED) && denials < MOST_DENIALS => {
                denials += 1;
            }
            Err(_) => return None,
        }
        std::thread::sleep(LOCK_PAUSE);
    }
}

/// Does nothing, since Windows has no executable bit. The extension makes a file a program.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_marked_executable(_: &Metadata) -> bool {
    false
}

pub fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    if link.as_ref().with_file_name("").join(&target).is_dir() {
        return std::os::windows::fs::symlink_dir(target, link);
    }
    std::os::windows::fs::symlink_file(target, link)
}

/// Makes a hard link to each file, or a copy where the two names are on different drives.
pub fn link_or_copy(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    let link = link.as_ref();
    let target = link.with_file_name("").join(target);
    if !target.is_dir() {
        return match fs::hard_link(&target, link) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                fs::copy(&target, link).map(drop)
            }
            result => result,
        };
    }
    fs::create_dir(link)?;
    for item in fs::read_dir(std::path::absolute(&target)?)? {
        let item = item?;
        link_or_copy(item.path(), link.join(item.file_name()))?;
    }
    Ok(())
}

/// Returns the file's creation time as its id, since Rust's standard library does not expose the
/// file index, which is the Windows equivalent of an inode number.
pub fn file_id(about: &Metadata) -> u64 {
    about.creation_time()
}

/// This is the time of modification, which Windows counts in steps of 100 ns.
pub fn last_touched(about: &Metadata) -> [i64; 2] {
    let steps = about.last_write_time() as i64;
    [steps / 10_000_000, steps % 10_000_000 * 100]
}

pub(super) fn may_be_held(error: &io::Error) -> bool {
    [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION, ERROR_DIR_NOT_EMPTY]
        .into_iter()
        .any(|code| has_code(error, code))
}

fn has_code(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}
