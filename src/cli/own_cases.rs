//! A student's own cases: `--input` with its answer, `--save`, and the saved ones in later runs.

use anyhow::{Context, Result, bail, ensure};
use harness_base::text;

use super::console::Console;
use super::target::Work;
use super::{Global, inputs};
use crate::assignment::Assignment;
use crate::check::Check;
use crate::compile::Engine;
use crate::exercise::{Exercise, Input, SavedCases, Trial};
use crate::judge::Oracle;
use crate::outcome::{Outcome, Verdict};
use crate::submission::Submission;

/// The name of an input that is not being saved.
const UNSAVED: &str = "input";

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("own").args(["input", "argv"]).multiple(true))]
pub struct Options {
    /// Try an input of your own: a program's stdin, or a function's arguments as in '[1, 2], "a"'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "case")]
    input: Option<String>,
    /// Try command-line arguments of your own, as in '3 "two words"'
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, conflicts_with = "case")]
    argv: Option<String>,
    /// The right output or answer for your input [default: the reference's]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "own")]
    expect: Option<String>,
    /// Keep your input as a case, which runs from now on and counts for no points
    #[arg(long, value_name = "NAME", requires = "own")]
    pub save: Option<String>,
}

impl Options {
    pub fn is_given(&self) -> bool {
        self.input.is_some() || self.argv.is_some()
    }

    /// Returns the input that the options give with its answers, or `None` if they give none.
    pub fn trial(
        &self,
        console: &Console,
        engine: &Engine,
        exercise: &Exercise,
    ) -> Result<Option<Trial>> {
        let mut trial = self.answered_input(console, engine, exercise)?;
        if let (Some(trial), Some(_)) = (&mut trial, &self.save) {
            trial.case.points = 0.0;
        }
        Ok(trial)
    }

    fn answered_input(
        &self,
        console: &Console,
        engine: &Engine,
        exercise: &Exercise,
    ) -> Result<Option<Trial>> {
        let typed = self.input.as_deref();
        let Some(input) = inputs::own_input(console, exercise, typed, self.argv.as_deref())? else {
            return Ok(None);
        };
        let oracle = Oracle::new(engine, exercise);
        let flag = if typed.is_some() { "--input" } else { "--argv" };
        if exercise.has_tests() && (exercise.project().is_none() || exercise.has_reference()?) {
            oracle.require_reference(flag)?;
        }
        let name = self.save.as_deref().unwrap_or(UNSAVED);
        let has_reference = exercise.has_reference()?;
        let Some(expect) = &self.expect else {
            if has_reference {
                return oracle.trial_of(name, input).map(Some);
            }
            return self.without_reference(exercise, name, input, flag).map(Some);
        };
        ensure!(
            !exercise.checker.is_interactive(),
            "the interactor of {} alone decides what is right; leave --expect out",
            exercise.id
        );
        inputs::note_escaped_newline(console, exercise, "--expect", expect);
        if !has_reference {
            return self.without_reference(exercise, name, input, flag).map(Some);
        }
        let case = exercise.stated_case(name, input, typed.unwrap_or_default(), Some(expect))?;
        let trial = oracle.trials(&[case], 1)?.pop().context("the case has no input")?;
        // Check `--expect` against the reference. A wrong expectation, once saved, would fail a
        // correct solution in every later run.
        let of_reference = oracle.observe(&trial.case, &trial.input)?;
        if !Check::new(engine, exercise, false)?.accepts(&trial, &of_reference) {
            let answer =
                of_reference.answers.values().last().context("the reference gives no answer")?;
            bail!(
                "--expect disagrees with the reference, which gives `{}`; correct it, or leave it out",
                text::shorten(text::from_output(&answer.bytes()?).trim_end(), 200)
            );
        }
        Ok(Some(trial))
    }

    /// Takes the answers from the options, or else from a visible case with the same input.
    fn without_reference(
        &self,
        exercise: &Exercise,
        name: &str,
        input: Input,
        flag: &str,
    ) -> Result<Trial> {
        let (typed, digest) = (self.input.as_deref().unwrap_or_default(), input.digest()?);
        let has_many_calls = input.script.as_ref().is_some_and(|script| script.calls.len() > 1);
        let case = exercise.stated_case(name, input, typed, self.expect.as_deref())?;
        if !exercise.checker.is_interactive()
            && let Some(trial) = Trial::answered(&case, case.origin.written(), |_| None)
        {
            return Ok(trial);
        }
        let visible = exercise.cases.iter().filter(|case| !case.hidden && case.rule().is_none());
        let mut known = visible.filter_map(|case| exercise.known_trial(case));
        let same = known.find(|trial| trial.input.digest().is_ok_and(|other| other == digest));
        if let (Some(trial), None) = (same, &self.expect) {
            return Ok(Trial { case, ..trial });
        }
        let remedy = if exercise.checker.is_interactive() {
            "run its own cases"
        } else if has_many_calls {
            "write the right answer after each call, as in `size() -> 2`"
        } else {
            "give the right answer with --expect TEXT, or use `harness run` to see what yours gives"
        };
        bail!(
            "{flag} needs a reference solution or an answer, and {} has none; {remedy}",
            exercise.id
        )
    }
}

/// Returns the file of saved cases that goes with a submission.
pub fn file_of(work: &Work, exercise: &Exercise, submission: &Submission) -> SavedCases {
    if let Some(project) = submission.project() {
        return SavedCases::beside(&project.top.join(&exercise.file), &exercise.id);
    }
    SavedCases::beside(&submission.files(work.path())[0], &exercise.id)
}

/// Adds the saved cases to each part that there is code for.
pub fn add_saved(global: &Global, work: &Work, assignment: &mut Assignment) -> Result<()> {
    let located = work.locate(global, assignment)?;
    for (part, found) in assignment.parts.iter_mut().zip(located) {
        if let Some(Ok(submission)) = found {
            file_of(work, &part.exercise, &submission).add_to(&mut part.exercise)?;
        }
    }
    Ok(())
}

/// Saves a case, and says where.
pub fn save(
    console: &Console,
    file: &SavedCases,
    exercise: &Exercise,
    name: &str,
    trial: &Trial,
) -> Result<()> {
    file.save(exercise, name, trial)?;
    console.aside(&text::printable(&format!(
        "Saved the case `{name}` in {}. It runs from now on, and counts for no points.\n",
        file.path().display()
    )));
    Ok(())
}

/// If the first failure is one of the student's saved cases, returns a note that names its file,
/// since the case itself may be wrong.
pub fn note_on_failure(file: &SavedCases, trials: &[Trial], outcome: &Outcome) -> Option<String> {
    let failed = outcome.cases.iter().position(|case| case.verdict != Verdict::Pass)?;
    let case = &trials.get(failed)?.case;
    if !case.is_saved {
        return None;
    }
    Some(format!(
        "`{}` is your own case, from {}. It counts for no points.",
        case.name,
        file.path().display()
    ))
}
