//! Tries each layer of protection for real. A copy of this binary runs in the sandbox, and tries to
//! reach a file, a listener and a process that exist only for the purpose.

use std::ffi::{OsStr, OsString};
use std::fs::{self, Permissions};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use harness_base::platform::Canonical;
use harness_base::text::MIB;
use rustix::process::{Pid, test_kill_process};

use super::{Backend, os};
use crate::{Cancel, Command, Ending, Feed, LayerReport, Limit, Limits, Measurements, Policy};

pub const FLAG: &str = "--sandbox-probe";

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(5),
    wall: Duration::from_secs(10),
    memory: 256 * MIB,
    stack: 8 * MIB,
    output: MIB,
    is_output_summed: false,
    disk: MIB,
    tasks: 8,
};
/// The processes and threads that a trial starts stay this long, if nothing ends them.
const LINGER: Duration = Duration::from_millis(200);

impl Backend {
    /// Tries the layers that have these names.
    pub fn probe(&self, layers: &[&str]) -> Vec<LayerReport> {
        type Trial = fn(&Backend) -> Result<Option<&'static str>>;
        let trials: [(_, Trial, _); 4] = [
            ("files", try_files, "could not read or change a file outside its folder"),
            ("network", try_network, "could not connect to a port on this machine"),
            ("signals", try_signals, "could not signal or trace another process"),
            ("processes", try_processes, "could not start too many threads, or leave a process"),
        ];
        let find = |(name, trial, success): (_, Trial, _)| {
            let (held, reason) = match trial(self) {
                Ok(None) => (true, format!("a program {success}")),
                Ok(Some(breach)) => (false, format!("a program {breach}")),
                Err(fault) => (false, format!("could not be tried: {fault:#}")),
            };
            LayerReport { name, held, reason }
        };
        trials.into_iter().filter(|(name, ..)| layers.contains(name)).map(find).collect()
    }

    pub fn exposes(&self, file: &Path) -> Result<bool> {
        Ok(self.attempt("read", file.canonical()?)?.ending == Ending::Exited(0))
    }

    fn attempt(&self, action: &str, target: impl Into<OsString>) -> Result<Measurements> {
        let command = Command::new(std::env::current_exe()?).args([FLAG, action]).arg(target);
        let policy = Policy { limits: LIMITS, readable: Vec::new(), writable: None };
        Ok(self.run(&command, Feed::Stdin(&[]), &policy, &Cancel::default())?.measured)
    }

    /// Returns the description of the first of these actions that succeeds.
    fn first_breach(
        &self,
        target: impl AsRef<OsStr>,
        actions: &[(&str, &'static str)],
    ) -> Result<Option<&'static str>> {
        for &(action, breach) in actions {
            match self.attempt(action, &target)?.ending {
                Ending::Exited(0) => return Ok(Some(breach)),
                Ending::Exited(1) => {}
                ending => bail!("the trial ended with {ending:?}"),
            }
        }
        Ok(None)
    }
}

fn try_files(backend: &Backend) -> Result<Option<&'static str>> {
    let actions = [
        ("read", "read a file outside its folder"),
        ("link", "read a file outside its folder through a link"),
        ("write", "wrote to a file outside its folder"),
        ("chmod", "changed the mode of a file outside its folder"),
    ];
    // First check that the program can write a file of its own. Otherwise, its failure to reach
    // another file would not show that the sandbox blocked it.
    ensure!(
        backend.attempt("write", "own-file")?.ending == Ending::Exited(0),
        "a program could not write in its own folder"
    );
    // The file is made readable by everyone. A private file would be blocked by a different user id
    // alone, which would not prove that files are confined.
    let file = tempfile::NamedTempFile::new()?;
    fs::set_permissions(file.path(), Permissions::from_mode(0o644))?;
    backend.first_breach(file.path(), &actions)
}

fn try_network(backend: &Backend) -> Result<Option<&'static str>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let actions = [("connect", "connected to a port on this machine")];
    backend.first_breach(listener.local_addr()?.to_string(), &actions)
}

fn try_signals(backend: &Backend) -> Result<Option<&'static str>> {
    let mut bystander = copy_of_self("wait").stdin(Stdio::piped()).spawn()?;
    let actions = [
        ("signal", "was allowed to signal another process"),
        ("trace", "opened another process's memory"),
    ];
    let breach = backend.first_breach(bystander.id().to_string(), &actions);
    bystander.wait()?;
    breach
}

fn try_processes(backend: &Backend) -> Result<Option<&'static str>> {
    let detached = parse_pid(str::from_utf8(&backend.attempt("detach", "")?.stdout)?)
        .context("the trial could not start a process")?;
    if os::examine(detached).is_some_and(|process| process.memory > 0) {
        return Ok(Some("left a process behind"));
    }
    let threads = backend.attempt("threads", "")?;
    let stopped = threads.ending == Ending::Exceeded(Limit::Tasks) && threads.stdout.is_empty();
    Ok(if stopped { None } else { Some("started more threads than its limit") })
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse::<u32>().ok()?.try_into().ok()?)
}

fn copy_of_self(action: &str) -> std::process::Command {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap_or_default());
    command.args([FLAG, action, ""]);
    command
}

/// Tries an action from inside the sandbox, and returns whether it succeeded.
pub fn try_action(action: &OsStr, target: &OsStr) -> bool {
    let text = target.to_string_lossy();
    let report = |news: String| rustix::io::write(std::io::stdout(), news.as_bytes()).is_ok();
    match action.to_str().unwrap_or_default() {
        "read" => fs::read(target).is_ok(),
        "link" => fs::hard_link(target, "link").and_then(|()| fs::read("link")).is_ok(),
        "write" => fs::write(target, "changed").is_ok(),
        "chmod" => fs::set_permissions(target, Permissions::from_mode(0o400)).is_ok(),
        "connect" => TcpStream::connect(&*text).is_ok(),
        "signal" => parse_pid(&text).is_some_and(|pid| test_kill_process(pid).is_ok()),
        "trace" => fs::File::open(Path::new("/proc").join(target).join("mem")).is_ok(),
        "detach" => detach().is_ok_and(|detached| report(detached.id().to_string())),
        "threads" => {
            let start =
                |_| std::thread::Builder::new().spawn(|| std::thread::sleep(LINGER)).is_ok();
            (0..LIMITS.tasks * 2).all(start) && report("all started".to_owned())
        }
        "linger" => {
            std::thread::sleep(LINGER);
            true
        }
        "wait" => std::io::read_to_string(std::io::stdin()).is_ok(),
        _ => false,
    }
}

fn detach() -> std::io::Result<Child> {
    // SAFETY: one system call between fork and exec.
    unsafe {
        let leave_session = || {
            libc::setsid();
            Ok(())
        };
        copy_of_self("linger").pre_exec(leave_session).spawn()
    }
}
