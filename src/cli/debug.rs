//! `harness debug`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use harness_base::parallel;
use harness_base::platform::Canonical;
use harness_base::source::SourceFile;
use harness_base::text;
use harness_base::value::Script;
use harness_languages::debugging::{Debugger, Listed, Session, Stop};
use harness_languages::{Entrance, Workload};
use harness_languages::{Language, Program, Toolchain};
use harness_sandbox::{Cancel, Limits, Stage};

use super::console::{self, Console};
use super::target::Work;
use super::{Exit, Global, one_run};
use crate::compile::Build;
use crate::exercise::{Data, Exercise, Stdin};
use crate::judge::{Judge, Oracle, Purpose, Schedule, Trial};
use crate::report::{hang, joined, labelled, pad, ran};
use crate::run::{Runner, Watch};
use crate::submission::Submission;

/// The time limit under a debugger. Some runtimes enforce the time limit themselves, so they are
/// given one that is never reached.
const DEBUGGING_TIME_LIMIT: Duration = Duration::from_secs(24 * 60 * 60);
const INPUT_LINES: usize = 6;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    run: one_run::Options,
    /// The debugger, where a language has several: gdb or lldb [default: the first that is there]
    #[arg(long, value_name = "NAME")]
    with: Option<String>,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    anyhow::ensure!(
        harness_base::platform::CAPABILITIES.debuggers,
        "`harness debug` does not work on Windows; use `harness run` with your editor's debugger, or run harness in WSL"
    );
    let engine = global.engine(Workload::Single)?;
    let work = options.run.target.resolve_with_homework(global)?;
    let place = work.path().canonical().unwrap_or_default();
    let holds_submissions = |folder: &std::path::Path| {
        folder.ends_with("submissions") && folder.parent().is_some_and(crate::class::holds_results)
    };
    anyhow::ensure!(
        global.no_sandbox || !place.ancestors().any(holds_submissions),
        "{} is a student's work, and a debugger runs it with no sandbox; use `harness run`, or read it first and add --no-sandbox",
        work.path().display()
    );
    let (exercise, submission) = one_run::load(global, &work, &engine)?;
    anyhow::ensure!(
        exercise.project().is_none(),
        "{} is a project, which its own commands build; build it by hand, and start your debugger on that",
        exercise.id
    );
    let program = submission.program().with_context(|| {
        format!("{} is an executable; a debugger needs its source file", submission.name)
    })?;
    let (language, toolchain) = (program.language, engine.toolchain(program.language)?);
    let judge = Judge::new(&engine, &exercise, false)?;
    let asked = options.run.trial(&global.console, &judge)?;
    let (debugger, tool) = find_debugger(language, &toolchain, options.with.as_deref())?;
    let report = console::report(&exercise, std::iter::empty());
    global.console.out(&report.header(Some(&submission.name), Some(language)));

    let (mut trial, title) = match asked {
        Some(trial) if options.run.case.is_none() => (trial, "Your own input.".to_owned()),
        Some(trial) => (trial.clone(), format!("Case {}.", trial.case.name)),
        None if exercise.cases.is_empty() => bail!(
            "there is no sample to run {} on; give an input: {}",
            work.name,
            work.suggest(global, "debug", &["--input", "TEXT"])
        ),
        None => first_failure(&judge, &submission)?,
    };
    let Some(build) =
        one_run::build(&global.console, &judge, &submission, &trial.case, Purpose::Debugging)?
    else {
        return Ok(Exit::NotPassed);
    };
    global.console.prose(&(text::printable(&title) + "\n"));
    if trial.case.checker.is_interactive() {
        trial.input.stdin = interactors_lines(&global.console, &judge, &submission, &trial)?;
        global.console.prose("Its input is what the interactor said in a run just now.\n");
    }
    global.console.out(&joined(given(&trial, console::width())?));

    let stage = Stage::new()?;
    let files = list_sources(&stage, &exercise, &work, program, &build)?;
    let own = program.sources.all().filter(|file| !exercise.course.owns(&file.name));
    let entrance = entrance(&exercise, language, &trial);
    let stops = language.stops(own, &entrance);
    ensure!(
        !stops.is_empty() || language.debugging.starts_at_top,
        "{} has no function in which to stop; `{}` says what it lacks",
        submission.name,
        work.suggest(global, "test", &[])
    );
    let limits = Limits { cpu: DEBUGGING_TIME_LIMIT, ..exercise.limits_for(Some(language)) };
    let runner = Runner::new(&engine.sandbox, &build, limits);
    let session = Session {
        tool: &tool,
        toolchain: &toolchain,
        program: &runner.stage(&stage, &trial.input, debugger.adapt)?,
        build: &build.folder().unwrap_or_default(),
        files: &files,
        stops: &stops,
        repeats: match entrance {
            Entrance::Main => false,
            Entrance::Calls(script) => script.calls.len() > 1,
            Entrance::Course => true,
        },
    };
    explain(&global.console, debugger, &stops, session.repeats);
    let status = stage.hand_over(&(debugger.command)(&session), limits.stack)?;

    let observed = runner.observed_on(&stage, &trial.input);
    // A function that answers by printing has already printed to the terminal, so there is no
    // result to show.
    let has_results = |script: &&Script| {
        !observed.answers.is_empty() && script.api.entries.iter().all(|entry| !entry.prints)
    };
    if let Some(script) = trial.input.script.as_ref().filter(has_results) {
        let calls = ran::calls(script, &observed, console::width())?;
        global.console.out(&format!("\n{}", joined(calls)));
    }
    Ok(if status.success() { Exit::Success } else { Exit::NotPassed })
}

fn find_debugger(
    language: &Language,
    toolchain: &Toolchain,
    wanted: Option<&str>,
) -> Result<(&'static Debugger, PathBuf)> {
    let all = language.debugging.debuggers;
    let names = |debuggers: &[&Debugger]| {
        debuggers.iter().map(|debugger| debugger.name).collect::<Vec<_>>().join(" or ")
    };
    let chosen: Vec<_> =
        all.iter().copied().filter(|it| wanted.is_none_or(|name| name == it.name)).collect();
    if chosen.is_empty() {
        bail!("{} is debugged with {}; leave --with out", language.name, names(all));
    }
    chosen.iter().find_map(|&debugger| Some((debugger, (debugger.find)(toolchain)?))).with_context(
        || format!("{} was not found on PATH. {}", names(&chosen), language.debugging.install),
    )
}

/// Returns the first visible case that fails, or else the first, with a sentence about it.
fn first_failure(judge: &Judge, submission: &Submission) -> Result<(Trial, String)> {
    one_run::first_visible(judge.exercise)?;
    let cases: Vec<_> = one_run::visible(judge.exercise).cloned().collect();
    let jobs = parallel::default_jobs();
    let mut trials = Oracle::new(judge.engine, judge.exercise).trials(&cases, jobs)?;
    let schedule = Schedule { trials: &trials, jobs, cancel: &Cancel::default() };
    let outcome = judge.judge(submission, &schedule, |_| {})?;
    let failed = outcome.cases.iter().position(|case| case.fault().is_some());
    let title = match failed.map(|index| &outcome.cases[index]) {
        Some(case) => format!("Case {}, the first that fails: {}", case.name, case.message()),
        None => format!("No visible case fails, so this is the first, {}.", cases[0].name),
    };
    Ok((trials.swap_remove(failed.unwrap_or(0)), title))
}

/// Runs the case once, and returns what the interactor said, for use as stdin under the debugger. A
/// live interactor would time out while the student is stopped at a breakpoint.
fn interactors_lines(
    console: &Console,
    judge: &Judge,
    submission: &Submission,
    trial: &Trial,
) -> Result<Stdin> {
    let build = one_run::build(console, judge, submission, &trial.case, Purpose::Verdict)?;
    let build = build.context("it does not compile")?;
    let run = judge.observe(&judge.runner(&build), trial, &Watch::of(trial), &Cancel::default())?;
    let (screen, mark) = (run.screen.concat(), Stdin::as_typed(""));
    let uncut = screen.split_inclusive('\n').take_while(|line| !line.contains(" cut»"));
    let lines = uncut.filter_map(|line| Some(format!("{}\n", line.strip_suffix(&mark)?)));
    Ok(Stdin::Bytes(Data::new(lines.collect::<String>())))
}

fn given(trial: &Trial, width: usize) -> Result<Vec<String>> {
    let Some(script) = &trial.input.script else {
        return ran::given(&trial.input, INPUT_LINES, width);
    };
    let calls = (0..script.calls.len()).map(|index| script.line(index) + "\n").collect::<String>();
    let label = if script.calls.len() == 1 { "call" } else { "calls" };
    Ok(labelled(label, &text::first_lines(&calls, 2 * INPUT_LINES), width))
}

fn entrance<'a>(exercise: &Exercise, language: &Language, trial: &'a Trial) -> Entrance<'a> {
    match &trial.input.script {
        Some(script) => Entrance::Calls(script),
        None if trial.input.test.is_some() || exercise.course.driver(language).is_some() => {
            Entrance::Course
        }
        None => Entrance::Main,
    }
}

/// Gives the debugger the student's real files, and copies of the course's files that were built
/// with them.
fn list_sources<'a>(
    stage: &Stage,
    exercise: &Exercise,
    work: &Work,
    own: &'a Program,
    build: &'a Build,
) -> Result<Vec<Listed<'a>>> {
    let path = std::path::absolute(work.path())?;
    let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
    let list = |built: &'a SourceFile| {
        ensure!(
            !built.name.contains(|c: char| c.is_control() || "\"\\".contains(c)),
            "a debugger cannot take the name {:?}; rename the file",
            built.name
        );
        let is_own =
            |file: &&SourceFile| file.name == built.name && !exercise.course.owns(&file.name);
        let real = folder.join(&built.name);
        Ok(match own.sources.all().find(is_own) {
            Some(file) if real.is_file() => {
                stage.link_source(&file.name, &real)?;
                Listed { file, path: real }
            }
            _ => {
                stage.add_source(&built.name, &built.text)?;
                Listed { file: built, path: stage.source(&built.name) }
            }
        })
    };
    build.program().iter().flat_map(|program| program.sources.all()).map(list).collect()
}

/// Tells the student where the debugger will stop, and what to type there.
fn explain(console: &Console, debugger: &Debugger, stops: &[Stop], repeats: bool) {
    let place = match stops {
        [] => "at the top of your file".to_owned(),
        [first, rest @ ..] if rest.iter().all(|stop| stop.name == first.name) => {
            format!("in {}", first.name)
        }
        _ => "in your functions".to_owned(),
    };
    let when = if repeats { ", at each call" } else { "" };
    console.prose(&format!(
        "\n{} runs it, with no sandbox or limits, and stops {}{when}. Then type:\n",
        debugger.name,
        text::printable(&place)
    ));
    let words = &debugger.words;
    let class = stops.first().and_then(|stop| stop.class.as_deref()).unwrap_or("Solution");
    let stop = words.stop.replace("CLASS", &text::printable(class));
    let rows = [
        (words.next, "run this line"),
        (words.step, "the same, but go into a call"),
        (words.print, "show the variable x"),
        (words.list, "show the code around here"),
        (&stop, "make a stop at line 12"),
        (words.resume, "run on, to a stop or a crash"),
        (words.callers, "show the calls that led here"),
    ];
    let rows = [&rows, words.more, &[(words.quit, "leave")]].concat();
    let widest = rows.iter().map(|(typed, _)| typed.len()).max().unwrap_or(0);
    let row = |&(typed, effect): &(&str, &str)| {
        hang(&format!("  {}  ", pad(typed, widest)), effect, console::width())
    };
    console.out(&(joined(rows.iter().flat_map(row)) + "\n"));
}
