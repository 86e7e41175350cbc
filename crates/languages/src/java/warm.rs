//! Keeps compilers running between builds. A warm javac is ten times faster than a new one.
//!
//! Each is confined, can read no submission but the one in the request, and ends with the harness.

use std::ffi::OsString;
use std::sync::Mutex;
use std::time::Duration;

use harness_sandbox::{Command, Resident};

use crate::BuildContext;

/// A build that takes longer is repeated with a new compiler, whose result counts.
const PATIENCE: Duration = Duration::from_secs(10);

/// Each idle compiler is kept with the arguments that started it, which name its JDK's shared
/// products.
static IDLE: Mutex<Vec<(Vec<OsString>, Resident)>> = Mutex::new(Vec::new());

/// Sends a request to a running compiler, and returns `None` if anything went wrong.
pub(crate) fn ask(context: &BuildContext, command: &Command, request: &[u8]) -> Option<Vec<u8>> {
    // An archive that has been made since is of no use to a compiler that has started.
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
