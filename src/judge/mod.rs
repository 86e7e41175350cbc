//! The pipeline: build a submission, run it on each case, check each answer. Every command that
//! grades comes through here.

mod autograder;
mod blame;
mod building;
mod case;
mod control;
mod doubt;
mod explain;
mod file_run;
mod given;
mod group_scores;
mod held_cases;
mod layout;
pub mod listing;
mod memory_errors;
mod mistakes;
mod oracle;
mod own_code;
mod pace;
mod project;
mod regrade;
mod retrace;
mod rules;
mod running;
mod sanitizers;
mod skipping;
mod student_tests;
mod submission;
pub mod timing;
mod unchecked;
mod watching;
mod wrong_answer;

use std::path::PathBuf;

use anyhow::Result;
pub use building::Purpose;
pub use control::ISOLATE;
use harness_languages::{BuildError, Program, SourceLine};
use harness_sandbox::{Cancel, Limits};
pub use memory_errors::MEMORY_UNCHECKED;
pub use mistakes::fingerprint;
pub use oracle::{Oracle, Unanswered};
pub use regrade::key as regrade_key;
pub use running::RunningCases;
pub use watching::failed;

use self::blame::Blame;
use self::held_cases::HeldCases;
use crate::check::{Check, Difference};
use crate::compile::{Build, Engine};
pub use crate::exercise::Trial;
use crate::exercise::{Exercise, TestFile};
use crate::outcome::{self, CaseFailure, CaseOutcome, Detail, Outcome, Verdict, WhyNotRun};
use crate::run::{Crashed, RunFailure, Runner};
use crate::submission::{Submission, SubmittedCode};

pub struct Judge<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub running: RunningCases,
    check: Check<'a>,
    is_explaining: bool,
    stops_at_time_limit: bool,
    /// The paths of the student's files, relative to their working folder, for use in the commands
    /// that a report suggests. They are set by `explaining`.
    student_files: Vec<PathBuf>,
    runs_controls: bool,
    controls: control::Controls,
    project_control: project::ProjectControl,
}

/// How one submission is to be run.
pub struct Schedule<'a> {
    pub trials: &'a [Trial],
    /// How many cases run at once.
    pub jobs: usize,
    pub cancel: &'a Cancel,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a Engine, exercise: &'a Exercise, strict: bool) -> Result<Self> {
        Ok(Self {
            engine,
            exercise,
            check: Check::new(engine, exercise, strict)?,
            running: RunningCases::default(),
            is_explaining: false,
            stops_at_time_limit: false,
            student_files: Vec::new(),
            runs_controls: true,
            controls: control::Controls::default(),
            project_control: project::ProjectControl::default(),
        })
    }

    /// Turns on extra explanations, for a student who is waiting for the result. The first case
    /// that exceeds a limit is run again to find the line where it stopped. A submission that
    /// passes gets notes on code that may work only by luck. `student_files` are the paths to use
    /// in the commands that the report suggests.
    pub fn explaining(self, student_files: Vec<PathBuf>) -> Self {
        Self { is_explaining: true, student_files, ..self }
    }

    /// Sets whether to skip all cases after the first timeout. If cases are skipped, the score is
    /// incomplete and must not be used as a grade.
    pub fn stopping_at_time_limit(self, stops_at_time_limit: bool) -> Self {
        Self { stops_at_time_limit, ..self }
    }

    /// Stops checking whether the reference fails a case too. Failures are then reported as they
    /// are, and not turned into `error`, which is what an author needs to see.
    pub fn without_controls(self) -> Self {
        Self { runs_controls: false, ..self }
    }

    /// Judges a submission. `each` is called with every case as it finishes, in order. Memory
    /// checks run afterwards, so a case that `each` saw pass may still fail in the outcome. The
    /// outcome includes the details of hidden cases.
    pub fn judge(
        &self,
        submission: &Submission,
        schedule: &Schedule,
        mut each: impl FnMut(&CaseOutcome),
    ) -> Result<Outcome> {
        let mut held = HeldCases::new(self.exercise, schedule.trials, &mut each);
        let outcome = self.judge_without_holding(submission, schedule, |case| held.add(case));
        held.release(outcome.as_ref().is_ok_and(|outcome| outcome.looks_like.is_some()));
        outcome
    }

    /// Like `judge`, but calls `each` for every case without waiting to see whether the submission
    /// matches a known mistake (see `HeldCases`). So `each` may see guesses at the cause of a
    /// failure that the final outcome drops.
    fn judge_without_holding(
        &self,
        submission: &Submission,
        schedule: &Schedule,
        mut each: impl FnMut(&CaseOutcome),
    ) -> Result<Outcome> {
        match &self.exercise.course.student_tests {
            Some(tests) => self.judge_code_and_tests(tests, submission, schedule, &mut each),
            None => self.judge_code(submission, schedule, each),
        }
    }

    /// Judges every case but those about the student's own tests.
    fn judge_code(
        &self,
        submission: &Submission,
        schedule: &Schedule,
        mut each: impl FnMut(&CaseOutcome),
    ) -> Result<Outcome> {
        let mut outcome = self.unjudged(Some(submission), schedule.trials, None);
        let filled = self.while_building_memory_checks(submission, schedule, || {
            self.fill(&mut outcome, submission, schedule, &mut each)?;
            Ok(outcome.passed())
        });
        match filled {
            Ok(()) => {
                self.apply_memory_checks(&mut outcome, submission, schedule)?;
                group_scores::add_up(schedule.trials, &mut outcome.cases);
                self.name_known_mistake(&mut outcome, submission, schedule.trials);
            }
            Err(BuildError::Rejected(error)) => {
                outcome.refusal = Some(WhyNotRun::Compile(self.with_advice(submission, error)))
            }
            Err(BuildError::Internal(error)) => return Err(error),
        }
        // The sandbox stops confining if the toolchain fails its trial, which comes with the build.
        outcome.protection = self.engine.sandbox.protection();
        self.weigh_doubts(&outcome, submission, schedule)?;
        Ok(outcome)
    }

    /// Makes an outcome with no case in it.
    pub fn unjudged(
        &self,
        submission: Option<&Submission>,
        trials: &[Trial],
        refusal: Option<WhyNotRun>,
    ) -> Outcome {
        Outcome {
            exercise: self.exercise.id.clone(),
            file: submission.map(|submission| submission.name.clone()),
            language: submission
                .and_then(Submission::language)
                .map(|language| language.id.to_owned()),
            max_score: outcome::total(trials.iter().map(|trial| trial.case.points)),
            refusal,
            cases: Vec::new(),
            notes: Vec::new(),
            looks_like: None,
            protection: self.engine.sandbox.protection(),
        }
    }

    pub fn build(
        &self,
        submission: &Submission,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Build, BuildError> {
        self.build_for(submission, None, purpose, cancel)
    }

    fn build_for(
        &self,
        submission: &Submission,
        tests: Option<&TestFile>,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Build, BuildError> {
        let program = match &submission.code {
            SubmittedCode::Source(program) => program,
            SubmittedCode::Project(project) => return self.build_project(&project.files, cancel),
            SubmittedCode::Executable(path) => {
                return Ok(Build::Ready(path.clone(), building::assets(self.exercise, None)?));
            }
        };
        if let Some(error) = self.exercise.excess_of_code(program) {
            return Err(error.into());
        }
        match building::build_for(self.engine, self.exercise, program, tests, purpose, cancel) {
            Err(BuildError::Rejected(error)) => {
                Err(self.blame(program, tests, cancel).for_build(error))
            }
            built => built,
        }
    }

    fn blame<'b>(
        &'b self,
        program: &'b Program,
        tests: Option<&'b TestFile>,
        cancel: &'b Cancel,
    ) -> Blame<'b> {
        Blame { engine: self.engine, exercise: self.exercise, program, tests, cancel }
    }

    pub fn runner<'b>(&'b self, build: &'b Build) -> Runner<'b> {
        building::runner(self.engine, self.exercise, build)
    }

    /// Runs and checks one case. If the harness itself fails, the case gets the verdict `error`.
    ///
    /// A result from a shared runtime is used only if it is a pass. Otherwise the case is run again
    /// in a fresh process. Removing a student's demo code must never cause a failure, so a case
    /// also passes if it passes with that code left in.
    pub fn case(&self, runner: &Runner, trial: &Trial, cancel: &Cancel) -> CaseOutcome {
        let passes = |case: &CaseOutcome| case.verdict == Verdict::Pass;
        let hosted = runner.hosted(trial).map(|hosted| self.attempt(&hosted, trial, cancel));
        if let Some(mut case) = hosted.filter(passes) {
            case.detail.iter_mut().for_each(|detail| detail.is_shared = true);
            return case;
        }
        let case = self.attempt(runner, trial, cancel);
        // A unit test is not retried here, because its runner has already made any second try.
        if passes(&case) || trial.case.test().is_some() {
            return case;
        }
        if let Some(cut) = runner.second_try() {
            let mut second = self.attempt(&cut, trial, cancel);
            if passes(&second) {
                return second;
            }
            if is_nearer_the_cause(&second, &case, &cut) {
                let notes = second.detail.iter_mut().map(|detail| &mut detail.notes);
                notes.for_each(|notes| notes.extend(runner.second_try_note()));
                return second;
            }
        }
        let uncut = runner.uncut().map(|uncut| self.attempt(&uncut, trial, cancel));
        uncut.filter(passes).unwrap_or(case)
    }

    fn attempt(&self, runner: &Runner, trial: &Trial, cancel: &Cancel) -> CaseOutcome {
        let case = case::checked(self.exercise, &self.check, runner, trial, cancel).unwrap_or_else(
            |error| {
                let fault = Some(CaseFailure::Error(format!("{error:#}")));
                case::outcome(trial, Some(Detail { fault, ..Detail::default() }))
            },
        );
        self.pass_without_checks(runner, trial, &case, cancel).unwrap_or(case)
    }

    /// Runs a failed case again with sanitizers, if the language has them, and returns the error
    /// that they report. This is only advice, and never changes a verdict.
    pub fn investigate(
        &self,
        submission: &Submission,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Option<Crashed> {
        if trial.case.test_goal().is_some() {
            return None;
        }
        submission
            .language()
            .filter(|language| language.runtime.instrumentable && !trial.case.hidden)?;
        let build = self
            .build_for(
                submission,
                self.exercise.course.test_file(&trial.case),
                Purpose::Diagnosis,
                cancel,
            )
            .ok()?;
        let plain = self.exercise.limits_for(build.language());
        // Instrumented code is several times slower and uses more memory, so the limits are raised.
        let roomy =
            Limits { cpu: plain.cpu * 3, wall: plain.wall * 3, memory: plain.memory * 4, ..plain };
        let runner = Runner::new(&self.engine.sandbox, &build, roomy);
        if !trial.case.checker.is_interactive() {
            return runner.finding(&trial.input, cancel).ok()?;
        }
        match self.check.run(&runner, trial, cancel).ok()?.0.failure? {
            RunFailure::Crash(crashed) if crashed.place.is_some() => Some(crashed),
            _ => None,
        }
    }
}

/// Decides which failure to report when a script fails both as `written` and with its top-level
/// statements `cut`. Returns true if the `cut` failure is the more informative. It is not always,
/// since removing statements can itself cause a crash, or remove all the script's output.
fn is_nearer_the_cause(cut: &CaseOutcome, written: &CaseOutcome, cut_runner: &Runner) -> bool {
    let crash = |case: &CaseOutcome| match case.fault() {
        Some(CaseFailure::Run(RunFailure::Crash(crashed))) => Some(crashed.clone()),
        _ => None,
    };
    let has_printed_nothing =
        matches!(cut.fault(), Some(CaseFailure::Answer(found)) if **found == Difference::NoOutput);
    let Some(cut_crash) = crash(cut) else { return !has_printed_nothing };
    let Some(written_crash) = crash(written) else { return false };
    let is_kept = |code: &String, place: &SourceLine| {
        let sources = cut_runner.program().map(|program| &program.sources);
        let own = sources.and_then(|it| it.others.iter().find(|file| file.name == place.file));
        own.is_some_and(|file| file.text.contains(code))
    };
    match (&written_crash.code, &written_crash.place) {
        _ if cut_crash.place == written_crash.place => false,
        (Some(code), Some(place)) => !is_kept(code, place),
        _ => true,
    }
}
