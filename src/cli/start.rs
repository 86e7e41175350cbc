//! `harness start`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::text::{self, shell_word};
use harness_languages::{Language, Workload};

use super::{Exit, Global, console, path_word};
use crate::exercise::Catalog;
use crate::report::list;
use crate::workspace::curriculum::Curriculum;
use crate::workspace::{EDITOR_TASKS, KnownLanguage, Workspace};

#[derive(clap::Args)]
pub struct Options {
    /// The folder to practise in. One that is a workspace already keeps its progress
    dir: PathBuf,
    /// c, cpp, java, python, go, rust or javascript [default: each exercise's first]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// Start over. Your code and progress move to a folder named earlier-N
    #[arg(long)]
    fresh: bool,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let dir = options.dir.as_path();
    let language = options.lang.as_deref().map(Language::by_id).transpose()?;
    Catalog::new(global.exercises.as_deref())?;
    let existing = Workspace::around(dir);
    let workspace = match &existing {
        Some(outer) => {
            let root = shell_word(&path_word(&outer.path("")));
            ensure!(
                outer.is_at(dir),
                "{} would lie inside the workspace {root}; choose a folder outside it, or go on there with: harness next",
                dir.display()
            );
            outer.clone()
        }
        None => Workspace::create(dir)?,
    };
    let course = course(global, &workspace, existing.is_none());
    if options.fresh && existing.is_some() {
        let known = course.clone().or_else(|| workspace.course().ok()?);
        let earlier = workspace.start_over(&Catalog::new(known.as_deref())?)?;
        let earlier = text::printable(&earlier.to_string_lossy());
        global.console.prose(&format!("Your code and progress so far are now in {earlier}.\n"));
    }
    workspace.update(|progress| {
        progress.language = language.map(KnownLanguage).or(progress.language);
        if let Some(course) = &course {
            progress.exercises = Some(workspace.path_from_root(course));
        }
    })?;

    let progress = workspace.progress()?;
    let language = progress.language.map(|known| known.0);
    let of_language = language.map(|language| format!(" for {}", language.name));
    let (shown, of_language) = (text::printable(&path_word(dir)), of_language.unwrap_or_default());
    global.console.prose(&match existing {
        Some(_) if !options.fresh => {
            format!("{shown} is a workspace{of_language}, with its progress kept.\n")
        }
        _ if shown == "." => format!("Made this folder a workspace{of_language}.\n"),
        _ => format!("Made the workspace {shown}{of_language}.\n"),
    });
    if !workspace.add_editor_tasks()? {
        global.console.note(&format!(
            "{} is yours, and was left as it is. To get the harness's tasks for VS Code, rename it and run this again",
            workspace.path(EDITOR_TASKS).display()
        ));
    }
    let curriculum = Curriculum::new(&Catalog::new(workspace.course()?.as_deref())?, &progress)?;
    global.console.out(&list::bar(&curriculum.items, console::width()));
    if !workspace.is_at(Path::new(".")) {
        global
            .console
            .invite("Go there:", &format!("cd {}", text::printable(&shell_word(&path_word(dir)))));
    }
    match language {
        Some(language) => {
            global.console.invite("Get an exercise:", "harness next");
            if let Err(absent) =
                global.engine(Workload::Single).and_then(|it| it.toolchain(language))
            {
                global.console.note(format!("{absent:#}").trim_end_matches('.'));
            }
        }
        None => global
            .console
            .invite("Get an exercise, in your language:", "harness next --lang python"),
    }
    Ok(Exit::Success)
}

/// Returns the folder of exercises for the workspace to remember. It is the folder that
/// `--exercises` names. Failing that, a new workspace remembers the nearest `exercises` folder here
/// or above, if it could not find that folder by searching its own ancestors.
fn course(global: &Global, workspace: &Workspace, is_new: bool) -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let nearest = here.ancestors().map(|folder| folder.join("exercises")).find(|it| it.is_dir());
    let is_out_of_sight = |shelf: &PathBuf| !workspace.lies_in(&shelf.with_file_name(""));
    global.exercises.clone().or(nearest.filter(|shelf| is_new && is_out_of_sight(shelf)))
}
