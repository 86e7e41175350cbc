//! Replaces libc's `rename` with a copy and a delete. It is loaded into rustc with `LD_PRELOAD`
//! where the sandbox cannot allow a rename between folders (Landlock ABI 1). rustc needs such a
//! rename, since it writes a library in a temporary folder and then moves it into place.

use std::ffi::{CStr, OsStr};
use std::os::raw::{c_char, c_int};
use std::os::unix::ffi::OsStrExt;

/// # Safety
/// Both paths end in NUL, as for the C library's `rename`.
#[no_mangle]
pub unsafe extern "C" fn rename(from: *const c_char, to: *const c_char) -> c_int {
    let [from, to] = [from, to].map(|path| OsStr::from_bytes(CStr::from_ptr(path).to_bytes()));
    match std::fs::copy(from, to).and_then(|_| std::fs::remove_file(from)) {
        Ok(()) => 0,
        Err(_) => -1,
    }
}
