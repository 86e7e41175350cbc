//! JUnit XML, as CI systems read it.

use std::time::Duration;

use anyhow::Result;
use harness_base::text::printable;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{EXPLANATION_WIDTH, explain, joined};
use crate::outcome::{Outcome, Verdict};
use crate::score::points;

/// Writes a document with a test suite for each outcome.
pub fn result<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Result<String> {
    Ok(Report::new("harness").add_test_suites(outcomes.into_iter().map(suite)).to_string()?)
}

fn suite(outcome: &Outcome) -> TestSuite {
    let name = printable(&outcome.exercise);
    let mut tests = Vec::new();
    if let Some(refusal) = &outcome.refusal {
        let status = status(
            outcome.verdict(),
            &outcome.message(),
            explain::refusal(refusal, EXPLANATION_WIDTH),
        );
        tests.push(TestCase::new("build", status));
    }
    for case in &outcome.cases {
        let status = status(case.verdict, &case.message(), explain::case(case, EXPLANATION_WIDTH));
        let mut test = TestCase::new(printable(&case.name), status);
        test.set_time(Duration::from_millis(case.detail.as_ref().map_or(0, |d| d.cpu_ms)));
        tests.push(test);
    }
    for test in &mut tests {
        test.set_classname(&name);
    }

    let mut suite = TestSuite::new(&name);
    suite.add_test_cases(tests).add_property(("verdict", outcome.verdict().id()));
    if let Some(score) = outcome.score() {
        suite.add_properties([
            ("score", &*points(score)),
            ("max_score", &points(outcome.max_score)),
        ]);
    }
    let remarks = super::remarks(outcome);
    if !remarks.is_empty() {
        suite.set_system_out(joined(remarks));
    }
    suite
}

fn status(verdict: Verdict, message: &str, details: Vec<String>) -> TestCaseStatus {
    let mut status = match verdict {
        Verdict::Pass => return TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let headline = format!("{}: {message}", verdict.words());
    status.set_type(verdict.id()).set_message(printable(&headline));
    // GitLab shows a failure's body but not its `message` attribute, so the message is repeated in
    // the body.
    let body = format!("{headline}\n\n{}", joined(details));
    status.set_description(printable(body.trim_end()));
    status
}
