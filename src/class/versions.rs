//! Tells which of a student's files on Canvas are versions of one another. Canvas gives no times,
//! but it numbers the files in the order in which they were uploaded.

use std::collections::HashMap;

use harness_base::path::SlashPath;
use harness_base::source::Neighbours;

use crate::exercise::Exercise;
use crate::submission::project::original_name;
use crate::submission::{self, Submission};

pub struct Versions<'a> {
    pub exercise: &'a Exercise,
    pub neighbours: &'a Neighbours,
    /// Takes a file's name, and returns Canvas's number for its upload. A later upload has a
    /// greater number. For any other course system it returns 0.
    pub upload: &'a dyn Fn(&str) -> u64,
}

impl Versions<'_> {
    /// Returns the files that a later upload of the same name replaces. A blank file, a test or one
    /// of the course's files replaces nothing.
    pub fn replaced<'n>(&self, names: &[&'n str]) -> Vec<&'n str> {
        let mut latest: HashMap<String, u64> = HashMap::new();
        for name in names {
            let upload = (self.upload)(name);
            if upload > 0 && self.is_work(name) {
                let known = latest.entry(original_name(name)).or_default();
                *known = upload.max(*known);
            }
        }
        let is_replaced = |name: &&str| {
            latest.get(&original_name(name)).is_some_and(|&last| last > (self.upload)(name))
        };
        names.iter().copied().filter(is_replaced).collect()
    }

    /// Returns those of `names` that were uploaded after the submission's main file, are no part of
    /// the submission, and could be the solution instead.
    pub fn later_rivals<'n>(&self, submission: &Submission, names: &[&'n str]) -> Vec<&'n str> {
        let Some(program) = submission.program() else { return Vec::new() };
        if names.iter().all(|name| (self.upload)(name) == 0) {
            return Vec::new();
        }
        // A file may have been renamed for the build, so files are matched by their text.
        let (mut main_upload, mut unused) = (None, Vec::new());
        for &name in names {
            let Some(file) = self.neighbours.read(name) else { continue };
            if file.text == program.sources.main.text {
                main_upload = main_upload.max(Some((self.upload)(name)));
            } else if program.sources.all().all(|used| used.text != file.text) {
                unused.push(name);
            }
        }
        let Some(main_upload) = main_upload else { return Vec::new() };
        unused.retain(|name| {
            (self.upload)(name) > main_upload && self.is_work(name) && self.could_be_main(name)
        });
        unused
    }

    fn is_work(&self, name: &str) -> bool {
        !submission::is_the_courses(self.exercise, name)
            && !submission::is_test(name, self.neighbours)
            && (self.neighbours.read(name))
                .is_some_and(|file| !submission::is_blank(self.exercise, &file))
    }

    fn could_be_main(&self, name: &str) -> bool {
        SlashPath::new(name).file_name().to_lowercase().contains(&self.exercise.file.to_lowercase())
            || submission::has_entry(self.exercise, self.neighbours, name)
    }
}
