//! Runs a course's file of tests as its framework does: once, in order, in one process.
//!
//! Each test has its own limits. When one crashes the process or passes a limit, it fails, and a
//! new process goes on with the tests that are left.

mod event;
mod listing;
mod process;
mod results;
mod student_file;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use event::{Event, Kind};
use harness_base::text;
use harness_sandbox::Cancel;
use process::{MAX_OTHER_EVENTS, Process};
pub use student_file::FileResult;

use super::failure::RunFailure;
use super::runner::{Run, Runner};
use crate::exercise::Test;

const NOT_RUN: &str = "the framework did not find or run this test with your code";

/// Says which tests the first process is asked to run.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    /// Run the whole file, as a person would, since the wanted tests may depend on earlier ones.
    WholeFile,
    WantedOnly,
}

/// A receiver takes the index of a wanted test and its run, and says whether to go on.
type Receiver<'a> = &'a mut dyn FnMut(usize, Run) -> ControlFlow<()>;

/// Holds the wanted tests that have no result yet.
struct Pending<'a> {
    indices: BTreeMap<&'a str, usize>,
    receiver: Receiver<'a>,
}

impl Pending<'_> {
    fn settle(&mut self, id: &str, run: Run) {
        let Some(index) = self.indices.remove(id) else { return };
        if (self.receiver)(index, run).is_break() {
            self.indices.clear();
        }
    }

    /// Gives the same result to each test whose id starts with `group`.
    fn settle_group(&mut self, group: &str, run: &Run) {
        let ids = self.indices.keys().copied().filter(|id| id.starts_with(group));
        for id in ids.collect::<Vec<_>>() {
            self.settle(id, run.clone());
        }
    }
}

/// Says why the harness stopped following a process.
enum Stop {
    /// No wanted test is left, and the process waits.
    Finished,
    /// The tests that are left need a new process.
    Restart,
    /// The process finished or died while no wanted test was running, and some still have no
    /// result.
    Stuck {
        group: Option<String>,
        run: Box<Run>,
    },
    LoadInterrupted,
}

/// Encodes the request for a run under a debugger. The token that guards against forged events is
/// left empty, since the run gives no verdict.
pub(super) fn staged_request(test: &Test) -> Result<Vec<u8>> {
    let mut frame = Vec::new();
    harness_sandbox::write_frame(&mut frame, &event::request("", test.runs_disabled, &[&test.id]))?;
    Ok(frame)
}

impl Runner<'_> {
    /// Gives `receiver` the run of each of these tests of one file, in the framework's order.
    pub fn run_tests(
        &self,
        tests: &[&Test],
        selection: Selection,
        cancel: &Cancel,
        receiver: Receiver,
    ) -> Result<()> {
        self.run_until_settled(tests, selection, cancel, receiver).map(drop)
    }

    /// Runs one test. Its process runs to its end, since a sanitizer reports leaks only then.
    pub fn run_test(&self, test: &Test, selection: Selection, cancel: &Cancel) -> Result<Run> {
        let mut result = None;
        let mut keep = |_, run| {
            result = Some(run);
            ControlFlow::Continue(())
        };
        let process = self.run_until_settled(&[test], selection, cancel, &mut keep)?;
        let mut run = result.context("the test gave no result")?;
        if let Some(process) = process {
            run.whole_stderr += &text::from_output(&process.finish()?);
        }
        Ok(run)
    }

    /// Runs the tests until each has a result, in as many processes as that takes. Returns the last
    /// process if it is still running.
    fn run_until_settled<'c>(
        &self,
        tests: &[&Test],
        mut selection: Selection,
        cancel: &'c Cancel,
        receiver: Receiver,
    ) -> Result<Option<Process<'c>>> {
        let indices = tests.iter().zip(0..).map(|(test, index)| (&*test.id, index)).collect();
        let mut pending = Pending { indices, receiver };
        while !pending.indices.is_empty() {
            let ids: Vec<_> = match selection {
                Selection::WholeFile => Vec::new(),
                Selection::WantedOnly => pending.indices.keys().copied().collect(),
            };
            let mut process = Process::start(self, tests[0], &ids, cancel)?;
            let left = pending.indices.len();
            match self.follow(&mut process, &mut pending)? {
                Stop::Finished => return Ok(Some(process)),
                Stop::Restart => {}
                Stop::LoadInterrupted => {
                    let second = self.second_try().context("there is no second try")?;
                    let mut marking = |index, mut run: Run| {
                        run.test.is_second_try = true;
                        (pending.receiver)(index, run)
                    };
                    return second.run_until_settled(tests, selection, cancel, &mut marking);
                }
                // This process finished some tests before it got stuck, and one of those tests may
                // be the cause. So the remaining tests are tried in a new process.
                Stop::Stuck { .. } if pending.indices.len() < left => {}
                Stop::Stuck { group: Some(_), .. } if selection == Selection::WholeFile => {}
                Stop::Stuck { group, run } => {
                    pending.settle_group(&group.unwrap_or_default(), &run);
                    if pending.indices.len() == left {
                        pending.settle_group("", &run);
                    }
                }
            }
            selection = Selection::WantedOnly;
        }
        Ok(None)
    }

    /// Reads the process's events, and gives each wanted test its result.
    fn follow(&self, process: &mut Process, pending: &mut Pending) -> Result<Stop> {
        let at_start = pending.indices.len();
        // The group whose fixtures ran most recently. It is `None` until the file has been loaded.
        let mut group: Option<String> = None;
        let mut running: Option<String> = None;
        let mut other_events = 0;
        let mut has_timed_out = false;
        while !pending.indices.is_empty() {
            let (event, measured) = process.next()?;
            let is_first = pending.indices.len() == at_start;
            let Some(event) = event else {
                let run = self.result_of_ending(&measured);
                let Some(id) = running.filter(|id| pending.indices.contains_key(&**id)) else {
                    return Ok(Stop::Stuck { group, run: run.into() });
                };
                if is_first || !may_be_due_to_earlier_tests(&run, has_timed_out) {
                    pending.settle(&id, run);
                }
                return Ok(Stop::Restart);
            };
            other_events += 1;
            if event.kind == Kind::Done || other_events > MAX_OTHER_EVENTS {
                let run = self.unfinished(NOT_RUN.to_owned(), &measured).into();
                return Ok(Stop::Stuck { group: Some(String::new()), run });
            }
            match (event.kind, event.get("group")) {
                (Kind::Enter, entered) => group = entered.map(str::to_owned),
                (Kind::Start, _) => {
                    running = event.get("id").map(str::to_owned);
                    group.get_or_insert_default();
                }
                (_, Some(_)) if is_first && self.for_second_try(&event).is_some() => {
                    return Ok(Stop::LoadInterrupted);
                }
                (_, Some(failed)) => {
                    pending.settle_group(failed, &self.result_of(&event, &measured))
                }
                (kind, None) => {
                    running = None;
                    if pending.indices.contains_key(event.text("id")) {
                        other_events = 0;
                        let run = self.result_of(&event, &measured);
                        if !is_first && may_be_due_to_earlier_tests(&run, has_timed_out) {
                            return Ok(Stop::Restart);
                        }
                        pending.settle(event.text("id"), run);
                    }
                    has_timed_out |= kind == Kind::TimedOut;
                }
            }
        }
        Ok(Stop::Finished)
    }

    /// If this event shows that a top-level statement of the submission kept the tests from
    /// loading, returns the runner for the submission without such statements.
    fn for_second_try(&self, event: &Event) -> Option<Self> {
        event.get("interrupted")?;
        self.second_try()
    }
}

/// Whether a test may have exceeded a limit only because of memory, files or threads that earlier
/// tests left behind. If so, it is retried as the first test of a new process.
///
/// After a test's own timeout, JUnit leaves its thread running, which uses CPU time.
fn may_be_due_to_earlier_tests(run: &Run, has_timed_out: bool) -> bool {
    match run.failure {
        Some(RunFailure::Memory { .. } | RunFailure::Disk { .. }) => true,
        Some(RunFailure::Cpu { .. }) => has_timed_out,
        _ => false,
    }
}
