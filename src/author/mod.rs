//! What an instructor does with an exercise: start it, prove it and hand it out.

mod copy;
mod entrant;
mod freeze;
pub mod gradescope;
pub mod handout;
mod package;
pub mod scaffold;
mod verify;
mod weaknesses;

pub use verify::{Finding, Status, Verification};
