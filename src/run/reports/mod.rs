//! Reads the report in which a test command says how its tests ended.

mod junit;
mod tap;

use std::collections::{HashMap, HashSet};

pub use junit::read as read_junit;
pub use tap::read as read_tap;

use crate::exercise::{ListedTest, Listing};

/// The most tests that a report may have.
pub const MOST_TESTS: usize = 100_000;

pub fn too_many_tests() -> String {
    format!("the report has more than {MOST_TESTS} tests")
}

/// One test in a report.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reported {
    /// The test's class or group, or an empty string if it has none.
    pub scope: String,
    pub name: String,
    pub status: Status,
    /// The framework's words on a failure.
    pub message: String,
    /// What the test printed.
    pub printed: String,
    /// Whether this is a line of TAP that gives its test's number.
    pub is_numbered: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Passed,
    /// An assertion did not hold.
    Failed,
    /// The test raised an error that is not a failed assertion.
    Raised,
    Skipped,
}

/// Returns the id of each test. Tests of the same name are told apart by their order.
fn ids(tests: &[Reported]) -> Vec<String> {
    let mut counts = HashMap::new();
    let id = |test: &Reported| {
        let count = counts.entry((test.scope.clone(), test.name.clone())).or_insert(0);
        *count += 1;
        format!("{count} {}::{}", test.scope, test.name)
    };
    tests.iter().map(id).collect()
}

/// Lists the tests of the reference's report. Those that it skips do not become cases.
pub fn listing(tests: &[Reported]) -> Listing {
    let mut listing = Listing::default();
    for (test, id) in tests.iter().zip(ids(tests)) {
        if test.status == Status::Skipped {
            listing.skipped += 1;
            continue;
        }
        let with_parameters = test.name.strip_suffix(']').and_then(|name| name.split_once('['));
        let (name, variant) = match with_parameters {
            Some((name, variant)) if !name.is_empty() => (name, variant),
            _ => (test.name.as_str(), ""),
        };
        let [scope, name, variant] = [&test.scope, name, variant].map(str::to_owned);
        listing.tests.push(ListedTest { id, scope, name, variant, marks: Default::default() });
    }
    listing
}

/// Returns what a report says of each listed test, or `None` where it says nothing.
///
/// A student's code can add lines to a report, but cannot take the framework's own out. So if a
/// test is reported more often than the reference reports it, any failure among those counts.
pub fn results<'a>(listing: &Listing, tests: &'a [Reported]) -> Vec<Option<&'a Reported>> {
    let ids = ids(tests);
    let by_id: HashMap<_, _> = ids.iter().map(String::as_str).zip(tests).collect();
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    for (id, test) in ids.iter().zip(tests) {
        by_name.entry(without_count(id).1).or_default().push(test);
    }
    let mut last_listed = HashMap::new();
    for (count, name) in listing.tests.iter().map(|listed| without_count(&listed.id)) {
        last_listed.entry(name).and_modify(|last| *last = count.max(*last)).or_insert(count);
    }
    let result = |listed: &ListedTest| {
        let (own, name) = (*by_id.get(listed.id.as_str())?, without_count(&listed.id).1);
        let namesakes = &by_name[name];
        if namesakes.len() <= last_listed[name] {
            return Some(own);
        }
        let has_failed = |test: &&Reported| matches!(test.status, Status::Failed | Status::Raised);
        Some(namesakes.iter().copied().find(has_failed).unwrap_or(own))
    };
    listing.tests.iter().map(result).collect()
}

/// Like `results`, for TAP. A TAP test is known by its number, and its description may quote what
/// the code returned. So if the report has the right number of tests, one with an unknown
/// description stands for the listed test at its position.
///
/// A program may print "ok" for its own reasons, and then crash. So a pass with no number stands for
/// another test only if the command `has_succeeded`, and none of its results has a number.
pub fn tap_results<'a>(
    listing: &Listing,
    tests: &'a [Reported],
    has_succeeded: bool,
) -> Vec<Option<&'a Reported>> {
    let mut found = results(listing, tests);
    let listed: HashSet<_> = listing.tests.iter().map(|test| &test.id).collect();
    let needs_number = !has_succeeded || tests.iter().any(|test| test.is_numbered);
    let has_run = |(id, test): &(String, &Reported)| match test.status {
        Status::Skipped => false,
        Status::Passed => test.is_numbered || !needs_number || listed.contains(id),
        Status::Failed | Status::Raised => true,
    };
    let run: Vec<_> = ids(tests).into_iter().zip(tests).filter(has_run).collect();
    if run.len() != found.len() {
        return found;
    }
    for (result, (id, test)) in found.iter_mut().zip(run) {
        if result.is_none() && !listed.contains(&id) {
            *result = Some(test);
        }
    }
    found
}

/// Splits an id into the test's number among those of its name, and the rest.
fn without_count(id: &str) -> (usize, &str) {
    let (count, name) = id.split_once(' ').unwrap_or(("", id));
    (count.parse().unwrap_or(1), name)
}
