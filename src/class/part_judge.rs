//! Grades one part for one student after another, and reuses a stored result where nothing has
//! changed.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::Result;
use harness_base::cache::Key;
use harness_languages::Remark;
use harness_sandbox::Cancel;

use super::choose::{Choice, Chosen};
use super::record::PartRecord;
use crate::assignment::Part;
use crate::compile::Engine;
use crate::exercise::Trial;
use crate::judge::{self, Judge, MEMORY_UNCHECKED, Oracle, Schedule};
use crate::outcome::{CaseFailure, Outcome, Verdict, WhyNotRun};
use crate::report::terminal;
use crate::run::RunFailure;
use crate::score::GradedPart;
use crate::submission::Submission;

pub struct PartJudge<'a> {
    judge: Judge<'a>,
    trials: Vec<Trial>,
    points: Option<f64>,
    lacks_reference: bool,
    /// A hash of all that decides a result, apart from the submission and the machine.
    pub(super) rules: String,
    /// The outcomes of submissions that did not compile, by their key. The build cache holds only
    /// successes.
    rejected: Mutex<HashMap<String, Outcome>>,
}

const NO_SANITIZERS: &str = "memory was not checked, so a memory error may have passed; `harness test --check-memory` says why. Mend that, and grade with --fresh";
/// The most outcomes that `rejected` keeps. Common submissions, such as an untouched starter, are
/// likely to be seen before it fills up.
const MAX_REJECTED: usize = 200;

impl<'a> PartJudge<'a> {
    pub fn new(engine: &'a Engine, part: &'a Part, strict: bool, jobs: usize) -> Result<Self> {
        let exercise = &part.exercise;
        let trials = Oracle::new(engine, exercise).trials(&exercise.cases, jobs)?;
        Ok(Self {
            judge: Judge::new(engine, exercise, strict)?,
            rules: judge::regrade_key(exercise, &trials, strict).hex(),
            trials,
            points: part.points,
            lacks_reference: exercise.project().is_some() && !exercise.has_reference()?,
            rejected: Mutex::default(),
        })
    }

    pub fn id(&self) -> &str {
        &self.judge.exercise.id
    }

    pub(super) fn points(&self) -> f64 {
        self.points.unwrap_or_else(|| self.unjudged().graded.outcome.max_score)
    }

    pub(super) fn unjudged(&self) -> PartRecord {
        PartRecord::unjudged(GradedPart::unjudged(self.judge.unjudged(None, &self.trials, None)))
    }

    /// Fills in `new`, a placeholder record from `unjudged`, with the part's result. Returns true
    /// if the `old` result was reused instead of grading again.
    pub(super) fn fill(
        &self,
        new: &mut PartRecord,
        choice: Choice,
        old: Option<&PartRecord>,
        jobs: usize,
    ) -> Result<bool> {
        let reason = match choice {
            Choice::Grade(chosen) => return self.grade(new, chosen, old, jobs),
            Choice::Nothing(reason) => reason,
            Choice::Undecided(reason, candidates) => {
                (new.graded.is_undecided, new.graded.sources) = (true, candidates);
                reason
            }
        };
        new.graded.outcome.refusal = Some(WhyNotRun::Missing(reason));
        Ok(old.is_some_and(|old| old.graded == new.graded))
    }

    fn grade(
        &self,
        new: &mut PartRecord,
        chosen: Chosen,
        old: Option<&PartRecord>,
        jobs: usize,
    ) -> Result<bool> {
        new.lacks_reference = self.lacks_reference;
        let (Chosen { submission, guesses, doubt }, graded) = (chosen, &mut new.graded);
        graded.attention = guesses;
        graded.outcome = self.judge.unjudged(Some(&submission), &self.trials, None);
        graded.sources = submission.sources();
        graded.is_starter = submission.is_starter(self.judge.exercise)?;
        let key = &*new.key.insert(self.key(&submission)?);
        let reusable =
            old.filter(|old| old.key.as_ref() == Some(key)).map(|old| &old.graded.outcome);
        let reusable = reusable.filter(|outcome| outcome.verdict() != Verdict::Error);
        let same_rejection = || self.rejected.lock().ok()?.get(key).cloned();
        let schedule = Schedule { trials: &self.trials, jobs, cancel: &Cancel::default() };
        graded.outcome = match reusable.cloned().or_else(same_rejection) {
            Some(outcome) => outcome,
            None => {
                let mut outcome = self.judge.judge(&submission, &schedule, |_| {})?;
                self.locate_crash(&submission, &mut outcome);
                outcome
            }
        };
        if graded.outcome.verdict() != Verdict::Pass {
            graded.attention.extend(
                doubt.into_iter().chain(submission.guesses.iter().map(ToString::to_string)),
            );
        }
        if graded.outcome.notes.iter().any(|note| note == MEMORY_UNCHECKED) {
            graded.attention.push(NO_SANITIZERS.to_owned());
        }
        if let (Verdict::CompileError, Ok(mut rejected)) =
            (graded.outcome.verdict(), self.rejected.lock())
            && rejected.len() < MAX_REJECTED
        {
            rejected.insert(key.clone(), graded.outcome.clone());
        }
        new.feedback = terminal::plain(self.judge.exercise, &graded.outcome.concealed());
        new.revealed = Some(terminal::plain(self.judge.exercise, &graded.outcome))
            .filter(|revealed| *revealed != new.feedback);
        Ok(reusable.is_some())
    }

    /// Runs the first failed case again under sanitizers, if it crashed at an unknown line, as C and
    /// C++ do. The line goes into the case's detail, so that of a hidden case stays hidden.
    fn locate_crash(&self, submission: &Submission, outcome: &mut Outcome) {
        let mut cases = outcome.cases.iter_mut().zip(&self.trials);
        let Some((case, trial)) = cases.find(|(case, _)| case.fault().is_some()) else { return };
        let Some(detail) = &mut case.detail else { return };
        let Some(CaseFailure::Run(RunFailure::Crash(crashed))) = &detail.fault else { return };
        if crashed.place.is_some() {
            return;
        }
        let mut trial = trial.clone();
        trial.case.hidden = false;
        if let Some(found) = self.judge.investigate(submission, &trial, &Cancel::default())
            && found.place.is_some()
        {
            detail.suspects.push(Remark { place: found.place, ..Remark::new(found.cause) });
        }
    }

    fn key(&self, submission: &Submission) -> Result<String> {
        let engine = self.judge.engine;
        let mut key = Key::new(&self.rules).with(format!("{:?}", engine.sandbox.protection()));
        if let Some(program) = submission.program() {
            key = key
                .with(&engine.toolchain(program.language)?.identity)
                .with_all(program.sources.all().flat_map(|file| [&file.name, &file.text]));
        }
        let exercise = self.judge.exercise;
        if exercise.project().is_some() || exercise.rule_commands().next().is_some() {
            let project = submission.project().map(|project| (&project.files, &project.notes));
            key = key.with(engine.toolbox(exercise).identity()).with(format!("{project:?}"));
        }
        Ok(key
            .with(&submission.name)
            .with_all(submission.guesses.iter().map(ToString::to_string))
            .hex())
    }
}
