//! Advice says what may have caused a failure. It never changes a verdict.
//!
//! Each file here is one source of advice, and `ranking` decides what the student is shown. Nothing
//! here runs code: `judge` does that, and passes on what it saw.

pub mod braces;
pub mod by_hand;
pub mod evidence;
pub mod ranking;
pub mod resemblance;
mod slips;
pub mod stopped;
pub mod stray;
pub mod suspects;
mod warnings;
