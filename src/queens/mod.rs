//! All that knows about chess: boards, how they are printed, and what is wrong with one.

mod board;
mod drawing;
mod narration;
mod printed;
mod search;

pub use board::Inspected;
pub use drawing::{MAX_DRAWN, grid};
pub use printed::{Misprint, Printed};
pub use search::{Progress, Search, Step};

/// The largest board that is read.
pub const MAX_SIZE: usize = 1000;

pub fn is_solvable(size: usize) -> bool {
    !matches!(size, 2 | 3)
}
