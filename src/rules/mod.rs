//! The rules that are judged by reading the student's files: `forbid`, recursion and loops.
//!
//! There is one reader for all languages. It knows the syntax and the student's own names, but no
//! types, so where a call could be to a method of the student's, it is taken to be.

mod code;
mod forbid;
mod loops;
mod names;
mod recursion;

pub use code::Code;
pub use forbid::uses;
pub use loops::loops;
pub use recursion::lack_of_recursion;

use crate::language::Place;

/// A place, and what is wrong there.
pub type Found = (Place, String);
