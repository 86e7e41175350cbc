//! The pipeline: build a submission, run it on each case, check each answer. Every command that
//! grades comes through here.

mod detail;
mod mistakes;
mod oracle;
pub mod timing;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

pub use mistakes::fingerprint;
pub use oracle::{Oracle, Trial};

use crate::check::Check;
use crate::compile::{Build, Machine};
use crate::exercise::Exercise;
use crate::language::{CompileError, Job, Program};
use crate::outcome::{self, CaseFailure, CaseOutcome, Detail, Outcome, Verdict, WhyNotRun};
use crate::parallel;
use crate::run::{Crashed, RunFailure, Runner};
use crate::sandbox::{Cancel, Limits};
use crate::submission::{Code, Submission};

pub struct Judge<'a> {
    pub machine: &'a Machine,
    pub exercise: &'a Exercise,
    check: Check<'a>,
}

/// How one submission is to be run.
pub struct Schedule<'a> {
    pub trials: &'a [Trial],
    /// How many cases run at once.
    pub jobs: usize,
    pub cancel: &'a Cancel,
}

impl<'a> Judge<'a> {
    pub fn new(machine: &'a Machine, exercise: &'a Exercise, strict: bool) -> Result<Self> {
        Ok(Self { machine, exercise, check: Check::new(machine, exercise, strict)? })
    }

    /// `each` sees every case as it finishes, in order. The outcome still holds hidden detail.
    pub fn judge(
        &self,
        submission: &Submission,
        schedule: &Schedule,
        mut each: impl FnMut(&CaseOutcome),
    ) -> Result<Outcome> {
        let mut outcome = self.unjudged(Some(submission), schedule.trials, None);
        if let Some(wanted) = submission.name_wanted(self.exercise) {
            let name = &submission.name;
            if self.exercise.require_file_name {
                let error = CompileError::new(
                    format!("the file must be named {wanted}, not {name}"),
                    "Rename it.",
                );
                return Ok(Outcome { refusal: Some(WhyNotRun::Compile(error)), ..outcome });
            }
            outcome.notes.push(format!("The exercise asks for {wanted}, but {name} was graded."));
        }
        let build = match self.build(submission, false, schedule.cancel)? {
            Ok(build) => build,
            Err(error) => {
                return Ok(Outcome { refusal: Some(WhyNotRun::Compile(error)), ..outcome });
            }
        };
        outcome.notes.extend_from_slice(build.notes());

        let runner = self.runner(&build);
        let cancel = schedule.cancel.child();
        let failures = Failures::among(schedule.trials);
        let _ = parallel::in_order(
            schedule.trials,
            schedule.jobs,
            |trial| (!failures.rule_out(trial)).then(|| self.case(&runner, trial, &cancel)),
            |case| {
                let case = failures.settle(&schedule.trials[outcome.cases.len()], case);
                if let (Some(CaseFailure::Run(RunFailure::NoEntry { found })), Some(wanted)) =
                    (case.fault(), self.exercise.signature())
                {
                    let error = CompileError::missing_entry(
                        &submission.name,
                        wanted,
                        found.iter().map(String::as_str),
                    );
                    outcome.refusal = Some(WhyNotRun::Compile(error));
                    outcome.cases.clear();
                } else if !cancel.is_cancelled() {
                    each(&case);
                    let stop = self.exercise.growing && case.verdict == Verdict::TimeLimit;
                    outcome.cases.push(case);
                    if !stop {
                        return ControlFlow::Continue(());
                    }
                }
                cancel.cancel();
                ControlFlow::Break(())
            },
        );
        ensure!(!schedule.cancel.is_cancelled(), "the run was cancelled");
        ensure!(
            outcome.verdict() == Verdict::Pass || build.is_intact(),
            "the build cache was deleted during the run; try again"
        );

        if outcome.refusal.is_none() {
            for skipped in
                schedule.trials[outcome.cases.len()..].iter().map(|trial| trial.outcome(None))
            {
                each(&skipped);
                outcome.cases.push(skipped);
            }
            outcome.looks_like = mistakes::recognise(self.exercise, schedule.trials, &outcome);
        }
        Ok(outcome)
    }

    /// An outcome with no case in it.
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
            protection: self.machine.sandbox.protection(),
        }
    }

    pub fn build(
        &self,
        submission: &Submission,
        instrumented: bool,
        cancel: &Cancel,
    ) -> Result<Result<Build, CompileError>> {
        match &submission.code {
            Code::Source(program) => {
                build(self.machine, self.exercise, program, instrumented, cancel)
            }
            Code::Executable(path) => Ok(Ok(Build::Ready(path.clone()))),
        }
    }

    pub fn runner<'b>(&'b self, build: &'b Build) -> Runner<'b> {
        Runner::new(&self.machine.sandbox, build, limits(self.exercise, build))
    }

    /// Runs and checks one case. A fault of ours is the case's `error`.
    pub fn case(&self, runner: &Runner, trial: &Trial, cancel: &Cancel) -> CaseOutcome {
        let detail = runner
            .run(&trial.input, cancel)
            .and_then(|run| detail::of(self.exercise, &self.check, trial, run));
        trial.outcome(Some(detail.unwrap_or_else(|error| Detail {
            fault: Some(CaseFailure::Error(format!("{error:#}"))),
            ..Detail::default()
        })))
    }

    /// What sanitizers say about a case that failed, if the language has them. Never a verdict.
    pub fn investigate(
        &self,
        submission: &Submission,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Option<Crashed> {
        submission.language().filter(|language| language.instrumentable && !trial.case.hidden)?;
        let build = self.build(submission, true, cancel).ok()?.ok()?;
        let plain = limits(self.exercise, &build);
        // Instrumented code is several times slower and larger.
        let roomy =
            Limits { cpu: plain.cpu * 3, wall: plain.wall * 3, memory: plain.memory * 4, ..plain };
        Runner::new(&self.machine.sandbox, &build, roomy).finding(&trial.input, cancel).ok()?
    }
}

/// A flag for each group of cases, raised once one of them has not passed.
struct Failures<'a>(HashMap<&'a str, AtomicBool>);

impl<'a> Failures<'a> {
    fn among(trials: &'a [Trial]) -> Self {
        let groups = trials.iter().filter_map(|trial| trial.case.group.as_deref());
        Self(groups.map(|group| (group, AtomicBool::new(false))).collect())
    }

    fn rule_out(&self, trial: &Trial) -> bool {
        let mut needed = trial.case.needs.iter().filter_map(|group| self.0.get(group.as_str()));
        needed.any(|failed| failed.load(Ordering::Relaxed))
    }

    /// Takes the cases in order. One that ran ahead of a failure is skipped all the same, so that
    /// the number of jobs changes no outcome.
    fn settle(&self, trial: &Trial, ran: Option<CaseOutcome>) -> CaseOutcome {
        let case = ran.filter(|_| !self.rule_out(trial)).unwrap_or_else(|| trial.outcome(None));
        if let Some(failed) = case.group.as_deref().and_then(|group| self.0.get(group)) {
            failed.fetch_or(case.verdict != Verdict::Pass, Ordering::Relaxed);
        }
        case
    }
}

/// Builds a solution with the exercise's flags, and its support files in place of any copies.
fn build(
    machine: &Machine,
    exercise: &Exercise,
    program: &Program,
    instrumented: bool,
    cancel: &Cancel,
) -> Result<Result<Build, CompileError>> {
    let mut sources = program.sources.clone();
    let folder =
        sources.main.name.rfind('/').map_or("", |slash| &program.sources.main.name[..=slash]);
    for file in exercise.support_for(program.language) {
        let name = format!("{folder}{}", file.name);
        sources.others.retain(|own| own.name != name);
        sources.others.extend(
            (name != sources.main.name).then(|| crate::source::SourceFile { name, ..file.clone() }),
        );
    }
    let flags = exercise.flags.get(program.language.id).map_or(&[][..], Vec::as_slice);
    machine.build(
        program.language,
        &Job { sources: &sources, api: exercise.api(), flags, instrumented },
        cancel,
    )
}

fn limits(exercise: &Exercise, build: &Build) -> Limits {
    exercise.limits_for(build.program().map(|program| program.language))
}
