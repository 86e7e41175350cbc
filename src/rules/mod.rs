//! Checks the rules that are judged by reading the student's files, such as `forbid`.
//!
//! One reader serves all languages. It knows the syntax, the student's own names, and the types
//! that are plain to see. If a call might be to one of the student's own methods, we assume that it
//! is. Time and memory grow in proportion to the size of the files.

mod bindings;
mod code;
mod division;
mod forbid;
mod in_place;
mod loops;
mod names;
mod overloads;
mod reader;
mod recursion;
mod targets;
mod variables;

pub use code::{Code, Found, Surroundings};
pub use division::divisions;
pub use forbid::uses;
pub use in_place::new_lists;
pub use loops::loops;
pub use recursion::lack_of_recursion;
