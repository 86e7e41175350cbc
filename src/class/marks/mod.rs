//! The marks that people give in `harness mark`, and how they combine with `overrides.csv`.
//!
//! Each marker writes only their own file in `marks/`. A mark names the marks that it replaces,
//! which are those that its marker saw. So marks that were given without sight of each other both
//! stand, whether they came from two markers or from two tabs, and if they disagree there is no
//! score until somebody chooses.

mod assign;
mod file;
mod folder;
mod standing;
mod student;

pub use assign::AssignedMarks;
pub use file::{SavedMark, StudentName};
pub use folder::Marks;
pub use standing::deductions;
pub use student::StudentMarks;
