//! Modes, links and the identity of files.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

/// A temporary file that, unlike others, gets the permissions of any new file.
pub fn ordinary_temporary(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

/// A new file that no other user can read. It fails if there is one already.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

/// A temporary folder that no other user can enter.
pub fn private_folder(prefix: &str) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir()
}

/// Opens a file that hostile code may have left: never through a link, nor a special file.
pub fn open_plain(path: &Path) -> Option<File> {
    path.symlink_metadata().ok().filter(Metadata::is_file)?;
    File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path).ok()
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

pub fn is_marked_executable(about: &Metadata) -> bool {
    about.is_file() && about.mode() & 0o111 != 0
}

/// Makes `link` lead to a file or a folder.
pub fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Tells a file from another that has taken its name.
pub fn file_id(about: &Metadata) -> u64 {
    about.ino()
}

/// Seconds and nanoseconds. Unlike the time of modification, no program can set it back.
pub fn last_touched(about: &Metadata) -> [i64; 2] {
    [about.ctime(), about.ctime_nsec()]
}

/// Whether a file or folder that is open has lost its name.
pub fn is_deleted(open: &File) -> bool {
    !open.metadata().is_ok_and(|about| about.nlink() > 0)
}
