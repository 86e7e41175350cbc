//! Writes the starters of an assignment, for `setup` and `next`. No file is ever replaced.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::{draft, platform, text};
use harness_languages::Language;

use super::console::{self, Console};
use super::target::Work;
use super::{Global, show};
use crate::assignment::Assignment;
use crate::exercise::project::is_runnable;
use crate::exercise::{Data, Exercise, SPEC};
use crate::report::{hang, joined};
use crate::workspace::{KnownLanguage, Record, Status, loose};

/// In a workspace, the statement is written to this file beside the starter.
const STATEMENT: &str = "README.md";

pub struct StarterRequest<'a> {
    pub language: Option<&'a str>,
    pub dir: Option<&'a Path>,
    pub is_fresh: bool,
}

/// The files that were written, kept or renamed.
#[derive(Default)]
pub struct FileChanges {
    pub written: Vec<String>,
    kept: Vec<String>,
    set_aside: Vec<String>,
    languages: Vec<&'static str>,
    /// A sentence on why the starters went into a subfolder, or an empty string.
    why_elsewhere: String,
    /// The main starter, or the folder of an assignment with parts.
    pub path_to_test: PathBuf,
}

/// Writes the starters and the course's files that are absent, and records the exercise as begun.
pub fn write(
    global: &Global,
    work: &Work,
    assignment: &Assignment,
    request: &StarterRequest,
) -> Result<FileChanges> {
    let workspace = if request.dir.is_some() { None } else { work.workspace.as_ref() };
    let progress = workspace.map(|workspace| workspace.progress()).transpose()?;
    let usual = progress.and_then(|progress| progress.language_for(&work.id));
    let languages = choose_languages(&global.console, assignment, request.language, usual)?;
    let mut changes = FileChanges::default();
    let dir = match workspace {
        Some(workspace) => workspace.path(&work.id),
        None => changes.choose_folder(
            global,
            assignment,
            &languages,
            request.dir.unwrap_or(work.path()),
        )?,
    };
    let dir = if dir == Path::new(".") && request.dir.is_none() { PathBuf::new() } else { dir };
    changes.path_to_test = dir.clone();
    for (exercise, language) in assignment.exercises().zip(&languages) {
        let folder = folder_of(assignment, exercise, &dir);
        let Some(language) = language else {
            changes.write_project(&global.console, exercise, &folder, request.is_fresh)?;
            continue;
        };
        let starters = exercise.starters_to_save(language)?;
        if request.is_fresh {
            // A solution left in another language would be graded in place of the new starter.
            let is_alone = workspace.is_some() && assignment.header.is_none();
            let mut files = loose::sources(&Path::new(".").join(&folder));
            files.retain(|file| is_alone && !exercise.course.owns(&file.name));
            for file in starters.all().chain(&files) {
                let unchanged = starters.all().find(|starter| starter.name == file.name);
                changes
                    .set_aside(&folder.join(&file.name), unchanged.map(|it| it.text.as_str()))?;
            }
        }
        let main = folder.join(&starters.main.name);
        if main.exists() && !request.is_fresh {
            changes.kept.push(main.display().to_string());
        } else {
            // The main file is written last, because a later `setup` assumes that all the starter
            // files exist if the main file does.
            let first = changes.written.len();
            for file in starters.others.iter().chain([&starters.main]) {
                changes.write(&folder.join(&file.name), &file.text)?;
            }
            changes.written[first..].sort_by_key(|name| Path::new(name) != main);
        }
        changes.written.extend(write_course_files(
            &global.console,
            exercise,
            Some(language),
            &folder,
        )?);
        changes.languages.push(language.name);
        if assignment.header.is_none() {
            changes.path_to_test = main;
        }
    }
    changes.languages.dedup();
    if let Some(workspace) = workspace {
        changes.write(&dir.join(STATEMENT), &(show::statement(assignment)? + "\n"))?;
        workspace.update(|progress| {
            progress.current = Some(work.id.clone());
            let record = progress.record(&work.id);
            if request.is_fresh {
                *record = Record::default();
            }
            record.language = languages.iter().flatten().next().copied().map(KnownLanguage);
            record.status = record.status.max(Status::Started);
            record.skipped = false;
        })?;
    }
    Ok(changes)
}

fn folder_of(assignment: &Assignment, part: &Exercise, dir: &Path) -> PathBuf {
    if assignment.needs_folders() { dir.join(&part.id) } else { dir.to_owned() }
}

impl FileChanges {
    /// Chooses the folder to write the starter files into. It is `dir`, unless a file there has the
    /// same name as a starter and belongs to another exercise. Then it is a subfolder of `dir`.
    fn choose_folder(
        &mut self,
        global: &Global,
        assignment: &Assignment,
        languages: &[Option<&'static Language>],
        dir: &Path,
    ) -> Result<PathBuf> {
        let catalog = global.catalog()?;
        for (exercise, language) in assignment.exercises().zip(languages) {
            let Some(language) = language else { continue };
            let main = exercise.starters_to_save(language)?.main.name;
            let there = loose::sources(&folder_of(assignment, exercise, dir).join(&main)).pop();
            if let Some(owner) =
                there.and_then(|file| loose::likely_owner(&catalog, exercise, &file))
            {
                let folder = dir.strip_prefix(".").unwrap_or(dir).join(assignment.id());
                ensure!(
                    !folder.is_file() && !folder.join(SPEC).exists(),
                    "{main} is for {owner}, and the name {} is taken too; give --dir",
                    folder.display()
                );
                self.why_elsewhere = format!("The {main} outside that folder is for {owner}.");
                return Ok(folder);
            }
        }
        Ok(dir.to_owned())
    }

    /// Writes the files of a project that are absent: the starter's, and the course's.
    fn write_project(
        &mut self,
        console: &Console,
        exercise: &Exercise,
        folder: &Path,
        is_fresh: bool,
    ) -> Result<()> {
        let starter = exercise.project().into_iter().flat_map(|project| &project.starter);
        for (name, data) in starter.filter(|(name, _)| !exercise.course.assets.contains_key(*name))
        {
            let (path, bytes) = (folder.join(name), data.bytes()?);
            if is_fresh {
                self.set_aside(&path, str::from_utf8(&bytes).ok())?;
            }
            if path.exists() {
                self.kept.push(path.display().to_string());
            } else {
                self.write(&path, &bytes)?;
                let_run(&path, &bytes)?;
            }
        }
        let of_course = write_course_files(console, exercise, None, folder)?;
        let libraries = folder.join("node_modules");
        let (hidden, listed): (Vec<_>, Vec<_>) =
            of_course.into_iter().partition(|path| Path::new(path).starts_with(&libraries));
        self.written.extend(listed);
        if !hidden.is_empty() {
            self.written.push(libraries.display().to_string());
        }
        self.languages.push("project");
        Ok(())
    }

    fn write(&mut self, path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
        match write_new(path, text) {
            Ok(true) => self.written.push(path.display().to_string()),
            Ok(false) => {}
            Err(error) if self.set_aside.is_empty() => return Err(error),
            Err(error) => bail!("{error:#}. Your earlier work is in {}", self.set_aside.join(", ")),
        }
        Ok(())
    }

    /// Renames a file to `NAME.old-N`, to make way for a new starter. If its content equals
    /// `starter`, the student never edited it, so it is deleted instead.
    fn set_aside(&mut self, path: &Path, starter: Option<&str>) -> Result<()> {
        let failed = || {
            format!("cannot move {}; make room, or check its folder's permissions", path.display())
        };
        let numbered = |number| path.with_added_extension(format!("old-{number}"));
        let Some(old) = draft::move_aside(path, numbered).with_context(failed)? else {
            return Ok(());
        };
        // The file is compared after it is moved. Otherwise an editor could save new work between
        // the comparison and the deletion, and that work would be lost.
        if starter.is_some_and(|starter| fs::read(&old).is_ok_and(|own| own == starter.as_bytes()))
        {
            return fs::remove_file(&old).with_context(failed);
        }
        self.set_aside.push(old.display().to_string());
        Ok(())
    }

    /// Says what was done, in a line of sentences.
    pub fn summary(&self) -> String {
        let wrote = match &self.written[..] {
            [] => String::new(),
            files => format!("Wrote {} ({}).", files.join(", "), self.languages.join(", ")),
        };
        let left = match &self.kept[..] {
            [] => String::new(),
            [only] => format!("{only} already exists, and was left as it is."),
            several => format!("{} already exist, and were left as they are.", several.join(", ")),
        };
        let moved = match &self.set_aside[..] {
            [] => String::new(),
            files => format!("Your earlier work is in {}.", files.join(", ")),
        };
        let sentences = [wrote, left, moved, self.why_elsewhere.clone()];
        let said: Vec<_> = sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect();
        text::printable(&said.join(" ")) + "\n"
    }
}

/// Writes the course's files that are absent, and says which of the student's copies are out of date.
fn write_course_files(
    console: &Console,
    exercise: &Exercise,
    language: Option<&Language>,
    folder: &Path,
) -> Result<Vec<String>> {
    let code = (language.into_iter())
        .flat_map(|language| exercise.course.code_for(language))
        .chain(exercise.course.visible_tests())
        .map(|file| (&file.name, Data::new(file.text.as_str())));
    let assets = exercise.course.assets.iter().map(|(name, data)| (name, data.clone()));
    let mut written = Vec::new();
    for (name, data) in code.chain(assets) {
        // If the course has tests, each file is written at the path that the course gives it, so
        // that a student can run the tests by hand too.
        let course = &exercise.course;
        let name = if course.tests.is_empty() { name } else { course.path_of(name) };
        let (path, current) = (folder.join(name), data.bytes()?);
        if write_new(&path, &current)? {
            let_run(&path, &current)?;
            written.push(path.display().to_string());
        } else if fs::read(&path)
            .is_ok_and(|own| own != *current && text::decode(&own).as_bytes() != &*current)
        {
            let note = format!(
                "{} is out of date, or was changed: tests use the course's copy. To get that, delete yours and run this again.",
                path.display()
            );
            console.err(&joined(hang("Note: ", &note, console::width())));
        }
    }
    Ok(written)
}

/// Makes a script executable, so that the course's commands work by hand too.
fn let_run(path: &Path, content: &[u8]) -> Result<()> {
    if !is_runnable(&path.to_string_lossy(), content) {
        return Ok(());
    }
    platform::make_executable(path)
        .with_context(|| format!("cannot make {} executable", path.display()))
}

/// Chooses a language for each part that is not a project. If the user named one (`wanted`), that is used. Otherwise it
/// picks a language that all the parts accept, preferring `usual`. If there is none, each part gets
/// the first language that it lists.
fn choose_languages(
    console: &Console,
    assignment: &Assignment,
    wanted: Option<&str>,
    usual: Option<&'static Language>,
) -> Result<Vec<Option<&'static Language>>> {
    let with_language = || assignment.exercises().filter(|exercise| exercise.project().is_none());
    let suits_all = |language: &&Language| {
        with_language().all(|exercise| exercise.languages.contains(language))
    };
    let firsts = with_language().take(1).flat_map(|exercise| exercise.languages.iter().copied());
    let common = usual.into_iter().chain(firsts).find(suits_all);
    if wanted.is_none()
        && let Some(usual) = usual
        && let Some(refusal) = with_language().find_map(|it| it.refusal_of(usual))
    {
        console.note(&format!(
            "{refusal}, so this starter is in another language; --lang chooses which"
        ));
    }
    let chosen = wanted.map(Language::by_id).transpose()?.or(common);
    let of_part = |exercise: &Exercise| {
        let Some(first) = exercise.languages.first() else { return Ok(None) };
        let language = chosen.unwrap_or(first);
        let ids: Vec<_> = exercise.languages.iter().map(|language| language.id).collect();
        match exercise.refusal_of(language) {
            Some(refusal) => bail!("{refusal}; give --lang one of {}", ids.join(", ")),
            None => Ok(Some(language)),
        }
    };
    assignment.exercises().map(of_part).collect()
}

/// Writes a file and returns true. If the file exists, this leaves it and returns false.
pub fn write_new(path: &Path, content: impl AsRef<[u8]>) -> Result<bool> {
    let failed = || {
        format!(
            "cannot write {}; make room, or choose a folder that you can write to",
            path.display()
        )
    };
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).with_context(failed)?;
    draft::create(path, content.as_ref()).with_context(failed)
}
