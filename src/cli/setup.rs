//! `harness setup`

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Exit, Global, console, path_word};
use crate::language::Language;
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
    let exercise = global.exercise(name)?;
    let language = options.lang.as_deref().map_or(Ok(exercise.languages[0]), Language::by_id)?;
    let ids: Vec<_> = exercise.languages.iter().map(|language| language.id).collect();
    if let Some(refusal) = exercise.refusal_of(language) {
        bail!("{refusal}; give --lang one of {}", ids.join(", "));
    }

    let folder = options.dir.clone().unwrap_or_default();
    let starter = exercise.starter(language)?;
    let path = folder.join(&starter.name);
    if !write_new(&path, &starter.text)? {
        bail!(
            "{} already exists, and was left as it is. For a fresh starter, rename it or give --dir",
            path.display()
        );
    }
    let mut written = vec![path.display().to_string()];
    for file in exercise.support_for(language) {
        let path = folder.join(&file.name);
        if write_new(&path, &file.text)? {
            written.push(path.display().to_string());
        }
    }

    let found_unaided = options.dir.is_none()
        && Submission::locate(&exercise, Path::new("."), Reach::Folder).is_ok();
    let path = path_word(&path);
    let test = if found_unaided {
        global.suggest(&["test", name])
    } else {
        global.suggest(&["test", name, &path])
    };
    let written = text::printable(&written.join(", "));
    console::out(&format!(
        "Wrote {written} ({}).\nRead the task:  {}\nTest your work: {test}\n",
        language.name,
        global.suggest(&["show", name])
    ));
    Ok(Exit::Success)
}

/// False, with nothing written, if the file exists.
pub fn write_new(path: &Path, text: &str) -> Result<bool> {
    let failed =
        || format!("cannot write {}; choose a folder that you can write to", path.display());
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).with_context(failed)?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map(|()| true)
            .with_context(failed),
    }
}
