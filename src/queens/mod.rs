//! All that knows about chess: boards, how they are printed, and what is wrong with one.

mod board;
mod drawing;
mod printed;

pub use board::{Board, Flaw, Inspected};
pub use printed::{Misprint, Printed};

/// The largest board that is read.
pub const MAX_SIZE: usize = 1000;

pub fn is_solvable(size: usize) -> bool {
    !matches!(size, 2 | 3)
}
