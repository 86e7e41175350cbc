//! Calls a submission's function with the arguments on descriptor 3, and replies on descriptor 4
//! as src/value/wire.rs describes. This is no module of the harness: the student's rustc compiles
//! it, once. Generic code is compiled again with every submission, so there is little of it.

mod reply;
mod request;

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::io::FromRawFd;

pub use reply::{Reply, Returned, SendItems, SendName, SendValue};
pub use request::Request;

pub trait Entry {
    fn call(request: &mut Request, reply: &mut Reply);
}

/// The exercise expects a `scalar` inside `depth` lists, which tells a number from a character.
pub fn run(name: &'static str, call: fn(&mut Request, &mut Reply), depth: usize, scalar: &str) {
    let mut text = String::new();
    let _ = descriptor(3).read_to_string(&mut text);
    let mut reply = Reply::new(depth, scalar);
    call(&mut Request::new(name, text), &mut reply);
    finish(&reply.text)
}

fn finish(reply: &str) -> ! {
    let _ = descriptor(4).write_all(reply.as_bytes());
    // This flushes stdout, unless a lingering thread holds it.
    std::process::exit(0)
}

fn descriptor(number: i32) -> File {
    // SAFETY: the harness opens descriptors 3 and 4 for the driver, which takes each once.
    unsafe { File::from_raw_fd(number) }
}
