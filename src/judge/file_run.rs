//! Runs a whole file of tests for one submission, on a thread of its own.
//!
//! The framework runs the tests in its own order, and must not be blocked while the harness
//! explains a failure. So the thread sends each result through a channel as it arrives, and the
//! receiver takes the results in the order of the cases.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::Scope;

use anyhow::{Context, Result};
use harness_sandbox::Cancel;

use super::case;
use crate::exercise::{Case, Exercise, TestFile, Trial};
use crate::outcome::CaseOutcome;
use crate::run::{Assertion, Crashed, Run, RunFailure, Runner, Selection};

const AFTER_HIDDEN: &str = "it fails only after hidden tests have run, so no more can be shown";
const OUTSIDE_TESTS: &str =
    "your code fails while hidden tests are set up, so no more can be shown";

/// A test's id and its run, or the fault that ended the whole file.
type Message = Result<(String, Run)>;

pub struct FileRun<'a> {
    runner: &'a Runner<'a>,
    /// The channel of results, and the results that were received before they were asked for, by
    /// test id.
    results: Mutex<(Receiver<Message>, HashMap<String, Run>)>,
}

impl<'a> FileRun<'a> {
    /// Starts running the file. It runs from its first test even if `trials` holds only later
    /// tests, so that each test gets the same verdict as in a full run.
    pub fn start(
        scope: &'a Scope<'a, '_>,
        runner: &'a Runner<'a>,
        (exercise, file): (&'a Exercise, &'a TestFile),
        trials: &'a [Trial],
        cancel: &'a Cancel,
    ) -> Self {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move || {
            let cases: Vec<_> = exercise.cases_of(file).collect();
            if let Err(fault) = run_file(runner, &cases, trials, cancel, &sender) {
                let _ = sender.send(Err(fault));
            }
        });
        Self { runner, results: Mutex::new((receiver, HashMap::new())) }
    }

    /// Waits for this test's result.
    pub fn case(&self, trial: &Trial) -> Result<CaseOutcome> {
        let id = &trial.case.test().context("the case is no test")?.id;
        let (receiver, early) = &mut *self.results.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            if let Some(run) = early.remove(id) {
                return case::of_test(self.runner, trial, run);
            }
            let (id, run) = receiver.recv().context("a test gave no result")??;
            early.insert(id, run);
        }
    }
}

/// Runs the file, and sends the result of each wanted test.
///
/// A submission could save a hidden test's input, and print it when a visible test fails. So if a
/// file has both kinds of test, the text for a visible failure comes from a second run that has
/// only the visible tests.
fn run_file(
    runner: &Runner,
    cases: &[&Case],
    trials: &[Trial],
    cancel: &Cancel,
    sender: &Sender<Message>,
) -> Result<()> {
    let has_hidden = cases.iter().any(|case| case.hidden);
    let wanted = trials.iter().filter_map(|trial| trial.case.test());
    let mut wanted: HashSet<_> = wanted.map(|test| &test.id).collect();
    let mut withheld = HashMap::new();
    let tests: Vec<_> = cases.iter().filter_map(|case| case.test()).collect();
    runner.run_tests(&tests, Selection::WholeFile, cancel, &mut |index, run| {
        let id = &tests[index].id;
        if wanted.remove(id) {
            let may_be_shown =
                run.failure.is_some() || run.test.score.is_some() || !run.stopped_cells.is_empty();
            if has_hidden && !cases[index].hidden && may_be_shown {
                withheld.insert(id, run);
            } else {
                let _ = sender.send(Ok((id.clone(), run)));
            }
        }
        go_on_while(!wanted.is_empty())
    })?;
    if withheld.is_empty() {
        return Ok(());
    }
    let visible = cases.iter().filter(|case| !case.hidden);
    let visible: Vec<_> = visible.filter_map(|case| case.test()).collect();
    runner.run_tests(&visible, Selection::WantedOnly, cancel, &mut |index, clean| {
        let id = &visible[index].id;
        if let Some(decisive) = withheld.remove(id) {
            let _ = sender.send(Ok((id.clone(), described_by(clean, decisive))));
        }
        go_on_while(!withheld.is_empty())
    })
}

fn go_on_while(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Returns a run with the verdict and the score of `decisive`, the run that included hidden tests.
/// Any text from the student's code comes only from `clean`, the run without them.
fn described_by(mut clean: Run, decisive: Run) -> Run {
    let kind = |run: &Run| run.failure.as_ref().map(std::mem::discriminant);
    // A failure outside any test is not quoted, because the failing statement may be part of a
    // hidden test, such as its list of parameters.
    let is_outside_tests = clean.test.is_in_declaration;
    if is_outside_tests || kind(&clean) != kind(&decisive) {
        let said = if is_outside_tests { OUTSIDE_TESTS } else { AFTER_HIDDEN }.to_owned();
        let failure = decisive.failure.map(|failure| match failure {
            RunFailure::Assertion(_) => RunFailure::Assertion(Assertion::saying(said).into()),
            RunFailure::TimedOut { .. } => RunFailure::TimedOut { said },
            RunFailure::Crash(_) => RunFailure::Crash(Crashed::saying(said)),
            limit => limit,
        });
        clean = Run { failure, ..Run::default() };
    }
    clean.test.score = decisive.test.score;
    clean
}
