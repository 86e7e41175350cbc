//! What a language must provide to run code in a debugger.

use std::path::{Path, PathBuf};

use harness_base::source::SourceFile;
use harness_sandbox::Command;
use serde::Serialize;

use crate::Toolchain;

pub struct Debugging {
    /// Compiler flags that keep every line and variable visible to the debugger. They go after the
    /// exercise's own flags.
    pub flags: &'static [&'static str],
    /// The debuggers that can be used. The best is first.
    pub debuggers: &'static [&'static Debugger],
    /// The advice for a machine that has none of the debuggers.
    pub install: &'static str,
    /// Whether a program starts at the top of its file, and not in `main`.
    pub starts_at_top: bool,
}

pub struct Debugger {
    pub name: &'static str,
    pub find: fn(&Toolchain) -> Option<PathBuf>,
    /// Returns the command that starts the debugger and runs the program as far as the first stop.
    pub command: fn(&Session) -> Command,
    /// Adjusts the command that starts the student's program, adding what it needs to run under
    /// this debugger.
    pub adapt: fn(Command) -> Command,
    pub words: Vocabulary,
}

/// The debugger's commands, as shown to a beginner. The examples use `x` as the variable and 12 as
/// the line number.
pub struct Vocabulary {
    pub next: &'static str,
    pub step: &'static str,
    pub print: &'static str,
    pub list: &'static str,
    /// The command that sets a breakpoint. In it, `CLASS` stands for `Stop::class`.
    pub stop: &'static str,
    pub resume: &'static str,
    pub callers: &'static str,
    pub quit: &'static str,
    /// Further commands, each with what it does.
    pub more: &'static [(&'static str, &'static str)],
}

/// An item for `Vocabulary::more`. It is for debuggers that stop inside library code after a crash,
/// where the student needs `up` to reach their own code.
pub const UP: (&str, &str) = ("up", "look at the caller instead");

/// Describes a debugging session: the program to run, and where to stop. Our scripts that run
/// inside a debugger read it as JSON.
#[derive(Serialize)]
pub struct Session<'a> {
    /// The path that `Debugger::find` found.
    #[serde(skip)]
    pub tool: &'a Path,
    #[serde(skip)]
    pub toolchain: &'a Toolchain,
    #[serde(skip)]
    pub program: &'a Command,
    /// The folder of the build.
    pub build: &'a Path,
    pub files: &'a [Listed<'a>],
    /// The functions to stop in. If there are none, the debugger stops at the top of the file.
    pub stops: &'a [Stop],
    /// Whether the debugger stops at every call of a function in `stops`. If false, it stops only
    /// at the first call, so that the student can let a recursive function finish without more
    /// stops.
    pub repeats: bool,
}

/// A source file, and the path at which the debugger reads it to show its lines.
#[derive(Serialize)]
pub struct Listed<'a> {
    #[serde(flatten)]
    pub file: &'a SourceFile,
    pub path: PathBuf,
}

/// One of the student's functions, at which the debugger stops.
#[derive(Serialize)]
pub struct Stop {
    pub name: String,
    /// The innermost class around the function.
    pub class: Option<String>,
    pub file: String,
    /// The line of the function's first statement.
    pub line: usize,
}

impl Session<'_> {
    pub fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}
