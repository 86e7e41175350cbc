//! Searches the random inputs of `stress` for an input on which a mutant and the reference give
//! different answers.

use anyhow::Result;
use harness_base::value::Script;
use harness_sandbox::Cancel;

use crate::exercise::Trial;
use crate::judge::{Judge, Oracle};
use crate::outcome::Verdict;
use crate::run::Runner;
use crate::stress::{Plan, Stress};

const RUNS: usize = 200;
/// The seed is fixed, so that `verify` says the same each time.
const SEED: u64 = 1;
/// Longer inputs are skipped, since they are too long to paste into a spec as a case.
const MOST_BYTES: usize = 2000;

pub struct Search<'a> {
    stress: Stress<'a>,
    /// The random inputs. They are made when the first surviving mutant is examined, and reused for
    /// the others.
    inputs: Option<Inputs>,
    found: Vec<Trial>,
}

struct Inputs {
    plan: Plan,
    /// The calls of all the random inputs, joined into one case. Most mutants that pass the
    /// exercise's cases are in fact correct, so one run of this case saves a run for each input.
    together: Option<Trial>,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge<'a>, oracle: &'a Oracle<'a>, jobs: usize) -> Self {
        Self { stress: Stress { judge, oracle, jobs }, inputs: None, found: Vec::new() }
    }

    /// Makes the inputs if that is not done yet, and says whether there are any.
    pub fn has_inputs(&mut self) -> Result<bool> {
        let exercise = self.stress.judge.exercise;
        let can_draw = exercise.generator.is_some()
            || exercise.api().is_some()
            || exercise.interface.params().is_some();
        if can_draw && self.inputs.is_none() {
            let mut plan = self.stress.plan(RUNS, SEED)?;
            plan.inputs.retain(|candidate| candidate.bytes() <= MOST_BYTES);
            self.inputs = Some(Inputs { together: self.together(&plan), plan });
        }
        Ok(self.inputs.as_ref().is_some_and(|inputs| !inputs.plan.inputs.is_empty()))
    }

    /// Joins the calls of all the inputs into one trial. Returns `None` if they cannot be joined,
    /// or if the reference fails on one of them.
    fn together(&self, plan: &Plan) -> Option<Trial> {
        let exercise = self.stress.judge.exercise;
        // A checker program reads one input at a time.
        if exercise.checker.program().is_some() {
            return None;
        }
        let api = exercise.interface.api()?.clone();
        let scripts = plan.inputs.iter().filter_map(|candidate| candidate.input.script.as_ref());
        let calls = scripts.flat_map(|script| script.calls.iter().cloned()).collect();
        self.stress.oracle.trial_of("inputs", Script { api, calls }.into()).ok()
    }

    /// Whether the mutant fails on an input that was found for an earlier mutant.
    pub fn is_caught_already(&self, runner: &Runner) -> bool {
        self.found.iter().any(|trial| !self.passes(runner, trial))
    }

    /// Returns the smallest input that the mutant was found to fail, with the reference's answers.
    pub fn find(&mut self, runner: &Runner) -> Result<Option<Trial>> {
        let Some(Inputs { plan, together }) = &self.inputs else { return Ok(None) };
        if together.as_ref().is_some_and(|trial| self.passes(runner, trial)) {
            return Ok(None);
        }
        let trial = self.stress.search(runner, plan, || {})?.found.map(|found| found.trial);
        self.found.extend(trial.clone());
        Ok(trial)
    }

    pub fn found_count(&self) -> usize {
        self.found.len()
    }

    fn passes(&self, runner: &Runner, trial: &Trial) -> bool {
        self.stress.judge.case(runner, trial, &Cancel::default()).verdict == Verdict::Pass
    }
}
