//! Starts Delve, the Go debugger. Unlike the other debuggers, it launches the program directly and
//! not through `Stage::STARTER`, because it cannot follow an exec.

use std::path::{Path, PathBuf};

use harness_base::platform::Canonical;
use harness_sandbox::{Command, Stage};

use super::unit::Unit;
use crate::debugging::{Debugger, Debugging, Session, UP, Vocabulary};
use crate::{Job, Toolchain};

const MARK: &str = "-dwarf=true";

pub(crate) static DEBUGGING: Debugging = Debugging {
    flags: &["-N", "-l", MARK],
    debuggers: &[&Debugger {
        name: "dlv",
        find: |_| which::which("dlv").ok().or_else(installed_by_go),
        command,
        adapt: |program| program,
        words: Vocabulary {
            next: "next",
            step: "step",
            print: "print x",
            list: "list",
            stop: "break 12",
            resume: "continue",
            callers: "stack",
            quit: "quit",
            more: &[UP],
        },
    }],
    install: "Install Delve (Debian and Ubuntu: apt install delve; elsewhere: go install github.com/go-delve/delve/cmd/dlv@latest)",
    starts_at_top: false,
};

/// `go install` leaves Delve in a folder that is often not on PATH.
fn installed_by_go() -> Option<PathBuf> {
    which::which(std::env::home_dir()?.join("go/bin/dlv")).ok()
}

pub(crate) fn is_wanted(job: &Job) -> bool {
    job.flags.iter().any(|flag| flag == MARK)
}

/// Delve needs the runtime's debugging information too. If the job is for Delve and the standard
/// library lacks that information, returns a toolchain whose library is built with it.
pub(crate) fn with_described_library(toolchain: &Toolchain, job: &Job) -> Option<Toolchain> {
    if !is_wanted(job) || toolchain.facts.go.gcflags.is_empty() {
        return None;
    }
    let mut described = toolchain.clone();
    described.facts.go.gcflags.clear();
    described.identity += MARK;
    Some(described)
}

/// For a debugging build, returns the `-trimpath` flag that maps each `submittedN.go` back to the
/// student's file name. The compiler runs in `folder`.
pub(crate) fn own_names(job: &Job, folder: &Path, units: &[Unit]) -> Option<String> {
    let folder = is_wanted(job).then(|| folder.canonical().ok())??;
    let renamed =
        |unit: &Unit| format!("{}=>{}", folder.join(&unit.compiled_name).display(), unit.file.name);
    Some(format!("-trimpath={}", units.iter().map(renamed).collect::<Vec<_>>().join(";")))
}

fn command(session: &Session) -> Command {
    let stops = session.stops.iter().map(|stop| format!("break {}:{}\n", stop.file, stop.line));
    let script = stops.collect::<String>() + "continue\n";
    let script = script + if session.repeats { "" } else { "clearall\n" };
    let Command { program, args, env, .. } = session.program.clone();
    Command { env, ..Command::new(session.tool) }
        .file("settings.dlv", script.into_bytes())
        .args(["exec", "--init", "../settings.dlv", "--wd", Stage::WORK])
        .args(["--check-go-version=false", "--allow-non-terminal-interactive=true"])
        .args(["--redirect", &format!("stdin:{}", Stage::STDIN)])
        .arg(program)
        .arg("--")
        .args(args)
}
