//! Runs a framework's adapter on one test of a course's file, or on all of them.
//!
//! The request is three lines: a token, 1 or 0 for whether disabled tests run, and the test's id or
//! nothing. The reply has a record for each result, of twelve fields that each end in a zero byte:
//!
//! | Fields | Meaning |
//! |---|---|
//! | 1 | The token, so that a submission cannot just write a reply of its own |
//! | 2 | `passed`, `failed`, `raised`, `skipped`, or `missing` where the framework is |
//! | 3 to 6 | The test's id, class, name and parameters; empty for what happens outside any test |
//! | 7, 8 | A line of `file:line` for each frame, innermost first; the message |
//! | 9 to 12 | The code and the value of each of two things that should have been equal |
//!
//! An adapter may instead let an error end the run, to be explained as in any other program.

use anyhow::{Result, bail, ensure};

use super::assertion::{self, Assertion};
use super::failure::RunFailure;
use super::runner::{Run, Runner};
use crate::exercise::{Listed, Listing, Test};
use crate::language::Place;
use crate::sandbox::{Cancel, Ending, Feed, Limit, Measurements};
use crate::source::base_name;
use crate::text;

pub(super) struct Record {
    status: String,
    test: Listed,
    frames: String,
    message: String,
    compared: [String; 4],
}

pub(super) fn request(token: &str, test: &Test) -> String {
    format!("{token}\n{}\n{}", u8::from(test.runs_disabled), test.id)
}

impl Runner<'_> {
    /// The measurements leave out the time that the framework is allowed for starting.
    pub(super) fn ask_adapter(
        &self,
        test: &Test,
        cancel: &Cancel,
    ) -> Result<(Measurements, Vec<Record>)> {
        let token = format!("{:032x}", fastrand::u128(..));
        let request = request(&token, test);
        let allowance = test.framework.about().start_up;
        let mut policy = self.policy.clone();
        policy.limits.cpu += allowance;
        policy.limits.wall += allowance * 2;
        let feed = Feed::Request(request.as_bytes());
        let mut measured = self.record(&self.command, &policy, feed, cancel)?.measured;
        measured.cpu = measured.cpu.saturating_sub(allowance);
        let fields: Vec<_> =
            measured.reply.split(|&byte| byte == 0).map(text::from_output).collect();
        let record = |fields: &[String; 12]| {
            let [sign, status, id, scope, name, variant, frames, message, compared @ ..] =
                fields.clone();
            let test = Listed { id, scope, name, variant };
            (sign == token).then_some(Record { status, test, frames, message, compared })
        };
        let records: Vec<_> = fields.as_chunks().0.iter().map_while(record).collect();
        if records.iter().any(|record| record.status == "missing") {
            return Err(test.framework.missing());
        }
        Ok((measured, records))
    }

    /// A test passes only if the framework says so, nothing else went wrong, and the run ends well.
    pub(super) fn run_test(&self, test: &Test, cancel: &Cancel) -> Result<Run> {
        let (measured, mut records) = self.ask_adapter(test, cancel)?;
        // A skipped class or method holds its tests' ids at the start of theirs.
        records.retain(|Record { test: own, status, .. }| {
            own.id.is_empty()
                || own.id == test.id
                || (status == "skipped" && test.id.starts_with(&format!("{}/", own.id)))
        });
        let is_passed =
            records.iter().any(|record| record.status == "passed" && record.test.id == test.id);
        let stdout = text::from_output(&measured.stdout);
        let ended = Run { stdout, ..self.ended(&measured) };
        let crash = |cause: String, place| RunFailure::Crash(self.crashed(cause, place));
        let failure =
            match (records.iter().find(|record| record.status != "passed"), measured.ending) {
                (Some(record), _) if record.status == "failed" => {
                    RunFailure::Assertion(self.assertion(record).into())
                }
                (Some(Record { status, message, .. }), _) if status == "skipped" => crash(
                    format!("the test was skipped, so it did not pass. {message}")
                        .trim_end()
                        .to_owned(),
                    None,
                ),
                (Some(Record { message, .. }), _) if message == "std::bad_alloc" => {
                    RunFailure::Memory { limit: self.limits.memory }
                }
                (Some(record), _) => crash(
                    format!("an exception was thrown and never caught: {}", record.message),
                    self.place(record),
                ),
                (None, Ending::Exited(0)) if is_passed => return Ok(ended),
                (None, Ending::Exited(status)) if ended.side_crash.is_none() => crash(
                    format!("the program exited (status {status}) before the test had finished"),
                    None,
                ),
                (None, _) => return Ok(self.failed(&measured, false)),
            };
        Ok(Run { failure: Some(failure), ..ended })
    }

    /// Runs every test of a file, to learn which there are. `test` has no id.
    pub fn list_tests(&self, test: &Test) -> Result<Listing> {
        let (measured, records) = self.ask_adapter(test, &Cancel::default())?;
        if measured.ending == Ending::Exceeded(Limit::Cpu) {
            bail!("together they take more than {} s", self.limits.cpu.as_secs());
        }
        if let Some(failure) = (measured.ending != Ending::Exited(0))
            .then(|| self.failed(&measured, false).failure)
            .flatten()
        {
            bail!("{failure}");
        }
        let (mut listing, mut seen) = (Listing::default(), std::collections::HashSet::new());
        for Record { status, test, message, .. } in records {
            if status == "skipped" {
                listing.skipped += usize::from(seen.insert(test.id));
                continue;
            }
            ensure!(
                !test.id.is_empty(),
                "they fail outside any test: {}",
                text::first_lines(&message, 5)
            );
            listing.tests.extend(seen.insert(test.id.clone()).then_some(test));
        }
        Ok(listing)
    }

    /// The innermost frame that is in one of the build's files.
    fn place(&self, record: &Record) -> Option<Place> {
        let sources = &self.build.program()?.sources;
        record.frames.lines().find_map(|frame| {
            let (path, line) = frame.rsplit_once(':')?;
            let file = sources.all().find(|file| base_name(&file.name) == base_name(path))?;
            Some(Place { file: file.name.clone(), line: line.parse().ok()? })
        })
    }

    fn assertion(&self, record: &Record) -> Assertion {
        let place = self.place(record);
        let code = place.as_ref().zip(self.build.program()).and_then(|(place, program)| {
            let file = program.sources.all().find(|file| file.name == place.file)?;
            Some(assertion::statement_at(&file.text, place.line))
        });
        Assertion::new(place, code.unwrap_or_default(), &record.message, &record.compared)
    }
}
