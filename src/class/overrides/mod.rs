//! `overrides.csv`: the instructor's own marks and corrections, which we never change.

mod assign;
mod blank;
mod file;
mod memory;
mod table;

pub use assign::Correction;
pub use file::Overrides;
pub use memory::Memory;

pub const FILE: &str = "overrides.csv";
