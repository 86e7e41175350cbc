//! The instructor's own gradebook export, of which we fill in a copy.

mod columns;
mod export;
mod fill;
mod matching;

pub use export::Gradebook;
