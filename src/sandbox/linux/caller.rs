//! What the warden does on behalf of a thread whose system call is waiting.

use std::ffi::{CStr, OsStr};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, FileType, Mode, OFlags, Timespec, Timestamps};
use rustix::io::{Errno, Result};
use rustix::process::Pid;

/// A prefix, and one of the same length that names the working directory.
const SHARED_MEMORY: &[u8; 9] = b"/dev/shm/";
const HERE: &[u8; 9] = b".////////";

pub struct Caller(pub Pid);

/// A file that is held, so that the one which is checked is the one which is changed.
pub struct Held(OwnedFd);

impl Caller {
    /// The file that `folder` and `path` name in a call such as `fchmodat`. A null `path` names
    /// the descriptor itself.
    pub fn file(&self, folder: i32, path: u64, flags: i32) -> Result<Held> {
        let itself = PathBuf::from(format!("/proc/{}", self.0));
        let mut full = match folder {
            libc::AT_FDCWD => itself.join("cwd"),
            descriptor => itself.join(format!("fd/{descriptor}")),
        };
        let mut options = OFlags::PATH | OFlags::CLOEXEC;
        if path != 0 {
            let mut buffer = [0; libc::PATH_MAX as usize];
            let text = CStr::from_bytes_until_nul(self.read(path, &mut buffer));
            let path = Path::new(OsStr::from_bytes(text.or(Err(Errno::FAULT))?.to_bytes()));
            full =
                path.strip_prefix("/proc/self").map_or(full.join(path), |rest| itself.join(rest));
            options.set(OFlags::NOFOLLOW, flags & libc::AT_SYMLINK_NOFOLLOW != 0);
        }
        rustix::fs::open(full, options, Mode::empty()).map(Held)
    }

    /// /dev/shm is common to all processes, so it is closed, yet POSIX semaphores live there, and
    /// Python's `multiprocessing` needs them. This edits such a path, in the caller's memory, into
    /// one in its working directory. Landlock judges whatever path the call ends up with.
    pub fn redirect_shared_memory(&self, path: u64) {
        if self.read(path, &mut [0; SHARED_MEMORY.len()]) == SHARED_MEMORY {
            let ours =
                libc::iovec { iov_base: HERE.as_ptr().cast_mut().cast(), iov_len: HERE.len() };
            let theirs = libc::iovec { iov_base: path as *mut _, ..ours };
            // SAFETY: our own memory is only read.
            unsafe { libc::process_vm_writev(self.0.as_raw_pid(), &ours, 1, &theirs, 1, 0) };
        }
    }

    /// As much as can be read from `address` on.
    fn read<'a>(&self, address: u64, buffer: &'a mut [u8]) -> &'a [u8] {
        let ours = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
        let theirs = libc::iovec { iov_base: address as *mut _, ..ours };
        // SAFETY: the kernel writes no more than the buffer's length.
        let length =
            unsafe { libc::process_vm_readv(self.0.as_raw_pid(), &ours, 1, &theirs, 1, 0) };
        &buffer[..length.max(0) as usize]
    }
}

impl Held {
    pub fn within(self, folders: &[PathBuf]) -> Result<Self> {
        let name = std::fs::read_link(self.path()).or(Err(Errno::PERM))?;
        folders.iter().any(|folder| name.starts_with(folder)).then_some(self).ok_or(Errno::PERM)
    }

    /// Never set-user-ID; and a folder stays open to its owner, who has to measure and remove it.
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
