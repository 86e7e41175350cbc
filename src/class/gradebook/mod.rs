//! The instructor's own gradebook export, from which we make the file to upload.

mod columns;
mod comment;
mod dates;
mod export;
mod fill;
mod history;
mod matching;
mod state;
mod upload;
mod worksheet;

pub use export::Gradebook;
pub use history::History;
pub use matching::{Absent, Matches};
pub use state::SubmissionState;
