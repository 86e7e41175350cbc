//! Tells a deliberate panic from a bug. A panic is deliberate if it comes from a line with a
//! `panic!`, an assertion or an `expect`, and its message is not one of Rust's own.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};

/// The prefixes, in lower case, of Rust's own panic messages. A panic with such a message is a bug.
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
];

/// An error that the student's code raised on purpose, by a panic or by returning `Err`. `at` is
/// empty for an `Err`.
pub struct Raised {
    pub message: String,
    pub at: String,
}

thread_local! {
    static GUARDED: Cell<bool> = Cell::new(false);
    /// This holds the last panic, if that was on purpose.
    static RAISED: RefCell<Option<Raised>> = RefCell::new(None);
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
        let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
        let file = file.replace(std::path::MAIN_SEPARATOR, "/");
        let place = (file.as_str(), line);
        let is_raised = GUARDED.with(Cell::get)
            && deliberate.iter().any(|line| *line == place)
            && !ACCIDENTS.iter().any(|start| lower.starts_with(start));
        let told = || Raised { message: message.to_owned(), at: format!("{}:{}", place.0, place.1) };
        RAISED.with(|raised| raised.replace(is_raised.then(told)));
        if !is_raised {
            report(info);
        }
    }));
}

/// Runs `call`, and returns its panic if that was deliberate. Any other panic is resumed, and ends
/// the program.
pub fn catch(call: &mut dyn FnMut()) -> Option<Raised> {
    GUARDED.with(|guarded| guarded.set(true));
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    GUARDED.with(|guarded| guarded.set(false));
    match (outcome, RAISED.with(RefCell::take)) {
        (Ok(()), _) => None,
        (Err(_), Some(raised)) => Some(raised),
        (Err(payload), None) => panic::resume_unwind(payload),
    }
}
