//! The rules that are judged by reading the student's files: `forbid`, recursion, loops, division
//! and working in place.
//!
//! There is one reader for all languages. It knows the syntax, the student's own names and the types
//! that are plain to see. Where a call could still be to a method of the student's, it is taken to be.
//! Its time and memory grow with the size of the files.

mod code;
mod division;
mod forbid;
mod holders;
mod in_place;
mod loops;
mod names;
mod overloads;
mod recursion;
mod targets;

pub use code::{Code, Surroundings};
pub use division::divisions;
pub use forbid::uses;
use harness_languages::SourceLine;
pub use in_place::new_lists;
pub use loops::loops;
pub use recursion::lack_of_recursion;

/// A place, and what is wrong there.
pub type Found = (SourceLine, String);
