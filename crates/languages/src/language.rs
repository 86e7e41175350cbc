//! The record that describes one language in which students can write.

use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};
use harness_base::value::Api;

use crate::debugging::Debugging;
use crate::rule_support::RuleSupport;
use crate::starter::Starters;
use crate::syntax::Grammar;
use crate::{Authoring, Clues, Runtime, nodes};

pub struct Language {
    /// This name is written in specs and after `--lang`.
    pub id: &'static str,
    /// Messages use this name.
    pub name: &'static str,
    /// Source files have these extensions, in lower case. New files get the first.
    pub extensions: &'static [&'static str],
    /// Files with these extensions are included rather than compiled. The two usual ones are first.
    pub headers: &'static [&'static str],
    /// How code in this language is built and started.
    pub runtime: Runtime,

    /// These characters start a comment line.
    pub comment: &'static str,
    /// This is the word for no value, such as `None` or `NULL`.
    pub null: &'static str,
    pub grammar: &'static Grammar,
    /// Tells whether a file defines the API's functions or, if no API is given, a `main`. It is
    /// used to choose the main file among a folder's files.
    pub has_entry: fn(&SourceFile, Option<&Api>) -> bool,
    /// Finds the files that the main file includes or imports, directly or indirectly. It also
    /// finds the files that implement them, such as stack.c for stack.h.
    pub(crate) companions: fn(main: &SourceFile, &Neighbours) -> Vec<SourceFile>,
    /// Returns a student's file without its main program, so that a course's driver can use the
    /// file. The remaining code keeps its line numbers.
    pub without_main: fn(file: &SourceFile, driver: &SourceFile) -> String,
    /// Whether importing a file runs its top-level code. If so, a course's driver is first run with
    /// the student's file unchanged, and `without_main` is used only for a retry.
    pub runs_on_import: bool,
    /// Whether it is an error for two files of one program to have a `main`.
    pub links_one_main: bool,
    /// Whether a function can change even a number or a string that it is given.
    pub changes_any_argument: bool,
    /// If the language cannot express an API, returns the reason, such as "C has no exceptions".
    pub cannot_express: fn(&Api) -> Option<String>,

    pub starters: &'static Starters,
    pub authoring: &'static Authoring,
    pub rules: &'static RuleSupport,
    pub clues: &'static Clues,
    pub debugging: &'static Debugging,
}

impl Language {
    /// Returns the neighbours that `main` includes or imports.
    pub fn companions_of(&self, main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
        // Most of a class hand in one file, which then need not be parsed.
        if neighbours.holds_only(&main.name) {
            return Vec::new();
        }
        (self.companions)(main, neighbours)
    }

    /// Tells whether a file of this name is a source file or a header of the language.
    pub fn takes(&self, name: &str) -> bool {
        let extension = SlashPath::new(name).extension();
        self.extensions.iter().chain(self.headers).any(|own| *own == extension)
    }

    /// Returns the name for a new source file, such as `queens.py` or `Queens.java` for `queens`.
    pub fn file_name(&self, stem: &str) -> String {
        format!("{}.{}", (self.starters.file_stem)(stem), self.extensions[0])
    }

    /// Returns the starter code for the file named `self.file_name(stem)`. `course_files` will be
    /// built together with that file, so the starter avoids redefining their node classes.
    pub fn starter_for_file(
        &self,
        stem: &str,
        api: Option<&Api>,
        course_files: &[&SourceFile],
    ) -> String {
        let mut course_names = Vec::new();
        if self.starters.shares_classes
            && api.is_some_and(|api| nodes::used_by(api).next().is_some())
        {
            for file in course_files.iter().filter(|file| self.takes(&file.name)) {
                course_names.extend(self.heads(file).into_iter().map(|head| head.name));
            }
        }
        (self.starters.fit_to_file)(&self.starters.write(api, &course_names), &self.file_name(stem))
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id)
    }
}

/// Lists the languages' usual extensions, as in ".c, .py or .go".
pub fn extensions(languages: &[&Language]) -> String {
    let all: Vec<_> =
        languages.iter().map(|language| format!(".{}", language.extensions[0])).collect();
    match all.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => all.concat(),
    }
}
