//! Runs a build on one input, and reads the measurements as an answer or a failure.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::compile::Build;
use crate::exercise::{Answer, Data, Input};
use crate::language::{Crash, Exhausted, Place};
use crate::sandbox::{Cancel, Command, Ending, Feed, Limit, Limits, Measurements, Policy, Sandbox};
use crate::text::{self, MIB};
use crate::value::line_wire::{self as wire, Reply};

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
    pub result: Result<Answer, RunFailure>,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
    /// What a function printed on stdout. A program's stdout is its answer.
    pub stdout: String,
    /// Without the runtime's own report of a crash.
    pub stderr: String,
}

/// Why a run gave no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunFailure {
    Cpu {
        limit: Duration,
    },
    Asleep {
        limit: Duration,
    },
    Memory {
        limit: u64,
    },
    Output {
        limit: u64,
    },
    Disk {
        limit: u64,
    },
    Crash(Crashed),
    /// The driver found no entry among these functions.
    NoEntry {
        found: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crashed {
    pub cause: String,
    pub place: Option<Place>,
    /// The source line at `place`.
    pub code: Option<String>,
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

    /// A wall-clock timeout may be the machine's doing, so the first is repeated alone.
    pub fn measure(&self, feed: Feed, cancel: &Cancel) -> Result<Measurements> {
        let mut measured = self.sandbox.run(&self.command, feed, &self.policy, cancel)?;
        if measured.ending == Ending::Exceeded(Limit::Wall) {
            let mut known_to_sleep =
                self.known_to_sleep.lock().unwrap_or_else(PoisonError::into_inner);
            if !*known_to_sleep {
                measured = self.sandbox.run_alone(&self.command, feed, &self.policy, cancel)?;
                *known_to_sleep = measured.ending == Ending::Exceeded(Limit::Wall);
            }
        }
        if measured.ending == Ending::Cancelled {
            bail!("the run was cancelled");
        }
        Ok(measured)
    }

    fn measure_on(&self, input: &Input, cancel: &Cancel) -> Result<Measurements> {
        match input {
            Input::Args(args) => {
                let request = match self.build.api() {
                    Some(api) => crate::value::wire::encode_request(
                        api,
                        &[crate::value::Call { entry: 0, args: args.clone() }],
                    ),
                    None => wire::encode_request(args),
                };
                self.measure(Feed::Request(&request), cancel)
            }
            Input::Stdin(data) => self.measure(Feed::Stdin(&data.bytes()?), cancel),
        }
    }

    pub fn run(&self, input: &Input, cancel: &Cancel) -> Result<Run> {
        let Measurements { ending, cpu, wall, peak_memory, mut stdout, stderr, reply } =
            self.measure_on(input, cancel)?;
        let is_function = matches!(input, Input::Args(_));
        let mut stderr = text::from_output(&stderr);
        let reply = match (self.build.api(), crate::value::wire::decode_reply(&reply).results.pop())
        {
            (None, _) => wire::decode_reply(&reply),
            (_, Some(crate::value::CallResult::Returned { value, .. })) => {
                Some(Reply::Returned(value))
            }
            (_, Some(crate::value::CallResult::Missing(missing))) => {
                Some(Reply::NoEntry { found: missing.found })
            }
            _ => None,
        };
        let result = match (ending, reply) {
            (Ending::Exited(0), _) if !is_function => {
                Ok(Answer::Printed(Data::new(std::mem::take(&mut stdout))))
            }
            (Ending::Exited(0), Some(Reply::Returned(value))) => Ok(Answer::Returned(value)),
            (Ending::Exited(_), Some(Reply::NoEntry { found })) => {
                Err(RunFailure::NoEntry { found })
            }
            (ending, reply) => {
                let mut crash = self.build.diagnose(&stderr);
                stderr = std::mem::take(&mut crash.printed);
                Err(self.failure(ending, crash, is_function && reply.is_none()))
            }
        };
        Ok(Run { result, cpu, wall, peak_memory, stdout: text::from_output(&stdout), stderr })
    }

    /// What an instrumented build reports on this input, however it ends.
    pub fn finding(&self, input: &Input, cancel: &Cancel) -> Result<Option<Crashed>> {
        let crash =
            self.build.diagnose(&text::from_output(&self.measure_on(input, cancel)?.stderr));
        Ok(crash.cause.map(|cause| self.crashed(cause, crash.place)))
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

fn signal_cause(signal: i32) -> String {
    let known = match signal {
        libc::SIGSEGV | libc::SIGBUS => {
            "segmentation fault: a bad index or pointer, or recursion that never ends"
        }
        libc::SIGFPE => "an integer was divided by zero (SIGFPE)",
        libc::SIGABRT => {
            "aborted: a failed assertion, an uncaught exception or damaged memory (SIGABRT)"
        }
        libc::SIGILL | libc::SIGTRAP => {
            "illegal instruction: often a function that ends without `return`, or a null pointer"
        }
        _ => return format!("ended by signal {signal}"),
    };
    known.to_owned()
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

impl std::fmt::Display for Crashed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}
