//! Small safe wrappers that the rest of the backend shares.

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

/// Turns the result of a call that returns 0 when it fails into a `Result`.
pub fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub fn error_code(error: &io::Error) -> u32 {
    error.raw_os_error().unwrap_or_default() as u32
}

/// Takes ownership of a handle, or returns the error of the call that failed to make it.
///
/// # Safety
///
/// The handle must be the result of the last call, and belong to nothing else.
pub unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller guarantees that nothing else owns the handle.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Encodes text as Windows wants it: in UTF-16, with a 0 at the end.
pub fn wide(text: impl AsRef<OsStr>) -> io::Result<Vec<u16>> {
    let mut units: Vec<u16> = text.as_ref().encode_wide().collect();
    if units.contains(&0) {
        return Err(io::Error::other(
            "an argument, a name or a variable contains a null character",
        ));
    }
    units.push(0);
    Ok(units)
}

/// Waits until one of the objects is signalled, and returns false if the time ran out first.
pub fn wait_for_any(objects: &[BorrowedHandle], timeout: Duration) -> bool {
    let raw: Vec<HANDLE> = objects.iter().map(AsRawHandle::as_raw_handle).collect();
    if raw.is_empty() {
        std::thread::sleep(timeout);
        return false;
    }
    let milliseconds = timeout.as_millis().min(60_000) as u32;
    // SAFETY: the handles are borrowed, and the true length of their list is given.
    let result = unsafe { WaitForMultipleObjects(raw.len() as u32, raw.as_ptr(), 0, milliseconds) };
    if result == WAIT_TIMEOUT && milliseconds == 0 {
        // `WaitForMultipleObjects` rounds a timeout below 1 ms down to zero, so sleep instead.
        std::thread::sleep(timeout);
    }
    result != WAIT_TIMEOUT
}

/// Converts a time in Windows's unit of 100 ns.
pub fn from_ticks(ticks: u64) -> Duration {
    Duration::from_micros(ticks / 10)
}
