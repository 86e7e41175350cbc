//! `verify --mutate`: finds weak cases by making small changes to a reference.
//!
//! A mutant that passes every case is a survivor. If a survivor and the reference give different
//! answers on some input, the cases let a wrong solution pass. That input is then suggested as a
//! new case.

mod mutants;
mod search;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use harness_base::{parallel, text};
use harness_languages::BuildError;
use harness_sandbox::{Cancel, Limits};

use self::mutants::Mutant;
use self::search::Search;
use super::{Finding, FindingStatus, Verification, labelled, written_case};
use crate::compile::Build;
use crate::exercise::{Exercise, Solution, Trial};
use crate::judge::{Judge, Oracle, Purpose, Schedule};
use crate::outcome::Verdict;
use crate::run::Runner;
use crate::submission::Submission;

/// A mutant often loops for ever. So it gets only this many times the reference's longest time,
/// but at least `LEAST_TIME`, and never more than the exercise allows.
const TIME_FACTOR: u32 = 5;
const LEAST_TIME: Duration = Duration::from_millis(500);

/// What became of one mutant on the exercise's own cases.
#[derive(PartialEq)]
enum Fate {
    Unbuilt,
    Killed,
    Survived,
}

struct Mutation<'a> {
    judge: &'a Judge<'a>,
    reference: Solution,
    /// The cases other than rules, each with the reference's time on it. The quickest come first,
    /// unless the exercise has unit tests.
    trials: Vec<(Duration, Trial)>,
}

/// A mutant, with the index of its file among the reference's.
type Change = (usize, Mutant);

impl Verification<'_> {
    pub(super) fn run_mutants(
        &self,
        exercise: &Exercise,
        report: &mut dyn FnMut(Finding),
    ) -> Result<()> {
        let judge = Judge::new(self.engine, exercise, false)?.without_controls();
        let oracle = Oracle::for_author(self.engine, exercise);
        let reference = self.reference_to_mutate(exercise)?;
        let mutation =
            Mutation::new(&judge, reference, oracle.trials(&exercise.cases, self.jobs)?)?;
        let changes = mutation.changes();
        let fates = parallel::try_map(&changes, self.jobs, |change| mutation.fate(change))?;

        let mut search = Search::new(&judge, &oracle, self.jobs);
        let mut wrong = 0;
        for (change, _) in changes.iter().zip(&fates).filter(|(_, fate)| **fate == Fate::Survived) {
            let finding = mutation.examine(change, &mut search)?;
            wrong += usize::from(finding.status == FindingStatus::Fault);
            report(finding);
        }
        let count = |wanted: Fate| fates.iter().filter(|fate| **fate == wanted).count();
        let (killed, survived) = (count(Fate::Killed), count(Fate::Survived));
        let tally = format!(
            "{} of {}: {killed} killed, {wrong} wrong but passing, {} with no difference found",
            text::count(killed + survived, "mutant"),
            mutation.reference.name,
            survived - wrong,
        );
        report(Finding::new(FindingStatus::Sound, "mutation", tally));
        Ok(())
    }

    /// Chooses the reference in the language that was asked for, or else the quickest to build.
    fn reference_to_mutate(&self, exercise: &Exercise) -> Result<Solution> {
        anyhow::ensure!(
            exercise.project().is_none(),
            "a project cannot be mutated; drop --mutate, and put mistakes of your own in wrong/"
        );
        let wanted = self.mutated_language;
        let mut references = exercise.references()?;
        references.retain(|reference| {
            let language = reference.program.language;
            wanted.is_none_or(|wanted| wanted.id == language.id)
                && self.engine.toolchain(language).is_ok()
        });
        // Each mutant needs its own build, so a scripting language is preferred, since it builds
        // almost instantly.
        let cost = |reference: &Solution| {
            let language = reference.program.language;
            (!language.runs_on_import, language.runtime.start_rank)
        };
        references.into_iter().min_by_key(cost).with_context(|| {
            let name = wanted.map_or("any language", |language| language.name);
            format!(
                "{} has no reference in {name} that can run here, so none can be mutated",
                exercise.id
            )
        })
    }
}

impl<'a> Mutation<'a> {
    /// Times the reference on each case.
    fn new(judge: &'a Judge<'a>, reference: Solution, mut trials: Vec<Trial>) -> Result<Self> {
        trials.retain(|trial| trial.case.rule().is_none());
        let schedule = Schedule { trials: &trials, jobs: 1, cancel: &Cancel::default() };
        let submission = labelled::submitted(judge.exercise, &reference);
        let outcome = judge.judge(&submission, &schedule, |_| {})?;
        if outcome.verdict() != Verdict::Pass {
            bail!("{} must pass before it can be mutated: {}", reference.name, outcome.message());
        }
        let times = (outcome.cases.iter())
            .map(|case| case.detail.as_ref().map_or(0, |detail| detail.cpu_ms))
            .map(Duration::from_millis);
        let mut trials: Vec<_> = times.zip(trials).collect();
        // A course's tests may depend on one another, so they keep their order.
        if judge.exercise.course.tests.is_empty() {
            trials.sort_by_key(|(time, _)| *time);
        }
        Ok(Self { judge, reference, trials })
    }

    fn changes(&self) -> Vec<Change> {
        let program = &self.reference.program;
        let mut changes = Vec::new();
        for (index, file) in program.sources.all().enumerate() {
            if program.language.takes(&file.name) && !self.judge.exercise.course.owns(&file.name) {
                let mutants = mutants::all(program.language, &file.text);
                changes.extend(mutants.into_iter().map(|mutant| (index, mutant)));
            }
        }
        changes
    }

    fn submission(&self, (index, mutant): &Change) -> Submission {
        let mut program = self.reference.program.clone();
        let file = match index {
            0 => &mut program.sources.main,
            _ => &mut program.sources.others[index - 1],
        };
        file.text = mutant.applied_to(&file.text);
        labelled::submitted(self.judge.exercise, &Solution { name: String::new(), program })
    }

    /// Runs the mutant until a case fails.
    fn fate(&self, change: &Change) -> Result<Fate> {
        let submission = self.submission(change);
        if !self.judge.exercise.course.tests.is_empty() {
            return self.fate_under_tests(&submission);
        }
        let Some(build) = self.build(&submission)? else { return Ok(Fate::Unbuilt) };
        for (time, trial) in &self.trials {
            let case = self.judge.case(&self.runner(&build, *time), trial, &Cancel::default());
            match case.verdict {
                Verdict::Pass => {}
                Verdict::Error => {
                    bail!("cannot judge a mutant on {}: {}", case.name, case.message())
                }
                _ => return Ok(Fate::Killed),
            }
        }
        Ok(Fate::Survived)
    }

    /// Like `fate`, for an exercise with unit tests. Each test file runs as a whole, with the usual
    /// limits and not the shortened ones.
    fn fate_under_tests(&self, submission: &Submission) -> Result<Fate> {
        let trials: Vec<_> = self.trials.iter().map(|(_, trial)| trial.clone()).collect();
        let schedule = Schedule { trials: &trials, jobs: 1, cancel: &Cancel::default() };
        let judged = self.judge.judge(submission, &schedule, |case| {
            if case.verdict != Verdict::Pass {
                schedule.cancel.cancel();
            }
        });
        match judged {
            _ if schedule.cancel.is_cancelled() => Ok(Fate::Killed),
            Ok(outcome) if outcome.refusal.is_some() => Ok(Fate::Unbuilt),
            judged => judged.map(|_| Fate::Survived),
        }
    }

    /// Returns `None` for a mutant that does not build.
    fn build(&self, submission: &Submission) -> Result<Option<Build>> {
        match self.judge.build(submission, Purpose::Verdict, &Cancel::default()) {
            Ok(build) if build.syntax_error().is_none() => Ok(Some(build)),
            Ok(_) | Err(BuildError::Rejected(_)) => Ok(None),
            Err(BuildError::Internal(error)) => Err(error),
        }
    }

    fn runner<'b>(&'b self, build: &'b Build, references_time: Duration) -> Runner<'b> {
        let usual = self.judge.exercise.limits_for(build.language());
        let cpu = (references_time * TIME_FACTOR).max(LEAST_TIME).min(usual.cpu);
        Runner::new(&self.judge.engine.sandbox, build, Limits { cpu, ..usual })
    }

    /// Looks for an input on which a mutant that passed every case gives a wrong answer.
    fn examine(&self, change: &Change, search: &mut Search) -> Result<Finding> {
        let (index, mutant) = change;
        let file = self.reference.program.sources.all().nth(*index).map_or("", |file| &file.name);
        let found = |status, words: &str| {
            let message = format!("{}, and every case still passes{words}", mutant.change);
            Finding::new(status, &format!("{file}:{}", mutant.line), message)
        };
        let build = if search.has_inputs()? { self.build(&self.submission(change))? } else { None };
        let Some(build) = build else {
            return Ok(found(FindingStatus::Warning, "; no other input can be made to try it on"));
        };
        let quickest = self.trials.first().map_or(Duration::ZERO, |(time, _)| *time);
        let runner = self.runner(&build, quickest);
        if search.is_caught_already(&runner) {
            return Ok(found(FindingStatus::Fault, ". A case above catches this too"));
        }
        let Some(mut trial) = search.find(&runner)? else {
            return Ok(found(FindingStatus::Warning, "; no input was found on which that matters"));
        };
        trial.case.name = format!("mutant {} of line {}", search.found_count(), mutant.line);
        let table = written_case::to_paste(self.judge.exercise, &trial)?;
        Ok(Finding { to_paste: table, ..found(FindingStatus::Fault, ". Add this case:") })
    }
}
