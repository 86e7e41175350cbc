//! The supervisor: a thread of the keeper, outside the filter, that decides the system calls which
//! the filter refers to it. The caller waits meanwhile.
//!
//! The keeper's own `fork` is referred to the supervisor too, and the keeper holds the allocator's
//! locks during it. The supervisor would deadlock if it allocated then. So it may allocate only
//! while it handles a call of a running command, when the keeper never forks.

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::PathBuf;
use std::sync::{Arc, Barrier, Mutex, mpsc};

use anyhow::Result;
use libc::*;
use rustix::io::Errno;
use rustix::process::{Pid, getpid};

use super::caller::Caller;
use super::proc;
use crate::unix::keeper::tree;
use crate::unix::lock;
use crate::{Limit, Limits};

/// A command may map at most this many times its memory limit as shared memory, in total. The cap
/// is needed because shared memory that is filled and then unmapped does not show in any process's
/// resident size.
const SHARED_MEMORY_FACTOR: u64 = 4;

pub struct Supervisor(Arc<Mutex<CommandState>>);

/// What the supervisor knows of the current command.
#[derive(Default)]
struct CommandState {
    /// The running command's limits. Between commands this is `None`, and the supervisor then
    /// refuses the calls that are referred to it.
    limits: Option<Limits>,
    own_folders: Vec<PathBuf>,
    /// An upper bound on the live tasks: the last count, plus those that were allowed since.
    tasks: u32,
    shared_memory: u64,
    forked: bool,
    exceeded: Option<Limit>,
}

enum Decision {
    /// The kernel carries out the call. Never choose this on the strength of memory that an
    /// argument points to, since another thread may change that memory after the check.
    Proceed,
    /// The supervisor has carried out the call itself.
    Done,
}

impl Supervisor {
    /// Starts the supervisor's thread, and then calls `install` to put the seccomp filter on the
    /// calling thread. This order leaves the supervisor unfiltered. Returns `None` if `install`
    /// fails.
    pub fn start(install: impl FnOnce() -> Result<OwnedFd>) -> Result<Option<Self>> {
        let state = Arc::<Mutex<CommandState>>::default();
        let ready = Arc::new(Barrier::new(2));
        let (sender, receiver) = mpsc::channel();
        let shared = (Arc::clone(&state), Arc::clone(&ready));
        std::thread::Builder::new().spawn(move || {
            let (state, ready) = shared;
            if let Ok(listener) = receiver.recv() {
                ready.wait();
                listen(&listener, &state);
            }
        })?;
        let Ok(listener) = install() else { return Ok(None) };
        sender.send(listener)?;
        ready.wait();
        Ok(Some(Self(state)))
    }

    pub fn open(&self, limits: Limits, own_folders: &[PathBuf]) {
        let own_folders = own_folders.to_vec();
        *lock(&self.0) =
            CommandState { limits: Some(limits), own_folders, tasks: 1, ..CommandState::default() };
    }

    pub fn close(&self) {
        lock(&self.0).limits = None;
    }

    pub fn saw_fork(&self) -> bool {
        lock(&self.0).forked
    }

    pub fn exceeded(&self) -> Option<Limit> {
        lock(&self.0).exceeded
    }
}

fn listen(listener: &OwnedFd, state: &Mutex<CommandState>) {
    const SYNC_WAKE_UP: u64 = 1;
    let (listener, keeper) = (listener.as_raw_fd(), getpid());
    // SAFETY: the set is initialised before it is used, and the request takes a number.
    unsafe {
        // A signal must not interrupt the sending of a decision.
        let mut all = std::mem::zeroed();
        sigfillset(&mut all);
        pthread_sigmask(SIG_SETMASK, &all, std::ptr::null_mut());
        // Since Linux 6.6, this flag wakes the supervisor on the caller's own core, so that it need
        // not wait for a core on a busy machine.
        ioctl(listener, SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP);
    }
    loop {
        // SAFETY: plain numbers, which the kernel wants zeroed, and fills in.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        if unsafe { ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &mut call) } < 0 {
            match std::io::Error::last_os_error().raw_os_error() {
                Some(ENOENT | EINTR) => continue,
                _ => return,
            }
        }
        let decision = match Pid::from_raw(call.pid as pid_t) {
            Some(caller) if caller == keeper => Ok(Decision::Proceed),
            Some(caller) => {
                let mut state = lock(state);
                // SAFETY: the kernel only reads the id. The check skips a call whose caller has
                // died, since `state` may already belong to the next command.
                if unsafe { ioctl(listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &call.id) } < 0 {
                    continue;
                }
                state.decide(&Caller(caller), call.data.nr.into(), call.data.args)
            }
            None => Err(Errno::PERM),
        };
        let (error, flags) = match decision {
            Ok(Decision::Proceed) => (0, SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Ok(Decision::Done) => (0, 0),
            Err(error) => (-error.raw_os_error(), 0),
        };
        let response = seccomp_notif_resp { id: call.id, val: 0, error, flags };
        // SAFETY: the kernel only reads the response. This fails if the caller has died.
        unsafe { ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response) };
    }
}

impl CommandState {
    #[allow(non_upper_case_globals, reason = "the names of system calls")]
    fn decide(&mut self, caller: &Caller, call: c_long, args: [u64; 6]) -> Result<Decision, Errno> {
        let limits = self.limits.ok_or(Errno::PERM)?;
        let [first, second, third, fourth, ..] = args;
        let own_file = |folder: u64, path, flags: u64| {
            caller.file(folder as c_int, path, flags as c_int)?.within(&self.own_folders)
        };
        let done = |()| Decision::Done;
        let redirect = |paths: &[u64]| {
            paths.iter().for_each(|&path| caller.redirect_common_file(path));
            Ok(Decision::Proceed)
        };
        match call {
            SYS_clone => self.admit_task(&limits, first & CLONE_THREAD as u64 == 0),
            SYS_mmap => self.admit_shared_memory(&limits, second),
            SYS_rt_sigaction => {
                caller.make_restarting(second);
                Ok(Decision::Proceed)
            }
            SYS_memfd_create => Err(Errno::NOSYS),
            SYS_kill
            | SYS_tkill
            | SYS_tgkill
            | SYS_rt_sigqueueinfo
            | SYS_rt_tgsigqueueinfo
            | SYS_prlimit64
            | SYS_sched_setaffinity => admit_target(first as pid_t),
            SYS_fchmod => own_file(first, 0, 0)?.set_mode(second).map(done),
            SYS_fchmodat => own_file(first, second, 0)?.set_mode(third).map(done),
            SYS_utimensat => own_file(first, second, fourth)?.set_times(caller, third).map(done),
            SYS_openat | SYS_unlinkat => redirect(&[second]),
            SYS_linkat => redirect(&[second, fourth]),
            #[cfg(target_arch = "x86_64")]
            SYS_fork | SYS_vfork => self.admit_task(&limits, true),
            #[cfg(target_arch = "x86_64")]
            SYS_chmod => own_file(AT_FDCWD as u64, first, 0)?.set_mode(second).map(done),
            #[cfg(target_arch = "x86_64")]
            SYS_open | SYS_unlink => redirect(&[first]),
            #[cfg(target_arch = "x86_64")]
            SYS_link => redirect(&[first, second]),
            _ => Err(Errno::PERM),
        }
    }

    fn admit_task(&mut self, limits: &Limits, is_process: bool) -> Result<Decision, Errno> {
        self.forked |= is_process;
        if self.tasks >= limits.tasks && self.exceeded.is_none() {
            let processes = tree::members().into_iter().filter_map(proc::examine);
            self.tasks = processes.map(|process| process.threads).sum();
        }
        if self.tasks >= limits.tasks {
            self.exceeded.get_or_insert(Limit::Tasks);
            return Err(Errno::AGAIN);
        }
        self.tasks += 1;
        Ok(Decision::Proceed)
    }

    fn admit_shared_memory(&mut self, limits: &Limits, bytes: u64) -> Result<Decision, Errno> {
        self.shared_memory = self.shared_memory.saturating_add(bytes);
        if self.shared_memory / SHARED_MEMORY_FACTOR > limits.memory {
            self.exceeded.get_or_insert(Limit::Memory);
            return Err(Errno::NOMEM);
        }
        Ok(Decision::Proceed)
    }
}

/// Allows a call only if its target is among the command's own processes. `target` is as for
/// kill(2): a task, the caller's group if 0, or another group if negative.
fn admit_target(target: pid_t) -> Result<Decision, Errno> {
    let keeper = getpid();
    // SAFETY: no pointers.
    let group_of = |pid: Pid| unsafe { getpgid(pid.as_raw_pid()) };
    let is_ours = match Pid::from_raw(target.saturating_abs()) {
        None => true,
        Some(group) if target < 0 => {
            tree::members().into_iter().any(|member| group_of(member) == group.as_raw_pid())
        }
        Some(task) if group_of(task) < 0 => return Err(Errno::SRCH),
        // The keeper's process group holds only the keeper's own threads, so this excludes them.
        Some(task) => tree::in_session(task, keeper) && group_of(task) != keeper.as_raw_pid(),
    };
    if is_ours && target != -1 { Ok(Decision::Proceed) } else { Err(Errno::PERM) }
}
