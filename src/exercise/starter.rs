//! The files that a student starts from.

use anyhow::Result;
use harness_base::notebook;
use harness_base::source::{SourceFile, Sources};
use harness_languages::Language;

use super::course::is_named;
use super::{Exercise, TestFile};

impl Exercise {
    /// Returns the exercise's own starters for this language. If it has none, one is made from its
    /// interface.
    pub fn starters(&self, language: &'static Language) -> Result<Sources> {
        let mut files = self.own_starters(language)?;
        files.iter_mut().for_each(|file| file.name = notebook::script_name(&file.name));
        let Some(tests) = &self.course.student_tests else {
            return Ok(self.starters_among(files, language));
        };
        let of_tests = tests.take_starter(&self.id, &mut files);
        if tests.is_alone {
            return Ok(Sources { main: of_tests, others: files });
        }
        let mut starters = self.starters_among(files, language);
        starters.others.push(of_tests);
        Ok(starters)
    }

    /// Chooses the main starter among the exercise's own `files`, or makes one.
    fn starters_among(&self, mut files: Vec<SourceFile>, language: &'static Language) -> Sources {
        let asked = self.course.asked(language, &self.file);
        let name = asked.first().cloned().unwrap_or_else(|| language.file_name(&self.file));
        let is_source = |file: &SourceFile| Language::of_file(&file.name).is_some();
        let is_asked = |file: &SourceFile| asked.iter().any(|name| is_named(&file.name, name));
        let main = (files.iter().position(|file| is_named(&file.name, &name)))
            .or_else(|| files.iter().position(is_asked))
            .or_else(|| {
                files
                    .iter()
                    .position(|file| is_source(file) && (language.has_entry)(file, self.api()))
            })
            .or_else(|| files.iter().position(is_source));
        let main = match main.map(|index| files.remove(index)) {
            Some(own) if is_asked(&own) => own,
            Some(own) => SourceFile { name, ..own },
            None => SourceFile { text: self.made_starter(language, &name), name },
        };
        Sources { main, others: files }
    }

    /// Returns the starters as a student gets them. Unlike in `starters`, a notebook is its JSON.
    pub fn starters_to_save(&self, language: &'static Language) -> Result<Sources> {
        let (mut starters, own) = (self.starters(language)?, self.own_starters(language)?);
        for file in std::iter::once(&mut starters.main).chain(&mut starters.others) {
            let mut notebooks = own.iter().filter(|own| notebook::is_notebook(&own.name));
            if let Some(original) = notebooks.find(|own| own.text == file.text) {
                file.name = notebook::notebook_name(&file.name);
                file.text = self.folder.read(&format!("starter/{}", original.name))?;
            }
        }
        Ok(starters)
    }

    /// Returns the files in `starter/` that belong to this language.
    pub fn own_starters(&self, language: &Language) -> Result<Vec<SourceFile>> {
        let all = self.folder.neighbours("starter");
        let names =
            all.names().iter().filter(|name| language.takes(name) && !self.course.owns(name));
        let read = |name: &String| {
            Ok(SourceFile {
                name: name.clone(),
                text: self.folder.code(&format!("starter/{name}"))?,
            })
        };
        names.map(read).collect()
    }

    /// Returns the headings and the doctest examples of the course's copy of the file `name`, if
    /// there is such a copy and students may see all of it.
    fn examples_as_starter(&self, name: &str) -> Option<String> {
        let wanted = format!("{}{}", name.strip_suffix(".py")?, TestFile::EXAMPLES_ENDING);
        let file = self.course.tests.iter().find(|file| is_named(&file.source.name, &wanted))?;
        if file.may_hold_hidden_test() {
            return None;
        }
        // The code that was dropped left its lines blank.
        let mut lines: Vec<_> = file.source.text.trim_start().lines().collect();
        lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
        Some(lines.join("\n") + "\n")
    }

    fn made_starter(&self, language: &Language, name: &str) -> String {
        let (comment, id) = (language.comment, &self.id);
        let title = self.about.title.replace(['\n', '\r', '\\'], " ");
        let body = match self.course.driver(language) {
            None if !self.course.tests.is_empty() && self.api().is_none() => {
                let request = || format!("{comment} Write here what the tests use.\n");
                self.examples_as_starter(name).unwrap_or_else(request)
            }
            Some(driver) => format!(
                "{comment} Write here what {} uses. It has the main program.\n",
                driver.name
            ),
            None if self.takes_arguments() => format!(
                "{comment} The first command-line argument is {}.\n\n{}",
                language.starters.first_argument,
                language.starter_for_file(&self.file, None, &[])
            ),
            None => {
                let course_files: Vec<_> = self.course.code_for(language).collect();
                language.starter_for_file(&self.file, self.api(), &course_files)
            }
        };
        format!(
            "{comment} {title}\n{comment} Read: harness show {id}\n{comment} Test: harness test {id}\n\n{body}"
        )
    }
}
