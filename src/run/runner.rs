//! Runs a build within its limits, and interprets how the run ended.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use harness_base::text::{self, MIB};
use harness_languages::{Crash, ErrorKind, Exhausted, Interruption, Program, SourceLine};
use harness_sandbox::{
    Cancel, Command, Ending, Feed, Limit, Limits, Measurements, Policy, Recording, Sandbox,
};

use super::failure::{Crashed, RunFailure, StoppedCell, crash_cause};
use super::host_pool::RunMode;
use super::observed::Observed;
use super::test_report::TestReport;
use crate::compile::{Build, Cut};

/// These limits apply to an exercise's own checker and generator.
pub const TOOL_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    wall: Duration::from_secs(20),
    memory: 2048 * MIB,
    stack: crate::compile::TOOL_STACK,
    output: 256 * MIB,
    is_output_summed: false,
    disk: 64 * MIB,
    tasks: 256,
};

pub struct Runner<'a> {
    pub(super) sandbox: &'a Sandbox,
    pub(super) build: &'a Build,
    pub(super) command: Command,
    pub(super) policy: Policy,
    pub(super) limits: Limits,
    pub(super) mode: RunMode,
    is_second_try: bool,
    /// Whether a wall-clock timeout has been confirmed by a repeat on an idle machine. Later
    /// timeouts are then not repeated.
    known_to_sleep: Mutex<bool>,
}

#[derive(Clone, Default)]
pub struct Run {
    pub observed: Observed,
    pub failure: Option<RunFailure>,
    /// A crash that did not end the run, such as one in another thread. It may explain a wrong
    /// answer.
    pub side_crash: Option<Crashed>,
    pub stopped_cells: Vec<StoppedCell>,
    /// The CPU time excludes what the driver spent on passing values.
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
    /// This holds the output that is not part of an answer.
    pub stdout: String,
    /// This is stderr without the runtime's own report of a crash.
    pub stderr: String,
    /// All of stderr, including the runtime's own report of a crash, such as a stack trace.
    pub whole_stderr: String,
    /// For a case with typed lines, what a terminal showed in each turn. `stdout` and `stderr` are
    /// then empty.
    pub screen: Vec<String>,
    /// A person would start the program with this command.
    pub by_hand: Vec<String>,
    pub test: TestReport,
}

impl<'a> Runner<'a> {
    pub fn new(sandbox: &'a Sandbox, build: &'a Build, limits: Limits) -> Self {
        let (mut command, readable) = build.launch(&limits);
        let for_runtime =
            build.language().map_or(0, |language| (language.runtime.extra_memory)(&limits));
        command.files.extend(build.data().cloned());
        let policy = Policy {
            limits: Limits { memory: limits.memory + for_runtime, ..limits },
            readable,
            writable: None,
        };
        let (mode, known_to_sleep) = (RunMode::Fresh(None), Mutex::new(false));
        Self { sandbox, build, command, policy, limits, mode, is_second_try: false, known_to_sleep }
    }

    pub(super) fn in_mode(&self, mode: RunMode) -> Self {
        let (command, policy) = (self.command.clone(), self.policy.clone());
        Self { command, policy, mode, known_to_sleep: Mutex::new(false), ..*self }
    }

    /// Returns a runner for the student's file with its demo code, such as its own `main`, left in.
    /// Returns `None` if the build removed no such code.
    pub fn uncut(&self) -> Option<Self> {
        let command = self.build.uncut_command(&self.limits)?;
        Some(Self { command, ..Self::new(self.sandbox, self.build, self.limits) })
    }

    /// Returns a runner for the submission without its top-level statements. Returns `None` unless
    /// the course's code loads the submission and the submission has such statements.
    pub fn second_try(&self) -> Option<Self> {
        if self.is_second_try {
            return None;
        }
        let runner = match &self.build.second_try()?.cut {
            Cut::Built(build) => Self::new(self.sandbox, build, self.limits),
            Cut::InFolder(files) => {
                let command = Command { files: files.clone(), ..self.command.clone() };
                Self { command, ..Self::new(self.sandbox, self.build, self.limits) }
            }
        };
        Some(Self { is_second_try: true, ..runner })
    }

    /// Makes a runner for a checker or a generator, with its arguments and the files that they
    /// name.
    pub fn tool(
        sandbox: &'a Sandbox,
        build: &'a Build,
        args: Vec<OsString>,
        readable: Option<PathBuf>,
        writable: Option<PathBuf>,
    ) -> Self {
        Self::new(sandbox, build, TOOL_LIMITS).given(args, readable, writable)
    }

    /// Adds arguments, and permission to use the folders that they name.
    pub fn given(
        mut self,
        args: Vec<OsString>,
        readable: Option<PathBuf>,
        writable: Option<PathBuf>,
    ) -> Self {
        self.command.args.extend(args);
        self.policy.readable.extend(readable);
        self.policy.writable = writable;
        self
    }

    /// Sets the working folder, which is otherwise a fresh one.
    pub fn within(mut self, folder: &std::path::Path) -> Self {
        self.command.directory = Some(folder.to_owned());
        self
    }

    pub fn program(&self) -> Option<&Program> {
        self.build.program()
    }

    /// Returns the note for a student whose result comes from `second_try`.
    pub fn second_try_note(&self) -> Option<String> {
        Some(self.build.second_try()?.note.clone())
    }

    /// Makes each run print a stack trace when it exceeds a limit. Use these runs only to explain a
    /// failure, because the trace is extra output that could change a verdict.
    pub fn interrupting(mut self, how: &Interruption) -> Self {
        self.command.args.splice(..0, how.flags.iter().map(Into::into));
        self.command.stack_request = Some(how.request);
        self
    }

    pub fn measure(&self, feed: Feed, cancel: &Cancel) -> Result<Measurements> {
        Ok(self.record(&self.command, &self.policy, feed, cancel)?.measured)
    }

    pub(super) fn record(
        &self,
        command: &Command,
        policy: &Policy,
        feed: Feed,
        cancel: &Cancel,
    ) -> Result<Recording> {
        if let RunMode::Hosted { hosts, is_hidden } = &self.mode {
            return self.record_hosted(hosts, *is_hidden, command, policy, feed, cancel);
        }
        let recording = self.confirming_sleep(
            |sandbox| sandbox.record(command, feed, policy, cancel),
            |sandbox| sandbox.record_alone(command, feed, policy, cancel),
            |recording| recording.measured.ending,
        )?;
        if recording.measured.ending == Ending::Cancelled {
            bail!("the run was cancelled");
        }
        Ok(recording)
    }

    /// Calls `run`. If it times out on the wall clock, it is repeated with `run_alone`, since a
    /// busy machine may be to blame. Once a repeat has timed out too, later timeouts are not
    /// repeated.
    pub(super) fn confirming_sleep<T>(
        &self,
        run: impl FnOnce(&Sandbox) -> Result<T>,
        run_alone: impl FnOnce(&Sandbox) -> Result<T>,
        ending: fn(&T) -> Ending,
    ) -> Result<T> {
        let is_asleep = |ran: &T| ending(ran) == Ending::Exceeded(Limit::Wall);
        let mut ran = run(self.sandbox)?;
        if is_asleep(&ran) {
            let mut known_to_sleep =
                self.known_to_sleep.lock().unwrap_or_else(PoisonError::into_inner);
            if !*known_to_sleep {
                ran = run_alone(self.sandbox)?;
                *known_to_sleep = is_asleep(&ran);
            }
        }
        Ok(ran)
    }

    /// Describes a run that ended in an acceptable way. The caller adds what was observed.
    pub(super) fn ended(&self, measured: &Measurements) -> Run {
        let (run, crash) = self.diagnosed(measured);
        let crashed = |cause| Crashed { kind: crash.kind, ..self.crashed(cause, crash.place) };
        Run { side_crash: crash.cause.map(crashed), ..run }
    }

    pub(super) fn failed(&self, measured: &Measurements, inside_function: bool) -> Run {
        let (run, crash) = self.diagnosed(measured);
        let failure = Some(self.failure(measured.ending, crash, inside_function));
        Run { failure, stdout: text::from_output(&measured.stdout), ..run }
    }

    fn diagnosed(&self, measured: &Measurements) -> (Run, Crash) {
        let Measurements { cpu, wall, peak_memory, .. } = *measured;
        let (stopped_cells, whole_stderr) =
            self.take_stopped_cells(&text::from_output(&measured.stderr));
        let mut crash = match whole_stderr.as_str() {
            "" => Crash::default(),
            stderr => self.build.diagnose(stderr),
        };
        let (stderr, by_hand) = (std::mem::take(&mut crash.printed), self.build.by_hand());
        let run = Run { cpu, wall, peak_memory, stderr, whole_stderr, by_hand, ..Run::default() };
        (Run { stopped_cells, ..run }, crash)
    }

    /// Returns the cells of a notebook that this text reports as stopped, and the rest of the text.
    pub(super) fn take_stopped_cells(&self, text: &str) -> (Vec<StoppedCell>, String) {
        let Some(program) = self.program() else { return (Vec::new(), text.to_owned()) };
        let (found, rest) = harness_languages::take_stopped_cells(text, &program.sources);
        let stopped = |(place, crash): (SourceLine, Crash)| {
            let error = self.crashed(crash.cause.unwrap_or_default(), crash.place);
            StoppedCell { place, error: Crashed { kind: crash.kind, ..error } }
        };
        (found.into_iter().map(stopped).collect(), rest)
    }

    pub(super) fn failure(
        &self,
        ending: Ending,
        crash: Crash,
        inside_function: bool,
    ) -> RunFailure {
        let limits = &self.limits;
        // If a program printed a crash report and then hung, it was probably waiting for the thread
        // that crashed. So the crash is reported instead of the timeout.
        if let (Ending::Exceeded(Limit::Wall), Some(cause)) = (ending, &crash.cause) {
            let crashed = self.crashed(cause.clone(), crash.place);
            return RunFailure::Crash(Crashed { kind: crash.kind, ..crashed });
        }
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
            (Ending::Crashed(termination), _) => crash_cause(termination),
            (Ending::Exited(status), _) if inside_function => {
                format!(
                    "the program exited (status {status}) inside the function; return the answer instead"
                )
            }
            (Ending::Exited(status), _) => {
                format!("exited with status {status}; a program must end with status 0")
            }
        };
        let crashed = self.crashed(crash.cause.unwrap_or(unexplained), crash.place);
        RunFailure::Crash(Crashed { kind: crash.kind, ..crashed })
    }

    pub(super) fn crashed(&self, cause: String, place: Option<SourceLine>) -> Crashed {
        let code = place
            .as_ref()
            .zip(self.build.program())
            .and_then(|(place, program)| place.code(&program.sources));
        let code = code.map(|line| text::shorten(line.trim(), 200));
        Crashed { cause: text::shorten(&cause, 300), place, kind: ErrorKind::Other, code }
    }
}

/// Says how a checker or a generator failed.
pub fn tool_fault(measured: &Measurements) -> String {
    let how = match measured.ending {
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Crashed(termination) => format!("was ended by {termination}"),
        Ending::Exceeded(Limit::Cpu | Limit::Wall) | Ending::Cancelled => {
            format!("ran for more than {} s", measured.cpu.max(measured.wall).as_secs())
        }
        Ending::Exceeded(_) => {
            "used too much memory, output, disk or too many processes".to_owned()
        }
    };
    format!("{how}\n{}", text::first_lines(&text::from_output(&measured.stderr), 12))
        .trim_end()
        .to_owned()
}
