//! Hands the user's terminal to a debugger. Neither the debugger nor the program is confined or
//! limited.
//!
//! The debugger uses the terminal, so the program takes its input from files instead. Those files
//! and all else that the program needs are in a temporary folder, called the *stage*:
//!
//! | In the stage | Is |
//! |---|---|
//! | `source/` | The debugger's working folder, with each source file under its own name |
//! | `work/` | The program's working folder |
//! | `stdin`, `request`, `reply` | The program's descriptors 0, 3 and 4 |
//! | `harness-start` | A link to this binary, which under that name connects those and becomes the program |
//! | `program.json` | That program's command |

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ExitCode, ExitStatus};

use anyhow::{Context, Result, ensure};
use harness_base::platform::{self, CAPABILITIES};
use serde::{Deserialize, Serialize};

use crate::system::debugger::{connect, replace_process, survive_interrupts};
use crate::{Command, is_inner_name};

const STARTER: &str = "harness-start";
const PROGRAM: &str = "program.json";

pub struct Stage(tempfile::TempDir);

#[derive(Serialize, Deserialize)]
struct Start {
    program: OsString,
    name: Option<OsString>,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    stack: u64,
}

impl Stage {
    /// `STARTER`, `STDIN` and `WORK` are paths relative to the debugger's working folder. The
    /// starter is the `harness-start` link. Any flags passed to it go before the program's own
    /// arguments.
    pub const STARTER: &str = "../harness-start";
    pub const STDIN: &str = "../stdin";
    pub const WORK: &str = "../work";

    pub fn new() -> Result<Self> {
        ensure!(
            CAPABILITIES.debuggers,
            "`harness debug` does not work on this system. Use `harness run` to see what a case prints, or install the harness in WSL"
        );
        let folder = tempfile::Builder::new().prefix("harness-debug-").tempdir();
        let stage = Self(folder.context("cannot make a temporary folder; check TMPDIR")?);
        for name in ["source", "work"] {
            fs::create_dir(stage.0.path().join(name))?;
        }
        platform::link_or_copy(std::env::current_exe()?, stage.0.path().join(STARTER))?;
        Ok(stage)
    }

    /// Returns where the debugger finds the source file of this name.
    pub fn source(&self, name: &str) -> PathBuf {
        self.0.path().join("source").join(name)
    }

    /// Adds a source file that exists nowhere else on disk, such as one of the course's.
    pub fn add_source(&self, name: &str, text: &str) -> Result<()> {
        self.write(&format!("source/{name}"), text.as_bytes())
    }

    pub fn link_source(&self, name: &str, real: &Path) -> Result<()> {
        Ok(platform::link_or_copy(real, self.place(&format!("source/{name}"))?)?)
    }

    /// Gets the program ready to be started, with its files and its input.
    pub fn set(&self, program: &Command, stack: u64, stdin: &[u8], request: &[u8]) -> Result<()> {
        for (name, bytes) in &program.files {
            self.write(&format!("work/{name}"), bytes)?;
        }
        let Command { program, name, args, env, .. } = program.clone();
        let start = Start { program: program.into(), name, args, env, stack };
        self.write(PROGRAM, &serde_json::to_vec(&start)?)?;
        self.write("stdin", stdin)?;
        self.write("request", request)
    }

    /// Puts the debugger's `files` in the stage, and runs the debugger until it ends. The debugger
    /// is given the program's request and reply descriptors and its stack limit, so that the
    /// program inherits them even if the debugger does not use the starter.
    pub fn hand_over(&self, debugger: &Command, stack: u64) -> Result<ExitStatus> {
        debugger.files.iter().try_for_each(|(name, bytes)| self.write(name, bytes))?;
        // This process must outlast the debugger, in order to remove the stage.
        survive_interrupts()?;
        let mut command = std::process::Command::new(&debugger.program);
        command.args(&debugger.args).envs(debugger.env.iter().cloned());
        command.current_dir(self.0.path().join("source"));
        connect(&mut command, self.0.path(), stack)?;
        command.status().with_context(|| format!("cannot start {}", debugger.program.display()))
    }

    /// Returns what the program's driver has replied so far.
    pub fn reply(&self) -> Vec<u8> {
        fs::read(self.0.path().join("reply")).unwrap_or_default()
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.place(name)?;
        // The path may be a link to one of the student's own files, which must not be overwritten.
        let _ = fs::remove_file(&path);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }

    fn place(&self, name: &str) -> Result<PathBuf> {
        ensure!(is_inner_name(name), "{name:?} does not name a file in a program's folder");
        let path = self.0.path().join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(path)
    }
}

/// If this process was started as `harness-start`, execs the staged program, and returns a failure
/// code only if that fails. Otherwise returns `None`.
pub fn take_over() -> Option<ExitCode> {
    let mut args = std::env::args_os();
    let own = PathBuf::from(args.next()?);
    if !own.ends_with(STARTER) {
        return None;
    }
    let stage = own.parent()?;
    let flags = args.filter(|arg| arg.as_encoded_bytes().starts_with(b"-"));
    let Err(error) = start(stage, flags.collect());
    let words = format!("cannot start the program: {error:#}\n");
    let _ = std::io::Write::write_all(&mut std::io::stderr(), words.as_bytes());
    Some(ExitCode::FAILURE)
}

fn start(stage: &Path, flags: Vec<OsString>) -> Result<std::convert::Infallible> {
    let start: Start = serde_json::from_slice(&fs::read(stage.join(PROGRAM))?)?;
    let mut command = std::process::Command::new(&start.program);
    command.args(flags).args(start.args).envs(start.env);
    command.stdin(File::open(stage.join("stdin"))?).current_dir(stage.join("work"));
    connect(&mut command, stage, start.stack)?;
    replace_process(&mut command, &start.name.unwrap_or(start.program))
}
