//! The parts of `harness` that know nothing of grading: text, source files, values, the build
//! cache, and the file operations that differ from one operating system to another.

pub mod cache;
pub mod draft;
pub mod excerpt;
pub mod junk;
pub mod notebook;
pub mod parallel;
pub mod path;
pub mod platform;
pub mod reach;
pub mod source;
pub mod text;
pub mod value;
