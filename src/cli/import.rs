//! `harness import`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::platform::Canonical;
use harness_base::text;

use super::new::{check_id, folders_of};
use super::{Exit, Global, console};
use crate::author::import::{self, Draft};
use crate::exercise::SPEC;
use crate::report::{hang, joined};

#[derive(clap::Args)]
pub struct Options {
    /// A GitHub Classroom repository, or a Gradescope autograder that uses gradescope-utils, as a folder or a zip
    path: PathBuf,
    /// The exercise's id [default: the name of the folder or zip]
    #[arg(long)]
    id: Option<String>,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let draft = import::read(&options.path)?;
    let id = options.id.clone().map_or_else(|| id_from(&options.path), Ok)?;
    check_id(&id)?;
    let (folder, references) = folders_of(global, &id);
    draft.write(&text::capitalised(&id.replace(['-', '_'], " ")), &folder, &references)?;

    let summary = summary(&draft, &folder, &references);
    global.console.prose(&text::printable(&summary));
    for (heading, notes) in draft.notes.sections() {
        let lines =
            notes.iter().flat_map(|note| hang("  - ", &text::printable(note), console::width()));
        global.console.out(&format!("\n{heading}\n{}", joined(lines)));
    }
    global
        .exercise(&folder.to_string_lossy())
        .context("the exercise was written, but you must mend this in it")?;
    let (shown, verify) = (references.display(), global.suggest(&["verify", &id, "--update"]));
    let next = if draft.has_reference() {
        format!("The solution is in {shown}. Prove the exercise:")
    } else if draft.needs_reference() {
        format!(
            "Nothing can be graded until a solution is in {shown}, since its run gives the list of tests. Put one there, then:"
        )
    } else {
        format!(
            "Put a solution in {shown}, so that a fault of this machine's is never a student's 0. Then:"
        )
    };
    global.console.out("\n");
    global.console.invite(&text::printable(&next), &verify);
    Ok(if draft.notes.left_out.is_empty() { Exit::Success } else { Exit::NotPassed })
}

fn summary(draft: &Draft, folder: &Path, references: &Path) -> String {
    let mut summary = format!("Wrote {}.\n", folder.join(SPEC).display());
    if draft.hand_in.iter().any(|pattern| pattern == "**") {
        summary += "Students hand in their whole repository.\n";
    } else {
        summary += &format!("Students hand in: {}.\n", text::list(&draft.hand_in));
    }
    if !draft.support.is_empty() {
        summary += &format!(
            "These are the course's, and replace the students' copies: {}.\n",
            text::list(&draft.support)
        );
    }
    if draft.has_starter() {
        summary += &format!(
            "Students start from {}. If that is a solution, move it to {}.\n",
            folder.join("starter").display(),
            references.display()
        );
    }
    summary
}

fn id_from(path: &Path) -> Result<String> {
    let path = path.canonical()?;
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let name = name.unwrap_or_default().to_string_lossy().to_lowercase();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let id = words.collect::<Vec<_>>().join("-");
    ensure!(!id.is_empty(), "the folder's name gives no id; choose one with --id");
    Ok(id)
}
