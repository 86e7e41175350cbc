//! Starts gdb or lldb, with the toolchain's scripts that print a `Vec` or a `String` as its
//! contents.

use std::path::PathBuf;

use harness_base::platform::Canonical;
use harness_sandbox::Command;

use crate::debugging::{Debugger, Debugging, Session};
use crate::native::debug::{self as native, GDB, INSTALL, LLDB};
use crate::{BuildContext, Job};

const MARK: &str = "-Cdebuginfo=2";

pub(crate) static DEBUGGING: Debugging = Debugging {
    // Assertions and checks of overflow stay off, as they are when the code is judged.
    flags: &["-Copt-level=0", "-Cdebug-assertions=off", "-Cstrip=none", MARK],
    debuggers: &[&Debugger { command: gdb, ..GDB }, &Debugger { command: lldb, ..LLDB }],
    install: INSTALL,
    starts_at_top: false,
};

/// For a debugging build, returns the flag that makes the source paths in the debug info relative.
/// The folder that rustc ran in no longer exists when the debugger starts.
pub(crate) fn relative_paths(context: &BuildContext, job: &Job) -> Option<String> {
    let is_wanted = job.flags.iter().any(|flag| flag == MARK);
    let folder = is_wanted.then(|| context.folder.canonical().ok())??;
    Some(format!("--remap-path-prefix={}=.", folder.display()))
}

fn scripts(session: &Session) -> Option<PathBuf> {
    let rustc = session.toolchain.programs.first()?;
    Some(rustc.ancestors().nth(2)?.join("lib/rustlib/etc")).filter(|folder| folder.is_dir())
}

fn gdb(session: &Session) -> Command {
    let mut start = Command::new(session.tool);
    if let Some(folder) = scripts(session) {
        let trust = format!("add-auto-load-safe-path {}", folder.display());
        start = start.env("PYTHONPATH", &folder).args(["-iex", &trust, "-d"]).arg(folder);
    }
    // Stop at a panic. `rust_panic` is inside a module in some versions of Rust and not in others,
    // so it is named without a path.
    native::gdb(session, start.args(["-ex", "pipe break rust_panic | cat >/dev/null"]))
}

/// Returns the command for lldb. Rust's pretty-printer scripts are loaded last, because an lldb
/// with a broken Python skips every command after them.
fn lldb(session: &Session) -> Command {
    let mut lldb = native::lldb(session);
    if let Some(folder) = scripts(session) {
        let import = format!("command script import \"{}/lldb_lookup.py\"", folder.display());
        let commands = Some(folder.join("lldb_commands")).filter(|file| file.is_file());
        let commands =
            commands.map(|file| format!("command source -s true \"{}\"", file.display()));
        let more =
            ["breakpoint set --name rust_panic".to_owned(), import].into_iter().chain(commands);
        lldb = lldb.args(more.flat_map(|line| ["--one-line".to_owned(), line]));
    }
    lldb
}
