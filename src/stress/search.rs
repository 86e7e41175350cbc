//! The search of `harness stress`: it tries a plan of inputs, and shrinks the first that fails.

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow};
use harness_base::parallel;
use harness_base::text;
use harness_base::value::Call;
use harness_sandbox::Cancel;

use super::plan::{self, Candidate, Plan, Source};
use super::shrink;
use crate::exercise::{Input, Trial};
use crate::judge::{Judge, Oracle, Unanswered};
use crate::outcome::{CaseOutcome, Verdict};
use crate::run::Runner;

/// Shrinking may use this many runs. Each smaller failure that is a timeout uses up a tenth of the
/// budget.
const SHRINK_BUDGET: usize = 600;
/// Running a large input is slower, so it is charged one extra run against `SHRINK_BUDGET` for
/// every this many bytes.
const BYTES_PER_RUN: usize = 20_000;
/// The most bytes of candidate inputs that one step of shrinking generates. `SHRINK_BUDGET` does
/// not bound this work, because duplicate and out-of-bounds candidates are never run.
const BYTES_PER_STEP: usize = 20_000_000;
/// When the reference fails on a call to an object, that call is dropped. After this many drops,
/// all the later calls are dropped with it.
const SINGLE_DROPS: usize = 3;

pub struct Search {
    pub found: Option<Counterexample>,
    /// How many inputs were left out because the reference failed on them.
    pub unanswered: usize,
}

pub struct Counterexample {
    pub trial: Trial,
    pub outcome: CaseOutcome,
    /// The calls that the input was made from, if it can be shrunk.
    pub(super) calls: Option<Vec<Call>>,
}

pub struct Stress<'a> {
    pub judge: &'a Judge<'a>,
    pub oracle: &'a Oracle<'a>,
    pub jobs: usize,
}

impl Stress<'_> {
    pub fn plan(&self, runs: usize, seed: u64) -> Result<Plan> {
        Plan::new(self.judge.exercise, self.oracle, runs, seed, self.jobs)
    }

    /// Finds the first input of the plan that fails, and shrinks it.
    pub fn search(
        &self,
        runner: &Runner,
        plan: &Plan,
        mut tried_one: impl FnMut(),
    ) -> Result<Search> {
        let (cancel, mut unanswered) = (Cancel::default(), Vec::new());
        let work = |candidate: &Candidate| {
            (self.attempt(runner, candidate, &cancel), candidate.is_speculative)
        };
        let stopped =
            parallel::in_order(&plan.inputs, self.jobs, work, |(result, is_speculative)| {
                tried_one();
                match result.transpose() {
                    None => {}
                    Some(Err(error)) if is_speculative && error.is::<Unanswered>() => {
                        unanswered.push(error)
                    }
                    Some(result) => {
                        cancel.cancel();
                        return ControlFlow::Break(result);
                    }
                }
                ControlFlow::Continue(())
            });
        let found = match stopped {
            ControlFlow::Continue(()) if unanswered.len() == plan.inputs.len() => {
                return Err(unanswered.remove(0));
            }
            ControlFlow::Continue(()) => None,
            ControlFlow::Break(found) if plan.source == Source::Random => {
                Some(self.shrink(runner, found?))
            }
            ControlFlow::Break(found) => Some(found?),
        };
        Ok(Search { found, unanswered: unanswered.len() })
    }

    fn shrink(&self, runner: &Runner, mut smallest: Counterexample) -> Counterexample {
        let exercise = self.judge.exercise;
        let (mut budget, mut seen) = (SHRINK_BUDGET, HashSet::new());
        while let Some((api, calls)) = plan::api_of(exercise).zip(smallest.calls.clone()) {
            let bytes = smallest.trial.input.bytes().map_or(0, |bytes| bytes.len());
            let mut untried = shrink::smaller(&api, &calls)
                .take(BYTES_PER_STEP / (bytes + 1) + 1)
                .filter_map(|calls| Candidate::of(exercise, calls, false))
                .filter(|candidate| seen.insert(candidate.input.digest().ok()));
            smallest = loop {
                if budget == 0 {
                    return smallest;
                }
                let Some(candidate) = untried.next() else { return smallest };
                budget = budget.saturating_sub(1 + candidate.bytes() / BYTES_PER_RUN);
                // An input that the reference cannot answer is no use as an example.
                if let Ok(Some(smaller)) = self.attempt(runner, &candidate, &Cancel::default()) {
                    break smaller;
                }
            };
            if smallest.outcome.verdict == Verdict::TimeLimit {
                budget = budget.saturating_sub(SHRINK_BUDGET / 10);
            }
        }
        smallest
    }

    /// Runs the submission on one candidate input, and returns the failure, or `None` if it passes.
    pub(super) fn attempt(
        &self,
        runner: &Runner,
        candidate: &Candidate,
        cancel: &Cancel,
    ) -> Result<Option<Counterexample>> {
        let on_input = || {
            let input = candidate.input.text().unwrap_or_default();
            format!("cannot judge the input {}", text::shorten(&input, 200))
        };
        let trial = self.answered(candidate).with_context(on_input)?;
        let outcome = self.judge.case(runner, &trial, cancel);
        let calls = (candidate.calls.as_ref()).map(|calls| {
            trial.input.script.as_ref().map_or(&calls[..], |script| &script.calls).to_vec()
        });
        match outcome.verdict {
            Verdict::Pass => Ok(None),
            Verdict::Error => Err(anyhow!(outcome.message()).context(on_input())),
            _ => Ok(Some(Counterexample { trial, outcome, calls })),
        }
    }

    /// Gets the reference's answers for an input. A spec does not state its methods' preconditions.
    /// So if the reference fails on a random call, such as a `pop` from an empty stack, that call
    /// is assumed to be invalid and is dropped.
    fn answered(&self, candidate: &Candidate) -> Result<Trial> {
        let (mut input, mut dropped): (Input, _) = (candidate.input.clone(), 0);
        loop {
            let error = match self.oracle.trial_of("input", input.clone()) {
                Ok(trial) => return Ok(trial),
                Err(error) => error,
            };
            if !candidate.is_speculative {
                return Err(error);
            }
            let (Some(script), Some(refused)) =
                (&mut input.script, error.downcast_ref::<Unanswered>())
            else {
                return Err(error);
            };
            let index = refused.call;
            if !(1..script.calls.len()).contains(&index) {
                return Err(error);
            }
            let rest = if dropped < SINGLE_DROPS { &script.calls[index + 1..] } else { &[] };
            script.calls = [&script.calls[..index], rest].concat().into();
            dropped += 1;
        }
    }
}
