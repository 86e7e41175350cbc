//! Makes an exercise from a GitHub Classroom repository or a Gradescope autograder. It only reads
//! files, and never runs or fetches anything.
//!
//! ```text
//! files → classroom or gradescope → offline (drops installs) → draft → spec_text
//! ```

mod classroom;
mod draft;
mod effect;
mod files;
mod gradescope;
mod needs;
mod offline;
mod shell;
mod spec_text;

use std::path::Path;

use anyhow::{Context, Result, bail};

pub use self::draft::{Draft, Notes};
use self::files::Files;

/// Reads a folder or a zip.
pub fn read(path: &Path) -> Result<Draft> {
    let mut notes = Notes::default();
    let files = Files::read(path, &mut notes)?;
    let draft = if files.has(gradescope::SCRIPT) && !classroom::has_tests(&files) {
        gradescope::import(&files, notes)
    } else if classroom::has_tests(&files) {
        classroom::import(&files, notes)
    } else {
        bail!(
            "{} has no tests to import. Give a repository with {}, or with a workflow that uses GitHub Classroom's graders, or give a Gradescope autograder with {} at its top{}",
            path.display(),
            classroom::JSON_FILE,
            gradescope::SCRIPT,
            notes.left_out_as_lines()
        );
    };
    draft.with_context(|| format!("cannot import {}", path.display()))
}
