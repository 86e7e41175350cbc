//! A course's own code and data, and the files that it asks of a student.

use std::collections::BTreeMap;

use super::case::Case;
use super::data::Data;
use super::test_file::TestFile;
use crate::language::{Language, Program};
use crate::source::{Neighbours, SourceFile, base_name};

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

    pub fn visible_tests(&self) -> impl Iterator<Item = &SourceFile> {
        self.tests.iter().filter(|file| !file.hidden).map(|file| &file.source)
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
        self.code().any(|file| base_name(&file.name).eq_ignore_ascii_case(base_name(name)))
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

    /// `first`, the other files that are asked for, and all that those or the driver use.
    ///
    /// Each asked file gets the name by which the course's code knows it. So does `first`, if it has
    /// none of them, in place of the first asked file of its kind.
    pub fn gather(
        &self,
        language: &'static Language,
        stem: &str,
        first: SourceFile,
        around: &Neighbours,
    ) -> Program {
        let asked = self.asked(language, stem);
        if asked.is_empty() {
            return Program::gather(language, first, around);
        }
        let is_header = |name: &str| Language::of_file(name).is_none();
        let own_name = (asked.iter().find(|name| is_named(&first.name, name)))
            .or_else(|| asked.iter().find(|name| is_header(name) == is_header(&first.name)));
        let folder = first.name.strip_suffix(base_name(&first.name)).unwrap_or_default().to_owned();
        let beside_first =
            |name: &String| name.strip_prefix(&folder).is_some_and(|rest| !rest.contains('/'));
        let mut files = vec![renamed(first, own_name)];
        for name in asked.iter().filter(|name| Some(*name) != own_name) {
            let found = around.names().iter().filter(|own| is_named(own, name));
            let file = found.min_by_key(|own| !beside_first(own)).and_then(|own| around.read(own));
            files.extend(file.map(|file| renamed(file, Some(name))));
        }
        let driver = self.driver(language).filter(|_| self.hand_in.is_empty());
        let driver = driver.map(|driver| SourceFile {
            name: format!("{folder}{}", driver.name),
            ..driver.clone()
        });
        let used: Vec<_> = files
            .iter()
            .chain(&driver)
            .flat_map(|file| (language.companions)(file, around))
            .collect();
        for file in used {
            // An old copy of an asked file would define everything twice.
            let is_rival = asked.iter().any(|name| is_named(&file.name, name));
            if !is_rival
                && files.iter().all(|known| known.name != file.name && known.text != file.text)
            {
                files.push(file);
            }
        }
        let has_entry =
            |file: &SourceFile| self.driver(language).is_none() && (language.has_entry)(file, None);
        let main = files
            .iter()
            .position(has_entry)
            .or_else(|| files.iter().position(|file| !is_header(&file.name)));
        Program::of(language, files.remove(main.unwrap_or(0)), files)
    }
}

/// Whether the file at `path` is the one that is asked for as `name`. Letter case is free.
pub fn is_named(path: &str, name: &str) -> bool {
    base_name(path).eq_ignore_ascii_case(base_name(name))
}

fn renamed(file: SourceFile, name: Option<&String>) -> SourceFile {
    let folder = file.name.strip_suffix(base_name(&file.name)).unwrap_or_default();
    SourceFile {
        name: name.map_or(file.name.clone(), |name| format!("{folder}{}", base_name(name))),
        text: file.text,
    }
}
