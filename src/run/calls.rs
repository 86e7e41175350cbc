//! Runs a driver on a script of calls.

use std::time::Duration;

use anyhow::Result;
use harness_base::path::SlashPath;
use harness_base::text;
use harness_base::value::wire::{self, Reply};
use harness_base::value::{CallResult, Missing, Raised, Script};
use harness_languages::CompileError;
use harness_sandbox::{Cancel, Ending, Feed, Limit, Measurements};

use super::failure::RunFailure;
use super::observed::{Observed, Watch};
use super::runner::{Run, Runner};
use super::stub::{self, is_stub};
use crate::exercise::Input;

/// A driver reports the CPU time that it spent encoding and decoding values, which is not charged
/// to the student. It may report at most this much for each byte, because the student's code runs
/// in the same process and could forge the figure.
const DRIVER_TIME_PER_BYTE: Duration = Duration::from_nanos(150);
/// The driver's allowance for the few system calls that each call costs it. It is multiplied by the
/// language's `cpu_factor`.
const DRIVER_TIME_PER_CALL: Duration = Duration::from_micros(12);

impl Runner<'_> {
    /// Makes the calls. The CPU time that is returned excludes what the driver spent on passing
    /// values.
    pub(super) fn call(
        &self,
        input: &Input,
        script: &Script,
        watch: &Watch,
        cancel: &Cancel,
    ) -> Result<(Measurements, Reply)> {
        let request = wire::encode_request(&script.api, &script.calls);
        let passed = u32::try_from(request.len() + watch.answer_bytes).unwrap_or(u32::MAX);
        let calls = u32::try_from(script.calls.len()).unwrap_or(u32::MAX);
        let factor = self.build.language().map_or(1, |language| language.runtime.cpu_factor);
        let allowance = DRIVER_TIME_PER_BYTE * passed + DRIVER_TIME_PER_CALL * factor * calls;
        let mut policy = self.policy.clone();
        policy.limits.cpu += allowance;
        policy.limits.wall += allowance;
        let mut measured = self
            .record(&self.command_for(input)?, &policy, Feed::Request(&request), cancel)?
            .measured;
        let reply = wire::decode_reply(&measured.reply);
        measured.cpu = measured.cpu.saturating_sub(reply.driver_time.min(allowance));
        if measured.cpu > self.limits.cpu && matches!(measured.ending, Ending::Exited(_)) {
            measured.ending = Ending::Exceeded(Limit::Cpu);
        }
        Ok((measured, reply))
    }

    pub(super) fn read_calls(
        &self,
        script: &Script,
        mut measured: Measurements,
        Reply { mut results, .. }: Reply,
    ) -> Run {
        // An error that says "not implemented" counts as a crash, so later results are dropped.
        let stub = results.iter().enumerate().find_map(|(index, result)| match result {
            CallResult::Raised(raised) if is_stub(raised) => Some((index, self.unwritten(raised))),
            _ => None,
        });
        if let Some((index, _)) = stub {
            results.truncate(index);
        }
        let missing =
            results.iter().take(script.calls.len()).enumerate().find_map(|(index, result)| {
                match result {
                    CallResult::Missing(missing) => Some(self.no_entry(script, index, missing)),
                    CallResult::Returned { .. } | CallResult::Raised(_) => None,
                }
            });
        let is_complete = results.len() >= script.calls.len();
        let null = self.build.language().map_or("", |language| language.null);
        let observed = Observed::of_calls(script, results, &measured.stdout, null);
        // The driver puts a mark before and after what a call prints as its answer. Only the rest
        // of stdout is shown as stray output, and that includes a last piece with no closing mark.
        let pieces: Vec<_> = measured.stdout.split(|&byte| byte == wire::PRINT_MARK).collect();
        let unjudged = pieces
            .iter()
            .enumerate()
            .filter(|(index, _)| index % 2 == 0 || index + 1 == pieces.len());
        measured.stdout = unjudged.flat_map(|(_, piece)| *piece).copied().collect();
        let run = match (measured.ending, missing, stub) {
            (Ending::Exited(_), Some(error), _) => {
                Run { failure: Some(RunFailure::NoEntry(error)), ..self.ended(&measured) }
            }
            (.., Some((_, failure))) => {
                Run { failure: Some(failure), side_crash: None, ..self.ended(&measured) }
            }
            (Ending::Exited(0), None, None) if is_complete => self.ended(&measured),
            _ => self.failed(&measured, !is_complete),
        };
        Run { observed, stdout: text::from_output(&measured.stdout), ..run }
    }

    fn unwritten(&self, raised: &Raised) -> RunFailure {
        let program = self.build.program();
        let place =
            program.and_then(|own| (own.language.clues.raised_at)(&raised.at, &own.sources));
        RunFailure::Crash(self.crashed(stub::cause(raised), place))
    }

    fn no_entry(
        &self,
        script: &Script,
        index: usize,
        Missing { found, why }: &Missing,
    ) -> CompileError {
        let file = self.build.program().map_or("", |program| &program.sources.main.name);
        let file = SlashPath::new(file).file_name();
        CompileError::missing(file, &script.api, script.calls[index].entry, found, why.as_deref())
    }
}
