//! A slip is a beginner's mistake that shows in the syntax tree.
//!
//! A slip is sought only after a failure that it could cause. Each is narrow, since wrong advice is
//! worse than none. The files named after a topic or a language each hold a list of slips, and
//! `search` says which lists apply to a language.

mod branches;
mod channels;
mod context;
mod endless;
mod expressions;
mod indices;
mod java;
mod javascript;
mod loops;
mod native;
mod nodes;
mod numbers;
mod python;
mod reading;
mod recursion;
mod search;
mod slip;
#[cfg(test)]
mod tests;
mod types;
mod unused;
mod variables;

pub use search::{FoundSlip, find, loop_around};
