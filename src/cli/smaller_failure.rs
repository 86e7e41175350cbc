//! After a wrong answer, looks for a smaller input that fails, and shows it.

use std::time::Duration;

use harness_base::text;

use super::Global;
use super::console;
use super::target::Work;
use super::test_options::Options;
use crate::advice::ranking;
use crate::judge::{Judge, Schedule};
use crate::outcome::{Given, Outcome};
use crate::report::{explain, joined, wrap};
use crate::stress::{self, Counterexample};
use crate::submission::Submission;

/// The environment variable that sets how many seconds the search for a smaller failing input may
/// take. A value of 0 turns the search off.
const TIME_VARIABLE: &str = "HARNESS_SHRINK_SECONDS";
const USUAL_TIME: Duration = Duration::from_secs(1);

/// What the student has been told of a smaller input.
#[derive(Clone, Copy, PartialEq)]
pub enum Told {
    Nothing,
    SmallerInput,
    /// The search found nothing in its time, and a longer one might.
    OutOfTime,
}

pub fn show(
    (global, work, options): (&Global, &Work, &Options),
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    outcome: &Outcome,
) -> Told {
    let search = stress::smaller_failure(judge, submission, schedule, outcome, time_allowed());
    let Some(Counterexample { trial, outcome: mut case, .. }) = search.found else {
        return if search.is_out_of_time { Told::OutOfTime } else { Told::Nothing };
    };
    let Ok(input) = trial.input.text() else { return Told::Nothing };
    // Keep this second explanation short. The main report has already given its advice, and the
    // command that is printed below shows the whole run.
    ranking::drop_guesses(&mut case);
    if let Some(detail) = &mut case.detail
        && let Some(Given::Session { .. }) = detail.input
    {
        detail.input = Some(Given::Stdin(text::first_lines(&input, 6)));
    }
    let title = format!("The smallest input that was found to fail: {}", case.message());
    let report = console::report(judge.exercise, std::iter::empty());
    let details = report.block(|width| explain::case(&case, width));
    global.console.out(&format!("\n{}{details}", joined(wrap(&title, console::width()))));
    // Calls may be separated by semicolons, which keeps the command on one line.
    let input = if trial.input.script.is_some() { input.replace('\n', "; ") } else { input };
    let repeat = options.again(global, work, &["--input", &input]);
    global.console.invite("Try just this input:", &repeat);
    Told::SmallerInput
}

fn time_allowed() -> Duration {
    let seconds = std::env::var(TIME_VARIABLE).ok().and_then(|seconds| seconds.parse().ok());
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(USUAL_TIME)
}
