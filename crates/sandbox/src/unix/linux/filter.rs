//! The seccomp filter: which system calls are refused, and which are referred to the supervisor.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::files;

/// System calls from this number up fail with ENOSYS, as on Linux 6.4, so that a call added by a
/// newer kernel cannot be used to escape. This also blocks the x32 calls of x86-64.
const FIRST_UNKNOWN_CALL: u32 = 451;

/// A test of one argument: its index, a comparison and a value. Only the low 32 bits are compared,
/// since the kernel ignores the rest in the arguments that we test.
type Test = (u8, SeccompCmpOp, u64);
/// A system call, which matches when all of the tests hold.
type Call = (c_long, Vec<Test>);

fn always(numbers: &[c_long]) -> Vec<Call> {
    numbers.iter().map(|&number| (number, Vec::new())).collect()
}

fn equal(argument: u8, value: c_int) -> Test {
    (argument, Eq, value as u64)
}

/// Tests that, of the bits in `mask`, exactly `bits` are set.
fn masked(argument: u8, mask: c_int, bits: c_int) -> Test {
    (argument, MaskedEq(mask as u64), bits as u64)
}

fn has(argument: u8, bits: c_int) -> Test {
    masked(argument, bits, bits)
}

/// Every way to open a file, with the position of its flags.
const OPENS: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

fn forbidden(landlock: i64) -> Vec<Call> {
    let mut calls = [
        // The network, and other programs' sockets.
        always(&[SYS_socket, SYS_connect, SYS_bind]),
        // Calls that inspect other processes, or affect their share of CPU and disk time.
        always(&[SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp]),
        always(&[SYS_migrate_pages, SYS_move_pages, SYS_sync, SYS_syncfs]),
        always(&[SYS_setpriority, SYS_ioprio_set, SYS_sched_setscheduler]),
        always(&[SYS_sched_setparam, SYS_sched_setattr]),
        // IPC objects and keys, which outlive a process or are shared with the user's other
        // processes.
        always(&[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop]),
        always(&[SYS_semctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl]),
        always(&[SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl]),
        // Operations on files that Landlock cannot restrict.
        always(&[SYS_fchown, SYS_fchownat, SYS_inotify_add_watch, SYS_fanotify_init]),
        always(&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr]),
        always(&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr]),
        #[cfg(target_arch = "x86_64")]
        always(&[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]),
        // Parts of the kernel that no exercise needs.
        always(&[
            SYS_unshare,
            SYS_setns,
            SYS_bpf,
            SYS_perf_event_open,
            SYS_userfaultfd,
            SYS_syslog,
        ]),
    ]
    .concat();
    const F_SETOWN_EX: c_int = 15;
    const SOCKET_KIND: c_int = 0xf;
    calls.extend([
        (SYS_clone, vec![has(0, CLONE_NEWUSER)]),
        // A datagram socket, even one of a pair, can send to any named socket.
        (SYS_socketpair, vec![(0, Ne, AF_UNIX as u64)]),
        (SYS_socketpair, vec![masked(1, SOCKET_KIND, SOCK_DGRAM)]),
        (SYS_socketpair, vec![masked(1, SOCKET_KIND, SOCK_RAW)]),
        // These make the kernel signal another process, or block its attempts to open a file.
        (SYS_fcntl, vec![equal(1, F_SETOWN)]),
        (SYS_fcntl, vec![equal(1, F_SETOWN_EX)]),
        (SYS_fcntl, vec![equal(1, F_SETLEASE)]),
        // These would join the keeper's group, or hide a process from the keeper.
        (SYS_setpgid, vec![equal(1, rustix::process::getpid().as_raw_pid())]),
        (SYS_prctl, vec![equal(0, PR_SET_DUMPABLE), equal(1, 0)]),
    ]);
    if landlock < files::GUARDS_TRUNCATION {
        calls.extend(always(&[SYS_truncate]));
        for (&(open, flags), mode) in OPENS.iter().flat_map(|it| [(it, O_RDONLY), (it, 3)]) {
            calls.push((open, vec![masked(flags, O_TRUNC | 3, O_TRUNC | mode)]));
        }
    }
    calls
}

/// The calls that fail with ENOSYS, because a filter cannot see their arguments or because they
/// could evade a limit. Libraries then fall back on older calls.
fn absent() -> Vec<Call> {
    [
        always(&[SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_memfd_secret]),
        always(&[SYS_pidfd_open, SYS_pidfd_getfd, SYS_pidfd_send_signal, SYS_process_madvise]),
    ]
    .concat()
}

/// Matches every ioctl but those that runtimes make of their standard streams, and those that open
/// a pseudo-terminal and set its modes. Landlock lets a command reach no terminal but its own. None
/// of the allowed requests types on a terminal, takes it over, or signals its users.
fn unusual_ioctls() -> Vec<Call> {
    let usual = [TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    let modes = [TCSETS, TCSETSW, TCSETSF, TCSETS2, TCSETSW2, TCSETSF2, TCFLSH, TCXONC];
    let allowed = usual.into_iter().chain(modes).chain([TIOCGPTN, TIOCSPTLCK]);
    vec![(SYS_ioctl, allowed.map(|request| (1, Ne, u64::from(request as u32))).collect())]
}

fn attributes() -> Vec<Call> {
    always(&[
        SYS_fchmod,
        SYS_fchmodat,
        SYS_utimensat,
        #[cfg(target_arch = "x86_64")]
        SYS_chmod,
    ])
}

/// Calls that adjust the process named by their first argument, where 0 is the caller.
fn adjustments() -> Vec<Call> {
    [SYS_prlimit64, SYS_sched_setaffinity].map(|call| (call, vec![(0, Ne, 0)])).to_vec()
}

fn referred(landlock: i64) -> Vec<Call> {
    let mut calls = [attributes(), adjustments(), always(&[SYS_clone, SYS_memfd_create])].concat();
    calls.push((SYS_mmap, vec![has(3, MAP_SHARED | MAP_ANONYMOUS)]));
    calls.push((SYS_rt_sigaction, vec![equal(0, SIGCHLD), (1, Ne, 0)]));
    // The calls with which the C library keeps temporary files and semaphores.
    for &(open, flags) in OPENS {
        calls.extend([O_EXCL, O_NOFOLLOW].map(|flag| (open, vec![has(flags, O_RDWR | flag)])));
    }
    #[cfg(target_arch = "x86_64")]
    calls.extend(always(&[SYS_fork, SYS_vfork, SYS_link, SYS_unlink]));
    #[cfg(not(target_arch = "x86_64"))]
    calls.extend(always(&[SYS_linkat, SYS_unlinkat]));
    if landlock < files::SCOPES_SIGNALS {
        calls.extend(always(&[SYS_kill, SYS_tkill, SYS_tgkill]));
        calls.extend(always(&[SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo]));
    }
    calls
}

fn failing(error: c_int) -> u32 {
    SECCOMP_RET_ERRNO | error as u32
}

fn common_groups(landlock: i64) -> Vec<(Vec<Call>, u32)> {
    vec![
        (forbidden(landlock), failing(EPERM)),
        (absent(), failing(ENOSYS)),
        (unusual_ioctls(), failing(ENOTTY)),
        // This call can reserve space past the limit on a file's size.
        (always(&[SYS_fallocate]), failing(EOPNOTSUPP)),
        // The keeper finds a command's processes by their session. So `setsid` returns success and
        // does nothing.
        (always(&[SYS_setsid]), failing(0)),
    ]
}

/// Puts the filter on the calling thread, and returns the descriptor on which the supervisor
/// listens. This fails before Linux 5.7, and if the process already has a seccomp listener.
pub fn install_with_supervisor(landlock: i64) -> Result<OwnedFd> {
    let mut groups = common_groups(landlock);
    groups.push((referred(landlock), SECCOMP_RET_USER_NOTIF));
    let program = compile(groups)?;
    let listen = |flag| install(&program, SECCOMP_FILTER_FLAG_NEW_LISTENER | flag);
    // `TSYNC_ESRCH` has no effect here. It serves as a version check, since kernels that are too
    // old for the supervisor reject it.
    let listener = listen(SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
        .or_else(|_| listen(SECCOMP_FILTER_FLAG_TSYNC_ESRCH))?;
    // SAFETY: the kernel has just opened it for us.
    Ok(unsafe { OwnedFd::from_raw_fd(listener) })
}

pub fn install_alone(landlock: i64) -> Result<()> {
    let mut groups = common_groups(landlock);
    groups.push((adjustments(), failing(EPERM)));
    install(&compile(groups)?, 0)?;
    Ok(())
}

pub fn no_attributes() -> Result<BpfProgram> {
    compile(vec![(attributes(), failing(EPERM))])
}

pub fn install(program: &BpfProgram, flags: c_ulong) -> io::Result<c_int> {
    let program =
        sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut().cast() };
    // SAFETY: the kernel only reads the program, whose instructions have the layout that it
    // expects.
    match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) } {
        ..0 => Err(io::Error::last_os_error()),
        result => Ok(result as c_int),
    }
}

/// Compiles one BPF program, in which the first group that matches a call decides it. `seccompiler`
/// supports only one action per program and cannot refer a call to a supervisor. So each group is
/// compiled separately, and the programs are patched and joined here.
fn compile(groups: Vec<(Vec<Call>, u32)>) -> Result<BpfProgram> {
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let give = |action| instruction(BPF_RET | BPF_K, action, 0);
    let mut program = vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, std::mem::offset_of!(seccomp_data, nr) as u32, 0),
        instruction(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN_CALL, 1),
        give(failing(ENOSYS)),
    ];
    for (calls, action) in groups {
        let group = compile_group(calls)?;
        let length = group.len();
        program.extend(group.into_iter().enumerate().map(|(index, step)| match step {
            _ if step == give(SECCOMP_RET_TRAP) => give(action),
            _ if step == give(SECCOMP_RET_ALLOW) => {
                instruction(BPF_JMP | BPF_JA, (length - index - 1) as u32, 0)
            }
            _ => step,
        }));
    }
    program.push(give(SECCOMP_RET_ALLOW));
    Ok(program)
}

/// Compiles a BPF program that returns `SECCOMP_RET_TRAP` for these calls and allows all others. It
/// kills a process that uses another architecture's system calls.
fn compile_group(calls: Vec<Call>) -> Result<BpfProgram> {
    let mut rules = BTreeMap::<_, Vec<_>>::new();
    for (number, tests) in calls {
        let alternatives = rules.entry(number).or_default();
        let condition = |(argument, comparison, value)| {
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
        };
        if !tests.is_empty() {
            let conditions = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
            alternatives.push(SeccompRule::new(conditions)?);
        }
    }
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Trap, architecture)?;
    Ok(filter.try_into()?)
}
