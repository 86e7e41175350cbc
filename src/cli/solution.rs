//! `harness solution`

use anyhow::{Result, bail, ensure};
use harness_base::text;
use harness_languages::Language;

use super::target::Target;
use super::{Exit, Global};
use crate::exercise::project::text_files;
use crate::exercise::{Exercise, Solution};
use crate::workspace::Status;

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder [default: the one that you are working on]
    exercise: Option<String>,
    /// Its language [default: yours, if there is a reference in it]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// Show it though you have not passed
    #[arg(long)]
    spoil: bool,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let work = Target::named(options.exercise.as_deref()).resolve(global)?;
    let (assignment, id) = (work.assignment(global)?, &work.id);
    let asked = options.lang.as_deref().map(Language::by_id).transpose()?;
    let (located, progress) = (work.locate(global, &assignment)?, work.progress());
    let written = located.into_iter().flatten().flatten().find_map(|found| found.language());
    let own = written.or_else(|| progress?.language_for(id));
    let (projects, others): (Vec<_>, Vec<_>) =
        assignment.exercises().partition(|exercise| exercise.project().is_some());
    let mut project_files = Vec::new();
    for exercise in projects {
        let Some(files) = exercise.project_reference()? else {
            bail!("this copy of {} has no reference solution; ask your instructor", exercise.id);
        };
        project_files.extend(text_files(&files));
    }
    let chosen = others.into_iter().map(|exercise| choose(exercise, asked, own));
    let chosen = chosen.collect::<Result<Vec<_>>>()?;

    if !options.spoil {
        let spoil = work.suggest_about(global, "solution", &["--spoil"]);
        let Some(workspace) = &work.workspace else {
            bail!("a pass is remembered only in a workspace. To see the solution anyway: {spoil}")
        };
        ensure!(
            workspace.progress()?.of(id).status == Status::Passed,
            "you have not passed {id} yet; `{}` may get you there. To see the solution anyway: {spoil}",
            work.suggest_about(global, "hint", &[])
        );
    }
    let files: Vec<_> = (chosen.iter().map(|solution| &solution.program))
        .flat_map(|program| program.sources.all().map(|file| (Some(program.language), file)))
        .chain(project_files.iter().map(|file| (Language::of_file(&file.name), file)))
        .collect();
    for (index, (language, file)) in files.iter().enumerate() {
        if files.len() > 1 {
            let gap = if index == 0 { "" } else { "\n" };
            global.console.out(&format!(
                "{gap}{} {}\n",
                language.map_or("#", |language| language.comment),
                text::printable(&file.name)
            ));
        }
        // Tabs stay, so that the output can be saved and built.
        let pieces: Vec<_> = file.text.trim_end().split('\t').map(text::printable).collect();
        global.console.out(&(pieces.join("\t") + "\n"));
    }
    let other =
        chosen.iter().map(|solution| solution.program.language).find(|shown| Some(*shown) != own);
    if let (None, Some(own), Some(shown)) = (asked, own, other) {
        global
            .console
            .note(&format!("there is no reference in {}, so this is in {}", own.name, shown.name));
    }
    Ok(Exit::Success)
}

/// Chooses the reference in the language that is `asked` for. If none is asked for, it prefers the
/// student's `own` language, and then Python, which most can read.
fn choose(
    exercise: &Exercise,
    asked: Option<&'static Language>,
    own: Option<&'static Language>,
) -> Result<Solution> {
    let (id, references) = (&exercise.id, exercise.references()?);
    let mut ids: Vec<_> = references.iter().map(|solution| solution.program.language.id).collect();
    ids.sort_unstable();
    ids.dedup();
    let rank = |solution: &Solution| {
        let language = solution.program.language;
        (Some(language) != asked.or(own), language.id != "python")
    };
    match (references.into_iter().min_by_key(rank), asked) {
        (None, _) => bail!("this copy of {id} has no reference solution; ask your instructor"),
        (Some(best), Some(asked)) if best.program.language != asked => {
            bail!("{id} has no reference in {}; give --lang one of {}", asked.name, ids.join(", "))
        }
        (Some(best), _) => Ok(best),
    }
}
