//! `harness pack`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::path::SlashPath;
use harness_base::text;
use harness_languages::Workload;

use super::{Exit, Global, Jobs, console};
use crate::assignment::Assignment;
use crate::author::installers::Installers;
use crate::author::{gradescope, handout};
use crate::exercise::{Case, Exercise, Frozen, SPEC};
use crate::report::{hang, joined, wrap};

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder
    exercise: String,
    /// The folder for students; with --gradescope, the zip or its folder, which is otherwise this one
    #[arg(long, value_name = "DIR", required_unless_present = "gradescope")]
    out: Option<PathBuf>,
    /// Refresh the copy that an earlier `pack` wrote there; files that you added stay
    #[arg(long, conflicts_with = "gradescope")]
    update: bool,
    /// Add the wheels and archives that scripts/build-wheels wrote to this folder, and how to install them
    #[arg(long, value_name = "DIST", conflicts_with = "gradescope")]
    with_harness: Option<PathBuf>,
    /// Write an autograder zip instead, with the hidden cases
    #[arg(long)]
    gradescope: bool,
    /// A statically linked harness for x86-64 Linux [default: this one]
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let assignment = global.assignment(&options.exercise)?;
    for exercise in assignment.exercises() {
        ensure!(
            exercise.package.is_none(),
            "{} is a problem package, which `pack` cannot write; for students, copy it without data/secret/, submissions/ and any solutions or generators",
            exercise.id
        );
        exercise.warnings.iter().for_each(|warning| global.console.note(warning));
    }
    let (engine, jobs) = (global.engine(Workload::Single)?, options.jobs.count());
    let assignment = super::prepare_parts(&global.console, assignment, &engine, jobs)?;
    let out = options.out.clone().unwrap_or_default();
    let summary = if options.gradescope {
        let zip = match SlashPath::new(&out.to_string_lossy()).extension().as_str() {
            "zip" => out,
            _ => out.join(format!("{}-autograder.zip", assignment.id())),
        };
        gradescope::write(&engine, &assignment, options.binary.as_deref(), &zip, jobs)?;
        autograder_summary(&assignment, &zip)
    } else {
        let existing =
            if options.update { handout::Existing::Replace } else { handout::Existing::Keep };
        // The installers are read first, so that a wrong `--with-harness` folder fails before
        // anything is written.
        let dist = options.with_harness.as_deref();
        let installers = dist.map(|dist| Installers::read(dist, &out, existing)).transpose()?;
        let copy = handout::write(&engine, &assignment, &out, existing, jobs)?;
        let mut summary = String::new();
        if let Some(installers) = installers {
            installers.write()?;
            let line = format!(
                "Wrote {} for: {}.",
                installers.folder.display(),
                installers.systems.join(", ")
            );
            summary = joined(wrap(&line, console::width()));
        }
        summary + &handout_summary(&assignment, &copy, &out)
    };
    global.console.out(&text::printable(&summary));
    Ok(Exit::Success)
}

/// Says what was written. It names each copied file, so that the author can see what students get.
fn handout_summary(assignment: &Assignment, copy: &handout::Handout, out: &Path) -> String {
    let hidden = cases(assignment).filter(|case| case.hidden).count();
    let withheld_from = |exercise: &Exercise| {
        exercise.cases.iter().filter(|case| exercise.course.withholds(case)).count()
    };
    let withheld: usize = assignment.exercises().map(withheld_from).sum();
    let left_out = match (hidden, withheld - hidden) {
        (0, _) => String::new(),
        (_, 0) => format!(", leaving out {hidden} hidden"),
        (_, more) => format!(", leaving out {hidden} hidden and {more} more in their files"),
    };
    let is_generated = |name: &str| {
        let is_case = name.starts_with("cases/") || name.contains("/cases/");
        let is_numbered =
            SlashPath::new(name).file_name().starts_with(|c: char| c.is_ascii_digit());
        [SPEC, Frozen::FILE].contains(&SlashPath::new(name).file_name()) || (is_case && is_numbered)
    };
    let copied: Vec<_> = copy.written.iter().filter(|name| !is_generated(name)).cloned().collect();
    let kept: Vec<_> = copy.kept.iter().map(|path| path.display().to_string()).collect();
    let mut files = String::new();
    for (lead, names) in [("Students can read:", copied), ("Kept what was added there:", kept)] {
        if !names.is_empty() {
            files += &joined(wrap(&format!("{lead} {}", names.join(", ")), console::width()));
        }
    }
    format!(
        "Wrote {} with {}{left_out}.\n{files}Hand out the folder {}. In it, students run: harness setup {}\n",
        copy.folder.display(),
        text::count(cases(assignment).count() - withheld, "case"),
        out.display(),
        text::shell_word(assignment.id())
    )
}

/// Says what was written, and warns if a slow submission could outlast the autograder.
fn autograder_summary(assignment: &Assignment, zip: &Path) -> String {
    let mut summary = format!(
        "Wrote {} with {}. It holds the answers, so keep it from students.\nUpload it under Configure Autograder in Gradescope.\n",
        zip.display(),
        text::count(cases(assignment).count(), "case")
    );
    let (longest, allowed) = (gradescope::longest_run(assignment), gradescope::TIMEOUT);
    if longest > allowed {
        let note = format!(
            "a slow submission could take {} s, and after {} s the autograder stops, and counts only the cases that have finished. Use fewer cases or a lower cpu_seconds.",
            longest.as_secs(),
            allowed.as_secs()
        );
        summary += &joined(hang("Note: ", &note, console::width()));
    }
    summary
}

fn cases(assignment: &Assignment) -> impl Iterator<Item = &Case> {
    assignment.exercises().flat_map(|exercise| &exercise.cases)
}
