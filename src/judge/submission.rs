//! Runs all the cases of one submission, in order: those of each build, and then the rules.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::cache::DAMAGED_CACHE;
use harness_base::parallel;
use harness_languages::{BuildError, CompileError, Program};
use harness_sandbox::Cancel;

use super::building::Purpose;
use super::file_run::FileRun;
use super::project::ProjectRun;
use super::rules::RuleJudge;
use super::sanitizers::Checked;
use super::skipping::FailedGroups;
use super::{Judge, Schedule, case, layout};
use crate::compile::Build;
use crate::exercise::{OtherNames, TestFile, Trial};
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Outcome, Verdict};
use crate::run::RunFailure;
use crate::submission::Submission;

impl Judge<'_> {
    /// Adds every case to the outcome.
    pub(super) fn fill(
        &self,
        outcome: &mut Outcome,
        submission: &Submission,
        schedule: &Schedule,
        each: &mut dyn FnMut(&CaseOutcome),
    ) -> Result<(), BuildError> {
        outcome.notes.extend(self.note_on_name(submission)?);
        outcome.notes.extend(submission.guesses.iter().map(|guess| format!("{guess}.")));
        outcome.notes.extend(submission.note_on_magics());
        outcome.notes.extend(submission.project().iter().flat_map(|it| it.notes.clone()));
        let (trials, rules) = schedule
            .trials
            .split_at(schedule.trials.partition_point(|trial| trial.case.rule().is_none()));
        let schedule = &Schedule { trials, ..*schedule };
        if trials.is_empty() {
            // Only rules are to be judged. The code is still built, because code that does not
            // compile must earn no points from rules.
            self.build_for(
                submission,
                self.exercise.course.tests.first(),
                Purpose::Verdict,
                schedule.cancel,
            )?;
        }
        // Each test file has a build of its own. The cases of a failed build are not reported until
        // some build succeeds. If none does, the whole submission gets one compile error instead.
        let file_of = |trial: &Trial| self.exercise.course.test_file(&trial.case);
        let path_of = |trial: &Trial| file_of(trial).map(|file| &file.path);
        let mut unbuilt = Vec::new();
        for trials in schedule.trials.chunk_by(|one, next| path_of(one) == path_of(next)) {
            let is_late = |case: &CaseOutcome| case.verdict == Verdict::TimeLimit;
            if self.stops_at_time_limit && outcome.cases.iter().any(is_late) {
                let skipped = trials.iter().map(|trial| case::outcome(trial, None));
                outcome.cases.extend(skipped.inspect(|case| each(case)));
                continue;
            }
            let (file, schedule) = (file_of(&trials[0]), &Schedule { trials, ..*schedule });
            let build = match self.build_for(submission, file, Purpose::Verdict, schedule.cancel) {
                Err(BuildError::Rejected(error)) => {
                    unbuilt.push((trials, error));
                    continue;
                }
                built => built?,
            };
            let Some(error) = self.syntax_error(&build, submission, file, schedule.cancel)? else {
                outcome.cases.extend(case::unbuilt(unbuilt.drain(..)).inspect(|case| each(case)));
                self.fill_from(build, outcome, submission, schedule, each)?;
                continue;
            };
            // One of the student's files has a syntax error. Tests that do not import that file can
            // still pass, as they would if run by hand, so the tests are run anyway.
            let mut tried = self.unjudged(Some(submission), trials, None);
            self.fill_from(build, &mut tried, submission, schedule, &mut |_| {})?;
            if tried.passed() == 0 && tried.score() == Some(0.0) {
                unbuilt.push((trials, error));
                continue;
            }
            let cases = case::unbuilt(unbuilt.drain(..)).chain(tried.cases);
            outcome.cases.extend(cases.inspect(|case| each(case)));
            // A visible case has its own note about each cell of a notebook that cannot be loaded.
            let is_in_cell = error.place.as_ref().is_some_and(|place| place.cell.is_some());
            if !is_in_cell || trials.iter().all(|trial| trial.case.hidden) {
                outcome.notes.push(format!("This cannot be loaded: {}", error.summary()));
            }
            outcome.notes.extend(tried.notes);
        }
        let plainest = unbuilt
            .iter()
            .min_by_key(|(trials, _)| file_of(&trials[0]).is_some_and(|file| file.hidden));
        if let Some((_, error)) = plainest
            && outcome.cases.is_empty()
        {
            return Err(error.clone().into());
        }
        outcome.cases.extend(case::unbuilt(unbuilt.into_iter()).inspect(|case| each(case)));
        Ok(self.add_rules(outcome, submission, schedule, rules, each)?)
    }

    /// Returns the student's syntax error, if the build succeeded in spite of one. Returns `Err` if
    /// the error is the course's or the machine's fault.
    fn syntax_error(
        &self,
        build: &Build,
        submission: &Submission,
        tests: Option<&TestFile>,
        cancel: &Cancel,
    ) -> Result<Option<CompileError>> {
        let Some((error, program)) = build.syntax_error().zip(submission.program()) else {
            return Ok(None);
        };
        match self.blame(program, tests, cancel).for_build(error.clone()) {
            BuildError::Rejected(error) => Ok(Some(error)),
            BuildError::Internal(fault) => Err(fault),
        }
    }

    /// Runs the cases that use this build, and adds them to the outcome.
    fn fill_from(
        &self,
        build: Build,
        outcome: &mut Outcome,
        submission: &Submission,
        schedule: &Schedule,
        each: &mut dyn FnMut(&CaseOutcome),
    ) -> Result<(), BuildError> {
        let tests = self.exercise.course.test_file(&schedule.trials[0].case);
        let (mut first, mut reported) = (Some(build), 0);
        // A failure counts only if the cached build is undamaged. If it is damaged, it is built
        // again, and the cases are run once more.
        for _ in 0..2 {
            let again = || self.build_for(submission, tests, Purpose::Verdict, schedule.cancel);
            let build = first.take().map_or_else(again, Ok)?;
            let (mut seen, mut is_intact) = (0, None);
            let cases = self.run_cases(submission, &build, schedule, &mut |case| {
                seen += 1;
                if case.verdict != Verdict::Pass {
                    is_intact.get_or_insert_with(|| build.is_intact());
                }
                if is_intact != Some(false) && seen > reported {
                    reported = seen;
                    each(case);
                }
            });
            if schedule.cancel.is_cancelled() {
                return Err(anyhow!("the run was cancelled").into());
            }
            if (cases.is_ok() && is_intact.is_none()) || build.is_intact() {
                outcome.notes.extend_from_slice(build.notes());
                let cases = cases?;
                if cases.iter().any(|case| case.verdict != Verdict::Pass) {
                    outcome.notes.extend_from_slice(build.failure_notes());
                    if let Some(program) = submission.program() {
                        outcome.notes.extend(self.notes_on_hidden(program, &build, &cases));
                        outcome.notes.extend(self.review_course(&cases, program, tests, schedule)?);
                    }
                } else if let Some(program) = submission.program() {
                    outcome.notes.extend(self.notes_on_luck(program, &build));
                }
                outcome.cases.extend(cases);
                return Ok(());
            }
        }
        Err(anyhow!(DAMAGED_CACHE).into())
    }

    fn add_rules(
        &self,
        outcome: &mut Outcome,
        submission: &Submission,
        schedule: &Schedule,
        rules: &[Trial],
        each: &mut dyn FnMut(&CaseOutcome),
    ) -> Result<()> {
        if rules.is_empty() {
            return Ok(());
        }
        // The cases that a student saved come last. They are left out here, so that they cannot
        // change whether a rule passes.
        let count = schedule.trials.partition_point(|trial| !trial.case.is_saved);
        let ran = (&schedule.trials[..count], &outcome.cases[..count]);
        let judge = (submission.program()).map(|program| {
            RuleJudge::new(self.checked(program, schedule.cancel), ran, schedule.jobs)
        });
        let mut judged = Vec::new();
        for trial in rules {
            let detail = match self.rule_by_command(submission, trial, schedule.cancel) {
                Some(detail) => detail,
                None => {
                    let judge = judge.as_ref().context(
                        "rules are judged by the source, so give that rather than an executable",
                    )?;
                    let fault = trial.case.rule().and_then(|rule| judge.fault(rule));
                    Detail { fault, ..Detail::default() }
                }
            };
            ensure!(!schedule.cancel.is_cancelled(), "the run was cancelled");
            let case = case::outcome(trial, Some(detail));
            each(&case);
            judged.push(case);
        }
        outcome.cases.extend(judged);
        Ok(())
    }

    pub(super) fn note_on_name(
        &self,
        submission: &Submission,
    ) -> Result<Option<String>, CompileError> {
        let name = &submission.name;
        match submission.name_wanted(self.exercise) {
            Some(wanted) if self.exercise.other_names == OtherNames::Refused => {
                Err(CompileError::new(
                    format!("the file must be named {wanted}, not {name}"),
                    "Rename it.",
                ))
            }
            wanted => Ok(wanted
                .map(|wanted| format!("The exercise asks for {wanted}, but {name} was graded."))),
        }
    }

    /// Runs every case, in order. Returns `Rejected` if the first case shows that the exercise's
    /// only function is missing.
    fn run_cases(
        &self,
        submission: &Submission,
        build: &Build,
        schedule: &Schedule,
        each: &mut dyn FnMut(&CaseOutcome),
    ) -> Result<Vec<CaseOutcome>, BuildError> {
        let runner =
            self.runner(build).expecting(schedule.trials.len().div_ceil(schedule.jobs.max(1)));
        let cancel = schedule.cancel.child();
        if let Some(project) = self.exercise.project() {
            let jobs = if project.shares_folder { 1 } else { schedule.jobs };
            let (schedule, project_run) = (&Schedule { jobs, ..*schedule }, ProjectRun::default());
            let run = |trial: &Trial| project_run.case(self, &runner, trial, &cancel);
            return self.take_cases((submission, build), schedule, &cancel, &run, each);
        }
        let file = self.exercise.course.test_file(&schedule.trials[0].case);
        let Some(file) = file.filter(|file| !file.is_isolated) else {
            let run = |trial: &Trial| Ok(self.case(&runner, trial, &cancel));
            return self.take_cases((submission, build), schedule, &cancel, &run, each);
        };
        std::thread::scope(|scope| {
            let file_run =
                FileRun::start(scope, &runner, (self.exercise, file), schedule.trials, &cancel);
            let schedule = &Schedule { jobs: 1, ..*schedule };
            let run = |trial: &Trial| file_run.case(trial);
            self.take_cases((submission, build), schedule, &cancel, &run, each)
        })
    }

    /// Calls `run` on the trials in parallel, and collects and reports the results in order.
    /// `cancel` is used to stop the runs that are no longer needed.
    fn take_cases(
        &self,
        (submission, build): (&Submission, &Build),
        schedule: &Schedule,
        cancel: &Cancel,
        run: &(dyn Fn(&Trial) -> Result<CaseOutcome> + Sync),
        each: &mut dyn FnMut(&CaseOutcome),
    ) -> Result<Vec<CaseOutcome>, BuildError> {
        let (failed, mut cases) = (FailedGroups::among(schedule.trials), Vec::new());
        let language = submission.language();
        let run = |trial: &Trial| {
            if failed.rule_out(trial) {
                return Ok(None);
            }
            let _running = self.running.start(&trial.case.name);
            let case = run(trial)?;
            let case = self.test_without_checks(submission, trial, &case, cancel).unwrap_or(case);
            self.controlled(language, trial, case, cancel).map(Some)
        };
        let mut is_explained = false;
        let stopped = parallel::in_order(schedule.trials, schedule.jobs, run, |ran| {
            let trial = &schedule.trials[cases.len()];
            let mut case = match ran {
                Ok(ran) => failed.settle(trial, ran),
                Err(fault) => {
                    cancel.cancel();
                    return ControlFlow::Break(Some(BuildError::Internal(fault)));
                }
            };
            let no_entry = if cases.is_empty() { self.no_entry_at_all(&case) } else { None };
            let is_last = (self.exercise.growing || self.stops_at_time_limit)
                && case.verdict == Verdict::TimeLimit;
            if no_entry.is_none() && !cancel.is_cancelled() {
                if is_last {
                    cancel.cancel();
                }
                if !case.hidden
                    && case.fault().is_some()
                    && !std::mem::replace(&mut is_explained, true)
                {
                    self.running.explaining(&mut case, |case| {
                        self.explain((submission, build), trial, case, schedule.cancel);
                    });
                }
                case::show_stopped_cells(&mut case);
                each(&case);
                cases.push(case);
                if !is_last {
                    return ControlFlow::Continue(());
                }
            }
            cancel.cancel();
            ControlFlow::Break(no_entry.map(BuildError::Rejected))
        });
        if let Some(error) = stopped.break_value().flatten() {
            return Err(error);
        }
        if schedule.cancel.is_cancelled() {
            return Ok(cases);
        }
        for trial in &schedule.trials[cases.len()..] {
            let skipped = case::outcome(trial, None);
            each(&skipped);
            cases.push(skipped);
        }
        Ok(cases)
    }

    /// Returns a compile error if the exercise asks for a single function, and this case failed
    /// because that function is missing. For a hidden case the error has a fixed message, since the
    /// student's code could leak the hidden input through the original message.
    fn no_entry_at_all(&self, case: &CaseOutcome) -> Option<CompileError> {
        let wanted = self.exercise.api()?.sole()?;
        let CaseFailure::Run(RunFailure::NoEntry(error)) = case.fault()? else { return None };
        // A stopped cell may be why the function is missing, and only a case can show that.
        if !case.detail.as_ref()?.stopped_cells.is_empty() {
            return None;
        }
        let bare = || {
            CompileError::new(
                format!("there is no function {}", wanted.name),
                format!("The exercise calls {wanted}"),
            )
        };
        Some(if case.hidden { bare() } else { error.clone() })
    }

    /// Returns notes on a failure that involves the course's code. Returns `Err` if a crash is the
    /// fault of the course's code or of the machine.
    fn review_course(
        &self,
        cases: &[CaseOutcome],
        program: &Program,
        tests: Option<&TestFile>,
        schedule: &Schedule,
    ) -> Result<Vec<String>> {
        for case in cases.iter().filter(|case| case.fault().is_some()) {
            for cell in case.detail.iter().flat_map(|detail| &detail.stopped_cells) {
                self.blame(program, tests, schedule.cancel)
                    .excuse_crash(&cell.error, case.hidden)?;
            }
        }
        let mut notes = Vec::new();
        let crashes =
            cases.iter().zip(schedule.trials).filter_map(|(case, trial)| match case.fault()? {
                CaseFailure::Run(RunFailure::Crash(crashed)) => Some((crashed, trial)),
                _ => None,
            });
        for (crashed, trial) in crashes.clone() {
            self.blame(program, tests, schedule.cancel).excuse_crash(crashed, trial.case.hidden)?;
        }
        if let Some((crashed, trial)) = crashes.min_by_key(|(_, trial)| trial.case.hidden) {
            notes.extend(self.blame(program, tests, schedule.cancel).for_crash(crashed, trial));
        }
        notes.extend(layout::notes(self.exercise, program, tests));
        Ok(notes)
    }

    pub(super) fn checked<'b>(&'b self, program: &'b Program, cancel: &'b Cancel) -> Checked<'b> {
        Checked {
            engine: self.engine,
            exercise: self.exercise,
            check: &self.check,
            program,
            cancel,
        }
    }
}
