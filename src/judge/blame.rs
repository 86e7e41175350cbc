//! Whose fault a failure in one of the course's own files is.
//!
//! A driver fails in its own lines when the student's code lacks something, and also when it is
//! itself broken. A reference tells them apart: what fails with that too is the course's fault.

use std::collections::HashSet;

use anyhow::{Result, anyhow};

use super::building::{self, Purpose};
use crate::compile::{Build, Machine};
use crate::exercise::{Exercise, TestFile, Trial};
use crate::language::{BuildError, CompileError, Head, Language, Program};
use crate::run::{Crashed, RunFailure, Watch};
use crate::sandbox::Cancel;
use crate::source::{SourceFile, base_name};

/// How compilers say that something which a file includes or imports is not there.
const ABSENCES: [&str; 4] =
    ["No such file", "file not found", "does not exist", "is not in the standard library"];
const MAX_WANTED: usize = 3;

pub struct Blame<'a> {
    pub machine: &'a Machine,
    pub exercise: &'a Exercise,
    pub program: &'a Program,
    /// The test file that it is built with, if any.
    pub tests: Option<&'a TestFile>,
    pub cancel: &'a Cancel,
}

impl Blame<'_> {
    /// The error as the student's, with what they must declare; or as the course's.
    pub fn for_build(&self, error: CompileError) -> BuildError {
        if self.course_code().next().is_none() {
            return error.into();
        }
        let fault = match self.reference() {
            Some(reference) => match self.build(&reference) {
                Err(BuildError::Rejected(own)) if self.course_file(&own.summary).is_some() => {
                    Some(own)
                }
                Err(BuildError::Internal(fault)) => return fault.into(),
                Ok(_) | Err(BuildError::Rejected(_)) => None,
            },
            None => self.stands_alone(&error).then(|| error.clone()),
        };
        if self.tests.is_some_and(|file| file.hidden) {
            return match fault {
                Some(_) => anyhow!(
                    "the course's hidden tests do not build. This is not a fault of the submission."
                )
                .into(),
                None => self.concealed(error).into(),
            };
        }
        if let Some(CompileError { summary, output }) = fault {
            return anyhow!("the course's own file does not build: {summary}\n{output}\nThis is not a fault of the submission.").into();
        }
        let mut advice = self.absent_files();
        advice.extend(self.wanted(&format!("{}\n{}", error.summary, error.output)));
        if advice.is_empty() && self.course_file(&error.summary).is_some() {
            advice.push(
                "That file is the course's. Change your own code to fit how it is used there."
                    .to_owned(),
            );
        }
        advice.push(error.output);
        CompileError::new(error.summary, advice.join("\n\n")).into()
    }

    /// A compiler's words may quote a hidden file, so only an error in the student's own is named.
    fn concealed(&self, error: CompileError) -> CompileError {
        let is_own = self.program.sources.all().any(|file| {
            !self.exercise.course.owns(&file.name)
                && error.summary.starts_with(&format!("{}:", file.name))
        });
        let summary =
            if is_own { &error.summary } else { "the hidden tests do not compile with your code" };
        let advice =
            "Check that every name, parameter and type is as the exercise asks.".to_owned();
        CompileError::new(
            summary,
            self.absent_files().into_iter().chain([advice]).collect::<Vec<_>>().join("\n"),
        )
    }

    fn build(&self, program: &Program) -> Result<Build, BuildError> {
        building::build_for(
            self.machine,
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

    /// Advice on a crash in a file of the course's. `Err` if a reference crashes there too.
    pub fn for_crash(&self, crashed: &Crashed, trial: &Trial) -> Result<Option<String>> {
        let Some(place) =
            crashed.place.as_ref().filter(|place| self.exercise.course.owns(&place.file))
        else {
            return Ok(None);
        };
        let build = |reference| self.build(&reference).ok();
        if let Some(build) = self.reference().and_then(build) {
            let run = building::runner(self.machine, self.exercise, &build).run(
                &trial.input,
                &Watch::of(trial),
                self.cancel,
            )?;
            if let Some(RunFailure::Crash(own)) = run.failure
                && own.place.as_ref().is_some_and(|own| {
                    (base_name(&own.file), own.line) == (base_name(&place.file), place.line)
                })
            {
                let why = if trial.case.hidden { place.to_string() } else { own.to_string() };
                return Err(anyhow!("the course's own file fails, with the reference too: {why}"));
            }
        }
        let said = format!("{} {}", crashed.cause, crashed.code.as_deref().unwrap_or_default());
        Ok(self.wanted(&said).filter(|_| !trial.case.hidden))
    }

    fn reference(&self) -> Option<Program> {
        let references = self.exercise.references().ok()?.into_iter();
        references
            .map(|solution| solution.program)
            .find(|program| program.language == self.program.language)
    }

    /// The file of the course's with whose name a compiler's summary starts.
    fn course_file(&self, summary: &str) -> Option<&SourceFile> {
        let name = base_name(summary.split(':').next()?);
        self.course_code().find(|file| base_name(&file.name) == name)
    }

    /// Whether no code of the student's could mend an error in a file of the course's.
    fn stands_alone(&self, error: &CompileError) -> bool {
        let Some(file) = self.course_file(&error.summary) else { return false };
        let (language, said) = (self.program.language, error.summary.to_lowercase());
        let asked = self.exercise.course.asked(language, &self.exercise.file);
        let is_about_asked = asked
            .iter()
            .filter_map(|name| name.split('.').next())
            .any(|stem| said.contains(&stem.to_lowercase()));
        let is_absence =
            ABSENCES.iter().any(|words| error.summary.contains(words)) && !is_about_asked;
        // A brace that is left open in a header is reported in the file that includes it.
        let is_syntax = language.headers.is_empty() && language.looks_broken(file);
        is_absence || is_syntax
    }

    fn absent_files(&self) -> Vec<String> {
        let asked =
            self.exercise.course.hand_in.iter().filter(|name| self.program.language.takes(name));
        let is_absent = |name: &&String| {
            self.program.sources.all().all(|file| base_name(&file.name) != base_name(name))
        };
        asked
            .filter(is_absent)
            .map(|name| format!("{name} is asked for, but was not found."))
            .collect()
    }

    /// The declarations that `said` names, that the course's code uses, and that the student's
    /// code does not have in that form.
    fn wanted(&self, said: &str) -> Option<String> {
        let (course, language) = (&self.exercise.course, self.program.language);
        let models = [
            self.exercise.own_starters(language).ok(),
            self.reference().map(|own| own.sources.all().cloned().collect()),
        ];
        let models: Vec<_> = course
            .code_for(language)
            .filter(|file| Language::of_file(&file.name).is_none())
            .chain(models.iter().flatten().flatten())
            .collect();
        let declared = |files: &[&SourceFile]| -> Vec<Head> {
            files.iter().flat_map(|file| language.heads(file)).collect()
        };
        let own = declared(
            &self.program.sources.all().filter(|file| !course.owns(&file.name)).collect::<Vec<_>>(),
        );
        let (named, used): (HashSet<_>, HashSet<_>) = (
            words(said).collect(),
            self.course_code().flat_map(|file| words(&file.text)).collect(),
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
        (!heads.is_empty())
            .then(|| format!("The course's code needs yours to have:{}", heads.concat()))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// A definition outside its class only adds the class's name to the words of its declaration.
fn is_alike(own: &Head, model: &Head) -> bool {
    let mut rest = words(&own.text);
    own.name == model.name
        && own.text.matches(',').count() == model.text.matches(',').count()
        && !own.text.starts_with("private")
        && words(&model.text).all(|word| rest.any(|other| other == word))
}
