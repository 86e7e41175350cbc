//! The instructor's own gradebook export, of which we fill in a copy.

mod columns;
mod export;
mod fill;
mod matching;
mod worksheet;

pub use export::Gradebook;
pub use matching::Matches;
