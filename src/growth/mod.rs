//! Times a solution and a reference on inputs of doubling sizes. `sizes` makes the inputs, and
//! `reading` says what the times show.

pub mod reading;
mod sizes;

use anyhow::{Result, bail};
use harness_languages::{BuildError, Language};

use self::reading::{SizeTiming, StartUp};
use self::sizes::SizedInputs;
use crate::compile::Build;
use crate::exercise::{Input, Trial};
use crate::judge::{Judge, Purpose, Schedule};
use crate::outcome::{Outcome, Verdict};
use crate::run::Watch;
use crate::submission::Submission;

/// How many times an input is run if it takes clearly longer than starting up. A run longer than
/// `LONG_MS` is repeated less often, since it costs more and its time varies less.
const RUNS: usize = 4;
const RUNS_IF_LONG: usize = 2;
const LONG_MS: f64 = 400.0;

pub struct Growth {
    /// What the sizes count, such as "length of nums".
    pub measure: String,
    /// The case that the inputs were cut from, or `None` if they are the exercise's own.
    pub case: Option<String>,
    /// The sizes that were tried, the smallest first.
    pub sizes: Vec<usize>,
    pub own: Series,
    pub reference: Option<(&'static Language, Series)>,
}

/// How one solution did at each size.
#[derive(Default)]
pub struct Series {
    pub timings: Vec<SizeTiming>,
    /// The sizes at which it crashed, or met a limit other than the time limit.
    pub failed_at: Vec<usize>,
    /// The size at which it ran out of time. No larger one was tried.
    pub out_of_time_at: Option<usize>,
}

/// Times the submission and a reference at doubling input sizes. Returns `None` if the visible
/// cases give too few sizes. `outcome` is the result of running `schedule`.
pub fn measure(
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    outcome: &Outcome,
) -> Result<Option<Growth>> {
    let Some((mut sized, model)) = choose_inputs(judge, schedule, outcome)? else {
        return Ok(None);
    };
    let timer = Timer { judge, schedule, model };
    let mut reference = None;
    if let Some((language, build)) = judge.reference_like(outcome, schedule.cancel)? {
        let series = timer.series(&build, &sized.inputs)?;
        // A shortened input may violate the task's preconditions. So sizes on which the reference
        // fails are not used for the submission either.
        sized.inputs.retain(|(size, _)| !series.failed_at.contains(size));
        reference = Some((language, series));
    }
    let build = match judge.build(submission, Purpose::Verdict, schedule.cancel) {
        Ok(build) => build,
        Err(BuildError::Internal(error)) => return Err(error),
        Err(BuildError::Rejected(error)) => bail!("it does not compile: {}", error.summary()),
    };
    let own = timer.series(&build, &sized.inputs)?;
    let sizes = sized.inputs.iter().map(|(size, _)| *size).collect();
    Ok(Some(Growth { measure: sized.measure, case: sized.case, sizes, own, reference }))
}

/// Returns the inputs to time, and the trial that they are modelled on. The inputs are shortened
/// copies of one visible case. A case that ran out of time is preferred, then a large one, then a
/// slow one.
fn choose_inputs<'a>(
    judge: &Judge,
    schedule: &Schedule<'a>,
    outcome: &Outcome,
) -> Result<Option<(SizedInputs, &'a Trial)>> {
    let mut usable: Vec<_> = schedule.trials.iter().zip(&outcome.cases).collect();
    usable.retain(|(Trial { case, .. }, _)| {
        !case.hidden && case.is_plain() && !case.checker.is_interactive()
    });
    usable.sort_by_cached_key(|(trial, case)| {
        let size = sizes::size_of(judge.exercise, trial).unwrap_or(0).max(1);
        let cpu_ms = case.detail.as_ref().map_or(0, |detail| detail.cpu_ms);
        std::cmp::Reverse((case.verdict == Verdict::TimeLimit, size.ilog2(), cpu_ms))
    });
    let trials: Vec<_> = usable.into_iter().map(|(trial, _)| trial).collect();
    for &trial in &trials {
        if let Some(sized) = sizes::by_cutting(judge.exercise, trial) {
            return Ok(Some((sized, trial)));
        }
    }
    let largest = trials.iter().copied().max_by_key(|trial| trial.answer_bytes());
    Ok(sizes::by_choosing(&trials)?.zip(largest))
}

struct Timer<'a> {
    judge: &'a Judge<'a>,
    schedule: &'a Schedule<'a>,
    /// The trial that the inputs are modelled on. Its case's settings are used for every run.
    model: &'a Trial,
}

impl Timer<'_> {
    /// Runs one input at a time, each in a process of its own, so that no run disturbs another.
    /// The answers are not checked, since a cut input may have no right one.
    fn series(&self, build: &Build, inputs: &[(usize, Input)]) -> Result<Series> {
        let (runner, watch) = (self.judge.runner(build), Watch::of(self.model));
        let mut series = Series::default();
        'sizes: for (size, input) in inputs {
            let trial =
                Trial { case: self.model.case.clone(), input: input.clone(), expected: Vec::new() };
            let mut timing = SizeTiming { size: *size, runs_ms: Vec::new() };
            while timing.runs_ms.len() < runs_wanted(&series.timings, &timing) {
                let run = self.judge.observe(&runner, &trial, &watch, self.schedule.cancel)?;
                match run.failure {
                    None => timing.runs_ms.push(run.cpu.as_secs_f64() * 1000.0),
                    Some(failure) if failure.is_late() => {
                        series.out_of_time_at = Some(*size);
                        break 'sizes;
                    }
                    Some(_) => {
                        series.failed_at.push(*size);
                        continue 'sizes;
                    }
                }
            }
            series.timings.push(timing);
        }
        Ok(series)
    }
}

/// Returns how many times to run an input. Once is enough if it took about the start-up time, since
/// more runs could only lower its best time.
fn runs_wanted(earlier: &[SizeTiming], timing: &SizeTiming) -> usize {
    let best_ms = timing.best_ms();
    match StartUp::of(earlier) {
        Some(start) if !start.is_exceeded_by(best_ms) => 1,
        _ if best_ms > LONG_MS => RUNS_IF_LONG,
        _ => RUNS,
    }
}
