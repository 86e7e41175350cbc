//! Separates the student's own files from the course's, and limits how many remarks are made on
//! their lines.

use std::collections::HashSet;

use harness_base::source::Sources;
use harness_languages::{Program, Remark, SourceLine};

use crate::exercise::Exercise;

/// The most lines that are reported for one rule or one memory check.
const MOST_REMARKS: usize = 5;

/// The student's files, without copies of the course's.
pub fn own_files(exercise: &Exercise, Program { language, sources }: &Program) -> Sources {
    let others = sources
        .others
        .iter()
        .filter(|file| language.takes(&file.name) && !exercise.course.owns(&file.name));
    Sources { main: sources.main.clone(), others: others.cloned().collect() }
}

pub fn first_of_each_line(remarks: Vec<Remark>) -> Vec<Remark> {
    first_on_each_line(remarks, |remark| remark.place.as_ref())
}

/// Keeps the first item on each source line, and at most `MOST_REMARKS` in all. Call this before
/// quoting the lines, because each quotation has to search its file.
pub fn first_on_each_line<T>(
    items: impl IntoIterator<Item = T>,
    place: impl Fn(&T) -> Option<&SourceLine>,
) -> Vec<T> {
    let mut seen = HashSet::new();
    let is_new = |item: &T| seen.insert(place(item).map(SourceLine::to_string));
    items.into_iter().filter(is_new).take(MOST_REMARKS).collect()
}
