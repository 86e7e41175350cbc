//! What an instructor does with an exercise: start it, prove it and hand it out.

mod entrant;
mod freeze;
mod verify;
mod weaknesses;

pub use verify::{Finding, Status, Verification};
