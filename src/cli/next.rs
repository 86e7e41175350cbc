//! `harness next`

use std::path::Path;

use anyhow::{Context, Result, bail};
use harness_base::text::{self, shell_word};
use harness_languages::Language;

use super::starter_files::{self, StarterRequest};
use super::target::{Target, Work};
use super::{Exit, Global, console, path_word, setup, show};
use crate::report::{brief, list, wrap};
use crate::workspace::curriculum::{self, Curriculum, CurriculumItem, Filter};
use crate::workspace::{KnownLanguage, Status, Workspace};

/// Below the task there is always a blank line, two commands and the shell's prompt.
const ROWS_BELOW_TASK: usize = 4;

#[derive(clap::Args, Default)]
pub struct Options {
    /// The language for this exercise [default: the workspace's]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// Leave the exercise that you are on until the others are passed
    #[arg(long)]
    skip: bool,
    #[command(flatten)]
    filter: Filter,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    if let Some(work) = advance(global, options)? {
        setup::invite_to_test(global, &work);
    }
    Ok(Exit::Success)
}

/// Sets up the next exercise and shows it, or says why there is none.
pub fn advance(global: &Global, options: &Options) -> Result<Option<Work>> {
    let workspace = workspace()?;
    let language = options.lang.as_deref().map(Language::by_id).transpose()?;
    if options.skip {
        let left = Target::named(None).resolve(global).context("there is nothing to skip")?.id;
        workspace.update(|progress| {
            let record = progress.record(&left);
            record.skipped = record.status != Status::Passed;
        })?;
    }
    let progress = workspace.progress()?;
    let mut curriculum = Curriculum::new(&global.catalog()?, &progress)?;
    curriculum.items.iter_mut().for_each(|item| item.language = language.or(item.language));
    let chosen = curriculum.chosen(&options.filter)?;
    let next = curriculum::next(&chosen, progress.current.as_deref());
    let before = chosen.iter().take_while(|item| next.is_none_or(|next| next.id != item.id));
    let passed_over = before.filter(|item| !item.is_offered() && !item.is_passed());
    let (in_other_languages, broken): (Vec<&CurriculumItem>, _) =
        passed_over.partition(|item| item.description.is_some());
    for item in broken {
        global
            .console
            .note(&format!("{} is broken, so it is passed over; `harness show` says why", item.id));
    }
    let Some(next) = next else {
        global.console.out(&list::bar(&curriculum.items, console::width()));
        finish(global, &chosen, &in_other_languages, chosen.len() < curriculum.items.len());
        return Ok(None);
    };

    let work = Target::named(Some(&next.id)).resolve(global)?.at_home(&workspace);
    let assignment = work.assignment(global)?;
    let request = StarterRequest { language: options.lang.as_deref(), dir: None, is_fresh: false };
    let changes = starter_files::write(global, &work, &assignment, &request)?;
    workspace.update(|progress| {
        progress.language = progress.language.or(language.map(KnownLanguage));
    })?;
    introduce(global, &work, &show::task(&assignment)?, &changes.summary());
    Ok(Some(work))
}

/// Prints as much of the task's statement as fits on the screen. It leaves room for `changes`, the
/// message that names the file to edit, and for the suggested commands below.
fn introduce(global: &Global, work: &Work, task: &str, changes: &str) {
    let (width, colour) = (console::width(), console::has_colour());
    let rows_for_cd = usize::from(setup::folder_to_enter(work).is_some());
    let reserved = ROWS_BELOW_TASK + rows_for_cd + wrap(changes.trim_end(), width).len();
    let shown = match console::rows() {
        Some(rows) => brief::start_that_fits(task, width, colour, rows.saturating_sub(reserved)),
        None => task,
    };
    global.console.markdown(shown);
    let is_whole = shown.trim_end() == task.trim_end();
    let lead = if is_whole { "\nSee the limits:" } else { "\nRead the rest: " };
    global.console.invite(lead, &global.suggest(&["show", &work.id]));
    global.console.prose(changes);
}

fn finish(
    global: &Global,
    chosen: &[&CurriculumItem],
    in_other_languages: &[&CurriculumItem],
    is_filtered: bool,
) {
    match in_other_languages.first() {
        Some(first) => {
            let ids: Vec<_> = in_other_languages.iter().map(|item| &item.id).collect();
            let ids = text::printable(&text::list(&ids));
            global.console.prose(&format!("What is left needs another language: {ids}.\n"));
            global.console.invite("Try one:", &global.suggest(&["setup", &first.id]));
        }
        None if chosen.is_empty() => global.console.prose("No exercise fits that.\n"),
        None if is_filtered => {
            global.console.invite("None of those is left. Go on:", &global.suggest(&["next"]))
        }
        None => global.console.prose("There is no exercise left. Well done!\n"),
    }
}

fn workspace() -> Result<Workspace> {
    if let Some(workspace) = Workspace::find() {
        return Ok(workspace);
    }
    let below = Path::new(".").read_dir().into_iter().flatten().flatten();
    match below.filter_map(|item| Workspace::around(&item.path())).map(|it| it.path("")).min() {
        Some(folder) => bail!(
            "this folder is not a workspace; go into yours first: cd {}",
            shell_word(&path_word(&folder))
        ),
        None => bail!(
            "`next` needs a workspace, which remembers what you have passed; make one with: harness start practice --lang python"
        ),
    }
}
