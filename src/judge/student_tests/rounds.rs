//! Decides how often, and in what order, a student's tests are run on each version of the code.
//!
//! The first and the last run are on the reference. Between them are rounds, each of which has the
//! reference and every mistake that the tests have failed on so far, in a shuffled order. So tests
//! that count their runs, or that fail by chance, fail on the reference too.

use std::collections::BTreeMap;

use anyhow::Result;
use fastrand::Rng;
use harness_base::parallel;
use harness_languages::Program;

use super::disguise::Disguiser;
use super::rig::{Attempt, TestRig};
use crate::exercise::{Solution, digest};
use crate::outcome::CaseFailure;

/// Tests that contain one of these words may give another result each time, so they get more runs.
const WORDS_OF_CHANCE: &str = "rand srand secrets uuid time clock chrono datetime nanotime \
    currenttimemillis getpid hashlib hashcode messagedigest zlib hypothesis";
const USUAL: Plan = Plan { rounds: 2, references_per_round: 1 };
const WARY: Plan = Plan { rounds: 6, references_per_round: 2 };
/// A run that ends at a time limit is slow, so a mistake that does so is run only this often.
const ROUNDS_AT_TIME_LIMIT: usize = 2;

const NOT_CAUGHT: &str = "all your tests pass on this faulty version; add one that fails on it";
const CAUGHT_SOMETIMES: &str = "your tests fail on this faulty version only some of the time; if they use random values, give those a fixed seed";
const NOT_BUILT: &str = "your tests do not compile with this faulty version; use only the names that the exercise gives";

struct Plan {
    rounds: usize,
    references_per_round: usize,
}

#[derive(Default)]
pub struct Results {
    /// How the tests fail on right code. If they do, no mistake counts as caught.
    pub on_right_code: Option<CaseFailure>,
    /// Why each mistake that was not caught was not, by its index.
    pub missed: BTreeMap<usize, &'static str>,
}

impl Results {
    pub fn refused(fault: CaseFailure) -> Self {
        Self { on_right_code: Some(fault), ..Self::default() }
    }
}

/// One run: the index of its mistake, or `None` for a reference, and the code in disguise.
struct Entry<'a> {
    mistake: Option<usize>,
    solution: &'a Solution,
    copy: Program,
}

/// Runs the tests on the references, and on the mistakes at the `wanted` indices.
pub fn run(rig: &TestRig, wanted: &[usize], jobs: usize) -> Result<Results> {
    let (tests, text) = (rig.tests, &rig.file.source.text);
    let plan = if mentions_chance(text) { WARY } else { USUAL };
    // The same file always gets the same disguises, so its builds are cached. Any edit changes them
    // all, so nothing that is learnt of one can be written into the tests.
    let secret = &tests.references[0].program.sources.main.text;
    let mut random =
        Rng::with_seed(u64::from_str_radix(&digest(format!("{text}{secret}").as_bytes()), 16)?);
    let disguiser = Disguiser::of(tests);
    let mut references = tests.references.iter().cycle();
    let (mut results, mut failing) = (Results::default(), wanted.to_vec());

    for round in 0..=plan.rounds + 1 {
        let has_mistakes = (1..=plan.rounds).contains(&round);
        let reference_count = if has_mistakes { plan.references_per_round } else { 1 };
        let mut chosen: Vec<_> =
            references.by_ref().take(reference_count).map(|it| (None, it)).collect();
        if has_mistakes {
            chosen.extend(failing.drain(..).map(|index| (Some(index), &tests.mistakes[index])));
        }
        random.shuffle(&mut chosen);
        let entries: Vec<_> = (chosen.into_iter())
            .map(|(mistake, solution)| Entry {
                mistake,
                solution,
                copy: disguiser.copy(&solution.program, &mut random),
            })
            .collect();
        let attempts = parallel::try_map(&entries, jobs, |entry| rig.try_on(&entry.copy))?;
        let (of_references, of_mistakes): (Vec<_>, Vec<_>) =
            entries.iter().zip(attempts).partition(|(entry, _)| entry.mistake.is_none());
        if let Some((entry, attempt)) = of_references.into_iter().find(|(_, it)| !it.has_passed()) {
            results.on_right_code = rig.fault_on_reference(entry.solution, &entry.copy, attempt)?;
            return Ok(results);
        }
        for (entry, attempt) in of_mistakes {
            let Some(index) = entry.mistake else { continue };
            match attempt.failure() {
                Some(failure) if failure.is_late() && round >= ROUNDS_AT_TIME_LIMIT => {}
                Some(_) => failing.push(index),
                None => {
                    results.missed.insert(index, why_missed(rig, entry, &attempt, round)?);
                }
            }
        }
        if round > 0 && results.missed.len() == wanted.len() {
            break;
        }
    }
    Ok(results)
}

fn why_missed(
    rig: &TestRig,
    entry: &Entry,
    attempt: &Attempt,
    round: usize,
) -> Result<&'static str> {
    if let Attempt::Unbuilt(error) = attempt {
        rig.excuse_unbuilt_mistake(entry.solution, &entry.copy, error)?;
        return Ok(NOT_BUILT);
    }
    Ok(if round == 1 { NOT_CAUGHT } else { CAUGHT_SOMETIMES })
}

fn mentions_chance(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_of_chance =
        |word: &str| word.contains("random") || WORDS_OF_CHANCE.split(' ').any(|it| it == word);
    text.split(|c: char| !c.is_alphanumeric()).any(is_of_chance)
}
