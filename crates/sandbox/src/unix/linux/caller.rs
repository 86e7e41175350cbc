//! What the supervisor does on behalf of a thread whose system call is waiting.

use std::ffi::{CStr, OsStr};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, FileType, Mode, OFlags, Timespec, Timestamps};
use rustix::io::{Errno, Result};
use rustix::process::Pid;

/// Folders that all processes share, and in which the C library makes files whatever TMPDIR says.
const COMMON_FOLDERS: [&[u8]; 2] = [b"/tmp/", b"/dev/shm/"];
/// This overwrites the `/tmp/` or `/dev/shm/` at the start of a path, without changing the path's
/// length. For example, `/tmp/x` becomes `.////x`, which is in the working directory.
const HERE: &[u8] = b".////////";

type PathBuffer = [u8; libc::PATH_MAX as usize];

pub struct Caller(pub Pid);

/// A file that is held open by descriptor, so that a command cannot swap it for another file
/// between the supervisor's check and its change.
pub struct OpenFile(OwnedFd);

impl Caller {
    /// Opens the file that `folder` and `path` name in a call such as `fchmodat`. A null `path`
    /// names the descriptor itself.
    pub fn file(&self, folder: i32, path: u64, flags: i32) -> Result<OpenFile> {
        let itself = PathBuf::from(format!("/proc/{}", self.0));
        let mut full = match folder {
            libc::AT_FDCWD => itself.join("cwd"),
            descriptor => itself.join(format!("fd/{descriptor}")),
        };
        let mut options = OFlags::PATH | OFlags::CLOEXEC;
        if path != 0 {
            let buffer = &mut [0; _];
            let path = Path::new(OsStr::from_bytes(self.read_path(path, buffer)?));
            full =
                path.strip_prefix("/proc/self").map_or(full.join(path), |rest| itself.join(rest));
            options.set(OFlags::NOFOLLOW, flags & libc::AT_SYMLINK_NOFOLLOW != 0);
        }
        rustix::fs::open(full, options, Mode::empty()).map(OpenFile)
    }

    /// If the path at `address` names a file directly in /tmp or /dev/shm, rewrites it in the
    /// caller's memory to point into the working directory. Commands cannot use those two folders,
    /// but `tmpfile` needs /tmp, and the semaphores of Python's `multiprocessing` need /dev/shm.
    /// This is safe because Landlock still checks the final path.
    pub fn redirect_common_file(&self, address: u64) {
        let buffer = &mut [0; _];
        let Ok(path) = self.read_path(address, buffer) else { return };
        let holds = |folder| path.strip_prefix(folder).is_some_and(|name| !name.contains(&b'/'));
        if let Some(folder) = COMMON_FOLDERS.into_iter().find(|&folder| holds(folder)) {
            self.write(address, &HERE[..folder.len()]);
        }
    }

    /// Adds `SA_RESTART` to the flags of the kernel's `sigaction` structure at `address`, which
    /// come right after the handler. Without the flag, a signal makes a call that is waiting for
    /// the supervisor fail with EINTR. No program expects that of `fork`, so one child's SIGCHLD
    /// could break a shell's pipeline.
    pub fn make_restarting(&self, address: u64) {
        let address = address.wrapping_add(size_of::<libc::sighandler_t>() as u64);
        if let Ok(flags) = self.read(address, &mut [0; 8]).try_into() {
            let flags = u64::from_ne_bytes(flags) | libc::SA_RESTART as u64;
            self.write(address, &flags.to_ne_bytes());
        }
    }

    /// Writes to the caller's memory, unless the caller could not write there itself.
    fn write(&self, address: u64, bytes: &[u8]) {
        let ours = libc::iovec { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() };
        let theirs = libc::iovec { iov_base: address as *mut _, ..ours };
        // SAFETY: our own memory is only read.
        unsafe { libc::process_vm_writev(self.0.as_raw_pid(), &ours, 1, &theirs, 1, 0) };
    }

    fn read_path<'a>(&self, address: u64, buffer: &'a mut PathBuffer) -> Result<&'a [u8]> {
        let path = CStr::from_bytes_until_nul(self.read(address, buffer));
        path.map(CStr::to_bytes).or(Err(Errno::FAULT))
    }

    /// Reads as much of the caller's memory as it can, from `address` on.
    fn read<'a>(&self, address: u64, buffer: &'a mut [u8]) -> &'a [u8] {
        let ours = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
        let theirs = libc::iovec { iov_base: address as *mut _, ..ours };
        // SAFETY: the kernel writes no more than the buffer's length.
        let length =
            unsafe { libc::process_vm_readv(self.0.as_raw_pid(), &ours, 1, &theirs, 1, 0) };
        &buffer[..length.max(0) as usize]
    }
}

impl OpenFile {
    pub fn within(self, folders: &[PathBuf]) -> Result<Self> {
        let name = std::fs::read_link(self.path()).or(Err(Errno::PERM))?;
        if folders.iter().any(|folder| name.starts_with(folder)) {
            Ok(self)
        } else {
            Err(Errno::PERM)
        }
    }

    /// Sets the mode, but never the set-user-ID bit. A folder stays open to its owner, who has to
    /// measure and remove it.
    pub fn set_mode(&self, mode: u64) -> Result<()> {
        let kept = match FileType::from_raw_mode(rustix::fs::fstat(&self.0)?.st_mode) {
            FileType::Directory => Mode::RWXU,
            _ => Mode::empty(),
        };
        rustix::fs::chmod(self.path(), Mode::from_raw_mode(mode as u32 & 0o777) | kept)
    }

    /// `times` is the address of two `timespec`s, or null for now.
    pub fn set_times(&self, caller: &Caller, times: u64) -> Result<()> {
        let mut words = [0, libc::UTIME_NOW, 0, libc::UTIME_NOW].map(i64::to_ne_bytes);
        if times != 0 && caller.read(times, words.as_flattened_mut()).len() < size_of_val(&words) {
            return Err(Errno::FAULT);
        }
        let words = words.map(i64::from_ne_bytes);
        let time = |at: usize| Timespec { tv_sec: words[at], tv_nsec: words[at + 1] };
        let times = Timestamps { last_access: time(0), last_modification: time(2) };
        rustix::fs::utimensat(CWD, self.path(), &times, AtFlags::empty())
    }

    fn path(&self) -> String {
        format!("/proc/self/fd/{}", self.0.as_raw_fd())
    }
}
