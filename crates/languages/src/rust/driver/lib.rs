//! The Rust driver. It makes the calls in a request, and replies in the format that
//! crates/base/src/value/wire.rs describes.
//!
//! This is not a module of the harness, but a crate that the student's rustc compiles once. It has
//! little generic code, since that is compiled again with every submission. Values are leaked and
//! never dropped, since dropping a long linked list could overflow the stack.

mod nodes;
mod output;
mod panics;
mod reply;
mod request;
mod system;

use std::io::{Read, Write};

pub use nodes::{Link, Node};
pub use reply::{Reply, Returned, SendItems, SendName, SendResult, SendValue, Value};
pub use request::{Argument, Request};

const PRINT_MARK: &[u8] = b"\x1e";

/// A type in the notation of the wire format. The slice starts at the type, and may run on into the
/// rest of the descriptor.
type Code = &'static [u8];

/// Serves requests for the entries in one module of the submission. `serve` returns when the next
/// call is to an entry in another module.
pub trait Serve<const MODULE: usize> {
    fn serve(calls: &mut Calls);
}

pub struct Entry {
    /// This is `None` if the submission has no such function.
    pub serve: Option<fn(&mut Calls)>,
    /// This is the body of the reply if there is no function, or if it cannot take the arguments.
    pub refusal: &'static str,
}

#[derive(Clone, Copy, Default)]
struct Descriptor {
    params: Code,
    watched: Code,
    result: Code,
    raises: bool,
    prints: bool,
}

pub struct Calls {
    /// The entry with this index is to be called.
    pub entry: usize,
    pub request: Request,
    pub reply: Reply,
    entries: &'static [Entry],
    descriptors: Vec<Descriptor>,
    /// Whether what is printed now belongs to the answer.
    printing: bool,
}

/// `deliberate` holds each file and line where the submission may panic on purpose.
pub fn run(entries: &'static [Entry], deliberate: &'static [(&'static str, u32)]) {
    let mut text = String::new();
    let start = system::cpu_microseconds();
    let _ = system::open_request().read_to_string(&mut text);
    if text.len() > output::LARGE_VALUE {
        output::report_time_since(start);
    }
    // The text is leaked, so that it outlives any borrow that a function asks for.
    let text: &'static str = Box::leak(text.into_boxed_str());
    let (descriptors, rest) = text.split_once('\n').unwrap_or_default();
    let descriptors: Vec<_> = descriptors.split(';').map(Descriptor::parse).collect();
    if !deliberate.is_empty() {
        panics::watch(deliberate);
    }
    let (request, reply) = (Request::new(rest), Reply::default());
    let mut calls = Calls { entry: 0, request, reply, entries, descriptors, printing: false };
    calls.open();
    loop {
        match entries[calls.entry].serve {
            Some(serve) => serve(&mut calls),
            None => calls.request.refuse(),
        }
    }
}

impl Descriptor {
    fn parse(text: &'static str) -> Self {
        let (params, result) = text.split_once('>').unwrap_or_default();
        Self {
            params: params.as_bytes(),
            watched: params.split_once('&').unwrap_or_default().1.as_bytes(),
            result: result.as_bytes(),
            raises: result.contains('^'),
            prints: result.contains('.'),
        }
    }
}

impl Calls {
    fn open(&mut self) {
        let Some(entry) = self.request.next_entry() else { output::exit() };
        let descriptor = self.descriptors[entry];
        self.entry = entry;
        self.request.open(descriptor.params, self.entries[entry].refusal);
        self.reply.open(descriptor);
    }

    /// Call this after reading the arguments, just before the student's code runs.
    pub fn begin(&mut self) {
        self.request.close();
        self.printing = self.descriptors[self.entry].prints;
        self.mark_prints();
    }

    /// Runs the call of an entry that may raise.
    pub fn guard(&mut self, call: &mut dyn FnMut(&mut Calls)) {
        if let Some(raised) = panics::catch(&mut || call(self)) {
            self.reply.raise(raised);
        }
    }

    /// Prepares the reply for the watched argument, after the result.
    pub fn watched(&mut self) -> &mut Reply {
        self.reply.second(self.descriptors[self.entry].watched);
        &mut self.reply
    }

    /// Sends the watched argument as it came, for a function that could not change it.
    pub fn watched_unchanged(&mut self) {
        let text = self.request.watched_text;
        self.watched().write(text);
    }

    /// Sends the reply, and goes on to the next call or exits.
    pub fn finish(&mut self) {
        self.mark_prints();
        self.printing = false;
        self.reply.send();
        self.open();
    }

    fn mark_prints(&self) {
        if self.printing {
            let mut stdout = std::io::stdout();
            let _ = stdout.write_all(PRINT_MARK).and_then(|()| stdout.flush());
        }
    }
}
