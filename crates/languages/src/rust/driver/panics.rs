//! Tells a panic on purpose from an accident. Both name a line of the student's, so a deliberate
//! one is known by that line, and by a message that is not Rust's own.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};

/// The message of an accident starts with one of these.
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

/// Describes an error that the code gave on purpose. An error that was returned has no place.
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

/// Gives a panic that was on purpose. Any other goes on to end the program.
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
