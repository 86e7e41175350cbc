//! Runs and checks one case, and keeps what a report will need of it.

use std::collections::HashSet;

use anyhow::Result;
use harness_base::text;
use harness_base::value::Value;
use harness_languages::{CompileError, Remark};
use harness_sandbox::Cancel;

use super::{given, mistakes};
use crate::advice::{resemblance, stray};
use crate::check::{Check, Difference};
use crate::exercise::{Answer, Channel, Data, Trial};
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Given, Verdict};
use crate::run::{Assertion, Observed, Run, RunFailure, Runner};

const PRINTED_LINES: usize = 10;

/// Without detail, the case was skipped.
pub fn outcome(trial: &Trial, detail: Option<Detail>) -> CaseOutcome {
    let verdict =
        |detail: &Detail| detail.fault.as_ref().map_or(Verdict::Pass, CaseFailure::verdict);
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

/// A compile error for each case of the builds that failed.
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
    // A call or a turn that went wrong before the run failed is the first thing to mend.
    let difference =
        ruling.difference.filter(|found| run.failure.is_none() || **found != Difference::Absent);
    let side_crash = run.side_crash.clone().filter(|_| difference.is_some()).map(RunFailure::Crash);
    let failure = side_crash.clone().or(run.failure.clone());
    let difference = difference.filter(|_| side_crash.is_none());
    let credit = ruling.credit.filter(|_| failure.is_none());
    if failure.is_none() {
        (detail.digest, detail.is_uniform) = mistakes::summary(trial, &run.observed)?;
    }
    detail.fault = difference.map(CaseFailure::Answer).or(failure.map(CaseFailure::Run));
    match &detail.fault {
        None => detail.notes = ruling.notes,
        Some(fault) => {
            let is_answer = matches!(fault, CaseFailure::Answer(_));
            detail.printed_answer = is_answer
                && channel.as_ref().is_some_and(|channel| printed_instead(trial, &run, channel));
            detail.place = channel
                .as_ref()
                .filter(|_| is_answer)
                .and_then(|channel| given::place(trial, channel));
            detail.input = given::shown(trial, &run, channel.as_ref())?;
            // Where the status or a file is at fault, what was printed may say why.
            let aside = match (&channel, run.observed.answers.get(&Channel::Stdout)) {
                (Some(Channel::Exit | Channel::File(_) | Channel::Stderr), Some(printed))
                    if run.screen.is_empty() =>
                {
                    Data::shown(&printed.bytes()?)
                }
                // A checker's refusal quotes only the first line.
                (Some(Channel::Stdout), Some(printed))
                    if run.screen.is_empty() && is_refusal(fault) =>
                {
                    Some(Data::shown(&printed.bytes()?))
                        .filter(|text| text.lines().count() > 1)
                        .unwrap_or_default()
                }
                _ => run.stdout.clone(),
            };
            detail.printed = printed(&aside, &run.stderr);
            if let Some(channel) = channel.filter(|_| is_answer && !trial.case.hidden) {
                detail.suspects.extend(stray_text(check, runner, trial, &run, &channel));
                let is_open = detail.suspects.is_empty() && !detail.printed_answer;
                detail.resemblance =
                    resemblance(trial, &run, &channel, &detail).filter(|_| is_open);
            }
        }
    }
    Ok(CaseOutcome { credit, ..outcome(trial, Some(detail)) })
}

fn measured(run: &Run) -> Detail {
    Detail {
        cpu_ms: run.cpu.as_millis() as u64,
        wall_ms: run.wall.as_millis() as u64,
        memory_kib: run.peak_memory / 1024,
        ..Detail::default()
    }
}

/// A course's test is checked by its framework. As under Gradescope's runner, a score that the test
/// gives itself counts whether or not it then passes, and it does not pass with less than its weight.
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

fn is_refusal(fault: &CaseFailure) -> bool {
    matches!(fault, CaseFailure::Answer(difference) if matches!(**difference, Difference::Refused { .. }))
}

/// The start of each stream.
pub fn printed(stdout: &str, stderr: &str) -> String {
    let streams =
        [stdout, stderr].map(|stream| text::first_lines(stream.trim_end(), PRINTED_LINES));
    streams.join("\n").trim_matches('\n').to_owned()
}

/// The expected answer on a channel and the one that was got, unless either is too long to study.
fn answers(trial: &Trial, run: &Run, channel: &Channel) -> Option<(String, String)> {
    const LARGEST: usize = 64 << 10;
    let shown = |answer: &Answer| match answer {
        Answer::Value(value) => Some(value.to_string()).filter(|text| text.len() <= LARGEST),
        Answer::Output(data) => data
            .bytes()
            .ok()
            .filter(|bytes| bytes.len() <= LARGEST)
            .map(|bytes| text::from_output(&bytes)),
        _ => None,
    };
    let expected = trial.expected.iter().find(|expected| expected.channel == *channel)?;
    shown(&expected.answer).zip(shown(run.observed.answers.get(channel)?))
}

fn stray_text(
    check: &Check,
    runner: &Runner,
    trial: &Trial,
    run: &Run,
    channel: &Channel,
) -> Option<Remark> {
    let is_output = matches!(run.observed.answers.get(channel)?, Answer::Output(_));
    let (expected, got) = answers(trial, run, channel)
        .filter(|_| is_output && matches!(channel, Channel::Stdout | Channel::Call(_)))?;
    stray::find(runner.program()?, (&expected, &got), |output| {
        let answers = [(channel.clone(), Answer::Output(Data::new(output)))].into();
        let observed = Observed { answers, ..Observed::default() };
        let ruling = check.ruling_on_channel(trial, channel, &observed)?;
        Some(ruling.difference.map(|difference| *difference))
    })
}

/// Only where the answer is compared as it stands: elsewhere the expected one is one of many.
fn resemblance(trial: &Trial, run: &Run, channel: &Channel, detail: &Detail) -> Option<String> {
    let Some(CaseFailure::Answer(difference)) = &detail.fault else { return None };
    let input = match &detail.input {
        Some(Given::Call(input) | Given::Stdin(input)) => input,
        _ => "",
    };
    let (expected, got) = answers(trial, run, channel)?;
    match **difference {
        Difference::Text { .. } | Difference::Value { .. } => {}
        Difference::Pictured { .. } => return resemblance::beside_input(input, &expected, &got),
        Difference::Format { .. } if resemblance::is_double_spaced(&expected, &got) => {}
        _ => return None,
    }
    let is_printed = matches!(run.observed.answers.get(channel)?, Answer::Output(_));
    resemblance::observe(input, &expected, &got, is_printed)
}

/// Whether a function returned nothing much, having printed every part of the expected answer.
fn printed_instead(trial: &Trial, run: &Run, channel: &Channel) -> bool {
    let expected = trial.expected.iter().find(|expected| expected.channel == *channel);
    let (Some(Answer::Value(expected)), Some(Answer::Value(got))) =
        (expected.map(|expected| &expected.answer), run.observed.answers.get(channel))
    else {
        return false;
    };
    let is_nothing = match got {
        Value::Null | Value::Other(_) | Value::Int(0) | Value::Bool(false) => true,
        Value::Double(x) => *x == 0.0,
        Value::Text(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(entries) => entries.is_empty(),
        Value::Int(_) | Value::Bool(true) | Value::Cycle { .. } => false,
    };
    let words = |text: &str| -> HashSet<String> {
        text.split(|c: char| c.is_whitespace() || "[](){},:='\"".contains(c))
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    is_nothing && {
        let wanted = words(&expected.to_string());
        !wanted.is_empty() && wanted.is_subset(&words(&run.stdout))
    }
}
