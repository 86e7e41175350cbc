//! Runs a whole file with the course's own solution, to learn which tests it has.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use harness_sandbox::{Cancel, Ending, Limit};

use super::event::Kind;
use super::process::Process;
use crate::exercise::{Listing, Test};
use crate::run::{Run, Runner};

/// All the tests of a file may use this much CPU time together.
const CPU: Duration = Duration::from_secs(120);

impl Runner<'_> {
    /// Lists a file's tests, and tells whether all of them passed within their limits. `file` is a
    /// `Test` with no id.
    pub fn list_tests(&self, file: &Test) -> Result<(Listing, bool)> {
        let cancel = Cancel::default();
        let mut process = Process::start(self, file, &[], &cancel)?;
        let (cpu_limit, wall_limit) = (process.cpu, process.wall);
        (process.cpu, process.wall) = (CPU, CPU * 2);
        let (mut listing, mut seen, mut have_all_passed) =
            (Listing::default(), HashSet::new(), true);
        loop {
            let (event, measured) = process.next()?;
            process.cpu = process.cpu.saturating_sub(measured.cpu);
            have_all_passed &= measured.cpu <= cpu_limit && measured.wall <= wall_limit;
            let Some(event) = event else {
                let is_slow = measured.ending == Ending::Exceeded(Limit::Cpu);
                ensure!(!is_slow, "together they take more than {} s", CPU.as_secs());
                bail!("{}", reason(&self.result_of_ending(&measured)));
            };
            let test = event.listed();
            match (event.kind, event.get("group")) {
                (Kind::Done, _) => return Ok((listing, have_all_passed)),
                (Kind::Enter | Kind::Start, _) => {}
                (Kind::Skipped, Some(_)) => listing.skipped += 1,
                (Kind::Skipped, None) => listing.skipped += usize::from(seen.insert(test.id)),
                // If a fixture fails as it is torn down, the tests that have run still count.
                (_, Some(group)) if seen.iter().any(|id| id.starts_with(group)) => {}
                (_, Some(_)) => match self.for_second_try(&event) {
                    Some(second) => return second.list_tests(file),
                    None => {
                        let run = self.result_of(&event, &measured);
                        bail!("they fail outside any test: {}", reason(&run));
                    }
                },
                (kind, None) => {
                    have_all_passed &= kind == Kind::Passed;
                    if seen.insert(test.id.clone()) {
                        listing.tests.push(test);
                    }
                }
            }
        }
    }
}

fn reason(run: &Run) -> String {
    run.failure.as_ref().map(ToString::to_string).unwrap_or_default()
}
