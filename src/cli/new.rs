//! `harness new`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::text;
use harness_base::{notebook, source};
use harness_languages::Language;

use super::starter_files::write_new;
use super::{Exit, Global};
use crate::author::scaffold::{self, Inferred};
use crate::exercise::SPEC;

#[derive(clap::Args)]
pub struct Options {
    /// A name of letters, digits, - and _, such as two-sum
    id: String,
    /// Ask for a function: 'twoSum(nums: list<int>, target: int) -> list<int>', or a signature pasted from code. The types are int, long, double, bool, char, string, `list<T>`, `optional<T>`, `map<K, V>`, ListNode and TreeNode [default: a whole program]
    #[arg(long, value_name = "SIGNATURE")]
    function: Option<String>,
    /// Ask for the functions or the class of this solution, which becomes the reference
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Ask only for these functions or methods of that solution
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        requires = "from",
        conflicts_with = "function"
    )]
    only: Vec<String>,
    /// The default for students, and the language of the reference that is written [default: that of --from, or python]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
}

/// The author's own solution.
struct Solution {
    name: String,
    text: String,
    language: &'static Language,
}

impl Solution {
    fn read(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let language = Language::of_file(&name).with_context(|| {
            format!(
                "--from needs a {} file, not {}",
                harness_languages::extensions(harness_languages::ALL),
                path.display()
            )
        })?;
        Ok(Self { name: notebook::script_name(&name), text: source::read(path)?, language })
    }

    fn infer(&self, only: &[String]) -> Result<Inferred> {
        let declarations = self.language.authoring.declarations(self.language.grammar, &self.text);
        scaffold::from_declarations(self.language, declarations, only)
            .with_context(|| format!("cannot make an exercise from {}", self.name))
    }
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let id = options.id.as_str();
    check_id(id)?;
    let solution = options.from.as_deref().map(Solution::read).transpose()?;
    let language = match (&options.lang, &solution) {
        (None, Some(solution)) => solution.language,
        (id, _) => Language::by_id(id.as_deref().unwrap_or("python"))?,
    };
    let inferred = match (&options.function, &solution) {
        (Some(text), _) => {
            Some(scaffold::signature(text, language).context("--function is not valid")?)
        }
        (None, Some(solution)) => Some(solution.infer(&options.only)?),
        (None, None) => None,
    };
    let api = inferred.as_ref().map(|inferred| &inferred.api);
    if let Some(reason) = api.and_then(language.cannot_express) {
        bail!("{reason}, so choose another language with --lang");
    }

    let (folder, references) = folders_of(global, id);
    if let Some(taken) = [&folder, &references].into_iter().find(|folder| folder.exists()) {
        bail!("{} already exists, and was left as it is; choose another id", taken.display());
    }
    let (name, text, step) = match solution {
        Some(Solution { name, text, .. }) => (name, text, "your solution"),
        None => (
            language.file_name("solution"),
            scaffold::placeholder(language, api),
            "write a correct solution",
        ),
    };
    let files = [
        (folder.join("statement.md"), scaffold::statement(api), "describe the task"),
        (folder.join(SPEC), scaffold::spec(id, api, language), "add your cases"),
        (references.join(name), text, step),
    ];
    if let Some(Inferred { api, notes }) = &inferred {
        let entries = api.entries.iter().map(|entry| format!("  {entry}\n"));
        let notes = notes.iter().map(|note| format!("{note}\n"));
        global.console.out(&text::printable(&format!(
            "The exercise asks for:\n{}",
            entries.chain(notes).collect::<String>()
        )));
    }
    for (path, text, step) in &files {
        write_new(path, text)?;
        global.console.out(&text::printable(&format!("Wrote {}: {step}\n", path.display())));
    }
    global
        .console
        .out(&format!("Then prove it: {}\n", global.suggest(&["verify", id, "--update"])));
    Ok(Exit::Success)
}

pub(super) fn check_id(id: &str) -> Result<()> {
    ensure!(
        id.starts_with(|c: char| c.is_ascii_alphanumeric())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)),
        "`{id}` cannot be an id; start with a letter or digit, and go on with those, - and _"
    );
    Ok(())
}

/// Returns the folder for a new exercise, and the folder for its references.
pub(super) fn folders_of(global: &Global, id: &str) -> (PathBuf, PathBuf) {
    let shelf = global.exercises.clone().unwrap_or(PathBuf::from("exercises"));
    (shelf.join(id), beside(&shelf, "reference").join(id))
}

fn beside(folder: &Path, name: &str) -> PathBuf {
    match folder.file_name() {
        Some(_) => folder.with_file_name(name),
        None => folder.join("..").join(name),
    }
}
