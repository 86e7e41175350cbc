//! What to run, and what it may use.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use harness_base::platform::{SYSTEM, System};
use harness_base::text::MIB;
use serde::{Deserialize, Serialize};

use crate::is_inner_name;

/// The most bytes that a driver's reply may have. A reply does not count against the output limit.
pub const MOST_REPLY: u64 = 256 * MIB;
/// These variables hold the paths from which a driver reads its request and to which it replies.
pub(crate) const REQUEST_VARIABLE: &str = "HARNESS_REQUEST";
pub(crate) const REPLY_VARIABLE: &str = "HARNESS_REPLY";
/// The user name that every program sees, so that its output cannot depend on who ran the harness.
pub(crate) const USER_NAME: &str = "student";
/// On Unix, a command gets this `PATH` unless it sets its own.
pub const UNIX_PATH: &str = match SYSTEM {
    System::MacOs => "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin",
    _ => "/usr/local/bin:/usr/bin:/bin",
};

/// A program to run. Its environment is `env` and the little that any program needs, such as
/// `PATH`. Its home and temporary folder are a fresh scratch folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    pub program: PathBuf,
    /// The program's `argv[0]`, if that should differ from `program`.
    pub name: Option<OsString>,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// The working directory, if that is not the scratch folder.
    pub directory: Option<PathBuf>,
    /// Files to write to the scratch folder before the program starts. They do not count against
    /// `Limits::disk`.
    pub files: Vec<(String, Arc<[u8]>)>,
    /// The files to fetch from the scratch folder when the command has ended.
    pub wanted: Vec<String>,
    /// How to ask the command for a stack trace if it exceeds its limit of time, memory or output.
    /// The trace becomes part of the output, so a run that sets this must not decide a verdict.
    pub stack_request: Option<StackRequest>,
    /// Whether to end the command once it waits for a line after the last one of `Feed::Typed`.
    /// `Recording::waits` then has that wait too, and the ending means nothing.
    pub ends_when_asking: bool,
}

/// A way to make a running program print a stack trace. Each runtime needs a different signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StackRequest {
    /// Send SIGQUIT. The runtime prints its stack traces and exits.
    Quit,
    /// Send SIGQUIT, and SIGTERM once the answer has begun. This is for a runtime that prints its
    /// stack traces on stderr and keeps running.
    QuitThenTerminate,
    /// Send SIGABRT.
    Abort,
    /// Send SIGINT, as Ctrl-C does.
    Interrupt,
}

impl Command {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// Returns a command that starts the harness's own executable. On Linux it works even if the
    /// executable has been replaced on disk since the harness started.
    pub fn of_harness() -> std::io::Result<Self> {
        crate::system::own_executable().map(Self::new)
    }

    pub fn arg(mut self, arg: impl Into<OsString>) -> Self {
        self.args.push(arg.into());
        self
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    pub fn file(mut self, name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.files.push((name.into(), bytes.into()));
        self
    }

    pub fn collect(mut self, name: impl Into<String>) -> Self {
        self.wanted.push(name.into());
        self
    }

    /// Fails if a file to give or to collect would lie outside the scratch folder.
    pub(crate) fn check_names(&self) -> Result<()> {
        for name in self.files.iter().map(|(name, _)| name).chain(&self.wanted) {
            ensure!(is_inner_name(name), "{name:?} does not name a file in a program's folder");
        }
        Ok(())
    }
}

/// What a command is given to read.
#[derive(Clone, Copy, Debug)]
pub enum Feed<'a> {
    Stdin(&'a [u8]),
    /// Bytes to read from `HARNESS_REQUEST`, with `HARNESS_REPLY` ready for the reply. Stdin is
    /// empty.
    Request(&'a [u8]),
    /// Lines to type, each when the command waits for one. Stdin and stdout behave as a terminal.
    Typed(&'a [u8]),
}

/// Bounds on the whole process tree. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// The limit on wall-clock time. Time spent waiting for a free core does not count.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// This bounds each of stdout and stderr.
    pub output: u64,
    /// Whether `output` also bounds stdout and stderr together.
    pub is_output_summed: bool,
    /// This bounds all that is written to files.
    pub disk: u64,
    /// This bounds processes and threads together.
    pub tasks: u32,
}

/// What a command may use, beyond the system's libraries and its scratch folder.
#[derive(Clone, Debug)]
pub struct Policy {
    pub limits: Limits,
    /// Files and folders to read and execute.
    pub readable: Vec<PathBuf>,
    /// A folder to read and write, whose contents outlast the run.
    pub writable: Option<PathBuf>,
}

impl Policy {
    pub(crate) fn with_wall(&self, wall: Duration) -> Self {
        Self { limits: Limits { wall, ..self.limits }, ..self.clone() }
    }
}
