//! Telling a panic on purpose from an accident. Both name a line of the student's, so a deliberate
//! one is known by that line, and by a message that is not Rust's own.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};

/// How the messages of accidents and of unwritten code start.
const ACCIDENTS: &[&str] = &[
    "index out of bounds: the len is",
    "attempt to divide by zero",
    "attempt to divide with overflow",
    "attempt to calculate the remainder",
    "called `",
    "range start index",
    "range end index",
    "slice index starts at",
    "byte index",
    "already borrowed",
    "already mutably borrowed",
    "refcell already",
    "not implemented",
    "not yet implemented",
    "unimplemented",
];

thread_local! {
    static GUARDED: Cell<bool> = Cell::new(false);
    /// The message of the last panic, if that was on purpose.
    static RAISED: RefCell<Option<String>> = RefCell::new(None);
}

pub fn watch(deliberate: &'static [(&'static str, u32)]) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let payload = info.payload();
        let message = match payload.downcast_ref::<String>() {
            Some(message) => message,
            None => *payload.downcast_ref::<&str>().unwrap_or(&""),
        };
        let lower = message.to_ascii_lowercase();
        let place = info.location().map_or(("", 0), |at| (at.file(), at.line()));
        let is_raised = GUARDED.with(Cell::get)
            && deliberate.iter().any(|line| *line == place)
            && !ACCIDENTS.iter().any(|start| lower.starts_with(start))
            && lower != "todo";
        RAISED.with(|raised| raised.replace(is_raised.then(|| message.to_owned())));
        if !is_raised {
            report(info);
        }
    }));
}

/// Gives the message of a panic on purpose. Any other goes on to end the program.
pub fn catch(call: &mut dyn FnMut()) -> Option<String> {
    GUARDED.with(|guarded| guarded.set(true));
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    GUARDED.with(|guarded| guarded.set(false));
    match (outcome, RAISED.with(RefCell::take)) {
        (Ok(()), _) => None,
        (Err(_), Some(message)) => Some(message),
        (Err(payload), None) => panic::resume_unwind(payload),
    }
}
