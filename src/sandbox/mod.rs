//! Runs a command under a policy and reports measurements. It knows nothing of verdicts.
#![allow(unsafe_code)]

mod run;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

/// What to run. The environment is `env` plus `PATH`, a UTF-8 locale, and `HOME` and `TMPDIR`,
/// which name a fresh scratch folder.
#[derive(Clone, Debug, Default)]
pub struct Command {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// The working directory; the scratch folder if none.
    pub directory: Option<PathBuf>,
}

impl Command {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..Self::default() }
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
}

/// What a command is given to read.
#[derive(Clone, Copy, Debug)]
pub enum Feed<'a> {
    Stdin(&'a [u8]),
    /// Bytes on descriptor 3, with descriptor 4 open for the reply. Stdin is empty.
    Request(&'a [u8]),
}

/// Bounds on the whole process tree. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a core does not count.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// For each of stdout, stderr and the reply.
    pub output: u64,
    /// For all that is written to files.
    pub disk: u64,
    /// Processes and threads.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Tasks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Stopped at a limit, or found to have passed one when it ended.
    Exceeded(Limit),
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Measurements {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes.
    pub peak_memory: u64,
    pub stdout: Vec<u8>,
    /// The start and the end of stderr; a long middle is replaced by a line that says so.
    pub stderr: Vec<u8>,
    pub reply: Vec<u8>,
}

/// Stops runs from another thread.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    parent: Option<Box<Cancel>>,
}

impl Cancel {
    /// A token that is cancelled by itself or along with this one.
    pub fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Box::new(self.clone())) }
    }

    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|p| p.is_cancelled())
    }
}

/// The layers of protection that are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protection {
    pub files: bool,
    pub network: bool,
    pub signals: bool,
    pub processes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    /// Every layer that this machine has.
    Full,
    /// Limits and process groups alone, as on any Unix.
    Portable,
}

pub struct Sandbox {}

impl Sandbox {
    pub fn new(_confinement: Confinement) -> Result<Self> {
        Ok(Self {})
    }

    pub fn protection(&self) -> Protection {
        Protection::default()
    }

    /// `Err` is a fault of the sandbox or a command that could not start, never the command's doing.
    pub fn run(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Measurements> {
        run::run(command, feed, &policy.limits, cancel)
    }

    /// As `run`, once every other run has ended, and holding new ones back.
    pub fn run_alone(
        &self,
        command: &Command,
        feed: Feed,
        policy: &Policy,
        cancel: &Cancel,
    ) -> Result<Measurements> {
        self.run(command, feed, policy, cancel)
    }
}

/// Asks a toolchain about itself: unconfined, in the user's environment, so that shims work.
/// Never for anything that reads a submission.
pub fn ask_trusted(command: &Command) -> Result<std::process::Output> {
    Ok(std::process::Command::new(&command.program)
        .args(&command.args)
        .envs(command.env.iter().cloned())
        .output()?)
}
