//! Lists the threads of one process.
//!
//! The documented way takes a snapshot of every thread on the machine, which is too slow to do a
//! hundred times a second. These two calls of ntdll are looked up when they are first needed.

use std::ffi::{CStr, c_void};
use std::os::windows::io::{AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::null_mut;
use std::sync::LazyLock;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, NTSTATUS};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::System::Threading::{
    GetCurrentThread, GetThreadTimes, THREAD_QUERY_INFORMATION,
};
use windows_sys::Win32::System::WindowsProgramming::SYSTEM_THREAD_INFORMATION;

use super::handles::{from_ticks, own};

type Untyped = unsafe extern "system" fn() -> isize;
type NextThread = unsafe extern "system" fn(HANDLE, HANDLE, u32, u32, u32, *mut HANDLE) -> NTSTATUS;
type QueryThread = unsafe extern "system" fn(HANDLE, u32, *mut c_void, u32, *mut u32) -> NTSTATUS;

static NEXT_THREAD: LazyLock<Option<NextThread>> = LazyLock::new(|| {
    // SAFETY: this is the function's signature.
    Some(unsafe { std::mem::transmute::<Untyped, NextThread>(in_ntdll(c"NtGetNextThread")?) })
});
static QUERY_THREAD: LazyLock<Option<QueryThread>> = LazyLock::new(|| {
    let function = in_ntdll(c"NtQueryInformationThread")?;
    // SAFETY: this is the function's signature.
    Some(unsafe { std::mem::transmute::<Untyped, QueryThread>(function) })
});
/// Whether the system reports thread states. The test is whether it reports the current thread as
/// running.
pub static STATES_ARE_KNOWN: LazyLock<bool> = LazyLock::new(|| {
    // SAFETY: the call takes nothing, and returns a handle that need not be closed.
    is_runnable(unsafe { GetCurrentThread() })
});

/// The class `ThreadSystemThreadInformation`.
const SCHEDULING_CLASS: u32 = 40;
/// The states Ready, Running, Standby, Transition and DeferredReady.
const RUNNABLE_STATES: [u32; 5] = [1, 2, 3, 6, 7];

pub struct Thread {
    /// The time at which it was made, which tells it from the process's other threads.
    pub created: u64,
    pub cpu: Duration,
    pub is_alive: bool,
    /// It is known to be on a core, or to be waiting for one.
    pub is_runnable: bool,
}

pub fn threads_of(process: BorrowedHandle) -> Vec<Thread> {
    let mut threads = Vec::new();
    let mut previous = None;
    while let Some(handle) = next_thread(process, previous.as_ref()) {
        threads.extend(examine(handle.as_raw_handle()));
        previous = Some(handle);
    }
    threads
}

fn next_thread(process: BorrowedHandle, previous: Option<&OwnedHandle>) -> Option<OwnedHandle> {
    let (call, process) = ((*NEXT_THREAD)?, process.as_raw_handle());
    let previous = previous.map_or(null_mut(), AsRawHandle::as_raw_handle);
    let mut next = null_mut();
    // SAFETY: the handles are open, and the one that is returned is new.
    unsafe {
        if call(process, previous, THREAD_QUERY_INFORMATION, 0, 0, &mut next) < 0 {
            return None;
        }
        own(next).ok()
    }
}

fn examine(thread: HANDLE) -> Option<Thread> {
    let mut times = [FILETIME::default(); 4];
    let [created, exited, kernel, user] = &mut times;
    // SAFETY: the pointers outlive the call.
    if unsafe { GetThreadTimes(thread, created, exited, kernel, user) } == 0 {
        return None;
    }
    let [created, exited, kernel, user] =
        times.map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime));
    Some(Thread {
        created,
        cpu: from_ticks(kernel + user),
        is_alive: exited == 0,
        is_runnable: *STATES_ARE_KNOWN && is_runnable(thread),
    })
}

fn is_runnable(thread: HANDLE) -> bool {
    let Some(call) = *QUERY_THREAD else { return false };
    let mut about = SYSTEM_THREAD_INFORMATION::default();
    let size = size_of_val(&about) as u32;
    // SAFETY: the structure is the one for this class, and its true size is given.
    let status =
        unsafe { call(thread, SCHEDULING_CLASS, (&raw mut about).cast(), size, null_mut()) };
    status >= 0 && RUNNABLE_STATES.contains(&about.ThreadState)
}

fn in_ntdll(name: &CStr) -> Option<Untyped> {
    // SAFETY: both names end in 0, and every process has ntdll loaded.
    unsafe { GetProcAddress(GetModuleHandleA(c"ntdll.dll".as_ptr().cast()), name.as_ptr().cast()) }
}
