//! `harness test --format editor`

use std::collections::HashMap;

use harness_base::text;
use harness_languages::{Entrance, Remark, SourceLine};

use super::console::Console;
use super::target::Work;
use crate::exercise::Trial;
use crate::judge::{Judge, Schedule};
use crate::outcome::{CaseFailure, Outcome, Verdict};
use crate::report::{self, editor};
use crate::run::RunFailure;
use crate::submission::Submission;

/// Prints a line on stdout for each place at which the code failed.
pub fn print_places(
    console: &Console,
    work: &Work,
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    outcome: &Outcome,
) {
    let outcome = &with_memory_finding(judge, submission, schedule, outcome.clone());
    let paths = submission.files(work.path());
    let sources = submission.sources();
    let placed = match submission.project() {
        Some(project) => {
            let on_disk: HashMap<_, _> = project.files.keys().zip(&paths).collect();
            sources.iter().map(|file| (file, on_disk[&file.name].clone())).collect()
        }
        None => sources.iter().zip(paths.clone()).collect(),
    };
    let code = editor::StudentFiles {
        main_path: paths[0].clone(),
        sources: placed,
        entry: entry(submission, schedule.trials, outcome),
    };
    console.out(&editor::lines(outcome, &code));
}

/// Prints the tally of each part on stderr, so that an editor shows it without treating it as a
/// diagnostic for a source line.
pub fn print_tallies(console: &Console, outcomes: &[&Outcome]) {
    for outcome in outcomes {
        for note in outcome.all_notes() {
            console.note(note.trim_end_matches('.'));
        }
        let tally = format!("{}: {}.\n", outcome.exercise, report::watch::summary(&[outcome]));
        console.aside(&text::printable(&tally));
    }
}

/// Reruns the first failing case under sanitizers, and adds the source line that they report.
/// Without sanitizers, a crash in C has no line number.
fn with_memory_finding(
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    mut outcome: Outcome,
) -> Outcome {
    let mut cases = outcome.cases.iter_mut().zip(schedule.trials);
    if let Some((case, trial)) = cases.find(|(case, _)| case.fault().is_some())
        && matches!(case.verdict, Verdict::RuntimeError | Verdict::WrongAnswer)
        && let Some(detail) = &mut case.detail
        && let Some(finding) = judge.investigate(submission, trial, schedule.cancel)
    {
        match &mut detail.fault {
            Some(CaseFailure::Run(RunFailure::Crash(crashed))) if crashed.place.is_some() => {}
            Some(CaseFailure::Run(RunFailure::Crash(crashed))) => *crashed = finding,
            _ => {
                detail.suspects.push(Remark { place: finding.place, ..Remark::new(finding.cause) })
            }
        }
    }
    outcome
}

/// Returns the source line at which execution enters the student's code, such as the header of the
/// called function, for the first visible case that failed.
fn entry(submission: &Submission, trials: &[Trial], outcome: &Outcome) -> Option<SourceLine> {
    let program = submission.program()?;
    let failed = outcome.cases.iter().position(|case| case.fault().is_some());
    let entrance = match &trials.get(failed.unwrap_or(0))?.input {
        input if input.test.is_some() => Entrance::Course,
        input => input.script.as_ref().map_or(Entrance::Main, Entrance::Calls),
    };
    let stop = program.language.stops(program.sources.all(), &entrance).into_iter().next()?;
    // `stop` is at the function's first statement. Marking that line would suggest that the
    // statement is wrong, so the line with the function's name is marked instead.
    let file = program.sources.all().find(|file| file.name == stop.file)?;
    let lines: Vec<_> = file.text.lines().take(stop.line).collect();
    let is_head = |line: &&str| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word == stop.name)
    };
    let line = lines.iter().rposition(is_head).map_or(stop.line, |index| index + 1);
    Some(SourceLine::of(file, line))
}
