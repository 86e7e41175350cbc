//! A pseudo-terminal that is private to one run. Echo and output processing are off. It is no
//! process's controlling terminal, so keys such as Ctrl-C raise no signal.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{
    Action, LocalModes, OptionalActions, OutputModes, tcflow, tcgetattr, tcsetattr,
};

/// Ctrl-D. On an empty line it signals end-of-file. After some text, it delivers that text without
/// a newline.
pub const END_KEY: u8 = 4;

pub struct Terminal {
    keyboard: File,
    /// The command's side. The keeper opens it separately, so that its own reads never block.
    device: File,
    path: PathBuf,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let keyboard = open(Path::new("/dev/ptmx"), OFlags::NONBLOCK)?;
        let number = keyboard.as_raw_fd();
        // SAFETY: the name is copied at once, and no other thread of a keeper asks for one.
        let path = unsafe {
            let is_ready = libc::grantpt(number) == 0 && libc::unlockpt(number) == 0;
            let name = if is_ready { libc::ptsname(number) } else { std::ptr::null_mut() };
            if name.is_null() {
                return Err(io::Error::last_os_error());
            }
            PathBuf::from(OsStr::from_bytes(CStr::from_ptr(name).to_bytes()))
        };
        let device = open(&path, OFlags::NONBLOCK)?.into();
        let terminal = Self { keyboard: keyboard.into(), device, path };
        terminal.turn_off_echo()?;
        Ok(terminal)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Opens a descriptor for the command.
    pub fn connect(&self) -> io::Result<OwnedFd> {
        open(&self.path, OFlags::empty())
    }

    /// Returns the descriptor on which the command's output arrives.
    pub fn screen(&self) -> io::Result<OwnedFd> {
        Ok(self.keyboard.try_clone()?.into())
    }

    /// Turns echo and the rewriting of output off, which a command may have turned on.
    pub fn turn_off_echo(&self) -> io::Result<()> {
        let echo = LocalModes::ECHO | LocalModes::ECHONL;
        let mut modes = tcgetattr(&self.device)?;
        if modes.local_modes.intersects(echo) || modes.output_modes.contains(OutputModes::OPOST) {
            modes.local_modes -= echo;
            modes.output_modes -= OutputModes::OPOST;
            tcsetattr(&self.device, OptionalActions::Now, &modes)?;
        }
        Ok(())
    }

    /// Whether the terminal is in raw (non-canonical) mode, as when the command uses a line editor.
    pub fn is_raw(&self) -> io::Result<bool> {
        Ok(!tcgetattr(&self.device)?.local_modes.contains(LocalModes::ICANON))
    }

    pub fn press(&self, keys: &[u8]) -> io::Result<()> {
        (&self.keyboard).write_all(keys)
    }

    /// Removes the input that the command has not read, and returns its length, or `None` if there
    /// was none. An unread end-of-file has length 0.
    pub fn take_back(&self) -> io::Result<Option<usize>> {
        match (&self.device).read(&mut [0; 4096]) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            other => other.map(Some),
        }
    }

    /// Pauses the terminal's output, so that a thread that prints blocks until `release_output`.
    pub fn hold_output(&self) -> io::Result<()> {
        Ok(tcflow(&self.device, Action::OOff)?)
    }

    pub fn release_output(&self) -> io::Result<()> {
        Ok(tcflow(&self.device, Action::OOn)?)
    }
}

impl AsFd for Terminal {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.device.as_fd()
    }
}

fn open(path: &Path, extra: OFlags) -> io::Result<OwnedFd> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC | extra;
    Ok(rustix::fs::open(path, flags, Mode::empty())?)
}
