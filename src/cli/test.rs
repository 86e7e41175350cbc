//! `harness test`

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::target::{Target, Work};
use super::{Exit, Global, Jobs, console, test_parts, watch};
use crate::assignment::Assignment;
use crate::compile::Machine;
use crate::exercise::{Case, Exercise, Input};
use crate::judge::{Judge, Oracle, Schedule, Trial};
use crate::outcome::{CaseOutcome, Outcome, Verdict};
use crate::report::parts::{self, PartOutcome};
use crate::report::{gradescope, json, junit, terminal, terms};
use crate::sandbox::Cancel;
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
    /// Test again each time that you save
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: Format,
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
            Format::Text => parts::table(parts),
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
    let machine = global.machine(options.watch)?;
    let work = options.target.resolve(global)?;
    let assignment = work.assignment(global)?;
    if options.watch {
        let files = || {
            let found = work.locate(global, &assignment).into_iter().flatten().flatten().flatten();
            found.flat_map(|submission| submission.files(work.path())).collect()
        };
        watch::repeat(work.path(), files, |cancel| {
            run_once(global, options, &work, work.assignment(global)?, &machine, cancel).map(drop)
        });
    }
    run_once(global, options, &work, assignment, &machine, &Cancel::default())
}

fn run_once(
    global: &Global,
    options: &Options,
    work: &Work,
    assignment: Assignment,
    machine: &Machine,
    cancel: &Cancel,
) -> Result<Exit> {
    let format = options.format;
    let assignment = super::prepare_parts(assignment, machine, options.jobs.count())?;
    let judge = |exercise: &Exercise, submission: &Submission| {
        judge(options, exercise, submission, machine, cancel)
    };
    let by_hand = terms::by_hand(assignment.marking()).filter(|_| format == Format::Text);
    let by_hand = by_hand.map(|line| text::printable(&line) + "\n").unwrap_or_default();
    if assignment.outline.is_none() {
        let exercise = &assignment.parts[0].exercise;
        let outcome = judge(exercise, &work.submission(global, exercise)?)?;
        console::out(&match format {
            Format::Text => {
                by_hand + &next_step(global, work, exercise, &outcome).unwrap_or_default()
            }
            format => format.document(&outcome)?,
        });
        return Ok(exit_for(outcome.verdict()));
    }
    ensure!(
        options.case.is_empty() && options.input.is_none() && options.argv.is_none(),
        "a case or an input is for one part; name the part in place of {}",
        assignment.id()
    );
    let found = work.locate(global, &assignment)?;
    let setup = global.suggest(&["setup", &work.name]);
    let outcomes = test_parts::each(&assignment, found, &setup, format == Format::Text, judge)?;
    let parts: Vec<_> =
        outcomes.iter().map(|(outcome, points)| PartOutcome { outcome, points: *points }).collect();
    console::out(&(format.of_parts(assignment.id(), &parts)? + &by_hand));
    Ok(exit_for(parts::verdict(&parts)))
}

/// The outcome as the student may see it. In text, its report is printed as the cases finish.
fn judge(
    options: &Options,
    exercise: &Exercise,
    submission: &Submission,
    machine: &Machine,
    cancel: &Cancel,
) -> Result<Outcome> {
    submission.language().map(|language| machine.toolchain(language)).transpose()?;
    let jobs = options.jobs.count();
    let oracle = Oracle::new(machine, exercise);
    let trials = match own_input(exercise, options.input.as_deref(), options.argv.as_deref())? {
        Some(input) => {
            oracle.require_reference(if options.input.is_some() { "--input" } else { "--argv" })?;
            vec![oracle.trial_of("input", input)?]
        }
        None => oracle.trials(&chosen_cases(exercise, &options.case)?, jobs)?,
    };
    machine.sandbox.expect_runs(jobs.min(trials.len()));
    let judge = Judge::new(machine, exercise, options.strict)?;
    let schedule = Schedule { trials: &trials, jobs, cancel };
    match options.format {
        Format::Text => show_as_it_runs(&judge, submission, &schedule),
        _ => Ok(judge.judge(submission, &schedule, |_| {})?.concealed()),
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
fn show_as_it_runs(judge: &Judge, submission: &Submission, schedule: &Schedule) -> Result<Outcome> {
    let names = schedule.trials.iter().map(|trial| trial.case.name.as_str());
    let mut report = console::report(judge.exercise, names);
    console::out(&report.header(Some(&submission.name), submission.language()));
    let outcome = judge
        .judge(submission, schedule, |case| console::out(&report.case(&case.concealed())))?
        .concealed();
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
    {
        console::out(&report.finding(&case.name, &finding));
    }
}

/// The one command worth running next.
fn next_step(
    global: &Global,
    work: &Work,
    exercise: &Exercise,
    outcome: &Outcome,
) -> Option<String> {
    let about = &exercise.about;
    let again = |command: &str, more: &[&str]| work.suggest(global, command, more);
    let step = match (outcome.verdict(), outcome.first_failure()) {
        (Verdict::Pass, _) if outcome.cases.len() < exercise.cases.len() => {
            format!("Now run every case: {}", again("test", &[]))
        }
        (Verdict::Pass, _) if about.approaches.is_some() => {
            format!("Compare approaches: {}", work.suggest_about(global, "show", &["--approaches"]))
        }
        (Verdict::Pass | Verdict::Error, _) => return None,
        (Verdict::WrongFormat, _) => {
            format!("See the format: {}", work.suggest_about(global, "show", &[]))
        }
        (Verdict::WrongAnswer | Verdict::TimeLimit, _) if !about.hints.is_empty() => {
            format!("Stuck? {}", work.suggest_about(global, "hint", &[]))
        }
        (_, Some(case)) if !case.hidden && outcome.cases.len() > 1 => {
            format!("Try just this case: {}", again("test", &["--case", &case.name]))
        }
        (_, Some(case)) if case.hidden => {
            format!("Check the constraints: {}", work.suggest_about(global, "show", &[]))
        }
        _ => format!("Fix it, then: {}", again("test", &[])),
    };
    Some(step + "\n")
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
