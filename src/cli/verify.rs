//! `harness verify`

use anyhow::{Result, ensure};
use colored::Colorize;

use super::{Exit, Global, Jobs, console};
use crate::author::{Finding, Status, Verification};
use crate::exercise::{Exercise, Folder};
use crate::report::{WIDTH, hang, joined};
use crate::text;

#[derive(clap::Args)]
pub struct Options {
    /// Ids from `harness list`, or exercises' folders [default: all that it lists]
    #[arg(value_name = "EXERCISE")]
    names: Vec<String>,
    /// Freeze the references' answers in answers.json
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let catalog = global.catalog()?;
    let exercises: Vec<_> = if options.names.is_empty() {
        let (own, built_in): (Vec<_>, _) =
            catalog.all().into_values().partition(|folder| matches!(folder, Folder::Disk(_)));
        let built_in = built_in.iter().filter(|_| !options.update);
        own.iter().chain(built_in).map(Folder::load).collect()
    } else {
        options.names.iter().map(|name| catalog.load(name)).collect()
    };
    ensure!(!exercises.is_empty(), "there is no exercise here to update; `harness new` makes one");

    let machine = global.machine(true)?;
    let verification =
        Verification { machine: &machine, jobs: options.jobs.count(), update: options.update };
    let mut worst = Exit::Success;
    for exercise in exercises {
        let exit = exercise.and_then(|exercise| verify(&verification, exercise));
        let exit = exit.inspect_err(console::error).unwrap_or(Exit::CouldNotGrade);
        worst = std::cmp::max_by_key(worst, exit, |exit| *exit as u8);
    }
    Ok(worst)
}

fn verify(verification: &Verification, exercise: Exercise) -> Result<Exit> {
    let id = text::printable(&exercise.id);
    console::out(&format!("{}\n\n", id.bold()));
    let exercise = super::prepare(exercise, verification.machine, verification.jobs)?;
    let mut statuses = Vec::new();
    verification.run(exercise, &mut |finding| {
        console::out(&shown(&finding));
        statuses.push(finding.status);
    })?;
    let count = |status| statuses.iter().filter(|&&other| other == status).count();
    let (verdict, exit) = match count(Status::Fault) {
        0 => ("is sound".to_owned(), Exit::Success),
        faults => (format!("has {}", text::count(faults, "fault")), Exit::NotPassed),
    };
    let asides: String = [(Status::Warning, "warning"), (Status::Skipped, "skipped check")]
        .into_iter()
        .filter(|&(status, _)| count(status) > 0)
        .map(|(status, noun)| format!("; {}", text::count(count(status), noun)))
        .collect();
    console::out(&format!("\n{}\n\n", format!("{id} {verdict}{asides}.").bold()));
    Ok(exit)
}

fn shown(Finding { status, subject, message, details }: &Finding) -> String {
    let word = match status {
        Status::Sound => "  OK".green(),
        Status::Skipped => "SKIP".yellow(),
        Status::Warning => "WARN".yellow(),
        Status::Fault => "FAIL".red(),
    };
    let lines = hang(&format!("  {}  ", word.input), &format!("{subject}: {message}"), WIDTH);
    joined(lines).replacen(&word.input, &word.clone().bold().to_string(), 1)
        + &joined(details.iter().map(|line| format!("          {line}")))
}
