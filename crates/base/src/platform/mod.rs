//! What the rest of the crate needs of the operating system, and the standard library does not
//! offer on all of them. `tests/suite/portability.rs` keeps such calls out of the other folders.

mod files;
mod signals;

pub use files::*;
pub use signals::{Signal, catch};

/// A file that reads as empty, and swallows what is written to it.
pub const NULL_DEVICE: &str = "/dev/null";

/// None if stdout is not a terminal.
#[expect(clippy::disallowed_methods, reason = "it asks about stdout, and prints nothing")]
pub fn terminal_columns() -> Option<usize> {
    Some(rustix::termios::tcgetwinsize(std::io::stdout()).ok()?.ws_col.into())
}
