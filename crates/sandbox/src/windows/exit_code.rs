//! Reads an exit code. A process that crashes ends with the code of its exception.

use windows_sys::Win32::Foundation as status;

use crate::{CrashKind, Ending, Termination};

/// A C++ exception that nothing caught has one of these codes, from Microsoft's compiler or GCC.
const UNCAUGHT_IN_MSVC: i32 = 0xE06D_7363_u32 as i32;
const UNCAUGHT_IN_GCC: i32 = 0x2047_4343;

pub fn ending_of(code: u32) -> Ending {
    let code = code as i32;
    let kind = match code {
        status::STATUS_ACCESS_VIOLATION
        | status::STATUS_IN_PAGE_ERROR
        | status::STATUS_GUARD_PAGE_VIOLATION
        | status::STATUS_DATATYPE_MISALIGNMENT
        | status::STATUS_ARRAY_BOUNDS_EXCEEDED => CrashKind::BadAddress,
        status::STATUS_INTEGER_DIVIDE_BY_ZERO
        | status::STATUS_INTEGER_OVERFLOW
        | status::STATUS_FLOAT_DIVIDE_BY_ZERO => CrashKind::BadArithmetic,
        status::STATUS_ILLEGAL_INSTRUCTION
        | status::STATUS_PRIVILEGED_INSTRUCTION
        | status::STATUS_BREAKPOINT => CrashKind::BadInstruction,
        // Despite its name, `STATUS_STACK_BUFFER_OVERRUN` is the code with which `abort` exits.
        status::STATUS_STACK_BUFFER_OVERRUN
        | status::STATUS_FATAL_APP_EXIT
        | status::STATUS_HEAP_CORRUPTION
        | status::STATUS_ASSERTION_FAILURE
        | UNCAUGHT_IN_MSVC
        | UNCAUGHT_IN_GCC => CrashKind::Abort,
        status::STATUS_STACK_OVERFLOW => CrashKind::StackOverflow,
        _ if code as u32 >> 28 == 0xC => CrashKind::Other,
        // Unix keeps only the low byte of an exit code, so `exit(-1)` gives 255. The same is done
        // here, so that verdicts match across systems.
        _ if i16::try_from(code).is_ok() => return Ending::Exited(code & 0xFF),
        _ => return Ending::Exited(code),
    };
    Ending::Crashed(Termination { kind, code })
}

/// Whether Windows could not load the program, which is no fault of its code.
pub fn is_failure_to_load(ending: Ending) -> bool {
    let Ending::Crashed(Termination { code, .. }) = ending else { return false };
    [
        status::STATUS_DLL_NOT_FOUND,
        status::STATUS_DLL_INIT_FAILED,
        status::STATUS_ENTRYPOINT_NOT_FOUND,
        status::STATUS_INVALID_IMAGE_FORMAT,
    ]
    .contains(&code)
}
