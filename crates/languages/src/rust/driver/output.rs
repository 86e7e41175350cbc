//! Sends the lines of the reply, and reports the time that passing values takes.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;

use crate::system::{cpu_microseconds, open_reply};

/// The time spent passing a value is measured only above this many bytes. For smaller values it is
/// too short to be worth reading the clock.
pub const LARGE_VALUE: usize = 1024;

thread_local! {
    /// Only the main thread replies.
    static REPLY: RefCell<File> = RefCell::new(open_reply());
}

pub fn send(line: &[u8]) {
    let _ = REPLY.with(|reply| reply.borrow_mut().write_all(line));
}

/// Exits the process. That flushes stdout, unless a leftover thread holds its lock.
pub fn exit() -> ! {
    std::process::exit(0)
}

pub fn report_time_since(start: i64) {
    send(format!("t{}\n", cpu_microseconds() - start).as_bytes());
}

/// Measures the time spent passing one call's values. It starts only once they exceed `LARGE_VALUE`
/// bytes.
#[derive(Clone, Default)]
pub struct Stopwatch(Option<i64>);

impl Stopwatch {
    pub fn note(&mut self, bytes: usize) {
        if bytes > LARGE_VALUE && self.0.is_none() {
            self.0 = Some(cpu_microseconds());
        }
    }

    pub fn stop(&mut self) {
        if let Some(start) = self.0.take() {
            report_time_since(start);
        }
    }
}
