//! Runs and checks one case, and keeps what a report will need of it.

use anyhow::Result;
use harness_base::text;
use harness_languages::{CompileError, Remark};
use harness_sandbox::Cancel;

use super::wrong_answer::WrongAnswer;
use super::{given, mistakes};
use crate::check::{Check, Difference};
use crate::exercise::{Channel, Data, Exercise, Trial};
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Verdict};
use crate::run::{Assertion, Crashed, Run, RunFailure, Runner};

const PRINTED_LINES: usize = 10;
const MOST_STOPPED_CELLS: usize = 3;

/// Makes a case's outcome from its detail. A case with no detail was skipped.
pub fn outcome(trial: &Trial, detail: Option<Detail>) -> CaseOutcome {
    let verdict =
        |detail: &Detail| detail.fault.as_ref().map_or(Verdict::Pass, CaseFailure::verdict);
    let is_from_command = trial.input.commands.run.is_some();
    let detail = detail.map(|detail| Detail { is_from_command, ..detail });
    CaseOutcome {
        name: trial.case.name.clone(),
        verdict: detail.as_ref().map_or(Verdict::Skipped, verdict),
        points: trial.case.points,
        credit: None,
        bonus: None,
        marks: trial.case.test().map(|test| test.marks.clone()).unwrap_or_default(),
        group: trial.case.group.clone(),
        hidden: trial.case.hidden,
        detail,
    }
}

/// Gives a compile error to each case of the builds that failed.
pub fn unbuilt<'a>(
    builds: impl Iterator<Item = (&'a [Trial], CompileError)>,
) -> impl Iterator<Item = CaseOutcome> {
    builds.flat_map(|(trials, error)| {
        let fault = Some(CaseFailure::Run(RunFailure::NoEntry(error)));
        trials.iter().map(move |trial| {
            outcome(trial, Some(Detail { fault: fault.clone(), ..Detail::default() }))
        })
    })
}

pub fn checked(
    exercise: &Exercise,
    check: &Check,
    runner: &Runner,
    trial: &Trial,
    cancel: &Cancel,
) -> Result<CaseOutcome> {
    let (run, ruling) = check.run(runner, trial, cancel)?;
    if trial.input.test.is_some() {
        return of_test(runner, trial, run);
    }
    let (ruling, channel) = match ruling {
        Some(ruling) => (ruling, None),
        None => check.ruling_for(trial, &run.observed)?,
    };
    let mut detail = measured(&run);
    // If a call or a dialogue turn gave a wrong answer before the run failed, the wrong answer is
    // reported, since it came first. An answer that is merely missing is not.
    let difference =
        ruling.difference.filter(|found| run.failure.is_none() || **found != Difference::Absent);
    let (difference, failure) = match (difference, &run.side_crash) {
        // If another thread crashed, that probably caused the wrong answer, so the crash is
        // reported instead.
        (Some(_), Some(crash)) => (None, Some(RunFailure::Crash(crash.clone()))),
        (difference, _) => (difference, run.failure.clone()),
    };
    let mut credit = None;
    if failure.is_none() {
        credit = ruling.credit;
        (detail.digest, detail.is_uniform) = mistakes::summary(trial, &run.observed)?;
    }
    detail.fault = difference.map(CaseFailure::Answer).or(failure.map(CaseFailure::Run));
    let Some(fault) = &detail.fault else {
        detail.notes = ruling.notes;
        return Ok(CaseOutcome { credit, ..outcome(trial, Some(detail)) });
    };
    detail.input = given::shown(trial, &run, channel.as_ref())?;
    detail.printed = printed(&stdout_to_show(&run, channel.as_ref(), fault)?, &run.stderr);
    if let (CaseFailure::Answer(_), Some(channel)) = (fault, &channel) {
        let wrong = WrongAnswer { exercise, check, trial, run: &run, channel };
        detail.printed_answer = wrong.is_printed_instead();
        detail.place = given::place(trial, channel);
        if !trial.case.hidden {
            wrong.add_guess(runner.program(), &mut detail);
        }
    }
    Ok(CaseOutcome { credit, ..outcome(trial, Some(detail)) })
}

/// Returns the stdout text to show with a failed case. Output that the failure's message already
/// quotes is not repeated.
fn stdout_to_show(run: &Run, failed: Option<&Channel>, fault: &CaseFailure) -> Result<String> {
    let (Some(judged), true) = (run.observed.answers.get(&Channel::Stdout), run.screen.is_empty())
    else {
        return Ok(run.stdout.clone());
    };
    Ok(match failed {
        // If the exit status, a file or stderr is wrong, stdout is shown, since it may say why.
        Some(Channel::Exit | Channel::File(_) | Channel::Stderr) => Data::shown(&judged.bytes()?),
        // When a checker program refuses an answer, the failure quotes only the first line of
        // stdout. So stdout is shown if it has more lines.
        Some(Channel::Stdout) if is_refusal(fault) => {
            let text = Data::shown(&judged.bytes()?);
            if text.lines().count() > 1 { text } else { String::new() }
        }
        _ => run.stdout.clone(),
    })
}

fn measured(run: &Run) -> Detail {
    Detail {
        cpu_ms: run.cpu.as_millis() as u64,
        wall_ms: run.wall.as_millis() as u64,
        memory_kib: run.peak_memory / 1024,
        stopped_cells: run.stopped_cells.clone(),
        ..Detail::default()
    }
}

/// Makes the outcome of a course's unit test, which its framework has already checked. A test may
/// set its own score. As under Gradescope's runner, that score counts even if the test then fails,
/// and a score below the test's weight makes the test fail.
pub fn of_test(runner: &Runner, trial: &Trial, run: Run) -> Result<CaseOutcome> {
    let mut detail = measured(&run);
    detail.leaderboard_value = run.test.leaderboard_value.clone();
    if run.test.is_second_try {
        detail.notes.extend(runner.second_try_note());
    }
    let weight = trial.case.test().and_then(|test| test.marks.weight).unwrap_or_default();
    let mut failure = run.failure.clone();
    if let Some(score) = run.test.score.filter(|score| *score < weight) {
        let said = format!("the test gave {score} of its {weight} points");
        failure.get_or_insert(RunFailure::Assertion(Assertion::saying(said).into()));
    }
    if let Some(failure) = failure {
        detail.fault = Some(CaseFailure::Run(failure));
        detail.place = run.test.subtest.as_ref().map(|subtest| format!("subtest {subtest}"));
        detail.input = given::shown(trial, &run, None)?;
        detail.printed = printed(&run.stdout, &run.stderr);
    }
    let (credit, bonus) = match run.test.score {
        Some(score) if weight == 0.0 => (None, Some(score)),
        score => (score.map(|score| score / weight), None),
    };
    Ok(CaseOutcome { credit, bonus, ..outcome(trial, Some(detail)) })
}

/// Adds a note for each cell of a notebook that an error stopped. If the case failed, the first of
/// those errors are also shown as its possible causes.
pub fn show_stopped_cells(case: &mut CaseOutcome) {
    let Some(detail) = &mut case.detail else { return };
    detail.notes.extend(detail.stopped_cells.iter().map(ToString::to_string));
    if detail.fault.is_none() {
        return;
    }
    let causes = detail.stopped_cells.iter().take(MOST_STOPPED_CELLS).map(|cell| {
        let Crashed { cause, place, code, .. } = cell.error.clone();
        Remark { words: format!("an error stopped a cell: {cause}"), place, code }
    });
    detail.suspects.splice(..0, causes);
}

fn is_refusal(fault: &CaseFailure) -> bool {
    matches!(fault, CaseFailure::Answer(difference) if matches!(**difference, Difference::Refused { .. }))
}

/// Joins the first lines of stdout and the first lines of stderr.
pub fn printed(stdout: &str, stderr: &str) -> String {
    let streams =
        [stdout, stderr].map(|stream| text::first_lines(stream.trim_end(), PRINTED_LINES));
    streams.join("\n").trim_matches('\n').to_owned()
}
