//! The keeper: the process that starts, watches and ends commands for the harness.

mod files;
pub mod folders;
mod launch;
mod run;
mod sampler;
mod streams;
pub mod terminal;
pub mod tree;
mod typist;

use std::ffi::{CStr, OsStr};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use anyhow::Result;
use run::Run;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

use super::os::Confiner;
use super::protocol::{Answer, Order, Socket, Wiring};
use crate::{Confinement, Measurements, Recording};

pub const FLAG: &str = "--sandbox-keeper";
/// The keeper is not called `harness`, so that whoever kills the harness by name leaves the keeper
/// to clean up.
pub const NAME: &CStr = c"sandbox-keeper";

struct Keeper {
    confinement: Confinement,
    confiner: Confiner,
    /// A self-pipe that becomes readable when a signal arrives, such as SIGCHLD.
    signal_pipe: UnixStream,
}

/// Takes orders from the socket on stdin until it closes. Stdout is the socket over which
/// descriptors arrive.
pub fn serve(confinement: &OsStr) -> Result<()> {
    let confinement: Confinement = serde_json::from_slice(confinement.as_encoded_bytes())?;
    rustix::process::setsid()?;
    close_inherited_descriptors()?;
    // `socket` and `signal_pipe` occupy descriptors 3 and 4 for the keeper's whole life. A forked
    // child needs neither, so it can safely `dup2` its request and reply onto those numbers.
    let mut socket = Socket::new(std::io::stdin().as_fd().try_clone_to_owned()?.into());
    let signal_pipe = catch_signals()?;
    let keeper = Keeper { confinement, confiner: Confiner::new(confinement)?, signal_pipe };
    socket.send(&keeper.confiner.protection(), &[])?;
    while let Ok(order) = socket.receive::<Order>() {
        let input = socket.receive_frame()?;
        let files = order.given.iter().map(|_| socket.receive_frame()).collect::<Result<_, _>>()?;
        if order.wiring == Wiring::Resident {
            return keeper.host(&order, files, &mut socket);
        }
        match Run::start(&keeper, &order, input, files).and_then(|run| run.complete(&socket)) {
            Ok(mut run) => {
                let parts: Vec<_> = run.attachments().map(std::mem::take).collect();
                socket.send(&Answer::Ok(&run), &Vec::from_iter(parts.iter().map(Vec::as_slice)))?;
            }
            Err(fault) => socket.send(&Answer::<Recording>::Err(format!("{fault:#}")), &[])?,
        }
    }
    Ok(())
}

impl Keeper {
    /// Passes requests to a resident for as long as it answers them.
    fn host(&self, order: &Order, files: Vec<Vec<u8>>, socket: &mut Socket) -> Result<()> {
        let run = Run::start(self, order, Vec::new(), files);
        socket.send(&run.as_ref().map(drop).map_err(|fault| format!("{fault:#}")), &[])?;
        let mut run = run?;
        loop {
            let (allowance, request) = (socket.receive()?, socket.receive_frame()?);
            let step = match run.ask(&request, allowance, socket) {
                Ok(step) => step,
                Err(fault) => {
                    return Ok(socket.send(&Answer::<()>::Err(format!("{fault:#}")), &[])?);
                }
            };
            let Measurements { stdout, stderr, reply, .. } = &step.measured;
            socket.send(&Answer::Ok(&step), &[stdout, stderr, reply])?;
            if !step.has_replied {
                return Ok(());
            }
        }
    }
}

/// Closes every descriptor above stderr. The harness may have inherited some without close-on-exec,
/// and they must not reach a command.
pub fn close_inherited_descriptors() -> Result<()> {
    let numbers = |item: std::fs::DirEntry| item.file_name().to_str()?.parse().ok();
    let open: Vec<i32> = std::fs::read_dir("/dev/fd")?.flatten().filter_map(numbers).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: nothing in this process owns a descriptor yet.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Catches the signals that would end the keeper, which must live to clean up after the harness. No
/// signal stays ignored or blocked, since commands would inherit that.
fn catch_signals() -> Result<UnixStream> {
    // SAFETY: this is the only thread, and the set is initialised before it is used.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    let (signal_pipe, writer) = UnixStream::pair()?;
    signal_pipe.set_nonblocking(true)?;
    for signal in [SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM] {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(signal_pipe)
}
