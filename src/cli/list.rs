//! `harness list`

use anyhow::Result;

use super::{Exit, Global, console};
use crate::report::list::{self, Table};
use crate::workspace::curriculum::{self, Curriculum, Filter};
use crate::workspace::{Status, Workspace};

#[derive(clap::Args)]
pub struct Options {
    /// Words to look for in the exercises' names, titles and topics
    #[arg(value_name = "TEXT")]
    words: Vec<String>,
    #[command(flatten)]
    filter: Filter,
    /// Only those that you have taken this far, in a workspace
    #[arg(long, ignore_case = true)]
    status: Option<Status>,
    /// How to write the list
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let kept = Workspace::find().map(|workspace| workspace.progress()).transpose()?;
    let table = Table { width: console::width(), has_marks: kept.is_some() };
    let progress = kept.unwrap_or_default();
    let curriculum = Curriculum::new(&global.catalog()?, &progress)?;
    let chosen = curriculum.chosen(&options.filter)?;
    let mut shown = chosen.clone();
    shown.retain(|item| options.status.is_none_or(|status| status == item.record.status));
    shown.retain(|item| item.mentions(&options.words.join(" ")));
    if options.format == Format::Json {
        global.console.out(&format!("{:#}\n", list::json(&shown)));
        return Ok(Exit::Success);
    }
    if shown.is_empty() {
        global.console.prose("No exercise fits that.\n");
    } else {
        global.console.out(&table.of(&curriculum.tracks, &curriculum.items, &shown));
    }
    if table.has_marks {
        global.console.out(&format!(
            "\n{}{}",
            table.legend(&shown),
            list::bar(&curriculum.items, table.width)
        ));
        let all: Vec<_> = curriculum.items.iter().collect();
        if let Some(next) = curriculum::next(&all, progress.current.as_deref()) {
            let lead = format!("Next is {}:", harness_base::text::printable(&next.id));
            global.console.invite(&lead, &global.suggest(&["next"]));
        }
    } else if options.status.is_some() {
        global
            .console
            .note("progress is kept only in a workspace; make one with: harness start practice");
    }
    Ok(Exit::Success)
}
