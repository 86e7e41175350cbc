//! `harness setup`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::text::{self, shell_word};

use super::starter_files::{self, StarterRequest};
use super::target::{Target, Work};
use super::{Exit, Global, path_word};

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

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let work = Target::named(options.exercise.as_deref()).resolve(global)?;
    let assignment = work.assignment(global)?;
    let (language, dir) = (options.lang.as_deref(), options.dir.as_deref());
    let request = StarterRequest { language, dir, is_fresh: options.fresh };
    let changes = starter_files::write(global, &work, &assignment, &request)?;
    let is_in_workspace = work.workspace.is_some() && dir.is_none();
    if changes.written.is_empty() && !is_in_workspace {
        bail!("{} For a fresh starter, give --fresh or --dir", changes.summary().trim_end());
    }
    global.console.prose(&changes.summary());
    global.console.invite("Read the task: ", &work.suggest_about(global, "show", &[]));
    if is_in_workspace {
        invite_to_test(global, &work);
        return Ok(Exit::Success);
    }
    // The command needs a path only if `test` would not find the new starter without one.
    let without_path = Target::named(Some(&work.name)).resolve(global)?;
    let is_found = |found: &Option<Result<_, _>>| matches!(found, Some(Ok(_)));
    let needs_path = dir.is_some()
        || assignment.header.is_none()
            && !changes.path_to_test.as_os_str().is_empty()
            && !without_path.locate(global, &assignment)?.iter().all(is_found);
    let path = if needs_path { Some(path_word(&changes.path_to_test)) } else { None };
    let test = [&["test", &work.name], path.as_deref().as_slice()].concat();
    global.console.invite("Test your work:", &global.suggest(&test));
    Ok(Exit::Success)
}

/// Says how to test an exercise that was just set up in a workspace.
pub fn invite_to_test(global: &Global, work: &Work) {
    if let Some(folder) = folder_to_enter(work) {
        let folder = shell_word(&path_word(&folder));
        global.console.invite("Go there:      ", &format!("cd {}", text::printable(&folder)));
    }
    global.console.invite("Test your work:", &global.suggest(&["test", "--watch"]));
}

/// Returns the exercise's folder, if a plain `harness test` would not reach it from here.
pub fn folder_to_enter(work: &Work) -> Option<PathBuf> {
    let (workspace, here) = (work.workspace.as_ref()?, Path::new("."));
    if workspace.is_at(here) || workspace.folder_holding(here).as_ref() == Some(&work.id) {
        return None;
    }
    Some(workspace.path(&work.id))
}
