//! `harness setup`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::draft;
use harness_base::text::{self, shell_word};
use harness_languages::Language;

use super::console::{self, Console};
use super::target::{Target, Work};
use super::{Exit, Global, path_word, show};
use crate::assignment::Assignment;
use crate::exercise::{Data, Exercise, SPEC};
use crate::report::{hang, joined};
use crate::workspace::{KnownLanguage, Record, Status, loose};

/// In a workspace, the statement lies beside the starter.
const STATEMENT: &str = "README.md";

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder [default: the one that you are working on]
    exercise: Option<String>,
    /// c, cpp, java, python, go, rust or javascript [default: the workspace's, or the exercise's first]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// The folder to write into [default: this one, or in a workspace the exercise's]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Start over. Your files are kept, as NAME.old-N
    #[arg(long)]
    fresh: bool,
}

pub struct Request<'a> {
    pub language: Option<&'a str>,
    pub dir: Option<&'a Path>,
    pub is_fresh: bool,
}

/// What was done, and to which files.
#[derive(Default)]
pub struct Starters {
    written: Vec<String>,
    kept: Vec<String>,
    set_aside: Vec<String>,
    languages: Vec<&'static str>,
    /// Why they are not where they were asked for.
    detour: String,
    /// What to test.
    path: PathBuf,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let work = Target::named(options.exercise.as_deref()).resolve(global)?;
    let assignment = work.assignment(global)?;
    let (language, dir) = (options.lang.as_deref(), options.dir.as_deref());
    let request = Request { language, dir, is_fresh: options.fresh };
    let starters = write(global, &work, &assignment, &request)?;
    let is_in_workspace = work.workspace.is_some() && dir.is_none();
    if starters.written.is_empty() && !is_in_workspace {
        bail!("{} For a fresh starter, give --fresh or --dir", starters.account().trim_end());
    }
    global.console.prose(&starters.account());
    global.console.invite("Read the task: ", &work.suggest_about(global, "show", &[]));
    if is_in_workspace {
        invite_to_test(global, &work);
        return Ok(Exit::Success);
    }
    let unaided = Target::named(Some(&work.name)).resolve(global)?;
    let is_found = |found: &Option<Result<_, _>>| matches!(found, Some(Ok(_)));
    let needs_path = dir.is_some()
        || assignment.header.is_none()
            && !unaided.locate(global, &assignment)?.iter().all(is_found);
    let path = needs_path.then(|| path_word(&starters.path));
    let test = [&["test", &work.name], path.as_deref().as_slice()].concat();
    global.console.invite("Test your work:", &global.suggest(&test));
    Ok(Exit::Success)
}

/// For the exercise of a workspace that was just set up.
pub fn invite_to_test(global: &Global, work: &Work) {
    let Some(workspace) = &work.workspace else { return };
    let here = Path::new(".");
    if !workspace.is_at(here) && workspace.folder_holding(here).as_ref() != Some(&work.id) {
        let folder = shell_word(&path_word(&workspace.path(&work.id)));
        global.console.invite("Go there:      ", &format!("cd {}", text::printable(&folder)));
    }
    global.console.invite("Test your work:", &global.suggest(&["test", "--watch"]));
}

/// Writes whatever is absent. No file is ever replaced.
pub fn write(
    global: &Global,
    work: &Work,
    assignment: &Assignment,
    request: &Request,
) -> Result<Starters> {
    let workspace = work.workspace.as_ref().filter(|_| request.dir.is_none());
    let progress = workspace.map(|workspace| workspace.progress()).transpose()?;
    let usual = progress.and_then(|progress| progress.language_for(&work.id));
    let languages = languages(&global.console, assignment, request.language, usual)?;
    let mut done = Starters::default();
    let dir = match workspace {
        Some(workspace) => workspace.path(&work.id),
        None => {
            done.free_folder(global, assignment, &languages, request.dir.unwrap_or(work.path()))?
        }
    };
    let dir = if dir == Path::new(".") && request.dir.is_none() { PathBuf::new() } else { dir };
    done.path = dir.clone();
    for (exercise, language) in assignment.exercises().zip(&languages) {
        let folder = folder_of(assignment, exercise, &dir);
        let starters = exercise.starters(language)?;
        if request.is_fresh {
            // A solution left in another language would be graded in place of the new starter.
            let is_alone = workspace.is_some() && assignment.header.is_none();
            let mut files = loose::sources(&Path::new(".").join(&folder));
            files.retain(|file| is_alone && !exercise.course.owns(&file.name));
            for file in starters.all().chain(&files) {
                let unchanged = starters.all().find(|starter| starter.name == file.name);
                done.set_aside(&folder.join(&file.name), unchanged.map(|it| it.text.as_str()))?;
            }
        }
        let main = folder.join(&starters.main.name);
        if main.exists() && !request.is_fresh {
            done.kept.push(main.display().to_string());
        } else {
            // The main file comes last, since the next `setup` takes it to mean that all are there.
            let first = done.written.len();
            for file in starters.others.iter().chain([&starters.main]) {
                done.write(&folder.join(&file.name), &file.text)?;
            }
            done.written[first..].sort_by_key(|name| Path::new(name) != main);
        }
        done.written.extend(write_course_files(&global.console, exercise, language, &folder)?);
        done.languages.push(language.name);
        if assignment.header.is_none() {
            done.path = main;
        }
    }
    done.languages.dedup();
    if let Some(workspace) = workspace {
        done.write(&dir.join(STATEMENT), &(show::statement(assignment)? + "\n"))?;
        workspace.update(|progress| {
            progress.current = Some(work.id.clone());
            let record = progress.record(&work.id);
            if request.is_fresh {
                *record = Record::default();
            }
            record.language = Some(KnownLanguage(languages[0]));
            record.status = record.status.max(Status::Started);
            record.skipped = false;
        })?;
    }
    Ok(done)
}

fn folder_of(assignment: &Assignment, part: &Exercise, dir: &Path) -> PathBuf {
    if assignment.needs_folders() { dir.join(&part.id) } else { dir.to_owned() }
}

impl Starters {
    /// `dir`; or, if another exercise has taken a starter's name there, a folder in it.
    fn free_folder(
        &mut self,
        global: &Global,
        assignment: &Assignment,
        languages: &[&'static Language],
        dir: &Path,
    ) -> Result<PathBuf> {
        let catalog = global.catalog()?;
        for (exercise, language) in assignment.exercises().zip(languages) {
            let main = exercise.starters(language)?.main.name;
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
                self.detour = format!("The {main} outside that folder is for {owner}.");
                return Ok(folder);
            }
        }
        Ok(dir.to_owned())
    }

    fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        match write_new(path, text) {
            Ok(true) => self.written.push(path.display().to_string()),
            Ok(false) => {}
            Err(error) if self.set_aside.is_empty() => return Err(error),
            Err(error) => bail!("{error:#}. Your earlier work is in {}", self.set_aside.join(", ")),
        }
        Ok(())
    }

    /// Frees a file's name. One that is still just the `starter` is not worth keeping.
    fn set_aside(&mut self, path: &Path, starter: Option<&str>) -> Result<()> {
        let failed = || {
            format!("cannot move {}; make room, or check its folder's permissions", path.display())
        };
        let numbered = |number| path.with_added_extension(format!("old-{number}"));
        let Some(old) = draft::move_aside(path, numbered).with_context(failed)? else {
            return Ok(());
        };
        // The file is compared only once it is moved, so that a save in between cannot be deleted.
        if starter.is_some_and(|starter| fs::read(&old).is_ok_and(|own| own == starter.as_bytes()))
        {
            return fs::remove_file(&old).with_context(failed);
        }
        self.set_aside.push(old.display().to_string());
        Ok(())
    }

    pub fn account(&self) -> String {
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
        let sentences = [wrote, left, moved, self.detour.clone()];
        let said: Vec<_> = sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect();
        text::printable(&said.join(" ")) + "\n"
    }
}

/// Writes those that are absent, and says which of the student's copies are out of date.
fn write_course_files(
    console: &Console,
    exercise: &Exercise,
    language: &Language,
    folder: &Path,
) -> Result<Vec<String>> {
    let code = exercise
        .course
        .code_for(language)
        .chain(exercise.course.visible_tests())
        .map(|file| (&file.name, Data::new(file.text.as_str())));
    let assets = exercise.course.assets.iter().map(|(name, data)| (name, data.clone()));
    let mut written = Vec::new();
    for (name, data) in code.chain(assets) {
        // With each file at its path, a student can run the course's tests by hand too.
        let course = &exercise.course;
        let name = if course.tests.is_empty() { name } else { course.path_of(name) };
        let (path, current) = (folder.join(name), data.bytes()?);
        if write_new(&path, &current)? {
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

/// For each part: the one that is `wanted`; or else the `usual` one or the first other that every
/// part takes; or its own first.
fn languages(
    console: &Console,
    assignment: &Assignment,
    wanted: Option<&str>,
    usual: Option<&'static Language>,
) -> Result<Vec<&'static Language>> {
    let suits_all = |language: &&Language| {
        assignment.exercises().all(|exercise| exercise.languages.contains(language))
    };
    let firsts = assignment.parts[0].exercise.languages.iter().copied();
    let common = usual.into_iter().chain(firsts).find(suits_all);
    let refusal = usual
        .filter(|_| wanted.is_none())
        .and_then(|usual| assignment.exercises().find_map(|exercise| exercise.refusal_of(usual)));
    if let Some(refusal) = refusal {
        console.note(&format!(
            "{refusal}, so this starter is in another language; --lang chooses which"
        ));
    }
    let chosen = wanted.map(Language::by_id).transpose()?.or(common);
    let of_part = |exercise: &Exercise| {
        let language = chosen.unwrap_or(exercise.languages[0]);
        let ids: Vec<_> = exercise.languages.iter().map(|language| language.id).collect();
        match exercise.refusal_of(language) {
            Some(refusal) => bail!("{refusal}; give --lang one of {}", ids.join(", ")),
            None => Ok(language),
        }
    };
    assignment.exercises().map(of_part).collect()
}

/// False, with nothing written, if the file exists.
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
