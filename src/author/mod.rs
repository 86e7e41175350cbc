//! What an instructor does with an exercise: create it, verify it and hand it out.

mod assignment_copy;
mod copy;
mod earlier_copy;
mod freeze;
pub mod gradescope;
pub mod handout;
pub mod import;
pub mod installers;
mod labelled;
mod leaks;
mod mutation;
mod package;
mod project_leaks;
pub mod scaffold;
mod student_tests;
mod unused;
mod verify;
mod weaknesses;
mod written_case;

pub use verify::{Finding, FindingStatus, Verification};
