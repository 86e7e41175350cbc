//! Starts pdb, which `debug.py` runs in the program's own process.

use harness_sandbox::Command;

use crate::debugging::{Debugger, Debugging, Session, Vocabulary};

pub(crate) static DEBUGGING: Debugging = Debugging {
    flags: &[],
    debuggers: &[&Debugger {
        name: "pdb",
        find: |python| python.programs.first().cloned(),
        command,
        adapt: |program| program,
        words: Vocabulary {
            next: "next",
            step: "step",
            print: "p x",
            list: "list",
            stop: "break 12",
            resume: "continue",
            callers: "where",
            quit: "quit",
            more: &[],
        },
    }],
    install: "Install Python with its standard library",
    starts_at_top: true,
};

/// Returns the program's command, with `debug.py` before its script.
fn command(session: &Session) -> Command {
    let mut python = Command { files: Vec::new(), ..session.program.clone() };
    let script =
        python.args.iter().position(|arg| std::path::Path::new(arg).starts_with(session.build));
    python.args.insert(script.unwrap_or_default(), "../debug.py".into());
    python
        .file("debug.py", include_str!("driver/debug.py").as_bytes())
        .file("session.json", session.json())
}
