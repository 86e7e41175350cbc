//! Turns the arguments `[EXERCISE] [PATH]` into an exercise and the student's code for it. Every
//! command on a student's work comes through here.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use harness_base::platform::Canonical;
use harness_languages::Language;

use super::console::Console;
use super::subject::{Inference, Subject};
use super::{Global, path_word};
use crate::assignment::{Assignment, Part};
use crate::exercise::{Catalog, Exercise, Folder, Homework};
use crate::submission::{NotFound, Reach, Submission, misplaced};
use crate::workspace::{Progress, Workspace, loose};

/// An exercise and a submission for it, as the user typed them.
#[derive(clap::Args, Clone)]
pub struct Target {
    /// An id from `harness list`, an exercise's folder, or a program beside its samples [default: the one that you are working on]
    pub exercise: Option<String>,
    /// A source file, an executable, or the folder that holds one [default: where `setup` put it]
    pub path: Option<PathBuf>,
}

/// The exercise and the code that a command works on. It is a `Target` whose omitted arguments have
/// been worked out.
pub struct Work {
    /// An id or a path, as `Catalog::find` takes it. For homework, it is the program's path.
    pub name: String,
    pub id: String,
    /// The program and its samples, if there is no exercise.
    pub homework: Option<Homework>,
    /// The workspace that keeps this exercise's progress.
    pub workspace: Option<Workspace>,
    typed: Target,
    path: PathBuf,
    /// Whether the path is where the workspace keeps this exercise.
    is_own_folder: bool,
}

impl Target {
    /// Makes the target of a command that takes no path.
    pub fn named(exercise: Option<&str>) -> Self {
        Self { exercise: exercise.map(str::to_owned), path: None }
    }

    /// Resolves the target of a command that needs an exercise.
    pub fn resolve(&self, global: &Global) -> Result<Work> {
        self.resolve_as(global, false)
    }

    /// Resolves the target of a command that can also work on a program with only its samples.
    pub fn resolve_with_homework(&self, global: &Global) -> Result<Work> {
        self.resolve_as(global, true)
    }

    /// Returns what the code is for, and the corrected arguments: if the only argument is a path
    /// and not an exercise, it is moved from `exercise` to `path`.
    fn subject(&self, inference: &Inference) -> Result<(Subject, Self)> {
        let Some(name) = &self.exercise else {
            return Ok((inference.subject_at(Path::new("."), None)?, self.clone()));
        };
        let Err(unknown) = inference.catalog.find(name) else {
            return Ok((Subject::Exercise(name.clone()), self.clone()));
        };
        let first = Path::new(name);
        match &self.path {
            Some(program) => {
                let homework = inference.homework_with(first, program).ok_or(unknown)?;
                Ok((Subject::Homework(homework), self.clone()))
            }
            None if first.exists() => {
                let typed = Self { exercise: None, path: Some(first.to_owned()) };
                Ok((inference.subject_at(first, Some(unknown))?, typed))
            }
            None => Err(unknown),
        }
    }

    fn resolve_as(&self, global: &Global, takes_homework: bool) -> Result<Work> {
        let (catalog, workspace) = (global.catalog()?, Workspace::find());
        let inference =
            Inference { global, catalog: &catalog, workspace: workspace.as_ref(), takes_homework };
        let (name, typed) = match self.subject(&inference)? {
            (Subject::Exercise(name), typed) => (name, typed),
            (Subject::Homework(homework), typed) => return Ok(Work::on_homework(homework, typed)),
        };
        let folder = catalog.find(&name)?;
        let id = id_of(&folder);
        // An exercise that is given by its path may have the same id as a different exercise in the
        // workspace's list. It must not use that exercise's folder or progress.
        let is_listed =
            catalog.find(&id).is_ok_and(|listed| place_of(&listed) == place_of(&folder));
        let workspace = if is_listed { workspace } else { None };
        let own = match (&workspace, &typed.path) {
            (Some(workspace), None) => folder_in(workspace, &catalog, &id),
            _ => None,
        };
        let is_own_folder = own.is_some();
        let is_other_name = is_listed && name != id && folder.is_also_called(&name);
        let path = match typed.path.clone().or(own) {
            Some(path) => path,
            None if is_other_name && Path::new(&name).is_dir() => PathBuf::from(&name),
            None if Path::new(&id).is_dir() => {
                loose::subfolder(&catalog, &Assignment::in_folder(&catalog, &folder)?)
                    .unwrap_or(".".into())
            }
            None => ".".into(),
        };
        // Suggestions use the id, so that the student learns the name that `list` shows.
        let name = if is_other_name { id.clone() } else { name };
        Ok(Work { name, id, homework: None, workspace, typed, path, is_own_folder })
    }
}

fn place_of(folder: &Folder) -> PathBuf {
    match folder {
        Folder::Disk(path, _) => Path::new(".").join(path).canonical().unwrap_or_default(),
        Folder::BuiltIn(_) => folder.path(""),
    }
}

fn id_of(folder: &Folder) -> String {
    place_of(folder).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the workspace folder in which to look for the code of the exercise `id`. For a part of
/// an assignment, this is the assignment's folder if the user is inside it, or if the part has no
/// folder of its own. Returns `None` if the working directory has source files but is not an
/// exercise's folder, so that those files are used instead.
fn folder_in(workspace: &Workspace, catalog: &Catalog, id: &str) -> Option<PathBuf> {
    let as_part_of = |whole: &str| {
        let assignment = Assignment::load(catalog, whole).ok()?;
        let folder = if assignment.needs_folders() { id } else { "" };
        let is_part = assignment.exercises().any(|part| part.id == id);
        if is_part { Some(workspace.path(Path::new(whole).join(folder))) } else { None }
    };
    let own = workspace.path(id);
    let here = Path::new(".");
    let around = workspace.folder_holding(here).filter(|name| catalog.find(name).is_ok());
    let is_at_home = around.is_some() || workspace.is_at(here) && own.exists();
    if !is_at_home && !loose::sources(here).is_empty() {
        return None;
    }
    let elsewhere = || {
        if own.exists() {
            return None;
        }
        let progress = workspace.progress().ok()?;
        progress.ids().filter(|whole| workspace.path(whole).exists()).find_map(as_part_of)
    };
    let whole = around.filter(|whole| whole != id);
    Some(whole.and_then(|whole| as_part_of(&whole)).or_else(elsewhere).unwrap_or(own))
}

impl Work {
    fn on_homework(homework: Homework, typed: Target) -> Self {
        let (id, path) = (homework.id(), homework.program.clone());
        let (name, homework) = (path_word(&path), Some(homework));
        Self { name, id, homework, workspace: None, typed, path, is_own_folder: false }
    }

    pub fn exercise(&self, global: &Global) -> Result<Exercise> {
        match &self.homework {
            Some(homework) => homework.load(),
            None => global.exercise(&self.name),
        }
    }

    pub fn assignment(&self, global: &Global) -> Result<Assignment> {
        let Some(homework) = &self.homework else { return global.assignment(&self.name) };
        let part = Part { exercise: homework.load()?, points: None };
        Ok(Assignment { header: None, parts: vec![part] })
    }

    /// Returns the error for homework that has no case, which says how to add one.
    pub fn no_samples(&self, global: &Global, homework: &Homework) -> anyhow::Error {
        let save = ["--input", "TEXT", "--expect", "OUTPUT", "--save", "NAME"];
        anyhow!(
            "there are no samples to test {} on.\n\
             Write an input in {}, and the right output for it in {}.\n\
             Or give them here: {}\n\
             If it is for an exercise, the exercise comes first: {}",
            self.name,
            homework.shown("1.in"),
            homework.shown("1.out"),
            self.suggest(global, "test", &save),
            global.suggest(&["test", "EXERCISE", &self.name])
        )
    }

    /// The file or folder in which the code is sought.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the same exercise, in the folder that the workspace keeps for it.
    pub fn at_home(self, workspace: &Workspace) -> Self {
        Self { path: workspace.path(&self.id), is_own_folder: true, ..self }
    }

    /// Returns the workspace's progress, or `None` outside a workspace or if its file cannot be
    /// read.
    pub fn progress(&self) -> Option<Progress> {
        self.workspace.as_ref()?.progress().ok()
    }

    /// Changes the progress, if any is kept, and returns whether it was saved. A failure prints a
    /// note, and does not stop the command.
    pub fn remember(&self, console: &Console, change: impl FnOnce(&mut Progress)) -> bool {
        let updated = self.workspace.as_ref().map(|workspace| workspace.update(change));
        if let Some(Err(error)) = &updated {
            console.note(format!("your progress was not saved. {error:#}").trim_end_matches('.'));
        }
        matches!(updated, Some(Ok(())))
    }

    /// Returns how deep to search for the code. Outside a workspace, the working directory may be
    /// as large as a home folder, so its subfolders are not searched.
    fn reach(&self) -> Reach {
        let is_any_folder = self.path == Path::new(".") && !self.is_own_folder;
        if is_any_folder { Reach::Folder } else { Reach::Tree }
    }

    /// Returns what was found for each part. Unless the user named the path, a file that was set up
    /// for another exercise is ignored.
    pub fn locate(
        &self,
        global: &Global,
        assignment: &Assignment,
    ) -> Result<Vec<Option<Result<Submission, NotFound>>>> {
        if self.is_own_folder && !self.path.exists() {
            return Ok(assignment.parts.iter().map(|_| Some(Err(NotFound::Nothing))).collect());
        }
        let catalog = global.catalog()?;
        let found = assignment.locate(&self.path, self.reach()).into_iter();
        let own = |(exercise, found): (_, Option<_>)| {
            found.map(|found| self.narrow(&catalog, exercise, found, assignment.header.is_none()))
        };
        Ok(assignment.exercises().zip(found).map(own).collect())
    }

    /// Refines what was `found` by searching again without the files that were set up for other
    /// exercises. In a workspace's folder, it instead chooses among several files by the student's
    /// language. `is_alone` is false for a part of an assignment.
    fn narrow(
        &self,
        catalog: &Catalog,
        exercise: &Exercise,
        found: Result<Submission, NotFound>,
        is_alone: bool,
    ) -> Result<Submission, NotFound> {
        let is_anothers = |file| loose::other_owner(catalog, exercise, file).is_some();
        let among = |counts: &dyn Fn(&str) -> bool| {
            Submission::among(exercise, &self.path, self.reach(), counts)
        };
        match (&found, self.is_own_folder) {
            _ if self.typed.path.is_some() || self.homework.is_some() => found,
            _ if exercise.project().is_some() => found,
            (Err(NotFound::Several(names)), true) => {
                let language = self.progress().and_then(|all| all.language_for(&self.id));
                let counts = |name: &str| {
                    Language::of_file(name) == language && names.iter().any(|one| one == name)
                };
                among(&counts).or(found)
            }
            (_, true) | (Err(NotFound::Nothing), _) => found,
            (Ok(chosen), _)
                if !chosen.program().is_some_and(|it| is_anothers(&it.sources.main)) =>
            {
                found
            }
            (Ok(_), _) if !is_alone => Err(NotFound::Nothing),
            (Err(_), _) if !is_alone => found,
            _ => {
                let mut others = loose::sources(&self.path);
                others.retain(|file| loose::other_owner(catalog, exercise, file).is_some());
                among(&|name| others.iter().all(|file| file.name != name))
            }
        }
    }

    pub fn submission(&self, global: &Global, exercise: &Exercise) -> Result<Submission> {
        let catalog = global.catalog()?;
        let found = match self.is_own_folder && !self.path.exists() {
            true => Err(NotFound::Nothing),
            false => Submission::locate(exercise, &self.path, self.reach()),
        };
        let found = self.narrow(&catalog, exercise, found, true);
        found.map_err(|reason| self.explain(global, &catalog, exercise, &reason))
    }

    /// Names the folder in which the code is sought, for a message.
    fn place(&self) -> String {
        match self.path == Path::new(".") {
            true => "this folder".to_owned(),
            false => self.path.display().to_string(),
        }
    }

    fn explain(
        &self,
        global: &Global,
        catalog: &Catalog,
        exercise: &Exercise,
        reason: &NotFound,
    ) -> anyhow::Error {
        let test = |file: &str| {
            let file = self.path.join(file);
            global.suggest(&[
                "test",
                &self.name,
                &path_word(file.strip_prefix(".").unwrap_or(&file)),
            ])
        };
        let setup = global.suggest(&["setup", &self.name]);
        match reason {
            NotFound::Nothing if !self.path.exists() => {
                anyhow!("you have not begun {}. Get a starter with: {setup}", self.id)
            }
            NotFound::Nothing if exercise.project().is_some() => {
                let patterns = exercise.project().map(|it| it.hand_in.patterns.join(", "));
                anyhow!(
                    "no file in {} matches {}. Go to the project's top folder, or get a starter with: {setup}",
                    self.place(),
                    patterns.unwrap_or_default()
                )
            }
            NotFound::Nothing => {
                let files = loose::sources(&self.path);
                let owned = |file| Some((file, loose::other_owner(catalog, exercise, file)?));
                if let Some((file, owner)) = files.iter().find_map(owned) {
                    return anyhow!(
                        "{} was set up for {owner}, not for {}.\nGet a starter with: {setup}\nOr test it all the same: {}",
                        file.name,
                        self.id,
                        test(&file.name)
                    );
                }
                let is_anothers = |inner: &str| inner != self.id && catalog.find(inner).is_ok();
                if let Some(advice) = misplaced::explain(exercise, &self.path, is_anothers) {
                    return anyhow!("{advice}.\nOr get a starter with: {setup}");
                }
                let (place, file) = (self.place(), exercise.wanted_file());
                anyhow!(
                    "there is no {file} or other source file in {place}. Get a starter with: {setup}"
                )
            }
            NotFound::Several(names) => {
                anyhow!("{reason}. Name the one to grade, as in: {}", test(&names[0]))
            }
            NotFound::Unusable(_) => anyhow!("{reason}"),
        }
    }

    /// Formats a suggested `harness` command for the same exercise and submission. It includes the
    /// exercise and the path only if the user typed them in the current command.
    pub fn suggest(&self, global: &Global, command: &str, more: &[&str]) -> String {
        let (exercise, path) = (self.typed.exercise.as_deref(), self.typed.path.as_deref());
        let path = path.map(path_word);
        global
            .suggest(&[&[command], exercise.as_slice(), path.as_deref().as_slice(), more].concat())
    }

    /// Like `suggest`, but for a command that takes no path.
    pub fn suggest_about(&self, global: &Global, command: &str, more: &[&str]) -> String {
        let is_plain = self.typed.exercise.is_none() && self.typed.path.is_none();
        let exercise = if is_plain { None } else { Some(self.name.as_str()) };
        global.suggest(&[&[command], exercise.as_slice(), more].concat())
    }
}
