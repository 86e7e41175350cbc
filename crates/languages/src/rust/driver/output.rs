//! Lines on descriptor 4, and the time that passing values takes.

use std::fs::File;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::os::raw::c_long;
use std::os::unix::io::FromRawFd;

/// Passing fewer bytes than this takes too little time to be worth a look at the clock.
pub const LARGE_VALUE: usize = 1024;

extern "C" {
    fn clock() -> c_long;
}

pub fn send(line: &[u8]) {
    // SAFETY: the harness opens descriptor 4 for the driver, which never closes it.
    let _ = ManuallyDrop::new(unsafe { File::from_raw_fd(4) }).write_all(line);
}

/// This flushes stdout, unless a lingering thread holds it.
pub fn exit() -> ! {
    std::process::exit(0)
}

/// In microseconds.
pub fn cpu_time() -> c_long {
    // SAFETY: it takes no arguments, and only reads a clock.
    unsafe { clock() }
}

pub fn report_time_since(start: c_long) {
    send(format!("t{}\n", cpu_time() - start).as_bytes());
}

/// Times the passing of one call's values, from when they prove to be large.
#[derive(Clone, Default)]
pub struct Stopwatch(Option<c_long>);

impl Stopwatch {
    pub fn note(&mut self, bytes: usize) {
        if bytes > LARGE_VALUE && self.0.is_none() {
            self.0 = Some(cpu_time());
        }
    }

    pub fn stop(&mut self) {
        if let Some(start) = self.0.take() {
            report_time_since(start);
        }
    }
}
