//! `harness verify`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use colored::Colorize;
use harness_base::platform::Canonical;
use harness_base::text;
use harness_languages::{Language, Workload};

use super::console::{self, Console};
use super::{Exit, Global, Jobs};
use crate::assignment::Assignment;
use crate::author::{Finding, FindingStatus, Verification};
use crate::exercise::{Exercise, Folder};
use crate::report::{hang, joined, refit};

#[derive(clap::Args)]
pub struct Options {
    /// Ids from `harness list`, or exercises' folders [default: all of your own]
    #[arg(value_name = "EXERCISE")]
    names: Vec<String>,
    /// Freeze the references' answers in answers.json
    #[arg(long)]
    update: bool,
    /// Make small changes to a reference, and print a case for each wrong one that passes
    #[arg(long)]
    mutate: bool,
    /// The language of the reference to mutate [default: the quickest to build]
    #[arg(long, value_name = "L", requires = "mutate")]
    lang: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let catalog = global.catalog()?;
    let exercises: Vec<_> = if options.names.is_empty() {
        let (own, built_in): (Vec<_>, _) =
            catalog.all().into_values().partition(|folder| matches!(folder, Folder::Disk(..)));
        // Verifying the built-in exercises takes minutes, so it is done only where there are no others.
        let folders = if own.is_empty() && !options.update { built_in } else { own };
        folders.iter().map(|folder| Assignment::in_folder(&catalog, folder)).collect()
    } else {
        options.names.iter().map(|name| Assignment::load(&catalog, name)).collect()
    };
    ensure!(!exercises.is_empty(), "there is no exercise here to update; `harness new` makes one");

    let engine = global.engine(Workload::Batch)?;
    let verification = Verification {
        engine: &engine,
        jobs: options.jobs.count(),
        update: options.update,
        mutate: options.mutate,
        mutated_language: options.lang.as_deref().map(Language::by_id).transpose()?,
        details_width: details_width(),
    };
    let mut verified = HashMap::new();
    let exits = exercises.into_iter().map(|loaded| {
        exit_or_print_error(
            &global.console,
            loaded.map(|whole| verify_parts(&global.console, &verification, whole, &mut verified)),
        )
    });
    Ok(worst(exits))
}

/// Prints the error of one exercise, so that the others can still be verified.
fn exit_or_print_error(console: &Console, exit: Result<Exit>) -> Exit {
    exit.inspect_err(|error| console.error(error)).unwrap_or(Exit::CouldNotGrade)
}

fn worst(exits: impl IntoIterator<Item = Exit>) -> Exit {
    exits.into_iter().max_by_key(|exit| *exit as u8).unwrap_or(Exit::Success)
}

/// Verifies each part. An exercise may be listed alone and as a part too, so `verified` keeps the
/// result for each folder, and none is verified twice.
fn verify_parts(
    console: &Console,
    verification: &Verification,
    assignment: Assignment,
    verified: &mut HashMap<PathBuf, Exit>,
) -> Exit {
    let (id, warnings) = (text::printable(assignment.id()), assignment.warnings());
    let has_parts = assignment.header.is_some();
    let mut exits = Vec::new();
    for exercise in assignment.parts.into_iter().map(|part| part.exercise) {
        let (path, is_built_in) =
            (exercise.folder.path(""), matches!(exercise.folder, Folder::BuiltIn(_)));
        // A built-in part cannot be updated, but the others can.
        let verification = Verification {
            update: verification.update && !(has_parts && is_built_in),
            ..*verification
        };
        let folder = if is_built_in { path } else { path.canonical().unwrap_or(path) };
        exits.push(*verified.entry(folder).or_insert_with(|| {
            exit_or_print_error(console, verify(console, &verification, exercise))
        }));
    }
    if has_parts {
        console.out(&joined(
            warnings.iter().flat_map(|warning| hang("  WARN  ", warning, console::width())),
        ));
        let verdict = match exits.iter().filter(|&&exit| exit != Exit::Success).count() {
            0 => "is sound".to_owned(),
            count => format!("has {}", text::count(count, "unsound part")),
        };
        console.out(&format!("{}\n\n", format!("{id} {verdict}.").bold()));
    }
    worst(exits)
}

fn verify(console: &Console, verification: &Verification, mut exercise: Exercise) -> Result<Exit> {
    let id = text::printable(&exercise.id);
    console.out(&format!("{}\n\n", id.bold()));
    let mut statuses = Vec::new();
    let mut report = |finding: Finding| {
        console.out(&finding_text(&finding));
        statuses.push(finding.status);
    };
    for warning in std::mem::take(&mut exercise.warnings) {
        report(Finding::new(FindingStatus::Warning, "files", warning));
    }
    if let Some(package) = &mut exercise.package {
        package.is_being_verified = true;
    }
    // An exercise with unit tests is not prepared here, because verification lists the tests
    // itself. Unlike `prepare`, it may show why a hidden test fails, since its user is the author.
    if exercise.course.tests.is_empty() && exercise.project().is_none() {
        exercise = super::prepare(console, exercise, verification.engine, verification.jobs)?;
    }
    verification.run(exercise, &mut report)?;
    let count = |status| statuses.iter().filter(|&&other| other == status).count();
    let (verdict, exit) = match count(FindingStatus::Fault) {
        0 => ("is sound".to_owned(), Exit::Success),
        faults => (format!("has {}", text::count(faults, "fault")), Exit::NotPassed),
    };
    let other_counts: String =
        [(FindingStatus::Warning, "warning"), (FindingStatus::Skipped, "skipped check")]
            .into_iter()
            .filter(|&(status, _)| count(status) > 0)
            .map(|(status, noun)| format!("; {}", text::count(count(status), noun)))
            .collect();
    console.out(&format!("\n{}\n\n", format!("{id} {verdict}{other_counts}.").bold()));
    Ok(exit)
}

fn details_width() -> usize {
    console::width() - 8
}

fn finding_text(Finding { status, subject, message, details, to_paste }: &Finding) -> String {
    let word = match status {
        FindingStatus::Sound => "  OK".green(),
        FindingStatus::Skipped => "SKIP".yellow(),
        FindingStatus::Warning => "WARN".yellow(),
        FindingStatus::Fault => "FAIL".red(),
    };
    let lines =
        hang(&format!("  {}  ", word.input), &format!("{subject}: {message}"), console::width());
    let details = details.iter().flat_map(|line| refit(line, details_width()));
    // Text to paste is not indented, because the indent would become part of any multi-line string
    // in it.
    let to_paste: String = to_paste.lines().map(|line| text::printable(line) + "\n").collect();
    joined(lines).replacen(&word.input, &word.clone().bold().to_string(), 1)
        + &joined(details.map(|line| format!("          {line}")))
        + &to_paste
}
