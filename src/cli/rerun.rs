//! Runs a case a second time, to show more of it than its verdict did.

use anyhow::Result;
use harness_sandbox::Cancel;

use super::console::{self, Console};
use crate::judge::{Judge, Purpose, Trial};
use crate::outcome::{CaseOutcome, Verdict};
use crate::report::{ran, terminal};
use crate::run::Watch;
use crate::submission::Submission;

/// Runs a case that crashed or answered wrongly under sanitizers, and prints what they find.
pub fn show_finding(
    console: &Console,
    judge: &Judge,
    submission: &Submission,
    report: &mut terminal::Report,
    case: &CaseOutcome,
    trial: &Trial,
    cancel: &Cancel,
) {
    if matches!(case.verdict, Verdict::RuntimeError | Verdict::WrongAnswer | Verdict::WrongFormat)
        && let Some(finding) = judge.investigate(submission, trial, cancel)
        && case.message() != finding.to_string()
    {
        console.out(&report.finding(&finding));
    }
}

/// Shows what the code gave on an input of the user's that it passed. A pass keeps no output, so
/// this takes another run.
pub fn passed_output(
    judge: &Judge,
    submission: &Submission,
    trial: &Trial,
    cancel: &Cancel,
) -> Result<String> {
    let Ok(build) = judge.build_case(submission, &trial.case, Purpose::Verdict) else {
        return Ok(String::new());
    };
    let run = judge.observe(&judge.runner(&build), trial, &Watch::of(trial), cancel)?;
    let report = console::report(judge.exercise, std::iter::empty());
    let brief = report.block(|width| ran::brief(&trial.input, &run, width).unwrap_or_default());
    Ok(brief.strip_suffix('\n').unwrap_or_default().to_owned())
}
