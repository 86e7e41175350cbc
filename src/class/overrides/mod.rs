//! `overrides.csv`: the instructor's own marks and corrections, which we never change.

mod assign;
mod blank;
mod file;
mod history;
mod table;

pub use assign::Correction;
pub use file::Overrides;
pub use history::OverrideHistory;

pub const FILE: &str = "overrides.csv";
