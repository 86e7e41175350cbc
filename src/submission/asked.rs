//! Finds a submission by the file names that the exercise asks for. This applies if it has
//! `hand_in` or a driver.

use harness_base::source::Neighbours;
use harness_languages::Language;

use super::is_blank;
use crate::exercise::{Exercise, likeliest};

/// Returns the best candidates for the main file. For each language, the candidate is the first of
/// `names` that the exercise asks for. A language in which the student has written code is
/// preferred to a language whose files are blank. After that, a source file is preferred to a
/// header, since a header could be C or C++.
pub fn candidates<'a>(
    exercise: &Exercise,
    names: &'a [String],
    neighbours: &Neighbours,
) -> Vec<&'a String> {
    let mut found = Vec::new();
    for language in &exercise.languages {
        let asked = exercise.course.asked(language, &exercise.file);
        let present: Vec<_> = asked.iter().filter_map(|asked| likeliest(names, asked)).collect();
        let has_work = present
            .iter()
            .any(|name| neighbours.read(name).is_none_or(|file| !is_blank(exercise, &file)));
        found.extend(
            present.first().map(|&name| ((has_work, Language::of_file(name).is_some()), name)),
        );
    }
    let best = found.iter().map(|(rank, _)| *rank).max();
    let mut names: Vec<_> =
        found.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, name)| name).collect();
    names.dedup();
    names
}
