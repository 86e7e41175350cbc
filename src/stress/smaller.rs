//! The short search that follows a wrong answer in `harness test`: is there a smaller input that
//! fails too?
//!
//! The student did not ask for this search, so it shows nothing rather than an input that may be
//! invalid. If the exercise has a generator, only that generator's inputs are tried. Otherwise the
//! inputs must be within the bounds and resemble the visible cases. A hidden input is never shown
//! or shrunk.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use harness_base::parallel;
use harness_base::value::Script;
use harness_sandbox::Cancel;

use super::likeness::Likeness;
use super::plan::{self, Candidate};
use super::search::{Counterexample, Stress};
use super::shrink;
use crate::exercise::{Channel, Exercise, Input, Trial};
use crate::judge::{Judge, Oracle, Purpose, Schedule};
use crate::outcome::{Outcome, Verdict};
use crate::run::Runner;
use crate::submission::Submission;

/// The small inputs are tried in rounds: every 16th, then every 4th, then all. So a search that runs
/// out of time has tried inputs of every size.
const STRIDES: [usize; 3] = [16, 4, 1];
/// One step of shrinking tries at most this many inputs.
const MOST_PER_STEP: usize = 64;
/// An input of more bytes than this is no help to read, so it is neither shown nor shrunk.
const LARGEST_SHOWN: usize = 400;

#[derive(Default)]
pub struct SmallerFailure {
    /// A wrong answer that is clearly smaller than the one that the report explains.
    pub found: Option<Counterexample>,
    pub is_out_of_time: bool,
}

/// Searches for a smaller failing input for at most `time`, which excludes building the reference.
/// `outcome` is the result of `schedule`, with hidden detail removed.
pub fn smaller_failure(
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    outcome: &Outcome,
    time: Duration,
) -> SmallerFailure {
    let exercise = judge.exercise;
    if time.is_zero() || outcome.verdict() != Verdict::WrongAnswer || !takes_new_inputs(exercise) {
        return SmallerFailure::default();
    }
    // If only the student's own tests fall short, their code has no failing input.
    let mut judged = schedule.trials.iter().zip(&outcome.cases);
    if judged.all(|(trial, case)| case.verdict == Verdict::Pass || trial.case.test_goal().is_some())
    {
        return SmallerFailure::default();
    }
    let oracle = Oracle::new(judge.engine, exercise);
    if oracle.build_tools().is_err() {
        return SmallerFailure::default();
    }
    let Ok(build) = judge.build(submission, Purpose::Verdict, schedule.cancel) else {
        return SmallerFailure::default();
    };
    let deadline = Cancel::after(time);
    let oracle = oracle.cancelled_by(&deadline);
    let mut search = Search {
        stress: Stress { judge, oracle: &oracle, jobs: schedule.jobs },
        runner: judge.runner(&build).expecting(MOST_PER_STEP),
        cancels: [&deadline, schedule.cancel],
        likeness: exercise.generator.is_none().then(|| Likeness::of_visible_cases(exercise)),
        seen: HashSet::new(),
        smallest: None,
    };
    let hidden = exercise.cases.iter().filter(|case| case.hidden);
    search.seen.extend(hidden.filter_map(|case| exercise.known_input(case)?.digest().ok()));
    search.start_from(schedule.trials, outcome);
    search.try_small_inputs();
    search.shrink();

    let mut cases = schedule.trials.iter().zip(&outcome.cases);
    let explained = cases.find(|(_, case)| case.fault().is_some()).map(|(trial, _)| trial);
    let found = search.smallest.filter(|found| {
        size(&found.trial.input).0 <= LARGEST_SHOWN
            && explained.is_none_or(|explained| is_clearly_smaller(&found.trial, explained))
    });
    SmallerFailure { found, is_out_of_time: deadline.is_cancelled() }
}

/// Whether new inputs can be made, and are judged in the way that the exercise's own cases are.
fn takes_new_inputs(exercise: &Exercise) -> bool {
    let has_source = exercise.generator.is_some() || plan::api_of(exercise).is_some();
    let mut runs = exercise.cases.iter().filter(|case| case.rule().is_none() && !case.is_saved);
    let are_cases_plain = runs.all(|case| {
        let input = case.origin.written();
        let is_usual = |channel: &Channel| matches!(channel, Channel::Stdout | Channel::Call(_));
        input.argv.is_empty()
            && input.files.is_empty()
            && case.is_plain()
            && input.commands == Default::default()
            && !case.checker.searches()
            && !case.checker.is_interactive()
            && case.expectations(input).iter().all(|expected| is_usual(&expected.channel))
    });
    has_source && are_cases_plain && !exercise.checker.searches()
}

struct Search<'a> {
    stress: Stress<'a>,
    runner: Runner<'a>,
    /// The cancellation tokens of the search's deadline and of the whole command.
    cancels: [&'a Cancel; 2],
    /// Rejects inputs that are unlike the visible cases. It is `None` if the exercise's generator
    /// makes every input.
    likeness: Option<Likeness>,
    /// The digests of the inputs to skip: those already tried, and those of hidden cases.
    seen: HashSet<String>,
    smallest: Option<Counterexample>,
}

impl Search<'_> {
    /// Sets `smallest` to the smallest visible case that got a wrong answer. The search then looks
    /// for a failing input that is smaller still.
    fn start_from(&mut self, trials: &[Trial], outcome: &Outcome) {
        let cases = || trials.iter().zip(&outcome.cases);
        self.seen.extend(cases().filter_map(|(trial, _)| trial.input.digest().ok()));
        let wrong =
            cases().filter(|(_, case)| !case.hidden && case.verdict == Verdict::WrongAnswer);
        if let Some((trial, case)) = wrong.min_by_key(|(trial, _)| size(&trial.input)) {
            let calls = trial.input.script.as_ref().map(|script| script.calls.to_vec());
            self.smallest =
                Some(Counterexample { trial: trial.clone(), outcome: case.clone(), calls });
        }
    }

    fn try_small_inputs(&mut self) {
        let Stress { judge, oracle, .. } = self.stress;
        let mut inputs = plan::small_inputs(judge.exercise, oracle).unwrap_or_default();
        let shortened: Vec<_> = inputs.iter().flat_map(|it| first_calls(&it.input)).collect();
        inputs.extend(shortened.into_iter().map(Candidate::generated));
        inputs.retain(|it| it.bytes() <= LARGEST_SHOWN && self.is_like_the_cases(&it.input));
        inputs.sort_by_cached_key(|it| size(&it.input));
        inputs.dedup_by_key(|it| size(&it.input));
        for stride in STRIDES {
            // Once there is a failure that can be shrunk, stop here. Shrinking it is a better use
            // of the time than trying more inputs.
            if self.can_shrink() {
                return;
            }
            if let Some(smallest) = &self.smallest {
                let to_beat = size(&smallest.trial.input);
                inputs.truncate(inputs.partition_point(|it| size(&it.input) < to_beat));
            }
            let round = inputs.iter().step_by(stride).filter(|it| !self.has_seen(it));
            self.take_first_wrong(&round.collect::<Vec<_>>());
        }
    }

    fn can_shrink(&self) -> bool {
        let is_short = |it: &Counterexample| size(&it.trial.input).0 <= LARGEST_SHOWN;
        self.likeness.is_some()
            && self.smallest.as_ref().is_some_and(|it| it.calls.is_some() && is_short(it))
    }

    fn shrink(&mut self) {
        let exercise = self.stress.judge.exercise;
        while self.can_shrink()
            && let Some(api) = plan::api_of(exercise)
            && let Some(calls) = self.smallest.as_ref().and_then(|it| it.calls.clone())
        {
            let step: Vec<_> = shrink::smaller(&api, &calls)
                .filter_map(|calls| Candidate::of(exercise, calls, false))
                .filter(|it| !self.has_seen(it) && self.is_like_the_cases(&it.input))
                .take(MOST_PER_STEP)
                .collect();
            if step.is_empty() || self.is_over() {
                return;
            }
            self.take_first_wrong(&step.iter().collect::<Vec<_>>());
        }
    }

    /// Tries the candidates in order, and makes the first with a wrong answer the smallest failure.
    fn take_first_wrong(&mut self, candidates: &[&Candidate]) {
        let cancel = self.cancels[0].child();
        let attempt = |candidate: &&Candidate| {
            if self.is_over() { None } else { self.wrong_answer(candidate, &cancel) }
        };
        let mut tried = 0;
        let stopped = parallel::in_order(candidates, self.stress.jobs, attempt, |found| {
            tried += 1;
            let Some(found) = found else { return ControlFlow::Continue(()) };
            cancel.cancel();
            ControlFlow::Break(found)
        });
        self.seen.extend(candidates[..tried].iter().filter_map(|it| it.input.digest().ok()));
        if let ControlFlow::Break(found) = stopped {
            self.smallest = Some(found);
        }
    }

    /// Returns the failure if the submission gives a wrong answer on the candidate. A crash or an
    /// exceeded limit is ignored, since it may be a different bug from the one in the report.
    fn wrong_answer(&self, candidate: &Candidate, cancel: &Cancel) -> Option<Counterexample> {
        let found = self.stress.attempt(&self.runner, candidate, cancel).ok()??;
        let is_usual = self.likeness.as_ref().is_none_or(|it| it.admits_answers(&found.trial));
        // A run that was cut short may look like a wrong answer.
        if found.outcome.verdict != Verdict::WrongAnswer || !is_usual || cancel.is_cancelled() {
            return None;
        }
        Some(found)
    }

    fn is_like_the_cases(&self, input: &Input) -> bool {
        self.likeness.as_ref().is_none_or(|likeness| likeness.admits_input(input))
    }

    fn has_seen(&self, candidate: &Candidate) -> bool {
        candidate.input.digest().map_or(true, |digest| self.seen.contains(&digest))
    }

    fn is_over(&self) -> bool {
        self.cancels.iter().any(|cancel| cancel.is_cancelled())
    }
}

/// Returns some prefixes of an input's list of calls. Each is valid if the whole list is.
fn first_calls(input: &Input) -> Vec<Input> {
    let Some(script) = &input.script else { return Vec::new() };
    let start = |count| Script { api: script.api.clone(), calls: script.calls[..count].into() };
    let counts = [2, 3, 4, 5, 6, 8, 12].into_iter().filter(|count| *count < script.calls.len());
    counts.map(|count| start(count).into()).collect()
}

/// Orders inputs by their length and then by their bytes, so that 3 comes before 7.
fn size(input: &Input) -> (usize, Vec<u8>) {
    let bytes = input.bytes().unwrap_or_default();
    (bytes.len(), bytes.iter().copied().take(LARGEST_SHOWN).collect())
}

/// Whether one case has fewer words and numbers than another, or is at most half as long.
fn is_clearly_smaller(trial: &Trial, other: &Trial) -> bool {
    let measure = |trial: &Trial| {
        let mut text = trial.input.bytes().unwrap_or_default().into_owned();
        for expected in &trial.expected {
            text.extend(expected.answer.bytes().unwrap_or_default().iter());
        }
        let words = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
        (words.filter(|word| !word.is_empty()).count(), text.len())
    };
    let ((words, length), (other_words, other_length)) = (measure(trial), measure(other));
    words < other_words || 2 * length <= other_length
}
