//! Keeps javac processes running between builds, since a warm javac is ten times faster than a new
//! one.
//!
//! Each process is sandboxed, can read only the submission that is sent in a request, and ends with
//! the harness.

use std::ffi::OsString;
use std::sync::Mutex;
use std::time::Duration;

use harness_sandbox::{Command, Resident};

use crate::BuildContext;

/// How long to wait for a warm compiler. After that, the build is repeated with a new compiler, and
/// its result is used.
const PATIENCE: Duration = Duration::from_secs(10);

/// Each idle compiler is kept with the arguments that started it, which name its JDK's shared
/// products.
static IDLE: Mutex<Vec<(Vec<OsString>, Resident)>> = Mutex::new(Vec::new());

/// Sends a request to a running compiler, and returns `None` if anything went wrong.
pub(crate) fn ask(context: &BuildContext, command: &Command, request: &[u8]) -> Option<Vec<u8>> {
    // Ignore the class-data archive flag when matching an idle compiler. The archive only speeds up
    // start-up, so a new archive is no reason to replace a running compiler.
    let matters = |arg: &&OsString| !arg.as_encoded_bytes().starts_with(b"-XX:SharedArchiveFile=");
    let wanted: Vec<_> = command.args.iter().filter(matters).cloned().collect();
    let idle = IDLE.lock().ok()?.pop().filter(|(args, _)| *args == wanted);
    let mut compiler = match idle {
        Some((_, compiler)) => compiler,
        None => context.start(command).ok()?,
    };
    let reply = compiler.ask(request, PATIENCE, context.cancel)?.reply;
    IDLE.lock().ok()?.push((wanted, compiler));
    Some(reply)
}
