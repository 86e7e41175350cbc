//! A course's own code and data, and the files that it asks of a student.

use std::collections::BTreeMap;

use harness_base::notebook;
use harness_base::path::{LetterCase, SlashPath};
use harness_base::source::SourceFile;
use harness_languages::Language;

use super::case::Case;
use super::data::Data;
use super::project::{Project, TestCommand};
use super::student_tests::{StudentTests, TestGoal};
use super::test_file::TestFile;

/// The files of a course. Each is named by the path that it gets beside the student's files.
#[derive(Debug, Default)]
pub struct Course {
    /// The files that a student must hand in, in all the languages. This is empty if the spec's
    /// `file` is enough.
    pub hand_in: Vec<String>,
    /// The course's main programs, at most one for each language. A driver runs in place of any
    /// `main` of the student's.
    pub drivers: Vec<SourceFile>,
    /// The sources and headers that are built with each submission. They replace any copies that
    /// the student hands in.
    pub code: Vec<SourceFile>,
    /// The data files and archives, by name.
    pub assets: BTreeMap<String, Data>,
    /// The paths of the drivers, the code and the assets in the exercise's folder.
    pub paths: Vec<String>,
    /// Maps the name of each test file and support file, hidden or not, to its path in the
    /// exercise's folder.
    pub path_by_name: BTreeMap<String, String>,
    /// The files that `hidden_support` names. They must never reach a student, or the run of a
    /// visible case.
    pub hidden: HiddenSupport,
    /// The unit test files. Each gets a build of its own. A hidden one must never reach a student.
    pub tests: Vec<TestFile>,
    /// The tests that a student hands in, with the secret code that they are run on.
    pub student_tests: Option<StudentTests>,
    /// The course's own commands, if the exercise is a project.
    pub project: Option<Project>,
}

/// The course's files that only hidden cases and hidden test files get.
#[derive(Debug, Default)]
pub struct HiddenSupport {
    /// The sources and headers that are built with each hidden test file.
    pub code: Vec<SourceFile>,
    /// The data files and archives. Each hidden `[[case]]` also holds them in its `Input`.
    pub assets: BTreeMap<String, Data>,
    /// The paths of the code and the assets in the exercise's folder.
    pub paths: Vec<String>,
}

impl Course {
    /// Returns the hidden support files for the build of a test file, or `None` unless that file is
    /// hidden.
    pub fn hidden_for(&self, tests: Option<&TestFile>) -> Option<&HiddenSupport> {
        tests.is_some_and(|file| file.hidden).then_some(&self.hidden)
    }

    pub fn driver(&self, language: &Language) -> Option<&SourceFile> {
        self.drivers.iter().find(|file| Language::of_file(&file.name) == Some(language))
    }

    /// Whether the course's driver or tests run in place of the student's `main`.
    pub fn drives(&self, language: &Language) -> bool {
        self.driver(language).is_some() || self.tests.iter().any(|file| file.language() == language)
    }

    /// Returns the test file that a case runs, if the case is a unit test.
    pub fn test_file(&self, case: &Case) -> Option<&TestFile> {
        self.tests.iter().find(|file| case.test().is_some_and(|test| test.file == file.source.name))
    }

    /// Whether the handout leaves this case out. If a test file holds even one hidden test, the
    /// whole file is left out, including its visible tests.
    pub fn withholds(&self, case: &Case) -> bool {
        let of_command = self.project.as_ref().zip(case.command_test());
        let command = of_command.and_then(|(project, test)| project.tests.get(test.command));
        case.hidden
            || matches!(case.test_goal(), Some(TestGoal::Catch(_)))
            || self.test_file(case).is_some_and(TestFile::holds_hidden_test)
            || command.is_some_and(TestCommand::holds_hidden_test)
    }

    pub fn visible_tests(&self) -> impl Iterator<Item = &SourceFile> {
        self.tests.iter().filter(|file| !file.holds_hidden_test()).map(|file| &file.source)
    }

    /// Returns the driver, and then the other code that is built with a submission in this
    /// language.
    pub fn code_for(&self, language: &Language) -> impl Iterator<Item = &SourceFile> {
        self.driver(language)
            .into_iter()
            .chain(self.code.iter().filter(move |file| language.takes(&file.name)))
    }

    /// Returns all of the course's code, including the hidden files.
    pub fn code(&self) -> impl Iterator<Item = &SourceFile> {
        let tests = self.tests.iter().map(|file| &file.source);
        self.drivers.iter().chain(&self.code).chain(&self.hidden.code).chain(tests)
    }

    /// Whether a student's file has the same name as one of the course's code files.
    pub fn owns(&self, name: &str) -> bool {
        self.code().any(|file| {
            // In Python, the course's `lib/utils.py` and a student's `utils.py` are different
            // modules.
            let ending =
                if file.extension() == "py" { &file.name } else { file.path().file_name() };
            SlashPath::new(name).ends_with(SlashPath::new(ending), LetterCase::Ignored)
                && !self.is_handed_in_beside(name, self.path_of(&file.name))
        })
    }

    /// Returns the path at which a test finds the course's file of this name.
    pub fn path_of<'a>(&'a self, name: &'a str) -> &'a str {
        self.path_by_name.get(name).map_or(name, String::as_str)
    }

    /// Returns the files that a student must hand in for this language, with sources before
    /// headers. The list is empty if the submission is found by its `main` or its function instead.
    pub fn asked(&self, language: &Language, stem: &str) -> Vec<String> {
        if let Some(tests) = self.student_tests_alone() {
            return vec![tests.path.clone()];
        }
        let mut names: Vec<_> =
            self.hand_in.iter().filter(|name| language.takes(name)).cloned().collect();
        if names.is_empty() && self.drives(language) {
            let headers =
                language.headers.iter().take(2).map(|extension| format!("{stem}.{extension}"));
            names = [language.file_name(stem)]
                .into_iter()
                .chain(headers)
                .filter(|name| !self.owns(name))
                .collect();
        }
        names.sort_by_key(|name| Language::of_file(name).is_none());
        names
    }
}

/// Whether the file at `path` has the same file name as `name`. Folders and letter case are
/// ignored, and `hw1.ipynb` counts as `hw1.py`.
pub fn is_named(path: &str, name: &str) -> bool {
    let file_name = |path| notebook::script_name(SlashPath::new(path).file_name());
    file_name(path).eq_ignore_ascii_case(&file_name(name))
}
