//! Turns the run of a test command into the result of each of its tests.

use std::collections::HashMap;

use harness_base::text;
use harness_languages::CompileError;

use crate::compile::project::output;
use crate::exercise::project::{Report, TestCommand};
use crate::outcome::{CaseFailure, Detail};
use crate::run::reports::{self, Reported, Status};
use crate::run::{Assertion, CommandRun, Crashed, RunFailure};

const BESIDE_HIDDEN: &str =
    "it failed; its command also runs hidden tests, so no more can be shown";
const MESSAGE_LINES: usize = 12;

/// Returns the detail of each test, by its id.
pub(super) fn details(command: &TestCommand, ran: &CommandRun) -> HashMap<String, Detail> {
    // A report's times are not to be trusted, so the tests share the command's time equally.
    let count = command.listed().len().max(1) as u64;
    let measured = Detail {
        cpu_ms: ran.run.cpu.as_millis() as u64 / count,
        wall_ms: ran.run.wall.as_millis() as u64 / count,
        memory_kib: ran.run.peak_memory / 1024,
        ..Detail::default()
    };
    let detail = |failure: Option<(RunFailure, String)>| match failure {
        Some((failure, printed)) => {
            Detail { fault: Some(CaseFailure::Run(failure)), printed, ..measured.clone() }
        }
        None => measured.clone(),
    };
    let results = match (&command.report, &command.listing) {
        (Report::Tap, Some(listing)) => {
            reports::tap_results(listing, &ran.tests, ran.trouble.is_none())
        }
        (Report::Junit(_), Some(listing)) => reports::results(listing, &ran.tests),
        _ => return HashMap::from([(String::new(), detail(by_status(command, ran)))]),
    };
    let mut details = HashMap::new();
    for (listed, result) in command.listed().iter().zip(results) {
        let mut failure = match result {
            Some(test) => of_test(test),
            None => Some((unreported(command, ran), ran.output.clone())),
        };
        if command.holds_hidden_test() && !command.hides(listed) {
            failure = failure.map(|(failure, _)| (without_words(failure), String::new()));
        }
        details.insert(listed.id.clone(), detail(failure));
    }
    details
}

/// Returns the failure of a command that has no report, with its output.
fn by_status(command: &TestCommand, ran: &CommandRun) -> Option<(RunFailure, String)> {
    let failure = match (&ran.run.failure, &ran.trouble) {
        (Some(failure), _) => failure.clone(),
        (None, Some(trouble)) => failed(format!("{} {trouble}", command.command.quoted())),
        (None, None) => return None,
    };
    Some((failure, ran.output.clone()))
}

/// Returns the failure of a test in the report, with what the test printed.
fn of_test(test: &Reported) -> Option<(RunFailure, String)> {
    let said = output::without_colours(&test.message);
    // The frames of a stack trace are mostly the framework's own, so only the first few are kept.
    let mut frames = 0;
    let lines = said.lines().filter(|line| {
        frames += usize::from(line.trim_start().starts_with("at "));
        !line.trim().is_empty() && (frames <= 2 || !line.trim_start().starts_with("at "))
    });
    let lines: Vec<_> = lines
        .take(MESSAGE_LINES)
        .map(|line| text::shorten(&line.replace('\t', "    "), 200))
        .collect();
    let first = lines.first().map_or("", |line| line.trim());
    let mut printed = output::excerpt(&test.printed);
    let failure = match test.status {
        Status::Passed => return None,
        Status::Failed if lines.is_empty() => failed("the test failed".to_owned()),
        Status::Failed => failed(lines.join("\n")),
        Status::Raised => {
            if lines.len() > 1 {
                printed = format!("{printed}\n{}", lines.join("\n")).trim_start().to_owned();
            }
            crashed(if first.is_empty() { "the test ended in an error" } else { first })
        }
        Status::Skipped => crashed(&format!("the test was skipped, so it did not pass. {first}")),
    };
    Some((failure, printed))
}

/// Says why the report lacks a test that the reference's report has.
pub(super) fn unreported(command: &TestCommand, ran: &CommandRun) -> RunFailure {
    if let Some(failure) = &ran.run.failure {
        return failure.clone();
    }
    let ending = ran.trouble.as_deref().unwrap_or("ended");
    let flaw = ran.flaw.as_ref().map(|flaw| format!("; {flaw}")).unwrap_or_default();
    crashed(&format!("{} {ending} without a result for this test{flaw}", command.command.quoted()))
}

/// Removes all text that came from the run. The student's code could have put a hidden test's input
/// into any of it.
fn without_words(failure: RunFailure) -> RunFailure {
    match failure {
        RunFailure::Assertion(_) => failed(BESIDE_HIDDEN.to_owned()),
        RunFailure::Crash(_) => crashed(BESIDE_HIDDEN),
        RunFailure::NoEntry(_) => RunFailure::NoEntry(CompileError::new(
            "the tests do not build; some are hidden, so no more can be shown",
            "",
        )),
        limit => limit,
    }
}

fn failed(message: String) -> RunFailure {
    RunFailure::Assertion(Assertion::saying(message).into())
}

fn crashed(cause: &str) -> RunFailure {
    RunFailure::Crash(Crashed::saying(cause.trim_end().to_owned()))
}
