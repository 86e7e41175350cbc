//! What `run` and `debug` share: choosing the one input, and building the code for it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use harness_base::text;
use harness_languages::BuildError;
use harness_sandbox::is_inner_name;

use super::console::{self, Console};
use super::target::{Target, Work};
use super::{Global, inputs, own_cases};
use crate::compile::{Build, Engine};
use crate::exercise::{Case, Data, Exercise, Input, Origin};
use crate::judge::{Judge, Oracle, Purpose, Trial};
use crate::outcome::WhyNotRun;
use crate::report::explain;
use crate::submission::Submission;

/// The name of a case that the user has made up.
const OWN: &str = "input";

#[derive(clap::Args)]
#[group(id = "one_run")]
pub struct Options {
    #[command(flatten)]
    pub target: Target,
    /// Use the input of this case
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
    /// An input of your own: a program's stdin, or a function's arguments as in '[1, 2], "a"'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "case")]
    pub input: Option<String>,
    /// Command-line arguments of your own, as in '3 "two words"'; a file that they name is copied
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, conflicts_with = "case")]
    pub argv: Option<String>,
}

impl Options {
    /// Returns the case or the input that the options ask for, if any.
    pub fn trial(&self, console: &Console, judge: &Judge) -> Result<Option<Trial>> {
        let exercise = judge.exercise;
        if let Some(name) = &self.case {
            return trial_of(judge, named_case(exercise, name)?).map(Some);
        }
        let Some(mut input) =
            inputs::own_input(console, exercise, self.input.as_deref(), self.argv.as_deref())?
        else {
            return Ok(None);
        };
        ensure!(
            takes_input(exercise),
            "{} has only unit tests or commands, which take no input; name one with --case",
            exercise.id
        );
        if exercise.checker.is_interactive() {
            return Oracle::new(judge.engine, exercise).trial_of(OWN, input).map(Some);
        }
        input.files = named_files(exercise, &input.argv);
        Ok(Some(own_trial(input)))
    }

    /// Returns the flags that give another command the same input.
    pub fn flags<'a>(&'a self, trial: &'a Trial) -> Vec<&'a str> {
        let own = [("--input", &self.input), ("--argv", &self.argv)];
        let own = own.into_iter().filter_map(|(flag, text)| Some([flag, text.as_deref()?]));
        let own: Vec<_> = own.flatten().collect();
        if own.is_empty() { vec!["--case", &trial.case.name] } else { own }
    }
}

/// Loads the exercise, ready to run, and the student's code for it.
pub fn load(global: &Global, work: &Work, engine: &Engine) -> Result<(Exercise, Submission)> {
    let exercise = work.exercise(global)?;
    ensure!(
        exercise.course.student_tests_alone().is_none(),
        "{} asks only for tests, so there is no program to start; `harness test` runs them",
        exercise.id
    );
    let submission = work.submission(global, &exercise)?;
    if let Some(note) = submission.note_on_magics() {
        global.console.note(note.trim_end_matches('.'));
    }
    if let Some(language) = submission.language() {
        // A missing toolchain is reported before any other work is done.
        engine.toolchain(language)?;
    }
    let jobs = harness_base::parallel::default_jobs();
    let mut exercise = super::prepare(&global.console, exercise, engine, jobs)?;
    own_cases::file_of(work, &exercise, &submission).add_to(&mut exercise)?;
    Ok((exercise, submission))
}

/// Lists the cases that a student may see run.
pub fn visible(exercise: &Exercise) -> impl Iterator<Item = &Case> {
    let is_shown = |case: &&Case| !case.hidden && !runs_hidden_tests(exercise, case);
    exercise.cases.iter().filter(|case| case.rule().is_none()).filter(is_shown)
}

/// Whether the case's command runs hidden tests too, so that its output must not be shown.
fn runs_hidden_tests(exercise: &Exercise, case: &Case) -> bool {
    exercise.test_command_of(case).is_some_and(|tests| tests.holds_hidden_test())
}

/// Whether the student's code can be run on an input. It is false for an exercise that has only
/// unit tests and rules, and for a project that has no `run`. It is true for homework that has no cases yet.
pub fn takes_input(exercise: &Exercise) -> bool {
    match exercise.project() {
        Some(project) => project.run.is_some(),
        None => exercise.course.tests.is_empty() || exercise.cases.iter().any(Case::is_plain),
    }
}

pub fn first_visible(exercise: &Exercise) -> Result<&Case> {
    let none = || format!("every case of {} is hidden; give your own with --input", exercise.id);
    visible(exercise).next().with_context(none)
}

fn named_case<'a>(exercise: &'a Exercise, name: &str) -> Result<&'a Case> {
    let names: Vec<_> = visible(exercise).map(|case| case.name.as_str()).collect();
    let advice = match names.as_slice() {
        [] => "give an input of your own with --input".to_owned(),
        names => format!("choose from {}", text::shorten(&names.join(", "), 400)),
    };
    match exercise.cases.iter().find(|case| case.name == name) {
        None => bail!("{} has no case `{name}`; {advice}", exercise.id),
        Some(case) if case.hidden => bail!("the case `{name}` is hidden; {advice}"),
        Some(case) if runs_hidden_tests(exercise, case) => {
            bail!("the command of `{name}` runs hidden tests too; {advice}")
        }
        Some(case) if case.rule().is_some() => bail!("`{name}` is a rule, with no input; {advice}"),
        Some(case) => Ok(case),
    }
}

/// Makes a trial of a case. It has no expected answers, unless they are stored or an interactive
/// judge needs them.
pub fn trial_of(judge: &Judge, case: &Case) -> Result<Trial> {
    let exercise = judge.exercise;
    match exercise.known_input(case) {
        Some(input) if !case.checker.is_interactive() => Ok(exercise
            .frozen
            .trial(case, &input)
            .unwrap_or(Trial { case: case.clone(), input, expected: Vec::new() })),
        _ => {
            let oracle = Oracle::new(judge.engine, exercise);
            oracle.trials(std::slice::from_ref(case), 1)?.pop().context("the case has no input")
        }
    }
}

/// Makes a trial of the user's own input. It has the default checker, so no interactor runs, and in
/// an interactive exercise the user supplies the interactor's lines.
pub fn own_trial(input: Input) -> Trial {
    let case = Case::new(OWN, Origin::Given(input.clone()), Default::default());
    Trial { case, input, expected: Vec::new() }
}

/// Collects the input files that the command-line arguments `argv` name. A file is taken from the
/// user's disk if it exists there, and otherwise from a visible case that has a file of that name.
fn named_files(exercise: &Exercise, argv: &[String]) -> BTreeMap<String, Data> {
    let file = |name: &String| {
        if Path::new(name).is_file() {
            return Some((name.clone(), Data::File(name.into())));
        }
        let given = visible(exercise).find_map(|case| case.origin.written().files.get(name))?;
        Some((name.clone(), given.clone()))
    };
    argv.iter().filter(|name| is_inner_name(name)).filter_map(file).collect()
}

/// Builds the submission. If it does not compile, this prints why and returns `None`.
pub fn build(
    console: &Console,
    judge: &Judge,
    submission: &Submission,
    case: &Case,
    purpose: Purpose,
) -> Result<Option<Build>> {
    match judge.build_case(submission, case, purpose) {
        Ok(build) => Ok(Some(build)),
        Err(BuildError::Internal(error)) => Err(error),
        Err(BuildError::Rejected(error)) => {
            let refusal = WhyNotRun::Compile(error);
            let report = console::report(judge.exercise, std::iter::empty());
            let words = format!(
                "It does not compile: {}",
                judge.unjudged(None, &[], Some(refusal.clone())).message()
            );
            console.prose(&(text::printable(&words) + "\n"));
            console.out(&report.block(|width| explain::refusal(&refusal, width)));
            Ok(None)
        }
    }
}
