//! Modes, links, locks and the identity of files, on Linux and macOS.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

/// A file that reads as empty, and discards what is written to it.
pub const NULL_DEVICE: &str = "/dev/null";
/// The separator in a list of paths such as `PATH`.
pub const PATH_LIST_SEPARATOR: &str = ":";
pub(super) const STOP_SIGNALS: &[i32] = &[SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];

/// Makes a temporary file with the permissions that the umask gives. Most temporary files are
/// private instead.
pub fn ordinary_temporary(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

/// Makes a file that no other user can read. It fails if the file exists.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

/// Makes a temporary folder that no other user can enter.
pub fn private_folder(prefix: &str) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir()
}

/// Opens a file that hostile code may have left, unless it is a link or a special file.
pub fn open_plain(path: &Path) -> Option<File> {
    if !path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path).ok()
}

/// Opens a file in order to lock it and to set its time of modification.
pub fn open_lock(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Waits until no other process has locked the folder, and keeps it locked until the result is
/// dropped. Some network drives cannot lock, and the caller then goes on without a lock.
pub fn lock_folder(folder: &Path) -> Option<File> {
    let lock = File::open(folder).ok()?;
    lock.lock().ok()?;
    Some(lock)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

pub fn is_marked_executable(about: &Metadata) -> bool {
    about.is_file() && about.mode() & 0o111 != 0
}

/// Makes a symbolic link, for which Windows needs a privilege. Prefer `link_or_copy`.
pub fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Makes a file or a folder readable under a second name, as cheaply as the system allows.
pub fn link_or_copy(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    symlink(target, link)
}

/// Returns the inode number, which tells a file from a later one with the same name.
pub fn file_id(about: &Metadata) -> u64 {
    about.ino()
}

/// Returns a file's ctime, in seconds and nanoseconds. Unlike the mtime, no program can set it
/// back.
pub fn last_touched(about: &Metadata) -> [i64; 2] {
    [about.ctime(), about.ctime_nsec()]
}

/// Whether an error may be due to another program having the file open. On Unix it never is, since
/// an open file can be renamed and removed.
pub(super) fn may_be_held(_: &io::Error) -> bool {
    false
}
