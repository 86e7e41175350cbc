//! macOS: processes are measured through libproc, and confined by Seatbelt.

mod seatbelt;

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Pid;
pub use seatbelt::Confiner;

use super::process::Process;
use crate::activity::Activity;

pub const LOCALE: &str = "en_US.UTF-8";
/// `ru_maxrss` is in bytes.
pub const MAX_RSS_UNIT: u64 = 1;

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn input_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    Ok(file)
}

pub fn all_processes() -> Vec<Pid> {
    // SAFETY: without a buffer the call only counts; with one, it writes at most the size given.
    let ids = unsafe {
        let expected = libc::proc_listallpids(std::ptr::null_mut(), 0).max(0) as usize;
        let mut ids = vec![0_i32; expected + 64];
        libc::proc_listallpids(ids.as_mut_ptr().cast(), size_of_val(ids.as_slice()) as i32);
        ids
    };
    ids.into_iter().filter_map(Pid::from_raw).collect()
}

pub fn examine(pid: Pid) -> Option<Process> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: the structure is plain numbers, and its true size is given.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let buffer = (&raw mut task).cast();
        let filled = libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, buffer, size);
        if filled != size {
            return None;
        }
        task
    };
    Some(Process {
        cpu: from_mach_ticks(task.pti_total_user + task.pti_total_system),
        children_cpu: Duration::ZERO,
        memory: task.pti_resident_size,
        threads: task.pti_threadnum as u32,
        runnable: task.pti_numrunning > 0,
    })
}

/// The system does not tell what a thread is blocked on.
pub fn activity(_: &[Pid], _: BorrowedFd, _: Duration) -> Option<Activity> {
    None
}

/// A tick is a nanosecond on Intel, but not on Apple's processors.
#[allow(deprecated, reason = "libc points to another crate for this one call")]
fn from_mach_ticks(ticks: u64) -> Duration {
    let mut rate = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer outlives the call.
    unsafe { libc::mach_timebase_info(&mut rate) };
    Duration::from_nanos(ticks) * rate.numer / rate.denom
}

/// Pages that processes share are charged to each.
pub fn memory_share(_: Pid, process: &Process) -> u64 {
    process.memory
}

/// Always 0, since macOS does not show deleted files that are still open. Only the rlimit on each
/// file's size bounds them.
pub fn deleted_bytes(_: &[Pid], _: &[PathBuf]) -> u64 {
    0
}
