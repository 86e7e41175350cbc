//! Runs a build on one input, and reads the measurements as an answer or a failure.

mod failure;
mod observed;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};

pub use failure::{Crashed, RunFailure};
pub use observed::{Observed, Watch};

use self::failure::signal_cause;
use crate::compile::Build;
use crate::exercise::{Answer, Channel, Data, Input, Status};
use crate::language::{CompileError, Crash, Exhausted, Place};
use crate::sandbox::{Cancel, Command, Ending, Feed, Limit, Limits, Measurements, Policy, Sandbox};
use crate::text::{self, MIB};
use crate::value::wire::{self, Reply};
use crate::value::{CallResult, Missing, Script, line_wire};

/// The most that a driver may claim to have spent on passing values. The student's code shares its
/// process and could claim more.
const DRIVER_TIME_PER_BYTE: Duration = Duration::from_nanos(150);

/// For an exercise's own checker and generator.
const TOOL_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    wall: Duration::from_secs(20),
    memory: 2048 * MIB,
    stack: 256 * MIB,
    output: 256 * MIB,
    disk: 64 * MIB,
    tasks: 256,
};

pub struct Runner<'a> {
    sandbox: &'a Sandbox,
    build: &'a Build,
    command: Command,
    policy: Policy,
    limits: Limits,
    /// Set once a wall-clock timeout has been repeated with the machine to itself.
    known_to_sleep: Mutex<bool>,
}

pub struct Run {
    pub observed: Observed,
    pub failure: Option<RunFailure>,
    /// Without what the driver spent on passing values.
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
    /// What it printed, unless that is an answer.
    pub stdout: String,
    /// Without the runtime's own report of a crash.
    pub stderr: String,
}

impl<'a> Runner<'a> {
    pub fn new(sandbox: &'a Sandbox, build: &'a Build, limits: Limits) -> Self {
        let (launch, readable) = build.launch(&limits);
        let policy = Policy {
            limits: Limits { memory: limits.memory + launch.extra_memory, ..limits },
            readable,
            writable: None,
        };
        Self {
            sandbox,
            build,
            command: launch.command,
            policy,
            limits,
            known_to_sleep: Mutex::new(false),
        }
    }

    /// A checker or generator, with its arguments and the files that they name.
    pub fn tool(
        sandbox: &'a Sandbox,
        build: &'a Build,
        args: Vec<OsString>,
        readable: Option<PathBuf>,
        writable: Option<PathBuf>,
    ) -> Self {
        let mut runner = Self::new(sandbox, build, TOOL_LIMITS);
        runner.command.args.extend(args);
        runner.policy.readable.extend(readable);
        runner.policy.writable = writable;
        runner
    }

    pub fn measure(&self, feed: Feed, cancel: &Cancel) -> Result<Measurements> {
        self.measure_as(&self.command, &self.policy, feed, cancel)
    }

    /// A wall-clock timeout may be the machine's doing, so the first is repeated alone.
    fn measure_as(
        &self,
        command: &Command,
        policy: &Policy,
        feed: Feed,
        cancel: &Cancel,
    ) -> Result<Measurements> {
        let mut measured = self.sandbox.run(command, feed, policy, cancel)?;
        if measured.ending == Ending::Exceeded(Limit::Wall) {
            let mut known_to_sleep =
                self.known_to_sleep.lock().unwrap_or_else(PoisonError::into_inner);
            if !*known_to_sleep {
                measured = self.sandbox.run_alone(command, feed, policy, cancel)?;
                *known_to_sleep = measured.ending == Ending::Exceeded(Limit::Wall);
            }
        }
        if measured.ending == Ending::Cancelled {
            bail!("the run was cancelled");
        }
        Ok(measured)
    }

    pub fn run(&self, input: &Input, watch: &Watch, cancel: &Cancel) -> Result<Run> {
        match &input.script {
            Some(script) => {
                let (measured, reply) = self.call(script, watch, cancel)?;
                Ok(self.read_calls(script, measured, reply))
            }
            None => Ok(self.read_program(self.start(input, cancel)?, watch)),
        }
    }

    /// What an instrumented build reports on this input, however it ends.
    pub fn finding(&self, input: &Input, cancel: &Cancel) -> Result<Option<Crashed>> {
        let measured = match &input.script {
            Some(script) => self.call(script, &Watch::default(), cancel)?.0,
            None => self.start(input, cancel)?,
        };
        let crash = self.build.diagnose(&text::from_output(&measured.stderr));
        Ok(crash.cause.map(|cause| self.crashed(cause, crash.place)))
    }

    fn start(&self, input: &Input, cancel: &Cancel) -> Result<Measurements> {
        let command = self.command.clone().args(&input.argv);
        self.measure_as(&command, &self.policy, Feed::Stdin(&input.bytes()?), cancel)
    }

    fn read_program(&self, measured: Measurements, watch: &Watch) -> Run {
        let status = match measured.ending {
            Ending::Exited(0) => Some(0),
            Ending::Exited(status)
                if watch.judges_exit && self.build.crash_in(&measured.stderr).is_none() =>
            {
                Some(status)
            }
            _ => None,
        };
        let Some(status) = status else {
            return self.failed(&measured, Observed::default(), false);
        };
        let run = self.ended(&measured, Observed::default());
        let answers = [
            (Channel::Exit, Answer::Status(Status::Exactly(status))),
            (Channel::Stdout, Answer::Output(Data::new(measured.stdout))),
            (Channel::Stderr, Answer::Output(Data::new(measured.stderr))),
        ];
        Run { observed: Observed { answers: answers.into(), ..Observed::default() }, ..run }
    }

    /// The measurements leave out the time that the driver spent on passing values.
    fn call(
        &self,
        script: &Script,
        watch: &Watch,
        cancel: &Cancel,
    ) -> Result<(Measurements, Reply)> {
        let speaks_line_wire =
            self.build.language().is_some_and(|language| language.speaks_line_wire); // TRANSITION
        let request = match speaks_line_wire {
            true => line_wire::encode_request(&script.calls[0].args),
            false => wire::encode_request(&script.api, &script.calls),
        };
        let passed = u32::try_from(request.len() + watch.answer_bytes).unwrap_or(u32::MAX);
        let allowance = DRIVER_TIME_PER_BYTE * passed;
        let mut policy = self.policy.clone();
        policy.limits.cpu += allowance;
        policy.limits.wall += allowance;
        let mut measured =
            self.measure_as(&self.command, &policy, Feed::Request(&request), cancel)?;
        let mut reply = wire::decode_reply(&measured.reply);
        if speaks_line_wire {
            reply.results =
                Vec::from_iter(line_wire::decode_reply(&measured.reply).map(|reply| match reply {
                    line_wire::Reply::Returned(value) => {
                        CallResult::Returned { value, argument: None }
                    }
                    line_wire::Reply::NoEntry { found } => {
                        CallResult::Missing(Missing { found, why: None })
                    }
                }));
        }
        measured.cpu = measured.cpu.saturating_sub(reply.driver_time.min(allowance));
        if measured.cpu > self.limits.cpu && matches!(measured.ending, Ending::Exited(_)) {
            measured.ending = Ending::Exceeded(Limit::Cpu);
        }
        Ok((measured, reply))
    }

    fn read_calls(
        &self,
        script: &Script,
        mut measured: Measurements,
        Reply { results, .. }: Reply,
    ) -> Run {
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
        // What stands between two marks is an answer, unless the run ended there.
        let pieces: Vec<_> = measured.stdout.split(|&byte| byte == wire::PRINT_MARK).collect();
        let unjudged = pieces
            .iter()
            .enumerate()
            .filter(|(index, _)| index % 2 == 0 || index + 1 == pieces.len());
        measured.stdout = unjudged.flat_map(|(_, piece)| *piece).copied().collect();
        let run = match (measured.ending, missing) {
            (Ending::Exited(_), Some(error)) => {
                Run { failure: Some(RunFailure::NoEntry(error)), ..self.ended(&measured, observed) }
            }
            (Ending::Exited(0), None) if is_complete => self.ended(&measured, observed),
            _ => self.failed(&measured, observed, !is_complete),
        };
        Run { stdout: text::from_output(&measured.stdout), ..run }
    }

    fn no_entry(
        &self,
        script: &Script,
        index: usize,
        Missing { found, why }: &Missing,
    ) -> CompileError {
        let file = self.build.program().map_or("", |program| &program.sources.main.name);
        let file = file.rsplit('/').next().unwrap_or(file);
        CompileError::missing(file, &script.api, script.calls[index].entry, found, why.as_deref())
    }

    fn ended(&self, measured: &Measurements, observed: Observed) -> Run {
        let Measurements { cpu, wall, peak_memory, .. } = *measured;
        let stderr = text::from_output(&measured.stderr);
        Run { observed, failure: None, cpu, wall, peak_memory, stdout: String::new(), stderr }
    }

    fn failed(&self, measured: &Measurements, observed: Observed, inside_function: bool) -> Run {
        let run = self.ended(measured, observed);
        let mut crash = self.build.diagnose(&run.stderr);
        let (stdout, stderr) =
            (text::from_output(&measured.stdout), std::mem::take(&mut crash.printed));
        Run {
            failure: Some(self.failure(measured.ending, crash, inside_function)),
            stdout,
            stderr,
            ..run
        }
    }

    fn failure(&self, ending: Ending, crash: Crash, inside_function: bool) -> RunFailure {
        let limits = &self.limits;
        let unexplained = match (ending, crash.exhausted) {
            (Ending::Exceeded(Limit::Cpu), _) => return RunFailure::Cpu { limit: limits.cpu },
            (Ending::Exceeded(Limit::Wall) | Ending::Cancelled, _) => {
                return RunFailure::Asleep { limit: limits.wall };
            }
            (Ending::Exceeded(Limit::Output), _) => {
                return RunFailure::Output { limit: limits.output };
            }
            (Ending::Exceeded(Limit::Disk), _) => return RunFailure::Disk { limit: limits.disk },
            (Ending::Exceeded(Limit::Tasks), _) => {
                return RunFailure::Crash(self.crashed(
                    format!("started more than {} processes and threads", limits.tasks),
                    None,
                ));
            }
            (_, Some(Exhausted::Stack)) => {
                "the stack overflowed: recursion never ends, or goes too deep".to_owned()
            }
            (Ending::Exceeded(Limit::Memory), _) | (_, Some(Exhausted::Heap)) => {
                return RunFailure::Memory { limit: limits.memory };
            }
            (Ending::Signalled(signal), _) => signal_cause(signal),
            (Ending::Exited(status), _) if inside_function => {
                format!(
                    "the program exited (status {status}) inside the function; return the answer instead"
                )
            }
            (Ending::Exited(status), _) => {
                format!("exited with status {status}; a program must end with status 0")
            }
        };
        RunFailure::Crash(self.crashed(crash.cause.unwrap_or(unexplained), crash.place))
    }

    fn crashed(&self, cause: String, place: Option<Place>) -> Crashed {
        let code = place.as_ref().zip(self.build.program()).and_then(|(place, program)| {
            let file = program.sources.all().find(|file| file.name == place.file)?;
            Some(text::shorten(file.text.lines().nth(place.line.checked_sub(1)?)?.trim(), 200))
        });
        Crashed { cause: text::shorten(&cause, 300), place, code }
    }
}

/// Why a checker or generator is of no use, from how it ended.
pub fn tool_fault(measured: &Measurements) -> String {
    let how = match measured.ending {
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Signalled(signal) => format!("was ended by signal {signal}"),
        Ending::Exceeded(Limit::Cpu | Limit::Wall) | Ending::Cancelled => {
            format!("ran for more than {} s", TOOL_LIMITS.cpu.as_secs())
        }
        Ending::Exceeded(_) => {
            "used too much memory, output, disk or too many processes".to_owned()
        }
    };
    format!("{how}\n{}", text::first_lines(&text::from_output(&measured.stderr), 12))
        .trim_end()
        .to_owned()
}
