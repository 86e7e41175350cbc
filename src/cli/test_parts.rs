//! `harness test` on an assignment. The parts are tested in turn, and a failure in one does not
//! stop the others.

use anyhow::{Result, bail, ensure};

use super::console::{self, Console};
use crate::assignment::{Assignment, Part};
use crate::exercise::Exercise;
use crate::outcome::{Outcome, WhyNotRun, total};
use crate::report::{hang, joined};
use crate::submission::{NotFound, Submission};

/// Judges each part that was `found`, and returns its outcome with what it is worth. `setup` is the
/// command that writes the starters.
pub fn each<'a>(
    console: &Console,
    assignment: &'a Assignment,
    found: Vec<Option<Result<Submission, NotFound>>>,
    setup: &str,
    is_text: bool,
    mut judge: impl FnMut(&'a Exercise, Submission) -> Result<Outcome>,
) -> Result<Vec<(Outcome, f64)>> {
    let id = assignment.id();
    ensure!(
        found.iter().any(Option::is_some),
        "that file is for no part of {id}; `harness show` gives the files' names"
    );
    if !found.iter().flatten().any(Result::is_ok) {
        match found
            .iter()
            .flatten()
            .filter_map(|found| found.as_ref().err())
            .find(|why| !matches!(why, NotFound::Nothing))
        {
            Some(why) => bail!("{why}"),
            None => bail!(
                "there is no source file for any part of {id}. Get the starters with: {setup}"
            ),
        }
    }
    let mut outcomes = Vec::new();
    for (Part { exercise, points }, found) in assignment.parts.iter().zip(found) {
        let judged = match found {
            None => continue,
            Some(Ok(submission)) => {
                judge(exercise, submission).map_err(|error| WhyNotRun::Error(first_line(&error)))
            }
            Some(Err(NotFound::Nothing)) => {
                let file = exercise.wanted_file();
                Err(WhyNotRun::Missing(format!("there is no {file} or other file for this part")))
            }
            Some(Err(why)) => Err(WhyNotRun::Error(why.to_string())),
        };
        let outcome = judged.unwrap_or_else(|why| {
            let max_score = total(exercise.cases.iter().map(|case| case.points));
            let outcome = Outcome {
                max_score,
                refusal: Some(why),
                ..Outcome::ungraded(&exercise.id, String::new())
            };
            if is_text {
                console.out(&joined(hang(
                    "",
                    &format!("{}: {}", exercise.id, outcome.message()),
                    console::width(),
                )));
            }
            outcome
        });
        console.out(if is_text { "\n" } else { "" });
        let points = points.unwrap_or(outcome.max_score);
        outcomes.push((outcome, points));
    }
    Ok(outcomes)
}

/// Returns only an error's first line, because later lines may quote a hidden case.
fn first_line(error: &anyhow::Error) -> String {
    format!("{error:#}").lines().take(1).collect()
}
