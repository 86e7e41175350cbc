//! Says how a student's tests failed.
//!
//! A test can put what it learns of the course's code into a message, a value, a print or its own
//! name. So all that is shown of a run on that code is the kind of failure and a line of the
//! student's own file.

use std::collections::HashSet;

use harness_base::text;
use harness_languages::{CompileError, SourceLine};

use super::disguise::without_comments;
use super::rig::{Attempt, TestRig};
use crate::check::Difference;
use crate::outcome::CaseFailure;
use crate::run::{FileResult, Run, RunFailure};

pub const AT_HOME: &str = "Here your tests are run on your own code. When they are graded, they must pass on the course's right code, and earn points for each faulty version on which they fail.";
pub const UNSTEADY: &str = "your tests pass on one copy of the right code and fail on another; they must only call the code, and not depend on its text, on chance or on earlier runs";
/// `harness_unreadable.py` and `inspect.getsource` say these when a test tries to read the code.
const SIGNS_OF_READING: [&str; 2] = ["the code under test cannot be read", "could not get source"];
const LONGEST_LINE: usize = 120;

pub fn said(words: impl Into<String>) -> CaseFailure {
    CaseFailure::Answer(Difference::Said(words.into()).into())
}

/// Describes an attempt on code that the reader may see. Returns `None` if it passed.
pub fn in_full(rig: &TestRig, attempt: Attempt) -> Option<CaseFailure> {
    let framework = rig.file.framework.about().name;
    match attempt {
        Attempt::Unbuilt(error) => Some(CaseFailure::Run(RunFailure::NoEntry(error))),
        Attempt::Ran(FileResult::Failed(run)) => run.failure.map(CaseFailure::Run),
        Attempt::Ran(FileResult::Refused(why)) => Some(said(why)),
        Attempt::Ran(FileResult::NoTests) => {
            Some(said(format!("{framework} finds no test to run in {}", rig.file.path)))
        }
        Attempt::Ran(FileResult::Passed) => None,
    }
}

/// Describes an attempt on the reference. Returns `None` if it passed.
pub fn without_secrets(rig: &TestRig, attempt: Attempt) -> Option<CaseFailure> {
    match attempt {
        Attempt::Unbuilt(error) => {
            Some(CaseFailure::Run(RunFailure::NoEntry(unbuilt(rig, &error))))
        }
        Attempt::Ran(FileResult::Failed(run)) => Some(said(failed(rig, &run))),
        Attempt::Ran(FileResult::Refused(_)) => Some(said(format!(
            "{} refuses {}, as it does a test that asks for an unknown fixture; run it on your own machine to see why",
            rig.file.framework.about().name,
            rig.file.path
        ))),
        Attempt::Ran(FileResult::NoTests | FileResult::Passed) => in_full(rig, attempt),
    }
}

/// Returns the place and its code, if it is a line of the student's tests.
pub fn own_place(rig: &TestRig, place: Option<&SourceLine>) -> Option<(SourceLine, String)> {
    let (place, own) = (place?, &rig.file.source);
    if !rig.judge.exercise.course.is_student_tests(&place.file) {
        return None;
    }
    let code = own.text.lines().nth(place.line.checked_sub(1)?)?;
    Some((SourceLine::of(own, place.line), text::shorten(code.trim(), LONGEST_LINE)))
}

fn failed(rig: &TestRig, run: &Run) -> String {
    let (place, what) = match &run.failure {
        Some(RunFailure::Assertion(assertion)) => (
            assertion.place.as_ref(),
            "expects something that the right code does not do".to_owned(),
        ),
        Some(RunFailure::Crash(crashed)) => {
            let has_read = SIGNS_OF_READING.iter().any(|sign| crashed.cause.contains(sign));
            let what = if has_read {
                "reads the code under test; it may only call it"
            } else {
                "ends in an error with the right code"
            };
            (crashed.place.as_ref(), what.to_owned())
        }
        // These limits are described in the harness's own words.
        Some(
            limit @ (RunFailure::Cpu { .. }
            | RunFailure::Memory { .. }
            | RunFailure::Output { .. }
            | RunFailure::Disk { .. }),
        ) => (None, format!("{limit} with the right code")),
        _ => (None, "takes too long with the right code".to_owned()),
    };
    let caller = run.test.caller.as_ref().map(|(place, _)| place);
    match own_place(rig, place).or_else(|| own_place(rig, caller)) {
        Some((place, code)) => format!("{place}: `{code}` {what}"),
        None => format!("one of your tests {what}"),
    }
}

/// Keeps only the first line of a compiler's error, without the words that are secret.
fn unbuilt(rig: &TestRig, error: &CompileError) -> CompileError {
    let advice = "Use only the names, parameters and types that the exercise gives.";
    match own_place(rig, error.place.as_ref()) {
        Some((place, code)) => {
            let output = format!("    {code}\n{advice}");
            CompileError::new(without_secret_words(rig, &error.message), output).at(place)
        }
        None if error.place.is_none() => {
            CompileError::new(without_secret_words(rig, &error.message), advice)
        }
        None => CompileError::new("your tests do not compile with the right code", advice),
    }
}

/// Replaces each word that is in the course's secret code, and in no file that the student has.
fn without_secret_words(rig: &TestRig, message: &str) -> String {
    let (exercise, language) = (rig.judge.exercise, rig.tests.language);
    let versions = rig.tests.references.iter().chain(&rig.tests.mistakes);
    let files = versions.flat_map(|solution| solution.program.sources.all());
    let secret: String = files.map(|file| without_comments(language, &file.text)).collect();
    let mut secret: HashSet<_> = pieces(&secret).filter(|it| it.starts_with(is_in_word)).collect();
    let given = exercise.course.code_for(language).map(|file| &file.text);
    for known in given.chain([&rig.file.source.text, &exercise.about.statement]) {
        for word in pieces(known) {
            secret.remove(word);
        }
    }
    pieces(message).map(|piece| if secret.contains(piece) { "…" } else { piece }).collect()
}

/// Splits a text into its words and the runs of other characters between them.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_word = is_in_word(rest.chars().next()?);
        let end = rest.find(|c| is_in_word(c) != is_word).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(end);
        rest = after;
        Some(piece)
    })
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
