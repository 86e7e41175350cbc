//! `harness setup`

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Exit, Global, console, path_word};
use crate::assignment::Assignment;
use crate::exercise::{Data, Exercise};
use crate::language::Language;
use crate::report::{hang, joined};
use crate::submission::{Reach, Submission};
use crate::text;

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder
    exercise: String,
    /// c, cpp, java, python, go, rust or javascript [default: the exercise's first]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// The folder to write into [default: this one]
    #[arg(long)]
    dir: Option<PathBuf>,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let name = options.exercise.as_str();
    let assignment = global.assignment(name)?;
    let languages = languages(&assignment, options.lang.as_deref())?;
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    let dir = options.dir.clone().unwrap_or_default();
    let mut path = dir.clone();
    for (exercise, language) in assignment.exercises().zip(&languages) {
        let folder = if assignment.needs_folders() { dir.join(&exercise.id) } else { dir.clone() };
        let starters = exercise.starters(language)?;
        let main = folder.join(&starters.main.name);
        if main.exists() {
            kept.push(main.display().to_string());
        }
        let own = starters.all().filter(|_| !main.exists()).collect::<Vec<_>>();
        for file in own {
            let path = folder.join(&file.name);
            written.extend(write_new(&path, &file.text)?.then(|| path.display().to_string()));
        }
        written.extend(write_course_files(exercise, language, &folder)?);
        if assignment.outline.is_none() {
            path = main;
        }
    }
    let left = match &kept[..] {
        [] => String::new(),
        [only] => format!("{only} already exists, and was left as it is."),
        several => format!("{} already exist, and were left as they are.", several.join(", ")),
    };
    if written.is_empty() {
        bail!("{left} For a fresh starter, rename it or give --dir");
    }

    let found_unaided = options.dir.is_none()
        && (assignment.outline.is_some()
            || Submission::locate(&assignment.parts[0].exercise, Path::new("."), Reach::Folder)
                .is_ok());
    let path = path_word(&path);
    let test = if found_unaided {
        global.suggest(&["test", name])
    } else {
        global.suggest(&["test", name, &path])
    };
    let mut names: Vec<_> = languages.iter().map(|language| language.name).collect();
    names.dedup();
    let wrote = format!("Wrote {} ({}). {left}", written.join(", "), names.join(", "));
    console::out(&format!(
        "{}\nRead the task:  {}\nTest your work: {test}\n",
        text::printable(wrote.trim_end()),
        global.suggest(&["show", name])
    ));
    Ok(Exit::Success)
}

/// Writes those that are absent, and says which of the student's copies are out of date.
fn write_course_files(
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
            console::err(&joined(hang("Note: ", &note, console::width())));
        }
    }
    Ok(written)
}

/// For each part: the one that is `wanted`, or else the first that every part takes, or its own first.
fn languages(assignment: &Assignment, wanted: Option<&str>) -> Result<Vec<&'static Language>> {
    let suits_all = |language: &&Language| {
        assignment.exercises().all(|exercise| exercise.languages.contains(language))
    };
    let common = assignment.parts[0].exercise.languages.iter().copied().find(suits_all);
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
    let failed =
        || format!("cannot write {}; choose a folder that you can write to", path.display());
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).with_context(failed)?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file
            .and_then(|mut file| file.write_all(content.as_ref()))
            .map(|()| true)
            .with_context(failed),
    }
}
