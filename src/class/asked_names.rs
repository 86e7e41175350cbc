//! The file names that an assignment asks for. An upload with one of these names, such as
//! `hw-1.py`, is never mistaken for a numbered resubmission of another file.

use harness_base::path::SlashPath;
use harness_base::text::squashed;

use crate::assignment::Assignment;

/// The names that an assignment asks for, each stored without its extension.
#[derive(Default)]
pub struct AskedNames<'a> {
    /// The name of each part's main file.
    pub(super) stems: Vec<&'a str>,
    /// The file names in `hand_in`, and the ids of the parts, since a student may name a file after
    /// its part.
    others: Vec<&'a str>,
    /// The hidden files and folders that a project asks for, which are therefore not junk.
    pub(super) dot_names: Vec<String>,
}

impl<'a> AskedNames<'a> {
    pub fn of(assignment: &'a Assignment) -> Self {
        let mut asked = Self::default();
        for exercise in assignment.exercises() {
            asked.stems.push(&exercise.file);
            asked.others.extend(
                exercise.course.hand_in.iter().map(|path| stem(SlashPath::new(path).file_name())),
            );
            if let Some(project) = exercise.project() {
                let paths = project.hand_in.patterns.iter().chain(project.starter.keys());
                let names = paths.map(|path| stem(SlashPath::new(path).file_name()));
                asked.others.extend(names.filter(|name| name.contains(char::is_alphanumeric)));
                asked.dot_names.extend(project.hand_in.dot_names().map(str::to_owned));
            }
            if assignment.parts.len() > 1 {
                asked.others.push(&exercise.id);
            }
        }
        asked
    }

    fn all(&self) -> impl Iterator<Item = &'a str> {
        self.stems.iter().chain(&self.others).copied()
    }

    /// Whether a file has one of the names, in any letter case.
    pub(super) fn has(&self, file: &str) -> bool {
        self.all().any(|name| stem(file).eq_ignore_ascii_case(name))
    }

    /// Whether a file has one of the names if punctuation is ignored, so that `hw-1.py` matches
    /// `hw1`.
    pub(super) fn has_loosely(&self, file: &str) -> bool {
        self.all().any(|name| squashed(stem(file)) == squashed(name))
    }

    /// Whether there are several parts, and a file's name does not show which of them it is for.
    pub(super) fn leaves_part_open(&self, file: &str) -> bool {
        self.stems.len() > 1 && !self.all().any(|name| squashed(file).contains(&squashed(name)))
    }
}

fn stem(file: &str) -> &str {
    file.split_once('.').map_or(file, |(stem, _)| stem)
}
