//! Looks for the smallest input on which a submission and the reference disagree.

mod domain;
mod likeness;
mod plan;
mod random;
mod search;
mod shrink;
mod sizes;
mod smaller;

pub use plan::{Plan, Source};
pub use search::{Counterexample, Search, Stress};
pub use smaller::smaller_failure;
