//! One run of `harness test`: it judges each part, and prints the report and what to do next.
//! `--watch` repeats it at each save.

use anyhow::{Context, Result, ensure};
use harness_base::text;
use harness_sandbox::Cancel;

use super::console::{self, Console};
use super::inputs::chosen_cases;
use super::smaller_failure::Told;
use super::target::Work;
use super::test_options::{Format, Options};
use super::watch_mode::WatchMode;
use super::{
    Exit, Global, editor, follow_up, growth, long_case, own_cases, rerun, smaller_failure,
    test_parts,
};
use crate::assignment::Assignment;
use crate::compile::Engine;
use crate::exercise::Exercise;
use crate::judge::{Judge, Oracle, Schedule, Trial};
use crate::outcome::{CaseOutcome, Outcome, Verdict};
use crate::report::{self, assignment_summary};
use crate::score::{PartOutcome, part};
use crate::submission::Submission;

/// Runs the tests. It holds all that stays the same from one run to the next.
pub struct Tester<'a> {
    pub global: &'a Global,
    pub options: &'a Options,
    pub engine: &'a Engine,
}

/// A run's verdict in brief.
#[derive(Clone)]
pub struct RunSummary {
    pub exit: Exit,
    pub summary: String,
    /// The id of the first part that did not pass.
    pub failing: Option<String>,
    /// Whether the run was recorded as a pass in a workspace's progress.
    pub is_recorded: bool,
}

/// The inputs and the outcome of judging one part.
struct Judged<'a> {
    judge: Judge<'a>,
    submission: Submission,
    trials: Vec<Trial>,
    /// The outcome, without the details that the student may not see.
    outcome: Outcome,
}

impl RunSummary {
    pub fn ungraded() -> Self {
        let summary = "Could not test".to_owned();
        Self { exit: Exit::CouldNotGrade, summary, failing: None, is_recorded: false }
    }
}

impl Tester<'_> {
    /// Tests the work once. It calls `tell` as soon as there is a verdict, before the slower steps
    /// that follow.
    pub fn once(
        &self,
        work: &Work,
        watch_mode: WatchMode,
        cancel: &Cancel,
        tell: impl FnOnce(&RunSummary),
    ) -> Result<Exit> {
        let (global, options, jobs) = (self.global, self.options, self.options.jobs.count());
        let assignment = self.assignment(work)?;
        let mut runs = Vec::new();
        let outcomes = self.each_part(work, &assignment, |exercise, submission| {
            let judged = self.judge(work, exercise, submission, watch_mode, cancel)?;
            let outcome = judged.outcome.clone();
            runs.push(judged);
            Ok(outcome)
        })?;
        let outcomes: Vec<_> = outcomes.iter().collect();
        let deciding = part::deciding(outcomes.iter().copied()).context("no part was tested")?;
        let exit = exit_for(deciding.verdict());
        let is_full = options.runs_every_case() && outcomes.len() == assignment.parts.len();
        let is_recorded = (exit == Exit::Success && is_full && !cancel.is_cancelled())
            && follow_up::record_pass(&self.global.console, work, &assignment, &outcomes);
        let failing = if exit == Exit::Success { None } else { Some(deciding.exercise.clone()) };
        tell(&RunSummary {
            exit,
            summary: report::watch::summary(&outcomes),
            failing,
            is_recorded,
        });
        if options.format == Format::Editor {
            editor::print_tallies(&global.console, &outcomes);
        }
        if !options.is_text() {
            return Ok(exit);
        }

        let mut offers_check = false;
        let mut told = Told::Nothing;
        for Judged { judge, submission, trials, outcome } in &runs {
            let schedule = Schedule { trials, jobs, cancel };
            let is_unchecked = outcome.verdict() == Verdict::Pass
                && !options.check_memory
                && judge.can_check_memory(submission)
                && !judge.always_checks_memory();
            if is_unchecked && watch_mode != WatchMode::Off {
                follow_up::check_memory(
                    &self.global.console,
                    judge,
                    submission,
                    &schedule,
                    outcome,
                );
            }
            offers_check |= is_unchecked && watch_mode == WatchMode::Off && is_full;
            let saved = own_cases::file_of(work, judge.exercise, submission);
            let note = own_cases::note_on_failure(&saved, trials, outcome);
            follow_up::print_notes(&global.console, note.as_slice());
            // No smaller failing input is sought for an assignment with parts, since the `--input`
            // command that would repeat it works only for a single exercise.
            if assignment.header.is_none() {
                told = smaller_failure::show(
                    (global, work, options),
                    judge,
                    submission,
                    &schedule,
                    outcome,
                );
            }
            if options.growth {
                growth::show(&global.console, judge, submission, &schedule, outcome)?;
            } else if is_recorded {
                follow_up::compare_times(&self.global.console, judge, &schedule, outcome);
            }
        }
        if let Some(line) = assignment_summary::by_hand(assignment.marking()) {
            self.global.console.prose(&(text::printable(&line) + "\n"));
        }
        if offers_check {
            self.global.console.invite(
                "Look for memory errors:",
                &work.suggest(global, "test", &["--check-memory"]),
            );
        }
        if is_recorded {
            follow_up::suggest_after_pass(global, work, &assignment, watch_mode)?;
        } else if assignment.header.is_none() {
            let exercise = &assignment.parts[0].exercise;
            follow_up::next_step((global, work, options), exercise, deciding, told, watch_mode);
        }
        Ok(exit)
    }

    /// Loads the parts, ready to judge, with the student's own cases.
    fn assignment(&self, work: &Work) -> Result<Assignment> {
        let (global, options) = (self.global, self.options);
        let (loaded, jobs) = (work.assignment(global)?, options.jobs.count());
        let mut assignment = super::prepare_parts(&global.console, loaded, self.engine, jobs)?;
        // The Gradescope and JUnit formats are used for grading in the student's folder, so the
        // student's saved cases must not be loaded.
        if !matches!(options.format, Format::Gradescope | Format::Junit) {
            own_cases::add_saved(global, work, &mut assignment)?;
        }
        let Some(homework) = &work.homework else { return Ok(assignment) };
        if options.runs_every_case() {
            homework.ensure_complete()?;
        }
        if assignment.parts[0].exercise.cases.is_empty() && !options.own.is_given() {
            return Err(work.no_samples(global, homework));
        }
        Ok(assignment)
    }

    /// Calls `judge` on each part for which the student has code, and then prints the overall
    /// result.
    fn each_part<'a>(
        &self,
        work: &Work,
        assignment: &'a Assignment,
        mut judge: impl FnMut(&'a Exercise, Submission) -> Result<Outcome>,
    ) -> Result<Vec<Outcome>> {
        let (global, options) = (self.global, self.options);
        if assignment.header.is_none() {
            let exercise = &assignment.parts[0].exercise;
            let outcome = judge(exercise, work.submission(global, exercise)?)?;
            if !options.is_text() {
                self.global.console.out(&options.format.document(&outcome)?);
            }
            return Ok(vec![outcome]);
        }
        ensure!(
            options.runs_every_case(),
            "a case or an input is for one part; name the part in place of {}",
            assignment.id()
        );
        let found = work.locate(global, assignment)?;
        let setup = global.suggest(&["setup", &work.name]);
        let outcomes = test_parts::each(
            &self.global.console,
            assignment,
            found,
            &setup,
            options.is_text(),
            judge,
        )?;
        let parts: Vec<_> = outcomes
            .iter()
            .map(|(outcome, points)| PartOutcome { outcome, points: *points })
            .collect();
        self.global.console.out(&options.format.of_parts(assignment.id(), &parts)?);
        Ok(outcomes.into_iter().map(|(outcome, _)| outcome).collect())
    }

    /// Judges one part. In the text format, the report is printed as the cases finish.
    fn judge<'a>(
        &'a self,
        work: &Work,
        exercise: &'a Exercise,
        submission: Submission,
        watch_mode: WatchMode,
        cancel: &Cancel,
    ) -> Result<Judged<'a>> {
        let (options, engine) = (self.options, self.engine);
        if let Some(language) = submission.language() {
            // A missing toolchain is reported before any other work is done.
            engine.toolchain(language)?;
        }
        let jobs = options.jobs.count();
        let console = &self.global.console;
        let trials = match options.own.trial(console, engine, exercise)? {
            Some(trial) => vec![trial],
            None => {
                let cases = chosen_cases(exercise, &options.case)?;
                Oracle::new(engine, exercise).trials(&cases, jobs)?
            }
        };
        if let Some(name) = &options.own.save {
            let file = own_cases::file_of(work, exercise, &submission);
            own_cases::save(console, &file, exercise, name, &trials[0])?;
        }
        engine.sandbox.expect_runs(jobs.min(trials.len()));
        let judge = Judge::new(engine, exercise, options.strict)?
            .explaining(submission.files(work.path()))
            .stopping_at_time_limit(options.stops_at_time_limit(exercise));
        let schedule = Schedule { trials: &trials, jobs, cancel };
        let mut outcome = match options.format {
            Format::Text => show_as_it_runs(
                &self.global.console,
                &judge,
                &submission,
                &schedule,
                options,
                watch_mode,
            )?,
            Format::Gradescope => judge.judge_for_autograder(&submission, &schedule)?,
            _ => judge.judge(&submission, &schedule, |_| {})?.concealed(),
        };
        if options.check_memory && outcome.refusal.is_none() {
            let mut notes = follow_up::memory_notes(&judge, &submission, &schedule, &outcome);
            notes.retain(|note| !outcome.notes.contains(note));
            if options.is_text() {
                follow_up::print_notes(&self.global.console, &notes);
            }
            outcome.notes.extend(notes);
        }
        if options.format == Format::Editor {
            editor::print_places(console, work, &judge, &submission, &schedule, &outcome);
        }
        Ok(Judged { judge, submission, trials, outcome })
    }
}

fn exit_for(verdict: Verdict) -> Exit {
    match verdict {
        Verdict::Pass => Exit::Success,
        Verdict::Error => Exit::CouldNotGrade,
        _ => Exit::NotPassed,
    }
}

/// Judges the submission, and prints the text report as the cases finish. A failing case is printed
/// at once, before the slower rerun under sanitizers.
fn show_as_it_runs(
    console: &Console,
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    options: &Options,
    watch_mode: WatchMode,
) -> Result<Outcome> {
    let names = schedule.trials.iter().map(|trial| trial.case.name.as_str());
    let mut report = console::report(judge.exercise, names)
        .stopping_at_time_limit(options.stops_at_time_limit(judge.exercise));
    console.out(&report.header(Some(&submission.name), submission.language()));
    let mut folding = report::watch::Folding::default();
    let (mut verdicts, mut has_failed) = (Vec::new(), false);
    let mut show = |case: &CaseOutcome| {
        let case = case.concealed();
        console.out(&match watch_mode {
            WatchMode::FullScreen => folding.case(&mut report, case.clone()),
            WatchMode::Off | WatchMode::Stream => report.case(&case),
        });
        if case.fault().is_some() && !has_failed {
            has_failed = true;
            let trial = &schedule.trials[verdicts.len()];
            rerun::show_finding(
                console,
                judge,
                submission,
                &mut report,
                &case,
                trial,
                schedule.cancel,
            );
        }
        verdicts.push(case.verdict);
    };
    let outcome = long_case::while_naming(console, &judge.running, watch_mode, |status| {
        judge.judge(submission, schedule, |case| status.hiding(|| show(case)))
    });
    let outcome = outcome?.concealed();
    console.out(&folding.rest(&mut report));
    let overturned: Vec<_> = (outcome.cases.iter().zip(verdicts))
        .filter(|(case, shown)| *shown == Verdict::Pass && case.verdict == Verdict::RuntimeError)
        .map(|(case, _)| case)
        .collect();
    console.out(&report.failed_memory_checks(&overturned));
    if outcome.verdict() == Verdict::Pass && options.own.is_given() {
        console.out(&rerun::passed_output(
            judge,
            submission,
            &schedule.trials[0],
            schedule.cancel,
        )?);
    }
    console.out(&report.summary(&outcome));
    Ok(outcome)
}
