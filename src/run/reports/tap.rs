//! Reads the Test Anything Protocol, in versions 12 to 14.
//!
//! A test runner's output is mixed with that of `make` and of the student's code, and ends early
//! after a crash. The crates that parse TAP refuse such output, so it is read here, line by line.

use std::sync::LazyLock;

use regex::Regex;

use super::{Reported, Status};

/// Returns the tests. A test that has subtests is replaced by them, and becomes their scope.
pub fn read(output: &str) -> Vec<Reported> {
    // Each test is kept with its indent, until a line with less indent turns out to be its parent.
    let mut tests: Vec<(usize, Reported)> = Vec::new();
    let mut block_indent = None;
    // This is the index of the first test that the last result line was about.
    let (mut latest, mut follows_result) = (0, false);
    for line in output.lines() {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        let was_result = std::mem::take(&mut follows_result);
        if let Some(start) = block_indent.filter(|start| indent >= *start || text.is_empty()) {
            if text == "..." && indent == start {
                block_indent = None;
            } else {
                explain(&mut tests[latest..], line.get(start..).unwrap_or_default());
            }
            continue;
        }
        block_indent = None;
        if text == "---" && was_result && indent > 0 {
            block_indent = Some(indent);
        } else if line.starts_with("Bail out!") {
            break;
        } else if let Some(test) = result(text, tests.len() + 1).filter(|_| indent % 4 == 0) {
            (latest, follows_result) = (add(&mut tests, indent, test), true);
        } else if text.starts_with("# Subtest") || text.starts_with("1..") {
            latest = tests.len();
        } else if let Some(comment) = text.strip_prefix('#') {
            explain(&mut tests[latest..], comment.trim());
        }
    }
    tests.into_iter().map(|(_, test)| test).collect()
}

/// Reads a line such as `not ok 3 - pops the last item # TODO`.
fn result(line: &str, position: usize) -> Option<Reported> {
    static RESULT: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"^(not )?ok(?: +([0-9]+))?(?: +-)?(?: +(.*?))??(?: +# *((?i:skip|todo).*|time=.*))?$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    if !line.starts_with("ok") && !line.starts_with("not ok") {
        return None;
    }
    let found = RESULT.captures(line)?;
    let part = |index| found.get(index).map(|part| part.as_str());
    let status = match (part(1), part(4)) {
        (_, Some(directive)) if !directive.starts_with("time=") => Status::Skipped,
        (Some(_), _) => Status::Failed,
        (None, _) => Status::Passed,
    };
    let name = match part(3) {
        Some(description) => description.replace("\\#", "#").replace("\\\\", "\\"),
        None => format!("test {}", part(2).map_or(position.to_string(), str::to_owned)),
    };
    Some(Reported { name, status, ..Reported::default() })
}

/// Adds a result, and returns the index of the first test that later comments are about.
fn add(tests: &mut Vec<(usize, Reported)>, indent: usize, test: Reported) -> usize {
    let count = tests.len();
    let first = count - tests.iter().rev().take_while(|(own, _)| *own > indent).count();
    if first == count {
        tests.push((indent, test));
        return first;
    }
    // A parent can fail although its subtests pass, as when it does not reach its plan.
    let fails_alone = test.status == Status::Failed
        && tests[first..].iter().all(|(_, child)| child.status != Status::Failed);
    for (own, child) in &mut tests[first..] {
        *own = indent;
        child.scope = format!("{} {}", test.name, child.scope).trim_end().to_owned();
        if fails_alone && child.status == Status::Passed {
            child.status = Status::Failed;
        }
    }
    if fails_alone { first } else { count }
}

/// Adds a line to the message of the first of these tests, if that test failed.
fn explain(tests: &mut [(usize, Reported)], line: &str) {
    // Node.js starts each explanation with these, which say nothing about the failure.
    let is_noise = ["duration_ms:", "failureType:", "type:"].iter().any(|it| line.starts_with(it));
    if let Some((_, test)) = tests.first_mut()
        && test.status == Status::Failed
        && !is_noise
    {
        test.message.extend([line, "\n"]);
    }
}
