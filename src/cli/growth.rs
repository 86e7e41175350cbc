//! `harness test --growth`

use anyhow::Result;

use super::console::{self, Console};
use crate::judge::{Judge, Schedule};
use crate::outcome::{Outcome, Verdict};
use crate::submission::Submission;
use crate::{growth, report};

/// Draws how the time grows, or says why that cannot be done.
pub fn show(
    console: &Console,
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    outcome: &Outcome,
) -> Result<()> {
    let is_wrong = |verdict| {
        ![Verdict::Pass, Verdict::TimeLimit, Verdict::Skipped, Verdict::BrokenRule]
            .contains(&verdict)
    };
    if is_wrong(outcome.verdict()) || outcome.cases.iter().any(|case| is_wrong(case.verdict)) {
        console.prose("Growth was not measured, since the time of wrong code says little.\n");
        return Ok(());
    }
    match growth::measure(judge, submission, schedule, outcome)? {
        Some(growth) => {
            let complexity = judge.exercise.about.complexity.as_deref();
            console.out(&report::growth::chart(&growth, complexity, console::width()));
        }
        None => console.prose(
            "Growth was not measured. It needs a visible case with a long list, a long string, many calls or a large number, or else four cases that each have twice the input of the last.\n",
        ),
    }
    Ok(())
}
