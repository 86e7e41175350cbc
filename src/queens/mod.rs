//! All that knows about chess: boards, how they are printed, and what is wrong with one.

mod board;
mod drawing;
mod mistake;
mod narration;
mod printed;
mod search;

pub use board::{Inspected, MAX_DRAWN};
pub use drawing::grid;
pub use mistake::BoardMistake;
pub use printed::{Misprint, mistake_in};
pub use search::{QueensSearch, SearchState, SearchStep};

/// The largest board that is read.
pub const MAX_SIZE: usize = 1000;
