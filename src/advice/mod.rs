//! Advice on a failure: what may have caused it. Advice never changes a verdict.

pub mod braces;
pub mod resemblance;
pub mod slips;
pub mod stopped;
pub mod stray;
pub mod warnings;
