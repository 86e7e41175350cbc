//! `harness run`. Only the output or result of the student's code goes to stdout, so that it can be
//! piped.

use std::io::{IsTerminal, Read};

use anyhow::{Context, Result, ensure};
use harness_base::platform::{SYSTEM, System};
use harness_base::text::{self, MIB};
use harness_languages::Workload;
use harness_sandbox::{Cancel, is_inner_name};

use super::console::{self, Console};
use super::one_run::{self, Options};
use super::{Exit, Global, rerun};
use crate::compile::Build;
use crate::exercise::{Data, Exercise, Input, Stdin};
use crate::judge::{self, Judge, Purpose, Trial};
use crate::report::{explain, joined, ran};
use crate::run::{Run, RunFailure, Watch};
use crate::submission::Submission;

const MOST_PIPED: u64 = 256 * MIB;
/// The most lines to show of an output file, or of the output of a run that was stopped at a limit.
const SHOWN_LINES: usize = 40;
/// At most this many lines are shown of an input that the user did not type.
const INPUT_LINES: usize = 6;

/// Where a run's input comes from.
#[derive(PartialEq)]
enum Source {
    Given,
    Example,
    Keyboard,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let engine = global.engine(Workload::Single)?;
    let work = options.target.resolve_with_homework(global)?;
    let (exercise, submission) = one_run::load(global, &work, &engine)?;
    let judge = Judge::new(&engine, &exercise, false)?.explaining(submission.files(work.path()));
    let (mut trial, source) = choose(&global.console, options, &judge)?;
    let report = console::report(&exercise, std::iter::empty());
    global.console.err(&report.header(Some(&submission.name), submission.language()));
    submission
        .guesses
        .iter()
        .for_each(|guess| global.console.note(guess.sentence.trim_end_matches('.')));
    let Some(build) =
        one_run::build(&global.console, &judge, &submission, &trial.case, Purpose::Verdict)?
    else {
        return Ok(Exit::NotPassed);
    };

    let (runner, watch) = (judge.runner(&build), watch(&exercise, &trial));
    if source == Source::Example || options.case.is_some() {
        global.console.aside(&introduction(&trial, &source)?);
    }
    let run = if source == Source::Keyboard {
        if reads_input(&exercise) {
            let end = if SYSTEM == System::Windows { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            global
                .console
                .aside(&format!("Type its input. {end} ends the input, and Ctrl-C stops it.\n\n"));
        }
        let mut echo = console::Echo::default();
        let (run, typed) =
            runner.attend(&engine.sandbox, &trial.input, &watch, &mut |bytes| echo.show(bytes))?;
        echo.finish();
        trial.input.stdin = Stdin::Bytes(Data::new(typed));
        run
    } else {
        let run = judge.observe(&runner, &trial, &watch, &Cancel::default())?;
        show_output(&global.console, &trial.input, &run)?;
        run
    };
    show_rest(&global.console, &run)?;
    for cell in &run.stopped_cells {
        global.console.note(cell.to_string().trim_end_matches('.'));
    }

    let Some(failure) = run.failure.clone().or(run.side_crash.clone().map(RunFailure::Crash))
    else {
        return Ok(if ran::status(&run.observed).is_some() {
            Exit::NotPassed
        } else {
            Exit::Success
        });
    };
    let has_printed = source == Source::Keyboard || !run.stdout.is_empty();
    explain_failure(&global.console, &judge, (&submission, &build), &trial, failure, has_printed);
    for words in build.notes().iter().chain(build.failure_notes()) {
        global.console.err("\n");
        global.console.note(words.trim_end_matches('.'));
    }
    if submission.language().is_some()
        && (options.input.is_some() || options.case.is_some() || source == Source::Example)
    {
        global
            .console
            .invite("\nStep through it:", &work.suggest(global, "debug", &options.flags(&trial)));
    }
    Ok(Exit::NotPassed)
}

/// Chooses the input. Without `--case` or `--input`, a program reads the harness's stdin, and a
/// function gets the first example. A program also gets the first example if stdin is not a
/// terminal and is empty.
fn choose(console: &Console, options: &Options, judge: &Judge) -> Result<(Trial, Source)> {
    let exercise = judge.exercise;
    let example =
        || Ok((one_run::trial_of(judge, one_run::first_visible(exercise)?)?, Source::Example));
    let is_program = exercise.api().is_none() && one_run::takes_input(exercise);
    let asked = options.trial(console, judge)?;
    if !is_program || options.case.is_some() || options.input.is_some() {
        return asked.map_or_else(example, |trial| Ok((trial, Source::Given)));
    }
    let input = asked.map(|trial| trial.input).unwrap_or_default();
    if std::io::stdin().is_terminal() {
        return Ok((one_run::own_trial(input), Source::Keyboard));
    }
    let mut piped = Vec::new();
    if reads_input(exercise) {
        std::io::stdin()
            .take(MOST_PIPED + 1)
            .read_to_end(&mut piped)
            .context("cannot read stdin")?;
        ensure!(
            piped.len() as u64 <= MOST_PIPED,
            "give it less than {} on stdin",
            text::size(MOST_PIPED)
        );
    }
    if piped.is_empty() && options.argv.is_none() && one_run::first_visible(exercise).is_ok() {
        return example();
    }
    let input = Input { stdin: Stdin::Bytes(Data::new(piped)), ..input };
    Ok((one_run::own_trial(input), Source::Given))
}

fn reads_input(exercise: &Exercise) -> bool {
    let has_stdin = |input: Input| input.bytes().is_ok_and(|bytes| !bytes.is_empty());
    exercise.checker.is_interactive()
        || exercise.cases.is_empty()
        || exercise.cases.iter().any(|case| exercise.known_input(case).is_none_or(has_stdin))
}

/// Says what to observe in the run. Any exit status is accepted. The files to collect are those
/// that a visible case expects or an argument names.
fn watch(exercise: &Exercise, trial: &Trial) -> Watch {
    let input = &trial.input;
    let is_new = |name: &&String| is_inner_name(name) && !input.files.contains_key(*name);
    let wanted =
        one_run::visible(exercise).flat_map(|it| Watch::over(&it.expectations(input)).files);
    let mut files: Vec<_> = wanted.chain(input.argv.iter().filter(is_new).cloned()).collect();
    files.sort();
    files.dedup();
    Watch { judges_exit: true, files, ..Watch::of(trial) }
}

/// Says which case is run, and what a program is given in it.
fn introduction(Trial { case, input, .. }: &Trial, source: &Source) -> Result<String> {
    let name = text::printable(&case.name);
    let title = match source {
        Source::Example if input.test.is_none() => {
            format!("Case {name}; --input gives it your own.")
        }
        _ => format!("Case {name}."),
    };
    let is_secret = case.checker.program().is_some_and(|interactor| interactor.hides_judge_data);
    let input = if is_secret { &Input { stdin: Stdin::default(), ..input.clone() } } else { input };
    let given = ran::given(input, INPUT_LINES, console::width())?;
    Ok(joined([title].into_iter().chain(given)) + "\n")
}

fn show_output(console: &Console, input: &Input, run: &Run) -> Result<()> {
    let is_endless = !matches!(run.failure, None | Some(RunFailure::Crash(_)));
    let mut printed = match run.screen.as_slice() {
        [] => ran::stdout(run)?,
        turns => turns.concat().into_bytes(),
    };
    if is_endless && !printed.is_empty() {
        printed =
            (text::first_lines(&text::from_output(&printed), SHOWN_LINES) + "\n").into_bytes();
    }
    let mut echo = console::Echo::default();
    echo.show(&printed);
    echo.finish();
    if let Some(script) = &input.script {
        let calls = ran::calls(script, &run.observed, console::width())?;
        console.out(&(if printed.is_empty() { "" } else { "\n" }.to_owned() + &joined(calls)));
    } else if (printed.is_empty() || input.test.is_some()) && run.failure.is_none() {
        console.aside(match input.test {
            Some(_) => "The test ran to its end.\n",
            None => "It printed nothing.\n",
        });
    }
    Ok(())
}

/// Prints the run's stderr, its files and its exit status.
fn show_rest(console: &Console, run: &Run) -> Result<()> {
    let quoted = |label: &str, text: &str| {
        let text = text::first_lines(text, SHOWN_LINES);
        format!("\n{}", joined(ran::quoted(label, &text, console::width())))
    };
    if !run.stderr.trim().is_empty() {
        console.err(&quoted("stderr", run.stderr.trim_end()));
    }
    ran::files(&run.observed)?.iter().for_each(|(name, text)| console.out(&quoted(name, text)));
    if let Some(status) = ran::status(&run.observed) {
        console.aside(&format!("\nIt ended with {status}.\n"));
    }
    Ok(())
}

/// Explains a failure as `test` would, without the input and the output, which have been shown.
fn explain_failure(
    console: &Console,
    judge: &Judge,
    (submission, build): (&Submission, &Build),
    trial: &Trial,
    failure: RunFailure,
    has_printed: bool,
) {
    let lead = match failure {
        RunFailure::Crash(_) => "It crashed",
        RunFailure::NoEntry(_) => "It could not be called",
        RunFailure::Assertion(_) => "The test stopped",
        _ => "It was stopped",
    };
    console.prose(&format!("\n{}\n", text::printable(&format!("{lead}: {failure}"))));
    let (mut case, cancel) = (judge::failed(trial, failure), Cancel::default());
    judge.explain((submission, build), trial, &mut case, &cancel);
    // A run that is stopped at a limit may lose its buffered output, so `explain` runs it again to
    // recover that output. The recovered output is shown only if the first run showed none.
    if has_printed && let Some(detail) = &mut case.detail {
        detail.printed.clear();
    }
    let mut report = console::report(judge.exercise, std::iter::empty());
    let explanation = report.block(|width| explain::case(&case, width));
    console.out(explanation.strip_suffix('\n').unwrap_or_default());
    rerun::show_finding(console, judge, submission, &mut report, &case, trial, &cancel);
}
