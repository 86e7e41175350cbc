//! Chooses the inputs to try.

use std::collections::HashSet;
use std::ops::RangeFrom;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_base::parallel;
use harness_base::value::{Api, Call, Param, Script, Signature, Type};

use super::{domain, random, sizes};
use crate::exercise::{Exercise, Generator, Input, Origin, Template};
use crate::judge::Oracle;

/// How many inputs a generator makes with the arguments of each of the exercise's cases.
const RUNS_LIKE_A_CASE: usize = 3;

/// How many small inputs are made from a template or at random, and how many by a generator program,
/// which needs a process for each.
const SMALL_INPUTS: usize = 150;
const SMALL_GENERATED_INPUTS: usize = 16;

pub struct Plan {
    pub source: Source,
    /// The inputs, with the smallest first.
    pub inputs: Vec<Candidate>,
    /// The sizes of the inputs, in a few words for each parameter.
    pub sizes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Exhaustive,
    Random,
    Generator,
}

pub struct Candidate {
    pub input: Input,
    /// The calls that the input was made from. A generator's input has none and cannot be shrunk,
    /// because only the generator knows its rules.
    pub(super) calls: Option<Vec<Call>>,
    /// Whether the input may be outside what the author intended. If so, it is not an error for the
    /// reference to fail on it.
    pub(super) is_speculative: bool,
}

/// Returns the functions for which inputs are drawn. A program's values are drawn as the arguments
/// of one function.
pub(super) fn api_of(exercise: &Exercise) -> Option<Arc<Api>> {
    let program = |params: &[Param]| {
        Arc::new(Api::function(Signature::new("main", params.to_vec(), Type::Nothing)))
    };
    exercise.interface.api().cloned().or_else(|| exercise.interface.params().map(program))
}

impl Candidate {
    /// Makes an input of these calls, or returns `None` if they break the bounds.
    pub(super) fn of(exercise: &Exercise, calls: Vec<Call>, is_speculative: bool) -> Option<Self> {
        let input = match exercise.interface.api() {
            None => exercise.interface.input_of(calls[0].args.clone()).ok()?,
            Some(api) => {
                let checked = |Call { entry, args }: &Call| {
                    let args = Param::check_all(&api.entries[*entry].params, args.clone()).ok()?;
                    Some(Call { entry: *entry, args })
                };
                Script {
                    api: api.clone(),
                    calls: calls.iter().map(checked).collect::<Option<_>>()?,
                }
                .into()
            }
        };
        Some(Self { input, calls: Some(calls), is_speculative })
    }

    pub(super) fn generated(input: Input) -> Self {
        Self { input, calls: None, is_speculative: false }
    }

    pub fn bytes(&self) -> usize {
        self.input.bytes().map_or(0, |bytes| bytes.len())
    }
}

impl Plan {
    pub fn new(
        exercise: &Exercise,
        oracle: &Oracle,
        runs: usize,
        seed: u64,
        jobs: usize,
    ) -> Result<Self> {
        let mut plan = match &exercise.generator {
            Some(Generator::Program(_)) => Self::generated(exercise, oracle, runs, seed, jobs)?,
            Some(Generator::Template(small)) => {
                Self::templated(exercise, oracle, small, runs, seed)?
            }
            None => Self::drawn(exercise, oracle, runs, seed)?,
        };
        let mut seen = HashSet::new();
        plan.inputs.retain(|candidate| seen.insert(candidate.input.digest().ok()));
        if plan.source != Source::Exhaustive {
            plan.inputs.sort_by_cached_key(Candidate::bytes);
        }
        ensure!(
            !plan.inputs.is_empty(),
            "stress could make no input within the bounds of {}; its exercise.toml needs a [generator]",
            exercise.id
        );
        Ok(plan)
    }

    /// Makes inputs with the exercise's generator. Most runs pass it only a seed. A few reuse an
    /// existing case's arguments with a new seed, to get inputs as large as that case.
    fn generated(
        exercise: &Exercise,
        oracle: &Oracle,
        runs: usize,
        seed: u64,
        jobs: usize,
    ) -> Result<Self> {
        let (mut like_cases, mut taken_seeds) = (Vec::new(), HashSet::new());
        for case in exercise.cases.iter().filter(|case| case.rule().is_none()) {
            if let Origin::Generated { args, rest } = &case.origin
                && let Some((seed, args)) = args.split_first()
            {
                taken_seeds.insert(seed);
                let is_secret =
                    case.hidden && !(rest.files.is_empty() && rest.hidden_data.is_empty());
                if !is_secret
                    && !args.is_empty()
                    && like_cases.iter().all(|(known, _)| *known != args)
                {
                    like_cases.push((args, rest));
                }
            }
        }
        let plain = Input::default();
        let large = like_cases
            .iter()
            .copied()
            .cycle()
            .take((RUNS_LIKE_A_CASE * like_cases.len()).min(runs.div_ceil(2)));
        // Skip the seeds that the cases use, since reusing one could reveal a hidden case's input.
        let seeds =
            (seed..).map(|seed| seed.to_string()).filter(|seed| !taken_seeds.contains(seed));
        let recipes: Vec<_> =
            large.chain(std::iter::repeat((&[][..], &plain))).zip(seeds).take(runs).collect();
        let inputs = parallel::try_map(&recipes, jobs, |((args, rest), seed)| {
            oracle.generate(&[std::slice::from_ref(seed), args].concat(), rest)
        });
        inputs.map(Self::of_generated)
    }

    fn templated(
        exercise: &Exercise,
        oracle: &Oracle,
        small: &Template,
        runs: usize,
        seed: u64,
    ) -> Result<Self> {
        let mut inputs = like_templates(exercise, oracle, runs, seed)?;
        for seed in template_seeds(seed).take(runs - inputs.len()) {
            let input = oracle.draw(small, seed, &Input::default());
            inputs.push(input.context("the generator cannot make an input")?);
        }
        Ok(Self::of_generated(inputs))
    }

    fn of_generated(inputs: Vec<Input>) -> Self {
        let inputs: Vec<_> = inputs.into_iter().map(Candidate::generated).collect();
        let sizes =
            sizes::span(inputs.iter().map(Candidate::bytes)).map(|span| format!("{span} bytes"));
        Self { source: Source::Generator, inputs, sizes: Vec::from_iter(sizes) }
    }

    fn drawn(exercise: &Exercise, oracle: &Oracle, runs: usize, seed: u64) -> Result<Self> {
        let api = api_of(exercise).with_context(|| {
            format!("stress cannot make inputs for {0}, so use `test` in its place; its author can allow it with [program] params or a [generator]", exercise.id)
        })?;
        let (source, inputs): (_, Vec<_>) =
            match api.sole().and_then(|sole| domain::every(&sole.params, runs)) {
                Some(all) => {
                    let candidate =
                        |args| Candidate::of(exercise, vec![Call { entry: 0, args }], false);
                    (Source::Exhaustive, all.into_iter().filter_map(candidate).collect())
                }
                None => {
                    let candidate = |drawn: random::Drawn| {
                        Candidate::of(exercise, drawn.calls, drawn.is_large || api.is_class)
                    };
                    let shaped = like_templates(exercise, oracle, runs, seed)?;
                    let drawn = random::draw(&api, runs - shaped.len(), seed).into_iter();
                    let shaped = shaped.into_iter().map(Candidate::generated);
                    (Source::Random, drawn.filter_map(candidate).chain(shaped).collect())
                }
            };
        let calls: Vec<_> =
            inputs.iter().filter_map(|candidate| candidate.calls.as_deref()).collect();
        Ok(Self { source, sizes: sizes::of_calls(&api, &calls), inputs })
    }
}

/// Makes small inputs, which are the same each time.
pub(super) fn small_inputs(exercise: &Exercise, oracle: &Oracle) -> Result<Vec<Candidate>> {
    let generated = match &exercise.generator {
        Some(Generator::Template(template)) => {
            oracle.draw_several(template, template_seeds(0).start, SMALL_INPUTS)?
        }
        Some(Generator::Program(_)) => {
            // Start far above the small seeds that cases use, since reusing one could reveal a
            // hidden case's input.
            let seeds = (1_000_000..).take(SMALL_GENERATED_INPUTS);
            let generate = |seed: u64| oracle.generate(&[seed.to_string()], &Input::default());
            seeds.map(generate).collect::<Result<_>>()?
        }
        None => {
            let api = api_of(exercise).context("the exercise does not describe its inputs")?;
            let all = match api.sole().and_then(|sole| domain::every(&sole.params, SMALL_INPUTS)) {
                Some(all) => all.into_iter().map(|args| vec![Call { entry: 0, args }]).collect(),
                None => random::draw_smallest(&api, SMALL_INPUTS),
            };
            let candidate = |calls| Candidate::of(exercise, calls, api.is_class);
            return Ok(all.into_iter().filter_map(candidate).collect());
        }
    };
    Ok(generated.into_iter().map(Candidate::generated).collect())
}

/// Draws an input from each visible case's template, since random inputs seldom have its shape. A
/// hidden case's template is left out, because one that ignores its seed would reveal the case.
fn like_templates(
    exercise: &Exercise,
    oracle: &Oracle,
    runs: usize,
    seed: u64,
) -> Result<Vec<Input>> {
    let (mut used, mut inputs) = (Vec::new(), Vec::new());
    let visible = exercise.cases.iter().filter(|case| !case.hidden);
    for (case, seed) in visible.zip(template_seeds(seed)) {
        if let Origin::Templated { template, rest, .. } = &case.origin
            && !used.contains(&template)
            && inputs.len() < runs / 2
        {
            used.push(template);
            let input = oracle.draw(template, seed, rest);
            inputs.push(input.with_context(|| format!("cannot make an input like {}", case.name))?);
        }
    }
    Ok(inputs)
}

/// Returns seeds that are above every seed that a case can have.
fn template_seeds(seed: u64) -> RangeFrom<u64> {
    (1 << 60 | seed << 20)..
}
