//! Turns a framework's event, or the end of its process, into the run of a test.

use harness_base::text;
use harness_languages::SourceLine;
use harness_sandbox::{Ending, Measurements};

use super::event::{Event, Kind};
use crate::run::assertion::{self, Assertion};
use crate::run::test_report::TestReport;
use crate::run::{Run, RunFailure, Runner};

const LONGEST_SUBTEST: usize = 120;
const LONGEST_VALUE: usize = 200;

impl Runner<'_> {
    pub(super) fn result_of(&self, event: &Event, measured: &Measurements) -> Run {
        let mut run = self.ended(measured);
        run.stdout = text::from_output(&measured.stdout) + event.text("printed");
        run.stopped_cells = self.take_stopped_cells(event.text("stopped")).0;
        let frames = self.frames(event);
        let message = event.text("message");
        run.failure = match event.kind {
            Kind::Failed => {
                let place = frames.first().cloned();
                let code = place.as_ref().map(|place| self.statement(place)).unwrap_or_default();
                let compared = ["left_code", "left", "right_code", "right"];
                let compared = compared.map(|key| event.text(key).to_owned());
                Some(RunFailure::Assertion(Assertion::new(place, code, message, &compared).into()))
            }
            Kind::Raised => Some(self.uncaught(event, frames.first().cloned())),
            Kind::TimedOut => {
                let said = text::shorten(message.lines().next().unwrap_or_default(), 200);
                Some(RunFailure::TimedOut { said })
            }
            Kind::Skipped => {
                let cause = format!("the test was skipped, so it did not pass. {message}");
                Some(RunFailure::Crash(self.crashed(cause.trim_end().to_owned(), None)))
            }
            _ => None,
        };
        let place = match &run.failure {
            Some(RunFailure::Assertion(failed)) => failed.place.as_ref(),
            Some(RunFailure::Crash(crashed)) => crashed.place.as_ref(),
            _ => None,
        };
        let test_file = self.build.program().map(|program| &program.sources.main.name);
        let outermost = frames.iter().rfind(|frame| Some(&frame.file) == test_file);
        let caller = outermost.filter(|frame| Some(*frame) != place);
        let value = event.get("value").filter(|value| value.len() <= LONGEST_VALUE);
        run.test = TestReport {
            score: event.number("score"),
            leaderboard_value: value.and_then(|value| serde_json::from_str(value).ok()),
            subtest: event.get("subtest").map(|name| text::shorten(name, LONGEST_SUBTEST)),
            caller: caller.map(|frame| (frame.clone(), self.statement(frame))),
            is_in_declaration: event.get("group").is_some()
                && outermost.is_some_and(|frame| !is_import(&self.statement(frame))),
            is_second_try: false,
        };
        run
    }

    /// Describes a test during which the process ended.
    pub(super) fn result_of_ending(&self, measured: &Measurements) -> Run {
        match measured.ending {
            Ending::Exited(status) if self.ended(measured).side_crash.is_none() => {
                let cause =
                    format!("the program exited (status {status}) before the test had finished");
                self.unfinished(cause, measured)
            }
            _ => self.failed(measured, false),
        }
    }

    pub(super) fn unfinished(&self, cause: String, measured: &Measurements) -> Run {
        let failure = Some(RunFailure::Crash(self.crashed(cause, None)));
        Run { failure, stdout: text::from_output(&measured.stdout), ..self.ended(measured) }
    }

    fn uncaught(&self, event: &Event, place: Option<SourceLine>) -> RunFailure {
        if let Some(report) = event.get("report") {
            let mut crash = self.build.diagnose(report);
            let frames = self.frames(event);
            crash.place = SourceLine::blamed(&frames, crash.exhausted);
            return self.failure(Ending::Exited(1), crash, false);
        }
        match event.text("message") {
            "std::bad_alloc" => RunFailure::Memory { limit: self.limits.memory },
            message => {
                let cause = format!("an exception was thrown and never caught: {message}");
                RunFailure::Crash(self.crashed(cause, place))
            }
        }
    }

    /// Lists the event's frames that are in the build's files.
    fn frames(&self, event: &Event) -> Vec<SourceLine> {
        let Some(program) = self.build.program() else { return Vec::new() };
        let place = |frame: &str| {
            let (path, line) = frame.rsplit_once(':')?;
            let file = program.sources.at_path(path)?;
            Some(SourceLine::of(file, line.parse().ok()?))
        };
        event.text("frames").lines().filter_map(place).collect()
    }

    fn statement(&self, place: &SourceLine) -> String {
        let file = self.build.program().and_then(|program| program.sources.at_path(&place.file));
        file.map(|file| assertion::statement_at(&file.text, place.line)).unwrap_or_default()
    }
}

fn is_import(statement: &str) -> bool {
    statement.starts_with("import ") || statement.starts_with("from ")
}
