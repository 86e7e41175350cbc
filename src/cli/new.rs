//! `harness new`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::setup::write_new;
use super::{Exit, Global, console};
use crate::author::scaffold;
use crate::language::Language;
use crate::text;

#[derive(clap::Args)]
pub struct Options {
    /// A name of letters, digits, - and _, such as two-sum
    id: String,
    /// Ask for a function, as in 'twoSum(nums: list<int>, target: int) -> list<int>' [default: a whole program]
    #[arg(long, value_name = "SIGNATURE")]
    function: Option<String>,
    /// The reference's language, and the default for students
    #[arg(long, value_name = "L", default_value = "python")]
    lang: String,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let id = options.id.as_str();
    ensure!(
        id.starts_with(|c: char| c.is_ascii_alphanumeric())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)),
        "`{id}` cannot be an id; start with a letter or digit, and go on with those, - and _"
    );
    let language = Language::by_id(&options.lang)?;
    let signature = options.function.as_deref().map(scaffold::signature).transpose();
    let signature = signature.context("--function is not valid")?;

    let shelf = global.exercises.clone().unwrap_or(PathBuf::from("exercises"));
    let (folder, references) = (shelf.join(id), beside(&shelf, "reference").join(id));
    if let Some(taken) = [&folder, &references].into_iter().find(|folder| folder.exists()) {
        bail!("{} already exists, and was left as it is; choose another id", taken.display());
    }
    let scaffold::Scaffold { exercise: [spec, statement], reference } =
        scaffold::new(id, signature.as_ref(), language);
    let files = [
        (folder.join(statement.0), statement.1, "describe the task"),
        (folder.join(spec.0), spec.1, "add your cases"),
        (references.join(reference.0), reference.1, "write a correct solution"),
    ];
    for (path, text, step) in &files {
        write_new(path, text)?;
        console::out(&text::printable(&format!("Wrote {}: {step}\n", path.display())));
    }
    console::out(&format!("Then prove it: {}\n", global.suggest(&["verify", id, "--update"])));
    Ok(Exit::Success)
}

fn beside(folder: &Path, name: &str) -> PathBuf {
    match folder.file_name() {
        Some(_) => folder.with_file_name(name),
        None => folder.join("..").join(name),
    }
}
