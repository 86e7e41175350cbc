//! Looks for the smallest input on which a submission and the reference disagree.

mod domain;
mod shrink;

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, bail};

use crate::exercise::Input;
use crate::judge::{Judge, Oracle, Trial};
use crate::outcome::{CaseOutcome, Verdict};
use crate::run::Runner;
use crate::sandbox::Cancel;
use crate::value::Value;
use crate::{parallel, text};

/// Runs that shrinking may spend. One that times out costs a tenth of them.
const SHRINK_BUDGET: usize = 600;

/// The inputs to try, smallest first.
pub struct Plan {
    pub source: Source,
    pub inputs: Vec<Candidate>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Exhaustive,
    Random,
    Generator,
}

pub struct Candidate {
    input: Input,
    /// The values that it was made from. A generator's input has none, and cannot be shrunk, for
    /// only the generator knows its rules.
    values: Option<Vec<Value>>,
}

pub struct Counterexample {
    pub trial: Trial,
    pub outcome: CaseOutcome,
}

pub struct Stress<'a> {
    pub judge: &'a Judge<'a>,
    pub oracle: &'a Oracle<'a>,
    pub jobs: usize,
}

impl Stress<'_> {
    pub fn plan(&self, runs: usize, seed: u64) -> Result<Plan> {
        let exercise = self.judge.exercise;
        let (source, mut inputs) = if exercise.generator.is_some() {
            let seeds: Vec<_> =
                (0..runs as u64).map(|run| seed.wrapping_add(run).to_string()).collect();
            let generate = |seed: &String| {
                self.oracle
                    .generate(std::slice::from_ref(seed), &Input::default())
                    .map(|input| Candidate { input, values: None })
            };
            (Source::Generator, parallel::try_map(&seeds, self.jobs, generate)?)
        } else {
            let params = exercise.interface.params().with_context(|| {
                format!("stress cannot make inputs for {}; its exercise.toml needs [program] params or a [generator]", exercise.id)
            })?;
            let (source, all) = match domain::every(params, runs) {
                Some(all) => (Source::Exhaustive, all),
                None => (Source::Random, domain::random(params, runs, seed)),
            };
            (source, all.into_iter().filter_map(|values| self.candidate(values)).collect())
        };
        let mut seen = HashSet::new();
        inputs.retain(|candidate| seen.insert(candidate.input.digest().ok()));
        if source != Source::Exhaustive {
            inputs.sort_by_cached_key(|candidate| {
                candidate.input.bytes().map_or(0, |bytes| bytes.len())
            });
        }
        if inputs.is_empty() {
            bail!(
                "stress could make no input within the bounds of {}; its exercise.toml needs a [generator]",
                exercise.id
            );
        }
        Ok(Plan { source, inputs })
    }

    /// The first input of the plan that fails, shrunk.
    pub fn search(
        &self,
        runner: &Runner,
        plan: &Plan,
        mut tried_one: impl FnMut(),
    ) -> Result<Option<Counterexample>> {
        let cancel = Cancel::default();
        let mut candidates = plan.inputs.iter();
        let work = |candidate: &Candidate| self.attempt(runner, &candidate.input, &cancel);
        let stopped = parallel::in_order(&plan.inputs, self.jobs, work, |result| {
            tried_one();
            let values = candidates.next().and_then(|candidate| candidate.values.clone());
            let Some(result) = result.transpose() else { return ControlFlow::Continue(()) };
            cancel.cancel();
            ControlFlow::Break((result, values))
        });
        Ok(match stopped {
            ControlFlow::Continue(()) => None,
            ControlFlow::Break((found, Some(values))) if plan.source == Source::Random => {
                Some(self.shrink(runner, values, found?))
            }
            ControlFlow::Break((found, _)) => Some(found?),
        })
    }

    fn shrink(
        &self,
        runner: &Runner,
        mut values: Vec<Value>,
        mut smallest: Counterexample,
    ) -> Counterexample {
        let params = self.judge.exercise.interface.params().unwrap_or_default();
        let (mut budget, mut seen) = (SHRINK_BUDGET, HashSet::new());
        loop {
            let untried = shrink::smaller(params, &values)
                .filter_map(|values| self.candidate(values))
                .filter(|candidate| seen.insert(candidate.input.digest().ok()));
            let failing = untried.take(budget).find_map(|candidate| {
                budget = budget.saturating_sub(1);
                // An input that the reference cannot answer is no use as an example.
                Some((
                    self.attempt(runner, &candidate.input, &Cancel::default()).ok()??,
                    candidate.values?,
                ))
            });
            let Some(next) = failing else { return smallest };
            (smallest, values) = next;
            if smallest.outcome.verdict == Verdict::TimeLimit {
                budget = budget.saturating_sub(SHRINK_BUDGET / 10);
            }
        }
    }

    /// None if the values break the bounds.
    fn candidate(&self, values: Vec<Value>) -> Option<Candidate> {
        Some(Candidate {
            input: self.judge.exercise.interface.input_of(values.clone()).ok()?,
            values: Some(values),
        })
    }

    fn attempt(
        &self,
        runner: &Runner,
        input: &Input,
        cancel: &Cancel,
    ) -> Result<Option<Counterexample>> {
        let on_input = || {
            format!(
                "cannot judge the input {}",
                text::shorten(&input.text().unwrap_or_default(), 200)
            )
        };
        let trial = self.oracle.trial_of("input", input.clone()).with_context(on_input)?;
        let outcome = self.judge.case(runner, &trial, cancel);
        match outcome.verdict {
            Verdict::Pass => Ok(None),
            Verdict::Error => Err(anyhow!(outcome.message()).context(on_input())),
            _ => Ok(Some(Counterexample { trial, outcome })),
        }
    }
}
