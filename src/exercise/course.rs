//! A course's own code and data, and the files that it asks of a student.

use std::collections::BTreeMap;

use harness_base::path::{LetterCase, SlashPath};
use harness_base::source::SourceFile;
use harness_languages::Language;

use super::case::Case;
use super::data::Data;
use super::test_file::TestFile;

/// Each file is named as it lies beside the student's.
#[derive(Debug, Default)]
pub struct Course {
    /// The student's files, in any of the languages. Empty where `file` says enough.
    pub hand_in: Vec<String>,
    /// At most one for each language. It is the main file, whatever mains the student left in.
    pub drivers: Vec<SourceFile>,
    /// Sources and headers that are built with each submission, in place of any copies.
    pub code: Vec<SourceFile>,
    /// Data and archives.
    pub assets: BTreeMap<String, Data>,
    /// Where all of these are in the exercise's folder.
    pub paths: Vec<String>,
    /// The path of each test file and each file of `support` and `hidden_support`, by its name beside the student's.
    pub path_by_name: BTreeMap<String, String>,
    /// What `hidden_support` names. It must reach no student, and no visible case's run.
    pub hidden: HiddenSupport,
    /// Each is built on its own, as a driver is. A hidden one must reach no student.
    pub tests: Vec<TestFile>,
}

/// The course's files that only hidden cases and hidden test files get.
#[derive(Debug, Default)]
pub struct HiddenSupport {
    /// Sources and headers that are built with each hidden test file.
    pub code: Vec<SourceFile>,
    /// Data and archives. A hidden `[[case]]` has the data in its `Input`.
    pub assets: BTreeMap<String, Data>,
    /// Where all of these are in the exercise's folder.
    pub paths: Vec<String>,
}

impl Course {
    /// The hidden files that belong in the build of this test file, which are none unless it is hidden.
    pub fn hidden_for(&self, tests: Option<&TestFile>) -> Option<&HiddenSupport> {
        tests.is_some_and(|file| file.hidden).then_some(&self.hidden)
    }

    pub fn driver(&self, language: &Language) -> Option<&SourceFile> {
        self.drivers.iter().find(|file| Language::of_file(&file.name) == Some(language))
    }

    /// Whether code of the course's runs in place of the student's main.
    pub fn drives(&self, language: &Language) -> bool {
        self.driver(language).is_some()
            || self.tests.iter().any(|file| language.takes(&file.source.name))
    }

    /// The file that a case runs, if it is a unit test.
    pub fn test_file(&self, case: &Case) -> Option<&TestFile> {
        self.tests.iter().find(|file| case.test().is_some_and(|test| test.file == file.source.name))
    }

    /// Whether students' copies leave this case out. A file of tests goes in whole or not at all.
    pub fn withholds(&self, case: &Case) -> bool {
        case.hidden || self.test_file(case).is_some_and(TestFile::holds_hidden_test)
    }

    pub fn visible_tests(&self) -> impl Iterator<Item = &SourceFile> {
        self.tests.iter().filter(|file| !file.holds_hidden_test()).map(|file| &file.source)
    }

    /// The driver, then the other code that a submission in this language is built with.
    pub fn code_for(&self, language: &Language) -> impl Iterator<Item = &SourceFile> {
        self.driver(language)
            .into_iter()
            .chain(self.code.iter().filter(move |file| language.takes(&file.name)))
    }

    /// All of the course's code, the hidden files too.
    pub fn code(&self) -> impl Iterator<Item = &SourceFile> {
        let tests = self.tests.iter().map(|file| &file.source);
        self.drivers.iter().chain(&self.code).chain(&self.hidden.code).chain(tests)
    }

    /// Whether a file of the student's has the name of one of the course's.
    pub fn owns(&self, name: &str) -> bool {
        self.code().any(|file| {
            // Python tells the course's `lib/utils.py` from a student's `utils.py`.
            let ending =
                if file.extension() == "py" { &file.name } else { file.path().file_name() };
            SlashPath::new(name).ends_with(SlashPath::new(ending), LetterCase::Ignored)
                && !self.is_handed_in_beside(name, self.path_of(&file.name))
        })
    }

    /// Where a test finds the file of the course's that has this name.
    pub fn path_of<'a>(&'a self, name: &'a str) -> &'a str {
        self.path_by_name.get(name).map_or(name, String::as_str)
    }

    /// The files asked of a student in this language, sources before headers; none where the
    /// submission is found by its own `main` or function.
    pub fn asked(&self, language: &Language, stem: &str) -> Vec<String> {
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

/// Whether the file at `path` is the one that is asked for as `name`. Letter case is free.
pub fn is_named(path: &str, name: &str) -> bool {
    SlashPath::new(path).file_name().eq_ignore_ascii_case(SlashPath::new(name).file_name())
}
