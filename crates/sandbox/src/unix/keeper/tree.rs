//! A command's processes: everything in the keeper's session but the keeper.

use std::time::Duration;

use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use crate::unix::os;
use crate::{CrashKind, Ending, StackRequest, Termination};

pub fn members() -> Vec<Pid> {
    members_under(getpid())
}

pub fn members_under(keeper: Pid) -> Vec<Pid> {
    os::all_processes()
        .into_iter()
        .filter(|&pid| pid != keeper && in_session(pid, keeper))
        .collect()
}

pub fn in_session(pid: Pid, keeper: Pid) -> bool {
    // SAFETY: no pointers. libc is called directly because a kernel thread's session id is 0, which
    // rustix's safe wrapper cannot represent.
    unsafe { libc::getsid(pid.as_raw_pid()) == keeper.as_raw_pid() }
}

/// A command's first process, and the resources used by the processes that have been reaped.
pub struct Tree {
    pub root: Pid,
    /// How the first process ended, once it has.
    pub ending: Option<Ending>,
    pub reaped_cpu: Duration,
    pub reaped_peak_memory: u64,
}

impl Tree {
    pub fn new(root: Pid) -> Self {
        Self { root, ending: None, reaped_cpu: Duration::ZERO, reaped_peak_memory: 0 }
    }

    /// Collects the keeper's children that have ended, and returns whether none is left.
    pub fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, and both pointers outlive the call.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), usage)
            };
            if pid <= 0 {
                return pid < 0;
            }
            for time in [usage.ru_utime, usage.ru_stime] {
                self.reaped_cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            let peak = usage.ru_maxrss as u64 * os::MAX_RSS_UNIT;
            self.reaped_peak_memory = self.reaped_peak_memory.max(peak);
            if pid == self.root.as_raw_pid() {
                self.ending = Some(match libc::WIFSIGNALED(status) {
                    true => Ending::Crashed(termination_by(libc::WTERMSIG(status))),
                    false => Ending::Exited(libc::WEXITSTATUS(status)),
                });
            }
        }
    }

    pub fn ask_for_stack(&self, request: StackRequest) {
        let signal = match request {
            StackRequest::Quit | StackRequest::QuitThenTerminate => Signal::QUIT,
            StackRequest::Abort => Signal::ABORT,
            StackRequest::Interrupt => Signal::INT,
        };
        let _ = kill_process(self.root, signal);
    }

    pub fn ask_to_end(&self) {
        let _ = kill_process(self.root, Signal::TERM);
    }

    /// Kills every process. The group is killed first, in one call, so that a process which keeps
    /// forking cannot outrun this.
    pub fn kill(&self) {
        let _ = kill_process_group(self.root, Signal::KILL);
        let mut members = members();
        if self.ending.is_none() {
            members.push(self.root);
        }
        for pid in members {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}

fn termination_by(signal: i32) -> Termination {
    let kind = match signal {
        libc::SIGABRT => CrashKind::Abort,
        libc::SIGSEGV | libc::SIGBUS => CrashKind::BadAddress,
        libc::SIGFPE => CrashKind::BadArithmetic,
        libc::SIGILL | libc::SIGTRAP => CrashKind::BadInstruction,
        _ => CrashKind::Other,
    };
    Termination { kind, code: signal }
}
