//! Works out what a student's code is to be tested against, where the command does not name it.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use harness_base::platform::Canonical;
use harness_base::text;
use harness_languages::Language;

use super::{Global, path_word};
use crate::assignment::Assignment;
use crate::exercise::{Catalog, Folder, Homework};
use crate::workspace::{Workspace, loose};

pub enum Subject {
    /// An id or a path, as `Catalog::find` takes it.
    Exercise(String),
    Homework(Homework),
}

/// All that is needed to tell what some code is for.
pub struct Inference<'a> {
    pub global: &'a Global,
    pub catalog: &'a Catalog,
    pub workspace: Option<&'a Workspace>,
    /// Whether the command can work on a program that has no exercise.
    pub takes_homework: bool,
}

/// The exercise that some code is for.
struct Match {
    id: String,
    /// Whether the match rests only on the file's name and the function that it defines, rather
    /// than on a starter's header comment or a workspace.
    is_guess: bool,
}

impl Inference<'_> {
    /// Returns the exercise or homework that the code at `path` is for. If that cannot be worked
    /// out, it fails with the caller's `unknown` error, if one is given.
    pub fn subject_at(&self, path: &Path, unknown: Option<anyhow::Error>) -> Result<Subject> {
        let found = match self.exercise_at(path) {
            Ok(found) => found,
            Err(error) => match self.homework_at(path)? {
                Some(homework) => return Ok(Subject::Homework(homework)),
                None => return Err(unknown.unwrap_or(error)),
            },
        };
        let Match { id, is_guess: true } = found else { return Ok(Subject::Exercise(found.id)) };
        self.guess_or_homework(id, path)
    }

    /// Chooses between a guess that the code is for the exercise `id`, and the samples beside it.
    fn guess_or_homework(&self, id: String, path: &Path) -> Result<Subject> {
        let console = &self.global.console;
        let guess = format!("taking this for {id}, which asks for such a file");
        let Some(homework) = self.homework_at(path).unwrap_or_default() else {
            console.note(&guess);
            return Ok(Subject::Exercise(id));
        };
        // If a program has sample files, they are used even if its name suggests a built-in
        // exercise. A name such as `calculator.py` is common in homework, so it is weak evidence.
        let folder = self.catalog.find(&id)?;
        let is_weak = matches!(folder, Folder::BuiltIn(_)) && folder.load()?.api().is_none();
        let file = path_word(&homework.program);
        match (homework.has_samples(), is_weak) {
            (true, true) => {
                let command = self.global.suggest(&["test", &id, &file]);
                console.note(&format!("using the samples. For the exercise {id}, run `{command}`"));
                return Ok(Subject::Homework(homework));
            }
            (true, false) => {
                let command = self.global.suggest(&["test", &path_word(homework.folder()), &file]);
                console.note(&format!("{guess}. For the samples, run `{command}`"));
            }
            (false, true) => console.note(&format!(
                "{guess}. If it is other homework, put samples such as 1.in and 1.out beside it"
            )),
            (false, false) => console.note(&guess),
        }
        Ok(Subject::Exercise(id))
    }

    /// Handles `harness test SAMPLES PROGRAM`. Returns the program paired with the sample inputs
    /// and outputs in the folder `samples`, or `None` if there are none.
    pub fn homework_with(&self, samples: &Path, program: &Path) -> Option<Homework> {
        if !self.takes_homework || !samples.is_dir() {
            return None;
        }
        Some(Homework::with_samples_in(samples, program)).filter(Homework::has_samples)
    }

    /// Treats `path` as homework, which is a program with no exercise. A source file qualifies even
    /// without sample files. A folder qualifies only if it has a program with samples.
    fn homework_at(&self, path: &Path) -> Result<Option<Homework>> {
        if !self.takes_homework {
            return Ok(None);
        }
        if !path.is_dir() {
            let homework = Homework::of(path);
            let is_source = Language::of_file(&path.to_string_lossy()).is_some();
            return Ok(if is_source || homework.has_samples() { Some(homework) } else { None });
        }
        let programs = Homework::programs_in(path);
        let Some(homework) = programs.iter().map(|it| Homework::of(it)).find(Homework::has_samples)
        else {
            return Ok(None);
        };
        if programs.len() > 1 {
            let names: Vec<_> = programs.iter().map(|program| path_word(program)).collect();
            bail!(
                "there are samples here, and several programs: {}. Name the one to test, as in: {}",
                text::list(&names),
                self.global.suggest(&["test", &path_word(&homework.program)])
            );
        }
        Ok(Some(homework))
    }

    fn exercise_at(&self, path: &Path) -> Result<Match> {
        let catalog = self.catalog;
        if let Some(id) = self.exercise_in_workspace(path)? {
            return Ok(Match { id, is_guess: false });
        }
        let marked = loose::marked(catalog, path);
        let is_guess = marked.is_empty();
        match &if is_guess { loose::guessed(catalog, path) } else { marked }[..] {
            [only] if catalog.find(only).is_ok() => Ok(Match { id: only.clone(), is_guess }),
            [only] => bail!(
                "the starter here is for {only}, which `harness list` does not have; name its folder, or give --exercises"
            ),
            [] => bail!(
                "which exercise? There is no starter here, so name one after the command; `harness list` shows them. For homework of your own, name its file"
            ),
            several => bail!(
                "the files here could be for {}; name the exercise after the command",
                text::shorten(&several.join(" or "), 400)
            ),
        }
    }

    fn exercise_in_workspace(&self, path: &Path) -> Result<Option<String>> {
        let Some(workspace) = self.workspace else { return Ok(None) };
        if let Some(id) = workspace.folder_holding(path).filter(|id| self.catalog.find(id).is_ok())
        {
            let is_whole = path.canonical().ok() == workspace.path(&id).canonical().ok();
            if !is_whole && let Some(part) = self.marked_part(&id, path) {
                return Ok(Some(part));
            }
            return Ok(Some(id));
        }
        if !workspace.is_at(path) {
            return Ok(None);
        }
        let nothing = || anyhow!("no exercise is set up yet; begin with: harness next");
        workspace.progress()?.current.ok_or_else(nothing).map(Some)
    }

    /// If the starter's header comment in the code at `path` names a part of the assignment
    /// `whole`, returns that part's id.
    fn marked_part(&self, whole: &str, path: &Path) -> Option<String> {
        let [id] = loose::marked(self.catalog, path).try_into().ok()?;
        let assignment = Assignment::load(self.catalog, whole).ok()?;
        let is_part = assignment.exercises().any(|part| part.id == id);
        if is_part { Some(id) } else { None }
    }
}
