//! Starts `node inspect`, which is told to launch `Stage::STARTER` in place of Node. `debug.cjs`
//! sets the first breakpoints.

use harness_sandbox::{Command, Stage};

use crate::debugging::{Debugger, Debugging, Session, Vocabulary};

pub(crate) static DEBUGGING: Debugging = Debugging {
    flags: &[],
    debuggers: &[&Debugger {
        name: "node inspect",
        find: |node| node.programs.first().cloned(),
        command,
        adapt: |mut program| {
            program.args.insert(0, "--require=../debug.cjs".into());
            program
        },
        words: Vocabulary {
            next: "next",
            step: "step",
            print: "exec x",
            list: "list()",
            stop: "sb(12)",
            resume: "cont",
            callers: "bt",
            quit: ".exit",
            more: &[],
        },
    }],
    install: "Install Node.js 18 or later",
    starts_at_top: true,
};

fn command(session: &Session) -> Command {
    // The debugger normally stops at the top of the first file. In a function exercise that file is
    // our driver, so skip the stop.
    let skips_top = if session.stops.is_empty() { "0" } else { "1" };
    Command::new(session.tool)
        .file("debug.cjs", include_str!("driver/debug.cjs").as_bytes())
        .file("session.json", session.json())
        .file("client.cjs", format!("process.execPath = {:?};\n", Stage::STARTER).into_bytes())
        .env("NODE_INSPECT_RESUME_ON_START", skips_top)
        .args(["--require=../client.cjs", "inspect", "--port=0", "ignored"])
}
