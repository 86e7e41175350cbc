//! `harness test`

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::target::{Target, Work};
use super::{Exit, Global, Jobs, afterwards, console, test_parts, watch};
use crate::assignment::Assignment;
use crate::compile::Machine;
use crate::exercise::{Case, Exercise, Input};
use crate::judge::{Judge, Oracle, Schedule, Trial};
use crate::outcome::{CaseOutcome, Outcome, Verdict};
use crate::report::{self, gradescope, json, junit, parts, terminal, terms};
use crate::sandbox::Cancel;
use crate::score::{PartOutcome, part};
use crate::submission::Submission;
use crate::text;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    target: Target,
    /// Run only this case (may be repeated)
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Try an input of your own: a program's stdin, or a function's arguments as in '[1, 2], "a"'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "case")]
    input: Option<String>,
    /// Try command-line arguments of your own, as in '3 "two words"'
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, conflicts_with = "case")]
    argv: Option<String>,
    /// Blanks at line ends, CRLF and a missing final newline fail too
    #[arg(long)]
    strict: bool,
    /// Run C and C++ again with memory checks, and note what they find; the verdict stands
    #[arg(long)]
    check_memory: bool,
    /// Test again each time that you save
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: Format,
    /// With --format gradescope: stop after this long, and count the cases that have finished
    #[arg(long, value_name = "SECONDS", conflicts_with = "watch")]
    stop_after: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
}

impl Format {
    /// The whole result, for a program to read.
    fn document(self, outcome: &Outcome) -> Result<String> {
        Ok(match self {
            Format::Junit => junit::result([outcome])?,
            Format::Gradescope => format!("{:#}\n", gradescope::result(outcome)),
            Format::Text | Format::Json => format!("{:#}\n", json::result(outcome)),
        })
    }

    /// What ends the result of an assignment. In text, the parts have had their reports.
    fn of_parts(self, id: &str, parts: &[PartOutcome]) -> Result<String> {
        Ok(match self {
            Format::Text => parts::table(parts, console::width()),
            Format::Json => format!("{:#}\n", parts::json(id, parts)),
            Format::Junit => junit::result(parts.iter().map(|part| part.outcome))?,
            Format::Gradescope => format!("{:#}\n", parts::gradescope(parts)),
        })
    }
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let result = load_and_run(global, options);
    // Their readers see only the document. Lines after the first may quote a hidden case.
    if let (Err(error), Format::Junit | Format::Gradescope) = (&result, options.format) {
        let reason = format!("{error:#}").lines().take(1).collect();
        let outcome =
            Outcome::ungraded(options.target.exercise.as_deref().unwrap_or_default(), reason);
        console::out(&options.format.document(&outcome)?);
    }
    result
}

fn load_and_run(global: &Global, options: &Options) -> Result<Exit> {
    ensure!(
        options.stop_after.is_none() || options.format == Format::Gradescope,
        "--stop-after is for an autograder; add --format gradescope, or leave it out"
    );
    let cancel = options.stop_after.map(Duration::from_secs).map(Cancel::after).unwrap_or_default();
    let tester = Tester { global, options, machine: global.machine(options.watch)? };
    let work = options.target.resolve(global)?;
    match options.watch {
        true => watch::run(&tester, work),
        false => tester.once(&work, Manner::Once, &cancel, |_| {}),
    }
}

/// What stays the same from one run to the next.
pub struct Tester<'a> {
    pub global: &'a Global,
    pub options: &'a Options,
    machine: Machine,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Once,
    /// There is idle time after the verdict.
    Watched,
    /// Watched, on a screen that the report must fit.
    OnScreen,
}

/// A run's verdict in brief.
#[derive(Clone)]
pub struct Standing {
    pub exit: Exit,
    pub summary: String,
    /// The id of the first part that did not pass.
    pub failing: Option<String>,
    /// Whether it went into a workspace's progress as a pass.
    pub is_recorded: bool,
}

/// One part's run.
struct Judged<'a> {
    judge: Judge<'a>,
    submission: Submission,
    trials: Vec<Trial>,
    /// As the student may see it.
    outcome: Outcome,
}

impl Options {
    pub fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    fn runs_every_case(&self) -> bool {
        self.case.is_empty() && self.input.is_none() && self.argv.is_none()
    }
}

impl Standing {
    pub fn ungraded() -> Self {
        let summary = "Could not test".to_owned();
        Self { exit: Exit::CouldNotGrade, summary, failing: None, is_recorded: false }
    }
}

impl Tester<'_> {
    /// `tell` hears the verdict as soon as there is one.
    pub fn once(
        &self,
        work: &Work,
        manner: Manner,
        cancel: &Cancel,
        tell: impl FnOnce(&Standing),
    ) -> Result<Exit> {
        let (global, options, jobs) = (self.global, self.options, self.options.jobs.count());
        let assignment = super::prepare_parts(work.assignment(global)?, &self.machine, jobs)?;
        let mut runs = Vec::new();
        let outcomes = self.each_part(work, &assignment, |exercise, submission| {
            let judged = self.judge(exercise, submission, manner, cancel)?;
            let outcome = judged.outcome.clone();
            runs.push(judged);
            Ok(outcome)
        })?;
        let outcomes: Vec<_> = outcomes.iter().collect();
        let deciding = part::deciding(outcomes.iter().copied()).context("no part was tested")?;
        let exit = exit_for(deciding.verdict());
        let is_full = options.runs_every_case() && outcomes.len() == assignment.parts.len();
        let is_recorded = (exit == Exit::Success && is_full && !cancel.is_cancelled())
            && afterwards::record_pass(work, &assignment, &outcomes);
        let failing = (exit != Exit::Success).then(|| deciding.exercise.clone());
        tell(&Standing { exit, summary: report::watch::summary(&outcomes), failing, is_recorded });
        if !options.is_text() {
            return Ok(exit);
        }

        let mut offers_check = false;
        for Judged { judge, submission, trials, outcome } in &runs {
            let schedule = Schedule { trials, jobs, cancel };
            let is_unchecked = outcome.verdict() == Verdict::Pass
                && !options.check_memory
                && judge.can_check_memory(submission);
            if is_unchecked && manner != Manner::Once {
                afterwards::check_memory(judge, submission, &schedule, outcome);
            }
            offers_check |=
                is_unchecked && manner == Manner::Once && is_full && !judge.has_memory_rule();
            if is_recorded {
                afterwards::compare_times(judge, &schedule, outcome);
            }
        }
        if let Some(line) = terms::by_hand(assignment.marking()) {
            console::prose(&(text::printable(&line) + "\n"));
        }
        if offers_check {
            console::invite(
                "Look for memory errors:",
                &work.suggest(global, "test", &["--check-memory"]),
            );
        }
        if is_recorded {
            afterwards::lead_on(global, work, &assignment, manner)?;
        } else if assignment.outline.is_none() {
            afterwards::next_step(global, work, &assignment.parts[0].exercise, deciding, manner);
        }
        Ok(exit)
    }

    /// Has `judge` run each part that there is code for, and prints the result of the whole.
    fn each_part<'a>(
        &self,
        work: &Work,
        assignment: &'a Assignment,
        mut judge: impl FnMut(&'a Exercise, Submission) -> Result<Outcome>,
    ) -> Result<Vec<Outcome>> {
        let (global, options) = (self.global, self.options);
        if assignment.outline.is_none() {
            let exercise = &assignment.parts[0].exercise;
            let outcome = judge(exercise, work.submission(global, exercise)?)?;
            if !options.is_text() {
                console::out(&options.format.document(&outcome)?);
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
        let outcomes = test_parts::each(assignment, found, &setup, options.is_text(), judge)?;
        let parts: Vec<_> = outcomes
            .iter()
            .map(|(outcome, points)| PartOutcome { outcome, points: *points })
            .collect();
        console::out(&options.format.of_parts(assignment.id(), &parts)?);
        Ok(outcomes.into_iter().map(|(outcome, _)| outcome).collect())
    }

    /// In text, the report is printed as the cases finish.
    fn judge<'a>(
        &'a self,
        exercise: &'a Exercise,
        submission: Submission,
        manner: Manner,
        cancel: &Cancel,
    ) -> Result<Judged<'a>> {
        let (options, machine) = (self.options, &self.machine);
        submission.language().map(|language| machine.toolchain(language)).transpose()?;
        let jobs = options.jobs.count();
        let oracle = Oracle::new(machine, exercise);
        let trials = match own_input(exercise, options.input.as_deref(), options.argv.as_deref())? {
            Some(input) => {
                oracle.require_reference(if options.input.is_some() {
                    "--input"
                } else {
                    "--argv"
                })?;
                vec![oracle.trial_of("input", input)?]
            }
            None => oracle.trials(&chosen_cases(exercise, &options.case)?, jobs)?,
        };
        machine.sandbox.expect_runs(jobs.min(trials.len()));
        let judge = Judge::new(machine, exercise, options.strict)?.explaining();
        let schedule = Schedule { trials: &trials, jobs, cancel };
        let mut outcome = match options.format {
            Format::Text => show_as_it_runs(&judge, &submission, &schedule, options, manner)?,
            Format::Gradescope => judge.judge_for_autograder(&submission, &schedule)?,
            _ => judge.judge(&submission, &schedule, |_| {})?.concealed(),
        };
        if options.check_memory && outcome.refusal.is_none() {
            let notes = afterwards::memory_notes(&judge, &submission, &schedule, &outcome);
            if options.is_text() {
                afterwards::print_notes(&notes);
            }
            outcome.notes.extend(notes);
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

/// Prints the text report. Sanitizers run last, so that they never hold the verdict back.
fn show_as_it_runs(
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    options: &Options,
    manner: Manner,
) -> Result<Outcome> {
    let names = schedule.trials.iter().map(|trial| trial.case.name.as_str());
    let mut report = console::report(judge.exercise, names);
    console::out(&report.header(Some(&submission.name), submission.language()));
    let mut folding = report::watch::Folding::default();
    let each = |case: &CaseOutcome| {
        console::out(&match manner {
            Manner::OnScreen => folding.case(&mut report, case.concealed()),
            Manner::Once | Manner::Watched => report.case(&case.concealed()),
        })
    };
    let outcome = judge.judge(submission, schedule, each)?.concealed();
    console::out(&folding.rest(&mut report));
    if outcome.verdict() == Verdict::Pass && (options.input.is_some() || options.argv.is_some()) {
        console::out(&super::run::passed(judge, submission, &schedule.trials[0], schedule.cancel)?);
    }
    console::out(&report.summary(&outcome));

    if let Some((case, trial)) =
        outcome.cases.iter().zip(schedule.trials).find(|(case, _)| case.fault().is_some())
    {
        show_finding(judge, submission, &report, case, trial, schedule.cancel);
    }
    Ok(outcome)
}

/// Runs a case that crashed or answered wrongly under sanitizers, and prints what they find.
pub fn show_finding(
    judge: &Judge,
    submission: &Submission,
    report: &terminal::Report,
    case: &CaseOutcome,
    trial: &Trial,
    cancel: &Cancel,
) {
    if matches!(case.verdict, Verdict::RuntimeError | Verdict::WrongAnswer | Verdict::WrongFormat)
        && let Some(finding) = judge.investigate(submission, trial, cancel)
        && case.message() != finding.to_string()
    {
        console::out(&report.finding(&case.name, &finding));
    }
}

/// What `--input` and `--argv` give, if either is there.
pub fn own_input(
    exercise: &Exercise,
    text: Option<&str>,
    argv: Option<&str>,
) -> Result<Option<Input>> {
    let Some(words) = argv else { return text.map(|text| typed_input(exercise, text)).transpose() };
    ensure!(
        exercise.api().is_none(),
        "{} asks for a function, so give its arguments with --input",
        exercise.id
    );
    let argv = shlex::split(words).context("--argv has a quote that is not closed; close it")?;
    Ok(Some(Input { argv, ..typed_input(exercise, text.unwrap_or_default())? }))
}

pub fn typed_input(exercise: &Exercise, text: &str) -> Result<Input> {
    if exercise.api().is_none() && text.contains(r"\n") && !text.contains('\n') {
        let quoted = text::printable(&text::shorten(text, 60)).replace('\'', r"\'");
        console::err(&format!(
            "Note: in --input, \\n is a backslash and an n. For a line break, write --input $'{quoted}'\n"
        ));
    }
    exercise.interface.typed_input(text).map_err(|rule| {
        anyhow!("--input is not valid: {rule}. `harness show {}` has the constraints", exercise.id)
    })
}

/// The cases with these names, in the spec's order; all of them for no names.
pub fn chosen_cases(exercise: &Exercise, names: &[String]) -> Result<Vec<Case>> {
    let known: Vec<_> = exercise.cases.iter().map(|case| case.name.as_str()).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!(
            "{} has no case `{unknown}`; choose from {}",
            exercise.id,
            text::shorten(&known.join(", "), 400)
        );
    }
    Ok(exercise
        .cases
        .iter()
        .filter(|case| names.is_empty() || names.contains(&case.name))
        .cloned()
        .collect())
}
