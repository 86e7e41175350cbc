//! Decides whose fault a compile error or a crash is: the student's, the course's or the machine's.
//!
//! `Blame::whose_fault` decides from the error's place and kind. That is not always enough: an
//! error in a driver's lines may mean that the student's code lacks something, or that the driver
//! is broken. So the driver is also tried with a reference. If it fails there too, the fault is the
//! course's.

use std::collections::HashSet;

use anyhow::{Result, anyhow, bail};
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_languages::{
    BuildError, CompileError, ErrorKind, Head, Language, Program, SourceLine, libraries,
};
use harness_sandbox::Cancel;

use super::building::{self, Purpose};
use crate::compile::{Build, Engine};
use crate::exercise::{Exercise, TestFile, Trial};
use crate::run::{Crashed, NOT_THE_SUBMISSION};

pub const NO_SCORE: &str = "There is no score, since the code may be right.";
const NEEDS_JUPYTER: &str = "the notebook does something that may work in Jupyter but cannot here, \
    such as using the network or a file outside its folder; change that line, or grade it by hand";
/// Advice lists at most this many declarations that the student's code lacks.
const MAX_WANTED: usize = 3;

pub struct Blame<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub program: &'a Program,
    /// The test file that the program is built with, if any.
    pub tests: Option<&'a TestFile>,
    pub cancel: &'a Cancel,
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    /// The error gives no reason to blame anyone but the student. The course may still be blamed
    /// later, if the reference fails too.
    Student,
    /// The error is in one of the course's files, and no change to the student's code could fix it.
    Course,
    /// This machine lacks something. The text says what, and how to fix it. It quotes no output, so
    /// it is safe to show for a hidden case.
    Machine(String),
}

impl Blame<'_> {
    /// Decides from an error's place and kind alone, without building or running anything.
    pub fn whose_fault(&self, place: Option<&SourceLine>, kind: &ErrorKind) -> Fault {
        let language = self.program.language;
        let is_in_course = self.course_file(place).is_some();
        match kind {
            ErrorKind::NeedsNewer { version } => Fault::Machine(self.advice_on_version(version)),
            ErrorKind::NeedsJupyter => Fault::Machine(NEEDS_JUPYTER.to_owned()),
            ErrorKind::MissingImport { name } => {
                let own_names = self.names_of_students_files();
                let is_own = |part: &str| own_names.contains(&part.to_lowercase());
                if let Some(library) = libraries::well_known(language, name)
                    && !is_own(library.name)
                {
                    let (name, remedy) = (library.name, library.remedy);
                    return Fault::Machine(format!("this machine lacks {name}; {remedy}"));
                }
                if parts_of(name).any(is_own) {
                    return Fault::Student;
                }
                if is_in_course {
                    return Fault::Course;
                }
                if self.model_files().iter().any(|model| libraries::is_imported_by(model, name)) {
                    let lack =
                        format!("this machine lacks {name}, which the exercise uses; install it");
                    return Fault::Machine(lack);
                }
                Fault::Student
            }
            ErrorKind::MissingMember { module } if is_in_course => {
                let own_names = self.names_of_students_files();
                let is_own = parts_of(module).any(|part| own_names.contains(&part.to_lowercase()));
                if is_own { Fault::Student } else { Fault::Course }
            }
            // A syntax error in a course's file is blamed on the course only in languages without
            // headers. In C and C++, an unclosed brace in the student's header is reported in the
            // file that includes it.
            ErrorKind::Syntax if is_in_course && language.headers.is_empty() => Fault::Course,
            ErrorKind::Obsolete if is_in_course => Fault::Course,
            _ => Fault::Student,
        }
    }

    /// Fails, so that there is no score, if a crash is plainly not the student's fault. A crash in
    /// a hidden case is not quoted, since the student's code could put the hidden input into its
    /// message.
    pub fn excuse_crash(&self, crashed: &Crashed, is_hidden: bool) -> Result<()> {
        match self.whose_fault(crashed.place.as_ref(), &crashed.kind) {
            Fault::Student => Ok(()),
            Fault::Machine(lack) if is_hidden => bail!("{lack}\n{NO_SCORE}"),
            Fault::Machine(lack) => bail!("{lack}\n{crashed}\n{NO_SCORE}"),
            Fault::Course if is_hidden => {
                let file = self.course_file(crashed.place.as_ref());
                let needed = match &crashed.kind {
                    ErrorKind::MissingImport { name }
                        if file.is_some_and(|file| file.text.contains(name)) =>
                    {
                        name
                    }
                    _ => "something",
                };
                bail!("the course's own file needs {needed} that is not here\n{NOT_THE_SUBMISSION}")
            }
            Fault::Course => bail!("the course's own file fails: {crashed}\n{NOT_THE_SUBMISSION}"),
        }
    }

    /// Fails, so that there is no score, if a compile error is caused by something that this
    /// machine lacks.
    pub fn excuse_build(&self, error: &CompileError) -> Result<()> {
        let Fault::Machine(lack) = self.whose_fault(error.place.as_ref(), &error.kind) else {
            return Ok(());
        };
        if self.tests.is_some_and(TestFile::holds_hidden_test) {
            bail!("{lack}\n{NO_SCORE}");
        }
        let details = format!("{}\n{}", error.summary(), error.output);
        bail!("{lack}\n{}\n{NO_SCORE}", details.trim_end())
    }

    /// Returns `Rejected`, with advice, if a compile error is the student's fault. Returns
    /// `Internal` if it is the course's or the machine's.
    pub fn for_build(&self, error: CompileError) -> BuildError {
        let is_hidden = self.tests.is_some_and(TestFile::holds_hidden_test);
        if let Err(lack) = self.excuse_build(&error) {
            return lack.into();
        }
        if self.course_code().next().is_none() {
            return error.into();
        }
        let fault = self.whose_fault(error.place.as_ref(), &error.kind);
        let courses_error = match self.reference().map(|reference| self.build(&reference)) {
            Some(Err(BuildError::Internal(fault))) => return fault.into(),
            Some(Err(BuildError::Rejected(own))) if self.is_in_course(&own) => Some(own),
            Some(Ok(_)) => None,
            _ if fault == Fault::Course => Some(error.clone()),
            _ => None,
        };
        match courses_error {
            Some(_) if is_hidden => {
                anyhow!("the course's hidden tests do not build. {NOT_THE_SUBMISSION}").into()
            }
            Some(own) => {
                let (summary, output) = (own.summary(), own.output);
                anyhow!(
                    "the course's own file does not build: {summary}\n{output}\n{NOT_THE_SUBMISSION}"
                )
                .into()
            }
            None if is_hidden => self.concealed(error).into(),
            None => self.with_advice(error).into(),
        }
    }

    fn with_advice(&self, error: CompileError) -> CompileError {
        let mut advice = self.absent_files();
        advice.extend(self.missing_declarations(&format!("{}\n{}", error.message, error.output)));
        if advice.is_empty() && self.is_in_course(&error) {
            advice.push(
                "That file is the course's. Change your own code to fit how it is used there."
                    .to_owned(),
            );
        }
        advice.push(error.output.clone());
        error.reworded(&error.message, advice.join("\n\n"))
    }

    /// Removes the compiler's output from an error, since it may quote a hidden test file. The
    /// message is kept only if the error is in one of the student's own files.
    fn concealed(&self, error: CompileError) -> CompileError {
        let mut advice = self.absent_files();
        advice
            .push("Check that every name, parameter and type is as the exercise asks.".to_owned());
        let advice = advice.join("\n");
        if error.place.as_ref().is_some_and(|place| !self.exercise.course.owns(&place.file)) {
            return error.reworded(&error.message, advice);
        }
        CompileError::new("the hidden tests do not compile with your code", advice)
    }

    fn advice_on_version(&self, version: &str) -> String {
        let language = self.program.language;
        let toolchain = self.engine.toolchain(language);
        let installed = toolchain.as_ref().map_or("an older one", |found| &found.version);
        format!(
            "the code needs {version} or later, and this machine has {installed}; \
             install that and set {} to its path, or write the code for this one",
            language.runtime.tool.variable
        )
    }

    /// Returns the file stems and folder names, in lower case, of the files that the student handed
    /// in or is expected to write.
    fn names_of_students_files(&self) -> HashSet<String> {
        let (course, language) = (&self.exercise.course, self.program.language);
        let mut paths = course.asked(language, &self.exercise.file);
        let models = self.model_files();
        paths.extend(models.iter().chain(self.program.sources.all()).map(|file| file.name.clone()));
        paths.retain(|path| !course.owns(path));
        let stems =
            paths.iter().map(|path| path.rsplit_once('.').map_or(&**path, |(stem, _)| stem));
        stems.flat_map(parts_of).map(str::to_lowercase).collect()
    }

    fn build(&self, program: &Program) -> Result<Build, BuildError> {
        building::build_for(
            self.engine,
            self.exercise,
            program,
            self.tests,
            Purpose::Reference,
            self.cancel,
        )
    }

    fn course_code(&self) -> impl Iterator<Item = &SourceFile> {
        self.exercise
            .course
            .code_for(self.program.language)
            .chain(self.tests.map(|file| &file.source))
    }

    /// Returns advice for a student whose run crashed inside one of the course's files.
    pub fn for_crash(&self, crashed: &Crashed, trial: &Trial) -> Option<String> {
        let is_in_course =
            crashed.place.as_ref().is_some_and(|place| self.exercise.course.owns(&place.file));
        if !is_in_course || trial.case.hidden {
            return None;
        }
        let said = format!("{} {}", crashed.cause, crashed.code.as_deref().unwrap_or_default());
        self.missing_declarations(&said)
    }

    /// Returns the files of the starter and of the reference, which show what the student must
    /// write.
    fn model_files(&self) -> Vec<SourceFile> {
        let mut files = self.exercise.own_starters(self.program.language).unwrap_or_default();
        files.extend(self.reference().iter().flat_map(|own| own.sources.all().cloned()));
        files
    }

    fn reference(&self) -> Option<Program> {
        let references = self.exercise.references().ok()?.into_iter();
        references
            .map(|solution| solution.program)
            .find(|program| program.language == self.program.language)
    }

    fn course_file(&self, place: Option<&SourceLine>) -> Option<&SourceFile> {
        let name = SlashPath::new(&place?.file).file_name();
        self.course_code().find(|file| file.path().file_name() == name)
    }

    fn is_in_course(&self, error: &CompileError) -> bool {
        self.course_file(error.place.as_ref()).is_some()
    }

    fn absent_files(&self) -> Vec<String> {
        let asked =
            self.exercise.course.hand_in.iter().filter(|name| self.program.language.takes(name));
        let is_absent = |name: &&String| {
            self.program
                .sources
                .all()
                .all(|file| file.path().file_name() != SlashPath::new(name).file_name())
        };
        asked
            .filter(is_absent)
            .map(|name| format!("{name} is asked for, but was not found."))
            .collect()
    }

    /// Returns advice that lists the declarations that the student must add or correct. Each is
    /// mentioned in the error text `said`, is used by the course's code, and has no match in the
    /// student's code.
    fn missing_declarations(&self, said: &str) -> Option<String> {
        let (course, language) = (&self.exercise.course, self.program.language);
        let models = self.model_files();
        // The course's files may include the test framework's headers. These are skipped, since
        // they declare nothing that the student must write.
        let is_courses_own =
            |file: &&SourceFile| self.tests.is_none_or(|tests| !tests.framework.claims(&file.name));
        let models: Vec<_> = course
            .code_for(language)
            .filter(is_courses_own)
            .filter(|file| Language::of_file(&file.name).is_none())
            .chain(&models)
            .collect();
        let declared = |files: &[&SourceFile]| -> Vec<Head> {
            files.iter().flat_map(|file| language.heads(file)).collect()
        };
        let own = declared(
            &self.program.sources.all().filter(|file| !course.owns(&file.name)).collect::<Vec<_>>(),
        );
        let (named, used): (HashSet<_>, HashSet<_>) = (
            words(said).collect(),
            self.course_code().filter(is_courses_own).flat_map(|file| words(&file.text)).collect(),
        );
        let mut shown = HashSet::new();
        let is_wanted = |model: &Head| {
            let name = model.name.as_str();
            name != "main"
                && named.contains(name)
                && used.contains(name)
                && !own.iter().any(|own| is_alike(own, model))
        };
        let heads: Vec<_> = (declared(&models).into_iter().filter(is_wanted))
            .filter(|model| shown.insert(model.name.clone()))
            .map(|model| format!("\n    {}", model.text))
            .take(MAX_WANTED)
            .collect();
        if heads.is_empty() {
            return None;
        }
        Some(format!("The course's code needs yours to have:{}", heads.concat()))
    }
}

/// Splits a path or a dotted name into its parts.
fn parts_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '.']).filter(|part| !part.is_empty())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether the student's declaration `own` matches `model`, a declaration that the exercise
/// expects. It must have all the words of `model`, in order. It may have more, since a method that
/// is defined outside its class also has the class's name.
fn is_alike(own: &Head, model: &Head) -> bool {
    let mut rest = words(&own.text);
    own.name == model.name
        && own.text.matches(',').count() == model.text.matches(',').count()
        && !own.text.starts_with("private")
        && words(&model.text).all(|word| rest.any(|other| other == word))
}
