//! What differs from one operating system to another, apart from running programs.
//!
//! `unix.rs` and `windows.rs` offer the same functions. Other code calls those, or reads
//! [`CAPABILITIES`], and never asks which system it is on.

mod capabilities;
mod files;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use capabilities::{CAPABILITIES, Capabilities, SYSTEM, System};
pub use files::{
    Canonical, exe_name, is_same_file, join_paths, persist, remove_dir_all, remove_file, rename,
};
use signal_hook::consts::{SIGINT, SIGTERM};
pub use system::{
    NULL_DEVICE, PATH_LIST_SEPARATOR, create_private, file_id, is_marked_executable, last_touched,
    link_or_copy, lock_folder, make_executable, open_lock, open_plain, ordinary_temporary,
    private_folder, symlink,
};

/// Returns the width of the terminal, or `None` if stdout is not one.
#[expect(clippy::disallowed_methods, reason = "it asks about stdout, and prints nothing")]
pub fn terminal_columns() -> Option<usize> {
    let (width, _) = terminal_size::terminal_size_of(io::stdout())?;
    Some(width.0.into())
}

/// From now on, Ctrl-C and a request to terminate do not end this process. They set the flag that
/// is returned.
pub fn catch_interrupts() -> io::Result<Arc<AtomicBool>> {
    catch(&[SIGINT, SIGTERM])
}

/// Like `catch_interrupts`, but also catches the other signals that could end this process in the
/// middle of a write, such as SIGHUP and SIGXFSZ.
pub fn catch_stop_signals() -> io::Result<Arc<AtomicBool>> {
    catch(system::STOP_SIGNALS)
}

fn catch(signals: &[i32]) -> io::Result<Arc<AtomicBool>> {
    let has_come = Arc::new(AtomicBool::new(false));
    for &signal in signals {
        signal_hook::flag::register(signal, has_come.clone())?;
    }
    Ok(has_come)
}
