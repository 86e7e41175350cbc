//! Runs a case a second time, to show more of it than its verdict did.

use anyhow::Result;
use harness_sandbox::Cancel;

use super::console::{self, Console};
use crate::judge::{Judge, Purpose, Trial};
use crate::outcome::{CaseOutcome, Verdict};
use crate::report::{ran, terminal};
use crate::run::Watch;
use crate::submission::Submission;

/// Reruns a case under sanitizers, after it crashed or gave a wrong answer, and prints what the
/// sanitizers find.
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

/// Shows the code's output for an input that the user supplied and the code passed. The output of a
/// passing case is not stored, so the code is run again.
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
