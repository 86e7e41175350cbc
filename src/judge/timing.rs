//! Derives a problem package's time limit from its own submissions, once for each machine.

use std::fs;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result};
use harness_base::cache::Key;
use harness_base::parallel;
use harness_languages::{BuildError, Program};
use harness_sandbox::{Cancel, Limits};

use super::building::{self, Purpose};
use super::oracle::Oracle;
use crate::check::Check;
use crate::compile::Engine;
use crate::exercise::{Exercise, Trial};
use crate::run::{RunFailure, Runner};

/// A submission that takes longer than this on a case is ignored when the limit is derived.
const LONGEST: Duration = Duration::from_secs(30);
const SLOWEST: &str = "slowest.json";

/// Returns the time limit, or `None` if none of the submissions that must finish in time can run on
/// this machine. `announce` is called with the number of submissions that are about to be timed.
/// The slowest time is kept in the build cache, so that every command uses the same limit.
pub fn derive(
    engine: &Engine,
    exercise: &Exercise,
    jobs: usize,
    announce: impl FnOnce(usize),
) -> Result<Option<f64>> {
    let Some(package) = &exercise.package else { return Ok(None) };
    let trials = Oracle::new(engine, exercise).trials(&exercise.cases, jobs)?;
    let digests = parallel::try_map(&trials, jobs, |trial| trial.input.digest())?;
    let mut key = Key::new("slowest submission 1").with_all(&digests);
    key = key.with_all(exercise.course.code().map(|file| &file.text));
    let mut timed = Vec::new();
    for example in package.examples(exercise)? {
        let cases: Vec<_> =
            trials.iter().filter(|trial| example.must_be_in_time(&trial.case.name)).collect();
        if let Ok(program) = example.program
            && !cases.is_empty()
            && let Ok(toolchain) = engine.toolchain(program.language)
        {
            key = (key.with(&toolchain.identity))
                .with_all(program.sources.all().map(|file| &file.text))
                .with_all(cases.iter().map(|trial| &trial.case.name));
            timed.push((program, cases));
        }
    }
    if timed.is_empty() {
        return Ok(None);
    }
    let entry = engine.cache.get_or_make(&key, |draft| -> Result<()> {
        announce(timed.len());
        let mut slowest = None;
        for (program, cases) in &timed {
            slowest = slowest.max(measure(engine, exercise, program, cases, jobs)?);
        }
        Ok(fs::write(draft.join(SLOWEST), serde_json::to_vec(&slowest)?)?)
    })?;
    let slowest: Option<Duration> = serde_json::from_slice(&fs::read(entry.path().join(SLOWEST))?)
        .context("the build cache is damaged; delete it")?;
    Ok(slowest.map(|slowest| package.timing.limit_for(slowest.as_secs_f64())))
}

/// Returns the CPU time of the slowest case, or `None` if the program does not build, does not end,
/// or answers no case.
fn measure(
    engine: &Engine,
    exercise: &Exercise,
    program: &Program,
    trials: &[&Trial],
    jobs: usize,
) -> Result<Option<Duration>> {
    let cancel = Cancel::default();
    let build = match building::build(engine, exercise, program, Purpose::Verdict, &cancel) {
        Ok(build) => build,
        Err(BuildError::Rejected(_)) => return Ok(None),
        Err(BuildError::Internal(error)) => return Err(error),
    };
    let limits = Limits { cpu: LONGEST, wall: LONGEST, ..exercise.limits_for(None) };
    let runner = Runner::new(&engine.sandbox, &build, limits);
    let check = Check::new(engine, exercise, false)?;
    let (mut slowest, mut has_answered) = (Duration::ZERO, false);
    let stopped = parallel::in_order(
        trials,
        jobs,
        |trial| check.run(&runner, trial, &cancel).map(|(run, _)| run),
        |run| match run {
            Ok(run) if !run.failure.as_ref().is_some_and(RunFailure::is_late) => {
                (slowest, has_answered) =
                    (slowest.max(run.cpu), has_answered || run.failure.is_none());
                ControlFlow::Continue(())
            }
            run => {
                cancel.cancel();
                ControlFlow::Break(run.map(|_| None))
            }
        },
    );
    stopped.break_value().unwrap_or(Ok(if has_answered { Some(slowest) } else { None }))
}
